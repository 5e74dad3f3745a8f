"""Setting a scene on the harness."""

from bot.rules.harness import Harness
from bot.rules.spycraft import forms
from bot.rules.spycraft.ruleset import RULESET


def team(*codenames, signs=False):
    return Harness(RULESET, *codenames, signs=signs)


def enter(table, who, agent_class="Soldier", **answers):
    table.fill(who, table.act(who, forms.open_form), **{"class": agent_class}, **answers)
    return table.sheet(who)
