"""One open request of each sort, also where release 1 asked it."""

import pytest

from bot.rules.clandestine.ministry import characters, justice
from bot.rules.clandestine.models import Petition, Protection
from bot.rules.clandestine.protections import guards
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice


@pytest.fixture
def table():
    return Harness(RULESET, "Heron", "Owl")


def test_a_newer_request_replaces_only_one_of_its_sort(table):
    table.act("Owl", justice.apply_for_licence)
    for wanted in ("5d100", "3d60"):
        table.act("Owl", lambda game, wanted=wanted: characters.ask_for_dice(game, wanted))
    assert len(table.waiting(GM)) == 2
    table.press(GM, "Approve")
    assert (table.sheet("Owl").dice, table.sheet("Owl").licensed) == ("3d60", False)
    table.act(GM, lambda game: overrule.set_field(game, "Owl", "alive", "no"))
    assert table.waiting(GM) == []


def test_a_request_of_release_1_is_replaced_too(table):
    owl = table.agent("Owl").id
    grant = justice.rule_on_licence.of(owl, "register")
    old = table.act(
        GM, lambda game: prompts.ask(game, [GM], Notice("?"), [prompts.Choice("Approve", grant)])
    )
    table.add(Petition(id=f"{owl}:a licence", prompt_id=old.id))
    table.act("Owl", justice.apply_for_licence)
    (request,) = table.waiting(GM)
    assert request.id != old.id
    assert table.all(Petition) == []


def test_a_bodyguard_whom_release_1_asked_guards_only_after_agreeing(table):
    owl, heron = table.agent("Owl").id, table.agent("Heron").id
    accept = [Choice("Accept", STEPS["clandestine.guard"].of(owl))]
    old = table.act(GM, lambda game: prompts.ask(game, [heron], Notice("?"), accept))
    table.add(Protection(id=owl, guard=heron, prompt_id=old.id))
    assert table.act(GM, lambda game: guards.guard_of(game, owl)) == ""
    table.press("Heron", "Accept")
    assert table.act(GM, lambda game: guards.guard_of(game, owl)) == heron
