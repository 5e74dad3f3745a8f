"""The first exchange of docs/topsecret.md, played as it is written."""

from tests.manual import play_first_exchange

DICE = {"Use Lock kit d8": (5, 6, 4), "topsecret attack": (7, 6, 4, 3, 4)}


async def test_the_first_exchange_goes_as_the_page_says(stage):
    (heron,) = await stage.campaign("topsecret", "Heron")
    await play_first_exchange(stage, "topsecret.md", {"GM": stage.gm, "Heron": heron}, DICE)
