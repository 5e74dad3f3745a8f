"""`/gm checkup`: the bot's own trials, then the controls that only a person can try."""

import platform
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version

from cachetools import LRUCache

from bot.app import PERMISSIONS
from bot.engine.directory import Listing
from bot.post.checkup import Checkup, Finding
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Menu, Notice, Option, Question, Reply, screen
from cogs.kit import typed
from cogs.kit.acting import Interaction, act
from cogs.kit.play import in_its_campaign

_BY_HAND = ("A button", "A menu", "A form", "Redrawing a screen", "A long press")
_SEEN = [Option("it", "Yes"), Option("no", "No")]
_MARKS = {"ok": "✅", "failed": "❌", "not tried": "▫️"}
_findings: LRUCache[str, list[Finding]] = LRUCache(maxsize=100)  # by campaign
_at_the_long_press: LRUCache[int, str] = LRUCache(maxsize=100)  # each person's campaign
_LONG_PRESS = (
    "\nLast, long-press or right-click any message that is no mail, and choose **Apps**, then "
    "**Reply**. If that is missing, reload Discord."
)
_running: set[int] = set()  # servers


async def start(interaction: Interaction, listing: Listing) -> Reply:
    await act(interaction, _check, listing)
    guild = interaction.client.get_guild(listing.guild_id)
    if guild is None:
        raise Refusal("I am no longer in that campaign's server. Invite me back, then try again.")
    if guild.id in _running:
        raise Refusal("A checkup of this server is under way.")
    _running.add(guild.id)
    try:
        checkup = Checkup(interaction.client, guild, listing, interaction.user.id, PERMISSIONS)
        _findings[listing.id] = found = await checkup.run()
    finally:
        _running.remove(guild.id)
    return _report(found, 0, Button("Try the button", _pressed.of(), "primary"))


@in_its_campaign("checkup.button")
async def _pressed(interaction: Interaction, listing: Listing) -> Reply:
    menu = Menu("Try the menu", _chosen.of(), [Option("form", "Open the form")])
    return _report(await _so_far(interaction, listing), 1, menu)


@in_its_campaign("checkup.menu")
async def _chosen(interaction: Interaction, listing: Listing) -> Reply:
    await _so_far(interaction, listing)
    questions = [
        Question("text", "Type anything", limit=40),
        Question("pick", "Is there a line about a heron above?", options=_SEEN),
    ]
    return Form("Try the form", questions, _filled.of(), text="The heron flies at dawn.")


@in_its_campaign("checkup.form")
async def _filled(interaction: Interaction, listing: Listing) -> Reply:
    found, answers = await _so_far(interaction, listing), typed.values(interaction)
    picked, bug = answers.get("pick"), "Please report this as a bug."
    text = Finding("Text in a form", "ok")
    text = replace(text, verdict="failed", remedy=bug) if picked == ["no"] else text
    if not (any(answers.get("text", ())) and picked):
        text = Finding("A form's answers", "failed", "some were lost", bug)
    found[:] = [*(e for e in found if not e.name.startswith(("Text in", "A form"))), text]
    return _report(found, 3, Button("Try a screen", _screen.of(False), "primary"))


@in_its_campaign("checkup.screen")
async def _screen(interaction: Interaction, listing: Listing, is_redrawn: bool = False) -> Reply:
    report = _report(await _so_far(interaction, listing), 3 + is_redrawn)
    if is_redrawn:
        _at_the_long_press[interaction.user.id] = listing.id
    first = [] if is_redrawn else [Button("Redraw it", _screen.of(True), "primary")]
    text = report.text + (_LONG_PRESS if is_redrawn else "")
    shown = screen(_screen.of(is_redrawn), report.title, text, first=first)
    return replace(shown, fields=report.fields)


def after_long_press(user_id: int) -> Notice | None:
    """The whole report, for someone whose checkup waits for that."""
    found = _findings.get(_at_the_long_press.pop(user_id, ""))
    return _report(found, len(_BY_HAND)) if found else None


def _check(game: Game) -> None:
    game.require_lead()
    if game.campaign.solo:
        raise Refusal("A solo game has no server to check.")


async def _so_far(interaction: Interaction, listing: Listing) -> list[Finding]:
    await act(interaction, _check, listing)
    if listing.id not in _findings:
        raise Refusal("That checkup is over. Run `/gm checkup` again.")
    return _findings[listing.id]


def _report(found: Sequence[Finding], answered: int, *controls: Button | Menu) -> Notice:
    by_hand = (Finding(e, "ok" if n < answered else "not tried") for n, e in enumerate(_BY_HAND))
    found = [*found, *by_hand]
    failed = [each for each in found if each.verdict == "failed"]
    lines = [
        f"Spymaster {version('spymaster')}, discord.py {version('discord.py')}",
        f"Python {platform.python_version()} on {platform.system()}",
        *(
            f"{_MARKS[e.verdict]} {e.name}: {e.verdict}{e.detail and f' ({e.detail})'}"
            for e in found
        ),
    ]
    report = "\n".join(lines)
    turn = "\nNow your part, below." if controls else ""
    return Notice(
        f"```\n{report}\n```\nThat block holds no secrets, so it can go in a bug report.{turn}",
        f"Checkup: {len(failed)} failed" if failed else "Checkup: nothing failed",
        [(f"To mend: {each.name}", each.remedy) for each in failed],
        controls,
        in_place=True,
    )
