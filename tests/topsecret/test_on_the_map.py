"""A scene on its map and a ready encounter, through Discord alone, with the actions counted."""

from contextlib import contextmanager

import pytest

from bot.demo.person import Person, text_of
from bot.rules.features.fights import effects
from bot.rules.features.fights.tracker import Fight
from bot.rules.features.maps import editing, moving
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.state import ONLY
from bot.rules.topsecret.combat import fight, stance
from tests.stored import entities


@pytest.fixture
def counted(monkeypatch):
    """Each command, press, pick and sent form is one action."""
    made, answer = [], Person._answer
    monkeypatch.setattr(Person, "_answer", lambda *given: made.append(given[0]) or answer(*given))

    @contextmanager
    def count(person, expected):
        made.clear()
        yield
        assert made.count(person) == expected

    return count


def tracker(person):
    return text_of([m for m in person.messages(person.room) if " · round " in text_of(m)][-1])


async def undo(gm):
    await gm.do("gm undo")
    await gm.press("Confirm")


@pytest.mark.long
async def test_a_scene_on_its_map(stage, team, counted):
    gm, heron, kestrel = team
    with counted(gm, 3):
        await gm.choose("Start a scene", "Dead Air")
        assert "**Operator** at E4, hidden" in await gm.press("Lay the map")
        await gm.press("Start the fight")
    seen = await heron.press("Map")
    assert "**Sentry** at J5, 7 squares, far" in seen and "📎 map.png" in seen

    with counted(heron, 3):
        await heron.press("Attack")
        stage.load_dice(9, 7, 6, 6, 2, 2)
        assert "**6 damage**" in await heron.fill()
        await heron.press("End turn")
    assert "Sentry is dead" in kestrel.news()

    await kestrel.press("Move")
    assert "5 squares, running, 2 AP" in await kestrel.fill(square="E7")
    assert "The GM rules on what lies at E5" in await kestrel.do("map move", to="E5")
    assert "Still hidden there: Operator" in await gm.press("Reveal")
    assert "Operator" not in await kestrel.do("map show") + kestrel.reads() + heron.reads()
    assert "[Reveal ▾]" in text_of(gm.find("Your notes"))
    await gm.press("Reveal Operator")
    assert "**Operator** at E4" in await kestrel.do("map show")
    assert "[Reveal ▾]" not in text_of(gm.find("Your notes"))

    await gm.press("End the scene")
    assert "no map just now" in await heron.do("map show")
    await undo(gm)
    assert "**Kestrel** at E6" in await heron.do("map show")
    assert "[End the scene]" in text_of(gm.find("Your notes"))
    assert "Now acting: Kestrel" in tracker(heron)


@pytest.mark.long
async def test_a_round_of_six_guards(stage, team, counted):
    gm, heron, kestrel = team
    with counted(gm, 1):
        await gm.do("fight start", encounter="Bonded Warehouse")
    assert "Rifleman" not in heron.reads() + str(
        await heron.suggestions("topsecret attack", "target")
    )
    stored = entities(stage, next(iter(stage.bot.directory)).id)[Fight.KIND, ONLY]
    assert stored["lurkers"] and not any(each["stranger"] for each in stored["combatants"])
    await heron.press("End turn")
    await kestrel.press("End turn")
    await gm.press("End turn")

    heron.pings()
    with counted(gm, 4):
        await gm.press("Move", on=gm.find("Your turn, Guard ×6"))
        assert (await gm.fill(to=["towards Heron"])).count("running, 2 AP") == 6
        await gm.press("Attack")
        await gm.fill()
    assert len(heron.pings()) == 1
    assert "Your turn" not in gm.reads(stage.gm_channel)
    await heron.press("Defend")
    await stage.restart()
    await kestrel.press("Defend")
    for _ in range(2):
        card = text_of(heron.find(" fires at "))
        assert card.count(" fires at ") == 6 and "[Defend]" not in card
        assert heron.reads(stage.table).count(" fires at ") == 6
        await undo(gm)
        assert " fires at " not in heron.reads(stage.table)
        await kestrel.press("Defend")


def test_a_door_is_a_simple_action(table):
    table.make("Guard")
    table.lay(".+....", Heron="A1", Guard="F1")
    table.start("Heron, Guard")
    for deed, left in (("opens", 8), ("closes", 6)):
        reply = table.act("Heron", lambda game: moving.use_door(game, None))
        assert reply.text.startswith(f"Heron {deed} the door at B1, 2 AP.")
        assert table.points("Heron") == left


def test_walking_through_a_closed_door_pays_for_it(table):
    table.make("Guard")
    table.lay(".+.+.+..", Heron="A1", Guard="H1")
    table.start("Heron, Guard")
    assert "2 squares, 1 AP, 2 AP for a door" in table.move("Heron", "C1").text
    assert table.points("Heron") == 10 - 1 - 2
    table.gm(fight.position, "Heron", points=4)
    assert "to **E1**" in table.move("Heron", "G1").text
    with pytest.raises(Refusal, match="too little of the turn"):
        table.move("Heron", "F1")


def test_placing_someone_takes_their_cover_away(table):
    table.make("Guard")
    table.lay("......", Heron="A1", Guard="F1")
    table.start("Heron, Guard")
    table.gm(fight.position, "Guard", cover="cover")
    table.effect("Heron", "Light cover")
    table.gm(editing.place, "Guard, Heron", "E1, B1")
    assert table.range("Heron", "Guard").cover == ""
    assert not table.gm(effects.placed, table.agent("Heron"))


def test_in_a_group_attack_one_with_no_line_of_fire_moves_first(table):
    table.make("Guard", 2, group=True)
    table.lay("...... ...#..", **{"Heron": "A2", "Guard 1": "C1", "Guard 2": "E2"})
    table.set("Heron", hp=50, fortune=0)
    table.start("Heron, guards")
    table.end_turn("Heron")
    assert not table.range("Guard 2", "Heron").is_clear
    reply = table.press(GM, "Attack")
    assert "Guard 2 moves up from E2" in reply.text and "Guard 2 fires at Heron" in reply.text
    assert table.acting == ["Heron"]


def test_the_other_side_is_suggested_first(table):
    table.make("Guard")
    table.start("Heron, Kestrel, Guard")
    assert list(table.act("Heron", stance.opponents)) == ["Guard", "Kestrel"]
    table.end_turn("Heron", "Kestrel")
    assert list(table.gm(stance.opponents)) == ["Heron", "Kestrel", "Guard"]
