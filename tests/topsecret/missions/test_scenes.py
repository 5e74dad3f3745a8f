"""Scenes and missions, through Discord."""

import pytest

from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.missions import scenes
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import TopSecretTables


async def test_a_mission_gives_one_fortune_for_all_its_parts(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret mission", name="spring tide")
    assert "Watcher" not in heron.reads() + await heron.do("topsecret fight show")
    await gm.choose("Reveal", gm.find("[Reveal ▾]").components[1].children[0].options[0].value)
    assert "**Watcher** is seen" in heron.news(stage.table)
    await gm.do("topsecret tension", level=16)
    await gm.do("topsecret damage", agent="Heron", amount=1)
    await heron.press("Lucky escape")
    await gm.press("Start the fight")
    assert "Your notes: Spring Tide, 1 of 3" in await gm.do("topsecret mission")
    await gm.press("Next part")
    assert "2 of 3: The Dredger" in heron.news(stage.table)
    assert "Tension **16**" in await heron.do("topsecret tension")
    assert "Fortune 0" in await heron.do("sheet")
    assert await heron.suggestions("topsecret attack", "target") == ["Bosun", "Lookout", "Kestrel"]
    await gm.press("Next part")
    await gm.press("End the mission")
    await gm.do("topsecret mission", name="Spring Tide")
    assert "Fortune 1" in await heron.do("sheet")
    assert "Tension **13**" in await heron.do("topsecret tension")
    assert await heron.suggestions("topsecret attack", "target") == ["Neighbour", "Kestrel"]


@pytest.mark.parametrize("scene", TopSecretTables.shipped().scenes, ids=lambda scene: scene.name)
async def test_each_scene_starts_and_keeps_its_notes_from_players(stage, team, scene):
    gm, heron, _ = team
    await gm.do("topsecret scene", name=scene.name)
    await gm.press("Start the fight")
    seen, mirror = heron.reads(), await stage.mirror()
    assert scene.briefing in seen
    assert "round 1" in seen
    for secret in (scene.notes[:60], *(member.name for member in scene.cast if member.hidden)):
        assert secret in mirror
        assert secret not in seen


async def test_long_codenames_with_commas_are_called_on_and_fight(stage):
    queen = "Vex of the Ash, Queen of the Night Train (ret.)!"
    vex, sam = await stage.campaign("topsecret", queen, "Sam & Max")
    gm, sentry = stage.gm, "Dark_Raven99, who guards the far end of the line"
    await vex.press("The Ghost")
    await sam.press("The Hammer")
    await gm.do("topsecret scene", name="Night Train")
    await gm.choose("Call for a roll", "0")
    await gm.fill(agents=[queen])
    await vex.press("Roll")
    assert f"{queen} rolls" in sam.news(stage.table)
    await gm.do("topsecret npc", kind="Guard", name=sentry)
    await gm.do("topsecret fight start", agents=f"sam & max, {queen} and {sentry}")
    tracker = sam.news(stage.table)
    assert all(f"**{name}**" in tracker for name in (queen, "Sam & Max", sentry))
    await vex.press("Attack", on=vex.find(" · round 1"))
    await vex.fill(target=[sentry])
    assert f"{queen} fires at {sentry}" in sam.news(stage.table)


def test_a_scenes_name_has_a_limit():
    table = Harness(RULESET)
    with pytest.raises(Refusal, match="32 characters"):
        table.act(GM, lambda game: scenes.start_scene(game, "x" * 33))


async def test_the_cards_menu_is_reset_so_that_a_roll_can_be_called_twice(stage, team):
    gm, heron, kestrel = team
    await gm.do("topsecret scene", name="Night Train")
    card, log = gm.find("Your notes: Night Train"), stage.env.backend.transcript
    for player, codename in ((heron, "Heron"), (kestrel, "Kestrel")):
        player.pings()
        log.clear()
        await gm.choose("Call for a roll", "2")
        assert any(r.startswith("PATCH") and r.endswith(str(card.id)) for _, r, _ in log)
        await gm.fill(agents=[codename])
        assert len(player.pings()) == 1
