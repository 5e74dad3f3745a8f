"""The buttons of `/play` that are computed, around those of the declared moves."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import MOST_OPTIONS, ONLY, Agent, Button, Game, Menu, Notice, Option, arguments, board
from bot.api import button, cards, command, editing, encounters, missions, moves, tracker
from bot.rules.topsecret.agents import assets, creation
from bot.rules.topsecret.combat import attacks, stance, turns
from bot.rules.topsecret.missions import director, scenes
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.rolls import called, tasks, tension
from bot.rules.topsecret.sheet import has_dice, players, sheet_of

CHOOSING = creation.pick_ready.button("Choose your agent", style="primary"), creation.build.button()
_RANK_OF_SHARED = 60
_DICE = ("attribute", "tradecraft", "asset")
_ODDS = command("Odds", "topsecret odds", *_DICE, "tension")
_SECRET_ROLL = tasks.roll.button("Secret roll", *_DICE, "task", secret=True)


def of_agent(game: Game, agent: Agent) -> list[Button | Menu]:
    if not has_dice(game, agent):
        return [*CHOOSING, _ODDS]
    fight, on_map = tracker.current(game), board.buttons(game)
    if fight and agent.id in fight.acting:
        return [*_and_declared(game, cards.turn_controls(game, fight)), _ODDS]
    is_unequipped = not (sheet_of(game, agent).assets or stance.in_fight(game, agent))
    first: list[Button | Menu] = [assets.choose.button()] if is_unequipped else []
    if game.campaign.run_by_bot and not game.get(Operation, ONLY):
        first += [*director.onwards(), *missions.menus(game)]
    if not fight and (game.campaign.run_by_bot or any(e.narrated for e in game.peek(Operation))):
        free = (
            each.button()
            for each in (tasks.roll, tasks.opposed, attacks.attack)
            if each.is_open(game)
        )
        last = [replace(each, lower=True) for each in free]  # they decide nothing in the story
        offered = _and_declared(game, [*first, *last])
        return [*(each for each in offered if each not in last), *on_map, *last, _ODDS]
    return [*_and_declared(game, first), *(on_map[1:] if fight else on_map), _ODDS]


def of_administrator(game: Game) -> list[Button | Menu]:
    fight, operation = tracker.current(game), game.get(Operation, ONLY)
    first = _running_a_fight(game, fight) if fight else []
    last: list[Button | Menu] = [_SECRET_ROLL]
    if operation:
        *steering, end = missions.controls(game, operation)
        first += steering
        last += [command("Your notes", f"topsecret {operation.kind}"), end]
    elif not fight:
        first += missions.menus(game)
        last += [scenes.deal_button(game, "scene"), scenes.deal_button(game, "mission")]
    if not fight and players(game):
        (last if operation else first).append(encounters.start_button())
    if options := [Option(name, name) for name in arguments.everyone(game)[:MOST_OPTIONS]]:
        last.append(Menu("Act for someone", _act_for.of(), options))
        last.append(command("Edit a sheet", "gm set", "agent", "~field", "value"))
    if players(game):
        last.append(called.call.button("Call an impaired roll", *called.ASKS[:-1], impaired=True))
    if tension.is_on(game):
        last.append(tension.show.button("Set the tension", "level"))
    if board.laid(game):
        last += [Button("Map", board.SHOW.of("")), command("Put the map away", "map off")]
    else:
        last.append(editing.use.button("Use a map", "name"))
    return [*_and_declared(game, first), *last, _ODDS]


def _and_declared(game: Game, first: Sequence[Button | Menu]) -> list[Button | Menu]:
    labels = {each.label for each in first}
    own = (each for each in moves.offered(game) if each.rank < _RANK_OF_SHARED)
    return [*first, *(each.button() for each in own if each.label not in labels)]


def _running_a_fight(game: Game, fight: tracker.Fight) -> list[Button | Menu]:
    is_npcs_turn = any(agent.is_npc for agent in stance.acting(game))
    return [
        *([*turns.controls(game), *board.buttons(game)[:1]] if is_npcs_turn else []),
        *([tracker.end_turn_button(fight)] if fight.acting else []),
        Button("End fight", cards.END_FIGHT.of(fight.card), "danger"),
        command("Effect", "fight effect", "targets", "~name", "modifier", "to", "rounds"),
    ]


@button("topsecret.act-for")
def _act_for(game: Game) -> Notice:
    game.require_gm("act as another agent")
    game.agent = agent = game.find_agent(game.filled.text())
    controls = of_agent(game, agent)
    if has_dice(game, agent):
        free = attacks.attack.button("Free attack", "target", "weapon", "aim", free=True)
        controls += [_SECRET_ROLL, free]
    return Notice(game.rules.status(game, agent), f"Acting for {agent.codename}", controls=controls)
