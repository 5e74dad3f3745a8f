"""Forgetting a player takes their words, wherever those went, and nobody else's."""

from bot.rules.kernel.ruleset import shipped_text
from tests import stored
from tests.crosses.playing import build, edit, finish_mission, send_on_mission


async def forget(player):
    await player.do("campaign forget")
    await player.press("Erase all but the codename")


def story(stage):
    kinds = ("crosses-entry", "crosses-mission", "house-tables")
    found = stored.rows(stage, "SELECT kind, id, body FROM entity ORDER BY kind, id")
    return [row for row in found if row[0] in kinds]


async def test_words_that_the_game_uses_too_stay_in_the_game(stage, gm, heron, kestrel):
    tables = shipped_text("crosses.toml").replace("price = 4000", "price = 4500")
    await gm.do("campaign tables", file=("crosses.toml", tables.encode()))
    await gm.do("handler starter")
    await gm.do("handler offer", agent="Kestrel")
    await gm.do("handler mission", agent="Kestrel", question="night ferry", reward="$1")
    await edit(stage, "Heron", computer=1)
    await heron.do("spy search", query="night ferry")
    for text in ("campaign", "professions"):
        await heron.do("mail", to="Kestrel", text=text)
    before, table = story(stage), gm.reads(stage.table)
    found = await kestrel.do("spy search", query="night ferry")
    mailed, before_erasing = "Mail from Heron", kestrel.reads()
    await forget(heron)
    assert len(before) == 20 + 2 + 1
    assert story(stage) == before
    assert gm.reads(stage.table).startswith(table)
    assert mailed in before_erasing and mailed not in kestrel.reads()
    assert await kestrel.do("spy search", query="night ferry") == found
    assert "Points left" in await build(await stage.join("Wren"))


async def test_tapped_bugged_and_reported_copies_are_erased(stage, gm, heron, kestrel, owl):
    await edit(stage, "Kestrel", free_wire_tap=1)
    await edit(stage, "Owl", personal_file_bug=1)
    await edit(stage, "Heron", computer=1)
    await kestrel.do("spy use", item="free-wire-tap", target="Heron")
    wren = await stage.join("Wren")
    await heron.do("mail", to="Wren", text="Is Owl in Zagreb?")
    await owl.press("Report a cross")
    await owl.fill(level=["2"], reason="I am undercover")
    await heron.do("spy search", query="Owl Zagreb")
    assert all("Zagreb" in each.reads() for each in (kestrel, owl, wren))
    await forget(heron)
    for reader in (kestrel, owl, wren):
        assert "Zagreb" not in reader.reads()
    assert "Zagreb" not in await stage.mirror()
    assert "I am undercover" in await stage.mirror()
    assert b"Zagreb" not in stored.every_byte(stage)
    await gm.press("Approve")
    assert "Cross upheld" in owl.news()


async def test_words_in_a_hacked_file_and_a_long_ledger_are_erased(stage, gm, heron, kestrel):
    await send_on_mission(stage, heron, "Heron", question="Who runs the docks?")
    for night in range(15):
        await heron.do("spy expense", amount=1, what=f"Hotel Zagreb {night}")
    await heron.do("spy ledger")
    ((_, ledger),) = await stored.downloads(heron)
    assert "Expense: Hotel Zagreb 0 → " in ledger.decode()
    await finish_mission(stage, heron)
    await kestrel.do("spy attack", kind="hack", target="Heron", number=1)
    await gm.press("Release all")
    assert "Hotel Zagreb" in kestrel.reads()
    await forget(heron)
    assert "Hotel Zagreb" not in kestrel.reads()
    assert "paid $1 for (erased)" in (copies := await stage.mirror())
    assert "Who runs the docks?" in copies
    assert b"Zagreb" not in stored.every_byte(stage)
