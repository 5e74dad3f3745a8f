"""The first exchange of docs/crosses.md, played as it is written."""

from tests.manual import play_first_exchange


async def test_the_first_exchange_goes_as_the_page_says(stage, gm, heron, kestrel):
    await play_first_exchange(stage, "crosses.md", {"GM": gm, "Heron": heron, "Kestrel": kestrel})
