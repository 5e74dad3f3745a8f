"""The GM calls one check for several agents."""

from functools import partial

import pytest

from bot.demo.person import text_of
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.skills import checking
from tests.spycraft.playing import enter, give, last_card, npc, team


def call(table, *faces, who=GM, skill="Will", **called):
    table.load_dice(*faces)
    return table.act(who, partial(checking.call, skill=skill, **called))


@pytest.fixture
def table():
    return team("Heron", "Kestrel", "Owl")


async def test_all_are_told_once_and_answer_in_any_order_on_one_card(crew, stage):
    gm, heron, kestrel = crew.gm, crew.heron, crew.kestrel
    owl = await stage.join("Owl")
    for person in (heron, kestrel, owl):
        person.pings()
    await crew.roll([9, 8, 14], gm, "control call", skill="perception", dc=11, reason="A glint")
    assert [len(person.pings()) for person in (heron, kestrel, owl)] == [1, 1, 1]
    assert "not yours" in await owl.press("Boost")
    await crew.then([3], kestrel.press("Boost"))
    assert "not yours" in await kestrel.press("Accept")
    await heron.press("Accept")
    assert heron.pings() == kestrel.pings() == owl.pings() == []
    cards = [text_of(each) for each in owl.messages(stage.table) if "GM calls" in text_of(each)]
    assert len(cards) == 1 and "Successes: **2 of 3**" in cards[0] and not crew.open_prompts()
    assert "Nothing waits" in await gm.do("gm desk")


def test_one_roll_opposes_them_all_and_a_tie_goes_to_the_higher_bonus(table):
    npc(table, "Viper", will=2)
    give(table, "Heron", will=3)
    call(table, 10, 9, 12, 13, against="Viper")
    assert not table.waiting("Heron") and not table.waiting("Owl")
    table.load_dice(1)
    table.press("Kestrel", "Boost")
    assert "**Viper rolled 12.**\n-# Will save: **12**\n" in last_card(table)
    assert "**3 of 3**" in last_card(table)


def test_nobody_waits_whose_cap_is_below_the_opposing_roll(table):
    give(table, "Owl", skills={"notice": 1})
    call(table, 16, 9, 9, 9, skill="Notice", their_bonus=0)
    assert table.waiting("Owl") and not table.waiting("Heron")


def test_an_opposition_needs_no_sheet(table):
    call(table, 10, 15, agents="owl", their_bonus=4)
    assert "**The opposition rolled 14.**" in last_card(table)
    assert "wins" in last_card(table) and "Heron" not in last_card(table)


def test_a_secret_call_waits_for_no_player_and_tells_none(table):
    before = [table.seen_by(who) for who in ("Heron", "Owl")], table.sheet("Heron")
    reply = call(table, 20, 5, 9, skill="Notice", dc=10, secret=True)
    assert "**1 of 3**" in reply.text and not table.all(Prompt)
    assert ([table.seen_by(who) for who in ("Heron", "Owl")], table.sheet("Heron")) == before


def test_a_hidden_dc_stays_hidden(table):
    call(table, 18, 5, 9, dc=17, hide_dc=True)
    table.wait(minutes=5)
    assert "**1 of 3**" in last_card(table) and "17" not in str(table.seen_by("Heron"))


def test_the_rest_keep_their_deadline_and_an_error_goes_to_the_gm_last(table):
    call(table, 1, 5, 20, skill="Notice", dc=10)
    table.wait(minutes=4)
    with pytest.raises(Refusal, match="nothing of that kind"):
        table.press("Heron", "Activate threat")
    table.press("Owl", "Activate threat")
    table.wait(minutes=1)
    table.press(GM, "Activate error")
    assert "critical failure" in last_card(table) and "critical success" in last_card(table)
    assert not table.all(Action) and not table.all(Prompt)


def test_a_pointman_helps_one_and_the_gm_decides_another(table):
    enter(table, "Owl", "Pointman")
    call(table, 8, 3, 15, dc=10)
    table.load_dice(2)
    table.press("Owl", "Pointman: help Heron")
    (prompt,) = table.waiting("Kestrel")
    (ruling,) = (each for each in prompt.overrules if each.label == "Kestrel succeeds")
    table.act(GM, ruling.call.run)
    assert "**3 of 3**" in last_card(table) and table.sheet("Owl").action_dice == 5


def test_someone_who_is_down_rolls_only_saves(table):
    give(table, "Owl", wounds=0)
    assert "Owl" not in call(table, 12, 12, skill="Notice", dc=10).text
    assert "Owl" in call(table, 12, 12, 12, dc=10).text


@pytest.mark.parametrize(
    "called",
    [{"who": "Heron"}, {"dc": 9, "against": "Owl"}, {"their_skill": "Sneak"}, {"skill": "Yodel"}],
)
def test_a_bad_call_rolls_nothing(table, called):
    with pytest.raises(Refusal):
        call(table, **called)
    assert not table.last.dice.thrown
