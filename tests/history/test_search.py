"""The index finds what reading every entry finds, and forgets what is erased."""

from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.demo.script import scene
from bot.history import index, search, steps
from bot.history.search import Query
from bot.store import driver_sql, statements
from tests import stored

ODD = ['He said "go" OR NOT*', "影の狐 在码头", "Ｆｅｒｒｙ ‘nine’", "100% a_b", "Straße"]


async def every_page(database, campaign_id, query):
    found, before = [], steps.NEWEST
    while page := (await search.find(database, campaign_id, query, before))[: search.PAGE]:
        found += [step.number for step in page]
        before = page[-1].number
    return found


async def test_a_search_finds_the_same_with_the_index_as_without(stage, monkeypatch):
    monkeypatch.setattr(index, "BATCH", 7)
    await scene("crosses").opening(stage)
    for text in ODD * 2:
        await stage.people["ann"].do("mail", to="Owl", text=text)
        await stage.wait(hours=5)
    database, (listing,) = stage.bot.database, stage.bot.directory
    past = [step async for step in steps.newest_first(database, listing.id)]
    assert await index.reach(database, listing.id) > len(past) - 7
    random, zone = Random(0), ZoneInfo("Pacific/Auckland")
    texts = [*ODD, "狐", "码头", "FERRY 'nine'", "strasse", "an", "", "no such words"]
    for text in (step.text for step in random.choices([e for e in past if e.story], k=40)):
        start = random.randrange(len(text))
        texts.append(text[start : start + random.randint(1, 30)])
    queries = [Query(text=text) for text in texts]
    queries += [Query(agent_id=each, topic="mail") for each in past[0].agents]
    queries += [Query(day=(past[0].at - timedelta(days=n)).date(), zone=zone) for n in range(-1, 4)]
    hits = 0
    for query in queries:
        expected = [step.number for step in past if query.matches(step)]
        assert await every_page(database, listing.id, query) == expected, query
        hits += bool(expected)
    assert hits > 50


async def test_erased_words_leave_the_index_and_the_file(stage, monkeypatch):
    monkeypatch.setattr(index, "BATCH", 1)
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    await heron.do("mail", to="Owl", text="ψωφ")
    await owl.do("mail", to="Heron", text="жщю")
    (listing,) = stage.bot.directory
    blocks = f"SELECT block FROM log_{listing.id.encode().hex()}_data"

    def indexed(word):  # neighbouring trigrams share their first bytes
        return any(word.encode()[3:] in block for (block,) in stored.rows(stage, blocks))

    assert indexed("ψωφ")
    await heron.do("campaign forget")
    assert "It is erased" in await heron.press("Confirm")
    assert "ωφ".encode() not in stored.every_byte(stage)
    assert indexed("жщю")
    assert "Nothing matches" in await stage.gm.do("gm log", text="ψωφ")
    assert "жщю" in await stage.gm.do("gm log", text="ЖЩЮ")


@pytest.mark.parametrize(
    ("statement", "by"),
    [
        (statements.WAITING, "letter_queue"),
        (statements.UNDELIVERED, "letter_queue"),
        (statements.LATEST_RECORDS, "entity_shelves"),
        (statements.LETTERS_AFTER, "letter_by_entry"),
        (statements.LETTERS_IN_MESSAGE, "letter_by_message"),
    ],
)
async def test_a_lookup_reads_no_more_of_the_past_than_it_needs(stage, statement, by):
    sql, values = driver_sql.bound(statement, {})
    with stored.connected(stage) as connection:
        (step,) = connection.execute(f"EXPLAIN QUERY PLAN {sql}", values)
    assert f"INDEX {by} " in f"{step[-1]} "
