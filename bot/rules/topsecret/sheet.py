"""The player mat: dice, assets, hit points and Fortune."""

from collections.abc import Iterable
from itertools import count

from pydantic import Field

from bot.api import Agent, Game, Refusal, Sheet, fold, plain, shorten, tactics
from bot.rules.topsecret import tables
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, Asset, Profile

MOST_HP = 99


class AgentSheet(Sheet, Profile, tactics.Tempered):
    KIND = "topsecret-sheet"
    hp: int = Field(default=6, ge=0, le=MOST_HP)
    fortune: int = Field(default=1, ge=0, le=9)
    impaired: bool = False
    assets: list[Asset] = Field(default_factory=list, max_length=tables.MOST_ASSETS)
    committed: bool = False  # has rolled this scene, so changing dice or assets needs approval
    subdues: bool = False  # rather than kills, on winning hand to hand
    offstage: bool = False  # an NPC of an earlier scene, who fights only if named

    def kit(self) -> list[Asset]:
        return told_apart(self.assets)

    def carried(self, kind: tables.Kind) -> list[Asset]:
        """Best first."""
        return sorted((a for a in self.kit() if a.kind == kind), key=lambda asset: -asset.die)

    def tools_for(self, tradecraft: str) -> list[Asset]:
        return [tool for tool in self.carried("tool") if not tool.suits or tradecraft in tool.suits]

    def retrain(self, profile: Profile) -> None:
        """Take these dice, and keep the damage taken."""
        self.hp = hp_after_new_pulse(self, profile.pulse)
        for name in Profile.model_fields:
            setattr(self, name, getattr(profile, name))

    def condition(self) -> str:
        notes = [f"HP {self.hp}/{self.pulse}", f"Fortune {self.fortune}"]
        return " · ".join([*notes, "impaired"] if self.impaired else notes)


def told_apart(assets: Iterable[Asset]) -> list[Asset]:
    """Assets are chosen by name, so a repeated one gets a number. Erasing can make two alike."""
    found: dict[str, Asset] = {}
    for asset in assets:
        name, numbers = asset.name, count(2)
        while fold(name) in found:
            name = f"{shorten(asset.name, tables.LONGEST_NAME - 3)} {next(numbers)}"
        found[fold(name)] = asset.model_copy(update={"name": name})
    return list(found.values())


def hp_after_new_pulse(sheet: AgentSheet, pulse: int) -> int:
    return sheet.hp and min(max(sheet.hp + pulse - sheet.pulse, 1), MOST_HP)


def sheet_of(game: Game, agent: Agent) -> AgentSheet:
    """An NPC whom nobody has described rolls a d6 for everything."""
    sheet = game.one(AgentSheet, agent.id) if agent.is_npc else game.get(AgentSheet, agent.id)
    if sheet is None:
        raise Refusal(f"{agent.codename} has no dice yet. `/topsecret agent` picks a ready agent.")
    return sheet


def own_sheet(game: Game) -> AgentSheet | None:
    return game.get(AgentSheet, game.agent.id) if game.agent else None


def has_dice(game: Game, agent: Agent) -> bool:
    return agent.is_npc or game.get(AgentSheet, agent.id) is not None


def players(game: Game) -> list[Agent]:
    """Those in play who have their dice."""
    return [a for a in game.roster() if not a.is_npc and game.get(AgentSheet, a.id)]


def condition_line(game: Game, agent: Agent) -> str:
    return f"**{agent.codename}** · {sheet_of(game, agent).condition()}"


def asset_lines(assets: list[Asset]) -> str:
    lines = (f"• **{plain(e.label)}** ({e.uses}) {plain(e.text)}".rstrip() for e in assets)
    return "\n".join(lines) or "None."


def dice_fields(profile: Profile) -> list[tuple[str, str]]:
    return [
        ("Attributes", profile.dice_line(ATTRIBUTES)),
        ("Tradecraft", profile.dice_line(TRADECRAFTS)),
    ]
