"""What a sheet from the book holds that the bot does not use. It is kept, as notes."""

from collections.abc import Iterable
from difflib import get_close_matches

from bot.api import fold, reading

MOST_TEXT = 2400  # of all notes, so that the form can still show them
OTHER = "Notes"
_ALIKE = 0.8
_SHORTEST = 3


def is_a_slip(typed: str, known: Iterable[str], *, may_be_short: bool = False) -> bool:
    """A mistyped name must be refused, or its figure would be lost among the notes."""
    key, names = fold(typed)[:60], [fold(name) for name in known]
    is_cut = may_be_short and len(key) >= _SHORTEST and any(n.startswith(key) for n in names)
    return is_cut or bool(get_close_matches(key, names, 1, _ALIKE))


def add(notes: dict[str, str], label: str, text: str) -> None:
    """Under one label, each thing is said once."""
    label = next((each for each in notes if fold(each) == fold(label)), label)
    had = notes.get(label, "")
    if text and text not in (had, *reading.items(had)):
        notes[label] = f"{had}, {text}" if had else text


def feats(notes: dict[str, str]) -> list[str]:
    lists = (text for label, text in notes.items() if fold(label).endswith(("feat", "feats")))
    return [feat for text in lists for feat in reading.items(text)]
