"""Building and disarming a bomb."""

from typing import Literal, TypeAlias

from bot.api import Game, Notice
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables

Task: TypeAlias = Literal["build", "disarm"]


def bomb_check(tables: SpycraftTables, sheet: AgentSheet, task: Task) -> Check:
    proficient = sheet.proficient_in("explosives")
    if task == "disarm":
        ranks = max(sheet.ranks("Security"), sheet.level if proficient else 0)
        check = checking.skill_check(tables, sheet, "Security", "Disable", ranks=ranks)
    elif proficient and not sheet.ranks("Science"):
        check = Check(roller=sheet.id, label="Intelligence", tags=["int"])
        check.add("", sheet.modifier("intelligence"))
    else:
        check = checking.skill_check(tables, sheet, "Science", "Chemistry")
    check.add("Explosives", tables.checks.explosives_bonus if proficient else 0)
    return check


def handle(game: Game, task: Task, dc: int | None, modifier: int) -> Notice:
    check = bomb_check(SpycraftTables.of(game), checking.able_sheet(game), task)
    check.dc = dc
    check.add("modifier", modifier)
    action = actions.begin(game, f"{task}ing a bomb")
    gm_questions.throw_at_dc(action, check, "Give the DC from the book (p. 275).")
    return running.run(game, action)
