"""Cover, armor and conditions: which of them hold for someone, and what they add to a roll."""

from collections.abc import Collection
from typing import Annotated

from bot.api import Agent, Arg, Bearing, Condition, Game, Notice, Refusal, effects, fold, move
from bot.api import plain, terrain, tracker
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.sheet import SHAKEN, AgentSheet, own_sheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import among

COVER, ARMOR = "cover", "armor"  # families of effects
NO_ARMOR = "Nothing"


def of_sheet(tables: SpycraftTables, sheet: AgentSheet) -> list[Condition]:
    """Those that the rules apply by themselves."""
    holds = {
        "Fatigued": "fatigued" in sheet.conditions(),
        "Stunned": sheet.stunned,
        "Sprawled": sheet.sprawled,
        "Helpless": sheet.down,
        SHAKEN[sheet.shaken]: sheet.shaken,
    }
    names = {fold(name) for name, is_so in holds.items() if is_so}
    worn = (armor_of(tables, item) for item in sheet.gear if item.worn)
    return [*(e for e in tables.effects.ready if fold(e.name) in names), *filter(None, worn)]


def every(game: Game, agent: Agent) -> list[Condition]:
    own = of_sheet(SpycraftTables.of(game), sheet_of(game, agent.id))
    return list({each.name: each for each in (*own, *effects.placed(game, agent))}.values())


def has(game: Game, agent: Agent, names: list[str]) -> bool:
    return any(among(each.name, names) for each in every(game, agent))


def is_stunned(game: Game, agent: Agent) -> bool:
    return bool(sheet_of(game, agent.id).stunned or effects.has(game, agent, "Stunned"))


def terms(
    game: Game, agent: Agent, touch: effects.Touch, tags: Collection[str] = (), cover: str = ""
) -> list[tuple[str, int]]:
    """`cover` is for this roll alone, in place of any that they have."""
    given = SpycraftTables.of(game).effects_of(COVER).get(cover)
    everything = [each for each in every(game, agent) if not (given and each.kind == COVER)]
    return effects.strongest([*everything, *filter(None, [given])], touch, tags)


def lost_dexterity(game: Game, agent: Agent) -> int:
    """What being vulnerable takes off their Defense."""
    is_vulnerable = has(game, agent, SpycraftTables.of(game).fighting.vulnerable)
    return max(0, sheet_of(game, agent.id).modifier("dexterity")) * is_vulnerable


def cover_on_map(game: Game, agent: Agent, bearing: Bearing) -> str:
    """None for someone who has a cover effect, which is how the map is overruled."""
    table = SpycraftTables.of(game).fighting
    if any(each.kind == COVER for each in effects.placed(game, agent)):
        return ""
    names = {terrain.Cover.LIGHT: table.light_cover, terrain.Cover.HEAVY: table.heavy_cover}
    return names.get(bearing.cover, "")


def described(game: Game, agent: Agent) -> str:
    """For their sheet."""
    own = of_sheet(SpycraftTables.of(game), sheet_of(game, agent.id))
    lines = [f"*{plain(each.name)}* ({each.figures or plain(each.about)})" for each in own]
    return "\n".join(filter(None, [*lines, effects.described(game, agent)]))


def armor_of(tables: SpycraftTables, item: Item) -> Condition | None:
    known = tables.effects_of(ARMOR).values()
    return next((each for each in known if fold(each.name) == fold(item.name)), None)


def _wardrobe(game: Game) -> list[str]:
    tables = SpycraftTables.of(game)
    return [*(item.name for item in own_sheet(game).gear if armor_of(tables, item)), NO_ARMOR]


OwnArmor = Annotated[str, Arg.among(_wardrobe, "armor of yours", option="armor")]


@move("spycraft gear wear", by="agent", when=lambda game: _wardrobe(game) != [NO_ARMOR])
def wear(game: Game, name: OwnArmor) -> Notice:
    """Put on armor that you carry, or take it off

    armor: Such as your tactical vest, or Nothing
    """
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    if [item.name for item in sheet.gear if item.worn] == ([] if name == NO_ARMOR else [name]):
        raise Refusal(f"You are wearing {plain(name.lower())} already.")
    for item in sheet.gear:
        item.worn = item.name == name != NO_ARMOR
    game.topics.add(Wish.TOPIC)
    tracker.of(game).redraw(game, public=False)
    armor = armor_of(tables, Item(name=name))
    return Notice(
        f"You wear **{plain(name)}**: {armor.figures}." if armor else "You wear no armor."
    )


def can_stand_up(game: Game, agent: Agent) -> bool:
    sheet = sheet_of(game, agent.id)
    is_low = sheet.sprawled or has(game, agent, postures(game))
    return is_low and not (sheet.down or is_stunned(game, agent))


def postures(game: Game) -> list[str]:
    return [*SpycraftTables.of(game).fighting.grounded, "Crouched"]
