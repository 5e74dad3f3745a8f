import pytest

from tests.clandestine.cast import Cast


@pytest.fixture
async def cast(stage):
    players = await stage.campaign("clandestine", "Heron", "Kestrel", "Owl")
    cast = Cast(stage, stage.gm, *players)
    await cast.edit("Heron", assassin="yes", dice="2d50")
    await cast.edit("Kestrel", dice="2d90")
    await cast.gm.do("campaign settings", setting="presence_minutes", value="0")
    return cast
