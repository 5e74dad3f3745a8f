import pytest

from tests.topsecret.table import Table


@pytest.fixture
async def team(stage):
    """Heron is The Ghost (Reflex d10, 6 HP), and Kestrel The Hammer (Reflex d8, 10 HP)."""
    heron, kestrel = await stage.campaign("topsecret", "Heron", "Kestrel")
    await heron.press("The Ghost")
    await kestrel.press("The Hammer")
    return stage.gm, heron, kestrel


@pytest.fixture
def table():
    return Table()
