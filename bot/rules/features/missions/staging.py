"""Setting a part: its cast, its map and its fight, the GM's card, and clearing them away."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from bot.rules.features.fights import autopilot, fight
from bot.rules.features.grid import board, squares
from bot.rules.features.missions.hooks import current, of, players, press
from bot.rules.features.missions.operation import Operation
from bot.rules.features.people import roster
from bot.rules.features.waiting import pace
from bot.rules.kernel import prompts
from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Menu, Notice, Option
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, quote


def set_the_part(game: Game, operation: Operation[Any], opening: str | None = None) -> Notice:
    """Returns its briefing, for the caller to tell. `opening` is given when the mission begins."""
    hooks, scene = of(game), operation.scene
    operation.map_id = operation.beat = ""
    operation.cast, operation.hostile, operation.squares = [], [], {}
    size = len(players(game))
    for member in (each for each in scene.cast if each.agents <= max(size, 1)):
        npc = hooks.cast(game, member)
        operation.cast.append(npc.id)
        operation.hostile += [npc.id] if member.hostile else []
        operation.squares[npc.id] = member.at
    enrol(game, operation)
    if pace.chosen(game) == "post" and not operation.narrated:  # nobody is watching the table
        text = f"Its briefing is in <#{game.campaign.table_id}>. `/play` shows what you can do."
        for agent in hooks.team(game):
            game.tell(agent, Notice(text, "A new scene has begun"), sounds=True)
    operation.card = game.new_id()
    redraw(game)
    # Notes that a GM wrote come apart from the card, in a message that no debrief holds.
    # `confide` would take with them the briefing, which is typed in the same form.
    if own := [each for each in _notes(operation) if entries_in(each)]:
        notice = Notice("\n\n".join(own), f"Your secret notes: {operation.title}")
        game.tell_gms(notice, fleeting=True)
    briefings = ("" if opening is None else operation.mission.briefing, scene.briefing)
    footnote = "\n".join(f"-# {each}" for each in (opening, hooks.footnote(game)) if each)
    blocks = [*(quote(each) for each in briefings if each.strip()), footnote]
    places = "\n".join(f"• {plain(place)}" for place in scene.places)
    fields = [("The ground", places)] if places and not operation.narrated else []
    return Notice("\n\n".join(filter(None, blocks)), f"🎬 {operation.title}", fields)


def enrol(game: Game, operation: Operation[Any]) -> None:
    operation.team += [each.id for each in of(game).team(game) if each.id not in operation.team]


def clear_away(game: Game, operation: Operation[Any] | None) -> None:
    """The fight, the cast and their map."""
    if operation:
        prompts.close_about(game, operation, "That moment has passed.")
        if operation.shown:
            game.tell_gms(Notice("Over.", f"Your notes: {operation.title}", card=operation.card))
        operation.card = operation.attempt = ""
        operation.fighting = False
        release_npcs(game, operation)
    of(game).call_off(game)
    if fight.current(game):
        fight.of(game).end(game)
    if operation:
        for agent_id in operation.cast:
            roster.retire(game, game.need(Agent, agent_id), "left")
        if laid := game.get(board.Map, operation.map_id):
            board.discard(game, laid)
        if board.shown(game):  # the GM's own is kept
            board.put_away(game)
        of(game).after_part(game)


def cast(game: Game, operation: Operation[Any]) -> list[Agent]:
    """Those who are still in play."""
    return [npc for each in operation.cast if (npc := game.need(Agent, each)).in_play]


def enemies(game: Game, operation: Operation[Any]) -> list[Agent]:
    hostile = (npc for npc in cast(game, operation) if npc.id in operation.hostile)
    return [npc for npc in hostile if not fight.of(game).is_down(game, npc)]


def is_map_out(game: Game, operation: Operation[Any]) -> bool:
    plan, shown = operation.scene.map, board.shown(game)
    return bool(plan and shown and shown is board.called(game, plan.name))


def lay_map(game: Game, operation: Operation[Any]) -> None:
    """One of that name that the GM has prepared is used as they left it."""
    plan = operation.scene.map
    assert plan
    if prepared := board.called(game, plan.name):
        board.take_out(game, prepared)
    else:
        laid = board.lay(game, plan)
        operation.map_id = laid.id
        if operation.narrated:  # there is nobody to lift the fog
            laid.plan.veil(())
    whole_cast = dict(zip(operation.cast, (e.at for e in operation.scene.cast), strict=False))
    for agent_id, place in (operation.squares or whole_cast).items():
        npc, at = game.need(Agent, agent_id), squares.parse(place)
        if at and at in board.needed(game).plan.grid and not board.square_of(game, npc):
            board.put(game, npc, at)


def start_fight(game: Game, operation: Operation[Any]) -> Notice:
    if operation.narrated:
        for npc in enemies(game, operation):
            npc.hidden = False  # nobody would spring the ambush
        if operation.scene.map and not is_map_out(game, operation):
            lay_map(game, operation)
        if not autopilot.runs_all(game):
            game.add(autopilot.Autopilot(id=ONLY, everyone=True))
            operation.took_npcs = True
    operation.fighting = True
    enrol(game, operation)
    return of(game).start_fight(game, operation, enemies(game, operation))


def reinforce(game: Game, operation: Operation[Any], agent: Agent) -> None:
    """With no GM to add them, someone who comes late joins the fight once they have a sheet."""
    tracker, running = fight.of(game), fight.current(game)
    if running is None or running.place_of(agent.id) or agent.id in running.gone:
        return
    is_ready = agent in of(game).team(game) and not tracker.is_green(game, agent)
    if is_ready and len(running.combatants) < fight.MOST_COMBATANTS:
        game.announce(Notice(f"**{agent.codename}** arrives, and joins the fight."))
        tracker.enter(game, [agent])
        enrol(game, operation)


def release_npcs(game: Game, operation: Operation[Any]) -> None:
    """After a fight for which narration had them play by themselves, they are the GM's again."""
    if operation.took_npcs:
        operation.took_npcs = game.one(autopilot.Autopilot).everyone = False


# The GM's card: the part's secrets, its cast and its buttons


def card(game: Game, operation: Operation[Any], *, whole: bool = True) -> Notice:
    notes = [each for each in _notes(operation) if whole or not entries_in(each)]
    npcs = [f"• {of(game).billing(game, npc)}" for npc in cast(game, operation)]
    tries = [f"• {plain(check.task)}" for check in operation.on_offer.values()]
    fields = [("Cast", "\n".join(npcs)), ("They could try", "\n".join(tries))]
    return Notice(
        "\n\n".join(notes) or "`/play` has its NPCs, rolls and fights.",
        f"Your notes: {operation.title}",
        [field for field in fields if field[1]],
        controls(game, operation),
        card=operation.card,
    )


def _notes(operation: Operation[Any]) -> list[str]:
    return [quote(e) for e in (operation.mission.notes, operation.scene.notes) if e.strip()]


def controls(game: Game, operation: Operation[Any]) -> list[Button | Menu]:
    """The last one ends it."""
    scene, mission, key = operation.scene, operation.mission, operation.card
    end = Button(f"End the {operation.kind}", press(game, "finish", key))
    if operation.narrated:
        return [Button("Take over", press(game, "narrate", key, 0), "primary"), end]
    found: list[Button | Menu] = []
    if scene.checks:
        options = [Option(str(n), e.task, e.terms or "No roll") for n, e in enumerate(scene.checks)]
        found.append(Menu("Call for a roll", press(game, "choose-check", key), options))
    if hidden := [Option(npc.id, npc.codename) for npc in cast(game, operation) if npc.hidden]:
        found.append(Menu("Reveal", press(game, "reveal", key), hidden, most=len(hidden)))
    places = [Option(f"part:{n}", each.name, "A part") for n, each in enumerate(mission.parts)]
    del places[operation.part]
    places += [
        Option(f"end:{n}", e.name, f"Ends in {e.result}") for n, e in enumerate(mission.endings)
    ]
    if mission.endings or places[1:]:
        found.append(Menu("Go to", press(game, "go-to", key), places[:MOST_OPTIONS]))
    if scene.map and not is_map_out(game, operation):
        found.append(Button("Lay the map", press(game, "lay-map", key), "success"))
    if enemies(game, operation) and not fight.current(game):
        found.append(Button("Start the fight", press(game, "scene-fight", key), "danger"))
    if operation.part + 1 < len(mission.parts):
        found.append(Button("Next part", press(game, "next-part", key), "primary"))
    if scene.checks:
        found.append(Button("Narrate it for me", press(game, "narrate", key, 1)))
    return [*found, end]


def redraw(game: Game) -> None:
    operation = current(game)
    if operation and operation.card and not game.campaign.run_by_bot:
        notice = card(game, operation, whole=False)
        look = (notice.card, notice.fields, [each.label for each in notice.controls])
        digest = sha256(repr(look).encode()).hexdigest()[:16]
        if operation.shown != digest:
            operation.shown = digest
            game.tell_gms(notice)
