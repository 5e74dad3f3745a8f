"""Reading what people type, whatever their keyboard did to it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from difflib import get_close_matches
from functools import lru_cache
from io import StringIO
from typing import NamedTuple

from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.errors import Refusal, UnknownName
from bot.rules.kernel.text import echo, one_line, plain, series

__all__ = [
    "SAVE_AS_UTF8", "file_text", "items", "pick", "span", "utf8_text", "whole_number", "written",
    "yes_or_no",
]  # fmt: skip
_PHONE_PUNCTUATION = str.maketrans("‘’“”‐‑‒–—−×✕✖÷、،", "''\"\"------***/,,", "\u200b\ufe0f")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?\$? ?(\d{1,3}(?:[, _']\d{3}){1,4}|\d{1,15}) ?\$?\.?")
_SECONDS_IN = {
    spelling: seconds
    for spellings, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
        ("w wk wks week weeks", 604800),
        ("mo mos month months", 30 * 86400),
        ("y yr year years", 365 * 86400),
    )
    for spelling in spellings.split()
}
_SPAN = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)(?:,? ?(?:and )?)")
_SHORTEST_PART = 3  # letters of a name, for it to be suggested
SAVE_AS_UTF8 = "Use Save As, and choose the encoding UTF-8 (in Excel, the type CSV UTF-8)."
LONGEST_SPAN = timedelta(days=366)


def tidy(typed: str) -> str:
    """Plain punctuation and single spaces, for parsing. It is no longer signed."""
    if not typed.isascii():
        normal = unicodedata.normalize("NFKC", unsigned(typed))
        # Piece by piece, since `translate` is slow in a long text with one such character.
        typed = _NOT_ASCII.sub(lambda run: run[0].translate(_PHONE_PUNCTUATION), normal)
    return " ".join(typed.split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without case, spaces or punctuation: "Wire tap" and "wire-tap" fold alike."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LMN")


def pick(typed: str, options: Iterable[str], what: str) -> str:
    """The option that was meant. A refusal repeats the options, so they must not be secret."""
    by_fold = {fold(option): option for option in options}
    if fold(typed) in by_fold:
        return by_fold[fold(typed)]
    key = fold(typed)[:100]
    containing = [each for each in by_fold if len(key) >= _SHORTEST_PART and key in each]
    close = list(dict.fromkeys([*containing, *get_close_matches(key, by_fold, n=3)]))[:3]
    if close:
        hint = f"Did you mean {series((plain(by_fold[key]) for key in close), 'or')}?"
    elif 0 < len(by_fold) <= 25:
        hint = f"Choose {series(map(plain, by_fold.values()), 'or')}."
    else:
        hint = "Pick one from the list that appears as you type." if by_fold else "There are none."
    guesses = [by_fold[each] for each in close]
    raise UnknownName(f"I know no {what} called {echo(typed)}.", hint, typed, guesses)


def items(typed: str) -> list[str]:
    """A list separated by commas, semicolons or lines."""
    parts = (part.strip() for line in typed.splitlines() for part in re.split("[,;]", tidy(line)))
    return [part for part in parts if part]


class FileText(NamedTuple):
    text: str
    is_guessed: bool  # it is not Unicode, so its letters may be wrong: show what was read


def file_text(data: bytes) -> FileText:
    """An uploaded file's text, with any system's line ends. What is no text gives none."""
    import chardet  # its models are large, and uploads are rare

    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) or 1)["encoding"] or ""
    text = data.decode(encoding, errors="replace") if encoding else ""
    return FileText(_as_typed(text), not encoding.lower().startswith(("utf", "ascii")))


def utf8_text(data: bytes) -> str:
    """JSON and TOML are UTF-8 by definition."""
    try:
        return _as_typed(data.decode())
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not UTF-8 text. {SAVE_AS_UTF8}") from error


def _as_typed(text: str) -> str:
    return StringIO(unsigned(text).removeprefix("\ufeff"), newline=None).read()


def written(typed: str, what: str, limit: int | None = None) -> str:
    """Someone's text as they wrote it, if there is some and not too much."""
    text = typed.strip()
    if not one_line(unsigned(text)):
        raise Refusal(f"{what} cannot be empty.")
    if limit and (length := len(unsigned(text))) > limit:
        raise Refusal(f"{what} has {limit:,} characters at most: {echo(text)} has {length:,}.")
    return text


def whole_number(typed: str, what: str) -> int:
    """Reads 5000, "5,000" and "$5 000". "5.000" could mean two things, and is refused."""
    match = _WHOLE_NUMBER.fullmatch(tidy(typed))
    if not match:
        raise Refusal(f"{what} must be a whole number, such as 3 or 5,000, not {echo(typed)}.")
    return int(match[1] + re.sub(r"\D", "", match[2]))


def adjusted(typed: str, current: int, what: str) -> int:
    """A new value for a number. "+=3" and "+3" add, and "=-3" sets."""
    text = tidy(typed)
    if step := re.fullmatch(r"([+-]) ?= ?(.*)", text):
        return current + whole_number(step[2], what) * (-1 if step[1] == "-" else 1)
    number = whole_number(text.removeprefix("=").strip(), what)
    return current + number if text.startswith(("+", "-")) else number


def yes_or_no(typed: str, what: str) -> bool:
    if fold(typed) in {"yes", "y", "true", "on", "1"}:
        return True
    if fold(typed) in {"no", "n", "false", "off", "0"}:
        return False
    raise Refusal(f"{what} must be yes or no, not {echo(typed)}.")


def span(typed: str) -> timedelta:
    """A length of time, such as "90m", "a day" or "1 week, 12 h". A month is 30 days."""
    text = re.sub(r"\b(an?|one) (?=[a-z])", "1 ", tidy(typed).lower().rstrip("."))
    parts = _SPAN.findall(text)
    if not parts or _SPAN.sub("", text) or any(unit not in _SECONDS_IN for _, unit in parts):
        raise Refusal(f"Give a length of time with its unit, such as 3 days, not {echo(typed)}.")
    seconds = sum(float(amount) * _SECONDS_IN[unit] for amount, unit in parts)
    if not 0 < seconds <= LONGEST_SPAN.total_seconds():
        raise Refusal("A length of time must be above zero and a year at most.")
    return timedelta(seconds=seconds)
