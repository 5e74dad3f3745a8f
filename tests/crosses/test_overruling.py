"""The GM's own tables, and forgetting or undoing in the middle of a job."""

from bot.rules.kernel.ruleset import shipped_text
from tests import stored
from tests.crosses.playing import edit, finish_mission, line, send_on_mission

SHIPPED = shipped_text("crosses.toml")
RULES = SHIPPED.partition("[starter]")[0]
OWN_STORY = """
[starter]
title = "Trinoble"
opening = "The silo has gone quiet."
briefings = [{ knows = "The guards left in May." }]
entries = [{ title = "The silo", text = "Flooded." }]
missions.Silo = { question = "What became of it?", answer = "A flood", reward = "$500" }
"""


async def upload(gm, text):
    return await gm.do("campaign tables", file=("crosses.toml", text.encode()))


async def forget(player):
    await player.do("campaign forget")
    await player.press("Erase all but the codename")


async def test_edits_to_the_loaded_story_apply_and_spare_other_entries(stage, gm, kestrel):
    await gm.do("handler starter")
    await gm.do("campaign tables")
    ((_, download),) = await stored.downloads(gm)
    await gm.do("handler database", title="Villa Sorel")
    await gm.press("Edit")
    await gm.fill(text="Burnt down.")
    edited = download.decode().replace("master Joren Tael", "master Eva Lund")
    edited = edited.replace('reward = "$4,000"', 'reward = "$4,500"')
    assert "your tables" in await upload(gm, edited.rpartition("[[starter.entries]]")[0])
    assert "Eva Lund" in await kestrel.do("spy search", query="petrel")
    assert "Burnt down" in await kestrel.do("spy search", query="villa")
    assert "No record" in await kestrel.do("spy search", query="opera")
    await stage.wait(hours=18)  # the NPCs arrive one by one
    assert (await kestrel.do("campaign agents")).count("•") == 4
    await gm.do("handler offer", agent="Kestrel")
    assert "Reward: $4,500" in kestrel.news()


async def test_a_story_of_the_gms_own_replaces_the_shipped_one(gm, kestrel):
    await gm.do("handler starter")
    await upload(gm, RULES)
    assert "no `[starter]`" in await gm.do("handler starter")
    await upload(gm, RULES + OWN_STORY)
    assert "Load the starter" in await gm.do("handler deal", agent="Kestrel")
    assert "0 NPCs and 1 database entry" in await gm.do("handler starter")
    assert await gm.suggestions("handler database", "title") == ["The silo"]
    await gm.do("handler deal", agent="Kestrel")
    await gm.do("handler offer", agent="Kestrel")
    news = kestrel.news()
    for part in ("gone quiet", "guards left", "What became of it?"):
        assert part in news
    assert "A flood" not in news
    assert "Flooded" in await kestrel.do("spy search", query="silo")


async def test_a_fault_in_the_story_names_its_line(gm):
    for old, new in (('"$4,000"', '"a pony"'), ('"Amber"', '"*"'), ('"Kroll", "inq', '"", "inq')):
        number = SHIPPED[: SHIPPED.index(old)].count("\n") + 1
        assert f"Line {number}: starter" in await upload(gm, SHIPPED.replace(old, new))


async def test_the_finale_can_be_offered_after_its_target_has_died(stage, gm, heron):
    stage.load_dice(*[1] * 15)  # the first three codenames, so Bishop is the cleaner
    await gm.do("handler starter")
    await gm.do("gm set", agent="Bishop", field="alive", value="no")
    assert "Offered to Heron" in await gm.do("handler offer", agent="Heron", mission="Last Act")
    offer = heron.news()
    assert "[Accept]" in offer and "Bishop" not in offer


async def test_a_reopened_sheet_cashes_its_points_only_once(stage, heron):
    await edit(stage, "Heron", approved="no")
    await heron.do("sheet")
    await heron.press("Submit")
    assert await line(heron, "Status") == "not yet approved by the GM"
    await stage.gm.press("Approve")
    assert await line(heron, "Cash") == "$16,000"


async def test_a_forgotten_agents_mission_and_wager_pass_to_the_gm(stage, gm, heron, kestrel):
    await send_on_mission(stage, kestrel, "Kestrel")
    await kestrel.do("spy search", query="my grandmother's dacha")
    await kestrel.do("spy expense", amount=100, what="tickets for my sister")
    await kestrel.do("spy answer", text="It was the lighthouse keeper")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await forget(kestrel)
    await stage.mirror()
    await gm.press("8")
    assert "XX" in heron.news()
    await gm.press("Approve")
    assert "Cash: $25,900" in await gm.do("sheet", agent="Kestrel")
    await stage.mirror()
    for words in ("dacha", "my sister", "lighthouse keeper"):
        assert words not in gm.reads()


async def test_a_forgotten_clients_contract_still_pays(stage, gm, heron, kestrel):
    await edit(stage, "Heron", wire_tap=1)
    terms = {"job": "Who pays the ferryman?", "reason": "An old grudge", "anonymous": True}
    await heron.do("spy contract", agent="Kestrel", reward="$3,000, wire tap", **terms)
    await gm.press("Approve")
    await kestrel.press("Accept")
    await forget(heron)
    await finish_mission(stage, kestrel)
    assert await line(kestrel, "Cash") == "$21,000"
    assert await line(kestrel, "Items") == "Wire tap, Computer"
    assert "ferryman" not in kestrel.reads() + await stage.mirror()
    assert "Heron" not in kestrel.reads()


async def test_undoing_a_payout_reopens_the_verdict_and_pays_once(stage, gm, heron):
    await send_on_mission(stage, heron, "Heron")
    await finish_mission(stage, heron)
    await gm.do("gm undo")
    await gm.press("Confirm")
    assert await line(heron, "Cash") == "$16,000"
    await gm.press("Approve")
    assert await line(heron, "Cash") == "$24,000"
    assert (await heron.do("spy ledger")).count("Reward") == 1
