"""The words and numbers of a date, in any of the languages that Discord speaks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Literal, TypeAlias

from bot.rules.kernel.reading import tidy

_IN_LATIN_LETTERS = [
    *("en", "cs", "da", "de", "es", "fi", "fr", "hr", "hu", "id", "it", "lt", "nb", "nl", "pl"),
    *("pt", "ro", "sv", "tr", "vi"),
]
_IN_OTHER_SCRIPTS = ["bg", "el", "hi", "ja", "ko", "ru", "th", "uk", "zh"]
LOCALES = [*_IN_LATIN_LETTERS, *_IN_OTHER_SCRIPTS]
_OTHER_SCRIPT = r"[\u0370-\u0e7f\u3040-\ud7af]"
Meaning: TypeAlias = tuple[Literal["month", "weekday", "half", "filler"], int]
_ENGLISH_FILLERS = ("at", "on", "of", "the", "this", "next", "last", "st", "nd", "rd", "th")
_LETTER = r"[^\W\d_\u0e00-\u0e7f\u3040-\ud7af]"  # of a script that puts spaces between words


@dataclass
class Written:
    """What a text says of a day. Nothing of the text is left over."""

    numbers: list[str] = field(default_factory=list)
    month: int | None = None
    weekday: int | None = None
    half: int | None = None  # 0 before noon, 12 after

    def days(self, years: range) -> set[date]:
        """Each day that it may be. Without a year of its own, it is that day in all of these."""
        found = set()
        for year, month, day in self._orders():
            in_full = [int(year) + (2000 if len(year) == 2 else 0)] if year else years
            for each in in_full if len(year) in (0, 2, 4) and len(day) < 3 else ():
                with suppress(ValueError):
                    found.add(date(each, int(month), int(day)))
        return found

    @property
    def has_year(self) -> bool:
        return len(self.numbers) + bool(self.month) == 3

    def _orders(self) -> list[tuple[str, str, str]]:
        match self.numbers, str(self.month or ""):
            case [one, other], "":
                return [("", one, other), ("", other, one)]
            case [one, other, last], "":
                return [(last, one, other), (last, other, one), (one, other, last)]
            case [day], month if month:
                return [("", month, day)]
            case [one, other], month:
                return [(one, month, other), (other, month, one)]
        return []


def readings(text: str) -> list[Written]:
    """In English if it can be, and else in each language that knows all of its words."""
    text = re.sub(r"(?<=\d)[日일]", " ", text)  # after a number it is "day", and else "Sunday"
    if not re.search(r"[^\W\d_]", text):
        return list(_read(text, {}))
    english = list(_read(text, _vocabulary("en")))
    # Each language takes 5 ms and 1 MiB to load.
    possible = _IN_OTHER_SCRIPTS if re.search(_OTHER_SCRIPT, text) else _IN_LATIN_LETTERS
    return english or [each for name in possible for each in _read(text, _vocabulary(name))]


def _read(text: str, vocabulary: dict[str, Meaning]) -> Iterator[Written]:
    written = Written()
    for word in (each for each in vocabulary if each in text):
        before, after = (
            r"\d" if each.isdigit() else _LETTER if re.match(_LETTER, each) else "(?!)"
            for each in (word[0], word[-1])
        )
        text, found = re.subn(rf"(?<!{before}){re.escape(word)}(?!{after})", " ", text)
        kind, value = vocabulary[word]
        if found and kind != "filler":
            if found > 1 or getattr(written, kind) is not None:
                return
            setattr(written, kind, value)
    written.numbers = re.findall(r"\d+", text)
    if re.fullmatch(r"[\d\s.,/()@'-]*", text) and not (written.month and not written.numbers):
        yield written


@cache
def _vocabulary(name: str) -> dict[str, Meaning]:
    """Longest first."""
    from babel import Locale, dates  # only when first needed

    locale, found = Locale.parse(name), dict[str, Meaning]()
    shapes = (*locale.date_formats.values(), *locale.time_formats.values())
    literals = [
        text
        for shape in shapes
        for kind, text in dates.tokenize_pattern(shape.pattern)
        if kind == "chars" and isinstance(text, str)
    ]
    literals += [re.sub(r"\{\d\}|'", " ", str(each)) for each in locale.datetime_formats.values()]
    for word in (*" ".join(literals).split(), *(_ENGLISH_FILLERS if name == "en" else ())):
        found[word.strip(",()/:-")] = "filler", 0
    for width in ("abbreviated", "wide"):
        for context in ("format", "stand-alone"):
            found |= {e: ("weekday", n) for n, e in locale.days[context][width].items()}
            found |= {e: ("month", n) for n, e in locale.months[context][width].items()}
            halves = locale.day_periods[context][width]
            found |= {halves[e]: ("half", n) for e, n in (("am", 0), ("pm", 12)) if e in halves}
    if name == "en":
        found |= {"a.m": ("half", 0), "p.m": ("half", 12), "sept": ("month", 9)}
        found |= {"tues": ("weekday", 1), "thur": ("weekday", 3), "thurs": ("weekday", 3)}
    words = {tidy(word).lower().rstrip("."): meaning for word, meaning in found.items()}
    return {word: words[word] for word in sorted(filter(None, words), key=len, reverse=True)}
