"""Taking some entries' words out of what a person is shown, with no mark in their place.

A mark would tell a blocker which characters their block covers.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from bot.rules.kernel.authors import entries_in, without
from bot.rules.kernel.copies import replace
from bot.rules.kernel.notices import Button, File, Form, Menu, Notice, Option, Question

T = TypeVar("T")
_GAP = "\ufdee"  # a noncharacter, which nobody can type
_FRAMED = re.compile(rf"“{_GAP}”|\({_GAP}\)|(\*{{1,2}}|\|\|){_GAP}\1")
_EMPTY_LINE = re.compile(rf"^(?:> |• |- |-# )?{_GAP}$\n?", re.MULTILINE)
_LED_IN = re.compile(rf"(?:[:,]| ·| —)? ?{_GAP}")
_NAMELESS = "…"  # where Discord takes no empty text
_SHOWN = {
    Notice: ("title", "text", "fields", "controls", "files", "cover"),
    Form: ("title", "text", "questions"),
    Question: ("label", "hint", "default", "options"),
    Button: ("label",),
    Menu: ("label", "options"),
    Option: ("label", "description"),
}


def entries_of(value: object) -> set[int]:
    """Whose words and files a notice, a form, a text or a list of them shows."""
    return set(_entries(value))


def veiled(value: T, hidden: Collection[int]) -> T:
    if entries_of(value).isdisjoint(hidden):
        return value
    found: T = _veiled(value, hidden)
    return found


def _parts(value: object) -> tuple[str, ...]:
    return next((names for kind, names in _SHOWN.items() if isinstance(value, kind)), ())


def _entries(value: object) -> Iterator[int]:
    if isinstance(value, str):
        yield from entries_in(value)
    elif isinstance(value, File):
        yield from value.entries
    else:
        named = (getattr(value, name) for name in _parts(value))
        for each in value if isinstance(value, list | tuple) else named:
            yield from _entries(each)


def _veiled(value: Any, hidden: Collection[int]) -> Any:
    if isinstance(value, str):
        text = _FRAMED.sub(_GAP, without(value, hidden, _GAP))
        return _LED_IN.sub("", _EMPTY_LINE.sub("", text)).strip()
    if isinstance(value, File):  # a transcript loses some lines, and any other file goes
        is_text = value.is_signed_text and value.data
        text = (value.data or b"").decode(errors="replace")
        return File.of_text(value.name, _veiled(text, hidden)) if is_text else None
    if isinstance(value, tuple) and value and isinstance(value[0], str):  # a label and its value
        return tuple(veiled(each, hidden) or _NAMELESS for each in value)
    if isinstance(value, list | tuple):
        return [new for old in value if (new := veiled(old, hidden)) or new == old]
    new = replace(value, **{name: veiled(getattr(value, name), hidden) for name in _parts(value)})
    if isinstance(value, Notice):
        return _mended(value, new, hidden)
    needed = "title" if isinstance(value, Form) else "label"
    return replace(new, **{needed: getattr(new, needed) or _NAMELESS})


def _mended(old: Notice, new: Notice, hidden: Collection[int]) -> Notice:
    """An emptied field goes. On a screen, each button stays beside its own."""
    fields, names, seen = [], {old.title: new.title}, Counter([new.title])
    has_buttons = {each.beside for each in old.controls} - {""}
    for name, text in old.fields:
        left, shown = veiled(text, hidden), veiled(name, hidden) or _NAMELESS
        if left or name in has_buttons or (shown, left) == (name, text):
            seen[shown] += 1
            names[name] = f"{shown} ({seen[shown]})" if old.screen and seen[shown] > 1 else shown
            fields.append((names[name], left))
    controls = [replace(each, beside=names.get(each.beside, "")) for each in new.controls]
    picture = old.picture if any(file.name == old.picture for file in new.files) else ""
    return replace(new, fields=fields, controls=controls, picture=picture)
