"""An original campaign, prepared and played through Discord alone."""

import re

from tests import stored
from tests.crosses.playing import approve, build, line

ENTRIES = {
    "The night train": "Left Ostrava with nine carriages, and arrived with eight.",
    "Carriage nine": "Hired by the Orphans' Choir, which has no orphans.",
    "Orphans' Choir": "Its bills go to a notary called Pell.",
    "Notary Pell": "Keeps one ledger for the tax office, and one for himself.",
    "Siding at Lom": "Closed for years. Its points were oiled last week.",
}
CAST = {"Pell": "German merchant", "Cantor": "informant", "Brakeman": "free-lance assassin"}
PLAYERS = ("Heron", "Kestrel", "Owl", "Wren", "Swift", "Crane")


async def test_five_entries_three_npcs_and_six_briefed_players_take_28_actions(stage, monkeypatch):
    gm, actions = stage.person("gm", manage_guild=True), []
    counted = gm._answer
    monkeypatch.setattr(gm, "_answer", lambda result: actions.append(result) or counted(result))
    await gm.do("campaign create", name="Carriage Nine", ruleset="crosses")
    await gm.press("By post")
    for title, text in ENTRIES.items():
        await gm.do("handler database", title=title, text=text)
    for codename, role in CAST.items():
        await gm.do("gm npc", codename=codename, role=role, note=f"Plays the {role} badly")
    players = [await stage.join(codename) for codename in PLAYERS]
    for player, name in zip(players, PLAYERS, strict=True):
        await build(player, "hacker", "british" if player in players[:2] else "french")
        await approve(stage, player)
        await gm.do("handler brief", agent=name, knows=f"Seat of {name}", motive="Get rich")
        await gm.do("handler mission", agent=name, question="Where is it?", reward="$4,000")
    assert len(actions) == 28

    heron, kestrel, owl, *_ = players
    await heron.press("Accept")
    assert "notary called Pell" in await heron.do("spy search", query="the choir")
    await heron.do("spy attack", kind="hack", target="Pell", number=0)
    assert "Profession: merchant" in heron.reads()
    assert "Seat of Owl" in owl.reads() and "Seat of Owl" not in heron.reads()
    await gm.do("gm announce", text="London is watching.", to="British")
    await gm.do("handler xp", agent="British, Owl", points=2)
    await gm.do("handler pay", agent="everyone", amount=100, reason="Fares")
    assert ["London" in each.reads() for each in players] == [True] * 2 + [False] * 4
    assert ["+2 XP" in each.reads() for each in players] == [True] * 3 + [False] * 3
    assert "Heron" not in kestrel.reads(kestrel.dms) and await line(owl, "Cash") == "$18,100"


async def test_drafts_are_dealt_later_and_travel_in_the_story_file(stage, gm):
    await gm.do("handler database", title="Siding at Lom", text="Oiled.", keywords="rails, points")
    await gm.do("gm npc", codename="Pell", role="merchant")
    assert "cannot read the role" in await gm.do("gm npc", codename="X", role="british baker")
    await gm.do("handler drafts")
    await gm.press("Draft a mission")
    await gm.fill(title="One", question="Where is it?", reward="2k", answer="Lom", target="Pell")
    await gm.press("Draft a briefing")
    await gm.fill(title="Guard", knows="It stopped twice.", sensitive="You slept.\nYou lied.")
    await gm.do("gm story")
    (file,) = await stored.downloads(gm)

    gm.room = stage.guild.create_text_channel("annex")
    await gm.do("campaign create", name="Again", ruleset="crosses")
    assert "1 database entry, 2 drafts" in await gm.do("gm story", file=file)
    assert "0 database entries, 0 drafts" in await gm.do("gm story", file=file)
    player = stage.person("player")
    player.room = gm.room
    await player.do("campaign join", codename="Heron")
    await player.press("I agree")
    await build(player, "hacker")
    await approve(stage, player)
    assert "Only this campaign's GM" in await player.do("handler drafts")
    await gm.press("Deal a briefing and a mission")
    seen = player.reads()
    assert "• You slept.\n• You lied." in seen and "Licence to kill: Pell" in seen
    assert "Reward: $2,000" in seen and "Lom" not in seen and "Guard" not in seen
    assert "Oiled." in await player.do("spy search", query="rail")


async def test_the_starter_has_handouts_and_news_that_follows_the_pace(stage, gm):
    await gm.press("Live")
    await gm.press("Load the starter campaign")
    heron = await stage.join("Heron")
    await build(heron)
    await approve(stage, heron)
    await stage.wait(hours=3)
    assert "VARNHOLM" not in heron.reads()
    await gm.press("Deal a briefing and a mission")
    await stage.wait(minutes=26)  # a seventh of three hours
    assert heron.reads().count("VARNHOLM POST") == 1
    await stage.wait(minutes=103)
    assert "A note from cabin 14\n• Opera playbill" in await heron.do("handout list")
    assert re.search(r"The steel case\*\*.*: (?!nobody)\w", await gm.do("handout list"))


async def test_an_npc_can_still_be_built_submitted_and_approved(stage, gm, heron):
    await gm.do("gm npc", codename="Rook", role="assassin")
    await build(gm, acting_as="Rook")
    await approve(stage, gm)
    sheet = await gm.do("sheet", agent="Rook")
    assert "Assassin 3, Defense 2\n" in sheet and "$16,000" in sheet
