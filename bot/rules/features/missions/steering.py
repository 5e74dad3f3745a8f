"""Starting a mission, and the controls of the GM's card."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.rules.features.fights import fight
from bot.rules.features.maps import editing, encountering
from bot.rules.features.missions import endings, narrating, staging
from bot.rules.features.missions.hooks import at_card, current, of, players, press
from bot.rules.features.missions.operation import Operation
from bot.rules.features.missions.script import Mission, holds
from bot.rules.kernel import prompts, shown
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Menu, Notice, Option, Question, Reply
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.text import one_line, plain, series

NOBODY_IS_READY = "No player has an agent who is ready. `/play` shows them how to get one."


def kind_of(game: Game, mission: Mission[Any]) -> str:
    return "scene" if "scene" in of(game).kinds and not mission.parts[1:] else "mission"


def shelf(game: Game, kind: str) -> list[Mission[Any]]:
    """The GM's drafts come first."""
    own = (draft.mission for draft in game.all(of(game).draft))
    return [*(each for each in own if kind_of(game, each) == kind), *of(game).ready(game, kind)]


def menus(game: Game) -> list[Menu]:
    found = []
    for kind in of(game).kinds:
        call = shown.bind(press(game, "start", kind), under_way(game))
        teasers = {m.name: one_line(m.briefing or m.parts[0].briefing) for m in shelf(game, kind)}
        if options := [Option(name, name, teaser) for name, teaser in teasers.items()]:
            found.append(Menu(f"Start a {kind}", call, options[:MOST_OPTIONS]))
    return found


def under_way(game: Game) -> Notice:
    """What a control that starts a mission is bound to."""
    running = current(game)
    if running is None:
        return Notice(f"No {of(game).kinds[0]} is under way.")
    return Notice(f"**{running.title}** is under way. Starting another ends it.")


def start_once(game: Game, mission: Mission[Any], kind: str) -> Notice:
    """For a button or a menu, whose second press must not wipe what the first began."""
    running = current(game)
    if running and fold(running.mission.name) == fold(mission.name):
        raise Refusal(f"{plain(mission.name)} is under way. End it first, to play it again.")
    shown.check(game, replace(under_way(game), controls=menus(game)))
    return begun(game, narrating.begin(game, mission, kind))


def begun(game: Game, operation: Operation[Any]) -> Notice:
    where = " Your card is in the GM channel." if game.is_gm else ""
    return Notice(f"**{operation.title}** has begun.{where}")


def _start(game: Game, kind: str) -> Notice:
    if current(game) or not (game.campaign.run_by_bot and game.agent):
        game.require_lead(f"start a {kind}")
    known = {each.name: each for each in shelf(game, kind)[::-1]}
    return start_once(game, known[pick(game.filled.text(), known, kind)], kind)


def _steered(game: Game, card: str) -> Operation[Any]:
    game.require_gm("run the scene")
    operation = at_card(game, card)
    if operation is None:
        raise Refusal("That scene is over.")
    return operation


def _check(operation: Operation[Any], position: int) -> Any:
    if not 0 <= position < len(operation.scene.checks):
        raise Refusal("That is not one of this scene's rolls.")
    return operation.scene.checks[position]


def _choose_check(game: Game, card: str) -> Form:
    position = game.filled.number("", "The roll")
    check = _check(_steered(game, card), position)
    team = sorted(of(game).team(game), key=lambda agent: fold(agent.codename))
    options = [Option(agent.codename, agent.codename) for agent in team[:MOST_OPTIONS]]
    if not options:
        raise Refusal(NOBODY_IS_READY)
    who = "Who rolls?" if check.terms else "Who does it?"
    question = Question("agents", who, check.task, options=options, most=len(options))
    return Form("Call for a roll", [question], press(game, "call-check", card, position))


def _call_check(game: Game, card: str, position: int) -> Notice:
    operation = _steered(game, card)
    check = _check(operation, position)
    agents = [game.find_agent(codename) for codename in game.filled.picks("agents")]
    if not agents:
        raise Refusal("Choose who tries it.")
    operation.tried = [each for each in operation.tried if each != operation.key(position)]
    asked: list[Agent] = []
    for agent in agents:
        key = narrating.key_of(operation, position, agent)
        if not check.terms:
            narrating.settle(game, key, True)
        elif of(game).is_waiting(game, key):
            continue
        else:
            of(game).call_for(game, agent, check, key)
        asked.append(agent)
    if not asked:
        raise Refusal("That roll is waiting for them already.")
    names = series(agent.codename for agent in asked)
    game.skip_log()
    terms = plain(check.terms)
    return Notice(f"Called for {terms} from {names}." if terms else "It needs no roll.")


def _reveal(game: Game, card: str) -> None:
    picked = game.filled.picks()
    npcs = [e for e in staging.cast(game, _steered(game, card)) if e.hidden and e.id in picked]
    if not npcs:
        raise Refusal("They are not hidden any more.")
    encountering.unmask(game, npcs)
    staging.redraw(game)
    game.skip_log()


def _lay_map(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    if operation.scene.map is None or staging.is_map_out(game, operation):
        raise Refusal("The map is on the table already. `/map show` shows it.")
    staging.lay_map(game, operation)
    laid, to_fight = editing.after_laying(game, was_shown=True), press(game, "scene-fight", card)
    staging.redraw(game)
    onwards = [each for each in staging.controls(game, operation) if each.call == to_fight]
    return replace(laid, controls=[*onwards, *laid.controls])


def _start_fight(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    if not staging.enemies(game, operation):
        raise Refusal("No enemy of this scene is left standing.")
    prompts.close_about(game, operation, "A fight has broken out.", narrating.CHOICE)
    reply = staging.start_fight(game, operation)
    staging.redraw(game)
    return reply


def _next_part(game: Game, card: str) -> None:
    operation = _steered(game, card)
    if operation.part + 1 >= len(operation.mission.parts):
        raise Refusal("This is the last part.")
    narrating.enter(game, operation, operation.part + 1)
    game.skip_log()


def _go_to(game: Game, card: str) -> Notice | None:
    operation, picked = _steered(game, card), game.filled.text()
    game.skip_log()
    for position in range(len(operation.mission.parts)):
        if picked == f"part:{position}":
            narrating.enter(game, operation, position)
            return None
    for position, ending in enumerate(operation.mission.endings):
        if picked == f"end:{position}":
            return endings.ask_how(endings.finish(game, operation, ending), menus(game))
    raise Refusal("That is no part or ending of this mission.")


def _narrate(game: Game, card: str, is_wanted: int) -> Notice:
    operation = _steered(game, card)
    if operation.narrated == bool(is_wanted):
        raise Refusal("I am narrating already." if is_wanted else "You have it already.")
    if is_wanted and not players(game):
        raise Refusal(NOBODY_IS_READY)
    if is_wanted and fight.current(game):
        raise Refusal("End the fight first. `/fight auto` has its NPCs play by themselves.")
    operation.narrated = bool(is_wanted)
    staging.release_npcs(game, operation)
    fight.of(game).redraw(game, public=False)
    prompts.close_about(game, operation, "" if is_wanted else "The GM takes it from here.")
    if not narrating.is_busy(game, operation):
        narrating.carry_on(game, operation)
    staging.redraw(game)
    if is_wanted:
        return Notice("I narrate, and the team chooses. **Take over** on your card stops me.")
    return Notice("It is yours again. Your card has its rolls.")


def _finish(game: Game, card: str) -> Notice:
    """An ending that the team has earned is told. Otherwise the GM is asked."""
    operation = _steered(game, card)
    marked = (each for each in operation.mission.endings if operation.marks and each.needs)
    earned = next((each for each in marked if holds(each.needs, operation.marks)), None)
    game.skip_log()
    return endings.ask_how(endings.finish(game, operation, earned), menus(game))


PRESSES: dict[str, Callable[..., Reply]] = {
    "start": _start,
    "choose-check": _choose_check,
    "call-check": _call_check,
    "reveal": _reveal,
    "lay-map": _lay_map,
    "scene-fight": _start_fight,
    "next-part": _next_part,
    "go-to": _go_to,
    "narrate": _narrate,
    "finish": _finish,
}
