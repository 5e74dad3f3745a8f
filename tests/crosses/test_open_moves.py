"""The open moves and their suggestions hold all that would work, and nothing that would not."""

from itertools import product
from random import Random

import pytest

from bot.api import GM, PRIVATE, Refusal, arguments, moves
from bot.rules.crosses.agents import builder, discipline, experience
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.items import purse
from bot.rules.crosses.missions import offers
from bot.rules.crosses.scenario.drafts import Draft
from bot.rules.crosses.sheet import PAIRS, Disadvantages, Items, Skills
from tests.crosses.playing import gm_set

NAMES = ("Heron", "Owl", "Sam & Max")
ITEMS = [key.replace("_", "-") for key in Items.model_fields]
SKILLS = [key.replace("_", "-") for key in Skills.model_fields]
FLAWS = [key.replace("_", "-") for key in Disadvantages.model_fields]
OTHERS = (*NAMES, "Vex of the Ash, Queen", "Wren")
KINDS = ("combat", "confuse", "hack")
# Each option with the values to try. Those that have suggestions are checked against them.
PLAYERS = {
    "spy attack": {"kind": KINDS, "target": OTHERS, "number": [9]},
    "spy mafia": {"target": OTHERS},
    "spy cross": {"offender": OTHERS, "level": [2]},
    "spy steal": {"agent": OTHERS, "answer": ["Him"]},
    "spy contract": {"agent": OTHERS, "job": ["Who?"], "reason": ["Why"], "reward": ["a favour"]},
    "spy buy": {"item": ITEMS},
    "spy learn": {"skill": SKILLS},
    "spy overcome": {"disadvantage": FLAWS},
    "spy search": {"query": ["ferry"]},
    "spy answer": {"text": ["Him"]},
    "spy expense": {"amount": [1], "what": ["Tea"]},
}
GMS = {
    "handler deal": {"agent": OTHERS},
    "handler offer": {"agent": OTHERS},
    "handler close": {"agent": OTHERS, "ending": ["cancel"]},
    "handler untap": {"tapper": OTHERS, "target": OTHERS},
    "handler warn": {"agent": OTHERS, "reason": ["Hush"]},
}


class Worked(Refusal):
    """It takes the attempt back."""


def works(table, who, name, options):
    def attempt(game):
        moves.MOVES[name](game, **options)
        raise Worked("")

    with pytest.raises(Refusal) as refusal:
        table.act(who, attempt)
    return refusal.type is Worked


def suggested(table, who, name, key, **so_far):
    (option,) = (each for each in moves.MOVES[name].parameters if each.key == key)
    return list(dict(table.act(who, lambda g: arguments.labelled(option.arg.suggest(g)), so_far)))


def is_suggested(table, who, name, options):
    keys = [e.key for e in moves.MOVES[name].parameters if e.arg.suggest and e.key in options]
    so_far = {key: str(value) for key, value in options.items()}
    return all(options[key] in suggested(table, who, name, key, **so_far) for key in keys)


def open_to(table, who):
    return {each.name for each in table.act(who, moves.open_to)}


def stir(table, random):
    table.join("Wren")  # who is not approved
    table.add(Draft(kind="mission", title="One", question="Who?", reward="$1"))
    table.add(
        *(Draft(kind="briefing", title="Two", knows="It") for _ in range(random.randint(0, 1)))
    )
    for name in NAMES:
        gm_set(table, name, "cash", random.choice(["0", "3500", "20000"]))
        for field in ("xp", "over_cautious", "mafia_connection", "brash", *ITEMS):
            gm_set(table, name, field, str(random.choice([0, 3 if field == "xp" else 1])))
        if random.random() < 0.5:
            table.act(GM, lambda game, name=name: offers.assign(game, name, "Who?", "$1"))
            table.press(name, "Accept")
    table.act(GM, lambda game: tally.adjust(game, "Owl", "Heron", random.choice([1, 6])))
    tries = [*PLAYERS.items(), ("spy use", {"item": ["free-wire-tap"], "target": NAMES})] * 2
    for name, values in random.sample(tries, 12):
        options = {key: random.choice(each) for key, each in values.items()}
        if works(table, "Heron", name, options):
            table.act("Heron", lambda game, n=name, o=options: moves.MOVES[n](game, **o))


@pytest.mark.parametrize("seed", range(8))
def test_what_is_open_and_suggested_is_what_works(table, seed):
    stir(table, Random(seed))
    for who, tried in (("Heron", PLAYERS), ("Wren", PLAYERS), (GM, GMS)):
        listed = open_to(table, who)
        for name, values in tried.items():
            for chosen in product(*values.values()):
                options = dict(zip(values, chosen, strict=True))
                offered = name in listed and is_suggested(table, who, name, options)
                assert offered == works(table, who, name, options), (who, name, options)


@pytest.mark.parametrize("seed", range(8))
def test_the_items_suggested_are_those_that_can_be_used(table, seed):
    stir(table, Random(seed))

    def has_a_use(item):
        targets = suggested(table, "Heron", "spy use", "target", item=item) or [None]
        return all(works(table, "Heron", "spy use", {"item": item, "target": e}) for e in targets)

    usable = [item for item in ITEMS if has_a_use(item)]
    assert suggested(table, "Heron", "spy use", "item") == usable
    assert ("spy use" in open_to(table, "Heron")) == bool(usable)


def test_a_new_agent_can_be_built_and_submitted_from_the_list(table):
    def own():
        return {name for name in open_to(table, "Wren") if name.startswith(("spy", "crosses"))}

    table.join("Wren")
    assert own() == {"spy create", "spy shop"}
    table.act("Wren", lambda game: builder.create(game, "French", "thief", 0, 1, 7, 3))
    assert [table.sheet("Wren").pair(kind) for kind in PAIRS] == [(0, 9), (1, 8), (2, 7), (3, 6)]
    assert "crosses.submit" in own()
    table.act("Wren", moves.MOVES["crosses.submit"])
    assert own() == {"spy shop"}


def test_a_gm_who_has_yet_to_name_an_npc_is_suggested_everything(table):
    assert suggested(table, GM, "spy use", "item") == ITEMS
    assert len(suggested(table, GM, "spy mafia", "target")) == 4


def test_warnings_and_awards_mark_themselves_private(table):
    for rule, terms in (
        (discipline.warn, ["Hush"]),
        (experience.award, [1]),
        (purse.pay, [1, "Tea"]),
    ):
        table.act(GM, lambda game, rule=rule, terms=terms: rule(game, "Owl", *terms))
        assert (PRIVATE in table.last.topics) == (rule is not purse.pay)
