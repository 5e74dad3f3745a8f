"""The buttons of `/play` that are computed, or whose command needs Discord itself.

They follow from the viewer's own affairs, never from a plot on them. Each is ranked like a move.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from bot.api import Agent, Button, Game, campaign, command, moves, roster
from bot.rules.clandestine.attacks import attempts, launch, matches
from bot.rules.clandestine.captivity import captives, ransom
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import Attempt, Contract
from bot.rules.clandestine.protections import duty, guards, rooms
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.stalking_logs import speakers, stakeouts

Ranked: TypeAlias = tuple[int, Button]
_TRANSCRIPTS = command("Transcripts", "aa transcripts")
_ODDS = ("sides", "target", "enhancer", "target_enhancer")
_LOOKS = (
    (51, command("Registry", "aa registry")),
    (53, _TRANSCRIPTS),
    (54, command("AA odds", "aa odds", *_ODDS)),
    (54, command("KA odds", "ka odds", *_ODDS)),
)
_SHARED_FROM = 60  # the rank at which every game's moves begin
_MOST_NPCS = 5


def for_player(game: Game, agent: Agent) -> list[Button]:
    if game.campaign.solo:  # the lesson that waits is the next step
        own = _among_moves(game, *_as_anyone(game, agent))
        return [replace(each, lower=each.style != "primary") for each in own]
    as_assassin = _as_assassin(game, agent) if sheet_of(game, agent.id).licensed else ()
    return _among_moves(game, *_as_anyone(game, agent), *((10, each) for each in as_assassin))


def for_the_dead(game: Game, agent: Agent) -> list[Button]:
    plea = justice.ask_for_resurrection
    first = [plea.button("Ask for resurrection")] if plea.is_open(game) else []
    start_over = Button("Start over", roster.enlist.of())
    return [*first, start_over, _TRANSCRIPTS, submission.listing.button()]


def for_minister(game: Game) -> list[Button]:
    npcs = game.all(Agent, lambda agent: agent.is_npc and agent.in_play)[-_MOST_NPCS:]
    found = [(40, replace(command(f"Play {n.codename}", "play"), acting_as=n.id)) for n in npcs]
    if game.cause.channel_id not in (None, game.one(campaign.Mirror).channel_id):
        found.append((10, command("Tag this room", "minister room", "tag")))
    if game.roster():
        found.append((22, command("Edit a sheet", "gm set", "agent", "field", "value")))
    return _among_moves(game, *found)


def _among_moves(game: Game, *computed: Ranked) -> list[Button]:
    """`/play` would put them all ahead of the declared moves, however likely those are."""
    declared = ((e.rank, e.button()) for e in moves.offered(game) if e.rank < _SHARED_FROM)
    return [each for _, each in sorted([*computed, *declared, *_LOOKS], key=lambda pair: pair[0])]


def _as_anyone(game: Game, agent: Agent) -> Iterator[Ranked]:
    for attempt in game.all(Attempt, lambda a: a.match and agent.id in a.match.automatic):
        yield 0, Button("Back to my turns", matches.take_over.of(attempt.id), "primary")
    # Not for an outsider whom nobody has answered, who must not learn that they guessed right.
    if talks := ransom.talks(game):
        yield 2, captives.NEGOTIATE
    if offered := next((each for each in talks if agent.id in each.ransoms), None):
        yield 2, ransom.withdrawal(offered.captive, offered.ransoms[agent.id])
    yield from ((3, each) for each in speakers.ways_to_speak(game, agent))
    if guards.involving(game, agent.id):
        yield 31, command("Bodyguards", guards.arrange.name)
    if sheet_of(game, agent.id).on_duty:
        yield 32, duty.change.button("Go off duty", status="off")
    elif duty.change.is_open(game):
        yield 32, duty.change.button("Go on duty", "work", "length", status="on")


def _as_assassin(game: Game, agent: Agent) -> Iterator[Button]:
    can_prowl = game.cause.channel_id is not None and not (
        captives.holding(game, agent.id) or rooms.bar_here(game, agent.id)
    )
    can_strike = can_prowl and not attempts.under_way_by(game, agent.id)
    own_captives = {each.captive for each in captives.in_charge(game)}
    for contract in game.all(Contract, lambda each: agent.id in each.assassins):
        kind, number = contract.kind, contract.number
        job = f"{kind.upper()} on {game.name_of(contract.target)}"
        is_ready = number and can_strike and contract.target not in own_captives
        if contract.stage == "preparing":
            yield Button(f"Prepare the {job}", submission.show.of(contract.id), "primary")
        elif is_ready and rooms.allows(game, kind):
            label = f"Attempt the {job}"
            yield command(label, f"{kind} attempt", "statement", style="danger", contract=number)
    if stakeouts.kept_by(game, agent):
        yield command("My log", "aa log", style="primary", action="status")
    elif can_prowl:
        yield command("Start a log", "aa log", "target", action="start")
    names = ("own_name", "target_name")
    yield command("Upload a log", "aa log", "target", "file", "day", *names, action="upload")
    if can_strike and rooms.allows(game, "aa"):
        yield launch.mock_war_button()
