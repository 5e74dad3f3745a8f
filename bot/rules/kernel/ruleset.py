"""What a game tells the shared mechanisms about itself."""

from __future__ import annotations

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.resources import files
from pkgutil import walk_packages
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Button, Item, Menu, Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.waits import Wait

if TYPE_CHECKING:
    from bot.rules.kernel.prompts import Prompt


Pace: TypeAlias = Literal["live", "post"]
_SHARED = ("bot.rules.features.", "bot.rules.dice.")


def _as_pace(typed: object) -> object:
    return "post" if isinstance(typed, str) and fold(typed) in ("bypost", "playbypost") else typed


class Sheet(Entity):
    """An agent's figures, under the agent's id. Every field has a default and its bounds."""


class Settings(Entity):
    """Where tables really differ. Every field has a default and a description."""

    pace: Annotated[Pace | None, BeforeValidator(_as_pace)] = Field(
        default=None, description="live or post. Choosing one sets every clock of the game."
    )
    joining: Literal["open", "approval", "closed"] = Field(
        default="open", description="open, approval (the GM decides) or closed."
    )
    seats: int = Field(default=0, ge=0, le=500, description="The most players. 0 is no limit.")
    characters: int = Field(
        default=1, ge=1, le=10, description="How many living agents one person may play."
    )


class HouseTables(Entity):
    """A GM's own version of the ruleset's data file."""

    KIND = "house-tables"
    toml: str = ""


class Tables(Model):
    """The shape of a ruleset's data file. Campaigns share the loaded value: never change it."""

    FILE: ClassVar[str]
    PACKAGE: ClassVar[str] = "data"  # where that file lies

    @classmethod
    def of(cls, game: Game) -> Self:
        house = game.get(HouseTables, ONLY)
        return cls.read(house.toml if house else shipped_text(cls.FILE, cls.PACKAGE))

    @classmethod
    def shipped(cls) -> Self:
        return cls.read(shipped_text(cls.FILE, cls.PACKAGE))

    @classmethod
    def read(cls, toml: str) -> Self:
        tables = _read_tables(cls, toml)
        assert isinstance(tables, cls)
        return tables


@cache
def shipped_text(name: str, package: str = "data") -> str:
    return (files(package) / name).read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _read_tables(shape: type[Tables], toml: str) -> Tables:
    return shape.model_validate(tomllib.loads(toml))


@dataclass(frozen=True)
class Tie:
    """An arrow between two names. Arrows of one kind, such as "tap", share a colour.

    `topic` is what leaves it out of the debrief, where that is not its kind.
    """

    source: str
    target: str
    kind: str
    label: str = ""
    topic: str = ""


@dataclass(frozen=True)
class Charted(Notice):
    """A reply to which the cogs add a picture of these arrows."""

    arrows: Sequence[Tie] = ()


class Ruleset(ABC):
    key: str  # stored with each campaign
    title: str
    colour: int
    command: str  # such as "/spy"
    player_help: str
    gm_help: str
    sheet: type[Sheet]
    settings: type[Settings]
    tables: type[Tables]
    cogs = ""  # the module with its `COGS`; by default `cogs.<key>`
    scene = ""  # the module with its demo's `opening` and `ending`; by default a shipped one
    package = ""  # what a host installs to get it; the registry fills this in
    stores = ""  # anything more that the notice at joining must own up to
    anonymous = False  # players must not learn whose a codename is, or which are NPCs
    paces: ClassVar[Mapping[Pace, Mapping[str, Any]]] = {}  # the settings that each pace sets
    pace_words: ClassVar[Mapping[Pace, str]] = {}  # what each pace means, in a sentence
    pitch = ""  # for the first post: what the game is, and how long it takes
    has_secrets = True  # if not, mail and the casebook sit a level down in `/play`
    reads_rooms = False  # it needs the Message Content intent
    # Each name, and the call of its message's button.
    long_presses: ClassVar[Mapping[str, str]] = {}
    plays_without_gm = False  # the bot can run it for a table
    solo_starts: ClassVar[Mapping[str, str]] = {}  # each button of `/solo`, with what it begins
    takes_seed = True  # if not, `/solo` refuses one
    counts_moves = False  # its solo game calls `without_gm.spend_move`, so deadlines can pass
    usual_pace: Pace = "live"  # how patient the bot is until the GM chooses
    story: ClassVar[type[Model] | None] = None  # the shape of its part of a story file
    usual_die = ""  # such as "1d20": what `/roll` adds a figure to, when one is named alone
    while_away = "What waits for you takes its default when its time is up."

    def owns(self, function: Callable[..., object]) -> bool:
        """Whether a move or a listener is shared, or lies in this game's package."""
        return f"{function.__module__}.".startswith(self._packages)

    @cached_property
    def _packages(self) -> tuple[str, ...]:
        modules = (each.__module__ for each in type(self).__mro__)
        own = (f"{name.rpartition('.')[0] or name}." for name in modules)
        return (*_SHARED, *own, f"{self.cogs or f'cogs.{self.key}'}.")

    def warm_up(self) -> None:
        """Read any data that is slow at first, beside its `Tables`. It runs once, in a thread."""

    @abstractmethod
    def first_step(self, game: Game, agent: Agent) -> Notice:
        """What a new agent does next."""

    @abstractmethod
    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        """The whole sheet, for its owner or a GM."""

    def gm_first_step(self, game: Game) -> Notice:
        """What the GM of a new campaign does next."""
        return Notice(self.gm_help, title=f"Running {self.title}")

    def founder_first_step(self, game: Game) -> Notice:
        """What the founder of a campaign that the bot runs does next, beside joining it."""
        return Notice()

    def start_solo(self, game: Game, choice: str, seed: str) -> Notice:
        """Make `game.me` ready and begin. `choice` is of `solo_starts`, and `seed` may be empty."""
        raise NotImplementedError

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        """For a player who had left, and has their agent again."""
        return Notice(f"{self.status(game, agent)}\n`/play` shows what you can do.".strip())

    def status(self, game: Game, agent: Agent) -> str:
        """How the agent stands, in one line for its player."""
        return ""

    def figures(self, game: Game, agent: Agent) -> Mapping[str, int | str]:
        """The numbers or dice of their sheet that its player may name in `/roll`."""
        return {}

    def moves(self, game: Game, agent: Agent) -> Sequence[Button | Menu]:
        """Buttons for `/play`, ahead of those of the open moves that have a `label`."""
        return self.first_step(game, agent).controls

    def moves_when_dead(self, game: Game, agent: Agent) -> Sequence[Button | Menu]:
        """In place of joining again."""
        return ()

    def next_step(self, game: Game, agent: Agent) -> str:
        """The title of `/play` while nothing waits for them, such as "Find the courier"."""
        return ""

    def missions(self, game: Game, agent: Agent) -> Sequence[Item]:
        """For their casebook: their work as they know it, the current first."""
        return ()

    def gm_moves(self, game: Game) -> Sequence[Button | Menu]:
        """The same for the GM."""
        return self.gm_first_step(game).controls

    def waits(self, game: Game) -> Sequence[Wait]:
        """What play waits for beside prompts and turns. It only looks, after every action."""
        return ()

    def behind(self, game: Game, prompt: Prompt) -> str:
        """What the GM's desk adds to a prompt: that which its reader may not know."""
        return ""

    def on_away(self, game: Game, agent: Agent) -> None:
        """The agent's player has gone away. Their prompts' `if_away` is already applied."""

    def on_new_deadline(self, game: Game, prompt: Prompt) -> None:
        """The prompt's deadline has moved: redraw any other card that shows it."""

    def desk(self, game: Game) -> list[tuple[str, str]]:
        """The state of play for the GM's desk, as a few named lines."""
        return []

    def ties(self, game: Game) -> list[Tie]:
        """Who stands how to whom, secrets included, for the GM's picture."""
        return []

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        """Refuse a GM's edit that the campaign's tables do not allow."""

    def after_edit(self, game: Game) -> None:
        """A GM changed a sheet or a setting: bring live cards up to date."""

    def is_listed(self, game: Game, agent: Agent) -> bool:
        """Whether players' lists show them yet. They can be named all the same."""
        return True

    def on_exit(self, game: Game, agent: Agent) -> None:
        """The agent died or left: settle whatever involves them."""

    def groups(self, game: Game) -> Mapping[str, Sequence[Agent]]:
        """The living agents of each side that a GM can address by name. Sides may be secret."""
        return {}

    def npc_roles(self, game: Game) -> Sequence[str]:
        """What `/gm npc` suggests for `role`."""
        return ()

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        """Give a new NPC all that it needs to play, and say what. `role` is as typed, or empty."""
        return ""

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet | None:
        """For a story file: fresh, and naming no player."""
        return game.get(self.sheet, npc.id)

    def kept_sheet(self, game: Game, agent: Agent) -> Sheet | None:
        """For the next season, with nothing of the finished story. With none, they start afresh."""
        return self.npc_sheet(game, agent)

    def save_story(self, game: Game) -> Model | None:
        """What the GM has prepared beside handouts, NPCs and news, as a `story`."""
        return None

    def made_by_story(self, game: Game) -> Sequence[Entity]:
        """NPCs and news that stay out of a story file, since its own part makes them again."""
        return ()

    def load_story(self, game: Game, story: Any) -> str:
        """Add what the campaign lacks of it, and say what, such as "3 missions"."""
        return ""

    def after_speech(self, game: Game, room: int, text: str) -> None:
        """`game.me` has said this with `/say`."""

    def check_parting(self, game: Game, agent: Agent) -> None:
        """Refuse if they may not part with a unique handout now."""

    def fewest_recipients(self, game: Game, sender: Agent) -> int:
        """How many agents this one's mail to agents must go to."""
        return 1

    def dress_mail(self, game: Game, mail: Mail, recipient: Agent, notice: Notice) -> Notice:
        """The mail as this recipient gets it."""
        return notice

    def after_mail(self, game: Game, mail: Mail) -> None:
        """The mail is on its way: intercept it."""


def import_all(package: str) -> None:
    """Declares the entities, moves and listeners of every module in it."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
