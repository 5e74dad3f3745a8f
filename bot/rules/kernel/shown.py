"""Binding a control to what was on its screen, so that it never acts on anything else.

The control carries a stamp of that screen. Its handler draws the screen again, and checks it.
"""

from zlib import crc32

from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import Call
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice

__all__ = ["bind", "bound", "check", "stamp"]
CHANGED = "That has changed since it was shown, so nothing was done. This is how it stands."


def stamp(subject: Notice) -> str:
    """Clients can read it, so the subject holds only what its readers see."""
    parts = (subject.title, subject.text, *(part for field in subject.fields for part in field))
    return f"{crc32(unsigned(chr(0).join(parts)).encode()) % 16**6:06x}"


def bind(call: Call, subject: Notice) -> Call:
    return replace(call, seen=stamp(subject))


def bound(screen: Notice) -> Notice:
    """The screen, with all of its controls bound to it."""
    controls = [replace(each, call=bind(each.call, screen)) for each in screen.controls]
    return replace(screen, controls=controls)


def check(game: Game, screen: Notice, *subjects: Notice) -> None:
    """Refuse with the screen as it now is, if the pressed control showed something else.

    Give `subjects` where the control was bound to a part of its screen: any of them will do.
    """
    seen, game.seen = game.seen, ""
    if seen and seen not in map(stamp, subjects or [screen]):
        raise Refusal(CHANGED).showing(screen)
