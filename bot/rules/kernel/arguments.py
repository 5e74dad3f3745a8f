"""The arguments of a move. Each type reads, limits and signs what is typed, and suggests values.

    Name = Annotated[str, Arg.line(40)]
    Known = Annotated[Cell, Arg(read=find, suggest=known)]

A plain `bool`, `int`, `str`, `Literal` or `File` needs no `Arg`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeAlias, Union, get_args, get_origin

from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, File, Option, Question
from bot.rules.kernel.reading import pick, span, whole_number, written, yes_or_no
from bot.rules.kernel.text import one_line

__all__ = ["everyone", "others"]
Suggestions: TypeAlias = Iterable[str | tuple[str, str]]  # values, or (label, value) pairs
LONGEST_CHOICE = 100
_LONGEST_ANSWER = 4000
_ONE_LINE = 200


@dataclass(frozen=True)
class Arg:
    most: int | None = None  # of a number, or of a text's length
    least: int | None = None
    read: Callable[[Game, str], object] | None = None  # turns the text into what the rule takes
    suggest: Callable[[Game], Suggestions] | None = None  # other options are in `game.filled`
    outside: Callable[[], Suggestions] = tuple  # for someone in no campaign
    several: bool = False  # a list, with commas
    free: bool = False  # other text than the suggestions will do, so a form shows no menu
    choices: Mapping[str, str] | Sequence[str] = ()  # values, each with its label if it has one
    signs: Callable[[Game, str, str], str] | None = None
    one_line: bool = False
    option: str = ""  # what people call it, where that is not the parameter's name

    @classmethod
    def between(cls, least: int | None, most: int | None) -> Self:
        return cls(most, least)

    @classmethod
    def line(cls, most: int, **more: Any) -> Self:
        """Someone's words, signed, on one line."""
        return cls(most, signs=Game.sign, one_line=True, **more)

    @classmethod
    def prose(cls, most: int, **more: Any) -> Self:
        """Someone's words, signed."""
        return cls(most, signs=Game.sign, **more)

    @classmethod
    def confided(cls, most: int, **more: Any) -> Self:
        """Someone's words in a field that promises privacy."""
        return cls(most, signs=Game.confide, **more)

    @classmethod
    def stored(cls, kind: type[Entity]) -> Self:
        """An entity, whose id a button carries."""
        return cls(read=lambda game, key: game.need(kind, key))

    @classmethod
    def among(cls, options: Callable[[Game], Iterable[str]], what: str, **more: Any) -> Self:
        """One of these names, or the value under it if they are a mapping's keys."""

        def read(game: Game, typed: str) -> object:
            found = options(game)
            name = pick(typed, found, what)
            return found[name] if isinstance(found, Mapping) else name

        return cls(read=read, suggest=options, **more)


_BARE = Arg()


@dataclass(frozen=True)
class Parameter:
    """One argument of one move, as people see it."""

    name: str  # in Python
    hint: str = ""  # without one it is never asked for, and only a button can carry it
    label: str = ""
    required: bool = True
    kind: type = str  # as it arrives: str, int, bool or File
    arg: Arg = _BARE

    @classmethod
    def of(cls, name: str, annotation: Any, *, required: bool) -> Self:
        kind, arg = _unwrapped(annotation)
        if get_origin(kind) is Literal:
            kind, arg = str, replace(arg, choices=get_args(kind))
        return cls(name, kind=str if arg.read else kind, arg=arg, required=required)

    @property
    def key(self) -> str:
        """Its option's name. A trailing underscore, as in `from_`, is dropped."""
        return self.arg.option or self.name.rstrip("_")

    @property
    def title(self) -> str:
        return self.label or self.key.replace("_", " ").capitalize()

    @property
    def most(self) -> int | None:
        usual = 1000 if self.arg.several else LONGEST_CHOICE
        return self.arg.most or usual if self.arg.suggest else self.arg.most

    @property
    def choices(self) -> Mapping[str, str]:
        listed = self.arg.choices
        return listed if isinstance(listed, Mapping) else {each: each for each in listed}

    def checked(self, typed: object) -> object:
        """Discord checks a command's options, but nothing that comes by button or form."""
        least, most = self.arg.least, self.most
        if self.kind is bool:
            return yes_or_no(str(typed), self.title)
        if self.kind is int:
            number = whole_number(str(typed), self.title)
            if least is not None and number < least:
                raise Refusal(f"{self.title} is {least:,} at least.")
            if most is not None and number > most:
                raise Refusal(f"{self.title} is {most:,} at most.")
            return number
        if not isinstance(typed, str):
            return typed
        text = written(typed, self.title, most)
        return pick(text, self.choices, self.title.lower()) if self.choices else text

    def read(self, game: Game, typed: object, was: str = "") -> object:
        """What the rule gets. A value that has been read already passes as it is."""
        value = self.checked(typed)
        if not isinstance(value, str):
            return value
        text = one_line(value) if self.arg.one_line else value
        text = self.arg.signs(game, text, was) if self.arg.signs else text
        return self.arg.read(game, text) if self.arg.read else text

    def question(self, game: Game, shown: object = None, *, free: bool = False) -> Question:
        """`shown` is what the form begins with."""
        begun = ("yes" if shown else "no") if isinstance(shown, bool) else str(shown)
        begun = "" if shown is None or self.kind is File else begun
        offered = self._offered(game, free=free)
        limit = min(self.most or _LONGEST_ANSWER, _LONGEST_ANSWER) if self.kind is str else 20
        return Question(
            self.key,
            self.title,
            self.hint,
            "" if offered else begun,
            self.required,
            long=limit > _ONE_LINE and not (self.arg.suggest or self.arg.one_line),
            limit=limit,
            options=[Option(value, label, chosen=value == begun) for value, label in offered],
            most=max(len(offered), 1) if self.arg.several else 1,
            upload=self.kind is File,
        )

    def _offered(self, game: Game, *, free: bool) -> list[tuple[str, str]]:
        """The values and labels of a menu, if one can hold all that may be typed."""
        if self.kind is bool:
            return [("yes", "Yes"), ("no", "No")]
        if not self.arg.suggest or free or self.arg.free:
            return list(self.choices.items())
        try:
            found = dict(labelled(self.arg.suggest(game)))
        except Refusal:
            return []
        return list(found.items()) if len(found) < MOST_OPTIONS else []


def labelled(suggestions: Suggestions) -> list[tuple[str, str]]:
    """Each value that Discord can offer, with its label."""
    pairs = ((each, each) if isinstance(each, str) else each for each in suggestions)
    found = dict.fromkeys((unsigned(value), label) for label, value in pairs)
    return [pair for pair in found if 0 < len(pair[0]) <= LONGEST_CHOICE]


def _unwrapped(annotation: Any) -> tuple[Any, Arg]:
    """The type inside `Annotated[...]` and `... | None`, with its `Arg`. A later one amends it."""
    if get_origin(annotation) is Annotated:
        inner, *marks = get_args(annotation)
        kind, arg = _unwrapped(inner)
        for mark in (each for each in marks if isinstance(each, Arg)):
            arg = replace(arg, **{k: v for k, v in vars(mark).items() if v != getattr(_BARE, k)})
        return kind, arg
    if get_origin(annotation) in (Union, UnionType):
        return _unwrapped(next(each for each in get_args(annotation) if each is not NoneType))
    return annotation, _BARE


def others(game: Game) -> list[str]:
    """The codenames that this person's lists show, but for their own."""
    return [agent.codename for agent in game.listed() if agent is not game.agent]


def everyone(game: Game) -> list[str]:
    """For a GM: all who have not left, NPCs first."""
    game.require_gm()
    agents = game.all(Agent, lambda agent: agent.status != "left")
    return [agent.codename for agent in sorted(agents, key=lambda agent: not agent.is_npc)]


def playable(game: Game) -> list[str]:
    """Those whom this person can act as."""
    if game.plays_several:
        return [agent.codename for agent in game.own if agent.in_play]
    return everyone(game)


def _anyone(game: Game, typed: str) -> Agent:
    return game.find_agent(typed, anyone=True)


Other: TypeAlias = Annotated[Agent, Arg(read=Game.find_agent, suggest=others)]
Living: TypeAlias = Annotated[Agent, Arg(read=Game.find_agent, suggest=everyone)]  # for a GM
Anyone: TypeAlias = Annotated[Agent, Arg(read=_anyone, suggest=everyone)]  # or dead, or gone
ById: TypeAlias = Annotated[Agent, Arg.stored(Agent)]
Span: TypeAlias = Annotated[timedelta, Arg(40, read=lambda _, typed: span(typed))]
