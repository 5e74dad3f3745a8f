"""The gear screen: what an agent carries, with the button that adds to each kind."""

from dataclasses import replace

from bot.api import Button, Game, Item, Notice, Refusal, button, command, count, money, move, plain
from bot.api import screen, shown
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.combat import attacks, conditions
from bot.rules.spycraft.gear import funds, inventory, outfitting, requests
from bot.rules.spycraft.sheet import own_sheet
from bot.rules.spycraft.tables import SpycraftTables

_WEAPON = outfitting.take_weapon.button("Take a weapon", "kind", "quality", "upgrade", "replaces")
_ITEM = outfitting.take.button("Take an item", "item", "category", "quantity")
_COMPUTER = outfitting.take_computer.button("Take a computer", "package", "name")
_VEHICLE = outfitting.take_vehicle.button(
    "Take a vehicle", "name", "tuning", "gadgets", "damage_save"
)


@move(forms.GEAR, by="agent", label="Gear", rank=40)
def show(game: Game) -> Notice:
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    shelves: dict[str, list[str]] = {}
    for item in sheet.gear:
        kinds = {
            "Weapons": item.category == "weapon",
            "Armor": conditions.armor_of(tables, item),
            "Gadgets": item.category == "gadget",
            "Computers": item.package,
            "Vehicles": item.category == "vehicle",
            "Other gear": item.origin != "kit",
        }
        shelf = next((name for name, fits in kinds.items() if fits), "")
        shelves.setdefault(shelf, []).append(inventory.described(tables, sheet, item))
    beside = {
        "Weapons": [_WEAPON],
        "Armor": [conditions.wear.button("Wear armor")] * conditions.wear.is_open(game),
        "Gadgets": [Button("Pick a gadget", _gadgets.of())],
        "Computers": [_COMPUTER],
        "Vehicles": [_VEHICLE],
        "Other gear": [_ITEM],
    }
    items = [Item(k, "\n".join(shelves.get(k, ["None."])), each) for k, each in beside.items()]
    pay = funds.spend.button("Pay", "amount", "purpose")
    items.append(Item("Money", money(funds.available(game, sheet)), [pay]))
    if sheet.contacts:
        ask = requests.from_contact.button("Ask a contact", "contact", "item", "category")
        items.append(Item("Contacts", plain(", ".join(sheet.contacts)), [ask]))
    rarer = [
        *([outfitting.drop.button("Drop")] if sheet.gear else []),
        attacks.attack.button("Save an attack", "save_as", "weapon", "modifier", "volleys"),
        funds.liquidate.button("Liquidate", "asset", "points"),
        command("Look up a weapon", "spycraft weapon", "name", "training"),
    ]
    specialty = sheet.specialty_gear(tables)
    free = f"Common items and {specialty} gear are" if specialty else "Common items are"
    text = f"{free} yours for the asking. The GM decides on the rest."
    return screen(show.of(), "Gear up", text, items, [replace(e, lower=True) for e in rarer])


def _picks(game: Game, gadget: str = "") -> Notice:
    sheet = own_sheet(game)
    used = len(inventory.gadget_picks(sheet))
    held = sum(item.name.startswith(gadget) for item in sheet.gear) if gadget else 0
    text = f"You have used {used} of your {count(sheet.level, 'gadget pick')}."
    return Notice(text, f"{gadget}: you carry {held}")


@button("spycraft.gadgets")
def _gadgets(game: Game) -> Notice:
    items = [
        Item(
            plain(name),
            plain(does),
            [Button("Take", shown.bind(_take.of(row), _picks(game, name)))],
        )
        for row, (name, does) in enumerate(SpycraftTables.of(game).gear.gadgets.items())
    ]
    return screen(_gadgets.of(), "Pick a gadget", _picks(game).text, items)


@button("spycraft.take-gadget")
def _take(game: Game, row: int) -> Notice:
    for name in list(SpycraftTables.of(game).gear.gadgets)[row : row + 1]:
        shown.check(game, _picks(game, name))
        return outfitting.take(game, name)
    raise Refusal("The list of gadgets has changed. Open it again.")
