"""A player's moves in `/play`. They rest on the agent's own sheet and tally alone."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import Agent, Button, Game, Notice, button, command, prompts
from bot.rules.crosses.agents import builder, creation, experience
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.items import purse, shop
from bot.rules.crosses.missions import assignments, contracts
from bot.rules.crosses.models import VERBS
from bot.rules.crosses.sheet import Kind, SpySheet, field_sheet, own_sheet
from bot.rules.crosses.wagers import standing_orders

BUILD = Button("Build my agent", builder.begin.of(), "primary")
MY_AGENT = command("My agent", "sheet", style="primary")  # right at every stage of building
_ODDS = command("Odds", "spy odds", "kind", "their_skill", "pair")
_CONTRACTS = {
    "Hire": ("agent", "job", "reason", "reward", "time"),
    "Hire a killer": ("agent", "target", "job", "reason", "reward"),
}


def of(game: Game, agent: Agent) -> list[Button]:
    sheet = field_sheet(game, agent)
    if sheet is None:
        return [*unapproved(game, agent), shop.OPEN, _ODDS]
    mission = assignments.current(game, agent)
    cards = prompts.about(game, mission) if mission else []
    attack = Button("Attack", _attacks.of(), "danger")
    may_kill = bool(tally.open_to(game, agent))
    offered = [
        (standing_orders.toggle(game, agent), sheet.away and not agent.away),
        *((each, True) for card in cards for each in prompts.buttons(card)),
        (attack, may_kill),
        (command("Search", "spy search", "query"), sheet.items.computer),
        (command("Use an item", "spy use", "item", "target"), _has_gear(sheet)),
        (attack, not may_kill),
        (command("Report a cross", "spy cross", "offender", "level", "reason"), True),
        (shop.OPEN, True),
        (Button("Work", _work.of()), True),
        (Button("Money", _money.of()), True),
        (command("Tally", "spy tally"), True),
        (Button("Training", _training.of()), sheet.xp),
        (Button("Rebuild", builder.resume.of()), agent.is_npc),
    ]
    return [move for move, fits in offered if fits]


def unapproved(game: Game, agent: Agent) -> list[Button]:
    sheet = game.get(SpySheet, agent.id)
    if game.get(creation.Application, agent.id) or (sheet and sheet.approved):
        return []
    if sheet and sheet.profession:
        return [Button("Finish my agent", builder.resume.of(), "primary")]
    return [BUILD]


def _has_gear(sheet: SpySheet) -> bool:
    return any(key not in shop.ALWAYS_ON for key in sheet.items.held())


@button("crosses.attacks")
def _attacks(game: Game) -> Notice:
    sheet, may_kill = own_sheet(game), bool(tally.open_to(game, game.me))
    possible: dict[Kind, object] = {
        "combat": may_kill,
        "confuse": True,
        "hack": sheet.items.computer,
        "theft": True,
    }
    wagers = [
        command(
            f"{VERBS[kind].capitalize()} with {number}",
            "spy attack",
            *(("target", "item") if kind == "theft" else ("target",)),
            style="danger" if kind == "combat" else "primary",
            kind=kind,
            number=number,
        )
        for kind, fits in possible.items()
        if fits
        for number in sheet.pair(kind)
    ]
    wagers += [
        command(
            f"Steal a handout with {n}", "spy attack", "target", "~item", kind="theft", number=n
        )
        for n in sheet.pair("theft")
    ]
    if sheet.skills.mafia_connection and tally.crossed_enough(game, game.me):
        wagers.append(command("Send the Mafia", "spy mafia", "target", "fee", style="danger"))
    lines = ["Choose your number, then your target. The further it is from theirs, the better."]
    lines += [] if may_kill else ["To kill, you need enough crosses or a mission that names them."]
    lines += [] if sheet.items.computer else ["To hack, you need a computer."]
    return Notice("\n".join(lines), "Seal a wager", controls=[*wagers, _ODDS, standing_orders.OPEN])


@button("crosses.work-moves")
def _work(game: Game) -> Notice:
    screen, moves = contracts.show_work(game), []
    if assignments.current(game, game.me):
        moves.append(command("Expense", "spy expense", "what", "amount"))
    moves.append(command("Steal a mission", "spy steal", "agent", "answer"))
    kinds = dict(_CONTRACTS)
    if not tally.open_to(game, game.me):
        del kinds["Hire a killer"]
    for label, asked in kinds.items():
        moves.append(command(label, "spy contract", *asked))
        moves.append(command(f"{label} unnamed", "spy contract", *asked, anonymous="yes"))
    if any(victim == game.me.id for _, victim in tally.totals(game)):
        asked = ("agent", "job", "reason", "forgive", "reward")
        moves.append(command("Hire for crosses", "spy contract", *asked))
    return _with(screen, moves)


@button("crosses.money-moves")
def _money(game: Game) -> Notice:
    moves = [
        command("Give", "spy give", "agent", "what"),
        command("Trade", "spy trade", "agent", "give", "get"),
        command("Buy", "spy buy", "item", "number"),
    ]
    return _with(purse.show_ledger(game), moves)


@button("crosses.training-moves")
def _training(game: Game) -> Notice:
    moves = [command("Learn", "spy learn", "skill", style="primary")]
    if own_sheet(game).disadvantages.held():
        moves.append(command("Buy off", "spy overcome", "disadvantage"))
    return _with(experience.show(game), moves)


def _with(screen: Notice, moves: Sequence[Button]) -> Notice:
    return replace(screen, controls=[*moves, *screen.controls])
