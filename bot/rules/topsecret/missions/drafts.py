"""Writing a scene or a mission through forms: its parts, and their cast, checks and map."""

from collections.abc import Sequence, Sized
from dataclasses import replace
from typing import get_args

from pydantic import Field

from bot.api import MOST_OPTIONS, PREPARATION, Button, Call, Form, Game, Menu, Model, Notice, Option
from bot.api import Question, Refusal, board, button, count, echo, editing, fold, one_line, pick
from bot.api import plain, quote, roster, series, shown, written
from bot.rules.topsecret.missions import scenes
from bot.rules.topsecret.models import Draft
from bot.rules.topsecret.tables import (
    ATTRIBUTES,
    LONGEST_LINE,
    LONGEST_NAME,
    LONGEST_PROSE,
    MOST_IN_A_LIST,
    MOST_PLACES,
    TRADECRAFTS,
    CastMember,
    Check,
    Difficulty,
    Mission,
    Scene,
    TopSecretTables,
    find,
)

MOST_DRAFTS = 25
_NEW_PART = -1
_POSTED = "Posted at the table when it starts"
_SIDES = ("Hostile", "Hostile and hidden", "Bystander", "Bystander and hidden")


class Prepared(Model):
    """Top Secret's part of a story file."""

    missions: list[Mission] = Field(default_factory=list, max_length=MOST_DRAFTS)


def save(game: Game) -> Prepared:
    return Prepared(missions=[draft.mission for draft in game.all(Draft)])


def load(game: Game, story: Prepared) -> str:
    taken = []
    for mission in story.missions:
        if _is_taken(game, mission.name):
            taken.append(plain(mission.name))
        else:
            _add(game, mission)
    added = count(len(story.missions) - len(taken), "draft")
    return f"{added} (left out, as the name is in use: {series(taken)})" if taken else added


def show(game: Game) -> Notice:
    game.require_gm("read the drafts")
    found = game.all(Draft)
    lines = [f"• **{plain(each.mission.name)}**, a {each.kind}" for each in found]
    options = [Option(each.id, each.mission.name) for each in found]
    controls: list[Button | Menu] = [Menu("Open a draft", _open.of(), options)] if found else []
    controls.append(Button("Draft a scene", _ask_part.of("", _NEW_PART), "primary"))
    text = "\n".join(lines) or "None yet. A scene becomes a mission when you add a part to it."
    return Notice(text, "Drafts", controls=controls)


@button("topsecret.open-draft")
def _open(game: Game) -> Notice:
    return _screen(_chosen(game, game.filled.text()), 0)


@button("topsecret.open-part")
def _open_part(game: Game, draft_id: str) -> Notice:
    position = game.filled.number("", "The part")
    _part(game, draft_id, position)
    return _screen(_chosen(game, draft_id), position)


@button("topsecret.ask-part")
def _ask_part(game: Game, draft_id: str, position: int) -> Form:
    game.require_gm("work on a draft")
    is_new = position == _NEW_PART
    old = Scene.model_construct(name="") if is_new else _part(game, draft_id, position)
    prose = Question("", "", required=False, long=True, limit=LONGEST_PROSE)
    questions = [
        Question("name", "Name", _POSTED, old.name, limit=LONGEST_NAME),
        replace(prose, key="briefing", label="What the table is told", default=old.briefing),
        replace(
            prose,
            key="places",
            label="Places, one a line",
            hint=_POSTED,
            default="\n".join(old.places),
        ),
        replace(prose, key="notes", label="Your secret notes", default=old.notes),
    ]
    if draft_id and (is_new or _chosen(game, draft_id).kind == "mission"):
        name = _chosen(game, draft_id).mission.name
        questions.append(
            Question("mission", "The whole mission", _POSTED, name, limit=LONGEST_NAME)
        )
    save = _save_part.of(draft_id, position)
    return Form("Your scene", questions, _bind(game, save, draft_id) if draft_id else save)


@button("topsecret.save-part")
def _save_part(game: Game, draft_id: str, position: int) -> Notice:
    game.require_gm("work on a draft")
    text, is_new = game.filled.text, position == _NEW_PART
    part = Scene.model_construct(name="") if is_new else _part(game, draft_id, position)
    part.name = _name(game, text("name"), part.name)
    part.briefing = game.sign(text("briefing"), part.briefing)
    part.notes = game.sign(text("notes"), part.notes)
    before = {fold(place): place for place in part.places}
    places = [written(e, "A place", LONGEST_LINE) for e in text("places").splitlines() if e.strip()]
    part.places = [game.sign(place, before.get(fold(place), "")) for place in places]
    _check_room(places, "places", MOST_PLACES)
    if not draft_id:
        return _screen(_add(game, Mission(name=part.name, parts=[part])), 0)
    draft = _chosen(game, draft_id)
    if is_new:
        draft.mission.parts.append(part)
        _check_room(draft.mission.parts, "parts")
    name = _name(game, text("mission"), draft.mission.name) if text("mission") else part.name
    if fold(name) != fold(draft.mission.name):
        _check_free(game, name)
    draft.mission.name = name
    return _changed(game, draft, len(draft.mission.parts) - 1 if is_new else position)


@button("topsecret.ask-cast")
def _ask_cast(game: Game, draft_id: str, position: int) -> Form:
    _part(game, draft_id, position)
    kinds = [Option(t.name, t.name, t.role) for t in TopSecretTables.of(game).npcs]
    questions = [
        Question("kind", "Kind", options=kinds if len(kinds) <= MOST_OPTIONS else ()),
        Question(
            "name", "Name", "Their kind if left out", required=False, limit=roster.LONGEST_CODENAME
        ),
        Question("number", "How many", default="1", limit=2),
        _choice("side", "Their part", _SIDES),
    ]
    return Form(
        "Add to the cast", questions, _bind(game, _save_cast.of(draft_id, position), draft_id)
    )


@button("topsecret.save-cast")
def _save_cast(game: Game, draft_id: str, position: int) -> Notice:
    part, filled = _part(game, draft_id, position), game.filled
    template = find(filled.text("kind"), TopSecretTables.of(game).npcs, "kind of NPC").name
    side, number = pick(filled.text("side"), _SIDES, "part"), filled.number("number", "How many")
    if not 0 < number <= MOST_IN_A_LIST:
        raise Refusal(f"Add between 1 and {MOST_IN_A_LIST}.")
    name = roster.checked_codename(filled.text("name") or template)
    is_hidden, is_hostile = side.endswith("hidden"), side.startswith("Hostile")
    part.cast += [
        CastMember(name=name, template=template, hidden=is_hidden, hostile=is_hostile)
    ] * number
    _check_room(part.cast, "in its cast")
    return _changed(game, _chosen(game, draft_id), position)


@button("topsecret.ask-check")
def _ask_check(game: Game, draft_id: str, position: int) -> Form:
    _part(game, draft_id, position)
    questions = [
        Question(
            "task", "Task", "Such as: Open the safe. Shown when you call for it", limit=LONGEST_LINE
        ),
        _choice("attribute", "Attribute", ATTRIBUTES),
        _choice("tradecraft", "Tradecraft", TRADECRAFTS),
        _choice("difficulty", "Difficulty", get_args(Difficulty)),
    ]
    return Form("Add a check", questions, _bind(game, _save_check.of(draft_id, position), draft_id))


@button("topsecret.save-check")
def _save_check(game: Game, draft_id: str, position: int) -> Notice:
    part, text = _part(game, draft_id, position), game.filled.text
    values = {
        "task": game.sign(one_line(written(text("task"), "The task", LONGEST_LINE))),
        "attribute": pick(text("attribute"), ATTRIBUTES, "attribute"),
        "tradecraft": pick(text("tradecraft"), TRADECRAFTS, "tradecraft"),
        "difficulty": pick(text("difficulty"), get_args(Difficulty), "difficulty"),
    }
    part.checks.append(Check.model_validate(values))
    _check_room(part.checks, "checks")
    return _changed(game, _chosen(game, draft_id), position)


@button("topsecret.ask-map")
def _ask_map(game: Game, draft_id: str, position: int) -> Form:
    _part(game, draft_id, position)
    maps = [Option(name, name) for name in editing.known(game)]
    hint = "To draw your own first, use /map new with secret"
    options = maps if len(maps) <= MOST_OPTIONS else ()
    question = Question("map", "Which map", hint, limit=board.LONGEST_NAME, options=options)
    return Form("Attach a map", [question], _bind(game, _save_map.of(draft_id, position), draft_id))


@button("topsecret.save-map")
def _save_map(game: Game, draft_id: str, position: int) -> Notice:
    part, maps = _part(game, draft_id, position), editing.known(game)
    chosen = maps[pick(game.filled.text("map"), maps, "map")]
    part.map = (chosen.plan if isinstance(chosen, board.Map) else chosen).model_copy(deep=True)
    for member in part.cast:  # a story file's squares were on another map
        member.at = ""
    return _changed(game, _chosen(game, draft_id), position)


@button("topsecret.cut-from-draft")
def _cut(game: Game, draft_id: str, position: int, *_: int) -> Notice:
    part, draft = _part(game, draft_id, position), _chosen(game, draft_id)
    offered = [each.value for each in _removable(draft, position)]
    if game.filled.text() not in offered:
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
    part = parts[position]
    fields = [
        ("Places", "\n".join(f"• {plain(place)}" for place in part.places)),
        ("Your notes", quote(part.notes)),
        ("Cast", "\n".join(f"• {plain(_billing(member))}" for member in part.cast)),
        ("Checks", "\n".join(f"• {plain(e.task)}: {_dice(e)}" for e in part.checks)),
        ("Map", plain(part.map.name) if part.map else ""),
    ]
    controls: list[Button | Menu] = [
        Button("Add to the cast", _ask_cast.of(*here)),
        Button("Add a check", _ask_check.of(*here)),
        Button("Attach a map", _ask_map.of(*here)),
        Button("Add a part", _ask_part.of(draft.id, _NEW_PART)),
        Button("Edit", _ask_part.of(*here)),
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


def _bind(game: Game, call: Call, draft_id: str) -> Call:
    return shown.bind(call, _contents(_chosen(game, draft_id)))


def _removable(draft: Draft, position: int) -> list[Option]:
    part = draft.mission.parts[position]
    return [
        *(Option(f"cast:{n}", _billing(member)) for n, member in enumerate(part.cast)),
        *(Option(f"check:{n}", check.task, _dice(check)) for n, check in enumerate(part.checks)),
        *([Option("map", "The map")] if part.map else []),
        *([Option(f"part:{position}", "This whole part")] if draft.kind == "mission" else []),
    ]


def _billing(member: CastMember) -> str:
    side = _SIDES[2 * (not member.hostile) + member.hidden].lower()
    return f"{member.name} ({member.template}), {side}"


def _dice(check: Check) -> str:
    return f"{check.attribute} + {check.tradecraft}, {check.difficulty}"


def _choice(key: str, label: str, among: Sequence[str]) -> Question:
    return Question(key, label, options=[Option(e, e, chosen=e == among[0]) for e in among])


def _changed(game: Game, draft: Draft, position: int) -> Notice:
    game.topics.add(PREPARATION)
    return _screen(draft, position)


def _add(game: Game, mission: Mission) -> Draft:
    _check_free(game, mission.name)
    if len(game.all(Draft)) >= MOST_DRAFTS:
        raise Refusal(f"A campaign holds {MOST_DRAFTS} drafts at most. Delete one first.")
    game.topics.add(PREPARATION)
    return game.add(Draft(mission=mission))


def _name(game: Game, typed: str, was: str) -> str:
    if not fold(typed):
        raise Refusal("A name needs a letter or a digit.")
    return game.sign(written(one_line(typed), "A name", LONGEST_NAME), was)


def _is_taken(game: Game, name: str) -> bool:
    shelved = (*scenes.shelf(game, "scene"), *scenes.shelf(game, "mission"))
    return any(fold(each.name) == fold(name) for each in shelved)


def _check_free(game: Game, name: str) -> None:
    if _is_taken(game, name):
        raise Refusal(f"A scene or a mission is called {echo(name)}. Choose another name.")


def _check_room(found: Sized, what: str, most: int = MOST_IN_A_LIST) -> None:
    if len(found) > most:
        raise Refusal(f"It can have {most} {what} at most.")


def _chosen(game: Game, draft_id: str, position: int = 0) -> Draft:
    """Only as it was when the pressed control was shown."""
    game.require_gm("work on a draft")
    draft = game.need(Draft, draft_id)
    if game.seen:
        nearest = max(min(position, len(draft.mission.parts) - 1), 0)
        shown.check(game, _screen(draft, nearest), _contents(draft))
    return draft


def _part(game: Game, draft_id: str, position: int) -> Scene:
    parts = _chosen(game, draft_id, position).mission.parts
    if not 0 <= position < len(parts):
        raise Refusal("That part is gone. Open the draft again with `/topsecret drafts`.")
    return parts[position]
