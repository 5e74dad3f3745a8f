"""Someone's turn: its half actions, standing up, and the GM's leave for an attack outside it."""

from dataclasses import replace

from bot.api import Agent, Button, Choice, Game, Menu, Notice, Refusal, board, cards, count, effects
from bot.api import button, move, plain, series, sight, tactics, tracker
from bot.rules.spycraft.combat import aiming, conditions, fights
from bot.rules.spycraft.combat.fights import STAND_UP, TRACKER, show_change
from bot.rules.spycraft.conflicts import chases, rounds
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, stow
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.gm_questions import ask_gm
from bot.rules.spycraft.sheet import is_fighting, sheet_of
from bot.rules.spycraft.tables import SpycraftTables


def is_acting(game: Game, agent: Agent) -> bool:
    return bool((fight := tracker.current(game)) and agent.id in fight.acting)


def spend_half(game: Game, agent: Agent) -> None:
    """It shortens the move that is left to them. Feats can give more than two."""
    if is_acting(game, agent):
        sheet = sheet_of(game, agent.id)
        sheet.halves_spent = min(sheet.halves_spent + 1, 99)


def _this_turn(game: Game) -> str:
    """It changes when a turn ends."""
    return fight.moment if (fight := tracker.current(game)) else ""


def progress(game: Game, agent: Agent) -> Notice:
    """How far their turn has come, for a form that must act once, and in that turn."""
    if not is_acting(game, agent):
        fight = tracker.current(game)
        return Notice(f"It is not {agent.codename}'s turn." if fight else "There is no fight on.")
    spent = count(sheet_of(game, agent.id).halves_spent, "half action")
    text = f"Round {tracker.running(game).round}: {agent.codename} has used {spent}."
    return Notice(text, controls=next_steps(game, agent))


def next_steps(game: Game, agent: Agent) -> list[Button | Menu]:
    """For the reply to a deed in their own turn."""
    return cards.turn_controls(game, tracker.running(game)) if is_acting(game, agent) else []


def run_in_turn(game: Game, action: Action) -> Notice:
    """Play an attack, and offer the rest of the turn."""
    reply, agent = running.run(game, action), game.need(Agent, action.owner)
    if is_acting(game, agent) and running.waits_for_its_owner(game, action):
        reply = replace(reply, text=f"{reply.text} **End turn** accepts it as it stands.")
    else:
        reply = replace(reply, text=reply.text + _what_is_left(game, agent))
    return replace(reply, controls=[*reply.controls, *next_steps(game, agent)])


def _can_stand_up(game: Game) -> bool:
    return conditions.can_stand_up(game, game.me)


@move(STAND_UP.call, when=_can_stand_up, label=STAND_UP.label, style=STAND_UP.style, rank=3)
def stand_up(game: Game) -> Notice:
    agents = tracker.actors(game)
    if is_fighting(game, agents[0].id):
        TRACKER.require_turn(game, agents[0])
    if not (rising := [agent for agent in agents if conditions.can_stand_up(game, agent)]):
        raise Refusal(f"{agents[0].codename} is standing already, or cannot get up.")
    for agent in rising:
        sheet_of(game, agent.id).sprawled = False
        for name in conditions.postures(game):
            effects.take(game, agent, name)
        spend_half(game, agent)
    game.topics.add(COMBAT)
    show_change(game, *(agent.id for agent in rising))
    text = f"Up again, for a half action: {series(agent.codename for agent in rising)}."
    return Notice(text, controls=next_steps(game, rising[0]))


def has_cover(game: Game, agent: Agent) -> bool:
    return any(each.kind == conditions.COVER for each in effects.placed(game, agent))


def dive(game: Game) -> str:
    """Into light cover, with no map, for a half action. Returns its name."""
    tables = SpycraftTables.of(game)
    cover = tables.effects_of(conditions.COVER).get(tables.fighting.light_cover)
    if cover is None:
        raise Refusal("The tables have no such cover.")
    effects.put(game, game.me, cover)
    spend_half(game, game.me)
    return cover.name


@button(fights.TAKE_COVER.call)
def _take_cover(game: Game) -> Notice:
    me = tracker.actors(game)[0]
    TRACKER.require_turn(game, me)
    if board.shown(game):
        raise Refusal("On a map, cover comes from where you stand. Press **Move**.")
    if has_cover(game, me):
        raise Refusal(f"{me.codename} is in cover already.")
    if not fights.halves_left(game, me) or conditions.is_stunned(game, me):
        raise Refusal(f"{me.codename} has no half action left. Press **End turn**.")
    game.agent = me
    game.topics.add(COMBAT)
    text = f"**{plain(dive(game))}**, until you move.{_what_is_left(game, me)}"
    show_change(game, me.id)
    return Notice(text, controls=next_steps(game, me))


def _what_is_left(game: Game, agent: Agent) -> str:
    """A table with no GM has nobody to explain a turn."""
    if not (game.campaign.run_by_bot and is_acting(game, agent)):
        return ""
    if fights.halves_left(game, agent):
        return " You have a half action left, enough to attack."
    return " That is your whole turn: press **End turn**."


def doubt(game: Game, targets: list[Agent]) -> str:
    """Why an attack needs the GM's leave, if it does. With no GM to give it, it is refused."""
    why = "" if game.is_gm or tactics.plays(game, game.me) else _doubt(game, targets)
    if why and game.campaign.run_by_bot:
        raise Refusal(f"{why}.")
    return why


def _doubt(game: Game, targets: list[Agent]) -> str:
    """It rests only on what players know."""
    me, chase = game.me, rounds.carrying(game, game.me.id)
    if any(rounds.carrying(game, each.id) is not chase for each in targets):
        return "Only one of them is in the chase"
    if chase:
        return ""
    fighters = [each for each in (me, *targets) if is_fighting(game, each.id)]
    if fighters and not is_acting(game, me):
        return f"It is not {me.codename}'s turn"
    if fighters and not fights.halves_left(game, me):
        return f"{me.codename} has used both half actions"
    if not sight.is_on_map(game, me):
        is_on_it = board.shown(game) and (fighters or any(board.is_seen(game, t) for t in targets))
        return f"{me.codename} is not on the map" if is_on_it else ""
    if any(not (board.is_seen(game, each) or aiming.is_blind(game, each)) for each in targets):
        return "The players' map does not show the target"
    return ""


def begin_attack(game: Game, what: str, why: str) -> Action:
    return chases.begin_deed(game, what, COMBAT, job="attack" if why else "")


def ask_leave(game: Game, action: Action, why: str, weapon: Item, used: int) -> None:
    """Hold the check that it is about to throw. A refusal gives back the shots or the grenade."""
    if why:
        action.say(f"{why}, so the GM is asked.")
        action.item, action.settled = weapon.model_copy(update={"quantity": 1}), True
        action.if_called_off = _taken_back.of(used, _this_turn(game))
        action.then(_ask.of())


@stage("attack-leave")
def _ask(game: Game, action: Action) -> Ask:
    allow = Choice("Allow it", _allowed.of(), "success", verdict="approve")
    return ask_gm(action, "May they attack?", allow)


@stage("attack-allowed")
def _allowed(game: Game, action: Action) -> None:
    action.say("The GM allows it.")
    action.if_called_off = None
    action.throw(action.check)


@stage("attack-taken-back")
def _taken_back(game: Game, action: Action, used: int, moment: str) -> None:
    assert action.item
    sheet, weapon = sheet_of(game, action.owner), action.item
    held = next((item for item in sheet.gear if item.name == weapon.name), None)
    if moment == _this_turn(game) and is_acting(game, game.need(Agent, action.owner)):
        sheet.halves_spent = max(0, sheet.halves_spent - 1)
    if chase := rounds.carrying(game, action.owner):
        chases.take_back(game, chase, action.owner)
    kind = SpycraftTables.of(game).weapons.get(weapon.weapon)
    if held and kind and kind.blast:
        held.quantity = min(held.quantity + used, 99)
    elif held and kind:
        room = max(0, kind.shots - held.loaded)  # they may have reloaded since
        held.loaded, held.spare = held.loaded + min(used, room), held.spare + max(0, used - room)
    elif kind and kind.blast and len(sheet.gear) < MOST_ITEMS:
        stow(sheet.gear, weapon)
