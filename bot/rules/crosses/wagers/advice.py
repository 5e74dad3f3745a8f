"""What each of an agent's numbers would do, worked out from their own sheet alone."""

from collections import defaultdict
from fractions import Fraction

from bot.api import Game, Notice, count, percent
from bot.rules.crosses.models import NAMES
from bot.rules.crosses.sheet import Kind, SpySheet, label
from bot.rules.crosses.tables import CrossesTables, Outcome, Result
from bot.rules.crosses.wagers import contests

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


def odds(game: Game, kind: Kind, their_skill: int, pair: int | None) -> Notice:
    sheet = game.one(SpySheet, game.agent.id) if game.agent else SpySheet()
    return chart(CrossesTables.of(game), sheet, kind, their_skill, pair)


def odds_without_campaign(kind: Kind, their_skill: int, pair: int | None) -> Notice:
    return chart(CrossesTables.shipped(), SpySheet(), kind, their_skill, pair)


def chart(
    tables: CrossesTables, sheet: SpySheet, kind: Kind, their_skill: int, pair: int | None
) -> Notice:
    numbers = sheet.pair(kind) if pair is None else _PAIRS[min(pair, 9 - pair)]
    attack, defence = contests.skill_levels(kind, sheet.skills, sheet.skills)

    def attacking(mine: int, theirs: int) -> Outcome:
        return contests.outcome(tables, kind, contests.margin(mine, theirs, attack, their_skill))

    def defending(mine: int, theirs: int) -> Outcome:
        return contests.outcome(tables, kind, contests.margin(theirs, mine, their_skill, defence))

    fields = []
    for mine in numbers:
        answers = {str(theirs): theirs for theirs in range(10)}
        if kind == "hack":
            answers = {f"{low}/{high}": contests.closer((low, high), mine) for low, high in _PAIRS}
        outcomes = {name: attacking(mine, theirs) for name, theirs in answers.items()}
        fields.append((f"You attack with {mine}", _lines(outcomes, _ATTACKING, sheet)))
    if kind != "hack":
        for mine in numbers:
            outcomes = {str(theirs): defending(mine, theirs) for theirs in range(10)}
            fields.append((f"You defend with {mine}", _lines(outcomes, _DEFENDING, None)))
    elif sheet.items.personal_file_bug:
        outcomes = {str(n): defending(contests.closer(numbers, n), n) for n in range(10)}
        fields.append(("You are hacked", _lines(outcomes, _DEFENDING, None)))
    else:
        fields.append(("You are hacked", "You have no Personal file bug, so every hack succeeds."))
    levels = dict(zip(map(label, contests.SKILLS[kind]), (attack, defence), strict=True))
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
