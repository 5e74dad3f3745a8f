"""`/gm checkup`: the bot's own trials, then a button, a menu and a form that the GM answers."""

import platform
from collections.abc import Sequence
from importlib.metadata import version

from cachetools import LRUCache

from bot.app import PERMISSIONS
from bot.engine.directory import Listing
from bot.post.checkup import Checkup, Finding
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Menu, Notice, Option, Question, Reply
from cogs.kit import typed
from cogs.kit.acting import Interaction, act
from cogs.kit.play import in_its_campaign

_BY_HAND = ("A button", "A menu", "A form")
_MARKS = {"ok": "✅", "failed": "❌", "not tried": "▫️"}
_findings: LRUCache[str, list[Finding]] = LRUCache(maxsize=100)  # by campaign
_running: set[int] = set()  # servers


async def start(interaction: Interaction, listing: Listing) -> Reply:
    await act(interaction, Game.require_gm, listing)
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
        Question("pick", "Pick the one entry", options=[Option("it", "This one")]),
    ]
    return Form("Try the form", questions, _filled.of())


@in_its_campaign("checkup.form")
async def _filled(interaction: Interaction, listing: Listing) -> Reply:
    found, answers = await _so_far(interaction, listing), typed.values(interaction)
    if any(answers.get("text", ())) and answers.get("pick") == ["it"]:
        return _report(found, 3)
    lost = Finding("A form's answers", "failed", "some were lost", "Please report this as a bug.")
    return _report([*found, lost], 3)


async def _so_far(interaction: Interaction, listing: Listing) -> list[Finding]:
    await act(interaction, Game.require_gm, listing)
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
