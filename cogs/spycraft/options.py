"""The options that Spycraft's commands share."""

from collections.abc import Callable, Iterable

from discord.app_commands import Namespace, Range, Transform

from bot.api import Game, Suggest, arguments, combatants, templates
from bot.rules.spycraft.combat import aiming, arms, conditions
from bot.rules.spycraft.conflicts import rides
from bot.rules.spycraft.gear import inventory, requests
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.skills import checking, research
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.views import house_rules


def _listed(names: Callable[[SpycraftTables], Iterable[str]], *, several: bool = False) -> Suggest:
    return Suggest(
        lambda game, _: names(SpycraftTables.of(game)),
        outside=lambda: names(SpycraftTables.shipped()),
        several=several,
        longest=300 if several else 100,
    )


def _own(names: Callable[[AgentSheet], Iterable[str]]) -> Suggest:
    return Suggest(lambda game, _: names(sheet_of(game, game.me.id)))


def _arms(game: Game, _typed: Namespace) -> list[str]:
    carried = sheet_of(game, game.agent.id).gear if game.agent else []
    any_weapon = list(SpycraftTables.of(game).weapons) if game.is_gm else []
    return [item.name for item in carried if item.weapon] + any_weapon


def _attacks(game: Game, typed: Namespace) -> list[str]:
    saved = sheet_of(game, game.agent.id).attacks if game.agent else []
    return list(dict.fromkeys([*(each.name for each in saved), arms.UNARMED, *_arms(game, typed)]))


def _wardrobe(game: Game, _typed: Namespace) -> list[str]:
    return conditions.wardrobe(SpycraftTables.of(game), sheet_of(game, game.me.id))


def _fighters(game: Game, typed: Namespace) -> list[str]:
    return list(dict.fromkeys([*combatants.groups(game), *arguments.others(game)]))


def _targets(game: Game, _typed: Namespace) -> list[str]:
    return aiming.target_names(game)


def _vehicles(game: Game, _typed: Namespace) -> list[str]:
    sheet = sheet_of(game, game.agent.id) if game.agent else AgentSheet()
    return list(rides.choices(SpycraftTables.of(game), sheet))


def _everyone(game: Game, _typed: Namespace) -> list[str]:
    game.require_gm()
    return [agent.codename for agent in sorted(game.roster(), key=lambda agent: agent.is_npc)]


Modifier = Range[int, -99, 99]
Dc = Range[int, 1, 99]
Amount = Range[int, 0, 9999]
Words = Range[str, 1, 100]
Someone = Transform[str | None, Suggest(lambda game, _: arguments.others(game))]
MaybeSeveral = Transform[
    str | None, Suggest(lambda game, _: arguments.others(game), several=True, longest=500)
]
Target = Transform[str, Suggest(_targets)]
MaybeTarget = Transform[str | None, Suggest(_targets)]
Targets = Transform[str, Suggest(_targets, several=True, longest=500)]
MaybeTargets = Transform[str | None, Suggest(_targets, several=True, longest=500)]
Skill = Transform[str | None, _listed(checking.names)]
RequiredSkill = Transform[str, _listed(checking.names)]
Party = Transform[str | None, Suggest(_everyone, several=True, longest=1000)]
Vehicle = Transform[str | None, Suggest(_vehicles)]
WeaponKind = Transform[str, _listed(lambda tables: tables.weapons)]
Grenade = Transform[str | None, _listed(lambda t: [k for k, w in t.weapons.items() if w.blast])]
Quality = Transform[str | None, _listed(lambda tables: tables.qualities)]
Upgrade = Transform[str | None, _listed(lambda tables: tables.upgrades)]
Package = Transform[str, _listed(lambda tables: tables.gear.packages)]
VehicleGadgets = Transform[str | None, _listed(lambda t: t.vehicles.gadgets, several=True)]
Catalogued = Transform[str, _listed(inventory.catalogue)]
Requested = Transform[
    str | None, _listed(lambda t: [requests.MONEY, *t.gear.resources, *t.weapons])
]
Secrecy = Transform[str, _listed(lambda tables: tables.research.levels)]
Source = Transform[str, _listed(lambda tables: [*tables.research.sources, research.CONTACTS])]
Grade = Transform[str, _listed(lambda tables: tables.subterfuge.dispositions)]
Topic = Transform[str | None, _listed(lambda _: house_rules.rules())]
Arm = Transform[str | None, Suggest(_arms)]
Attack = Transform[str | None, Suggest(_attacks)]
OwnArmor = Transform[str, Suggest(_wardrobe)]
Armor = Transform[str | None, _listed(lambda t: [*t.effects_of("armor"), conditions.NO_ARMOR])]
MaybeWeaponKind = Transform[str | None, _listed(lambda tables: tables.weapons)]
Role = Transform[str | None, Suggest(lambda game, _: templates.names(game))]
Fighters = Transform[str | None, Suggest(_fighters, several=True, longest=500)]
Carried = Transform[
    str, _own(lambda sheet: [i.name for i in sheet.gear] + [a.name for a in sheet.attacks])
]
Contact = Transform[str, _own(lambda sheet: sheet.contacts)]
