"""Paragraphs over days, in a forum, and a captive who posts elsewhere."""

from itertools import count

import pytest

from bot.rules.clandestine.models import Line, Log, Stakeout
from bot.rules.clandestine.stalking_logs import listening, speakers, stakeouts
from bot.rules.clandestine.stalking_logs.speakers import Said
from bot.rules.features.gm import lifecycle
from bot.rules.harness import TABLE
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from tests import rooms
from tests.clandestine.cast import ALERT, speech
from tests.clandestine.table import Table

_ids = count(1)


def post(table, who, text, room=TABLE):
    said = Said(next(_ids), table.agent(who).user_id, room, None, table.now, text)
    everyone = [agent.user_id for agent in table.all(Agent)]
    table.act(who, lambda game: listening.hear(game, speakers.identify(game, said), everyone))


def log(table, action):
    return table.act("Heron", lambda game: stakeouts.command(game, action, "Kestrel"))


def scene(table, target_lines=15, own_lines=10):
    post(table, "Kestrel", "\n".join(speech("k", target_lines)))
    post(table, "Heron", "\n".join(speech("h", own_lines)))


def kept(table):
    return [(each.day.day, each.target_lines, each.own_lines) for each in table.all(Log)]


@pytest.fixture
def table():
    table = Table("post")
    log(table, "start")
    return table


def test_four_long_posts_are_four_lines_or_forty_eight_and_are_not_thrown_away_unasked(table):
    for _ in range(4):
        post(table, "Kestrel", "a" * 1200)
    post(table, "Heron", "b" * 1099)
    table.wait(hours=73)
    asked = table.said[-1]
    assert asked.notifies and dict(asked.notice.fields)["Kestrel"] == "4 of 15 lines"
    post(table, "Kestrel", "while it is halted")

    def count_paragraphs(game):
        game.one(game.rules.settings).count_paragraphs = True

    table.act(GM, count_paragraphs)
    for _ in range(2):
        table.press("Heron", "Go on logging")
    (last_look,) = [n for n in table.seen_by("Heron") if n.card == asked.notice.card][1:]
    assert not last_look.controls
    log(table, "stop")
    assert kept(table) == [(1, 48, 10)]


def test_a_halted_log_is_discarded_once_and_whole(table):
    scene(table, 3, 3)
    table.wait(hours=73)
    table.press("Heron", "Discard the log")
    with pytest.raises(Refusal, match="already stopped"):
        table.press("Heron", "Discard the log")
    assert table.all(Stakeout) == table.all(Line) == []


def test_a_log_of_several_days_gives_one_for_each_scene(table):
    for lines in ((8, 5), (7, 5), (16, 10)):
        scene(table, *lines)
        table.wait(hours=24)
    assert kept(table) == [(1, 15, 10), (3, 16, 10)]
    assert sum(line.id.startswith(table.all(Log)[1].book) for line in table.all(Line)) == 2


def test_the_first_counted_line_dates_a_log(table):
    table.wait(hours=23.9)
    post(table, "Owl", "((night all))")
    post(table, "Owl", "*leaves*")
    post(table, "Kestrel", "brb")
    table.wait(hours=0.2)
    scene(table)
    log(table, "stop")
    assert kept(table) == [(2, 15, 10)]


def test_a_captive_is_reported_once_for_each_other_room_in_which_they_play():
    table = Table("post")
    table.capture()

    def reports():
        return [out for out in table.said if out.notice.title == "A captive posted elsewhere"]

    table.wait(minutes=1)
    post(table, "Kestrel", "*rattles the door*")
    post(table, "Kestrel", "((back tomorrow))", room=7)
    post(table, "Owl", "Where is he?", room=7)
    table.act(GM, lifecycle.pause)
    post(table, "Kestrel", "*strolls*", room=7)
    table.act(GM, lifecycle.resume)
    assert reports() == []
    table.wait(minutes=1)
    for room in (7, 7, 8):
        post(table, "Kestrel", "*strolls in*", room=room)
    assert [(each.audience, each.needs_gm) for each in reports()] == [("gms", True)] * 2
    assert table.seen_by("Kestrel")[-1].title == "You are still a captive"


async def test_a_forum_is_one_room_and_its_archived_posts_lose_nothing(cast, stage):
    gm, heron, kestrel = cast.gm, cast.heron, cast.kestrel
    await gm.press("By post")
    forum = stage.guild.create_forum_channel("docks")
    quay, inn = (rooms.thread(stage, name, parent=forum) for name in ("quay", "inn"))
    assert "one room" in await gm.do("minister room", tag="member", channel=forum)
    assert forum.mention in await heron.do("aa registry")
    await heron.do_in(quay, "aa log", target="Kestrel")
    await kestrel.member.send(inn, "\n".join(speech("k", 5)))
    async with stage.downtime():
        cellar = rooms.thread(stage, "cellar", parent=forum)
        await kestrel.member.send(cellar, "\n".join(speech("k", 10, "below")))
        await heron.member.send(inn, "\n".join(speech("h", 10)))
        for each in (inn, cellar):
            await rooms.archive(stage, each)
    await stage.restart()
    assert "Kestrel 15 lines, Heron 10" in await heron.do("aa log", action="stop")

    await cast.issue("aa")
    assert "Kestrel is not here" in await heron.do("aa attempt")
    assert "has begun" in await heron.do_in(quay, "aa attempt")
    await rooms.archive(stage, quay)
    await cast.roll(kestrel, "Roll perception", *ALERT)
    await kestrel.press("Flee")
    assert "Kestrel got away" in cast.owl.reads(quay)
    async with stage.downtime():
        yard = rooms.thread(stage, "yard", parent=forum)
        await kestrel.member.send(yard, "*creeps back*")
    assert f"spoke in {yard.mention}, though barred from {forum.mention}" in await stage.mirror()
