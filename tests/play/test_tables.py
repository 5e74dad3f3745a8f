"""A thread or a forum post as the table."""

import pytest

from tests import rooms


@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_two_campaigns_play_side_by_side_and_outlast_archiving(stage, kind):
    parent = getattr(stage.guild, f"create_{kind}_channel")("games")
    first, second = (rooms.thread(stage, name, parent=parent) for name in ("one", "two"))
    gm, ann = stage.person("gm", manage_guild=True), stage.person("ann")
    for post, name in ((first, "Heron"), (second, "Owl")):
        assert "is open" in await gm.do_in(post, "campaign create", name=name, ruleset="danger")
        await ann.do_in(post, "campaign join", codename=name)
        await ann.press("I agree")
    assert "joins as **Heron**" in ann.reads(first)
    assert "Heron" not in ann.reads(second)
    await rooms.archive(stage, first)
    await stage.restart()
    await gm.do_in(stage.guild.channels["gm-heron"], "gm announce", text="The ferry is late.")
    assert "The ferry is late." in ann.reads(first)
    assert "Heron" in await ann.do_in(first, "play")


async def test_the_table_moves_into_its_own_thread_but_no_other_campaign_does(stage):
    await stage.campaign("danger", "Heron")
    scene = rooms.thread(stage, "scene")
    created = await stage.gm.do_in(scene, "campaign create", name="Other", ruleset="danger")
    assert "belongs to Cold Harbour" in created
    assert f"now <#{scene.id}>" in await stage.gm.do_in(scene, "campaign table")
    assert "[Join]" in stage.gm.reads(scene)
