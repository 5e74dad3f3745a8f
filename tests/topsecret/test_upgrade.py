"""What the releases stored of Top Secret has today's shape, and keeps it through undo."""

from tests.releases import server
from tests.stored import entities, rows


def stored(stage):
    return entities(stage, next(iter(stage.bot.directory)).id)


def old_shapes(stage):
    query = "SELECT kind || body FROM entity UNION ALL SELECT changes FROM journal"
    texts = (text for (text,) in rows(stage, query))
    return [text for text in texts if "prompt_id" in text or "topsecret-fallen" in text]


async def test_an_old_request_closes_with_its_subject_and_undo_brings_both_back(tmp_path, luck):
    async with server.upgraded("1", "topsecret", tmp_path) as stage:
        before = stored(stage)
        (kestrel,) = (key for (_, key), e in before.items() if e.get("codename") == "Kestrel")
        about = f"topsecret-request/{kestrel}"
        (prompt,) = (key for key, body in before.items() if body.get("about") == about)
        both = {prompt, ("topsecret-request", kestrel)}
        await stage.gm.do("topsecret agent", name="The Driver", acting_as="Kestrel")
        assert not both & stored(stage).keys()
        await stage.gm.do("gm undo")
        await stage.gm.press("Confirm")
        assert both <= stored(stage).keys() and stored(stage)[prompt]["about"] == about
        assert old_shapes(stage) == []


async def test_the_list_of_the_fallen_is_gone_from_the_journal_too(tmp_path, luck):
    assert b"topsecret-fallen" in server.stored("2", "topsecret-random", "spymaster.db")
    async with server.upgraded("2", "topsecret-random", tmp_path) as stage:
        assert old_shapes(stage) == []
