"""Writing a mission through forms: its parts, and their cast, checks and map."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from bot.rules.features.fights import fight
from bot.rules.features.grid import board
from bot.rules.features.maps import editing
from bot.rules.features.missions import narrating, script, steering
from bot.rules.features.missions.hooks import DIRECTORS, of
from bot.rules.features.missions.operation import MOST_DRAFTS, Draft
from bot.rules.features.missions.script import (
    CastMember,
    Mission,
    Outcome,
    Scene,
)
from bot.rules.features.people import roster
from bot.rules.kernel import shown
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import Call, button, declare
from bot.rules.kernel.campaign import PREPARATION
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Menu, Notice, Option
from bot.rules.kernel.reading import fold, written
from bot.rules.kernel.text import count, echo, one_line, plain, quote, series

ASK_OUTCOME, ADD_ENDING = declare("mission.ask-outcome"), declare("mission.add-ending")
ASK_CHECK, ASK_CONDITION = declare("mission.ask-check"), declare("mission.ask-condition")
_NEW_PART = -1
_SIDES = {  # whether they are hostile, and whether hidden
    "Hostile": (True, False),
    "Hostile and hidden": (True, True),
    "Bystander": (False, False),
    "Bystander and hidden": (False, True),
}


def load(game: Game, missions: Sequence[Mission[Any]]) -> str:
    taken = []
    for mission in missions:
        if _is_taken(game, mission.name):
            taken.append(plain(mission.name))
        else:
            _add(game, mission)
    added = count(len(missions) - len(taken), "draft")
    return f"{added} (left out, as the name is in use: {series(taken)})" if taken else added


def chosen(game: Game, draft_id: str) -> Draft[Any]:
    """Only as it was when the pressed control was shown."""
    game.require_gm("work on a draft")
    draft = game.need(of(game).draft, draft_id)
    shown.check(game, screen_of(draft, 0), _contents(draft))
    return draft


def part_of(draft: Draft[Any], position: int) -> Scene[Any]:
    if not 0 <= position < len(draft.mission.parts):
        raise Refusal("That part is gone. Open the draft again, from **Drafts** in `/play`.")
    return draft.mission.parts[position]


def _as_written(_game: Game, draft: Draft[Any] | None, position: int) -> dict[str, object]:
    if draft is None or position == _NEW_PART:
        return {"mission": draft.mission.name if draft else ""}
    part = part_of(draft, position)
    return {**vars(part), "places": "\n".join(part.places), "mission": draft.mission.name}


def nameable(_game: Game, typed: str) -> str:
    if not fold(typed):
        raise Refusal("A name needs a letter or a digit.")
    return typed


def read_marks(game: Game, typed: str) -> list[str]:
    found = (typed and written(typed, "That", script.LONGEST_LINE)).replace(";", ",").split(",")
    marks = [game.sign(one_line(each)) for each in found if fold(each)]
    check_room(marks, "things to remember")
    return marks


Title = Annotated[str, Arg.line(script.LONGEST_NAME, read=nameable)]
Prose = Annotated[str, Arg.prose(script.LONGEST_PROSE)]
Chosen = Annotated[Draft[Any], Arg(read=chosen)]
Side = Annotated[tuple[bool, bool], Arg.among(lambda _: _SIDES, "part")]
_IN_ONE_MENU = Arg(suggest=lambda game: list(editing.known(game))[: MOST_OPTIONS - 1])
KnownMap = Annotated[board.Map | board.Plan, Arg.among(editing.known, "map"), _IN_ONE_MENU]
Role = Annotated[str, Arg.among(lambda game: game.rules.npc_roles(game), "kind of NPC")]
amends = partial(move, by="gm", needs=of, when=lambda game: game.first(of(game).draft))


@move(
    "mission.drafts",
    by="gm",
    needs=of,
    when=lambda game: game.rules.key in DIRECTORS and not fight.current(game),
    label="Drafts",
    rank=28,
)
def show(game: Game) -> Notice:
    """Write missions of your own"""
    found = game.all(of(game).draft)
    lines = [f"• **{plain(e.mission.name)}**, a {steering.kind_of(game, e.mission)}" for e in found]
    options = [Option(each.id, each.mission.name) for each in found]
    controls: list[Button | Menu] = [Menu("Open a draft", _open.of(), options)] if found else []
    controls.append(Button("Draft a scene", _write_scene.of("", _NEW_PART), "primary"))
    text = "\n".join(lines) or "None yet. A scene becomes a mission when you add a part to it."
    return Notice(text, "Drafts", controls=controls)


@button("mission.open-draft")
def _open(game: Game) -> Notice:
    return screen_of(chosen(game, game.filled.text()), 0)


@button("mission.open-part")
def _open_part(game: Game, draft_id: str) -> Notice:
    return screen_of(chosen(game, draft_id), game.filled.number("", "The part"))


@amends("mission.part", shows=_as_written)
def _write_part(
    game: Game,
    draft: Chosen | None = None,
    position: int = _NEW_PART,
    *,
    name: Title,
    briefing: Prose = "",
    places: Annotated[str, Arg(script.LONGEST_PROSE)] = "",
    notes: Prose = "",
    mission: Title = "",
) -> Notice:
    """Write a scene

    name: Posted at the table when it starts
    briefing (What the table is told): When it starts
    places (Places, one a line): Posted at the table when it starts
    notes (Your secret notes): For you alone
    mission (The whole mission): Posted at the table when it starts
    """
    fresh = of(game).mission.model_validate({"name": name, "parts": [{"name": name}]})
    part = fresh.parts[0] if draft is None or position == _NEW_PART else part_of(draft, position)
    for each in draft.mission.parts if draft else ():
        for outcome in each.outcomes.values():
            outcome.to = name if fold(outcome.to) == fold(part.name) else outcome.to
    part.name, part.briefing, part.notes = name, briefing, notes
    before = {fold(place): place for place in part.places}
    lines = [written(e, "A place", script.LONGEST_LINE) for e in places.splitlines() if e.strip()]
    check_room(lines, "places", script.MOST_PLACES)
    part.places = [game.sign(place, before.get(fold(place), "")) for place in lines]
    if draft is None:
        return screen_of(_add(game, fresh), 0)
    parts = draft.mission.parts
    if position == _NEW_PART:
        position = len(parts)
        parts.append(part)
        check_room(parts, "parts")
    title = (mission or draft.mission.name) if parts[1:] else name
    if fold(title) != fold(draft.mission.name):
        _check_free(game, title)
    draft.mission.name = title
    return changed(game, draft, position)


# A lone scene is not asked for the name of a mission.
_write_scene = move(
    "mission.scene",
    by="gm",
    needs=of,
    shows=_as_written,
    asks=("name", "briefing", "places", "notes"),
)(_write_part.rule)


@amends("mission.cast", shows=lambda *_: {"number": 1, "agents": 1, "side": next(iter(_SIDES))})
def _add_cast(
    game: Game,
    draft: Chosen,
    position: int,
    *,
    kind: Role,
    name: Annotated[str, Arg(roster.LONGEST_CODENAME)] = "",
    number: Annotated[int, Arg.between(1, script.MOST_IN_A_LIST)],
    side: Side,
    agents: Annotated[int, Arg.between(1, 25)] = 1,
) -> Notice:
    """Add to the cast

    kind: It gives them their dice and gear
    name: Their kind if left out
    number (How many): Each is listed apart
    side (Their part): The hostile join the scene's fight
    agents (Smallest team that meets them): So that a larger team faces more
    """
    part, (hostile, hidden) = part_of(draft, position), side
    name = roster.checked_codename(name or kind)
    new = CastMember(name=name, template=kind, hidden=hidden, hostile=hostile, agents=agents)
    part.cast += [new] * number
    check_room(part.cast, "in its cast")
    return changed(game, draft, position)


@amends("mission.map")
def _attach_map(game: Game, draft: Chosen, position: int, map_: KnownMap) -> Notice:
    """Attach a map

    map (Which map): To draw your own first, use /map new with secret
    """
    part = part_of(draft, position)
    part.map = (map_.plan if isinstance(map_, board.Map) else map_).model_copy(deep=True)
    for member in part.cast:  # a story file's squares were on another map
        member.at = ""
    return changed(game, draft, position)


@button("mission.cut")
def _cut(game: Game, draft_id: str, position: int) -> Notice:
    draft = chosen(game, draft_id)
    part, mission = part_of(draft, position), draft.mission
    if game.filled.text() not in [each.value for each in _removable(draft, position)]:
        raise Refusal("That is not in the draft.").showing(screen_of(draft, position))
    which, _colon, index = game.filled.text().partition(":")
    if which == "map":
        part.map = None
    else:
        lists: dict[str, list[Any]] = {"cast": part.cast, "check": part.checks}
        lists |= {"part": mission.parts, "ending": mission.endings}
        del lists[which][int(index)]
    return changed(game, draft, min(position, len(mission.parts) - 1))


@button("mission.start-draft")
def _start(game: Game, draft_id: str) -> Notice:
    mission = chosen(game, draft_id).mission
    begun = steering.start_once(game, mission, steering.kind_of(game, mission))
    return replace(begun, in_place=True)


@button("mission.delete-draft")
def _delete(game: Game, draft_id: str) -> Notice:
    game.remove(chosen(game, draft_id))
    game.topics.add(PREPARATION)
    return replace(show(game), in_place=True)


def screen_of(draft: Draft[Any], position: int) -> Notice:
    mission, here = draft.mission, (draft.id, position)
    parts, part = mission.parts, part_of(draft, position)
    outcomes = {key: narrating.heading(part.checks, key) for key in part.outcomes}
    fields = [
        ("Places", "\n".join(f"• {plain(place)}" for place in part.places)),
        ("Your notes", quote(part.notes)),
        ("Cast", "\n".join(f"• {plain(_billing(member))}" for member in part.cast)),
        ("Checks", "\n".join(_offered(part, each) for each in part.checks)),
        *((outcomes[key], _described(part, each)) for key, each in part.outcomes.items()),
        ("Map", plain(part.map.name) if part.map else ""),
        ("Endings", "\n".join(f"• {plain(each.name)}: {each.result}" for each in mission.endings)),
    ]
    # A menu cannot hold the outcomes of twelve checks, so it keeps the newest.
    follows = [Option(key, label) for key, label in outcomes.items()][-MOST_OPTIONS:]
    controls: list[Button | Menu] = [
        Button("Add to the cast", _add_cast.of(*here)),
        Button("Add a check", ASK_CHECK.of(*here)),
        Button("Attach a map", _attach_map.of(*here)),
        Button("Add a part", _write_part.of(draft.id, _NEW_PART)),
        Button("Edit", (_write_part if parts[1:] else _write_scene).of(*here)),
        Menu("Say what follows", ASK_OUTCOME.of(*here), follows),
    ]
    title = plain(mission.name)
    if parts[1:]:
        title += f", {position + 1} of {len(parts)}: {plain(part.name)}"
        options = [Option(str(n), f"{n + 1}. {each.name}") for n, each in enumerate(parts)]
        controls.append(Menu("Open a part", _open_part.of(draft.id), options))
    if removable := _removable(draft, position):
        controls.append(Menu("Take out", _cut.of(*here), removable[-MOST_OPTIONS:]))
    if part.checks:
        controls.append(Button("Set a condition", ASK_CONDITION.of(*here)))
    controls.append(Button("Add an ending", ADD_ENDING.of(*here)))
    controls.append(Button("Start it", _start.of(draft.id), "success"))
    controls.append(Button("Delete", _delete.of(draft.id), "danger"))
    subject = _contents(draft)
    controls = [replace(each, call=shown.bind(each.call, subject)) for each in controls]
    filled = [field for field in fields if field[1]]
    return Notice(quote(part.briefing), title, filled, controls, in_place=True)


def _offered(part: Scene[Any], check: script.Approach) -> str:
    is_reached = any(fold(each.to) == fold(check.beat) for each in part.outcomes.values())
    beat = (
        check.beat
        and f"at “{plain(check.beat)}”{'' if is_reached else ', where nothing leads yet'}"
    )
    needs = f"after {series(map(plain, check.needs))}" if check.needs else ""
    return f"• {plain(check.task)}: " + " · ".join(
        filter(None, (plain(check.terms) or "no roll", beat, needs))
    )


def _described(part: Scene[Any], outcome: Outcome) -> str:
    marks = series(map(plain, outcome.marks))
    return f"{narrating.summary(part, outcome)}\n{marks and f'Remembered: {marks}.'}".strip()


def _contents(draft: Draft[Any]) -> Notice:
    """Of all its parts, since the next one takes the place of a part that is cut."""
    return Notice(draft.mission.model_dump_json())


def bound(call: Call, draft: Draft[Any]) -> Call:
    return shown.bind(call, _contents(draft))


def _removable(draft: Draft[Any], position: int) -> list[Option]:
    part, mission = part_of(draft, position), draft.mission
    return [
        *(Option(f"cast:{n}", _billing(member)) for n, member in enumerate(part.cast)),
        *(Option(f"check:{n}", check.task, check.terms) for n, check in enumerate(part.checks)),
        *(Option(f"ending:{n}", each.name, "An ending") for n, each in enumerate(mission.endings)),
        *([Option("map", "The map")] if part.map else []),
        *([Option(f"part:{position}", "This whole part")] if mission.parts[1:] else []),
    ]


def _billing(member: CastMember) -> str:
    side = next(name for name, each in _SIDES.items() if each == (member.hostile, member.hidden))
    team = f", for {member.agents} agents or more" if member.agents > 1 else ""
    return f"{member.name} ({member.template}), {side.lower()}{team}"


def changed(game: Game, draft: Draft[Any], position: int) -> Notice:
    game.topics.add(PREPARATION)
    return screen_of(draft, position)


def _add(game: Game, mission: Mission[Any]) -> Draft[Any]:
    _check_free(game, mission.name)
    if len(game.all(of(game).draft)) >= MOST_DRAFTS:
        raise Refusal(f"A campaign holds {MOST_DRAFTS} drafts at most. Delete one first.")
    game.topics.add(PREPARATION)
    return game.add(of(game).draft(mission=mission))


def _is_taken(game: Game, name: str) -> bool:
    shelved = (each for kind in of(game).kinds for each in steering.shelf(game, kind))
    return any(fold(each.name) == fold(name) for each in shelved)


def _check_free(game: Game, name: str) -> None:
    if _is_taken(game, name):
        raise Refusal(f"A scene or a mission is called {echo(name)}. Choose another name.")


def check_room(found: Sized, what: str, most: int = script.MOST_IN_A_LIST) -> None:
    if len(found) > most:
        raise Refusal(f"It can have {most} {what} at most.")
