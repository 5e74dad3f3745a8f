"""Reading a list of names, some of which hold commas or "and" themselves."""

import re
from collections.abc import Callable, Iterable

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.text import echo

_JOINERS = "[,&+/]"
_MOST_WORDS = 24  # in one name


def listed(typed: str, spelling_of: Callable[[str], str | None]) -> list[str]:
    """The names, as `spelling_of` spells them. One that it does not know is left as typed.

    Commas, "and" or mere spaces part names. Semicolons and quotation marks always do.
    """
    found: list[str] = []
    for line in typed.splitlines():
        for quoted, bare in re.findall(r'"([^"]*)"|([^;"]+)', tidy(line)):
            found += [spelling_of(quoted) or quoted] if fold(quoted) else _parted(bare, spelling_of)
    return found


def as_list(names: Iterable[str]) -> str:
    """For a form, so that `listed` reads the same names back."""
    shown = list(names)
    if not any(map(_joiners, shown)):
        return ", ".join(shown)
    return "; ".join(f'"{name}"' if _joiners(name) else name for name in shown)


def _parted(text: str, spelling_of: Callable[[str], str | None]) -> list[str]:
    words, found = re.findall(rf"{_JOINERS}|(?:(?!{_JOINERS})\S)+", text), []
    while words:
        length, name = _first(words, spelling_of)
        if name and _joiners(name):
            pieces = [piece for piece in re.split(_JOINERS, name) if fold(piece)]
            if len(pieces) > 1 and all(map(spelling_of, pieces)):
                raise Refusal(
                    f"{echo(name)} could be one name or several. For the one, put it in "
                    "quotation marks. For several, put semicolons between them."
                )
        found += [name] if name else []
        words = words[length:]
    return found


def _first(words: list[str], spelling_of: Callable[[str], str | None]) -> tuple[int, str]:
    """How many of the words make up the first name, and that name."""
    if not fold(words[0]):
        return 1, ""
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        typed = " ".join(words[:length])
        name = fold(words[length - 1]) and spelling_of(typed)
        if name and _joiners(typed) <= _joiners(name):
            return length, name
    if fold(words[0]) == "and":
        return 1, ""
    length = next((n for n, word in enumerate(words) if _joiners(word)), len(words))
    return length, " ".join(words[:length])


def _joiners(text: str) -> set[str]:
    return set(re.findall(_JOINERS, text))
