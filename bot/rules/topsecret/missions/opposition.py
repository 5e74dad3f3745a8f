"""A narrated fight is cut to the team as it stands, whether that is one agent or six."""

from collections.abc import Sequence
from math import sqrt

from bot.api import Agent, Game, board, missions, tracker
from bot.rules.topsecret.missions import npcs
from bot.rules.topsecret.sheet import AgentSheet, sheet_of
from bot.rules.topsecret.tables import Approach, TopSecretTables

_USUAL_HIT = 3.5  # in hit points, which is also what a lucky escape saves
_WITHOUT_A_GUN = 0.6  # of their blows are struck: they must come to grips first
_LEAST = 0.6  # of an enemy's strength, for which it is worth bringing them in


def fair(
    game: Game,
    operation: missions.Operation[Approach],
    team: Sequence[Agent],
    enemies: Sequence[Agent],
) -> list[Agent]:
    """The cast in its order, and then reserves, up to the tables' share of the team's strength.

    The last starts hurt, if they would be too much whole. Those who are left keep out of it.
    """
    tables = TopSecretTables.of(game)
    room = tables.balance.share * sum(strength(sheet_of(game, agent), 3) for agent in team)
    chosen: list[Agent] = []
    for npc in enemies:
        if not chosen or room >= _LEAST * strength(sheet_of(game, npc)):
            room -= _cut_down(sheet_of(game, npc), room)
            chosen.append(npc)
        else:
            board.lift(game, npc)
    for member in tables.balance.reserves:
        whole = strength(npcs.sheet_for(game, member))
        least = whole * (_LEAST if member is tables.balance.reserves[-1] else 1)
        while room >= least and len(chosen) + len(team) < tracker.MOST_COMBATANTS:
            chosen.append(npc := npcs.cast(game, member))
            operation.cast.append(npc.id)
            operation.hostile.append(npc.id)
            room -= _cut_down(sheet_of(game, npc), room)
    return chosen


def strength(sheet: AgentSheet, most_attacks: int = 1) -> float:
    """The root of what they deal in a round times what they can take, so that a side's adds up."""
    guns, blades = sheet.carried("ranged"), sheet.carried("melee")
    weapon = next((each.die for each in (*guns, *blades)), sheet.pulse)
    skill = (sheet.reflex if guns else sheet.pulse) + sheet.combat
    attacks = min(sheet.reflex / 3.5, most_attacks) * (1 if guns else _WITHOUT_A_GUN)
    dealt = attacks * (weapon + 1) * (skill + weapon)
    borne = (sheet.hp + _USUAL_HIT * (sheet.fortune + 0.5)) * (sheet.reflex + sheet.combat)
    return sqrt(dealt * borne)


def _cut_down(sheet: AgentSheet, room: float) -> float:
    if strength(sheet) > room:
        sheet.fortune = 0
    while sheet.hp > 1 and strength(sheet) > room:
        sheet.hp -= 1
    return strength(sheet)
