"""The ready missions: for a GM, for a table with none, and for one player."""

import random
from functools import partial

import pytest

from benchmarks.fair_fights import seated, wins
from benchmarks.spycraft_missions import MISSIONS, ending_of, play_out, step
from bot.demo.person import text_of
from bot.rules.features.fights import tracker
from bot.rules.features.missions import director as missions
from bot.rules.features.missions import narrating, staging
from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.memory import Clue
from bot.rules.kernel.prompts import Prompt
from bot.rules.spycraft.agents import ready
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.operations.script import Operation
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.skills import research
from tests.spycraft.playing import TABLES, give

TIDE, AIR = MISSIONS


def at(mission, part, *classes, level=1, gm="bot"):
    names = ("Heron", "Owl")[: len(classes)]
    table = Harness(RULESET, *names, gm=gm)
    for name, agent_class in zip(names, classes, strict=True):
        table.act(name, partial(ready.take, name=agent_class, level=level))
    table.act(GM if gm == "me" else "Heron", lambda game: missions.begin(game, mission))
    if position := mission.part_called(part):
        table.act(None, lambda game: go_to(game, position))
    return table


def go_to(game, position):
    with game.seen_by(None, is_gm=True):
        narrating.enter(game, missions.current(game), position)


def call_for(table, task, who="Heron"):
    operation = table.get(Operation)
    position = [each.task for each in operation.scene.checks].index(task)
    (menu,) = (e for e in table.act(GM, RULESET.gm_moves) if e.label == "Call for a roll")
    table.fill(GM, table.act(GM, menu.call.run, {"": str(position)}), agents=[who])


def told(table):
    return "\n".join(each.text for each in table.public())


def test_they_use_every_kind_of_play_and_name_only_what_the_tables_have():
    parts = [part for mission in MISSIONS for part in mission.parts]
    checks = [check for part in parts for check in part.checks]
    assert {each.kind for each in checks} == {"check", "research", "stakeout", "hack", "chase"}
    assert all(any(e.failure.fight for p in m.parts for e in p.checks) for m in MISSIONS)
    assert {each.skill for each in checks} <= {"", *TABLES.skills}
    assert {each.source for each in checks} <= {"", *TABLES.research.sources}
    assert {each.secrecy for each in checks} <= {"", *TABLES.research.levels}
    assert {each.template for part in parts for each in part.cast} <= {*TABLES.npcs}
    assert [*RULESET.solo_starts] == [each.name for each in MISSIONS]


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda each: each.name)
def test_random_play_never_stalls_and_reaches_every_ending(mission):
    left, seeds = {each.name for each in mission.endings}, iter(range(150))
    while left:
        left.discard(ending_of(mission, f"test{next(seeds)}", 1, 1))


def test_a_table_that_goes_silent_is_carried_on_and_can_come_back():
    table = seated("spycraft", "silent", 2, 1)
    table.act("Heron", lambda game: missions.begin(game, AIR))
    table.wait(days=30)
    assert told(table).count("Nobody has chosen, so") > 2
    assert play_out(table, ["Heron", "Owl"], "back").ending and not table.all(Prompt)


def test_research_takes_the_house_rules_dc_and_gives_everyone_the_clue():
    table = at(TIDE, "The Pilot's Flat", "Hacker", "Soldier")
    table.load_dice(7)
    table.press("Heron", "Look up what sails at 04:10")
    assert "Computers/Research: d20 (7) + 8 = **15** vs DC 15" in told(table)
    table.wait()
    assert ["largest electricity bill" in each.text for each in table.all(Clue)] == [True, True]
    assert table.get(Operation).scene.name == "The Waterfront"


def test_a_watcher_who_was_noticed_faces_their_cover_and_is_not_told():
    table = at(TIDE, "The Cold Store", "Snoop")
    give(table, "Heron", action_dice=0)
    table.load_dice(1, 20, 18, 10, 2, 10)  # hiding; then their cover and the watch, twice
    table.press("Heron", "Stake it out")
    card = next(e.text for e in table.public()[::-1] if "**Heron failed.**" in e.text)
    whole = next(e.text for e in table.seen_by(GM)[::-1] if "Lookouts" in e.text)
    assert "**Heron failed.** 17." in card and "**Heron succeeded.** 17." in card
    assert "vs DC 20" in whole and "vs DC 17" in whole and "Lookouts" in whole
    assert "vs DC" not in card and "Lookouts" not in card


def test_figures_rise_with_the_team():
    def measured(level):
        table = at(TIDE, "The Cold Store", "Soldier", "Scout", level=level)
        gunman = table.sheet("Gunman 1")
        cast = sum(each.is_npc and each.in_play for each in table.all(Agent))
        return cast, gunman.base_attack, bool(gunman.basics), table.waiting("Heron")[0].notice.text

    assert measured(1)[:3] == (5, 4, False) and "Streetwise · needs 14" in measured(1)[3]
    assert measured(5)[:3] == (5, 9, True) and "Streetwise · needs 16" in measured(5)[3]


def test_the_team_rides_along_in_a_chase_and_its_driver_may_leave():
    table = at(AIR, "The Pass", "Wheelman", "Soldier")
    table.press("Heron", "Drive straight past them")
    (chase,) = table.all(Conflict)
    assert (chase.lead, chase.escape) == (3, 6)
    assert chase.sides[1].aboard == [table.agent(each).id for each in ("Heron", "Owl")]
    table.act("Heron", roster.leave.of().run)
    assert play_out(table, ["Owl"], "left").ending


def test_a_gm_is_asked_for_no_figure_and_then_whether_to_tell_the_outcome():
    table, chance = at(AIR, "Kell's Accounts", "Hacker", gm="me"), random.Random(1)
    call_for(table, "Hack the laptop")
    for _ in range(200):
        table.wait()
        asked = {choice.label for prompt in table.waiting(GM) for choice in prompt.choices}
        assert asked <= {"Tell it", "Leave it", "Activate error", "Let it pass"}
        if "Tell it" in asked:
            break
        table.press(GM, "Let it pass") if asked else step(table, ["Heron"], chance)
    assert "+ 2 intrusion package" in told(table)
    table.press(GM, "Tell it")
    assert table.get(Operation).scene.name == "The Pass"


def test_under_narration_the_gm_does_not_drive():
    table = at(AIR, "The Pass", "Wheelman", gm="me")
    table.press(GM, "Narrate it for me")
    table.press("Heron", "Drive straight past them")
    table.wait()
    assert table.all(Conflict)[0].sides[0].sealed and not table.waiting("Pursuer")


def test_a_gm_can_hand_it_to_the_bot_fights_and_all():
    table = at(TIDE, "The Cold Store", "Soldier", gm="me")
    table.press(GM, "Narrate it for me")
    table.press("Heron", "Buy the dockers a drink")
    table.wait(minutes=6)
    table.press("Heron", "Go in shooting")
    assert play_out(table, ["Heron"], "handed").ending
    assert not any(mission.notes[:40] in told(table) for mission in MISSIONS)


def test_someone_with_no_agent_is_given_one_and_cannot_swap_later():
    table = Harness(RULESET, "Heron", gm="bot")
    table.act("Heron", lambda game: missions.begin(game, TIDE))
    table.load_dice(20)
    table.press("Heron", "Find what they missed")
    table.wait()
    assert table.sheet("Heron").class_name == "Soldier"
    with pytest.raises(Refusal, match="so far into a mission"):
        table.act("Heron", partial(ready.take, name="Hacker"))


def test_with_no_gm_other_legwork_says_why_it_goes_nowhere():
    table = at(TIDE, "The Pilot's Flat", "Sleuth")
    offered = table.act("Heron", lambda game: RULESET.moves(game, game.me))
    assert not {"Research", "Canvass", "Hack", "Request"} & {each.label for each in offered}
    table.act("Heron", partial(research.canvass, area="the docks"))
    table.wait()
    assert "Only a GM can rule on that" in told(table)


async def test_one_player_has_a_choice_within_two_presses(stage):
    ann = stage.person("ann")
    await ann.do_in(ann.dms, "solo", ruleset="spycraft")
    await ann.press("Dead Air")
    stage.load_dice(19)
    await ann.press("Trace the station's old staff")
    assert "Anton Kell" in text_of(ann.find("[The mountain: stop the call]"))
    await ann.do_in(ann.dms, "casebook")
    assert "Hochjoch" in await ann.press("Clues")


async def test_a_table_with_no_gm_picks_agents_and_starts(stage):
    await stage.person("bea", manage_guild=True).do(
        "campaign create", name="Night", ruleset="spycraft", gm="bot"
    )
    heron = await stage.join("Heron", "ann")
    await heron.do("spycraft agent", name="Sleuth")
    await heron.press("Start a mission")
    await heron.press("Start The Tide Table")
    stage.load_dice(15)
    await heron.press("Find what they missed")
    seen = stage.person("onlooker").reads(stage.table)
    assert "Should have worn a coat" in seen and "[The cold store]" in seen


def test_a_shared_seed_chooses_the_mission_and_the_agent():
    def begun(seed, dice):
        table = Harness(RULESET, gm="solo", seed=dice)
        name = table.start_solo(TIDE.name, seed)
        return table.get(Operation).mission.name, table.sheet(name).class_name

    assert begun("owl", "a") == begun("owl", "b")
    assert {begun(seed, "a")[0] for seed in "abcdef"} == {TIDE.name, AIR.name}


def test_with_no_gm_a_hack_offers_nothing_that_only_a_gm_could_give():
    table = at(AIR, "Kell's Accounts", "Hacker")
    table.press("Heron", "Hack the laptop")
    (choice,) = table.waiting("Heron")
    assert "Foothold" in str(choice.notice.fields) and "GM" not in str(choice.notice.fields)


def test_a_soldier_uses_autofire_once_most_of_the_side_is_gone():
    table = at(TIDE, "The Cold Store", "Soldier", "Scout")
    table.act("Owl", roster.leave.of().run)
    give(table, "Heron", vitality=900, action_dice=0)
    table.act(None, lambda game: staging.start_fight(game, missions.current(game)))
    for _ in range(3):
        table.wait()
        table.press("Heron", "End turn")
    table.wait()
    assert "autofire" not in told(table)
    for name in ("Foreman", "Docker 1", "Docker 2"):
        table.act(None, lambda game, name=name: tracker.of(game).drop(game, game.find_agent(name)))
    before = table.sheet("Gunman 1").gear[0].loaded
    table.press("Heron", "End turn")
    table.wait()
    assert "autofire ×2" in told(table) and table.sheet("Gunman 1").gear[0].loaded == before - 6


def test_a_team_that_is_beaten_in_the_cafe_comes_round_and_goes_on():
    table = at(AIR, "The Piano Tuner", "Soldier")
    table.act(None, lambda game: staging.start_fight(game, missions.current(game)))
    give(table, "Heron", vitality=0, wounds=-3)
    table.act(None, lambda game: tracker.of(game).carry_on(game))
    table.wait()
    assert "left for dead" in told(table) and not table.sheet("Heron").down
    assert "Take it by storm" in [each.label for each in table.waiting("Heron")[0].choices]


@pytest.mark.parametrize("key", ["topsecret", "spycraft"])
def test_a_lone_agent_wins_most_fights_and_not_all(key):
    assert 10 < sum(wins(key, f"test{n}", 1, 5, n) for n in range(20)) < 20


async def test_a_gm_writes_a_mission_in_forms_and_it_is_played(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    gm = stage.gm
    await heron.do("spycraft agent", name="Hacker")
    await gm.do("play")
    await gm.press("Drafts")
    await gm.press("Draft a scene")
    await gm.fill(name="Vault", briefing="A quiet bank.")
    await gm.press("Add to the cast")
    await gm.fill(kind=["Driver"], name="Teller", side=["Bystander"])
    await gm.press("Add a check")
    assert "Say what it is of" in await gm.fill(task="Hack", kind=["hack"])
    for task, kind, subject, beat in (
        ("Talk your way in", "check", "Bluff", ""),
        ("Watch the door", "stakeout", "the *bank*", ""),
        ("Hack the lock", "hack", "the lock", "inside"),
        ("Run for it", "flight", "teller", "inside"),
    ):
        await gm.press("Add a check")
        await gm.fill(task=task, kind=[kind], subject=subject, beat=beat)
    await gm.choose("Say what follows", "success:1")
    await gm.fill(text="The guard goes to lunch.", to=["4"])
    await gm.press("Start it")
    await gm.press("Narrate it for me")
    stage.load_dice(19, 2, 2, 19)
    await heron.press("Watch the door")
    await stage.wait(minutes=6)
    seen = heron.reads(stage.table)
    assert r"watch the \*bank\*" in seen and "[Hack the lock]" in seen
    await heron.press("Run for it")
    assert "Teller chases Heron" in heron.reads(stage.table)
