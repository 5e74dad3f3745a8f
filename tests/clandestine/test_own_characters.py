"""One person with two characters."""

import pytest

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.models import Attempt, Bar
from bot.rules.clandestine.sheet import Character
from bot.rules.clandestine.tables import ClandestineSettings
from bot.rules.kernel.state import ONLY
from tests.clandestine.cast import ALERT, SHARP, transcript
from tests.clandestine.proxy_bot import ProxyBot
from tests.clandestine.stalking_logs import exporter
from tests.clandestine.stalking_logs.test_proxies import tally
from tests.clandestine.stalking_logs.test_uploads import evening, keep, kept, upload
from tests.clandestine.table import Table


class SharedTable(Table):
    """The second character passes to the first one's player. Each acts by name."""

    def __init__(self, first, second):
        super().__init__()
        shared = {"user_id": self.agent(first).user_id, "seat": 1}
        self.add(self.agent(second).model_copy(update=shared))
        self.add(ClandestineSettings(id=ONLY, presence_minutes=0))

    def act(self, who, action, answers=None, **cause):
        is_player = who not in (None, "GM")
        return super().act(who, action, answers, **{"acting_as": who if is_player else "", **cause})

    def reports(self):
        found = [out for out in self.said if out.notice.confidential]
        assert all(out.audience == "gms" for out in found)
        return [out.notice.text.partition(":")[0] for out in found]


def test_the_minister_is_told_of_a_bodyguard():
    table = SharedTable("Kestrel", "Rook")
    table.ask_guard()
    table.press("Rook", "Accept")
    assert table.reports() == ["A bodyguard and their ward"]


@pytest.mark.parametrize(
    ("pair", "is_told"),
    [
        (("Owl", "Kestrel"), True),
        (("Owl", "Heron"), True),
        (("Heron", "Kestrel"), True),
        (("Heron", "Rook"), False),
    ],
)
def test_the_minister_is_told_of_a_contract_and_its_signer_notices_nothing(pair, is_told):
    shared, apart = SharedTable(*pair), Table()
    replies = [
        table.act("Owl", lambda game: hiring.hire_to_kill(game, "Kestrel", "Heron"))
        for table in (shared, apart)
    ]
    assert replies[0] == replies[1]
    assert shared.reports() == ["The AA contract on Kestrel"] * is_told


def test_the_minister_is_told_of_xp_won_from_oneself():
    table = SharedTable("Heron", "Kestrel")
    table.ambush("ka", *SHARP)
    table.press("Kestrel", "Fight")
    table.load_dice(*[15, 1, 1, 1] * 12)
    for _ in range(2):  # in the room, a press is for whoever's turn it is
        (turn,) = table.waiting("Heron") + table.waiting("Kestrel")
        table.act("Heron", turn.notice.controls[0].call.run, acting_as="")
    assert table.all(Attempt) == []
    assert table.reports()[1:] == ["The KA on Kestrel", "336 XP from the KA on Kestrel"]


@pytest.mark.parametrize("other", ["Heron", "Kestrel"])
def test_the_minister_is_told_of_a_ransom(other):
    table = SharedTable(other, "Rook")
    table.capture()
    table.add(Character(id=table.agent("Rook").id, gold=100))
    table.act("Rook", lambda game: ransom.negotiate(game, "Here", 70, "Kestrel", "Heron"))
    table.press("Heron", "Accept 70 gp")
    assert table.reports() == ["A ransom of 70 gp"]


@pytest.fixture
async def kestrel(cast):
    """Their player also has Wren, who is in hand."""
    await cast.gm.do("campaign settings", setting="characters", value="2")
    await cast.kestrel.do("campaign join", codename="Wren")
    await cast.kestrel.press("I agree")
    return cast.kestrel


async def switch(person, codename):
    await person.do("play")
    await person.press(f"Switch to {codename}")


async def test_a_post_counts_for_the_right_one(cast, stage, kestrel):
    proxy, table = ProxyBot(stage), stage.table
    proxy.register(kestrel, "k", "Kestrel")
    proxy.register(kestrel, "w", "Wren")
    await cast.heron.do("aa log", target="Kestrel")
    await kestrel.member.send(table, "As Wren")
    await kestrel.member.send(table, "kestrel: One")
    await kestrel.do("say", text="Two", acting_as="Kestrel")
    await proxy.send(kestrel, table, "k:Three\nw:As Wren")
    await switch(kestrel, "Kestrel")
    await kestrel.member.send(table, "Four")
    await kestrel.member.send(table, "Wren: As Wren")
    await proxy.send(kestrel, table, "w:As Wren")
    assert await tally(cast.heron) == (4, 0)


async def test_one_post_can_have_lines_for_both(cast, stage, kestrel):
    await cast.gm.press("Live")
    await cast.issue("aa")
    await cast.heron.do("aa log", target="Kestrel")
    post = "Wren: Hers\nHers too\nKestrel: One\nTwo ((so\nWren: no))\nThree\nWren: Hers"
    await kestrel.member.send(stage.table, post)
    slip = await kestrel.member.send(stage.table, "Kestrel: Four\nWren: Hers\nKestrel: Five")
    assert await tally(cast.heron) == (5, 0)
    stage.env.backend.delete_message(stage.table.id, slip.id)
    await stage.wait(seconds=10)
    assert await tally(cast.heron) == (3, 0)
    assert "has begun" in await cast.heron.do("aa attempt")


def test_so_can_a_post_in_an_upload():
    table, posts = SharedTable("Kestrel", "Rook"), evening(13)
    posts.append((posts[-1][0], "Kestrel", "Rook: Not his\nNor this\nKestrel: His"))
    keep(table, upload(table, exporter.as_text(posts)))
    assert kept(table) == [(13, 16, 10)]


@pytest.mark.parametrize("in_hand", ["Wren", "Kestrel"])
async def test_last_words_count_for_nobody(cast, stage, kestrel, in_hand):
    await cast.gm.press("Live")
    if in_hand == "Kestrel":
        await switch(kestrel, "Kestrel")
    await cast.issue("aa")
    await cast.heron.do("aa log", target="Kestrel")
    await cast.edit("Wren", alive="no")
    await kestrel.member.send(stage.table, "*gasps*")
    await stage.wait(hours=1)
    await kestrel.member.send(stage.table, "Wren: Avenge me\n*dies*")
    await stage.restart()
    assert await tally(cast.heron) == (0, 0)
    assert "Kestrel is not here" in await cast.heron.do("aa attempt")
    await kestrel.member.send(stage.table, "*Kestrel kneels*")
    assert await tally(cast.heron) == (1, 0)


async def test_switching_to_the_living_one_ends_the_last_words(cast, stage, kestrel):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.edit("Wren", alive="no")
    await switch(kestrel, "Kestrel")
    await kestrel.member.send(stage.table, "*kneels*")
    assert await tally(cast.heron) == (1, 0)


async def test_last_words_do_not_show_a_new_character_in_the_room(cast, stage):
    await cast.gm.press("Live")
    await cast.edit("Kestrel", alive="no")
    await cast.kestrel.member.send(stage.table, "*dies*")
    await cast.kestrel.do("campaign join", codename="Wren")
    await cast.kestrel.press("I agree")
    assert "Wren is not here" in await cast.heron.do("aa attempt", target="Wren", contract="MW")


async def test_a_fighters_posts_reach_the_transcript_though_another_is_in_hand(cast, kestrel):
    await cast.ambush("aa", *ALERT)
    await kestrel.member.send(cast.stage.table, "Not today")
    await kestrel.press("Flee")
    assert "Kestrel says:\n    | Not today" in await transcript(kestrel)


async def test_one_characters_posts_neither_expose_nor_betray_the_other(cast, stage, kestrel):
    await cast.gm.press("By post")
    await cast.issue("aa")
    await kestrel.member.send(stage.table, "*Wren sweeps*")
    await stage.wait(seconds=10)
    await switch(kestrel, "Kestrel")
    await stage.restart()
    assert "Kestrel is not here" in await cast.heron.do("aa attempt")
    async with stage.downtime():
        await kestrel.member.send(stage.table, "*Kestrel enters*")
    assert "has begun" in await cast.heron.do("aa attempt")

    await switch(kestrel, "Wren")
    await cast.roll(kestrel, "Roll perception", *ALERT)
    await kestrel.press("Flee")
    await kestrel.member.send(stage.table, "*Wren sweeps on*")
    await stage.wait(seconds=10)
    await switch(kestrel, "Kestrel")
    await stage.restart()
    assert [bar.returned for bar in cast.stored(Bar)] == [False]


async def test_a_match_is_fought_by_the_character_who_is_not_in_hand(cast, kestrel):
    await cast.ambush("aa", *ALERT)
    await kestrel.press("Fight")
    await kestrel.press("Automatic")
    await kestrel.press("Back to my turns")
    await cast.roll(cast.heron, "Attack", 1, 1)
    await kestrel.press("Flee")
    await kestrel.press("Flee and die")
    assert (await cast.is_dead("Kestrel"), await cast.is_dead("Wren")) == (True, False)
    assert "AA on Kestrel" in await kestrel.do("aa transcripts")


async def test_after_a_death_play_and_transcripts_are_for_the_one_who_lives(cast, kestrel):
    await kestrel.do("play")
    await kestrel.press("Switch to Kestrel")
    await cast.ambush("aa", 3, 14, 50, 50)
    assert await cast.is_dead("Kestrel")
    shown = await kestrel.do("play")
    assert "Wren: " in shown and "[Start over]" not in shown
    assert "AA on Kestrel" in await kestrel.do("aa transcripts")
