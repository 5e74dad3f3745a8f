"""Editing any field of any entity from typed text. The entity's own model does the validating."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from bot.rules.kernel.authors import Typed
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import adjusted, fold, items, pick, tidy, whole_number, yes_or_no
from bot.rules.kernel.text import count, echo, plain, series, shorten

E = TypeVar("E", bound=Entity)
Path = tuple[str, ...]
_NOTHING = {"", "none", "nothing", "empty"}
_NO_ENTRY = object()


@dataclass(frozen=True)
class Edit(Generic[E]):
    entity: E  # a changed copy
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"**{plain(self.field)}**: {self.before} → {self.after}"


class SetOrChange(Refusal):
    """A figure that can be negative was given a number with a sign."""

    def __init__(self, field: str, current: int, number: int) -> None:
        self.answers = {
            f"Set it to {number}": f"={number}",
            f"{'Add' if number > 0 else 'Subtract'} {abs(number)}": f"+={number}",
        }
        ways = series((f"`={number}`", f"`{'+' if number > 0 else '-'}={abs(number)}`"), "or")
        super().__init__(
            f"{field} is {current}. Do you mean {number} or {current + number}? Write {ways}."
        )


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


def edit(entity: E, field: str, typed: str, sign: Callable[[str], str] = str) -> Edit[E]:
    """`field` is a dotted path, or its last part where that is enough."""
    values = _values(entity)
    path = _find(values, field)
    name = ".".join(path)
    before = _at(values, path)
    problems = []
    for candidate in _candidates(entity, path, typed, plain(name)):
        try:
            changed = _with(entity, path, signable(candidate, sign))
        except ValidationError as error:
            problems.append(error.errors()[0]["msg"].removeprefix("Value error, "))
        else:
            after = None if candidate is _NO_ENTRY else _at(_values(changed), path)
            return Edit(changed, name, shorten(shown(before), 900), shorten(shown(after), 900))
    raise Refusal(f"{plain(name)} cannot be {echo(typed)}: {plain(problems[0]).rstrip('.')}.")


def _with(entity: E, path: Path, value: Any) -> E:
    values = _values(entity)
    holder = _at(values, path[:-1])
    if isinstance(holder, list):
        holder[int(path[-1]) - 1 : int(path[-1])] = [] if value is _NO_ENTRY else [value]
    else:
        holder[path[-1]] = value
    return entity.model_validate({**values, "id": entity.id, "order": entity.order})


def signable(value: Any, sign: Callable[[str], str]) -> Any:
    """Each text in it is signed if it lands in a field of `Words`."""
    if isinstance(value, list):
        return [signable(each, sign) for each in value]
    if isinstance(value, dict):
        return {signable(key, sign): signable(each, sign) for key, each in value.items()}
    if not isinstance(value, str) or isinstance(value, _Kept):
        return value
    typed = Typed(value)
    typed.as_words = sign(value)
    return typed


class _Kept(str):
    """An entry of a list that the GM adds to. It keeps its author."""


def _candidates(entity: Entity, path: Path, typed: str, name: str) -> Iterable[Any]:
    values = _values(entity)
    current, is_nothing = _at(values, path), fold(typed) in _NOTHING
    if isinstance(_at(values, path[:-1]), list) and is_nothing:
        return [_NO_ENTRY]
    if isinstance(current, int) and not isinstance(current, bool) and not is_nothing:
        if (
            current
            and re.fullmatch(r"[+-] ?[\d,]+", tidy(typed))
            and _may_be_negative(entity, path)
        ):
            raise SetOrChange(name, current, whole_number(typed, name))
        return [adjusted(typed, current, name)]
    if not isinstance(current, list):
        if current is None and tidy(typed).startswith(("+=", "-=")):
            return [adjusted(typed, 0, name)]
        return _readings(typed, current, name)
    step = re.match(r"\s*([+-])=", tidy(typed[:10]))
    given = typed.partition("=")[2] if step else typed
    readings: Iterable[Any] = _readings(given, current, name)
    if path[-1] in entity.PROSE and not is_nothing and not given.lstrip().startswith('["'):
        readings = [[line.strip() for line in given.splitlines() if line.strip()]]
    if step is None:
        return readings
    kept = [_Kept(each) if isinstance(each, str) else each for each in current]
    lists = [each for each in readings if isinstance(each, list)]
    if step[1] == "+":
        return ([*kept, *more] for more in lists)
    gone = {pick(str(each), map(str, current), f"entry of {name}") for each in lists[0]}
    return [[each for each in kept if str(each) not in gone]]


def _may_be_negative(entity: Entity, path: Path) -> bool:
    try:
        _with(entity, path, -1)
    except ValidationError:
        return False
    return True


def _values(entity: Entity) -> dict[str, Any]:
    return entity.model_dump(mode="json", exclude={"id", "order"})


def _paths(value: Any, above: Path = ()) -> Iterator[Path]:
    children: dict[str, Any] = value if isinstance(value, dict) else {}
    if isinstance(value, list):
        children = {key: each for key, each in _numbered(value) if isinstance(each, dict)}
    for key, child in children.items():
        yield (*above, key)
        yield from _paths(child, (*above, key))


def _numbered(entries: list[Any]) -> Iterator[tuple[str, Any]]:
    return ((str(number), each) for number, each in enumerate(entries, 1))


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = (dict(_numbered(value)) if isinstance(value, list) else value).get(key)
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
    entries = _at(values, path := _find(values, holder)) if holder and new_key else None
    if isinstance(entries, dict):
        return (*path, new_key.strip().lower())
    if isinstance(entries, list):
        number = whole_number(new_key, "An entry's number")
        if not 1 <= number <= len(entries) + 1:  # one past the end adds an entry
            raise Refusal(f"{echo(holder)} has {count(len(entries), 'entry', 'entries')}.")
        return (*path, str(number))
    return by_name[pick(field, by_name, "field")]


def _readings(typed: str, current: Any, name: str) -> Iterator[Any]:
    """What the text may mean, likeliest first."""
    nothing = fold(typed) in _NOTHING
    if isinstance(current, bool):
        yield yes_or_no(typed, name)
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
