"""The desk, leaving, undo, forgetting, moving and new tables, in the middle of things."""

import pytest

from bot.demo.person import controls_of
from bot.rules.kernel.ruleset import shipped_text
from tests import stored

OPEN_KINDS = {"prompt", "timer", "spycraft-action", "spycraft-conflict", "spycraft-wish"}


def left_open(stage):
    (campaign,) = stage.bot.directory
    return {kind for kind, _ in stored.entities(stage, campaign.id)} & OPEN_KINDS


async def rule(crew, label, *faces):
    await crew.gm.do("gm desk")
    return await crew.then(faces, crew.gm.press(label))


async def leave(person):
    await person.do("campaign leave")
    await person.press("Leave")


async def test_the_desk_forces_a_hit_and_waives_its_damage(crew):
    await crew.roll([2], crew.heron, "spycraft attack", target="Viper")
    assert "**hit, by the GM's ruling**" in await rule(crew, "It succeeds", 5)
    assert "waived by the GM" in await rule(crew, "No damage")
    assert "Vitality 47/47" in await crew.sheet("Viper")
    assert not left_open(crew.stage)


async def test_the_desk_answers_for_a_player_and_decides_an_opposed_check(crew):
    await crew.roll([8], crew.heron, "spycraft check", skill="Will", dc=10)
    assert "action die (2) = **10**" in await rule(crew, "Boost", 2)
    assert "**2d4**" in await crew.heron.do("sheet")
    await crew.roll([5, 12], crew.heron, "spycraft check", skill="Sneak", against="Viper")
    assert "**5** → **wins, by the GM's ruling**" in await rule(crew, "Heron wins")
    await crew.roll([20], crew.heron, "spycraft check", skill="Sneak", dc=10)
    assert "**failure, by the GM's ruling**" in await rule(crew, "It fails")


async def test_a_request_that_is_called_off_returns_its_die(crew):
    await crew.roll([4], crew.heron, "spycraft request", item="Boat", caliber=2)
    await rule(crew, "Call it off")
    assert "**3d4**" in await crew.heron.do("sheet")


@pytest.mark.parametrize(
    ("ruling", "ending"),
    [("Predator wins", "Kestrel is caught"), ("Prey wins", "gets away"), ("Call it off", "off")],
)
async def test_the_desk_ends_a_chase(crew, ruling, ending):
    await crew.heron.do("spycraft chase", other="Kestrel")
    assert ending in await rule(crew, ruling)
    assert not left_open(crew.stage)
    pressable = [each for m in crew.kestrel.messages() for each in controls_of(m)]
    assert not [each for each in pressable if "prompt.press" in each.custom_id]


@pytest.mark.parametrize("how", ["desk", "command", "leaving", "dying"])
async def test_a_chase_that_ends_in_the_middle_of_a_roll_leaves_nothing_waiting(crew, how):
    await crew.heron.do("spycraft chase", other="Kestrel")
    await crew.heron.press("Hang back")
    await crew.then([5, 12], crew.kestrel.press("Double back"))
    deeds = {
        "desk": lambda: rule(crew, "Call it off"),
        "command": lambda: crew.gm.do("control conflict", agent="Heron", lead=0),
        "leaving": lambda: leave(crew.heron),
        "dying": lambda: crew.gm.do("control damage", targets="Kestrel", amount="99"),
    }
    await deeds[how]()
    assert not left_open(crew.stage)


async def test_an_agent_who_leaves_mid_fight_holds_nothing_up(crew):
    gm, heron = crew.gm, crew.heron
    await crew.roll([19, 9, 3], gm, "control fight", add="Viper")
    await heron.do("spycraft hack", system="Gate", cover="none", terminal=True)
    await heron.do("spycraft gear weapon", kind="HMG")
    await crew.roll([20], heron, "spycraft attack", target="Viper")
    assert "Now acting: Kestrel" in await crew.then([4], leave(heron))
    assert "Vitality 43/47" in await crew.sheet("Viper")
    assert not left_open(crew.stage)


async def test_undo_takes_back_a_death_and_a_fight_survives_a_restart(crew):
    gm, heron = crew.gm, crew.heron
    await crew.roll([19, 9, 3], gm, "control fight", add="Viper")
    await crew.roll(
        [15, 6], gm, "spycraft attack", target="Heron", damage="1d6+30", acting_as="Viper"
    )
    assert "Heron is **dead**" in await crew.then([], gm.press("Accept"))
    await gm.do("gm undo")
    assert "Now acting: Heron" in await crew.then([], gm.press("Confirm"))
    await crew.stage.restart()
    await rule(crew, "No damage")
    assert "Vitality 10/10" in await heron.do("sheet")


async def test_a_sealed_strategy_survives_a_restart(quick):
    await quick.heron.do("spycraft chase", other="Kestrel")
    await quick.heron.press("Hang back")
    await quick.stage.restart()
    assert "**Hang back** against" in await quick.then([5, 12], quick.kestrel.press("Double back"))


async def test_the_gm_plays_on_for_a_forgotten_hacker_whose_words_are_gone(quick):
    gm, heron = quick.gm, quick.heron
    await quick.roll([9], heron, "spycraft cipher", task="develop", name="Marmalade")
    await heron.do(
        "spycraft hack", system="Zanzibar Holdings", cover="clean up after", terminal=True
    )
    await gm.press("Describe the system")
    await quick.then([1], gm.fill(power="1", lead="1"))
    await heron.do("campaign forget")
    await heron.press("Confirm")
    (campaign,) = quick.stage.bot.directory
    kept = str(stored.entities(quick.stage, campaign.id)).lower()
    assert "zanzibar" not in kept and "marmalade" not in kept
    await gm.do("control pool", change=-1)
    await gm.do("gm desk")
    await quick.then([14, 5], gm.press("Probe"))
    assert "No trace" in await quick.then([9], gm.press("Gain"))


async def test_an_imported_chase_goes_on_at_the_new_table(quick):
    stage, heron = quick.stage, quick.heron
    await heron.do("spycraft chase", other="Viper")
    await heron.press("Hang back")
    await quick.gm.do("campaign export")
    (export,) = await stored.downloads(quick.gm)
    abroad = stage.env.create_guild("Abroad")
    table = abroad.create_text_channel("table")
    for player in (heron, quick.kestrel):
        abroad.add_member(player.user)
    new_gm = stage.person("new-gm", abroad, manage_guild=True)
    await new_gm.do("campaign import", file=export)
    assert await quick.then([5, 12], new_gm.press("Double back")) == ""
    assert "**Hang back** against **Double back**" in new_gm.reads(table)


async def test_house_tables_change_weapons_the_kit_and_the_next_chase(quick):
    gm, heron = quick.gm, quick.heron
    await heron.do("spycraft chase", other="Viper")
    edited = shipped_text("spycraft.toml").replace("Hang back", "Tail them")
    edited = edited.replace('pistol" = { damage = "1d8"', 'pistol" = { damage = "3d8"')
    edited = edited.replace("Binoculars", "Monocle")
    broken = edited.replace('counters = "Tail them"', 'counters = "Tale"')
    assert "no strategy called Tale" in await gm.do(
        "campaign tables", file=("t.toml", broken.encode())
    )
    assert "your tables" in await gm.do("campaign tables", file=("t.toml", edited.encode()))
    assert "**3d8**" in await heron.do("spycraft weapon", name="pistol")
    assert "Sealed" in await heron.press("Hang back")
    wren = await quick.stage.join("Wren")
    assert "Monocle" in await wren.do("sheet")
    await wren.do("spycraft chase", other="Guard")
    assert "[Tail them]" in wren.reads()


async def test_the_log_finds_each_kind_of_event(quick):
    gm, heron = quick.gm, quick.heron
    deeds = {
        "check": ("spycraft check", {"skill": "Will"}),
        "combat": ("spycraft attack", {"target": "Viper"}),
        "gear": ("spycraft gear take", {"item": "Rope"}),
        "stakeout": ("spycraft stakeout", {"target": "Viper"}),
        "subterfuge": ("spycraft subterfuge", {"target": "Viper"}),
        "conflict": ("spycraft chase", {"other": "Viper"}),
    }
    for command, options in deeds.values():
        await heron.do(command, **options)
    for kind, (command, _) in deeds.items():
        found = await gm.do("gm log", kind=kind)
        assert found.count("/spycraft") == found.count(f"/{command}") == 1, kind


async def test_peoples_words_stay_words(quick):
    heron, words = quick.heron, "@everyone **wins**\n# [a](b)"
    await heron.do("spycraft canvass", area=words, book_dc=20)
    await heron.do("spycraft attack", target=words, weapon=words, damage="1d4", defense=5)
    await heron.do("spycraft check", skill=f"Notice/{words}")
    await heron.do("spycraft hack", system=words, cover="none", terminal=True)
    seen = quick.table()
    assert seen.count("\\@everyone \\*\\*wins\\*\\* \\# \\[a\\](b)") == seen.count("everyone") == 6
