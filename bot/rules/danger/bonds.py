"""Bonds: forming and refilling one, and the list of who is bound to whom."""

from collections.abc import Iterable
from typing import Annotated

from bot.api import Arg, Charted, Game, Refusal, Tie, count, fold, move, pick, plain, roster, tidy
from bot.api import Button, Notice, unsigned, written
from bot.rules.danger.models import Chain
from bot.rules.danger.sheet import MOST_BONDS, MOST_PAST_TYPES, Bond, Character
from bot.rules.danger.sheet import DangerSheet, built_agents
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


Known = Annotated[str, Arg(roster.LONGEST_CODENAME, suggest=known_names, free=True)]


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


def check_may_form(game: Game, sheet: DangerSheet, other: Character) -> None:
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
        bond = Bond(**other.model_dump())
        sheet.bonds = [*sheet.bonds[1 - MOST_BONDS :], bond]
    bond.type, bond.points = bond_type, points
    return bond


def line(game: Game, bond: Bond) -> str:
    history = "".join(f"{plain(past)} → " for past in bond.past_types)
    worth = count(bond.points, "point") if bond.points else "empty"
    return f"{plain(bond.name(game))}: {history}**{plain(bond.type) or '?'}** · {worth}"


def held(game: Game, sheet: DangerSheet) -> str:
    return f"{count(sheet.bond_points, 'Bond point')} (limit {game.one(DangerSettings).bond_limit})"


def ties(game: Game) -> list[Tie]:
    names = characters(game)  # one box for each, however their Bonds spell them
    return [
        Tie(
            agent.codename,
            names[key(bond.name(game))],
            "Bond" if bond.points else "Empty",
            f"{bond.type} ({bond.points})",
            Chain.TOPIC,
        )
        for agent, sheet in built_agents(game, living=True)
        for bond in sheet.bonds
    ]


@move("danger bonds", call="danger.bonds", label="Bonds", rank=32, acting_as=False)
def overview(game: Game, character: Known = "", picture: bool = False) -> Notice:
    """See who is bound to whom

    character: Only the Bonds of this one, or with them
    picture: Draw them too
    """
    name = character and _meant(game, character)

    def wanted(*names: str) -> bool:
        return not name or key(name) in map(key, names)

    fields = []
    for agent, sheet in built_agents(game, living=True):
        bonds = [bond for bond in sheet.bonds if wanted(agent.codename, bond.name(game))]
        if bonds:
            lines = "\n".join(f"• {line(game, bond)}" for bond in bonds)
            fields.append((f"{agent.codename} · {held(game, sheet)}", lines))
    text = (
        "Spend a Bond's points on your rolls. An empty one refills with a new type."
        if fields
        else f"No Bonds {f'with {plain(name)} ' if name else ''}yet. Form one with `/danger bond`."
    )
    arrows = [tie for tie in ties(game) if wanted(tie.source, tie.target)]
    if picture or name:
        return Charted(text, "Bonds", fields, arrows=arrows if picture else ())
    draw = [Button("Picture", overview.of(None, True))] if arrows else []
    return Notice(text, "Bonds", fields, draw, screen=overview.of())


def _meant(game: Game, typed: str) -> str:
    """A part of a name will do, if it is a part of no other."""
    names, wanted = characters(game), key(typed)
    if wanted in names:
        return names[wanted]
    holding = [name for each, name in names.items() if wanted in each]
    return holding[0] if len(holding) == 1 else pick(typed, holding or names.values(), "character")
