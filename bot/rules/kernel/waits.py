"""Whatever play waits for: a prompt, a turn, or anything else that a game names."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.rules.kernel.notices import Button, Menu


@dataclass(frozen=True)
class Wait:
    """Those whom it is for are notified once, reminded if it lasts, and find it in `/play`."""

    key: str  # the same for as long as it lasts; a new key notifies afresh
    who: Sequence[str]  # agents' ids, or GM
    title: str
    controls: Sequence[Button | Menu] = ()
    room: int | None = None  # where it is public, so that they can be mentioned there
    text: str = ""
    deadline: datetime | None = None
    cover: str = ""  # as a notice's
    in_reply: bool = False  # whoever opens it for themselves has its buttons, wherever they are
    aside: str = ""  # a public line for its note
