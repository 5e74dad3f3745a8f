"""Editing any field of any entity from typed text. The entity's own model does the validating."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, items, pick, tidy, whole_number, yes_or_no
from bot.rules.kernel.text import echo, plain, series, shorten

E = TypeVar("E", bound=Entity)
Path = tuple[str, ...]
_NOTHING = {"", "none", "nothing", "empty"}


@dataclass(frozen=True)
class Edit(Generic[E]):
    entity: E  # a changed copy
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"**{plain(self.field)}**: {self.before} → {self.after}"


def names(entity: Entity) -> list[str]:
    return [".".join(path) for path in _paths(_values(entity))]


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, "", [], {}):
        return "none"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{plain(key)}: {shown(each)}" for key, each in value.items())
    return f"{value:,}" if isinstance(value, int) else plain(str(value))


def edit(entity: E, field: str, typed: str) -> Edit[E]:
    """`field` is a dotted path, or its last part where that is enough."""
    values = _values(entity)
    path = _find(values, field)
    name = ".".join(path)
    before = _at(values, path)
    problems = []
    for candidate in _readings(typed, before, plain(name)):
        holder = _at(values, path[:-1])
        holder[int(path[-1]) - 1 if isinstance(holder, list) else path[-1]] = candidate
        try:
            changed = entity.model_validate({**values, "id": entity.id, "order": entity.order})
        except ValidationError as error:
            problems.append(error.errors()[0]["msg"].removeprefix("Value error, "))
        else:
            after = _at(_values(changed), path)
            return Edit(changed, name, shorten(shown(before), 900), shorten(shown(after), 900))
    raise Refusal(f"{plain(name)} cannot be {echo(typed)}: {plain(problems[0]).rstrip('.')}.")


def _values(entity: Entity) -> dict[str, Any]:
    return entity.model_dump(mode="json", exclude={"id", "order"})


def _paths(value: Any, above: Path = ()) -> Iterator[Path]:
    children: dict[str, Any] = value if isinstance(value, dict) else {}
    if isinstance(value, list):
        children = {str(n): each for n, each in enumerate(value, 1) if isinstance(each, dict)}
    for key, child in children.items():
        yield (*above, key)
        yield from _paths(child, (*above, key))


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = value[int(key) - 1] if isinstance(value, list) else value.get(key)
    return value


def _find(values: dict[str, Any], field: str) -> Path:
    by_name = {".".join(path): path for path in _paths(values)}
    whole = [path for name, path in by_name.items() if fold(name) == fold(field)]
    matches = whole or [path for path in by_name.values() if fold(path[-1]) == fold(field)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        options = series((plain(".".join(path)) for path in matches), "or")
        raise Refusal(f"{echo(field)} could be {options}. Give the whole name.")
    holder, _, new_key = tidy(field).rpartition(".")
    if holder and new_key and isinstance(_at(values, path := _find(values, holder)), dict):
        return (*path, new_key.strip().lower())
    return by_name[pick(field, by_name, "field")]


def _readings(typed: str, current: Any, name: str) -> Iterator[Any]:
    """What the text may mean, likeliest first."""
    nothing = fold(typed) in _NOTHING
    if isinstance(current, bool):
        yield yes_or_no(typed, name)
        return
    if isinstance(current, int) and not nothing:
        yield whole_number(typed, name)
        return
    if nothing:
        yield from (None, "", [], {})
    if typed.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            yield json.loads(tidy(typed))
    for spelling in (typed.strip(), tidy(typed).lower(), tidy(typed).lower().replace(" ", "-")):
        parts = [part.strip("-") for part in items(spelling)]
        if isinstance(current, list):
            yield parts
        elif isinstance(current, dict):
            pairs = (part.replace("=", ":").partition(":") for part in parts)
            yield {key.strip(" -").lower(): value.strip() or "1" for key, _, value in pairs}
        else:
            yield spelling
    with suppress(Refusal):
        yield whole_number(typed, name)
