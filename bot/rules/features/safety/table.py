"""The table's own tools: a pause that names nobody, subjects to keep out, and their screen."""

from datetime import timedelta
from typing import Annotated

from bot.rules.features.gm import lifecycle
from bot.rules.features.people.joining import Subjects
from bot.rules.features.safety import blocks, reports
from bot.rules.features.safety.models import Pauses, has_company, off_the_record
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Item, Notice, screen
from bot.rules.kernel.text import quote, series

LONGEST_SUBJECTS = 400
PAUSES_A_DAY = 3  # by one person, since nobody can find out who keeps stopping the game


@move(
    "safety pause",
    needs=has_company,
    acting_as=False,
    when=lambda g: g.campaign.status == "running",
)
def pause(game: Game) -> Notice:
    """Stop the scene. Nobody is told who asked, and you need no reason"""
    off_the_record(game)
    game.is_between_us = False  # it reaches the table, so the muted cannot
    if game.campaign.status == "ended":
        raise Refusal("This campaign has ended.")
    if game.campaign.status == "paused":
        return Notice("Play is paused already.", controls=_way_on(game))
    own = game.one(Pauses, str(game.cause.user_id))
    recent = [at for at in own.at if game.real_now - at < timedelta(days=1)]
    if len(recent) >= PAUSES_A_DAY:
        raise Refusal(
            f"You have paused play {PAUSES_A_DAY} times in a day. `/away` lets you step out, and "
            "`/safety report` asks someone to step in."
        )
    own.at = [*recent, game.real_now]
    lifecycle.stop_clocks(game)
    resume = lifecycle.resume.button("Resume")
    text = "Please do not ask who, or why. Every clock has stopped, and mail still works."
    game.announce(Notice(text, "Someone has asked for a pause"), game.campaign.table_id)
    advice = "I do not say who. Cut the scene or change it, and resume when the table is ready."
    game.tell_gms(
        Notice(advice, "Someone has asked for a pause", controls=[resume]), needs_them=True
    )
    told = "Nobody is told that it was you, not even the GM. Take the time that you need."
    return Notice(told, "Play is paused", controls=_way_on(game))


def _has_paused(game: Game) -> bool:
    own, campaign = game.get(Pauses, str(game.cause.user_id)), game.campaign
    return bool(own and campaign.status == "paused" and own.at[-1:] == [campaign.stopped_at])


def _way_on(game: Game) -> list[Button]:
    return [Button("I am ready to go on", _go_on.of(), "primary")] if _has_paused(game) else []


@button("safety.go-on")
def _go_on(game: Game) -> Notice:
    if not _has_paused(game):
        raise Refusal("No pause of yours is on.")
    off_the_record(game)
    game.is_between_us = False
    return lifecycle.resume.rule(game)


@move("safety.subjects", by="lead", paused=True, shows=lambda game: vars(game.one(Subjects)))
def keep_out(game: Game, text: Annotated[str, Arg.prose(LONGEST_SUBJECTS)] = "") -> Notice:
    """List the subjects to keep out

    text (Subjects): The table is told, and each newcomer before they join
    """
    subjects, game.agreed = game.one(Subjects), True
    if subjects.text != text:
        subjects.text = text
        game.announce(Notice(quote(text) or "None are listed now.", "Subjects to keep out"))
    return Notice("Newcomers see them before they join." if text else "None are listed now.")


@move("safety.open", needs=has_company, label="Safety", rank=88)
def show(game: Game) -> Notice:
    """Pause, block or report"""
    edit = [keep_out.button("List subjects")] if game.leads else []
    items = [Item("Subjects to keep out", quote(game.one(Subjects).text) or "None listed.", edit)]
    if game.own:
        names = series(blocks.blocked(game))
        controls = [
            blocks.block.button("Block"),
            *([blocks.unblock.button("Unblock")] * bool(names)),
        ]
        items.append(Item("You have blocked", names or "Nobody.", controls))
    stop = _way_on(game) or [pause.button("Pause the scene", style="primary")]
    text = "A pause names nobody. Whoever you block or report is not told."
    return screen(
        show.of(), "Safety", text, items, first=[*stop, reports.report.button("Report abuse")]
    )
