"""Writing a scene or a mission through forms: its parts, and their cast, checks and map."""

from collections.abc import Sized
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from bot.api import PREPARATION, Arg, Button, Game, Menu, Model, Notice, Option, Refusal, board
from bot.api import button, count, echo, editing, fold, move, plain, quote, roster, series, shown
from bot.api import tracker, written
from bot.rules.topsecret import tables
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.models import Draft
from bot.rules.topsecret.rolls.tasks import Task
from bot.rules.topsecret.tables import CastMember, Check, Mission, Scene

MOST_DRAFTS = 25
_NEW_PART = -1
_SIDES = {  # whether they are hostile, and whether hidden
    "Hostile": (True, False),
    "Hostile and hidden": (True, True),
    "Bystander": (False, False),
    "Bystander and hidden": (False, True),
}


class Prepared(Model):
    """Top Secret's part of a story file."""

    missions: list[Mission] = Field(default_factory=list, max_length=MOST_DRAFTS)


def load(game: Game, story: Prepared) -> str:
    taken = []
    for mission in story.missions:
        if _is_taken(game, mission.name):
            taken.append(plain(mission.name))
        else:
            _add(game, mission)
    added = count(len(story.missions) - len(taken), "draft")
    return f"{added} (left out, as the name is in use: {series(taken)})" if taken else added


def _chosen(game: Game, draft_id: str) -> Draft:
    """Only as it was when the pressed control was shown."""
    game.require_gm("work on a draft")
    draft = game.need(Draft, draft_id)
    shown.check(game, _screen(draft, 0), _contents(draft))
    return draft


def _part(draft: Draft | None, position: int) -> Scene:
    if draft is None or position == _NEW_PART:
        return Scene.model_construct(name="")
    if not 0 <= position < len(draft.mission.parts):
        raise Refusal("That part is gone. Open the draft again with `/topsecret drafts`.")
    return draft.mission.parts[position]


def _as_written(_game: Game, draft: Draft | None, position: int) -> dict[str, object]:
    part, mission = _part(draft, position), draft.mission.name if draft else ""
    return {**vars(part), "places": "\n".join(part.places), "mission": mission}


Chosen = Annotated[Draft, Arg(read=_chosen)]
Side = Annotated[tuple[bool, bool], Arg.among(lambda _: _SIDES, "part")]
KnownMap = Annotated[board.Map | board.Plan, Arg.among(editing.known, "map")]
_amends = partial(move, by="gm", when=lambda game: game.first(Draft))


@move("topsecret drafts", by="gm", when=lambda g: not tracker.current(g), label="Drafts", rank=28)
def show(game: Game) -> Notice:
    """Write scenes and missions of your own, with their cast, checks and map"""
    found = game.all(Draft)
    lines = [f"• **{plain(each.mission.name)}**, a {each.kind}" for each in found]
    options = [Option(each.id, each.mission.name) for each in found]
    controls: list[Button | Menu] = [Menu("Open a draft", _open.of(), options)] if found else []
    controls.append(Button("Draft a scene", _write_scene.of("", _NEW_PART), "primary"))
    text = "\n".join(lines) or "None yet. A scene becomes a mission when you add a part to it."
    return Notice(text, "Drafts", controls=controls)


@button("topsecret.open-draft")
def _open(game: Game) -> Notice:
    return _screen(_chosen(game, game.filled.text()), 0)


@button("topsecret.open-part")
def _open_part(game: Game, draft_id: str) -> Notice:
    return _screen(_chosen(game, draft_id), game.filled.number("", "The part"))


@_amends("topsecret.ask-part", shows=_as_written)
def _write_part(
    game: Game,
    draft: Chosen | None = None,
    position: int = _NEW_PART,
    *,
    name: scenes.Title,
    briefing: scenes.Prose = "",
    places: Annotated[str, Arg(tables.LONGEST_PROSE)] = "",
    notes: scenes.Prose = "",
    mission: scenes.Title = "",
) -> Notice:
    """Write a scene

    name: Posted at the table when it starts
    briefing (What the table is told): When it starts
    places (Places, one a line): Posted at the table when it starts
    notes (Your secret notes): For you alone
    mission (The whole mission): Posted at the table when it starts
    """
    part = _part(draft, position)
    part.name, part.briefing, part.notes = name, briefing, notes
    before = {fold(place): place for place in part.places}
    lines = [
        written(each, "A place", tables.LONGEST_LINE)
        for each in places.splitlines()
        if each.strip()
    ]
    _check_room(lines, "places", tables.MOST_PLACES)
    part.places = [game.sign(place, before.get(fold(place), "")) for place in lines]
    if draft is None:
        return _screen(_add(game, Mission(name=name, parts=[part])), 0)
    parts = draft.mission.parts
    if position == _NEW_PART:
        position = len(parts)
        parts.append(part)
        _check_room(parts, "parts")
    title = (mission or draft.mission.name) if parts[1:] else name
    if fold(title) != fold(draft.mission.name):
        _check_free(game, title)
    draft.mission.name = title
    return _changed(game, draft, position)


# A lone scene is not asked for the name of a mission.
_write_scene = move(
    "topsecret.ask-scene", by="gm", shows=_as_written, asks=("name", "briefing", "places", "notes")
)(_write_part.rule)


@_amends("topsecret.ask-cast", shows=lambda *_: {"number": 1, "side": next(iter(_SIDES))})
def _add_cast(
    game: Game,
    draft: Chosen,
    position: int,
    *,
    kind: Annotated[tables.Template, Arg(read=npcs.template, suggest=npcs.roles)],
    name: npcs.Name = "",
    number: Annotated[int, Arg.between(1, tables.MOST_IN_A_LIST)],
    side: Side,
) -> Notice:
    """Add to the cast

    kind: It gives them their dice and gear
    name: Their kind if left out
    number (How many): Each is listed apart
    side (Their part): The hostile join the scene's fight
    """
    part, (hostile, hidden) = _part(draft, position), side
    name = roster.checked_codename(name or kind.name)
    member = CastMember(name=name, template=kind.name, hidden=hidden, hostile=hostile)
    part.cast += [member] * number
    _check_room(part.cast, "in its cast")
    return _changed(game, draft, position)


@_amends(
    "topsecret.ask-check",
    shows=lambda *_: {"attribute": "Nerve", "tradecraft": "SIGINT", "difficulty": "difficult"},
)
def _add_check(
    game: Game,
    draft: Chosen,
    position: int,
    task: Task,
    attribute: tables.Attribute,
    tradecraft: tables.Tradecraft,
    difficulty: tables.Difficulty,
) -> Notice:
    """Add a check

    task: Such as: Open the safe. Shown when you call for it
    attribute: The attribute to roll
    tradecraft: The tradecraft to roll
    difficulty: The decision die for anyone who uses no asset
    """
    part = _part(draft, position)
    check = Check(task=task, attribute=attribute, tradecraft=tradecraft, difficulty=difficulty)
    part.checks.append(check)
    _check_room(part.checks, "checks")
    return _changed(game, draft, position)


@_amends("topsecret.ask-map")
def _attach_map(game: Game, draft: Chosen, position: int, map_: KnownMap) -> Notice:
    """Attach a map

    map (Which map): To draw your own first, use /map new with secret
    """
    part = _part(draft, position)
    part.map = (map_.plan if isinstance(map_, board.Map) else map_).model_copy(deep=True)
    for member in part.cast:  # a story file's squares were on another map
        member.at = ""
    return _changed(game, draft, position)


@button("topsecret.cut-from-draft")
def _cut(game: Game, draft_id: str, position: int) -> Notice:
    draft = _chosen(game, draft_id)
    part = _part(draft, position)
    if game.filled.text() not in [each.value for each in _removable(draft, position)]:
        raise Refusal("That is not in the draft.").showing(_screen(draft, position))
    which, _colon, index = game.filled.text().partition(":")
    if which == "map":
        part.map = None
    else:
        lists: dict[str, list[CastMember] | list[Check] | list[Scene]]
        lists = {"cast": part.cast, "check": part.checks, "part": draft.mission.parts}
        del lists[which][int(index)]
    return _changed(game, draft, min(position, len(draft.mission.parts) - 1))


@button("topsecret.start-draft")
def _start(game: Game, draft_id: str) -> Notice:
    draft = _chosen(game, draft_id)
    begun = scenes.start_once(game, draft.kind, draft.mission.name)
    return replace(begun, in_place=True)


@button("topsecret.delete-draft")
def _delete(game: Game, draft_id: str) -> Notice:
    game.remove(_chosen(game, draft_id))
    game.topics.add(PREPARATION)
    return replace(show(game), in_place=True)


def _screen(draft: Draft, position: int) -> Notice:
    parts, here = draft.mission.parts, (draft.id, position)
    part = _part(draft, position)
    fields = [
        ("Places", "\n".join(f"• {plain(place)}" for place in part.places)),
        ("Your notes", quote(part.notes)),
        ("Cast", "\n".join(f"• {plain(_billing(member))}" for member in part.cast)),
        ("Checks", "\n".join(f"• {plain(e.task)}: {e.terms}" for e in part.checks)),
        ("Map", plain(part.map.name) if part.map else ""),
    ]
    controls: list[Button | Menu] = [
        Button("Add to the cast", _add_cast.of(*here)),
        Button("Add a check", _add_check.of(*here)),
        Button("Attach a map", _attach_map.of(*here)),
        Button("Add a part", _write_part.of(draft.id, _NEW_PART)),
        Button("Edit", (_write_part if parts[1:] else _write_scene).of(*here)),
    ]
    title = plain(draft.mission.name)
    if parts[1:]:
        title += f", {position + 1} of {len(parts)}: {plain(part.name)}"
        options = [Option(str(n), f"{n + 1}. {each.name}") for n, each in enumerate(parts)]
        controls.append(Menu("Open a part", _open_part.of(draft.id), options))
    if removable := _removable(draft, position):
        controls.append(Menu("Take out", _cut.of(*here), removable))
    controls.append(Button("Start it", _start.of(draft.id), "success"))
    controls.append(Button("Delete", _delete.of(draft.id), "danger"))
    subject = _contents(draft)
    controls = [replace(each, call=shown.bind(each.call, subject)) for each in controls]
    filled = [field for field in fields if field[1]]
    return Notice(quote(part.briefing), title, filled, controls, in_place=True)


def _contents(draft: Draft) -> Notice:
    """Of all its parts, since the next one takes the place of a part that is cut."""
    return Notice(draft.mission.model_dump_json())


def _removable(draft: Draft, position: int) -> list[Option]:
    part = _part(draft, position)
    return [
        *(Option(f"cast:{n}", _billing(member)) for n, member in enumerate(part.cast)),
        *(Option(f"check:{n}", check.task, check.terms) for n, check in enumerate(part.checks)),
        *([Option("map", "The map")] if part.map else []),
        *([Option(f"part:{position}", "This whole part")] if draft.kind == "mission" else []),
    ]


def _billing(member: CastMember) -> str:
    side = next(name for name, each in _SIDES.items() if each == (member.hostile, member.hidden))
    return f"{member.name} ({member.template}), {side.lower()}"


def _changed(game: Game, draft: Draft, position: int) -> Notice:
    game.topics.add(PREPARATION)
    return _screen(draft, position)


def _add(game: Game, mission: Mission) -> Draft:
    _check_free(game, mission.name)
    if len(game.all(Draft)) >= MOST_DRAFTS:
        raise Refusal(f"A campaign holds {MOST_DRAFTS} drafts at most. Delete one first.")
    game.topics.add(PREPARATION)
    return game.add(Draft(mission=mission))


def _is_taken(game: Game, name: str) -> bool:
    shelved = (*scenes.shelf(game, "scene"), *scenes.shelf(game, "mission"))
    return any(fold(each.name) == fold(name) for each in shelved)


def _check_free(game: Game, name: str) -> None:
    if _is_taken(game, name):
        raise Refusal(f"A scene or a mission is called {echo(name)}. Choose another name.")


def _check_room(found: Sized, what: str, most: int = tables.MOST_IN_A_LIST) -> None:
    if len(found) > most:
        raise Refusal(f"It can have {most} {what} at most.")
