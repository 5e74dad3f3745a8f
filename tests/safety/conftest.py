import pytest


@pytest.fixture
async def trio(stage):
    """Heron, Kestrel and Owl in Crosses, where nobody may learn who plays a codename."""
    players = await stage.campaign("crosses", "Heron", "Kestrel", "Owl")
    for person in stage.people.values():
        person.news(), person.pings()
    return players


@pytest.fixture
def moderator(stage):
    return stage.person("moderator", moderate_members=True)
