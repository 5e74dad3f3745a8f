"""The Administrator's card for the scene under way: its secrets, its cast and its buttons."""

from hashlib import sha256

from bot.api import ONLY, Agent, Button, Game, Menu, Notice, Option, authors, board, declare, plain
from bot.api import quote, tracker
from bot.rules.topsecret.combat import conditions
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.sheet import sheet_of

CHOOSE_CHECK, REVEAL = declare("topsecret.choose-check"), declare("topsecret.reveal")
LAY_MAP, START_FIGHT = declare("topsecret.lay-map"), declare("topsecret.scene-fight")
NEXT_PART, FINISH = declare("topsecret.next-part"), declare("topsecret.finish")


def card(game: Game, operation: Operation, *, whole: bool = True) -> Notice:
    lines = [
        f"• **{agent.codename}**{' (hidden)' if agent.hidden else ''}: "
        f"{plain(sheet_of(game, agent).role)}"
        for agent in cast(game, operation)
    ]
    notes = [each for each in _notes(operation) if whole or not authors.entries_in(each)]
    return Notice(
        "\n\n".join(notes) or "`/play` has its NPCs, rolls and fights.",
        f"Your notes: {operation.title}",
        [("Cast", "\n".join(lines))] if lines else [],
        controls(game, operation),
        card=operation.card,
    )


def send_own(game: Game, operation: Operation) -> None:
    """Notes that a GM wrote come apart from the card, in a message that no debrief holds.

    `confide` would take with them the briefing, which is typed in the same form.
    """
    if own := [each for each in _notes(operation) if authors.entries_in(each)]:
        notice = Notice("\n\n".join(own), f"Your secret notes: {operation.title}")
        game.tell_gms(notice, fleeting=True)


def _notes(operation: Operation) -> list[str]:
    return [quote(e) for e in (operation.mission.notes, operation.scene.notes) if e.strip()]


def controls(game: Game, operation: Operation) -> list[Button | Menu]:
    """The last one ends it."""
    scene, key = operation.scene, operation.card
    found: list[Button | Menu] = []
    if scene.checks:
        options = [
            Option(str(n), each.task, f"{each.attribute} + {each.tradecraft}, {each.difficulty}")
            for n, each in enumerate(scene.checks)
        ]
        found.append(Menu("Call for a roll", CHOOSE_CHECK.of(key), options))
    if hidden := [Option(npc.id, npc.codename) for npc in cast(game, operation) if npc.hidden]:
        found.append(Menu("Reveal", REVEAL.of(key), hidden, most=len(hidden)))
    if scene.map and not is_map_out(game, operation):
        found.append(Button("Lay the map", LAY_MAP.of(key), "success"))
    if enemies(game, operation) and not tracker.current(game):
        found.append(Button("Start the fight", START_FIGHT.of(key), "danger"))
    if operation.part + 1 < len(operation.mission.parts):
        found.append(Button("Next part", NEXT_PART.of(key), "primary"))
    found.append(Button(f"End the {operation.kind}", FINISH.of(key)))
    return found


def redraw(game: Game) -> None:
    operation = game.get(Operation, ONLY)
    if operation and operation.card:
        notice = card(game, operation, whole=False)
        look = (notice.card, notice.fields, [each.label for each in notice.controls])
        digest = sha256(repr(look).encode()).hexdigest()[:16]
        if operation.shown != digest:
            operation.shown = digest
            game.tell_gms(notice)


def follow_edits(game: Game) -> None:
    operation = game.get(Operation, ONLY)
    if operation and any(change.id in operation.cast for change in game.changes()):
        redraw(game)


def cast(game: Game, operation: Operation) -> list[Agent]:
    """Those who are still in play."""
    return [npc for each in operation.cast if (npc := game.need(Agent, each)).in_play]


def enemies(game: Game, operation: Operation) -> list[Agent]:
    standing = (npc for npc in cast(game, operation) if not conditions.is_subdued(game, npc))
    return [npc for npc in standing if npc.id in operation.hostile]


def is_map_out(game: Game, operation: Operation) -> bool:
    plan, shown = operation.scene.map, board.shown(game)
    return bool(plan and shown and shown is board.called(game, plan.name))
