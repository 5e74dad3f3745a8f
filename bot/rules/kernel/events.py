"""What happens in one topic and matters to others. A topic subscribes with `@on(Kind)`.

A game's listeners hear only of that game's campaigns.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity

if TYPE_CHECKING:
    from bot.rules.kernel.game import Game
    from bot.rules.kernel.prompts import Prompt

__all__ = ["Asked", "Back", "Ending", "Joined", "NewSeason", "NpcMade", "Paused", "Renamed"]
E = TypeVar("E")
Listener: TypeAlias = Callable[["Game", E], None]
LISTENERS: defaultdict[type, list[Listener[Any]]] = defaultdict(list)


@dataclass(frozen=True)
class Paused:
    """The clocks have stopped, or started again."""


@dataclass(frozen=True)
class DeadlinesMoved:
    """By a pause, an undo or an outage. Whatever shows one is drawn again."""

    keys: Collection[str]  # of their timers


@dataclass(frozen=True)
class Back:
    """An agent's player is no longer away."""

    agent: Agent


@dataclass(frozen=True)
class Renamed:
    agent: Agent
    former: str


@dataclass(frozen=True)
class Joined:
    """A player has a new agent, and is about to be welcomed."""

    agent: Agent


@dataclass(frozen=True)
class NpcMade:
    """However it was made. It has no sheet yet."""

    npc: Agent


@dataclass(frozen=True)
class Asked:
    """A prompt has opened. If it waits for an NPC who plays, they can take it up."""

    prompt: Prompt


@dataclass(frozen=True)
class Ending:
    """The campaign is about to end, however that came about."""


@dataclass(frozen=True)
class NewSeason:
    """The last story is cleared away, and the kept agents have their sheets."""


@dataclass(frozen=True)
class Removed:
    entity: Entity
    note: str  # for the place of any buttons that were about it


def on(kind: type[E]) -> Callable[[Listener[E]], Listener[E]]:
    def subscribe(listener: Listener[E]) -> Listener[E]:
        LISTENERS[kind].append(listener)
        return listener

    return subscribe
