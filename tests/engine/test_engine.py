import asyncio
import stat
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine
from sqlmodel import SQLModel

from bot.engine import engine as engine_module
from bot.engine.engine import Engine
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.chance import fair_draw
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.store.database import REVISION, Database
from bot.store.errors import AlreadyStored
from tests.releases import server

CLOCK = Cause("Test")


class Purse(Entity):
    KIND = "test-purse"
    coins: int = 0


class Receipt(Record):
    KIND = "test-receipt"


@pytest.fixture
async def engine(tmp_path):
    database = Database(tmp_path / "new folder" / "a.db")
    await database.open()
    yield Engine(database, lambda: datetime.now(UTC), fair_draw)
    await database.close()


async def found(engine, number=1):
    campaign = Campaign(name="C", ruleset="crosses", guild_id=1, table_id=100 + number, gms=[2])
    await engine.found(campaign, CLOCK, lambda game: None)
    return engine.directory.in_channel(100 + number)[0].id


def earn(game):
    game.one(Purse).coins += 1


async def stored(engine, campaign_id, look):
    """As a new process would find it."""
    return await Engine(engine.database, engine.clock, fair_draw).act(campaign_id, CLOCK, look)


def coins(game):
    return game.one(Purse).coins


async def test_racing_actions_lose_no_update_even_when_the_cache_is_too_small(engine, monkeypatch):
    monkeypatch.setattr(engine_module, "CACHED_CAMPAIGNS", 2)
    campaigns = [await found(engine, number) for number in range(5)]
    await asyncio.gather(*(engine.act(each, CLOCK, earn) for each in campaigns * 40))
    assert [await stored(engine, each, coins) for each in campaigns] == [40] * 5


async def test_a_repeated_source_fails_alone_among_grouped_commits(engine):
    first, second = await found(engine, 1), await found(engine, 2)
    await engine.act(first, Cause("Test", source=7), earn)
    again, other = await asyncio.gather(
        engine.act(first, Cause("Test", source=7), earn),
        engine.act(second, Cause("Test", source=8), earn),
        return_exceptions=True,
    )
    assert isinstance(again, AlreadyStored)
    assert other is None
    assert [await engine.act(each, CLOCK, coins) for each in (first, second)] == [1, 1]


@pytest.mark.parametrize("failure", [Refusal, ZeroDivisionError])
async def test_a_failed_action_changes_nothing(engine, failure):
    campaign_id = await found(engine)

    def earn_then_fail(game):
        earn(game)
        game.campaign.gms.clear()
        raise failure

    with pytest.raises(failure):
        await engine.act(campaign_id, CLOCK, earn_then_fail)
    assert await engine.act(campaign_id, CLOCK, lambda g: (coins(g), g.campaign.gms)) == (0, [2])


async def test_a_refusal_spends_the_dice_that_it_saw(engine):
    campaign_id = await found(engine)

    def peek(game):
        raise Refusal(game.dice.pool(3, 6))

    with pytest.raises(Refusal):
        await engine.act(campaign_id, CLOCK, peek)
    assert await stored(engine, campaign_id, lambda game: game.dice.position) == 3


async def test_records_are_fetched_on_demand_and_the_action_counts_once(engine):
    campaign_id = await found(engine)

    def file_receipt(game):
        earn(game)
        receipt = game.add(Receipt(id=f"a:{game.new_id()}"))
        return game.need(Receipt, receipt.id) and len(game.all(Receipt, prefix="a:"))

    assert [await engine.act(campaign_id, CLOCK, file_receipt) for _ in range(3)] == [1, 2, 3]
    assert await stored(engine, campaign_id, coins) == 3
    assert await engine.act(campaign_id, CLOCK, lambda game: game.all(Receipt, prefix="b:")) == []


@pytest.mark.filterwarnings("ignore:.*expression-based index")
async def test_the_file_is_private_and_migrations_match_the_tables(engine, tmp_path):
    assert stat.S_IMODE(engine.database.path.stat().st_mode) == 0o600
    old = tmp_path / "old.db"
    old.write_bytes(server.stored("1", "crosses", "spymaster.db"))
    await Database(old).open()
    indexes = []
    for path in (old, engine.database.path):
        with create_engine(f"sqlite:///{path}", poolclass=NullPool).connect() as connection:
            migrated = MigrationContext.configure(connection)
            assert compare_metadata(migrated, SQLModel.metadata) == []
            assert migrated.get_current_revision() == REVISION
            found = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'index'")
            indexes.append(set(found))
    assert indexes[0] == indexes[1]
