"""Forming a Bond with a character, and refilling an empty one."""

from collections.abc import Iterable

from bot.api import Game, Refusal, count, fold, plain, tidy, unsigned, written
from bot.rules.danger.sheet import (
    MOST_BONDS,
    MOST_PAST_TYPES,
    Bond,
    Character,
    DangerSheet,
    built_agents,
)
from bot.rules.danger.tables import LONGEST_NAME, DangerSettings, DangerTables


def key(name: str) -> str:
    """Names and types that differ only in case or punctuation are the same."""
    return (fold(name) or unsigned(name))[:80]


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Each name by its key, as it was first spelled."""
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(key(name), name)
    return found


def characters(game: Game) -> dict[str, str]:
    """By key: the open roster, then the NPCs whom Bonds brought into the story."""
    names = [agent.codename for agent in game.roster() if not agent.hidden]
    names += [bond.name(game) for _, sheet in built_agents(game) for bond in sheet.bonds]
    return spellings(names)


def known_names(game: Game) -> list[str]:
    own = key(game.agent.codename) if game.agent else ""
    return [name for each, name in characters(game).items() if each != own]


def character(game: Game, typed: str, was: str = "") -> Character:
    """A hidden NPC's name is taken like any invented one, so that guessing it tells nothing.

    `was` is a name that was picked from a list, and stays its author's.
    """
    name = tidy(typed).strip('"@ ')
    agent = game.named(name)
    if agent is game.me:
        raise Refusal("A Bond is with someone else.")
    if agent and not agent.hidden:
        return Character(target_id=agent.id)
    written(name, "The character's name", LONGEST_NAME)
    invented = Character(target=was or game.sign(name))
    bond = find(game, game.one(DangerSheet, game.me.id), invented)
    invented.identity = bond.identity if bond else game.new_id()
    return invented


def find(game: Game, sheet: DangerSheet, other: Character) -> Bond | None:
    def is_theirs(bond: Bond) -> bool:
        if bond.identity and other.identity:
            return bond.identity == other.identity
        return key(bond.name(game)) == key(other.name(game))

    return next(filter(is_theirs, sheet.bonds), None)


def repeats(game: Game, sheet: DangerSheet) -> int:
    """How many of its Bonds have the name of an earlier one."""
    return len(sheet.bonds) - len({key(bond.name(game)) for bond in sheet.bonds})


def check_room(game: Game, sheet: DangerSheet) -> None:
    limit = game.one(DangerSettings).bond_limit
    if sheet.bond_points >= limit:
        raise Refusal(
            f"You hold {count(sheet.bond_points, 'Bond point')}. Spend them on rolls until you "
            f"hold fewer than {limit}, and you can form a Bond again."
        )


def check_may_form(game: Game, sheet: DangerSheet, other: Character) -> None:
    check_room(game, sheet)
    bond = find(game, sheet, other)
    if bond and bond.points:
        raise Refusal(
            f"Your Bond with {plain(bond.name(game))} still holds {count(bond.points, 'point')}. "
            "Once it is empty, you can refill it with a new type."
        )
    if bond is None and len(sheet.bonds) >= MOST_BONDS:
        raise Refusal(f"An agent has {MOST_BONDS} Bonds at most. Refill an empty one.")


def read_type(game: Game, sheet: DangerSheet, other: Character, typed: str, was: str = "") -> str:
    bond_type = written(tidy(typed), "A Bond's type", LONGEST_NAME)
    bond = find(game, sheet, other)
    if bond and key(bond.type) == key(bond_type):
        raise Refusal(
            f"That Bond ran empty as “{plain(bond.type)}”. It refills only with a new type."
        )
    is_suggested = bond_type in DangerTables.of(game).bond_types
    return bond_type if is_suggested else game.sign(bond_type, was)


def form(game: Game, sheet: DangerSheet, other: Character, bond_type: str, points: int) -> Bond:
    bond = find(game, sheet, other)
    if bond:
        bond.past_types = [*bond.past_types, bond.type][-MOST_PAST_TYPES:]
    else:
        bond = Bond(target=other.target, target_id=other.target_id, identity=other.identity)
        sheet.bonds = [*sheet.bonds[1 - MOST_BONDS :], bond]
    bond.type, bond.points = bond_type, points
    return bond
