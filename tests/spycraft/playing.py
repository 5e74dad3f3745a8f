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


def give(table, who, **figures):
    """Change these figures of their sheet, and no others."""
    table.add(table.sheet(who).model_copy(update=figures, deep=True))


def npc(table, codename, *, hidden=False, **figures):
    table.add(AgentSheet(id=table.npc(codename, hidden=hidden).id, **figures))


def last_card(table):
    return table.public()[-1].text


def sounded(table, who):
    return sum(table.agent(who).id in out.notifies for out in table.said)
