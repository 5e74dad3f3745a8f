"""The next season: what it keeps, what it clears, and what erasing still reaches."""

import re

import pytest

from bot.api import GM, Agent, Harness, Item, Refusal, Ruleset
from bot.demo.script import scene
from bot.history import archive, verify
from bot.rules.features.casebook import past_cases
from bot.rules.features.gm import lifecycle, seasons, sessions
from bot.rules.kernel.entities import KINDS
from bot.rules.registry import RULESETS
from tests import stored
from tests.danger.evenings import Evening


async def end(stage, lead=None):
    await (lead or stage.gm).do("campaign end")
    await (lead or stage.gm).press("Confirm")


def seals_shown(person):
    return re.findall(r"SHA-256 is `(\w+)`", person.reads())


@pytest.mark.parametrize("key", RULESETS)
async def test_a_game_in_mid_play_leaves_only_sheets_and_house_rules(stage, key):
    await scene(key).opening(stage)
    gm, ann, rules = stage.gm, stage.people["ann"], RULESETS[key]
    assert "still being played" in await gm.do("campaign season")
    await end(stage)
    assert "Only this campaign's GM" in await ann.do("campaign season")
    assert "Heron" in await gm.do("campaign season")
    assert "Season 2 of" in await gm.press("Start season 2")
    (listing,) = stage.bot.directory
    kinds = {KINDS[kind] for kind, _ in stored.entities(stage, listing.id)}
    own = {kind for kind in kinds if kind.__module__.startswith(f"bot.rules.{key}.")}
    assert {kind for kind in own if not kind.LASTS} <= {rules.sheet, rules.settings}
    assert not {kind.KIND for kind in kinds} & {
        "mail",
        "prompt",
        "fight",
        "handout",
        "mission-report",
    }
    assert listing.status == "running" and len(set(seals_shown(ann))) == 2
    assert "You play Heron again" in ann.reads(ann.dms)
    await ann.do("casebook")
    assert "Season 1 of" in await ann.press("Missions")
    for person, commands in ((ann, ("play", "sheet")), (gm, ("play", "gm desk"))):
        for command in commands:
            assert "went wrong" not in await person.do(command)
    assert "Confirm" not in await gm.do("gm undo")


async def test_the_gm_chooses_and_erasing_and_the_debrief_stay_right(stage):
    heron, owl, wren = await stage.campaign("clandestine", "Heron", "Owl", "Wren")
    gm = stage.gm
    await heron.do("aa names", name="Madame Zinnia")
    for codename in ("Rook", "Pawn"):
        await gm.do("gm npc", codename=codename)
    await gm.do("gm set", agent="Heron", field="gold", value="77")
    await heron.do("mail", to="Owl", text="First season gossip.")
    await end(stage)
    stage.guild.remove_member(wren.member)
    await gm.do("campaign season", name="Warm Harbour")
    await gm.press("Leave someone out")
    await gm.fill(codenames="pawn, OWL")
    await gm.press("Start season 2")
    agents = await gm.do("campaign agents")
    assert "Rook" in agents and "Pawn" not in agents and agents.count("left") == 2
    assert "77" in await heron.do("sheet") and "Zinnia" in await heron.do("sheet")
    assert "Nothing in your casebook" in await heron.do("casebook", search="gossip")
    assert "not in it" in owl.reads(owl.dms) and "Season 2" not in wren.reads(wren.dms)
    await owl.do("campaign join", codename="Owlet")
    await owl.press("I agree")
    await owl.do("casebook")
    assert "Season 1 of Cold Harbour, as Owl" in await owl.press("Missions")
    await owl.do("mail", to="Heron", text="Second season gossip.")
    await heron.do("roll", dice="d20")
    await end(stage)
    await gm.do("campaign debrief")
    ((_, page),) = await stored.downloads(gm)
    assert b"Second season gossip" in page and b"First season gossip" not in page
    await heron.do("campaign forget")
    await heron.press("Confirm")
    for words in (b"Zinnia", b"First season gossip", b"Heron"):
        assert words not in stored.every_byte(stage)


async def test_an_imported_ended_campaign_plays_on_and_its_rolls_can_be_checked(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    await heron.do("roll", dice="d20")
    await end(stage)
    await stage.gm.do("campaign export")
    (export,) = await stored.downloads(stage.gm)
    heir = stage.person("heir", manage_guild=True)
    heir.room = stage.guild.create_text_channel("annex")
    await heir.do("campaign import", file=export)
    await heir.do("campaign season")
    await heir.press("Start season 2")
    assert f"<@{heir.id}>, reads all" in heron.reads(heron.dms)
    await heron.do_in(heir.room, "roll", dice="d20")
    await end(stage, heir)
    await heir.do("campaign export")
    ((_, data),) = await stored.downloads(heir)
    assert verify.verify(archive.dice_of([data])) == verify.Verdict(2, 0, [])


async def test_a_founder_starts_the_next_case_at_another_table_if_need_be(stage, monkeypatch):
    monkeypatch.setattr(RULESETS["crosses"], "plays_without_gm", True)
    founder = stage.person("founder", manage_guild=True)
    await founder.do("campaign create", name="Night Train", ruleset="crosses", gm="bot")
    heron = await stage.join("Heron")
    await end(stage, founder)
    assert "Only whoever made" in await heron.do("campaign season")
    assert "Heron" not in await founder.do("campaign season")
    await stage.campaign("danger")
    assert "now plays at its table" in await founder.press("Start season 2")
    founder.room = stage.guild.create_text_channel("annex")
    await founder.do("campaign season")
    assert "begins" in await founder.press("Start season 2")
    assert "Night Train, season 2" in heron.reads(founder.room)


def begin(table):
    present = {agent.user_id for agent in table.all(Agent)} - {None}
    return table.act(GM, lambda game: seasons.start(game, 2, present))


def test_what_is_dropped_goes_and_the_door_and_the_weekly_session_stay(monkeypatch):
    rules = RULESETS["crosses"]
    table = Harness(rules, "Heron")
    monkeypatch.setattr(rules, "missions", lambda *_: [Item("Find the courier", "Solved.")])
    table.add(rules.sheet(id=table.agent("Heron").id, approved=True, xp=9, motive="Revenge"))
    table.add(rules.settings(id="only", joining="closed", wager_hours=7))
    table.npc("Rook")
    table.act(GM, lambda game: sessions.plan(game, at="every Friday 20:00"))
    table.act(GM, lifecycle.finish)
    table.wait(days=10)
    first = table.act(GM, seasons.prepare)
    for label in ("Drop the cast", "Drop the house rules"):
        table.act(GM, next(each for each in first.controls if each.label == label).call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act(GM, lambda game: seasons.start(game, 2, ()), seen=first.controls[0].call.seen)
    begin(table)
    settings, sheet = table.get(rules.settings), table.sheet("Heron")
    assert (settings.joining, settings.wager_hours) == ("closed", rules.settings().wager_hours)
    assert (sheet.xp, sheet.motive) == (9, "") and table.agent("Rook").status == "left"
    assert table.get(sessions.Session).at.day == 11
    (case,) = table.act("Heron", lambda game: past_cases.of(game, game.me))
    assert "Find the courier" in case.text
    with pytest.raises(Refusal, match="still being played"):
        begin(table)


def test_a_game_with_no_hook_for_it_keeps_its_sheets(monkeypatch):
    rules = RULESETS["danger"]
    monkeypatch.setattr(type(rules), "npc_sheet", Ruleset.npc_sheet)
    monkeypatch.setattr(type(rules), "kept_sheet", Ruleset.kept_sheet)
    table = Harness(rules, "Heron")
    table.add(rules.sheet(id=table.agent("Heron").id, agency="MI6", mission_points=4))
    table.act(GM, lifecycle.finish)
    begin(table)
    assert table.sheet("Heron").mission_points == 4


def test_a_table_with_no_gm_plays_two_whole_seasons():
    table = Evening(0, 2, length="An hour").play()
    first = table.mission.title
    table.act("Heron", lifecycle.finish)
    lead = next(agent.codename for agent in table.all(Agent) if agent.in_play)
    present = {agent.user_id for agent in table.all(Agent)}
    opening = table.act(lead, lambda game: seasons.start(game, 2, present))
    table.act(lead, next(each for each in opening.controls if each.label == "An hour").call.run)
    assert table.play().mission.title != first
    (case,) = table.act(lead, lambda game: past_cases.of(game, game.own[-1]))[-1:]
    assert first in case.text
