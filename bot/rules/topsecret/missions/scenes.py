"""Scenes and missions: a briefing for the table, notes and buttons for the Administrator."""

from dataclasses import replace

from bot.api import MOST_OPTIONS, ONLY, Agent, Form, Game, Menu, Notice, Option, Question, Refusal
from bot.api import board, button, editing, encountering, fold, one_line, pace, plain, quote, roster
from bot.api import shown, squares, tracker, written
from bot.rules.topsecret.combat import conditions, fight, wounds
from bot.rules.topsecret.combat.firefight import TRACKER
from bot.rules.topsecret.missions import notes, npcs
from bot.rules.topsecret.models import CalledRoll, Draft, Operation, Track
from bot.rules.topsecret.rolls import called, tension
from bot.rules.topsecret.rolls.dice import LUCKY
from bot.rules.topsecret.sheet import players, sheet_of
from bot.rules.topsecret.tables import LONGEST_NAME, Mission, Scene, TopSecretTables, find


def shelf(game: Game, kind: str) -> list[Mission]:
    """The Administrator's drafts come first."""
    tables = TopSecretTables.of(game)
    own = [draft.mission for draft in game.all(Draft) if draft.kind == kind]
    if kind == "mission":
        return [*own, *tables.missions]
    return [*own, *(Mission(name=scene.name, parts=[scene]) for scene in tables.scenes)]


def menus(game: Game) -> list[Menu]:
    now = _under_way(game)
    return [
        Menu(f"Start a {kind}", shown.bind(_start_from_menu.of(kind), now), options[:MOST_OPTIONS])
        for kind in ("scene", "mission")
        if (options := [Option(m.name, m.name, _teaser(m)) for m in shelf(game, kind)])
    ]


def start(game: Game, kind: str, name: str | None, briefing: str | None, *, heal: bool) -> Notice:
    game.require_gm(f"start a {kind}")
    if name is None:
        if briefing:
            raise Refusal(f"Give your {kind} a `name` too.")
        if running := game.get(Operation, ONLY):
            return notes.card(game, running)
        text = f"Choose one, or give a `name` and a `briefing` for a {kind} of your own."
        return Notice(text, f"Start a {kind}", controls=menus(game))
    if not fold(name):
        raise Refusal("A name needs a letter or a digit.")
    card = next((each for each in shelf(game, kind) if fold(each.name) == fold(name)), None)
    name = game.sign(written(one_line(name), "A name", LONGEST_NAME))
    briefing = game.sign(briefing or "")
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
        conditions.refresh(game, agent)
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
    now = _under_way(game)
    shown.check(game, replace(now, controls=menus(game)))
    return start(game, kind, name, None, heal=True)


def _under_way(game: Game) -> Notice:
    running = game.get(Operation, ONLY)
    if running is None:
        return Notice("No scene is under way.")
    return Notice(f"**{running.title}** is under way. Starting another ends it.")


def _teaser(mission: Mission) -> str:
    return one_line(mission.briefing or mission.parts[0].briefing)


def _set_the_part(game: Game, operation: Operation, footnote: str) -> None:
    scene, templates = operation.scene, TopSecretTables.of(game).npcs
    operation.map_id, operation.cast, operation.hostile = "", [], []
    for member in scene.cast:
        template = next((t for t in templates if t.name == member.template), templates[0])
        agent = npcs.bring_in(game, member.name, template, hidden=member.hidden)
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
    notes.redraw(game)
    notes.send_own(game, operation)


def _clear_away(game: Game, operation: Operation | None) -> None:
    """The fight, the cast and their map. Rolls that wait are off, but damage lands."""
    wounds.call_off_contests(game)
    called.cancel(game)
    if operation:
        game.tell_gms(Notice("Over.", f"Your notes: {operation.title}", card=operation.card))
        operation.card = ""
    if tracker.current(game):
        TRACKER.end(game)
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


@button(notes.CHOOSE_CHECK)
def _choose_check(game: Game, card: str) -> Form:
    position = game.filled.number("", "The roll")
    check = _steered(game, card).scene.checks[position]
    options = [Option(agent.codename, agent.codename) for agent in players(game)[:MOST_OPTIONS]]
    if not options:
        raise Refusal("No player has an agent yet. They pick one with `/topsecret agent`.")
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


@button(notes.REVEAL)
def _reveal(game: Game, card: str) -> None:
    picked = game.filled.picks()
    npcs = [e for e in notes.cast(game, _steered(game, card)) if e.hidden and e.id in picked]
    if not npcs:
        raise Refusal("They are not hidden any more.")
    encountering.unmask(game, npcs)
    game.skip_log()


@button(notes.LAY_MAP)
def _lay_map(game: Game, card: str) -> Notice:
    """One of that name that the Administrator has prepared is used as they left it."""
    operation = _steered(game, card)
    plan = operation.scene.map
    if plan is None or notes.is_map_out(game, operation):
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
    onwards = [each for each in notes.controls(game, operation) if each.label == "Start the fight"]
    return replace(laid, controls=[*onwards, *laid.controls])


@button(notes.START_FIGHT)
def _start_fight(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    if not (enemies := notes.enemies(game, operation)):
        raise Refusal("No enemy of this scene is left standing.")
    return fight.start_with(game, [*fight.team(game), *enemies], "", default=operation.scene.name)


@button(notes.NEXT_PART)
def _next_part(game: Game, card: str) -> None:
    operation = _steered(game, card)
    _clear_away(game, operation)
    operation.part += 1
    game.skip_log()
    _set_the_part(game, operation, tension.gauge(game))


@button(notes.FINISH)
def _finish(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    _clear_away(game, operation)
    wounds.land_on(game, None)
    game.remove(operation)
    game.skip_log()
    lines = [f"**{a.codename}** · {sheet_of(game, a).condition()}" for a in players(game)]
    title = f"{plain(operation.mission.name)} is over"
    game.announce(Notice("\n".join(lines) or "Nobody came home.", title))
    return Notice(title=title, controls=menus(game))
