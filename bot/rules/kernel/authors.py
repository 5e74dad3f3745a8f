"""Whose words a text holds.

A signed passage lies between two marks, and the first names the journal entry in which it was
typed. The marks go wherever the passage is copied or quoted, so erasing and the debrief find it
without a search. They are Unicode noncharacters, and are taken out of all that people are shown.
"""

import re
from collections.abc import Container
from functools import partial
from typing import Annotated, Any, TypeAlias

from pydantic import WrapValidator

__all__ = ["ERASED", "cut", "entries_in"]
ERASED = "(erased)"  # in place of a forgotten person's words
_DIGITS = "".join(map(chr, range(0xFDD0, 0xFDDA)))
_END = "\ufdef"
_CONFIDED_DIGITS = 15  # a longer mark begins a passage that was promised privacy
_TO_MARKS, _FROM_MARKS = str.maketrans("0123456789", _DIGITS), str.maketrans(_DIGITS, "0123456789")
_MARKS = re.compile("[\ufdd0-\ufdef]+")
_OPENED = "([\ufdd0-\ufdd9]{1,15}+)([^\ufdd0-\ufdef]*+)"
PASSAGE = re.compile(f"{_OPENED}{_END}?")
_UNCLOSED = re.compile(rf"{_OPENED}\Z")


def signed(text: str, entry: int, *, confided: bool = False) -> str:
    # Marks of one kind are equally long, so that no length can tell how many actions there were.
    mark = f"{entry:0{_CONFIDED_DIGITS if confided else 7}}".translate(_TO_MARKS)
    return mark + unsigned(text) + _END if text else ""


def unsigned(text: str) -> str:
    """The text as people see it. Compare, count and parse this."""
    return text if text.isascii() else _MARKS.sub("", text)


def entries_in(text: str) -> set[int]:
    return {_entry(found) for found in PASSAGE.finditer(text)}


def confided_in(text: str) -> set[int]:
    return {_entry(found) for found in PASSAGE.finditer(text) if _is_confided(found)}


def without(text: str, entries: Container[int], instead: str, *, confided: bool = False) -> str:
    """The text with what was typed in those entries replaced, and what was `confided` in any."""

    def replacement(found: re.Match[str]) -> str:
        goes = _entry(found) in entries or (confided and _is_confided(found))
        return instead if found[2] and goes else found[0]

    return PASSAGE.sub(replacement, text)


def cut(text: str, length: int) -> tuple[str, str]:
    """The first characters that people see, and the rest. Both stay signed."""
    for marks in _MARKS.finditer(text):
        if marks.start() >= length:
            break
        length += len(marks[0])
    head, rest = text[:length], text[length:]
    opened = _UNCLOSED.search(head)
    return (head + _END, opened[1] + rest) if opened else (head, rest)


class Typed(str):
    """Text for an unknown field. It is signed only if that field holds `Words`."""

    as_words: str


def words(most: int | None = None, least: int = 0) -> WrapValidator:
    """For a field of people's words: `Annotated[str, words(60)]`. Marks take up no room."""
    return WrapValidator(partial(_checked, least, most))


def _checked(least: int, most: int | None, value: Any, as_text: Any) -> str:
    text: str = as_text(value.as_words if isinstance(value, Typed) else value)
    length = len(unsigned(text))
    if length < least:
        raise ValueError(
            f"String should have at least {least} character{'' if least == 1 else 's'}"
        )
    if most is not None and length > most:
        raise ValueError(f"String should have at most {most} characters")
    return text


def _is_confided(found: re.Match[str]) -> bool:
    return len(found[1]) == _CONFIDED_DIGITS


def _entry(found: re.Match[str]) -> int:
    return int(found[1].translate(_FROM_MARKS))


Words: TypeAlias = Annotated[str, words()]
