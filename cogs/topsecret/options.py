"""The options of `/topsecret`, and what each suggests."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from discord.app_commands import Namespace, Range, Transform

from bot.api import Game, Suggest, templates
from bot.rules.topsecret.agents import assets
from bot.rules.topsecret.combat import attacks, stance
from bot.rules.topsecret.missions import scenes
from bot.rules.topsecret.rolls import tasks
from bot.rules.topsecret.rolls.attempts import DIFFICULTIES
from bot.rules.topsecret.rolls.dice import HIGHEST_TENSION, LUCKY, SIDES
from bot.rules.topsecret.sheet import AgentSheet, asset_label
from bot.rules.topsecret.tables import ATTRIBUTES, LONGEST_NAME, TRADECRAFTS, TopSecretTables

_DICE = [f"d{sides}" for sides in SIDES]


def _own_sheet(game: Game) -> AgentSheet | None:
    return game.get(AgentSheet, game.agent.id) if game.agent else None


def _skills(names: Sequence[str]) -> Any:
    def suggest(game: Game, _typed: Namespace) -> Sequence[str | tuple[str, str]]:
        if sheet := _own_sheet(game):
            return [(f"{name} d{sheet.die(name)}", name) for name in names]
        return _DICE if game.agent is None else names

    return suggest


def _third_dice(game: Game, _typed: Namespace) -> list[str | tuple[str, str]]:
    sheet = _own_sheet(game)
    carried = [(asset_label(asset), asset.name) for asset in sheet.kit()] if sheet else []
    return [*carried, *DIFFICULTIES, *(_DICE if game.is_gm else ())]


def _or_dice(source: Any) -> Suggest:
    def suggest(game: Game, typed: Namespace) -> list[str | tuple[str, str]]:
        return list(dict.fromkeys([*_DICE, *source(game, typed)]))

    return Suggest(suggest, outside=lambda: _DICE)


def _weapons(game: Game, _typed: Namespace) -> list[str]:
    return list(attacks.weapons(_own_sheet(game) or AgentSheet()))


def _everyone(game: Game, _typed: Namespace) -> list[str]:
    game.require_gm()
    return [agent.codename for agent in game.roster()]


def _templates(game: Game, _typed: Namespace) -> list[tuple[str, str]]:
    roles = {npc.name: npc.role for npc in TopSecretTables.of(game).npcs}
    return [(f"{name}: {roles.get(name, 'your own')}", name) for name in templates.names(game)]


def _shelf(kind: str) -> Suggest:
    def suggest(game: Game, _typed: Namespace) -> list[str]:
        game.require_gm()
        return [each.name for each in scenes.shelf(game, kind)]

    return Suggest(suggest, longest=LONGEST_NAME)


def _cards(game: Game, _typed: Namespace) -> list[str]:
    return [asset.name for asset in assets.on_offer(game)]


def _ready_agents(game: Game, _typed: Namespace) -> list[str]:
    return [agent.name for agent in TopSecretTables.of(game).agents]


OwnAttribute: TypeAlias = Transform[str | None, Suggest(_skills(ATTRIBUTES))]
OwnTradecraft: TypeAlias = Transform[str | None, Suggest(_skills(TRADECRAFTS))]
ThirdDie: TypeAlias = Transform[str | None, Suggest(_third_dice)]
AttributeDie: TypeAlias = Transform[str, _or_dice(_skills(ATTRIBUTES))]
TradecraftDie: TypeAlias = Transform[str, _or_dice(_skills(TRADECRAFTS))]
AssetDie: TypeAlias = Transform[str, _or_dice(_third_dice)]
Opponent: TypeAlias = Transform[str | None, Suggest(lambda game, _: stance.opponents(game))]
Weapon: TypeAlias = Transform[str | None, Suggest(_weapons)]
Someone: TypeAlias = Transform[str, Suggest(_everyone)]
Several: TypeAlias = Transform[str, Suggest(_everyone, several=True, longest=1000)]
Cards: TypeAlias = Transform[str | None, Suggest(_cards, several=True, longest=400)]
ReadyName: TypeAlias = Transform[str | None, Suggest(_ready_agents)]
TemplateName: TypeAlias = Transform[str, Suggest(_templates)]
SceneName: TypeAlias = Transform[str | None, _shelf("scene")]
MissionName: TypeAlias = Transform[str | None, _shelf("mission")]
Task: TypeAlias = Range[str, 1, tasks.LONGEST_TASK]
Briefing: TypeAlias = Range[str, 1, 1500]
Level: TypeAlias = Range[int, LUCKY, HIGHEST_TENSION]
