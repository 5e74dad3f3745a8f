"""One person plays Heron and Wren, and has Wren in hand."""

import pytest

from bot.demo.person import text_of
from bot.rules.danger import buttons, missions, overrule
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.tables import DangerSettings
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.state import ONLY
from tests.danger.playing import board, build, card, edit, event, mission
from tests.danger.table import Table


@pytest.fixture
def table():
    table = Table()
    table.add(DangerSettings(id=ONLY, characters=3))
    table.add(table.agent("Wren").model_copy(update={"user_id": 10, "seat": 1}))
    assert table.agent("Heron").user_id == 10
    table.edit("Heron", mission_points=9)
    table.edit("Wren", mission_points=7, insertion="")
    return table


def kill(table, who):
    table.act(GM, lambda game: roster.retire(game, game.find_agent(who), "dead"))


def built(table, who):
    table.build(who, acting_as=who)
    return table.sheet(who).mission_points


def join(table, codename):
    table.act("Wren", roster.join.of(codename).run)


def succeed(table, dead, codename):
    form = table.act(dead, buttons.SUCCESSOR.call.run, acting_as=dead)
    table.act(dead, form.call.run, {"codename": codename}, acting_as=dead)


def test_the_living_inherit_nothing_built_or_not(table):
    join(table, "Lark")
    kill(table, "Heron")
    assert (built(table, "Wren"), built(table, "Lark")) == (7, 0)
    succeed(table, "Heron", "Swift")
    assert built(table, "Swift") == 4


def test_each_of_two_dead_has_one_successor(table):
    kill(table, "Heron")
    kill(table, "Wren")
    succeed(table, "Wren", "Swift")
    with pytest.raises(Refusal, match="already has a successor: Swift"):
        succeed(table, "Wren", "Tern")
    join(table, "Lark")
    assert (built(table, "Swift"), built(table, "Lark")) == (3, 4)


def test_a_dead_winners_mission_waits_for_the_successor_alone(table):
    table.act(GM, lambda game: overrule.name_winner(game, "Heron"))
    assert table.act("Wren", buttons.FINAL.call.run).title == "The final event"
    kill(table, "Heron")
    waits = table.act(GM, RULESET.waits)
    assert [each.who for each in waits if "heir" in each.key] == [[table.agent("Heron").id]]
    moves = table.act("Wren", lambda game: RULESET.moves(game, game.me))
    assert "Replace Heron" in [each.label for each in moves]


def test_a_pass_at_the_table_is_for_both_and_a_named_one_is_not(table):
    def awaited():
        return [who for who in ("Heron", "Wren") if table.waiting(who)]

    table.event("Owl", 3, keep="yes")
    passing = table.waiting("Wren")[0].choices[0].call
    table.act("Wren", passing.run, acting_as="Wren")
    assert awaited() == ["Heron"]
    table.wait(minutes=2)
    table.event("Owl", 3)
    table.press("Wren", "Pass")
    assert awaited() == []
    table.wait(minutes=2)
    table.act("Wren", buttons.ALWAYS_PASS.call.run)
    table.event("Owl", 3)
    assert awaited() == []


def test_the_insertion_is_for_whoever_is_still_outside(table):
    table.abort()
    table.act(GM, lambda game: missions.brief(game, "", "Again.", 20))
    for expected in ("Wren", "Heron"):
        form = table.act("Wren", buttons.INSERT.call.run)
        assert table.last.agent.codename == expected
        table.act("Wren", form.call.run, {"insertion": "By sea."}, acting_as=expected)


async def test_each_press_on_the_card_finds_its_character(stage):
    ann, ben = await mission(stage, "Heron", "Owl")
    await stage.gm.do("campaign settings", setting="characters", value="2")
    await ann.do("campaign join", codename="Wren")
    await ann.press("I agree")
    await build(ann)
    await ann.do("danger insert", text="By sea.")
    await edit(stage, "Heron", action=0, gadgets=0, style=0, mission_points=5)

    await event(stage, ann, 2)
    assert await ann.press("Challenge") == "Form: Heron: Challenge Wren"
    stage.load_dice(4, 4)
    await ann.fill(score=["style"], text="Not so fast.")
    assert "Heron dies" in card(stage) and "Wren's event stands" in card(stage)
    assert f"A challenge: <@{ann.id}> plays Heron and Wren" in await stage.mirror()
    assert "on both sides" in stage.gm.reads()
    assert "on both sides" not in ann.reads() + ben.reads()

    await ann.do("play")
    await ann.press("Replace Heron")
    await ann.fill(codename="Swift")
    await build(ann)
    assert "**Swift: 2**" in board(stage) and "**Wren: 0**" in board(stage)
    assert "Swift has taken over.\n—" in text_of(ann.find("Your agent Heron is dead"))
    assert "[New agent]" not in ann.reads(ann.dms)
