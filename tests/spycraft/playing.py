"""Setting a scene on the harness."""

from functools import partial

from bot.rules.features.fights import effect_moves
from bot.rules.features.fights.tracker import Fight
from bot.rules.features.maps import editing
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.combat import attacks, fights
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


def attack(table, who, target, *faces, **shot):
    """Accepted in advance. Returns the table's card."""
    table.load_dice(*faces)
    table.act(who, partial(attacks.attack, target=target, **{"accept": True, **shot}))
    return card_titled(table, "")


def card_titled(table, word):
    """The newest roll's at the table."""
    rolls = (each for each in table.public()[::-1] if not each.card.startswith("fight:"))
    return next(each.text for each in rolls if word in each.title)


def effect(table, targets, name, *more, who=GM):
    return table.act(who, lambda game: effect_moves.apply(game, targets, name, *more))


def fight(table, adding, *faces):
    table.load_dice(*faces)
    return table.act(GM, lambda game: fights.start(game, adding, None, None))


def lay(table, layout, **squares):
    table.act(GM, lambda game: editing.new(game, "Yard", layout.split(), secret=False))
    for name, at in squares.items():
        table.act(GM, partial(editing.place, agent=name, where=at))


def acting(table):
    return [table.get(Agent, each).codename for each in table.get(Fight).acting]
