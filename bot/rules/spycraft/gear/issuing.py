"""Gear from Control: issued, restocked or taken away."""

from typing import Literal

from bot.api import Game, Notice, fold, plain
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, new_weapon, standard_kit, stow
from bot.rules.spycraft.models import Wish
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Category


def resupply(game: Game, sheet: AgentSheet) -> None:
    tables = SpycraftTables.of(game)
    sheet.stripped = False

    def slot(item: Item) -> str | bool:
        """A kit's gun may have been swapped for any gun, and a knife for any hand weapon."""
        weapon = tables.weapons.get(item.weapon)
        return bool(weapon.shots) if weapon else fold(item.name)

    held = [slot(item) for item in sheet.gear if item.origin == "kit"]
    for item in standard_kit(tables):
        if slot(item) in held:
            held.remove(slot(item))
        elif len(sheet.gear) < MOST_ITEMS:
            stow(sheet.gear, item)
    refill(tables, sheet)


def refill(tables: SpycraftTables, sheet: AgentSheet) -> None:
    """Ammunition, and repairs."""
    for item in sheet.gear:
        item.damage = 0
        if item.weapon in tables.weapons:
            full = new_weapon(tables, item.weapon)
            item.loaded, item.spare = full.loaded, full.spare


def kit(game: Game, codename: str, event: Literal["stripped", "safe house"]) -> Notice:
    game.require_gm("do that")
    game.topics.add(Wish.TOPIC)
    agent = game.find_agent(codename)
    sheet = sheet_of(game, agent.id)
    if event == "stripped":
        taken = ", ".join(plain(item.name) for item in sheet.gear) or "nothing"
        sheet.gear, sheet.stripped, sheet.comms = [], True, False
        text = f"You are stripped of your gear, and have no communications. Taken: {taken}."
    else:
        resupply(game, sheet)
        sheet.comms = True
        text = "A safe house: you have your kit, ammunition and specialty gear again."
    game.tell(agent, Notice(text, "News of your gear"))
    game.skip_log()
    return Notice(text, agent.codename)


def give(
    game: Game, codename: str, name: str, category: Category | None, power: int | None
) -> Notice:
    game.require_gm("assign gear")
    agent = game.find_agent(codename)
    sheet = sheet_of(game, agent.id)
    item = inventory.named_item(SpycraftTables.of(game), game.sign(name), category, "control")
    item.power, picks, instead = power, inventory.gadget_picks(sheet), ""
    own = [each for each in picks if each.origin == "pick"]
    if item.category == "gadget" and own and len(picks) >= sheet.level:
        sheet.gear.remove(own[-1])
        instead = f", in place of {plain(own[-1].name)}"
    text = f"Control issues {inventory.hand_over(game, sheet, item)}{instead}."
    game.tell(agent, Notice(text, "News of your gear"))
    game.skip_log()
    return Notice(text, agent.codename)
