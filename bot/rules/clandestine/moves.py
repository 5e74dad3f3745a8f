"""What `/play` offers. It follows from the viewer's own affairs, never from a plot on them."""

from collections.abc import Iterator
from dataclasses import replace

from bot.api import Agent, Button, Game, approvals, campaign, command, roster
from bot.rules.clandestine.attacks import attempts, matches
from bot.rules.clandestine.captivity import captives, ransom, release
from bot.rules.clandestine.contracting import hiring, submission
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import MOCK, Attempt, Bar, Captivity, Contract, Stakeout
from bot.rules.clandestine.protections import duty, guards, limits, rooms
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.sheet import sheet_of

APPLY = command("Apply for a licence", "aa register")
_CONTRACTS = command("Contracts", "aa contracts")
_TRANSCRIPTS = command("Transcripts", "aa transcripts")
_LOOKS = (
    _CONTRACTS,
    command("Registry", "aa registry"),
    command("Standings", "aa standings"),
    _TRANSCRIPTS,
    command("AA odds", "aa odds", "sides", "target", "enhancer", "target_enhancer"),
    command("KA odds", "ka odds", "sides", "target", "enhancer", "target_enhancer"),
)
_MOST_NPCS = 5


def status(game: Game, agent: Agent) -> str:
    sheet = sheet_of(game, agent.id)
    facts = [sheet.dice, sheet.nature]
    if sheet.assassin:
        facts.append("licence suspended" if sheet.suspended else "licensed assassin")
    parts = [f"{', '.join(facts)}, {sheet.xp:,} XP, {sheet.gold:,} gp."]
    if held := captives.holding(game, agent.id):
        parts.append(f"A captive until {game.when(held.until)}.")
    if sheet.on_duty:
        parts.append(f"On duty {duty.until(game, agent.id)}.")
    if own := attempts.under_way_by(game, agent.id):
        parts.append(f"Your {attempts.title(game, own)} is under way in <#{own.room_id}>.")
    elif sheet.licensed and not (held or rooms.allows(game, "aa")):
        parts.append("To make an attempt, use `/play` in a member or private room.")
    if log := _running_log(game, agent):
        doing = "Time ran out on your log of" if log.halted else "Logging"
        parts.append(f"{doing} {game.name_of(log.target)} in <#{log.room_id}>.")
    return " ".join(parts)


def for_player(game: Game, agent: Agent) -> Iterator[Button]:
    sheet = sheet_of(game, agent.id)
    for attempt in game.all(Attempt, lambda a: a.match and agent.id in a.match.automatic):
        yield Button("Back to my turns", matches.take_over.of(attempt.id), "primary")
    yield from _in_captivity(game, agent)
    if sheet.licensed:
        yield from _as_assassin(game, agent)
    yield command("Ask for dice", "aa character")
    yield command("Other names", "aa names", "name")
    if not (sheet.licensed or approvals.pending(game, agent, "a licence")):
        yield APPLY
    if hiring.for_hire(game):
        terms = ("target", "assassin", "message", "partner")
        yield command("Hire for an AA", "aa contract", *terms, "second_partner")
        yield command("Hire for a KA", "ka contract", *terms)
    yield from _protections(game, agent)
    yield from _LOOKS
    # For everyone, always: that somebody is held may be a secret.
    yield command("Bargain for someone", "ka negotiate", "captive", "kidnapper", "text", "gold")


def for_the_dead(game: Game, agent: Agent) -> Iterator[Button]:
    if not approvals.pending(game, agent, "resurrection"):
        yield Button("Ask for resurrection", justice.ask_for_resurrection.of(), "primary")
    yield from (Button("Start over", roster.enlist.of()), _TRANSCRIPTS, _CONTRACTS)


def for_minister(game: Game) -> Iterator[Button]:
    if game.first(Attempt):
        yield command("Stop an attempt", "minister stop", "agent")
    if game.first(Captivity):
        yield command("Free a captive", "minister free", "captive")
        yield command("Extend a captivity", "minister extend", "length", "captive")
    if game.first(Agent, lambda agent: agent.status == "dead"):
        yield command("Resurrect", "minister resurrect", "agent")
    if game.cause.channel_id not in (None, game.one(campaign.Mirror).channel_id):
        yield command("Tag this room", "minister room", "tag")
    if hiring.for_hire(game):
        parties = ("employer", "target", "assassin", "partner")
        yield command("Issue a contract", "minister contract", "kind", *parties)
    if game.roster():
        yield command("Rule on a licence", "minister licence", "agent", "ruling")
        yield command("Edit a sheet", "gm set", "agent", "field", "value")
        yield command("Order an execution", "minister execute", "agent")
    if limits.running(game) or game.first(Bar):
        yield command("Lift limits", "minister lift", "agent")
    yield command("Enhancer", "minister enhancer", "~name", "give_to", "hits", "sides", "blocks")
    for npc in game.all(Agent, lambda agent: agent.is_npc and agent.in_play)[-_MOST_NPCS:]:
        yield replace(command(f"Play {npc.codename}", "play"), acting_as=npc.id)
    yield from _LOOKS


def _in_captivity(game: Game, agent: Agent) -> Iterator[Button]:
    """Not for an outsider whom nobody has answered, who must not learn that they guessed right."""
    held = captives.holding(game, agent.id)
    if held and held.next_match <= game.now and not release.is_contested(game, held):
        yield command("Demand a Release Match", "ka match", style="primary")
    if game.first(Captivity, lambda each: agent.id in each.talkers):
        yield captives.NEGOTIATE
    offered = game.all(Captivity, lambda c: agent.id in c.ransoms and agent.id in c.talkers)
    yield from (ransom.withdrawal(each.captive, each.ransoms[agent.id]) for each in offered[:1])
    if holds := game.first(Captivity, lambda each: agent.id in each.kidnappers):
        yield command("Let a captive go", "ka release", "captive")
        yield command("Ask for more time", "ka extend", "length", "reason", "captive")
        yield command("Name the employer", "ka reveal", "captive")
    if held or holds:
        yield command("Captivity", "ka status")


def _as_assassin(game: Game, agent: Agent) -> Iterator[Button]:
    can_prowl = game.cause.channel_id is not None and not (
        captives.holding(game, agent.id) or rooms.bar_here(game, agent.id)
    )
    can_strike = can_prowl and not attempts.under_way_by(game, agent.id)
    own_captives = {c.captive for c in game.all(Captivity) if agent.id in c.kidnappers}
    for contract in game.all(Contract, lambda each: agent.id in each.assassins):
        kind, number = contract.kind, contract.number
        job = f"{kind.upper()} on {game.name_of(contract.target)}"
        if contract.stage == "preparing":
            yield Button(f"Prepare the {job}", submission.show.of(contract.id), "primary")
        elif (
            number
            and can_strike
            and rooms.allows(game, kind)
            and contract.target not in own_captives
        ):
            yield command(
                f"Attempt the {job}",
                f"{kind} attempt",
                "statement",
                style="danger",
                contract=number,
            )
    if _running_log(game, agent):
        yield command("My log", "aa log", style="primary", action="status")
    elif can_prowl:
        yield command("Start a log", "aa log", "target", action="start")
    names = ("own_name", "target_name")
    yield command("Upload a log", "aa log", "target", "file", "day", *names, action="upload")
    if can_strike and rooms.allows(game, "aa"):
        team = ("partner", "second_partner")
        yield command("Mock war", "aa attempt", "target", "statement", *team, contract=MOCK)


def _protections(game: Game, agent: Agent) -> Iterator[Button]:
    sheet, arranged = sheet_of(game, agent.id), guards.involving(game, agent.id)
    if all(each.id != agent.id for each in arranged):
        yield command("Ask for a bodyguard", "aa bodyguard", "guard")
    if arranged:
        yield command("Bodyguards", "aa bodyguard")
    is_engaged = game.first(Attempt, lambda attempt: agent.id in attempt.engaged)
    if sheet.on_duty:
        yield command("Go off duty", "aa duty", status="off")
    elif not (is_engaged or captives.holding(game, agent.id)):
        yield command("Go on duty", "aa duty", "work", "length", status="on")
    if enhancers.owned(game, sheet):
        yield command("Ready an enhancer", "aa enhancer", "name")


def _running_log(game: Game, agent: Agent) -> Stakeout | None:
    return game.first(Stakeout, lambda each: each.assassin == agent.id)
