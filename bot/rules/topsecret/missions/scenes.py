"""Scenes and missions: a briefing for the table, notes and buttons for the Administrator."""

from bot.rules.features import pace, roster, tracker
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Form, Menu, Notice, Option, Question
from bot.rules.kernel.reading import fold, written
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import one_line, plain, quote
from bot.rules.topsecret.combat import fight, wounds
from bot.rules.topsecret.combat.stance import in_fight
from bot.rules.topsecret.missions import npcs
from bot.rules.topsecret.models import Draft, Operation, Track
from bot.rules.topsecret.rolls import called, tension
from bot.rules.topsecret.rolls.dice import LUCKY
from bot.rules.topsecret.sheet import AgentSheet, players, sheet_of
from bot.rules.topsecret.tables import LONGEST_NAME, Mission, Scene, TopSecretTables, find


def shelf(game: Game, kind: str) -> list[Mission]:
    """The Administrator's drafts come first."""
    tables = TopSecretTables.of(game)
    own = [draft.mission for draft in game.all(Draft) if draft.kind == kind]
    if kind == "mission":
        return [*own, *tables.missions]
    return [*own, *(Mission(name=scene.name, parts=[scene]) for scene in tables.scenes)]


def menus(game: Game) -> list[Menu]:
    return [
        Menu(f"Start a {kind}", _start_from_menu.of(kind), options[:MOST_OPTIONS])
        for kind in ("scene", "mission")
        if (options := [Option(m.name, m.name, _teaser(m)) for m in shelf(game, kind)])
    ]


def start(game: Game, kind: str, name: str | None, briefing: str | None, *, heal: bool) -> Notice:
    game.require_gm(f"start a {kind}")
    if name is None:
        if briefing:
            raise Refusal(f"Give your {kind} a `name` too.")
        if running := game.get(Operation, ONLY):
            return _gm_card(game, running)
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
    game.one(Track).level = LUCKY
    for agent in players(game):
        sheet = sheet_of(game, agent)
        sheet.fortune, sheet.impaired, sheet.committed = 1, False, False
        sheet.hp = max(sheet.hp, sheet.pulse) if heal else sheet.hp
    fresh = f"Everyone has {'full hit points and ' if heal else ''}one Fortune for this {kind}."
    _set_the_part(game, operation, f"{fresh}\n{tension.gauge(game)}".strip())
    game.skip_log()
    whose = "" if card else f" as a {kind} of your own"
    return Notice(f"**{operation.title}** has begun{whose}. Your card is in the GM channel.")


def controls(game: Game, operation: Operation, *, may_fight: bool = True) -> list[Button | Menu]:
    """The last one ends it."""
    scene, card = operation.scene, operation.card
    found: list[Button | Menu] = []
    if scene.checks:
        options = [
            Option(
                str(n), check.task, f"{check.attribute} + {check.tradecraft}, {check.difficulty}"
            )
            for n, check in enumerate(scene.checks)
        ]
        found.append(Menu("Call for a roll", _choose_check.of(card), options))
    if hidden := [
        Option(agent.id, agent.codename) for agent in _cast(game, operation) if agent.hidden
    ]:
        found.append(Menu("Reveal", _reveal.of(card), hidden, most=len(hidden)))
    if operation.hostile and may_fight:
        found.append(Button("Start the fight", _start_fight.of(card), "danger"))
    if operation.part + 1 < len(operation.mission.parts):
        found.append(Button("Next part", _next_part.of(card), "primary"))
    found.append(Button(f"End the {operation.kind}", _finish.of(card)))
    return found


def redraw(game: Game) -> None:
    if operation := game.get(Operation, ONLY):
        game.tell_gms(_gm_card(game, operation))


def _teaser(mission: Mission) -> str:
    return one_line(mission.briefing or mission.parts[0].briefing)


def _set_the_part(game: Game, operation: Operation, footnote: str) -> None:
    scene, templates = operation.scene, TopSecretTables.of(game).npcs
    operation.card, operation.cast, operation.hostile = game.new_id(), [], []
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
    redraw(game)


def _gm_card(game: Game, operation: Operation) -> Notice:
    lines = [
        f"• **{agent.codename}**{' (hidden)' if agent.hidden else ''}: "
        f"{plain(game.one(AgentSheet, agent.id).role)}"
        for agent in _cast(game, operation)
    ]
    notes = [
        quote(each) for each in (operation.mission.notes, operation.scene.notes) if each.strip()
    ]
    return Notice(
        "\n\n".join(notes) or "`/play` has its NPCs, rolls and fights.",
        f"Your notes: {operation.title}",
        [("Cast", "\n".join(lines))] if lines else [],
        controls(game, operation),
        card=operation.card,
    )


def _cast(game: Game, operation: Operation) -> list[Agent]:
    return [agent for agent in _agents(game, operation.cast) if agent.in_play]


def _agents(game: Game, agent_ids: list[str]) -> list[Agent]:
    return [game.need(Agent, agent_id) for agent_id in agent_ids]


def _clear_away(game: Game, operation: Operation | None) -> None:
    """The fight, whatever still waits, and the cast."""
    wounds.cancel(game)
    called.cancel(game)
    if tracker.current(game):
        fight.TRACKER.end(game)
    if operation:
        game.tell_gms(Notice("Over.", f"Your notes: {operation.title}", card=operation.card))
        for agent in _agents(game, operation.cast):
            roster.retire(game, agent, "left")


def _steered(game: Game, card: str) -> Operation:
    game.require_gm("run the scene")
    operation = game.get(Operation, ONLY)
    if operation is None or operation.card != card:
        raise Refusal("That scene is over.")
    return operation


@button("topsecret.start")
def _start_from_menu(game: Game, kind: str) -> Notice:
    game.require_gm(f"start a {kind}")
    name = find(game.filled.text(), shelf(game, kind), kind).name
    return start(game, kind, name, None, heal=True)


@button("topsecret.choose-check")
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
    return called.call_on(game, agents, check)


@button("topsecret.reveal")
def _reveal(game: Game, card: str) -> None:
    _steered(game, card)
    for agent in _agents(game, game.filled.picks()):
        if agent.hidden:
            known_as = (
                f"{tracker.public_name(game, agent)} is" if in_fight(game, agent) else "Enter"
            )
            agent.hidden = False
            game.announce(Notice(f"{known_as} **{agent.codename}**."))
    game.skip_log()
    redraw(game)
    fight.TRACKER.redraw(game)


@button("topsecret.scene-fight")
def _start_fight(game: Game, card: str) -> Notice:
    operation = _steered(game, card)
    hostile = [agent for agent in _agents(game, operation.hostile) if agent.in_play]
    return fight.start_with(game, [*players(game), *hostile], "", default=operation.scene.name)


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
    game.remove(operation)
    game.skip_log()
    lines = [f"**{a.codename}** · {sheet_of(game, a).condition()}" for a in players(game)]
    title = f"{plain(operation.mission.name)} is over"
    game.announce(Notice("\n".join(lines) or "Nobody came home.", title))
    return Notice(title=title, controls=menus(game))
