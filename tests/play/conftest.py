import pytest


@pytest.fixture
async def trio(stage):
    """Heron, Kestrel and Owl in a Crosses campaign, with nothing unread."""
    players = await stage.campaign("crosses", "Heron", "Kestrel", "Owl")
    await stage.mirror()
    for person in stage.people.values():
        person.news()
    return players


@pytest.fixture
async def agents(stage, trio):
    """The trio, approved. Every pair of theirs is 0/9."""
    for player in trio:
        pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
        await player.do("spy create", government="british", profession="assassin", **pairs)
        await player.press("Submit")
        await stage.gm.press("Approve")
    await stage.mirror()
    for person in stage.people.values():
        person.news()
    return trio


@pytest.fixture
async def second_campaign(stage, trio):
    """Red Dawn, with its own GM and table. Heron's player is in it too, as Viper."""
    other_gm = stage.person("other-gm", manage_guild=True)
    other_gm.room = stage.guild.create_text_channel("annex")
    await other_gm.do("campaign create", name="Red Dawn", ruleset="crosses")
    await trio[0].do_in(other_gm.room, "campaign join", codename="Viper")
    await trio[0].press("I agree")
    return other_gm


@pytest.fixture
def block(stage):
    """Make Discord refuse posts to a room. `block.lift()` ends it."""

    def start(room, status=403, code=50007, times=None):
        path = f"/channels/{room.id}/messages"
        stage.env.inject_error("POST", path, status=status, code=code, times=times)

    start.lift = stage.env.backend.faults.clear
    return start


@pytest.fixture
async def wager(stage, agents):
    await agents[0].do("spy attack", kind="confuse", target="Kestrel", number=9)
    for person in stage.people.values():
        person.news()
