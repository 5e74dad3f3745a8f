"""Who is bound to whom, as a list and as the arrows of a picture."""

from bot.api import Agent, Game, Notice, Tie, count, pick, plain
from bot.rules.danger.agents.bonds import characters, key
from bot.rules.danger.models import Chain
from bot.rules.danger.sheet import Bond, DangerSheet, built_agents
from bot.rules.danger.tables import DangerSettings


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
        for agent, sheet in _holders(game)
        for bond in sheet.bonds
    ]


def overview(game: Game, codename: str | None) -> tuple[Notice, list[Tie]]:
    """The list, and the arrows for its picture: everyone's, or those that touch one character."""
    name = _meant(game, codename) if codename else None

    def wanted(*names: str) -> bool:
        return name is None or key(name) in map(key, names)

    fields = []
    for agent, sheet in _holders(game):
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
    return Notice(text, "Bonds", fields), arrows


def _meant(game: Game, typed: str) -> str:
    """A part of a name will do, if it is a part of no other."""
    names, wanted = characters(game), key(typed)
    if wanted in names:
        return names[wanted]
    holding = [name for each, name in names.items() if wanted in each]
    return holding[0] if len(holding) == 1 else pick(typed, holding or names.values(), "character")


def _holders(game: Game) -> list[tuple[Agent, DangerSheet]]:
    return [(agent, sheet) for agent, sheet in built_agents(game) if agent.in_play]
