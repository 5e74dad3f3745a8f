"""Scenes and missions: a briefing for the table, notes and buttons for the Administrator."""

from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Annotated

from bot.api import MOST_OPTIONS, ONLY, Agent, Arg, Button, Form, Game, Menu, Notice, Option
from bot.api import Question, Refusal, authors, board, button, editing, effects, encountering, fold
from bot.api import move, one_line, pace, plain, quote, roster, shown, squares, tracker
from bot.rules.topsecret import tables
from bot.rules.topsecret.combat import fight, stance, wounds
from bot.rules.topsecret.missions import npcs
from bot.rules.topsecret.models import CalledRoll, Draft, Operation, Track
from bot.rules.topsecret.rolls import called, tension
from bot.rules.topsecret.rolls.dice import LUCKY
from bot.rules.topsecret.sheet import condition_line, players, sheet_of
from bot.rules.topsecret.tables import Mission, Scene, TopSecretTables, find


def shelf(game: Game, kind: str) -> list[Mission]:
    """The Administrator's drafts come first."""
    tables = TopSecretTables.of(game)
    own = [draft.mission for draft in game.all(Draft) if draft.kind == kind]
    if kind == "mission":
        return [*own, *tables.missions]
    return [*own, *(Mission(name=scene.name, parts=[scene]) for scene in tables.scenes)]


def menus(game: Game) -> list[Menu]:
    found = []
    for kind in ("scene", "mission"):
        call = shown.bind(_start_from_menu.of(kind), _under_way(game))
        teasers = {m.name: one_line(m.briefing or m.parts[0].briefing) for m in shelf(game, kind)}
        if options := [Option(name, name, teaser) for name, teaser in teasers.items()]:
            found.append(Menu(f"Start a {kind}", call, options[:MOST_OPTIONS]))
    return found


def _title(_game: Game, typed: str) -> str:
    if not fold(typed):
        raise Refusal("A name needs a letter or a digit.")
    return typed


def _on_shelf(kind: str) -> Arg:
    return Arg(suggest=lambda game: [each.name for each in shelf(game, kind)])


Title = Annotated[str, Arg.line(tables.LONGEST_NAME, read=_title)]
Prose = Annotated[str, Arg.prose(tables.LONGEST_PROSE)]
SceneName = Annotated[Title, _on_shelf("scene")]
MissionName = Annotated[Title, _on_shelf("mission")]
_starts = partial(
    move,
    by="gm",
    when=lambda game: not (game.get(Operation, ONLY) or tracker.current(game)),
    asks=("~name", "briefing", "heal"),
)


@_starts("topsecret scene", label="Your own scene", rank=26)
def start_scene(
    game: Game, name: SceneName = "", briefing: Prose = "", heal: bool = True
) -> Notice:
    """Start a short scene, with fresh Fortune

    name: A ready scene, or any name for your own
    briefing: What the table is told
    heal: Restore hit points too (yes unless you say no)
    """
    return _start(game, "scene", name, briefing, heal)


@_starts("topsecret mission", label="Your own mission", rank=27)
def start_mission(
    game: Game, name: MissionName = "", briefing: Prose = "", heal: bool = True
) -> Notice:
    """Start a mission, with one Fortune for the whole of it

    name: A ready mission, or any name for your own
    briefing: What the table is told
    heal: Restore hit points too (yes unless you say no)
    """
    return _start(game, "mission", name, briefing, heal)


def _start(game: Game, kind: str, name: str, briefing: str = "", heal: bool = True) -> Notice:
    if not name:
        if briefing:
            raise Refusal(f"Give your {kind} a `name` too.")
        if running := game.get(Operation, ONLY):
            return _card(game, running)
        text = f"Choose one, or give a `name` and a `briefing` for a {kind} of your own."
        return Notice(text, f"Start a {kind}", controls=menus(game))
    card = next((each for each in shelf(game, kind) if fold(each.name) == fold(name)), None)
    mission = card or Mission(name=name, parts=[Scene(name=name)])
    mission = mission.model_copy(deep=True, update={"briefing": briefing or mission.briefing})
    last = game.get(Operation, ONLY)
    # Added first, since the debrief files a step under the first thing that it changed.
    operation = game.add(Operation(id=ONLY, kind=kind, mission=mission))
    _clear_away(game, last)
    wounds.land_on(game, None)
    if operation.scene.cast:
        _empty_the_stage(game)
    game.one(Track).level = LUCKY
    for agent in players(game):
        sheet = sheet_of(game, agent)
        sheet.fortune, sheet.impaired, sheet.committed = 1, False, False
        sheet.hp = max(sheet.hp, sheet.pulse) if heal else sheet.hp
        for effect in (stance.IMPAIRED.name, stance.SUBDUED.name, stance.COVER):
            effects.take(game, agent, effect)  # armor and the Administrator's own effects stay
    fresh = f"Everyone has {'full hit points and ' if heal else ''}one Fortune for this {kind}."
    _set_the_part(game, operation, f"{fresh}\n{tension.gauge(game)}".strip())
    game.skip_log()
    whose = "" if card else f" as a {kind} of your own"
    return Notice(f"**{operation.title}** has begun{whose}. Your card is in the GM channel.")


def start_once(game: Game, kind: str, name: str) -> Notice:
    """For a button or a menu, whose second press must not wipe what the first began."""
    running = game.get(Operation, ONLY)
    if running and fold(running.mission.name) == fold(name):
        raise Refusal(f"{plain(name)} is under way. `/topsecret {kind}` with its name restarts it.")
    shown.check(game, replace(_under_way(game), controls=menus(game)))
    return _start(game, kind, name)


def _under_way(game: Game) -> Notice:
    running = game.get(Operation, ONLY)
    if running is None:
        return Notice("No scene is under way.")
    return Notice(f"**{running.title}** is under way. Starting another ends it.")


def _set_the_part(game: Game, operation: Operation, footnote: str) -> None:
    scene, templates = operation.scene, TopSecretTables.of(game).npcs
    operation.map_id, operation.cast, operation.hostile = "", [], []
    for member in scene.cast:
        template = next((t for t in templates if t.name == member.template), templates[0])
        agent = npcs.newcomer(game, member.name, hidden=member.hidden)
        npcs.equip(game, agent, template)
        operation.cast.append(agent.id)
        operation.hostile += [agent.id] if member.hostile else []
    briefings = ("" if operation.part else operation.mission.briefing, scene.briefing)
    blocks = [*(quote(each) for each in briefings if each.strip()), footnote]
    places = "\n".join(f"• {plain(place)}" for place in scene.places)
    fields = [("The ground", places)] if places else []
    game.announce(Notice("\n\n".join(filter(None, blocks)), f"🎬 {operation.title}", fields))
    if pace.chosen(game) == "post":  # nobody is watching the table
        text = f"Its briefing is in <#{game.campaign.table_id}>. `/play` shows what you can do."
        for agent in players(game):
            game.tell(agent, Notice(text, "A new scene has begun"), sounds=True)
    operation.card = game.new_id()
    redraw(game)
    # Notes that a GM wrote come apart from the card, in a message that no debrief holds.
    # `confide` would take with them the briefing, which is typed in the same form.
    if own := [each for each in _notes(operation) if authors.entries_in(each)]:
        notice = Notice("\n\n".join(own), f"Your secret notes: {operation.title}")
        game.tell_gms(notice, fleeting=True)


def _clear_away(game: Game, operation: Operation | None) -> None:
    """The fight, the cast and their map. Rolls that wait are off, but damage lands."""
    wounds.call_off_contests(game)
    called.cancel(game)
    if operation:
        game.tell_gms(Notice("Over.", f"Your notes: {operation.title}", card=operation.card))
        operation.card = ""
    if tracker.current(game):
        tracker.of(game).end(game)
    wounds.settle(game)
    if operation:
        for agent_id in operation.cast:
            roster.retire(game, game.need(Agent, agent_id), "left")
        if laid := game.get(board.Map, operation.map_id):
            board.discard(game, laid)
        _empty_the_stage(game)


def _empty_the_stage(game: Game) -> None:
    """Other NPCs stay in play, and the Administrator's own map is kept."""
    for npc in game.all(Agent, lambda agent: agent.is_npc and agent.in_play):
        sheet_of(game, npc).offstage = True
    if board.shown(game):
        board.put_away(game)


# The Administrator's card: the scene's secrets, its cast and its buttons


def _card(game: Game, operation: Operation, *, whole: bool = True) -> Notice:
    lines = [
        f"• **{agent.codename}**{' (hidden)' if agent.hidden else ''}: "
        f"{plain(sheet_of(game, agent).role)}"
        for agent in _cast(game, operation)
    ]
    notes = [each for each in _notes(operation) if whole or not authors.entries_in(each)]
    return Notice(
        "\n\n".join(notes) or "`/play` has its NPCs, rolls and fights.",
        f"Your notes: {operation.title}",
        [("Cast", "\n".join(lines))] if lines else [],
        controls(game, operation),
        card=operation.card,
    )


def _notes(operation: Operation) -> list[str]:
    return [quote(e) for e in (operation.mission.notes, operation.scene.notes) if e.strip()]


def controls(game: Game, operation: Operation) -> list[Button | Menu]:
    """The last one ends it."""
    scene, key = operation.scene, operation.card
    found: list[Button | Menu] = []
    if scene.checks:
        options = [Option(str(n), e.task, e.terms) for n, e in enumerate(scene.checks)]
        found.append(Menu("Call for a roll", _choose_check.of(key), options))
    if hidden := [Option(npc.id, npc.codename) for npc in _cast(game, operation) if npc.hidden]:
        found.append(Menu("Reveal", _reveal.of(key), hidden, most=len(hidden)))
    if scene.map and not _is_map_out(game, operation):
        found.append(Button("Lay the map", _lay_map.of(key), "success"))
    if _enemies(game, operation) and not tracker.current(game):
        found.append(Button("Start the fight", _start_fight.of(key), "danger"))
    if operation.part + 1 < len(operation.mission.parts):
        found.append(Button("Next part", _next_part.of(key), "primary"))
    found.append(Button(f"End the {operation.kind}", _finish.of(key)))
    return found


def redraw(game: Game) -> None:
    operation = game.get(Operation, ONLY)
    if operation and operation.card:
        notice = _card(game, operation, whole=False)
        look = (notice.card, notice.fields, [each.label for each in notice.controls])
        digest = sha256(repr(look).encode()).hexdigest()[:16]
        if operation.shown != digest:
            operation.shown = digest
            game.tell_gms(notice)


def follow_edits(game: Game) -> None:
    operation = game.get(Operation, ONLY)
    if operation and any(change.id in operation.cast for change in game.changes()):
        redraw(game)


def _cast(game: Game, operation: Operation) -> list[Agent]:
    """Those who are still in play."""
    return [npc for each in operation.cast if (npc := game.need(Agent, each)).in_play]


def _enemies(game: Game, operation: Operation) -> list[Agent]:
    standing = (npc for npc in _cast(game, operation) if not stance.is_subdued(game, npc))
    return [npc for npc in standing if npc.id in operation.hostile]


def _is_map_out(game: Game, operation: Operation) -> bool:
    plan, shown = operation.scene.map, board.shown(game)
    return bool(plan and shown and shown is board.called(game, plan.name))


def _steered(game: Game, card: str) -> Operation:
    game.require_gm("run the scene")
    operation = game.get(Operation, ONLY)
    if operation is None or operation.card != card:
        raise Refusal("That scene is over.")
    return operation


@button("topsecret.start")
def _start_from_menu(game: Game, kind: str) -> Notice:
    game.require_gm(f"start a {kind}")
    return start_once(game, kind, find(game.filled.text(), shelf(game, kind), kind).name)


@button("topsecret.choose-check")
def _choose_check(game: Game, card: str) -> Form:
    position = game.filled.number("", "The roll")
    check = _steered(game, card).scene.checks[position]
    options = [Option(agent.codename, agent.codename) for agent in players(game)[:MOST_OPTIONS]]
    if not options:
        raise Refusal(called.NOBODY_HAS_DICE)
    question = Question("agents", "Who rolls?", check.task, options=options, most=len(options))
    return Form("Call for a roll", [question], _call_check.of(card, position))


@button("topsecret.call-check")
def _call_check(game: Game, card: str, position: int) -> Notice:
    check = _steered(game, card).scene.checks[position]
    agents = [game.find_agent(codename) for codename in game.filled.picks("agents")]
    asked = {each.agent_id for each in game.all(CalledRoll, lambda each: each.check == check)}
    if agents and all(agent.id in asked for agent in agents):
        raise Refusal("That roll is waiting for them already.")
    return called.call_on(game, [agent for agent in agents if agent.id not in asked], check)


@button("topsecret.reveal")
def _reveal(game: Game, card: str) -> None:
    picked = game.filled.picks()
    npcs = [e for e in _cast(game, _steered(game, card)) if e.hidden and e.id in picked]
    if not npcs:
        raise Refusal("They are not hidden any more.")
    encountering.unmask(game, npcs)
    game.skip_log()


@button("topsecret.lay-map")
def _lay_map(game: Game, card: str) -> Notice:
    """One of that name that the Administrator has prepared is used as they left it."""
    operation = _steered(game, card)
    plan = operation.scene.map
    if plan is None or _is_map_out(game, operation):
        raise Refusal("The map is on the table already. `/map show` shows it.")
    if prepared := board.called(game, plan.name):
        board.take_out(game, prepared)
    else:
        operation.map_id = board.lay(game, plan).id
    for member, agent_id in zip(operation.scene.cast, operation.cast, strict=True):
        npc, at = game.need(Agent, agent_id), squares.parse(member.at)
        if at and at in board.needed(game).plan.grid and not board.square_of(game, npc):
            board.put(game, npc, at)
    laid = editing.after_laying(game, was_shown=True)
    onwards = [each for each in controls(game, operation) if each.call == _start_fight.of(card)]
    return replace(laid, controls=[*onwards, *laid.controls])


@button("topsecret.scene-fight")
def _start_fight(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    if not (standing := _enemies(game, operation)):
        raise Refusal("No enemy of this scene is left standing.")
    return fight.start_with(game, [*fight.team(game), *standing], "", default=operation.scene.name)


@button("topsecret.next-part")
def _next_part(game: Game, card: str) -> None:
    operation = _steered(game, card)
    _clear_away(game, operation)
    operation.part += 1
    game.skip_log()
    _set_the_part(game, operation, tension.gauge(game))


@button("topsecret.finish")
def _finish(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    _clear_away(game, operation)
    wounds.land_on(game, None)
    game.remove(operation)
    game.skip_log()
    lines = [condition_line(game, agent) for agent in players(game)]
    title = f"{plain(operation.mission.name)} is over"
    game.announce(Notice("\n".join(lines) or "Nobody came home.", title))
    return Notice(title=title, controls=menus(game))
