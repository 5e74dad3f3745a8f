"""Experience: the GM awards it, and it buys skills or buys off disadvantages."""

from typing import Annotated

from bot.api import Arg, Button, Game, Notice, Refusal, button, move, quote
from bot.rules.crosses.sheet import (
    MOST,
    Disadvantages,
    Line,
    Several,
    Skills,
    SpySheet,
    in_field,
    label,
    own_sheet,
)
from bot.rules.crosses.tables import CrossesTables

Points = Annotated[int, Arg.between(1, 100)]


@move(
    "handler xp",
    by="gm",
    when=in_field,
    private=True,
    label="Award XP",
    rank=15,
    asks=("agent", "points", "reason"),
)
def award(game: Game, agents: Several, points: Points, reason: Line = "") -> Notice:
    """Award experience for good play

    agent: Who earned it: codenames, a government, a cell or everyone
    points: How much
    reason: What for
    """
    lines = []
    for agent in agents:
        sheet = game.need(SpySheet, agent.id)
        sheet.xp = min(MOST, sheet.xp + points)
        text = f"{quote(reason)}\nYou now have {sheet.xp} XP.".strip()
        game.tell(agent, Notice(text, f"+{points} XP", controls=[Button("Training", show.of())]))
        lines.append(f"{agent.codename} now has {sheet.xp} XP.")
    game.skip_log()
    return Notice("\n".join(lines))


@button("crosses.training")
def show(game: Game) -> Notice:
    sheet, tables = own_sheet(game), CrossesTables.of(game)
    skills = [
        f"**{Skills.named(key, level)}**, {tables.skill_cost(key, level)} XP: {skill.effect}"
        for key, skill in tables.skills.items()
        if (level := sheet.skills[key] + 1) <= Skills.highest(key)
    ]
    flaws = [
        f"**{label(key)}**, {flaw.points} XP: {flaw.effect}"
        for key, flaw in tables.disadvantages.items()
        if sheet.disadvantages[key]
    ]
    lines = ["Learn with `/spy learn`:", *skills]
    lines += ["\nBuy off with `/spy overcome`:", *flaws] if flaws else []
    return Notice("\n".join(lines), f"You have {sheet.xp} XP")


def _within_reach(game: Game) -> list[tuple[str, str]]:
    def fits(key: str) -> bool:
        level = own_sheet(game).skills[key] + 1
        cost = CrossesTables.of(game).skill_cost(key, level)
        return level <= Skills.highest(key) and cost <= own_sheet(game).xp

    return Skills.suggested(game, fits)


def _curable(game: Game) -> list[tuple[str, str]]:
    def fits(key: str) -> bool:
        sheet, cost = own_sheet(game), CrossesTables.of(game).disadvantages[key].points
        return sheet.disadvantages[key] > 0 and cost <= sheet.xp

    return Disadvantages.suggested(game, fits)


@move("spy learn", by="agent", needs=own_sheet, when=_within_reach)
def learn(game: Game, skill: Annotated[str, Arg(suggest=_within_reach)] = "") -> Notice:
    """Spend XP on a skill's next level

    skill: Leave it out to see the costs
    """
    if not skill:
        return show(game)
    sheet, key = own_sheet(game), Skills.key(skill, "skill")
    level = sheet.skills[key] + 1
    if level > Skills.highest(key):
        raise Refusal(f"You have {Skills.named(key, level - 1)}, and it goes no higher.")
    receipt = _spend(sheet, CrossesTables.of(game).skill_cost(key, level))
    sheet.skills[key] = level
    return Notice(receipt, f"Learned {Skills.named(key, level)}")


@move("spy overcome", by="agent", needs=own_sheet, when=_curable)
def overcome(game: Game, disadvantage: Annotated[str, Arg(suggest=_curable)]) -> Notice:
    """Spend XP to lose a disadvantage

    disadvantage: The one to buy off
    """
    sheet, key = own_sheet(game), Disadvantages.key(disadvantage, "disadvantage")
    if not sheet.disadvantages[key]:
        raise Refusal(f"You do not have {label(key)}. Your disadvantages: {sheet.disadvantages}.")
    receipt = _spend(sheet, CrossesTables.of(game).disadvantages[key].points)
    sheet.disadvantages[key] -= 1
    return Notice(receipt, f"Bought off {label(key)}", [("Still have", str(sheet.disadvantages))])


def _spend(sheet: SpySheet, cost: int) -> str:
    if cost > sheet.xp:
        raise Refusal(f"That takes {cost} XP, and you have {sheet.xp}. Good play earns more.")
    sheet.xp -= cost
    return f"It cost {cost} XP. You have {sheet.xp} left."
