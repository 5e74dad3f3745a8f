"""Taps, bugs and the database."""

from tests.crosses.playing import (
    anonymised,
    edit,
    finish_mission,
    line,
    send_on_mission,
    tap,
    uphold,
)


async def overhears(listener, speaker, to="Owl"):
    listener.news()
    await speaker.do("mail", to=to, text="The swan flies at noon.")
    return "swan" in listener.news()


async def test_a_tapped_senders_messages_are_those_of_an_untapped_one(stage, heron, kestrel, owl):
    async def what_they_see():
        await kestrel.do("mail", to="Owl", text="Heron is watching.")
        await kestrel.do("spy search", query="Heron")
        await kestrel.do("sheet")
        await kestrel.do("spy tally")
        await kestrel.do("spy mission")
        await stage.wait(hours=1)
        return anonymised(kestrel.news()), anonymised(owl.news())

    untapped = await what_they_see()
    await tap(heron, "Kestrel")
    await heron.do("spy buy", item="personal file bug")
    heron.news()
    assert await what_they_see() == untapped
    news = heron.news()
    assert news.count("Heron is watching.") == 1
    assert "Wire tap: Kestrel to Owl" in news
    assert "Personal file bug: Kestrel searched the database" in news


async def test_a_tap_hears_only_what_its_target_sends_to_agents(stage, gm, heron, kestrel, owl):
    await tap(heron, "Kestrel")
    assert await overhears(heron, kestrel)
    assert not await overhears(heron, kestrel, to="GM")
    assert not await overhears(heron, owl, to="Kestrel")
    await kestrel.do("mail", to="Heron", text="Once is enough")
    assert heron.news().count("Once is enough") == 1
    await gm.do("handler untap", tapper="Heron", target="Kestrel")
    assert not await overhears(heron, kestrel)


async def test_a_dead_tapper_hears_nothing(stage, gm, heron, kestrel, owl):
    await tap(heron, "Kestrel")
    await gm.do("gm set", agent="Heron", field="alive", value="no")
    assert not await overhears(heron, kestrel)


async def test_a_wire_tap_needs_a_cross_and_ends_on_completion(stage, heron, kestrel, owl):
    assert "has not crossed you" in await tap(heron, "Kestrel", "wire-tap")
    await uphold(stage, heron, "Kestrel", 2)
    await heron.do("spy use", item="wire-tap", target="Kestrel")
    await tap(owl, "Kestrel")
    await send_on_mission(stage, kestrel, "Kestrel")
    await stage.gm.do("handler close", agent="Kestrel", ending="fail")
    await send_on_mission(stage, kestrel, "Kestrel")
    assert await overhears(heron, kestrel)
    before = await heron.do("sheet")
    await finish_mission(stage, kestrel)
    assert not await overhears(heron, kestrel)
    assert await overhears(owl, kestrel, to="Heron")
    assert await heron.do("sheet") == before


async def test_a_de_bugger_and_a_second_tap_tell_nothing(stage, heron, kestrel, owl):
    await edit(stage, "Heron", cash=20000)
    clean = await tap(kestrel, "Kestrel", "de-bugger")
    assert await tap(heron, "Kestrel") == await tap(heron, "Kestrel")
    before = await heron.do("sheet")
    heron.news()
    assert await tap(kestrel, "Kestrel", "de-bugger") == clean
    assert heron.news() == ""
    assert await heron.do("sheet") == before
    assert not await overhears(heron, kestrel)
    assert "Your items: Computer" in await kestrel.do("spy use", item="de-bugger")


async def test_a_bug_forwards_what_names_its_owner(stage, gm, heron, kestrel, owl):
    await heron.do("spy buy", item="personal-file-bug")
    heron.news()
    await kestrel.do("mail", to="Owl", text="Theron is a fine name.")
    await gm.do("mail", to="Owl", text="Heron is your target.")
    assert heron.news() == ""
    await kestrel.do("mail", to="GM", text="What do we have on Heron?")
    assert "Personal file bug: Kestrel to the GM" in heron.news()
    await kestrel.do("mail", to="Owl", text="Who is HERON's handler?")
    assert "Personal file bug: Kestrel to Owl" in heron.news()
    await owl.do("spy search", query="heron")
    await heron.press("Report a cross")
    assert "by Owl" in await heron.fill(level=["2"])


async def test_a_loud_mouth_writes_to_two(stage, heron, kestrel, owl):
    await edit(stage, "Heron", loud_mouth="yes")
    assert "at least 2" in await heron.do("mail", to="Owl, GM", text="Psst")
    assert "Sent" in await heron.do("mail", to="GM", text="Psst")
    assert await overhears(kestrel, heron, to="Owl, Kestrel")


async def test_a_safe_haven_wipes_crosses_taps_and_the_mission(stage, heron, kestrel, owl):
    await edit(stage, "Kestrel", cash=20000)
    await send_on_mission(stage, kestrel, "Kestrel")
    await uphold(stage, heron, "Kestrel", 5)
    await uphold(stage, kestrel, "Heron", 1)
    await tap(heron, "Kestrel")
    await tap(kestrel, "Heron")
    await tap(kestrel, "Kestrel", "safe-haven")
    assert "Nobody has crossed you" in await heron.do("spy tally")
    assert "**Heron**: 1 cross" in await kestrel.do("spy tally")
    assert not await overhears(heron, kestrel)
    assert not await overhears(kestrel, heron)
    assert "not on a mission" in await kestrel.do("spy mission")
    assert await line(kestrel, "Items") == "Computer"


async def test_the_gm_fills_the_database_and_computers_search_it(stage, gm, heron, kestrel):
    await gm.do("handler database")
    for title, expected in (
        ("The Silo at Trinoble", "Keywords"),
        ("the silo at TRINOBLE", "no other"),
    ):
        await gm.press("Add an entry")
        assert expected in await gm.fill(title=title, text="Flooded since May.")
    assert "need a computer" in await heron.do("spy search", query="silo")
    assert "Flooded" in await kestrel.do("spy search", query="State of the Silo?")
    assert "No record" in await kestrel.do("spy search", query="the")
    await gm.do("handler database", title="the silo at trinoble")
    await gm.press("Edit")
    await gm.fill(keywords="missile; war head")
    assert "Flooded" in await kestrel.do("spy search", query="warhead")
    for query in ("missiles", "Trinoble"):
        assert "Flooded" in await kestrel.do("spy search", query=query)
    await gm.press("Delete")
    assert "No record" in await kestrel.do("spy search", query="missile")
