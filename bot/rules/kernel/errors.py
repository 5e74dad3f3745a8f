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
