"""The fields of a case: how a form shows each, and how what is typed there is read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from bot.api import Game, Option, Question, fold, one_line, plain, reading
from bot.rules.crosses.cases import wording
from bot.rules.crosses.cases.shape import Opens

_FIGURES = ("price", "offence", "day", "moves", "advance", "idle", "mischief")
_FLAGS = ("lie", "main", "finale", "unique", "rival")
_LINES = ("keywords", "choices", "sensitive", "suits", "leads", "opens", "reasons")
_ROLES = ("holder", "target", "confidant")
_UNSIGNED = ("reward", "suits", "voice", *_ROLES)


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


def question(values: dict[str, Any], key: str, field: str, value: Any) -> Question:
    label, _, hint = SECTIONS[key].fields[field].rstrip(")").partition(" (")
    typed, choices = as_typed(value), _choices(values, key, field)
    options = [Option(each, called(values, each), chosen=each == typed) for each in choices]
    is_long = field not in (*_FIGURES, "title", "name", "reward", "right", "tells")
    default = "" if options else typed
    return Question(field, label, hint, default, required=False, long=is_long, options=options)


def called(values: dict[str, Any], role: str) -> str:
    """With the name that goes with it, if it is a role and has one."""
    name = values["parts"].get(role, {}).get("name")
    return f"{role}: {name}" if name else role


def _choices(values: dict[str, Any], key: str, field: str) -> list[str]:
    if field in _FLAGS:
        return ["yes", "no"]
    if (key, field) == ("facts", "opens"):
        return list(get_args(Opens))
    return list(
        values["npcs"] if field in _ROLES else wording.table("voices") if field == "voice" else ()
    )


def as_typed(value: Any) -> str:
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


def read(game: Game, values: dict[str, Any], key: str, field: str, typed: str, was: Any) -> object:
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
    return [
        kept.get(fold(e)) or _read_line(game, values, field, e.strip()) for e in lines if e.strip()
    ]


def _read_line(game: Game, values: dict[str, Any], field: str, line: str) -> object:
    before, colon, after = (part.strip() for part in line.partition(":"))
    if field == "reasons":
        given = [game.sign(each) for each in before.split("+")]
        return {"given": given, "against": [game.sign(each) for each in reading.items(after)]}
    if field in ("leads", "opens"):
        role = next((each for each in values["npcs"] if colon and fold(each) == fold(before)), "")
        return {"about": game.sign(after if role else line), "ask": role}
    return line if field in _UNSIGNED else game.sign(line)


def problems(error: ValidationError) -> Iterator[str]:
    for each in error.errors()[:2]:
        section, *rest = (str(part) for part in each["loc"])
        labels = SECTIONS.get(section, SECTIONS["story"]).fields
        label = next((labels[e] for e in (*rest[::-1], section) if e in labels), section)
        problem = "it cannot be empty" if each["type"] == "missing" else each["msg"]
        yield f"**{label.partition(' (')[0]}**: {plain(problem.removeprefix('Value error, '))}."
