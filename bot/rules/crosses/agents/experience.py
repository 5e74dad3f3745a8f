"""Experience: the GM awards it, and it buys skills or buys off disadvantages."""

from bot.api import Button, Game, Notice, Refusal, button, quote
from bot.rules.crosses.agents import points
from bot.rules.crosses.sheet import (
    MOST,
    Disadvantages,
    Skills,
    SpySheet,
    label,
    managed_agents,
    own_sheet,
)
from bot.rules.crosses.tables import CrossesTables


def award(game: Game, codename: str, xp: int, reason: str | None) -> Notice:
    lines = []
    for agent in managed_agents(game, codename):
        sheet = game.need(SpySheet, agent.id)
        sheet.xp = min(MOST, sheet.xp + xp)
        text = f"{quote(game.sign(reason or ''))}\nYou now have {sheet.xp} XP.".strip()
        game.tell(agent, Notice(text, f"+{xp} XP", controls=[Button("Training", show.of())]))
        lines.append(f"{agent.codename} now has {sheet.xp} XP.")
    game.skip_log()
    return Notice("\n".join(lines))


@button("crosses.training")
def show(game: Game) -> Notice:
    sheet, tables = own_sheet(game), CrossesTables.of(game)
    skills = [
        f"**{Skills.named(key, level)}**, {points.skill_cost(tables, key, level)} XP: "
        + skill.effect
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


def learn(game: Game, skill: str | None) -> Notice:
    if skill is None:
        return show(game)
    sheet, key = own_sheet(game), Skills.key(skill, "skill")
    level = sheet.skills[key] + 1
    if level > Skills.highest(key):
        raise Refusal(f"You have {Skills.named(key, level - 1)}, and it goes no higher.")
    receipt = _spend(sheet, points.skill_cost(CrossesTables.of(game), key, level))
    sheet.skills[key] = level
    return Notice(receipt, f"Learned {Skills.named(key, level)}")


def overcome(game: Game, disadvantage: str) -> Notice:
    """Over cautious goes one level at a time."""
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
