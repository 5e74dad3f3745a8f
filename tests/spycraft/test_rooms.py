"""What is typed in a DM or a private room keeps its readers."""

import pytest

from tests import rooms


@pytest.fixture
def den(crew):
    crew.table(), crew.kestrel.news()
    return rooms.private_channel(crew.stage, "den", crew.gm, crew.heron)


async def test_a_chase_keeps_to_its_room_wherever_its_buttons_are_pressed(quick, den):
    heron = quick.heron
    await heron.do_in(den, "spycraft chase", other="Viper", terrain="ground")
    await heron.press("Shoot")
    await quick.gm.do("campaign settings", setting="range_penalty", value="2")
    await quick.then([5], heron.fill())
    assert "Heron: attack on Viper" in heron.reads(den)
    assert "Viper" not in quick.kestrel.reads()


async def test_words_for_a_chases_roll_ask_before_they_leave_a_dm(crew):
    heron = crew.heron
    answer = await heron.do_in(heron.dms, "spycraft chase", other="Viper", skill="Drive/my lane")
    assert "[Post it]" in answer and "my lane" not in crew.table()


async def test_nobody_outside_a_room_is_asked_about_an_error_in_it(crew, den):
    for _ in range(2):  # before its readers are known, and after
        crew.stage.load_dice(1)
        await crew.gm.do_in(den, "spycraft attack", target="Heron", acting_as="Guard")
        assert crew.kestrel.news() == ""
    assert "[Activate error]" in crew.heron.reads(den)


async def test_someone_outside_a_room_gets_their_own_roll_by_dm(crew, den):
    crew.stage.load_dice(5)
    await crew.gm.do_in(den, "control call", skill="Will", agents="Kestrel", dc=7)
    assert "d20 (5)" in crew.kestrel.reads(crew.kestrel.dms)
    assert await crew.then([3], crew.kestrel.press("Boost")) == ""
    assert "**success**" in crew.kestrel.reads(crew.kestrel.dms)


async def test_the_reason_for_an_award_stays_in_its_room(crew, den):
    await crew.gm.do_in(den, "control xp", amount=50, reason="the betrayal")
    await crew.gm.do_in(den, "control award", agent="Heron", reason="the betrayal")
    assert crew.heron.reads(den).count("the betrayal") == 2
    seen = crew.table()
    assert "50 XP" in seen and "an action die" in seen and "betrayal" not in seen


async def test_an_attack_in_the_tables_fight_shows_at_the_table(quick, den):
    await quick.roll([20, 5, 1], quick.gm, "control fight", add="Viper")
    seen = await quick.then([5], quick.heron.do_in(den, "spycraft attack", target="Viper"))
    assert "**miss**" in seen
