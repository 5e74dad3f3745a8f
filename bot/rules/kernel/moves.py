"""A move is declared once, on its rule. Its command, form, button and checks follow from that.

    @move("cell create", paused=True)
    def create(game: Game, name: Name, members: Agents) -> Notice:
        '''Found a cell: mail to its name reaches every member

        name: Only its members and the GM see it
        members (Who is in it): Their codenames, with commas
        '''

The docstring is what people read: a summary, then a hint for each argument, with a form's label
in brackets. A name with a dot, such as "cell.rename", makes a button and a form with no command.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import getdoc, signature
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypedDict, TypeVar, Unpack

from bot.rules.kernel import names
from bot.rules.kernel.arguments import Parameter
from bot.rules.kernel.calls import Call, button, declare, fits, name_of
from bot.rules.kernel.campaign import PRIVATE
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal, UnknownName
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Filled, Form, Question, Reply, Style

__all__ = ["FILLED", "answers", "offered", "open_to", "questions"]
P = ParamSpec("P")
R = TypeVar("R", bound=Reply)
T = TypeVar("T")
RUN, FILLED = declare("do"), declare("do.filled")
FREE = "~"  # before an option's name: ask for it in words, though it has suggestions
MOVES: dict[str, Move[..., Any]] = {}
_HINT = re.compile(r"^(\w+)(?: \((.+?)\))?: (.+)$", re.MULTILINE)
_OUTDATED = "That button no longer does anything."
_ACTING_AS = "Another character of yours or, for the GM, anyone"


class Terms(TypedDict, total=False):
    """What `move` takes beside the name. `Move` explains each."""

    by: Literal["anyone", "agent", "gm", "lead"]
    needs: Callable[[Game], object]
    when: Callable[[Game], object]
    acting_as: bool
    paused: bool
    ended: bool
    floods: bool
    private: bool
    label: str
    asks: Sequence[str]
    style: Style
    rank: int
    title: Callable[..., str]
    shows: Callable[..., Mapping[str, object]]
    call: Call | str


@dataclass(frozen=True, eq=False)
class Move(Generic[P, R]):
    name: str
    rule: Callable[Concatenate[Game, P], R]  # alone, with no checks and nothing read
    # "agent" is a living one, for whom a GM may act. For "lead", see `Game.leads`.
    by: str = "anyone"
    needs: Callable[[Game], object] | None = None  # refuses while the move is not open
    when: Callable[[Game], object] | None = None  # whether it is worth offering now
    acting_as: bool = True  # its command has that option, unless it is the GM's
    paused: bool = False  # it may be made during a pause
    ended: bool = False  # and after the end
    floods: bool = False  # it counts against its sender's rate of mail
    private: bool = False  # it is between the GM and one player, and left out of the debrief
    label: str = ""  # of its button. With one, `/play` offers it.
    asks: Sequence[str] | None = None  # what its button asks for; by default, all that it must
    style: Style = "secondary"
    rank: int = 50  # lower comes first in `/play`
    # These two get the game and the arguments that a button carries, once they are read.
    title: Callable[..., str] | None = None  # of its form
    shows: Callable[..., Mapping[str, object]] | None = None  # what its form begins with
    call: Call | str = ""  # a name for `of`, where it has a command too

    def __call__(self, game: Game, /, *given: object, **named: object) -> R:
        """Make the move as a person does, with its arguments as they are typed."""
        names_typed = {k: v for k, v in named.items() if isinstance(v, str) and self._is_name(k)}
        for wrong, right in game.cause.meant:
            names_typed = {k: v.replace(wrong, right, 1) for k, v in names_typed.items()}
        try:
            return self._make(game, given, named | names_typed)
        except UnknownName as unknown:
            unknown.can_retry = any(unknown.typed in each for each in names_typed.values())
            raise

    def _is_name(self, key: str) -> bool:
        return any(each.key == key and each.arg.suggest for each in self.parameters)

    def _make(self, game: Game, given: Sequence[object], named: dict[str, object]) -> R:
        self.admit(game)
        game.allow(*(("paused",) if self.paused else ()), *(("ended",) if self.ended else ()))
        game.can_flood |= self.floods
        game.topics |= {PRIVATE} if self.private else set()
        values = self._read(game, given)
        shows = None if self.is_command else self.shows
        was = _with_carried(shows, game, *values.values()) if shows else {}
        for each in self.parameters[len(given) :]:
            typed = named.pop(each.key if each.key in named else each.name, None)
            if each.kind is File and typed is None:
                typed = next(iter(game.filled.files), None)
            if typed not in (None, ""):
                values[each.name] = each.read(game, typed, str(was.get(each.key, "")))
            elif each.required:
                raise Refusal(f"{each.title} cannot be empty.")
        if named:
            raise Refusal(_OUTDATED)
        rule: Callable[..., R] = self.rule
        return rule(game, **values)

    def admit(self, game: Game) -> None:
        """Refuse whoever may not make it now."""
        if self.is_gms:
            deed = re.split("[,;:]", self._summary)[0]
            require = game.require_gm if self.by == "gm" else game.require_lead
            require(deed[0].lower() + deed[1:])
        elif self.by == "agent":
            game.me  # noqa: B018  # it refuses anyone else
        if self.needs:
            self.needs(game)

    def is_open(self, game: Game) -> bool:
        if not game.rules.owns(self.rule) or (self.is_gms and game.is_gm and game.agent):
            return False
        try:
            self.admit(game)
            return self.when is None or bool(self.when(game))
        except Refusal:
            return False

    def of(self, *carried: str | int | bool | None) -> Call:
        """For a button. It asks for the arguments that follow these, and then makes the move."""
        if self.is_command and not self.call:
            raise TypeError(f"give /{self.name} a `call`, or use its `button`")
        return Call(name_of(self.call or self.name), carried)

    def button(
        self, label: str = "", *asked: str, style: Style | None = None, **fixed: object
    ) -> Button:
        """As `command`. With no options named, it asks for those of `asks` that are not fixed."""
        label, style = label or self.label, style or self.style
        if (self.call or not self.is_command) and not (asked or fixed):
            return Button(label, self.of(), style)
        usual = (key for key in self._asked(0) if key.lstrip(FREE) not in fixed)
        return command(label, self.name, *(asked or usual), style=style, **fixed)

    def form(self, game: Game, asked: Sequence[str], send: Call, *carried: object) -> Form:
        self.admit(game)
        known = self._read(game, carried).values()
        shown = _with_carried(self.shows, game, *known) if self.shows else {}
        title = _with_carried(self.title, game, *known) if self.title else self.label
        return Form(title or self._summary, questions(game, self.parameters, asked, shown), send)

    @property
    def is_command(self) -> bool:
        return "." not in self.name

    @property
    def is_gms(self) -> bool:
        return self.by in ("gm", "lead")

    @property
    def description(self) -> str:
        text = self._summary
        return f"GM: {text[0].lower()}{text[1:]}" if self.is_gms else text

    @property
    def acting_as_hint(self) -> str:
        """Empty where its command has no such option."""
        usual = _ACTING_AS if self.acting_as and not self.is_gms else ""
        return self._hints.get("acting_as", ("", usual))[1]

    @cached_property
    def parameters(self) -> list[Parameter]:
        found = []
        for each in list(signature(self.rule, eval_str=True).parameters.values())[1:]:
            bare = Parameter.of(each.name, each.annotation, required=each.default is each.empty)
            label, hint = self._hints.get(bare.key, ("", ""))
            found.append(replace(bare, label=label, hint=hint))
        return found

    @cached_property
    def _summary(self) -> str:
        return (getdoc(self.rule) or self.label).partition("\n")[0]

    @cached_property
    def _hints(self) -> dict[str, tuple[str, str]]:
        lines = (getdoc(self.rule) or "").partition("\n")[2]
        return {key: (label, hint) for key, label, hint in _HINT.findall(lines)}

    def _read(self, game: Game, given: Sequence[object]) -> dict[str, object]:
        """An optional one that is left out keeps its place, with its default."""
        if len(given) > len(self.parameters):
            raise Refusal(_OUTDATED)
        defaults = signature(self.rule).parameters if None in given or "" in given else {}
        return {
            each.name: defaults[each.name].default
            if typed in (None, "") and not each.required
            else each.read(game, typed)
            for each, typed in zip(self.parameters[: len(given)], given, strict=True)
        }

    def _asked(self, carried: int) -> Sequence[str]:
        rest = (each for each in self.parameters[carried:] if each.hint)
        usual = [each.key for each in rest if each.required or not self.is_command]
        return usual if self.asks is None else self.asks

    def _pressed(self, game: Game, *carried: str | int | bool | None) -> Reply:
        if asked := self._asked(len(carried)):
            send = Call(f"{self.of().name}.sent", carried, game.seen)
            return self.form(game, asked, send, *carried)
        return self(game, *carried)

    def _sent(self, game: Game, *carried: str | int | bool | None) -> Reply:
        if not (asked := self._asked(len(carried))):
            raise Refusal(_OUTDATED)
        return self(game, *carried, **answers(game.filled, asked))


def _with_carried(function: Callable[..., T], game: Game, *carried: object) -> T:
    if not fits(function, game, *carried):
        raise Refusal(_OUTDATED)
    return function(game, *carried)


def move(
    name: str | Call, **terms: Unpack[Terms]
) -> Callable[[Callable[Concatenate[Game, P], R]], Move[P, R]]:
    def register(rule: Callable[Concatenate[Game, P], R]) -> Move[P, R]:
        made = Move(name_of(name), rule, **terms)
        if MOVES.setdefault(made.name, made) is not made:
            raise ValueError(f"two moves are named {made.name}")
        if made.call or not made.is_command:
            button(made.of())(made._pressed)
            button(f"{made.of().name}.sent")(made._sent)
        return made

    return register


def open_to(game: Game) -> list[Move[..., Any]]:
    """All that this person might do now, likeliest first. It rests on what they may know."""
    return [each for each in _by_rank() if each.is_open(game)]


def offered(game: Game) -> list[Move[..., Any]]:
    """Those of them that `/play` shows."""
    return [each for each in _by_rank() if each.label and each.is_open(game)]


def _by_rank() -> list[Move[..., Any]]:
    return sorted(MOVES.values(), key=lambda each: (each.rank, each.name))


def command(
    label: str, name: str, *asked: str, style: Style = "secondary", **fixed: object
) -> Button:
    """Any command as a button. `asked` names up to five options. With none, it runs at once.

    An option with suggestions becomes a menu of them. Write `~name` where any text will do.
    """
    options = [*asked, *(f"{key}={value}" for key, value in fixed.items())]
    return Button(label, RUN.of(name, ",".join(options)), style)


def asked_and_fixed(options: str) -> tuple[list[str], dict[str, str]]:
    """Reads what `command` wrote."""
    parts = [part.partition("=") for part in options.split(",") if part]
    return [key for key, sign, _ in parts if not sign], {k: v for k, sign, v in parts if sign}


def questions(
    game: Game, known: Sequence[Parameter], asked: Sequence[str], shown: Mapping[str, object]
) -> list[Question]:
    by_key = {each.key: each for each in known}
    if not all(key.lstrip(FREE) in by_key for key in asked):
        raise Refusal(_OUTDATED)
    wanted = ((by_key[key.lstrip(FREE)], key.startswith(FREE)) for key in asked)
    return [each.question(game, shown.get(each.key), free=free) for each, free in wanted]


def answers(filled: Filled, asked: Sequence[str]) -> dict[str, str]:
    """A form's answers, as they would be typed into a command."""
    keys = (key.lstrip(FREE) for key in asked)
    picked = {key: [each for each in filled.picks(key) if each.strip()] for key in keys}
    return {key: names.as_list(p) if p[1:] else p[0] for key, p in picked.items() if p}


@button(RUN)
def _run(game: Game, name: str, options: str) -> Reply:
    asked, fixed = asked_and_fixed(options)
    if not asked:
        return _send(game, name, options)
    game.filled = replace(game.filled, values={key: [value] for key, value in fixed.items()})
    return _called(game, name).form(game, asked, Call(FILLED.name, (name, options), game.seen))


@button(FILLED)
def _send(game: Game, name: str, options: str) -> Reply:
    asked, fixed = asked_and_fixed(options)
    reply: Reply = _called(game, name)(game, **fixed | answers(game.filled, asked))
    return reply


def _called(game: Game, name: str) -> Move[..., Any]:
    if name not in MOVES or not game.rules.owns(MOVES[name].rule):
        raise Refusal("That belongs to another game.")
    return MOVES[name]
