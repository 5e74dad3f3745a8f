"""What is typed keeps its readers, and no ending or refusal gives a secret away."""

import pytest

from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import Attempt, Transcript
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM
from tests import rooms
from tests.clandestine.cast import ALERT, BLIND, debrief, dossier
from tests.clandestine.proxy_bot import ProxyBot
from tests.clandestine.table import Table


def execute(table, name):
    table.act(GM, justice.execute.of(table.agent(name).id).run)


def cards(table):
    return [notice.text for notice in table.public() if notice.card]


@pytest.mark.parametrize("fate", [execute, lambda table, name: table.act(name, roster.leave)])
@pytest.mark.parametrize("is_early", [True, False], ids=["before perception", "after it"])
def test_the_room_cannot_tell_that_an_unseen_assassin_is_gone(fate, is_early):
    guilty, innocent = Table(), Table()
    for table, name in ((guilty, "Heron"), (innocent, "Rook")):
        table.issue("aa")
        table.attempt("aa")
        if is_early:
            fate(table, name)
        table.roll("Kestrel", "Roll perception", *BLIND)
        table.wait(minutes=3)
        if not is_early:
            fate(table, name)
        table.wait(minutes=6)
    assert cards(guilty) == cards(innocent)
    assert "Heron cannot strike" in guilty.waiting(GM)[0].notice.text
    guilty.wait(minutes=1)
    (ended,) = guilty.all(Transcript)
    assert ended.outcome == "Called off: the Minister stopped it."
    assert "Assassin: unseen" in ended.heading and guilty.agent("Kestrel").in_play


def test_an_assassin_who_is_gone_fights_nobody_who_notices_them():
    table = Table()
    table.issue("aa")
    table.attempt("aa")
    execute(table, "Heron")
    table.roll("Kestrel", "Roll perception", *ALERT)
    assert table.all(Attempt) == []


@pytest.mark.parametrize("strike", [(1, 1), (45, 45)], ids=["missed", "captured"])
async def test_a_refusal_gives_no_time_for_what_happened_in_a_private_room(cast, stage, strike):
    wren = await cast.add("Wren", assassin="yes")
    cellar = rooms.private_channel(stage, "cellar", cast.heron, cast.kestrel, cast.gm)
    await cast.gm.do("minister room", tag="member", channel=cellar)
    for assassin in ("Heron", "Wren"):
        await cast.issue("ka", assassin)
    await cast.heron.do_in(cellar, "ka attempt", statement="*a sack*")
    await cast.roll(cast.kestrel, "Roll perception", *BLIND, *strike)
    assert (await wren.do("ka attempt")).startswith("You cannot target Kestrel just now. The Min")
    assert "has begun" in await wren.do("aa attempt", target="Kestrel", contract="MW")


async def test_what_a_shift_is_for_stays_with_the_minister(cast, stage):
    await cast.kestrel.do("aa duty", status="on", work="Minding the herring stall")
    assert "herring" in await stage.mirror()
    assert "herring" in await dossier(cast.kestrel)
    page = await debrief(cast.gm, cast.owl)
    assert "On duty" in page and "herring" not in page


async def test_posts_from_a_private_room_that_the_minister_judges_stay_out_of_the_debrief(
    cast, stage
):
    cellar, proxy = (
        rooms.private_channel(stage, "cellar", cast.heron, cast.kestrel),
        ProxyBot(stage),
    )
    proxy.register(cast.kestrel, "k", "Kestrel")
    await cast.heron.do_in(cellar, "aa log", target="Kestrel")
    async with stage.downtime():
        await proxy.send(cast.kestrel, cellar, "k:The key is under the herring")
    assert "herring" in await stage.mirror()
    await cast.gm.press("Count them")
    assert "herring" not in cast.heron.reads(cast.heron.dms)
    assert "herring" not in await debrief(cast.gm, cast.owl)


def test_a_form_in_a_dm_says_that_the_room_will_read_it():
    table = Table()
    table.ambush("aa", *BLIND)
    (strike,) = table.waiting("Heron")
    (question,) = strike.choices[1].questions
    assert "Everyone in the attempt's room will read this" in question.hint


@pytest.mark.parametrize("place", ["an untagged channel", "an archived private thread"])
async def test_a_captive_who_strays_in_an_outage_is_reported(cast, stage, place):
    await cast.capture()
    room = stage.guild.create_text_channel("market")
    if "thread" in place:
        await cast.gm.do("minister room", tag="member", channel=room)
        room = rooms.thread(stage, "nook", cast.kestrel, parent=room)
    await stage.wait(minutes=1)
    async with stage.downtime():
        await cast.kestrel.member.send(room, "*strolls in*")
        if "thread" in place:
            await rooms.archive(stage, room)
    assert f"**Kestrel** posted in {room.mention}" in await stage.mirror()


@pytest.mark.parametrize("is_logged", [True, False])
async def test_talk_ends_no_absence_so_a_target_cannot_tell_that_it_is_logged(
    cast, stage, is_logged
):
    await cast.issue("aa")
    await stage.wait(hours=13)
    await cast.gm.do("gm announce", text="The fair opens.")
    if is_logged:
        await cast.heron.do("aa log", target="Kestrel")
    await cast.kestrel.member.send(stage.table, "*looks over one shoulder*")
    assert "Since you were here" in await cast.kestrel.do("play")
