"""Captivity: how it starts, its clock, and how it ends."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from math import ceil
from typing import Annotated

from bot.api import GM, Agent, Arg, Button, Game, Notice, Refusal, Span, command, count, declare
from bot.api import events, on, step, timers
from bot.rules.clandestine.attacks import attempts, transcripts
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.models import Attempt, Captivity, Over, Transcript
from bot.rules.clandestine.protections import limits
from bot.rules.clandestine.sheet import has_walked_out, redraw_for, tell_each
from bot.rules.clandestine.tables import ClandestineTables

DEMAND_MATCH = declare("clandestine.ask-for-match")
NEGOTIATE = command("Negotiate", "ka negotiate", "text", "gold", "captive")
Length = Annotated[Span, Arg(100)]


def holding(game: Game, agent_id: str) -> Captivity | None:
    return game.first(Captivity, lambda captivity: captivity.captive == agent_id)


def check_at_large(game: Game, agent_id: str) -> None:
    if held := holding(game, agent_id):
        raise Refusal(f"You are a captive until {game.when(held.until)}. See `/ka status`.")


def in_charge(game: Game) -> list[Captivity]:
    """A kidnapper's captives or, for the Minister, anyone's."""
    actor_id = game.actor_id
    return game.all(Captivity, lambda each: actor_id in (GM, *each.kidnappers))


def summary(game: Game, captivity: Captivity) -> str:
    return (
        f"**{game.name_of(captivity.captive)}** is held by {game.names_of(captivity.kidnappers)} "
        f"until {game.when(captivity.until)}."
    )


def note(game: Game, captivity: Captivity, text: str) -> None:
    transcripts.write(game, captivity.id, text, at=game.real_now)


def take(game: Game, attempt: Attempt) -> None:
    clocks = ClandestineTables.of(game).clocks
    captivity = Captivity(
        captive=attempt.target,
        kidnappers=attempt.assassins,
        contract_id=attempt.contract_id,
        number=attempt.number,
        room_id=attempt.room_id,
        forum_id=attempt.forum_id,
        until=game.now,
        next_match=game.now,
        since=game.real_now,
    )
    game.add(captivity)
    prolong(game, captivity, timedelta(hours=clocks.captivity_hours))
    immunity = timedelta(days=clocks.immunity_days)
    limits.start(game, "ka", captivity.captive, immunity, room_id=attempt.room_id)
    attempts.call_off_with(game, captivity.captive)
    deed = f"{game.names_of(attempt.assassins)} took {game.name_of(attempt.target)}."
    note(game, captivity, deed)
    show(game, captivity, is_new=True)
    for kidnapper in attempt.assassins:
        if not game.need(Agent, kidnapper).in_play:
            settle_exit(game, kidnapper)


def show(game: Game, captivity: Captivity, *, is_new: bool = False) -> None:
    """The cards that bear its clock: the captive's, the kidnappers' and the room's."""
    for readers, card in (
        ([captivity.captive], for_captive(game, captivity)),
        (captivity.kidnappers, for_kidnapper(game, captivity)),
    ):
        if is_new:
            tell_each(game, readers, replace(card, card=captivity.id), readers)
        else:
            redraw_for(game, readers, replace(card, card=captivity.id))
    text = f"**{game.name_of(captivity.captive)}** goes free {_deadline(game, captivity)}."
    if not game.campaign.solo:
        game.announce(Notice(text, "Taken captive", card=captivity.id), captivity.room_id)


@on(events.Paused)
def _show_pause(game: Game, _paused: events.Paused) -> None:
    for captivity in game.all(Captivity):
        captivity.since = game.real_now  # a post in a pause is no escape
        show(game, captivity)


def _deadline(game: Game, captivity: Captivity) -> str:
    if game.campaign.status != "paused":
        return f"by {game.when(captivity.until)}"
    hours = ceil((captivity.until - game.now) / timedelta(hours=1))
    return f"within {count(hours, 'hour')} of the end of this pause"


def prolong(game: Game, captivity: Captivity, length: timedelta) -> None:
    captivity.until += length
    # No grace after an outage: the rulebook allows no excuse for holding someone longer.
    timers.schedule(
        game, captivity.until, _time_is_up.of(captivity.id), captivity.id, deadline=False
    )


def for_captive(game: Game, captivity: Captivity) -> Notice:
    hours = count(ClandestineTables.of(game).clocks.release_match_hours, "hour")
    text = (
        f"You are held by **{game.names_of(captivity.kidnappers)}**, who may not kill you. You go "
        f"free {_deadline(game, captivity)}.\n"
        f"You may demand a Release Match every {hours}, or talk with `/ka negotiate`."
    )
    if captivity.next_match > game.now:
        text += f"\nYour next match: {game.when(captivity.next_match)}."
    button = Button("Demand a Release Match", DEMAND_MATCH, "primary")
    return Notice(text, title="You are a captive", controls=[button, NEGOTIATE])


def for_kidnapper(game: Game, captivity: Captivity) -> Notice:
    return Notice(
        f"They go free {_deadline(game, captivity)}, unless the Minister gives you longer. "
        "You may not kill them.\n**Negotiate** to ask a ransom. In `/play` you can also let them "
        "go, ask for more time, or name your employer.",
        title=f"{game.name_of(captivity.captive)} is your captive",
        controls=[NEGOTIATE],
    )


def talks_title(game: Game, captivity: Captivity) -> str:
    return f"Talks over {game.name_of(captivity.captive)}"


def drop_terms(game: Game, captivity: Captivity, proposers: Iterable[str]) -> None:
    for proposer in list(proposers):
        if captivity.ransoms.pop(proposer, None):
            offer = captivity.offers.pop(proposer)
            text = f"{offer.text}\n\n*No longer open.*"
            look = Notice(text, talks_title(game, captivity), card=offer.card)
            redraw_for(game, offer.readers, look)


def free(game: Game, captivity: Captivity, outcome: str) -> Notice:
    drop_terms(game, captivity, captivity.ransoms)
    game.remove(captivity, "The captivity is over.")
    timers.cancel(game, captivity.id)
    for match in game.all(Attempt, lambda attempt: attempt.captivity_id == captivity.id):
        attempts.call_off(game, match, "the captivity is over")
    note(game, captivity, outcome)
    name = game.name_of(captivity.captive)
    _take_cards_down(game, captivity)
    transcript = Transcript(
        id=captivity.id,
        title=f"Captivity of {name}",
        number=captivity.number,
        at=game.real_now,
        heading=[f"Held by: {game.names_of(captivity.kidnappers)}"],
        outcome=outcome,
        readers=[captivity.captive, *captivity.kidnappers],
    )
    survivor = [captivity.captive] if game.need(Agent, captivity.captive).in_play else []
    transcripts.publish(game, transcript, alerted=survivor)
    contract = contracts.find(game, captivity.contract_id)
    others = [*captivity.negotiators, *([contract.employer] if contract else [])]
    notice = Notice(outcome, title=f"The captivity of {name} is over")
    tell_each(game, [each for each in others if each not in transcript.readers], notice)
    game.emit(Over())
    return notice


def _take_cards_down(game: Game, captivity: Captivity) -> None:
    """The room learns that it is over, and not why."""
    over = Notice(f"**{game.name_of(captivity.captive)}** is no longer held.", "Captivity over")
    redraw_for(game, [captivity.captive, *captivity.kidnappers], replace(over, card=captivity.id))
    if not game.campaign.solo:
        game.announce(Notice("It is over.", "Taken captive", card=captivity.id), captivity.room_id)
        game.announce(over, captivity.room_id)


def settle_exit(game: Game, agent_id: str) -> None:
    """The agent can no longer hold anyone or bargain. A captive who walked out is still held."""
    name, walked_out = game.name_of(agent_id), has_walked_out(game.need(Agent, agent_id))
    for captivity in game.all(Captivity, lambda each: agent_id in (*each.talkers, *each.callers)):
        drop_terms(game, captivity, [agent_id])
        if agent_id == captivity.captive:
            if not walked_out:
                free(game, captivity, f"{name} is no longer in play.")
        elif captivity.kidnappers == [agent_id]:
            free(game, captivity, f"{game.name_of(captivity.captive)} is free: {name} is gone.")
        else:
            was_kidnapper = agent_id in captivity.kidnappers
            for side in (captivity.kidnappers, captivity.negotiators, captivity.callers):
                side[:] = [each for each in side if each != agent_id]
            if was_kidnapper and not walked_out:
                captivity.next_match = game.now  # their going may have cut a match short
            if was_kidnapper:
                show(game, captivity)
                text = f"You no longer hold {game.name_of(captivity.captive)}."
                redraw_for(game, [agent_id], Notice(text, card=captivity.id))


@step("clandestine.captivity-ends")
def _time_is_up(game: Game, captivity_id: str) -> None:
    if captivity := game.get(Captivity, captivity_id):
        free(game, captivity, f"{game.name_of(captivity.captive)} is free: the time is up.")
