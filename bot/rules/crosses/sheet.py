"""An agent's sheet."""

from typing import Annotated

from pydantic import Field

from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Model
from bot.rules.core.errors import Refusal
from bot.rules.core.game import Game
from bot.rules.core.notices import Notice
from bot.rules.core.ruleset import Sheet
from bot.rules.core.text import money, plain
from bot.rules.crosses.tables import Kind

Level = Annotated[int, Field(ge=0, le=99)]
Special = Annotated[int, Field(ge=0, le=1)]
LowNumber = Annotated[int, Field(ge=0, le=4)]
Amount = Annotated[int, Field(ge=0, le=10**12)]


class Skills(Model):
    assassin: Level = 0
    defense: Level = 0
    hacker: Level = 0
    anti_hack: Level = 0
    theft: Level = 0
    anti_theft: Level = 0
    mind_power: Level = 0
    persuasion: int = Field(default=0, ge=0, le=4)
    fast_acting: int = Field(default=0, ge=0, le=4)
    black_market: Special = 0
    mafia_connection: Special = 0
    financial_intelligence: Special = 0


class Disadvantages(Model):
    brash: Special = 0
    over_cautious: int = Field(default=0, ge=0, le=3)
    bad_cover: Special = 0
    loud_mouth: Special = 0
    too_slow: Special = 0


class Items(Model):
    wire_tap: Amount = 0
    free_wire_tap: Amount = 0
    computer: Amount = 0
    safe_haven: Amount = 0
    bail_out: Amount = 0
    stable_contract: Amount = 0
    de_bugger: Amount = 0
    personal_file_bug: Amount = 0


class SpySheet(Sheet):
    KIND = "crosses-sheet"
    approved: bool = False
    government: str = Field(default="", max_length=60)
    profession: str = Field(default="", max_length=60)
    combat_pair: LowNumber = 0
    mind_pair: LowNumber = 0
    hack_pair: LowNumber = 0
    theft_pair: LowNumber = 0
    skills: Skills = Field(default_factory=Skills)
    disadvantages: Disadvantages = Field(default_factory=Disadvantages)
    items: Items = Field(default_factory=Items)
    cash: Amount = 0
    xp: Amount = 0
    confused: bool = False
    targets: list[str] = Field(default_factory=list)  # codenames that the GM lets them kill

    def pair(self, kind: Kind) -> tuple[int, int]:
        low = {
            "combat": self.combat_pair,
            "confuse": self.mind_pair,
            "hack": self.hack_pair,
            "theft": self.theft_pair,
        }[kind]
        return low, 9 - low


def label(key: str) -> str:
    return key.replace("_", " ").capitalize().replace("Anti ", "Anti-").replace("De bug", "De-bug")


def active_sheet(game: Game, agent: Agent) -> SpySheet:
    sheet = game.get(SpySheet, agent.id)
    if sheet and sheet.approved:
        return sheet
    if agent is game.agent:
        raise Refusal("Your agent needs the GM's approval first. Build one with `/spy create`.")
    raise Refusal(f"{agent.codename} is not in the field yet.")


def whole_file(agent: Agent, sheet: SpySheet) -> Notice:
    kinds: dict[str, Kind] = {
        "Combat": "combat",
        "Mind": "confuse",
        "Hack": "hack",
        "Theft": "theft",
    }
    pairs = " · ".join("{} **{}/{}**".format(name, *sheet.pair(k)) for name, k in kinds.items())
    return Notice(
        f"{plain(sheet.government)} {plain(sheet.profession)}\n{pairs}",
        title=agent.codename,
        fields=[
            ("Skills", _listed(sheet.skills)),
            ("Disadvantages", _listed(sheet.disadvantages)),
            ("Items", _listed(sheet.items)),
            ("Cash", money(sheet.cash)),
            ("XP", str(sheet.xp)),
        ],
    )


def _listed(levels: Model) -> str:
    return ", ".join(f"{label(key)} {level}" for key, level in levels if level) or "none"
