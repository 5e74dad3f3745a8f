"""How an NPC fights when it plays by itself. The temperaments are in `data/temperaments.toml`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Model
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import Tables

USUAL, OF_PLAYERS = "guard", "agent"


class Temperament(Model):
    """The data file explains each field."""

    about: str
    keeps: int = 1
    holds: bool = False
    cover: int = 0
    brawls: bool = False
    subdues: bool = False
    attacks: int = 1
    picks: Literal["nearest", "wounded", "exposed"] = "nearest"
    throws: bool = False
    volleys: int = 0
    sprays: float = 0
    ambush: int = 8
    leads: bool = False
    follows: bool = False
    losses: float
    health: float = 0
    broken: Literal["flee", "give up"] = "flee"


class _Temperaments(Tables):
    FILE = "temperaments.toml"
    temperaments: dict[str, Temperament]


def known() -> dict[str, Temperament]:
    return _Temperaments.shipped().temperaments


def _checked(typed: str) -> str:
    if typed and fold(typed) not in known():
        raise ValueError(f"a temperament is one of {', '.join(known())}")
    return fold(typed)


TemperamentName: TypeAlias = Annotated[str, AfterValidator(_checked)]


class Tempered(Model):
    """For a game's sheet and its templates, so that whatever copies one keeps this too."""

    temperament: TemperamentName = ""


def name_of(game: Game, agent: Agent) -> str:
    sheet = game.peek_at(game.rules.sheet, agent.id)
    chosen = sheet.temperament if isinstance(sheet, Tempered) else ""
    return chosen or (USUAL if agent.is_npc else OF_PLAYERS)


def of(game: Game, agent: Agent) -> Temperament:
    return known()[name_of(game, agent)]


def give(game: Game, npc: Agent, name: str) -> None:
    sheet = game.one(game.rules.sheet, npc.id)
    if name and isinstance(sheet, Tempered):
        sheet.temperament = name
