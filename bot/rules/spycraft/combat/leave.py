"""A player's attack that the turn or the map does not plainly allow waits for the GM's leave."""

from bot.api import Agent, Choice, Game, board, sight, tracker
from bot.rules.spycraft.combat import aiming, fights, turns
from bot.rules.spycraft.conflicts import aboard, rounds
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, stow
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import gm_questions
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import SpycraftTables


def doubt(game: Game, targets: list[Agent]) -> str:
    """Why the GM must be asked, if they must. It rests only on what players know."""
    if game.is_gm:
        return ""
    me, fight, chase = game.me, tracker.current(game), rounds.carrying(game, game.me.id)
    if any(rounds.carrying(game, each.id) is not chase for each in targets):
        return "Only one of them is in the chase"
    if chase:
        return ""
    fighters = [each for each in (me, *targets) if fight and fight.place_of(each.id)]
    if fighters and not turns.is_acting(game, me):
        return f"It is not {me.codename}'s turn"
    if fighters and not fights.halves_left(game, me):
        return f"{me.codename} has used both half actions"
    if not sight.is_on_map(game, me):
        is_on_it = board.shown(game) and (fighters or any(board.is_seen(game, t) for t in targets))
        return f"{me.codename} is not on the map" if is_on_it else ""
    if any(not (board.is_seen(game, each) or aiming.is_blind(game, each)) for each in targets):
        return "The players' map does not show the target"
    return ""


def begin(game: Game, what: str, why: str) -> Action:
    return aboard.begin(game, what, COMBAT, job="attack" if why else "")


def ask(game: Game, action: Action, why: str, weapon: Item, used: int) -> None:
    """Hold the check that it is about to throw. A refusal gives back the shots or the grenade."""
    if why:
        action.say(f"{why}, so the GM is asked.")
        action.item, action.settled = weapon.model_copy(update={"quantity": 1}), True
        action.if_called_off = _taken_back.of(used, turns.moment(game))
        action.then(_ask.of())


@stage("attack-leave")
def _ask(game: Game, action: Action) -> Ask:
    return gm_questions.ask_gm(
        action, "May they attack?", Choice("Allow it", _allowed.of(), "success")
    )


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
    if moment == turns.moment(game) and turns.is_acting(game, game.need(Agent, action.owner)):
        sheet.halves_spent = max(0, sheet.halves_spent - 1)
    if chase := rounds.carrying(game, action.owner):
        aboard.take_back(game, chase, action.owner)
    kind = SpycraftTables.of(game).weapons.get(weapon.weapon)
    if held and kind and kind.blast:
        held.quantity = min(held.quantity + used, 99)
    elif held and kind:
        room = max(0, kind.shots - held.loaded)  # they may have reloaded since
        held.loaded, held.spare = held.loaded + min(used, room), held.spare + max(0, used - room)
    elif kind and kind.blast and len(sheet.gear) < MOST_ITEMS:
        stow(sheet.gear, weapon)
