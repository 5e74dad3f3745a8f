"""Changing any part of a case through forms. One table says what each form asks for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, get_args

from pydantic import ValidationError

from bot.api import ONLY, PREPARATION, Button, Form, Game, Item, Notice, Option, Question, Refusal
from bot.api import button, fold, one_line, plain, quote, reading, screen, shorten, shown, unsigned
from bot.rules.crosses.cases import loaded, wording
from bot.rules.crosses.cases.loaded import NEXT, Kept, Progress
from bot.rules.crosses.cases.shape import Case, Opens, checked
from bot.rules.crosses.scenario import starter

_A_FORM = 5
_GIST = ("text", "question", "knows", "motive", "about")
_FIGURES = ("price", "offence", "day", "moves", "advance", "idle", "mischief")
_FLAGS = ("lie", "main", "finale", "unique", "rival")
_LINES = ("keywords", "choices", "sensitive", "suits", "leads", "opens", "reasons")
_ROLES = ("holder", "target", "confidant")
_UNSIGNED = ("reward", "suits", "tells", "handout", "voice", *_ROLES)


@dataclass(frozen=True)
class Section:
    name: str
    fields: Mapping[str, str]  # each with its label
    new: Mapping[str, object] | None  # what an added one begins as


def _fields(key: str) -> dict[str, str]:
    return dict(wording.table("forms")[key])


SECTIONS = {
    "story": Section("The story", _fields("story"), None),
    "parts": Section("Cast", _fields("parts"), {}),
    "missions": Section("Missions", _fields("missions"), {"reward": "$2,000"}),
    "facts": Section("What NPCs know", _fields("facts"), {}),
    "entries": Section("Database", _fields("entries"), {}),
    "handouts": Section("Handouts", _fields("handouts"), {}),
    "news": Section("News", _fields("news"), {"day": 1}),
    "briefings": Section("Briefings", _fields("briefings"), {}),
}
NAMES = {key: section.name for key, section in SECTIONS.items()}


def case_in(game: Game, slot: str) -> Case:
    game.require_gm("read the case")
    kept = game.peek_at(Kept, NEXT)
    case = (kept.case if kept else None) if slot == NEXT else loaded.case(game)
    if case is None:
        raise Refusal("That case has begun, or is gone. `/play` has the one in play.")
    return case


def _rows(values: dict[str, Any], key: str) -> list[dict[str, Any]]:
    if key not in SECTIONS:
        raise Refusal("That is no part of a case.")
    found = values if key == "story" else values[key]
    return [found] if key == "story" else list(found.values()) if isinstance(found, dict) else found


def _row(values: dict[str, Any], key: str, number: int) -> dict[str, Any]:
    rows = _rows(values, key)
    if not 0 <= number < len(rows):
        raise Refusal("That is no longer in the case.")
    return rows[number]


def _heading(values: dict[str, Any], key: str, number: int) -> str:
    row = _row(values, key, number)
    own = list(values[key])[number] if key in ("parts", "missions") else row.get("title")
    return plain(own or f"{SECTIONS[key].name} {number + 1}")


@button("crosses.case-section")
def show_all(game: Game, slot: str, key: str) -> Notice:
    values = case_in(game, slot).model_dump()
    if key == "story":
        return show_one(game, slot, key, 0)
    items = [
        Item(
            _heading(values, key, number),
            quote(shorten(next((row[e] for e in _GIST if row.get(e)), ""), 200)),
            [Button("Open", show_one.of(slot, key, number))],
        )
        for number, row in enumerate(_rows(values, key))
    ]
    add = Button("Add", _ask.of(slot, key, -1, 0), "primary")
    return screen(show_all.of(slot, key), SECTIONS[key].name, "", items, first=[add])


@button("crosses.case-item")
def show_one(game: Game, slot: str, key: str, number: int) -> Notice:
    values = case_in(game, slot).model_dump()
    row, fields = _row(values, key, number), SECTIONS[key].fields
    texts = ((label, _as_typed(row[field])) for field, label in fields.items())
    items = [Item(label.partition(" (")[0], quote(text)) for label, text in texts if text]
    names = ("Edit", "Edit more", "Edit the rest")[: -(-len(fields) // _A_FORM)]
    calls = [_ask.of(slot, key, number, page) for page in range(len(names))]
    if SECTIONS[key].new is not None:
        names, calls = (*names, "Delete"), [*calls, _delete.of(slot, key, number)]
    controls = [
        Button(name, shown.bind(call, _look(row))) for name, call in zip(names, calls, strict=True)
    ]
    return screen(
        show_one.of(slot, key, number), _heading(values, key, number), "", items, controls
    )


def _look(row: dict[str, Any]) -> Notice:
    return Notice(str(row))


def _page(key: str, page: int) -> list[str]:
    return list(SECTIONS[key].fields)[page * _A_FORM : (page + 1) * _A_FORM]


def _as_shown(
    game: Game, slot: str, key: str, number: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The case's values, and that row of them. A new row is added to them."""
    values = case_in(game, slot).model_dump()
    _rows(values, key)
    if number >= 0:
        shown.check(game, show_one(game, slot, key, number), _look(_row(values, key, number)))
        return values, _row(values, key, number)
    row = dict(SECTIONS[key].new or {})
    if key in ("parts", "missions"):
        stem, taken = "npc" if key == "parts" else "Mission", {*values[key], *values["npcs"]}
        name = next(e for n in count(len(values[key]) + 1) if (e := f"{stem} {n}") not in taken)
        values[key][name] = row
        values["npcs"] |= (
            {name: wording.table("levels")["sheets"]["witness"]} if stem == "npc" else {}
        )
    elif key != "story":
        values[key].append(row)
    return values, row


@button("crosses.case-form")
def _ask(game: Game, slot: str, key: str, number: int, page: int) -> Form:
    values, row = _as_shown(game, slot, key, number)
    questions = [_question(values, key, field, row.get(field, "")) for field in _page(key, page)]
    if not questions:
        raise Refusal("That is no part of a case.")
    send = _save.of(slot, key, number, page)
    return Form(
        SECTIONS[key].name, questions, shown.bind(send, _look(row)) if number >= 0 else send
    )


def _question(values: dict[str, Any], key: str, field: str, value: Any) -> Question:
    label, _, hint = SECTIONS[key].fields[field].rstrip(")").partition(" (")
    typed, choices = _as_typed(value), _choices(values, key, field)
    options = [Option(each, each, chosen=each == typed) for each in choices]
    is_long = field not in (*_FIGURES, "title", "name", "reward", "right", "tells")
    default = "" if options else typed
    return Question(field, label, hint, default, required=False, long=is_long, options=options)


def _choices(values: dict[str, Any], key: str, field: str) -> list[str]:
    if field in _FLAGS:
        return ["yes", "no"]
    if (key, field) == ("facts", "opens"):
        return list(get_args(Opens))
    return list(
        values["npcs"] if field in _ROLES else wording.table("voices") if field == "voice" else ()
    )


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return "\n".join(map(_as_line, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _as_line(value: Any) -> str:
    if isinstance(value, str):
        return one_line(value)
    if "given" in value:
        return f"{' + '.join(value['given'])}: {', '.join(value['against'])}"
    return f"{value['ask']}: {value['about']}" if value["ask"] else str(value["about"])


@button("crosses.case-save")
def _save(game: Game, slot: str, key: str, number: int, page: int) -> Notice:
    values, row = _as_shown(game, slot, key, number)
    for field in _page(key, page):
        typed, was = game.filled.text(field), row.get(field, "")
        if unsigned(_as_typed(was)).strip() != typed:  # or it keeps its author
            row[field] = _read(game, key, field, typed, was)
    _keep(game, slot, values)
    return show_one(game, slot, key, number if number >= 0 else len(_rows(values, key)) - 1)


def _read(game: Game, key: str, field: str, typed: str, was: Any) -> object:
    label = SECTIONS[key].fields[field].partition(" (")[0]
    if field in _FLAGS:
        return reading.yes_or_no(typed or "no", label)
    if field == "day":
        return typed.replace(",", ".") or 0
    if field in _FIGURES:
        return reading.whole_number(typed or "0", label)
    is_list = field in _LINES and (key, field) not in (("facts", "opens"), ("missions", "leads"))
    if not is_list:
        return typed if field in (*_UNSIGNED, "opens") else game.sign(typed)
    lines = reading.items(typed) if field in ("keywords", "suits") else typed.splitlines()
    kept = {fold(_as_line(each)): each for each in was or ()}
    return [kept.get(fold(e)) or _read_line(game, field, e.strip()) for e in lines if e.strip()]


def _read_line(game: Game, field: str, line: str) -> object:
    before, colon, after = (part.strip() for part in line.partition(":"))
    if field == "reasons":
        given = [each.strip() for each in before.split("+")]
        return {"given": given, "against": [game.sign(each) for each in reading.items(after)]}
    if field in ("leads", "opens"):
        return {"about": game.sign(after if colon else line), "ask": before.lower() * bool(colon)}
    return line if field in _UNSIGNED else game.sign(line)


@button("crosses.case-delete")
def _delete(game: Game, slot: str, key: str, number: int) -> Notice:
    values, row = _as_shown(game, slot, key, max(number, 0))
    if key == "story":
        raise Refusal("A case needs its story.")
    if isinstance(values[key], dict):
        name = list(values[key])[max(number, 0)]
        del values[key][name]
        values["npcs"] = {k: v for k, v in values["npcs"].items() if (key, k) != ("parts", name)}
    else:
        values[key].remove(row)
    _keep(game, slot, values)
    return show_all(game, slot, key)


def _keep(game: Game, slot: str, values: dict[str, Any]) -> None:
    try:
        case = checked(Case.model_validate(values))
    except ValidationError as error:
        raise Refusal(" ".join(_problems(error))) from None
    except ValueError as error:
        raise Refusal(f"That would break the case: {plain(str(error))}.") from None
    game.topics.add(PREPARATION)
    game.skip_log()
    old = case_in(game, slot)
    game.add(Kept(id=NEXT if slot == NEXT else ONLY, case=case))
    if slot != NEXT:
        progress = game.one(Progress)
        changed = {fold(each.title) for each in case.handouts if each not in old.handouts}
        progress.papers = [each for each in progress.papers if each not in changed]
        starter.follow(game)


def _problems(error: ValidationError) -> Iterator[str]:
    for each in error.errors()[:2]:
        section, *rest = (str(part) for part in each["loc"])
        labels = SECTIONS.get(section, SECTIONS["story"]).fields
        label = next((labels[e] for e in (*rest[::-1], section) if e in labels), section)
        problem = "it cannot be empty" if each["type"] == "missing" else each["msg"]
        yield f"**{label.partition(' (')[0]}**: {plain(problem.removeprefix('Value error, '))}."
