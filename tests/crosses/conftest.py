import pytest

from bot.rules.crosses.ruleset import RULESET
from bot.rules.crosses.sheet import SpySheet
from bot.rules.harness import Harness
from tests.crosses.playing import QUEEN, enlist


@pytest.fixture
def table():
    """The rules without Discord: four approved agents with $1,000, whose pairs are all 0/9."""
    names = ("Heron", "Owl", QUEEN, "Sam & Max")
    table = Harness(RULESET, *names, signs=True)
    table.add(*(SpySheet(id=table.agent(name).id, approved=True, cash=1000) for name in names))
    return table


@pytest.fixture
async def gm(stage):
    await stage.campaign("crosses")
    return stage.gm


@pytest.fixture
async def heron(stage, gm):
    """Assassin 3, Defense 2, $16,000. Every pair is 0/9."""
    return await enlist(stage, "Heron")


@pytest.fixture
async def kestrel(stage, gm):
    """Hacker 3, a computer, $18,000. Every pair is 1/8."""
    return await enlist(stage, "Kestrel", "hacker", pair=1)


@pytest.fixture
async def owl(stage, gm):
    """Theft 3, Hacker 2, a computer, $15,000. Every pair is 4/5."""
    return await enlist(stage, "Owl", "thief", pair=4)
