"""The arithmetic of a contest."""

from bot.rules.crosses.sheet import Kind, Skills
from bot.rules.crosses.tables import CrossesTables, Outcome

# The attacker's skill, and the defender's that meets it.
SKILLS: dict[Kind, tuple[str, str]] = {
    "combat": ("assassin", "defense"),
    "confuse": ("mind_power", "mind_power"),
    "hack": ("hacker", "anti_hack"),
    "theft": ("theft", "anti_theft"),
}


def skill_levels(kind: Kind, attacker: Skills, defender: Skills) -> tuple[int, int]:
    attack, defence = SKILLS[kind]
    return getattr(attacker, attack), getattr(defender, defence)


def margin(attack: int, defence: int, attack_skill: int, defence_skill: int) -> int:
    return max(0, abs(attack - defence) + attack_skill - defence_skill)


def outcome(tables: CrossesTables, kind: Kind, margin: int) -> Outcome:
    reached = [row for row in tables.contests[kind] if row.margin <= margin]
    return max(reached, key=lambda row: row.margin)


def closer(pair: tuple[int, int], attack: int) -> int:
    """The number that meets a hack. A pair sums to 9, so there is never a tie."""
    return min(pair, key=lambda number: abs(number - attack))
