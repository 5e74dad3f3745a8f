"""Calls that outlive the process: what a button, a form, a prompt or a timer will run.

A call is stored by name, in the database and in messages already sent. Never rename one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from bot.rules.kernel.game import Game
    from bot.rules.kernel.notices import Reply

__all__ = ["STEPS"]
P = ParamSpec("P")
R = TypeVar("R", bound="Reply")
_signature = cache(signature)


@dataclass(frozen=True)
class Call:
    name: str
    args: tuple[str | int | bool | None, ...] = ()
    seen: str = ""  # what its control showed: see `shown`

    def run(self, game: Game) -> Reply:
        game.seen = self.seen
        reply: Reply = STEPS[self.name](game, *self.args)
        return reply

    def of(self, *args: str | int | bool | None) -> Call:
        return Call(self.name, args)


def fits(function: Callable[..., object], *args: object) -> bool:
    """Whether it can be called so. A button from an earlier release may carry other arguments."""
    try:
        _signature(function).bind(*args)
    except TypeError:
        return False
    return True


def declare(name: str) -> Call:
    """A call that is defined elsewhere: in a cog, or in a module that imports this one.

    Its definition takes this in place of a name, as in `@button(BUILD)`.
    """
    DECLARED.add(name)
    return Call(name)


@dataclass(frozen=True)
class Step(Generic[P, R]):
    name: str
    function: Callable[Concatenate[Game, P], R]
    pressable: bool
    guests: bool

    def __call__(self, game: Game, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(game, *args, **kwargs)

    def takes(self, args: Sequence[object]) -> bool:
        return fits(self.function, None, *args)

    def of(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        """This step with its arguments, to run later. They are positional strings and numbers."""
        if kwargs:
            raise TypeError("a stored call takes positional arguments only")
        stored: tuple[Any, ...] = args
        return Call(self.name, stored)


STEPS: dict[str, Step[..., Any]] = {}
DECLARED: set[str] = set()


@dataclass(frozen=True)
class _Registrar:
    name: str
    pressable: bool = False
    guests: bool = False

    def __call__(self, function: Callable[Concatenate[Game, P], R]) -> Step[P, R]:
        if self.name in STEPS:
            raise ValueError(f"two steps are named {self.name}")
        STEPS[self.name] = registered = Step(self.name, function, self.pressable, self.guests)
        return registered


def name_of(call: str | Call) -> str:
    return call if isinstance(call, str) else call.name


def step(name: str | Call) -> _Registrar:
    """For a timer or a prompt's choice. Its arguments stay in the store and may be secret."""
    return _Registrar(name_of(name))


def button(name: str | Call, *, guests: bool = False) -> _Registrar:
    """For a button, menu or form. Clients can read its arguments, and it checks who pressed."""
    return _Registrar(name_of(name), pressable=True, guests=guests)
