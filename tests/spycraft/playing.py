"""Setting a scene on the harness."""

from bot.rules.harness import Harness
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables

TABLES = SpycraftTables.shipped()


def sheet(agent_class="", **figures):
    return AgentSheet(class_name=agent_class, **figures)


def team(*codenames, signs=False):
    return Harness(RULESET, *codenames, signs=signs)


def enter(table, who, agent_class="Soldier", **answers):
    table.fill(who, table.act(who, forms.open_form), **{"class": agent_class}, **answers)
    return table.sheet(who)
