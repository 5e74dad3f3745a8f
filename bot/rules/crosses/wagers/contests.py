"""The arithmetic of a contest, and the odds that it gives."""

from collections import defaultdict
from fractions import Fraction

from bot.api import Game, Notice, count, percent
from bot.rules.crosses.models import NAMES
from bot.rules.crosses.sheet import Kind, Skills, SpySheet, label
from bot.rules.crosses.tables import CrossesTables, Outcome, Result

# The attacker's skill, and the defender's that meets it.
SKILLS: dict[Kind, tuple[str, str]] = {
    "combat": ("assassin", "defense"),
    "confuse": ("mind_power", "mind_power"),
    "hack": ("hacker", "anti_hack"),
    "theft": ("theft", "anti_theft"),
}
_ATTACKING: dict[Result, str] = {
    "file-exposed": "you fail, and they get your whole file",
    "exposed": "you fail, and are seen",
    "failure": "you fail unseen",
    "success": "you succeed",
    "clean-sweep": "you take every item",
}
_DEFENDING: dict[Result, str] = {
    "file-exposed": "safe, and you get their whole file",
    "exposed": "safe, and you see who",
    "failure": "safe",
    "success": "they succeed",
    "clean-sweep": "they take every item",
}
_PAIRS = [(low, 9 - low) for low in range(5)]


def skill_levels(kind: Kind, attacker: Skills, defender: Skills) -> tuple[int, int]:
    attack, defence = SKILLS[kind]
    return getattr(attacker, attack), getattr(defender, defence)


def margin(attack: int, defence: int, attack_skill: int, defence_skill: int) -> int:
    return max(0, abs(attack - defence) + attack_skill - defence_skill)


def closer(pair: tuple[int, int], attack: int) -> int:
    """The number that meets a hack. A pair sums to 9, so there is never a tie."""
    return min(pair, key=lambda number: abs(number - attack))


def odds(game: Game | None, kind: Kind, their_skill: int, pair: int | None) -> Notice:
    """What each of an agent's numbers would do, worked out from their own sheet alone."""
    tables = CrossesTables.of(game) if game else CrossesTables.shipped()
    sheet = game.one(SpySheet, game.agent.id) if game and game.agent else SpySheet()
    numbers = sheet.pair(kind) if pair is None else _PAIRS[min(pair, 9 - pair)]
    attack, defence = skill_levels(kind, sheet.skills, sheet.skills)

    def attacking(mine: int, theirs: int) -> Outcome:
        return tables.outcome(kind, margin(mine, theirs, attack, their_skill))

    def defending(mine: int, theirs: int) -> Outcome:
        return tables.outcome(kind, margin(theirs, mine, their_skill, defence))

    fields = []
    for mine in numbers:
        answers = {str(theirs): theirs for theirs in range(10)}
        if kind == "hack":
            answers = {f"{low}/{high}": closer((low, high), mine) for low, high in _PAIRS}
        outcomes = {name: attacking(mine, theirs) for name, theirs in answers.items()}
        fields.append((f"You attack with {mine}", _lines(outcomes, _ATTACKING, sheet)))
    if kind != "hack":
        for mine in numbers:
            outcomes = {str(theirs): defending(mine, theirs) for theirs in range(10)}
            fields.append((f"You defend with {mine}", _lines(outcomes, _DEFENDING, None)))
    elif sheet.items.personal_file_bug:
        outcomes = {str(n): defending(closer(numbers, n), n) for n in range(10)}
        fields.append(("You are hacked", _lines(outcomes, _DEFENDING, None)))
    else:
        fields.append(("You are hacked", "You have no Personal file bug, so every hack succeeds."))
    levels = dict(zip(map(label, SKILLS[kind]), (attack, defence), strict=True))
    text = (
        f"With your {' and '.join(f'{name} {level}' for name, level in levels.items())}, against "
        f"a skill of {their_skill}. Try another guess in `their_skill`. Each line starts with "
        "what they hold, and the percentages take those as equally likely."
    )
    if kind == "hack":
        text += " Against someone with no Personal file bug, a hack always works."
    return Notice(text, f"Your numbers in a {NAMES[kind]}", fields)


def _lines(
    outcomes: dict[str, Outcome], words: dict[Result, str], attacker: SpySheet | None
) -> str:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for theirs, outcome in sorted(outcomes.items(), key=lambda each: -each[1].margin):
        counts = attacker and outcome.crosses > attacker.skills.persuasion
        crosses = f", {count(outcome.crosses, 'cross', 'crosses')}" if counts else ""
        groups[words[outcome.result] + crosses].append(theirs)
    return "\n".join(
        f"**{' '.join(sorted(held))}**: {what} ({percent(Fraction(len(held), len(outcomes)))})"
        for what, held in groups.items()
    )
