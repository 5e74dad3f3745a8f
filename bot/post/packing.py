"""Several letters in one request: entries of the GM channel, or the looks of one card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.engine.letters import Letter
from bot.engine.pages import MOST_CHARACTERS, size
from bot.rules.kernel.notices import Button, Menu

MOST_ENTRIES = 10  # a message's embeds
_MOST_BUTTONS = 25
_FRAME = 110  # a footer, and an entry's number


def fitting(letters: Sequence[Letter]) -> int:
    """How many of the first letters can share a post."""
    characters = buttons = 0
    for number, letter in enumerate(letters[:MOST_ENTRIES]):
        characters += size(letter.notice) + len(letter.heading) + _FRAME
        buttons += len(letter.notice.controls)
        if _stands_alone(letter) or characters > MOST_CHARACTERS or buttons > _MOST_BUTTONS:
            return max(number, 1)
    return min(len(letters), MOST_ENTRIES)


def looks(letters: Sequence[Letter]) -> list[Letter]:
    """The first and the later looks of its card, if it is one, up to any that deletes it."""
    first = letters[0]
    own = (each for each in letters if first.notice.card and is_look_of(each, first))
    return [] if first.rewrites else list(takewhile(lambda each: not each.deletes, own))


def is_look_of(letter: Letter, other: Letter) -> bool:
    return letter.stored_card == other.stored_card and not letter.rewrites


def merge(letters: Sequence[Letter]) -> tuple[list[str], list[Button | Menu]]:
    """Each entry's heading, and their buttons. Numbers tell apart those that read alike."""
    entry_of: dict[Button, int] = {}
    if len(letters) == 1:
        return [letters[0].heading], list(letters[0].notice.controls)
    for number, letter in enumerate(letters, 1):
        for control in letter.notice.controls:
            assert isinstance(control, Button)
            if not any(_does_the_same(control, known) for known in entry_of):
                entry_of[control] = number
    alike = Counter(control.label for control in entry_of)
    if max(alike.values(), default=1) == 1:
        return [letter.heading for letter in letters], list(entry_of)
    return [f"{number}. {letter.heading}" for number, letter in enumerate(letters, 1)], [
        replace(control, label=f"{control.label} ({number})")
        if alike[control.label] > 1
        else control
        for control, number in entry_of.items()
    ]


def _stands_alone(letter: Letter) -> bool:
    """A card is edited later, files belong under their own entry, and a menu fills a row."""
    notice = letter.notice
    return bool(notice.card or notice.files or letter.rewrites or notice.plain) or any(
        isinstance(c, Menu) for c in notice.controls
    )


def _does_the_same(one: Button, other: Button) -> bool:
    return (one.call, one.acting_as) == (other.call, other.acting_as)
