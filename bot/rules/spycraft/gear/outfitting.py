"""Gearing up. What the rules grant is taken at once, and the GM may deny it; the rest is asked."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.api import GM, MOST_OPTIONS, Arg, Button, Game, Notice, Refusal, approvals, button, count
from bot.api import move, pick, plain, reading, shown, step
from bot.rules.spycraft.combat import weapons
from bot.rules.spycraft.combat.weapons import Arm, WeaponKind
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.gear.items import Item, Tuning, new_weapon
from bot.rules.spycraft.models import Swap, Wish
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.sheet import AgentSheet, own_sheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables, Vehicles, from_tables
from bot.rules.spycraft.values import Amount, Category, Figure, Modifier, NewName, capital, signed

MOST_WISHES = 12
Quality = Annotated[str, from_tables(lambda tables: tables.qualities, "weapon quality")]
Upgrade = Annotated[str, from_tables(lambda tables: tables.upgrades, "weapon upgrade")]
Package = Annotated[str, from_tables(lambda tables: tables.gear.packages, "package")]
Gadgets = Annotated[str, from_tables(lambda t: t.vehicles.gadgets), Arg(300, several=True)]


@move("spycraft gear take", by="agent")
def take(
    game: Game,
    name: inventory.ItemName,
    category: Category | None = None,
    quantity: Annotated[int, Arg.between(1, 99)] = 1,
) -> Notice:
    """Take a gadget, grenades, specialty gear or a common item

    item: From the list, or anything else
    category: If it is not on the list
    quantity: How many
    """
    tables = SpycraftTables.of(game)
    item = inventory.named_item(tables, name, category)
    if len(keys := inventory.weapons_meant(tables, name, category)) > 1:
        rows, held = list(tables.weapons), _held(game)
        calls = {key: _take_kind.of(rows.index(key), quantity) for key in keys}
        kinds = [
            Button(capital(k), shown.bind(c, replace(held, title=k))) for k, c in calls.items()
        ]
        text = f"Which kind does {game.me.codename} take?"
        return Notice(text, "There are several", controls=kinds[:MOST_OPTIONS])
    item.quantity = quantity
    return _acquire(game, item)


def _held(game: Game) -> Notice:
    wishes = len(game.all(Wish, lambda wish: wish.agent == game.me.id))
    gear = count(len(own_sheet(game).gear), "item")
    return Notice(f"You carry {gear}, and wait for {wishes}. To take another, ask for it again.")


@button("spycraft.take-kind")
def _take_kind(game: Game, row: int, quantity: int) -> Notice:
    for key in list(SpycraftTables.of(game).weapons)[row : row + 1]:
        shown.check(game, _held(game), replace(_held(game), title=key))
        return replace(take(game, key, None, quantity), in_place=True)
    raise Refusal("The weapon table has changed. Ask for it again.")


@move("spycraft gear weapon", by="agent")
def take_weapon(
    game: Game, kind: WeaponKind, quality: Quality = "", upgrade: Upgrade = "", replaces: Arm = ""
) -> Notice:
    """Take a weapon, or swap one from your kit

    kind: Its category
    quality: One quality
    upgrade: One upgrade
    replaces: The kit weapon that you leave behind
    """
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    item = new_weapon(tables, kind)
    item.quality, item.upgrade = quality, upgrade
    if replaces:
        old = carried(sheet, replaces)
        if not _may_swap(tables, old, item):
            raise Refusal(
                "A gun of the standard kit swaps for a gun, and a hand weapon for a hand weapon. "
                "A Bag of Guns has a pistol, and a rifle or submachine gun."
            )
        sheet.gear.remove(old)
        item.origin = old.origin
        if not game.is_gm:
            item.tag = game.add(Swap(item=old)).id
    return _acquire(game, item)


def _may_swap(tables: SpycraftTables, old: Item, new: Item) -> bool:
    before, after = tables.weapons.get(old.weapon), tables.weapons[new.weapon]
    if before is None or after.blast:
        return False
    if old.origin == "bag":
        sorts = {before.proficiency, after.proficiency}
        return len(sorts) == 1 or sorts == {"rifle", "submachine gun"}
    return old.origin == "kit" and bool(before.shots) == bool(after.shots)


@move("spycraft gear computer", by="agent")
def take_computer(game: Game, package: Package, name: NewName = "Laptop") -> Notice:
    """Take a computer

    package: What it is built for
    name: If not a laptop
    """
    note = {"intrusion": "has a virus program", "security": "weakens viruses"}.get(package, "")
    return _acquire(game, Item(name=name, category="electronics", package=package, note=note))


def tuned(
    table: Vehicles, tuning: Tuning | None, acceleration: int | None, top_speed: int | None
) -> list[str]:
    """A vehicle's figures from the book, as its tuning leaves them."""
    fast = tuning == "fast"
    quicker, faster = table.fast_acceleration * fast, table.fast_percent * fast
    notes: list[str] = [tuning] if tuning else []
    if acceleration is not None:
        notes.append(f"Acceleration {acceleration + quicker}")
    elif fast:
        notes.append(f"Acceleration +{quicker}")
    if top_speed is not None:
        notes.append(f"Top Speed {top_speed * (100 + faster) // 100}")
    elif fast:
        notes.append(f"Top Speed +{faster}%")
    return notes


@move("spycraft gear vehicle", by="agent")
def take_vehicle(
    game: Game,
    name: NewName,
    tuning: Tuning | None = None,
    gadgets: Gadgets = "",
    acceleration: Figure | None = None,
    top_speed: Amount | None = None,
    damage_save: Modifier | None = None,
    terrain: Literal["ground", "water", "air"] | None = None,
) -> Notice:
    """Take a vehicle

    name: What it is, with any free touches. A chase shows this to everyone
    tuning: For a Wheelman
    gadgets: If it is tricked out
    acceleration: From the book
    top_speed: From the book
    damage_save: From the book
    terrain: If its name does not tell
    """
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    table, named = tables.vehicles, reading.items(gadgets)
    fitted = list(dict.fromkeys(pick(each, table.gadgets, "vehicle gadget") for each in named))
    tuning = tuning or ("tricked out" if fitted else None)
    if tuning and not sheet.agent_class(tables).tunes_vehicles:
        raise Refusal("Only a Wheelman customizes a vehicle.")
    room = sheet.level // table.gadget_divisor if tuning == "tricked out" else 0
    if len(fitted) > room:
        raise Refusal(f"A {tuning} vehicle of yours has room for {count(room, 'gadget')}.")
    item = Item(name=name, category="vehicle", gadgets=fitted, terrain=terrain)
    item.tough, notes = tuning == "tough", tuned(table, tuning, acceleration, top_speed)
    if damage_save is not None or item.tough:
        save = (damage_save or 0) + table.tough_save * item.tough
        item.damage_save = None if damage_save is None else save
        notes.append(f"Damage Save {signed(save)}")
    item.note = ", ".join(notes)
    return _acquire(game, item)


def carried(sheet: AgentSheet, typed: str) -> Item:
    by_name = {item.name: item for item in sheet.gear}
    return by_name[pick(typed, by_name, "item of yours")]


def _droppable(game: Game) -> list[str]:
    return [each.name for each in own_sheet(game).gear] + [a.name for a in own_sheet(game).attacks]


@move("spycraft gear drop", by="agent", when=_droppable)
def drop(game: Game, typed: Annotated[str, Arg(suggest=_droppable, option="item")]) -> Notice:
    """Leave something behind, or forget a saved attack

    item: What
    """
    sheet = own_sheet(game)
    if saved := weapons.saved_as(sheet, typed):
        sheet.attacks.remove(saved)
        return Notice(f"The attack **{plain(saved.name)}** is forgotten.")
    item = carried(sheet, typed)
    if item.origin == "control" and item.category == "gadget" and not game.is_gm:
        raise Refusal("Control assigned that gadget to one of your picks. Ask the GM.")
    sheet.gear.remove(item)
    game.topics.add(Wish.TOPIC)
    return Notice(f"You no longer have **{plain(item.name)}**.")


def _entitlement(tables: SpycraftTables, sheet: AgentSheet, item: Item) -> str:
    """Why they may simply have it, if they may."""
    specialty = sheet.specialty_gear(tables)
    if sheet.stripped:
        return ""
    if item.origin in ("kit", "bag"):
        return "a swap"
    if item.category == "common":
        return "a common item"
    has_pick = len(inventory.gadget_picks(sheet)) < sheet.level
    if item.category == "gadget" and has_pick and item.quantity == 1:
        item.origin = "pick"
        return f"gadget pick {len(inventory.gadget_picks(sheet)) + 1} of {sheet.level}"
    spying = item.category == "surveillance" and specialty in ("electronics", "tradecraft")
    if item.category == specialty or spying:
        return "specialty gear"
    if item.category == "gadget" and has_pick:
        raise Refusal("Each gadget takes a pick of its own. Take them one at a time.")
    if item.category == "gadget":
        raise Refusal(f"You have used your {count(sheet.level, 'gadget pick')}. Drop one first.")
    return ""


def _acquire(game: Game, item: Item) -> Notice:
    tables, sheet, name = SpycraftTables.of(game), own_sheet(game), game.me.codename
    if game.is_gm:
        return Notice(f"{name} has {inventory.hand_over(game, sheet, item)}.")
    if reason := _entitlement(tables, sheet, item):
        item.tag = item.tag or game.new_id()
        got = inventory.hand_over(game, sheet, item)
        costs = {"Deny for a die": 1, "Not common": 0} if item.category == "common" else {"Deny": 0}
        denials = [Button(label, _deny.of(sheet.id, item.tag, n)) for label, n in costs.items()]
        game.log(Notice(f"Takes {got}: {reason}.", controls=denials if item in sheet.gear else []))
        return Notice(f"You have {got}: {reason}.", "Geared up")
    wanted = inventory.described(tables, sheet, item)
    why = "It is no specialty of theirs."
    why = "They have been stripped of their gear." if sheet.stripped else why
    if len(game.all(Wish, lambda wish: wish.agent == sheet.id)) >= MOST_WISHES:
        raise Refusal(f"{MOST_WISHES} items of yours wait for the GM already.")
    wish = game.add(Wish(agent=sheet.id, item=item))
    request = Notice(f"{wanted}\n{why}", f"{name} asks for gear")
    approve, reject = _judge.of(wish.id, True), _judge.of(wish.id, False)
    approvals.ask(game, wish, request, approve=approve, reject=reject)
    text = f"I have asked the GM for {wanted}, and will DM you their answer."
    return Notice(text, controls=[Button("Withdraw", _withdraw.of(wish.id))])


@button("spycraft.withdraw-gear")
def _withdraw(game: Game, wish_id: str) -> Notice:
    wish = game.need(Wish, wish_id)
    if wish.agent != game.me.id:
        raise Refusal("That is not yours to withdraw.")
    game.remove(wish, approvals.WITHDRAWN)
    game.skip_log()
    back = _swap_back(game, wish.agent, wish.item)
    return Notice(f"You no longer ask for **{plain(wish.item.name)}**.{back}", in_place=True)


def _swap_back(game: Game, agent_id: str, item: Item) -> str:
    """Return what it replaced, if anything, and say so."""
    swap = game.get(Swap, item.tag)
    if swap is None:
        return ""
    game.remove(swap)
    return f" You have {inventory.hand_over(game, sheet_of(game, agent_id), swap.item)} again."


@step("spycraft.judge-gear")
def _judge(game: Game, wish_id: str, approved: bool) -> None:
    wish = game.need(Wish, wish_id)
    game.remove(wish)
    agent_id, item = wish.agent, wish.item
    if approved:
        text = f"You have {inventory.hand_over(game, sheet_of(game, agent_id), item)}."
    else:
        text = f"The GM says no to **{plain(item.name)}**.{_swap_back(game, agent_id, item)}"
    inventory.tell_of_gear(game, agent_id, text)
    game.skip_log()


@button("spycraft.deny-gear")
def _deny(game: Game, agent_id: str, tag: str, dice: int) -> Notice:
    game.require_gm("deny gear")
    sheet = sheet_of(game, agent_id)
    item = next((each for each in sheet.gear if each.tag == tag), None)
    if item is None:
        raise Refusal("They no longer have that.")
    pools.spend(game, GM, dice)
    game.topics.add(Wish.TOPIC)
    sheet.gear.remove(item)
    text = f"The GM denies you **{plain(item.name)}**.{_swap_back(game, agent_id, item)}"
    inventory.tell_of_gear(game, agent_id, text)
    game.skip_log()
    return Notice(f"Denied. You have {pools.dice_count(pools.left(game, GM))}.")
