"""How a rule says no."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.rules.kernel.notices import Notice


class Refusal(Exception):
    """The action changes nothing. The message tells the person why, and what to do instead."""

    screen: Notice | None = None  # shown under the message, with its buttons

    def showing(self, screen: Notice) -> Refusal:
        self.screen = screen
        return self


class NeedsAgreement(Refusal):
    """The action would give away more than its maker may expect. It runs again if they agree."""

    def __init__(self, warning: str, label: str) -> None:
        super().__init__(warning)
        self.label = label  # of the button that agrees


class UnknownName(Refusal):
    """With the nearest names. Where it was typed into a move, each becomes a button."""

    def __init__(self, problem: str, hint: str, typed: str, guesses: list[str]) -> None:
        super().__init__(f"{problem} {hint}")
        self.asked = f"{problem} Did you mean:"
        self.typed, self.guesses = typed, guesses
        self.can_retry = False
