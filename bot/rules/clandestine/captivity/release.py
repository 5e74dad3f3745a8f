"""Ending or prolonging a captivity: Release Matches, letting go, and extensions."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from bot.api import Agent, Anyone, Arg, Choice, Game, Notice, Refusal, approvals, move, prompts
from bot.api import quote, step
from bot.rules.clandestine.attacks import attempts, matches
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Attempt, Captivity
from bot.rules.clandestine.sheet import SEALED_QUESTION, tell_each
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, away_time

LONGEST_CAPTIVITY = timedelta(days=366)
_MATCH, _EXTENSION = "match", "extension"  # the roles of its prompts


def _names(game: Game) -> list[str]:
    return [game.name_of(each.captive) for each in captives.in_charge(game)]


Captive = Annotated[Anyone, Arg(suggest=_names)]


def _holds(game: Game) -> bool:
    return bool(game.agent and captives.in_charge(game))


def _is_party(game: Game) -> bool:
    return bool(captives.holding(game, game.me.id) or _holds(game))


def _chosen(game: Game, captive: Agent | None) -> Captivity:
    found = [e for e in captives.in_charge(game) if captive is None or e.captive == captive.id]
    if not found:
        raise Refusal("You hold no such captive." if game.agent else "There is no such captive.")
    if len(found) > 1:
        raise Refusal("Say which one, in the `captive` option.")
    return found[0]


@move("ka status", when=_is_party, label="Captivity", rank=6)
def status(game: Game) -> Notice:
    """See who holds you or whom you hold, and until when"""
    if game.agent is None:
        lines = [captives.summary(game, captivity) for captivity in game.all(Captivity)]
        return Notice("\n".join(lines) or "Nobody is held.", title="Captives")
    held = [captives.for_kidnapper(game, each) for each in captives.in_charge(game)]
    own = captives.holding(game, game.me.id)
    cards = [captives.for_captive(game, own), *held] if own else held
    first, *rest = cards or [Notice("You hold nobody, and nobody holds you.")]
    return replace(first, fields=[(notice.title, notice.text) for notice in rest])


def _contestable(game: Game) -> Captivity:
    captivity = captives.holding(game, game.me.id)
    if captivity is None:
        raise Refusal("A Release Match is for a captive, and you are free.")
    fighting = game.first(Attempt, lambda attempt: attempt.captivity_id == captivity.id)
    if fighting or prompts.about(game, captivity, _MATCH):
        raise Refusal("Your Release Match is not over yet.")
    if captivity.next_match > game.now:
        raise Refusal(f"You can demand another Release Match {game.when(captivity.next_match)}.")
    return captivity


@move(
    "ka match",
    by="agent",
    needs=_contestable,
    label="Demand a Release Match",
    style="primary",
    rank=1,
    call=captives.DEMAND_MATCH,
)
def ask_for_match(game: Game) -> Notice:
    """As a captive, demand a Release Match"""
    captivity = _contestable(game)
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
    outcome = f"{name} is free: a Release Match was refused, so the KA is invalid."
    captives.free(game, captivity, outcome)


@move("ka release", when=_holds, label="Let a captive go", rank=3, asks=("captive",))
def let_go(game: Game, captive: Captive | None = None) -> Notice:
    """Let your captive go

    captive: Which one, if you hold several
    """
    held, who = _chosen(game, captive), game.agent.codename if game.agent else "the Minister"
    return captives.free(game, held, f"{game.name_of(held.captive)} is released by {who}.")


@move("minister free", by="gm", when=_names, label="Free a captive", rank=2, asks=("captive",))
def set_free(game: Game, captive: Captive | None = None) -> Notice:
    """Set a captive free

    captive: Which one, if there are several
    """
    return let_go.rule(game, captive)


@move("ka reveal", by="agent", when=_holds, label="Name the employer", rank=5, asks=("captive",))
def reveal(game: Game, captive: Captive | None = None) -> Notice:
    """Tell your captive who hired you

    captive: Which one, if you hold several
    """
    return submission.reveal(game, _chosen(game, captive).contract_id, False)


@move(
    "minister extend",
    by="gm",
    when=_names,
    label="Extend a captivity",
    rank=3,
    asks=("length", "captive"),
)
def grant_time(game: Game, length: captives.Length, captive: Captive | None = None) -> Notice:
    """Extend a captivity

    length: By how much, such as 2 days
    captive: Which one, if there are several
    """
    return extend.rule(game, length, "", captive)


@move(
    "ka extend",
    when=_holds,
    label="Ask for more time",
    rank=4,
    asks=("length", "reason", "captive"),
)
def extend(
    game: Game,
    length: captives.Length,
    reason: Annotated[str, Arg.prose(900)],
    captive: Captive | None = None,
) -> Notice:
    """Ask the Minister to let you hold your captive longer

    length: How much longer, such as 2 days
    reason: The storyline that needs it
    captive: Which one, if you hold several
    """
    captivity = _chosen(game, captive)
    if captivity.until + length > game.now + LONGEST_CAPTIVITY:
        raise Refusal("A captivity cannot run more than a year ahead.")
    seconds = round(length.total_seconds())
    if game.agent is None:  # the Minister need not ask
        approvals.withdraw(game, captivity, _EXTENSION, "The Minister set another length.")
        return _judge_extension(game, captivity.id, seconds)
    if approvals.pending(game, captivity, _EXTENSION):
        raise Refusal("The Minister has not yet answered your last request.")
    request = Notice(
        f"{captives.summary(game, captivity)} {game.me.codename} asks to keep them until "
        f"{game.when(captivity.until + length)}:\n{quote(reason)}",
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
    title = f"Extension {'granted' if seconds else 'refused'}"
    notice = Notice(captives.summary(game, captivity), title)
    tell_each(game, [*captivity.kidnappers, *([captivity.captive] if seconds else [])], notice)
    game.skip_log()
    return notice
