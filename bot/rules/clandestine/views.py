"""What people are shown of the state: how they stand, a sheet, the desk and the ties."""

from collections import Counter
from dataclasses import replace

from bot.api import Agent, Game, Notice, Prompt, Tie, count, plain, prompts, series
from bot.api import Button, Call, Item, roster, screen
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.models import Attempt, Bar, Captivity, Contract, Protection, Stakeout
from bot.rules.clandestine.protections import duty, guards, limits, rooms
from bot.rules.clandestine.rolls import dice, enhancers
from bot.rules.clandestine.sheet import Character, sheet_of
from bot.rules.clandestine.stalking_logs import speakers, stakeouts
from bot.rules.clandestine.tables import ClandestineTables

_TIE_TOPICS = {"stalks": Stakeout.TOPIC, "guards": Protection.TOPIC, "holds": Captivity.TOPIC}


def status(game: Game, agent: Agent) -> str:
    sheet = sheet_of(game, agent.id)
    facts = [sheet.figures]
    if sheet.assassin:
        facts.append("licence suspended" if sheet.suspended else "licensed assassin")
    parts = [f"{', '.join(facts)}, {sheet.xp:,} XP, {sheet.gold:,} gp."]
    if held := captives.holding(game, agent.id):
        parts.append(f"A captive until {game.when(held.until)}.")
    if sheet.on_duty:
        parts.append(f"On duty {duty.until(game, agent.id)}.")
    if own := attempts.under_way_by(game, agent.id):
        parts.append(
            f"Your {attempts.title(game, own)} is under way in {rooms.named(game, own.room_id)}."
        )
    elif sheet.licensed and not (held or game.campaign.solo or rooms.allows(game, "aa")):
        parts.append("To make an attempt, use `/play` in a member or private room.")
    if log := stakeouts.kept_by(game, agent):
        doing = "Time ran out on your log of" if log.halted else "Logging"
        parts.append(f"{doing} {game.name_of(log.target)} in <#{log.room_id}>.")
    return " ".join(parts)


def whole_sheet(game: Game, agent: Agent) -> Notice:
    sheet, tables = sheet_of(game, agent.id), ClandestineTables.of(game)
    kill, subdue = (dice.hits_needed(tables, kind, sheet.forum_dice) for kind in ("aa", "ka"))
    protections = (guards.describe(game, each) for each in guards.involving(game, agent.id))
    licence = [justice.apply.button()] if agent.in_play and justice.apply.is_open(game) else []
    items = [
        Item("Forum dice", sheet.figures, [requests.ask_for_dice.button()]),
        Item("Hits to fall", f"{kill} kill, {subdue} subdue"),
        Item("Licence", sheet.licence if sheet.assassin else "None", licence),
        Item(
            "Other names", ", ".join(map(plain, sheet.names)), _to("Names", speakers.listing.of())
        ),
        Item("XP", f"{sheet.xp:,}"),
        Item("Gold", f"{sheet.gold:,} gp"),
        Item(
            "Enhancers", enhancers.describe(game, sheet), _to("Enhancers", enhancers.listing.of())
        ),
        Item("Bodyguards", "\n".join(protections), _to("Bodyguards", guards.listing.of())),
        Item("Clocks", "\n".join(_clocks(game, agent, sheet))),
        Item("Answers alone", sheet.temper if agent.is_npc else ""),
    ]
    shown = [each if agent.in_play else replace(each, controls=()) for each in items if each.text]
    state = "" if agent.in_play else "Dead." if agent.status == "dead" else "Left the campaign."
    return screen(roster.show_sheet.of(), agent.codename, state, shown)


def _to(label: str, call: Call) -> list[Button]:
    return [Button(label, call)]


def _clocks(game: Game, agent: Agent, sheet: Character) -> list[str]:
    lines = [f"On duty {duty.until(game, agent.id)}"] if sheet.on_duty else []
    if held := captives.holding(game, agent.id):
        lines.append(f"Held by {game.names_of(held.kidnappers)} until {game.when(held.until)}")
    for bar in rooms.bars_on(game, agent.id):
        lines.append(f"Barred from <#{bar.room_id}> until {game.when(bar.until)}")
    for each in limits.running(game):
        until = game.when(each.until)
        if each.assassin == agent.id:
            lines.append(f"No {each.kind.upper()} on {game.name_of(each.target)} until {until}")
        elif each.target == agent.id and not each.assassin:
            lines.append(f"Safe from kidnapping until {until}")
    return lines


def desk(game: Game) -> list[tuple[str, str]]:
    name = game.name_of
    marks = Counter(each.target for each in game.all(Contract) if each.number)
    sections = {
        "Contracts": [contracts.one_line(game, each) for each in game.all(Contract)],
        "Attempts": [
            f"{attempts.title(game, each)} by {game.names_of(each.assassins)}, in <#{each.room_id}>"
            for each in game.all(Attempt)
        ],
        "Captives": [captives.summary(game, each) for each in game.all(Captivity)],
        "Logs running": [
            f"{name(each.assassin)} on {name(each.target)}, in <#{each.room_id}>"
            for each in game.all(Stakeout, lambda stakeout: not stakeout.halted)
        ],
        "On duty": [
            f"{name(each.id)} {duty.until(game, each.id)}"
            for each in game.all(Character, lambda sheet: sheet.on_duty)
        ],
        "Away": [
            f"{each.codename}, the target of {count(marks[each.id], 'approved contract')}"
            for each in game.all(Agent, lambda agent: agent.away and marks[agent.id])
        ],
        "Barred": [
            f"{name(each.agent)} from <#{each.room_id}> until {game.when(each.until)}"
            for each in game.all(Bar)
        ],
    }
    return [(heading, "\n".join(lines)) for heading, lines in sections.items() if lines]


def behind(game: Game, prompt: Prompt) -> str:
    """Whose attempt a prompt belongs to, and who paid for it."""
    attempt = game.first(Attempt, lambda each: prompt in prompts.about(game, each))
    if attempt is None:
        return ""
    team = series(
        game.name_of(each) + ("" if each in attempt.known else " (unseen)")
        for each in attempt.assassins
    )
    contract = contracts.find(game, attempt.contract_id)
    hire = (
        f", on contract {contract.number} for {game.name_of(contract.employer)}" if contract else ""
    )
    return f"**{attempts.title(game, attempt)}** by {team}{hire}."


def ties(game: Game) -> list[Tie]:
    arrows = [(each.assassin, each.target, "stalks", "") for each in game.all(Stakeout)]
    arrows += [(p.guard, p.id, "guards", "") for p in game.all(Protection) if not p.asked]
    for held in game.all(Captivity):
        arrows += [(each, held.captive, "holds", "") for each in held.kidnappers]
    for contract in game.all(Contract):
        label = contract.number or f"{contract.kind.upper()}, pending"
        for assassin in contract.assassins:
            arrows.append((contract.employer, assassin, "hires", ""))
            arrows.append((assassin, contract.target, "contract", label))
    name = game.name_of
    return [
        Tie(name(source), name(target), kind, label, _TIE_TOPICS.get(kind, Contract.TOPIC))
        for source, target, kind, label in dict.fromkeys(arrows)
        if source != target
    ]
