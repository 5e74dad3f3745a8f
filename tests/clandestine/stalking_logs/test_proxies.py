"""Posts through a proxy bot, live and in an outage."""

import re

import pytest

from bot.demo.person import text_of
from bot.rules.clandestine.models import Bar
from bot.rules.clandestine.stalking_logs import speakers
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.clandestine.cast import ALERT, forget, speech, transcript
from tests.clandestine.proxy_bot import ProxyBot
from tests.clandestine.table import Table
from tests.stored import every_byte


@pytest.fixture
def proxy(cast, stage):
    proxy = ProxyBot(stage)
    proxy.register(cast.kestrel, "k", "Kestrel | Night Guild")
    proxy.register(cast.kestrel, "mira", "Mira")
    proxy.register(cast.heron, "h", "The Waiter")
    proxy.register(cast.owl, "k", "Kestrel | Night Guild")
    return proxy


async def tally(heron):
    """Kestrel's lines, and Heron's."""
    return tuple(map(int, re.findall(r"(\d+) of \d+ lines", await heron.do("aa log"))))


async def test_a_proxied_post_counts_once_and_only_for_its_own_players_character(
    cast, stage, proxy
):
    heron, kestrel, table = cast.heron, cast.kestrel, stage.table
    await heron.do("aa log", target="Kestrel")
    for uncounted in ("k:brb", "k:((phone))", "mira:*waves*"):
        await proxy.send(kestrel, table, uncounted)
    await proxy.send(cast.owl, table, "k:I am Kestrel")
    await proxy.send(heron, table, "h:*pours*")
    assert await tally(heron) == (0, 0)

    assert "2. The Waiter" in await heron.do("aa names", name="The Waiter")
    await proxy.send(heron, table, "h:*pours*")
    await proxy.send(kestrel, table, "k:One\nTwo\nmira:Not his\nk:Three")
    await proxy.send(kestrel, table, "k:Four", deletes_first=True)
    await kestrel.member.send(table, "Five")
    await proxy.send(cast.owl, table, "k:Five")
    await kestrel.do("say", text="Six")
    await proxy.send(kestrel, table, "k:Seven")
    proxy.post(table.id, "By nobody at all", "Kestrel | Night Guild", "portrait0")
    await stage.wait(seconds=1)
    assert await tally(heron) == (7, 1)
    await stage.restart()
    assert await tally(heron) == (7, 1)


async def test_an_outage_loses_no_proxied_post_and_doubles_none(cast, stage, proxy):
    heron, kestrel, table = cast.heron, cast.kestrel, stage.table
    await heron.do("aa log", target="Kestrel")
    await proxy.send(kestrel, table, "k:One")
    last_heard = await kestrel.member.send(table, "k:Two")
    async with stage.downtime():
        await proxy.replace(last_heard)
        await proxy.send(kestrel, table, "k:" + "\n".join(f"Line {n}" for n in range(3, 16)))
        await proxy.send(kestrel, table, "mira:Not his")
        await proxy.send(cast.owl, table, "k:A borrowed name")
        await heron.member.send(table, "\n".join("abcdefghij"))
    assert await tally(heron) == (1, 10)
    await stage.restart()
    assert "only if the Minister accepts" in await heron.do("aa log")
    assert (await stage.mirror()).count("Did Kestrel write these?") == 2
    borrowed = cast.gm.find("A borrowed name")
    assert "I have not seen Kestrel's player use" in text_of(borrowed)
    await cast.gm.press("Leave them out", borrowed)
    await cast.gm.press("Count them", cast.gm.find("I have seen Kestrel's player use"))
    assert "Kestrel 15 lines, Heron 10 (verified)" in await heron.do("aa log", action="stop")


async def test_a_log_that_runs_out_waits_for_the_ministers_word(cast, stage, proxy):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.heron.member.send(stage.table, "\n".join("abcdefghij"))
    async with stage.downtime():
        await proxy.send(cast.kestrel, stage.table, "k:" + "\n".join(speech("k", 15)))
    await stage.wait(hours=12.1)
    assert "[Discard the log]" in cast.heron.reads(cast.heron.dms)
    await cast.gm.press("Count them")
    assert "Kestrel 15 lines, Heron 10 (verified)" in await cast.heron.press("Keep the log")


@pytest.mark.parametrize("deletes_first", [False, True])
async def test_a_log_follows_a_post_that_is_made_again_under_another_name(
    cast, stage, proxy, deletes_first
):
    await cast.heron.do("aa log", target="Kestrel")
    await proxy.send(cast.kestrel, stage.table, "mira:One\nTwo")
    await stage.wait(minutes=5)
    await proxy.rename(stage.table, "Kestrel", deletes_first=deletes_first)
    assert await tally(cast.heron) == (2, 0)
    await proxy.rename(stage.table, "Mira", deletes_first=deletes_first)
    assert await tally(cast.heron) == (0, 0)
    assert cast.choices(GM) == []


async def test_a_deleted_proxied_post_counts_for_nothing(cast, stage, proxy):
    await cast.gm.press("Live")
    await cast.issue("aa")
    await cast.heron.do("aa log", target="Kestrel")
    await proxy.send(cast.kestrel, stage.table, "k:One")
    await stage.wait(minutes=5)
    await stage.restart()
    await proxy.delete(stage.table)
    assert await tally(cast.heron) == (0, 0)
    assert "Kestrel is not here" in await cast.heron.do("aa attempt")
    for text in ("k:Two", "k:Three"):
        await proxy.send(cast.kestrel, stage.table, text)
    async with stage.downtime():
        await proxy.delete(stage.table)
    assert await tally(cast.heron) == (1, 0)


async def test_only_the_character_who_fled_is_reported_for_returning(cast, stage, proxy):
    await cast.issue("aa")
    await cast.heron.do("aa attempt")
    await proxy.send(cast.kestrel, stage.table, "k:*hears a step*\nmira:*dozes*")
    await cast.roll(cast.kestrel, "Roll perception", *ALERT)
    await cast.kestrel.press("Flee")
    heard = re.findall(r"(\w+) says:\n +\| (.*)", await transcript(cast.kestrel))
    assert heard == [("Kestrel", "*hears a step*")]

    await proxy.send(cast.kestrel, stage.table, "mira:*waves*")
    await proxy.send(cast.owl, stage.table, "k:I am back")
    await stage.wait(minutes=1)
    await stage.restart()
    assert [bar.returned for bar in cast.stored(Bar)] == [False]
    await proxy.send(cast.kestrel, stage.table, "k:*peers in*")
    assert "Returned to a barred room" in await stage.mirror()


async def test_a_target_is_present_by_proxy_and_not_by_their_players_other_posts(
    cast, stage, proxy
):
    await cast.gm.press("By post")
    await cast.issue("aa")
    await proxy.send(cast.kestrel, stage.table, "k:*dozes*")
    await stage.wait(hours=49)
    await proxy.send(cast.kestrel, stage.table, "mira:*waves*")
    await proxy.send(cast.owl, stage.table, "k:Here I am")
    assert "Kestrel is not here" in await cast.heron.do("aa attempt")
    async with stage.downtime():
        await proxy.send(cast.owl, stage.table, "k:*wakes*")
    assert "Kestrel is not here" in await cast.heron.do("aa attempt")
    await proxy.send(cast.kestrel, stage.table, "k:*wakes*")
    assert "has begun" in await cast.heron.do("aa attempt")


async def test_forgetting_finds_proxied_posts_and_other_names(cast, stage, proxy):
    await cast.kestrel.do("aa names", name="Miranda")
    proxy.register(cast.kestrel, "mira", "Miranda")
    await cast.heron.do("aa log", target="Kestrel")
    await proxy.send(cast.kestrel, stage.table, "mira:Heard as it came")
    async with stage.downtime():
        await proxy.send(cast.kestrel, stage.table, "mira:Heard afterwards")
    traces = (b"Heard as it came", b"Heard afterwards", b"Miranda", b"%d" % cast.kestrel.id)
    assert [each for each in traces if each not in every_byte(stage)] == []
    await forget(cast.kestrel)
    assert [each for each in traces if each in every_byte(stage)] == []


def test_a_name_belongs_to_one_character_and_is_removed_once():
    table = Table()

    def add(who, name):
        return table.act(who, lambda game: speakers.other_names(game, name))

    add("Heron", "The Waiter")
    first, *_ = add("Heron", "Old Tom").controls
    for taken in ("the waiter", "KESTREL"):
        with pytest.raises(Refusal, match="already a name of"):
            add("Owl", taken)
    table.act("Heron", first.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act("Heron", first.call.run)
    assert table.sheet("Heron").names == ["Old Tom"]


@pytest.mark.parametrize(
    ("shown", "meant"),
    [
        ("kestrel", "k"),
        ("Kestrel [she/her]", "k"),
        ("🦅 Kestrel 🗡️ Night Guild", "k"),
        ("Kestrel the Younger | Guild", "y"),
        ("Kestrel Smith", ""),
        ("Not Kestrel", ""),
    ],
)
def test_a_tag_after_a_name_is_no_part_of_it(shown, meant):
    assert speakers.bearer(shown, {"kestrel": "k", "kestreltheyounger": "y"}) == meant
