"""Ending or prolonging a captivity: Release Matches, letting go, and extensions."""

from dataclasses import replace
from datetime import timedelta

from bot.api import Choice, Game, Notice, Refusal, approvals, button, prompts, quote, reading, step
from bot.rules.clandestine.attacks import attempts, matches
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.captivity.captives import DEMAND_MATCH
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Attempt, Captivity
from bot.rules.clandestine.sheet import SEALED_QUESTION, tell_each
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, away_time

LONGEST_CAPTIVITY = timedelta(days=366)
_MATCH, _EXTENSION = "match", "extension"  # the roles of its prompts


def status(game: Game) -> Notice:
    if game.agent is None:
        lines = [summary(game, captivity) for captivity in game.all(Captivity)]
        return Notice("\n".join(lines) or "Nobody is held.", title="Captives")
    me = game.me.id
    held = [captives.for_kidnapper(game, c) for c in game.all(Captivity) if me in c.kidnappers]
    own = captives.holding(game, me)
    if held and not own:
        return replace(held[0], fields=[(notice.title, notice.text) for notice in held[1:]])
    shown = captives.for_captive(game, own) if own else Notice("You are nobody's captive.")
    return replace(shown, fields=[(notice.title, notice.text) for notice in held])


def summary(game: Game, captivity: Captivity) -> str:
    return (
        f"**{game.name_of(captivity.captive)}** is held by {game.names_of(captivity.kidnappers)} "
        f"until {game.when(captivity.until)}."
    )


def is_contested(game: Game, captivity: Captivity) -> bool:
    """A Release Match has been demanded, and is not over."""
    fighting = game.first(Attempt, lambda attempt: attempt.captivity_id == captivity.id)
    return bool(fighting or prompts.about(game, captivity, _MATCH))


@button(DEMAND_MATCH)
def ask_for_match(game: Game) -> Notice:
    captivity = captives.holding(game, game.me.id)
    if captivity is None:
        raise Refusal("A Release Match is for a captive, and you are free.")
    if is_contested(game, captivity):
        raise Refusal("Your Release Match is not over yet.")
    if captivity.next_match > game.now:
        raise Refusal(f"You can demand another Release Match {game.when(captivity.next_match)}.")
    hours = ClandestineTables.of(game).clocks.release_match_hours
    captivity.next_match = game.now + timedelta(hours=hours)
    captives.note(game, captivity, f"{game.me.codename} demands a Release Match.")
    captives.show(game, captivity)
    within = timedelta(minutes=game.one(ClandestineSettings).release_match_minutes)
    fight = _fight.of(captivity.id)
    demand = Notice(
        "If you refuse, the KA is invalid and they go free. If you stay silent, the match starts.",
        title=f"{game.me.codename} demands a Release Match",
        cover=SEALED_QUESTION,
    )
    choices = [
        Choice("Fight", fight, "primary"),
        Choice("Refuse", _refuse.of(captivity.id), "danger"),
    ]
    asked = prompts.ask(
        game,
        captivity.kidnappers,
        demand,
        choices,
        within=within,
        on_timeout=fight,
        about=captivity,
        role=_MATCH,
        if_away=away_time(game),
    )
    timer = prompts.deadline_of(game, asked)
    assert timer
    return Notice(
        f"The match starts by {game.when(timer.due)}. If they refuse it, you go free.",
        title="Release Match demanded",
    )


@step("clandestine.release-match")
def _fight(game: Game, captivity_id: str) -> None:
    captivity = game.need(Captivity, captivity_id)
    attempt = Attempt(
        room_id=captivity.room_id,
        since=game.real_now,
        read_up_to=game.cause.source or 0,
        kind="ka",
        number=captivity.number,
        captivity_id=captivity.id,
        target=captivity.captive,
        assassins=captivity.kidnappers,
        known=captivity.kidnappers,
    )
    game.add(attempt)
    attempts.arm(game, attempt, captivity.captive)
    matches.begin(game, attempt)


@step("clandestine.refuse-match")
def _refuse(game: Game, captivity_id: str) -> None:
    captivity = game.need(Captivity, captivity_id)
    name = game.name_of(captivity.captive)
    captives.free(
        game, captivity, f"{name} is free: a Release Match was refused, so the KA is invalid."
    )


def let_go(game: Game, codename: str | None) -> Notice:
    captivity = captives.in_my_charge(game, codename)
    who = game.agent.codename if game.agent else "the Minister"
    return captives.free(
        game, captivity, f"{game.name_of(captivity.captive)} is released by {who}."
    )


def reveal(game: Game, codename: str | None) -> Notice:
    return submission.reveal(game, captives.in_my_charge(game, codename).contract_id, False)


def extend(game: Game, codename: str | None, typed: str, reason: str) -> Notice:
    """A kidnapper asks. The Minister need not."""
    captivity, length = captives.in_my_charge(game, codename), reading.span(typed)
    if captivity.until + length > game.now + LONGEST_CAPTIVITY:
        raise Refusal("A captivity cannot run more than a year ahead.")
    seconds = round(length.total_seconds())
    if game.agent is None:
        approvals.withdraw(game, captivity, _EXTENSION, "The Minister set another length.")
        return _judge_extension(game, captivity.id, seconds)
    if approvals.pending(game, captivity, _EXTENSION):
        raise Refusal("The Minister has not yet answered your last request.")
    request = Notice(
        f"{summary(game, captivity)} {game.me.codename} asks to keep them until "
        f"{game.when(captivity.until + length)}:\n{quote(game.sign(reason))}",
        title=f"Extend the captivity of {game.name_of(captivity.captive)}?",
        cover=SEALED_QUESTION,
    )
    grant, refuse = (_judge_extension.of(captivity.id, each) for each in (seconds, 0))
    approvals.ask(game, captivity, request, approve=grant, reject=refuse, role=_EXTENSION)
    game.topics.add(Captivity.TOPIC)
    return Notice(f"The Minister must approve it before {game.when(captivity.until)}.")


@step("clandestine.judge-extension")
def _judge_extension(game: Game, captivity_id: str, seconds: int) -> Notice:
    captivity = game.need(Captivity, captivity_id)
    game.topics.add(Captivity.TOPIC)
    if seconds:
        captives.prolong(game, captivity, timedelta(seconds=seconds))
        captives.note(game, captivity, f"The Minister adds {round(seconds / 3600, 2):g} hours.")
        until = f"until {game.when(captivity.until)}"
        captives.show(game, captivity)
        longer = f"**{game.name_of(captivity.captive)}** may be held {until}."
        game.announce(Notice(longer, "A captivity is extended"), captivity.room_id)
    notice = Notice(summary(game, captivity), f"Extension {'granted' if seconds else 'refused'}")
    tell_each(game, [*captivity.kidnappers, *([captivity.captive] if seconds else [])], notice)
    game.skip_log()
    return notice
