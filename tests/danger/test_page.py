"""The first exchange of docs/danger.md, played as it is written."""

from tests.danger.playing import build
from tests.manual import play_first_exchange

DICE = {"New event": [4], "Challenge": [3, 3], "Reroll a die": [6]}
FORMS = {
    "New event": {"score": ["style"], "keep": ["yes"]},
    "Challenge": {"score": ["gadgets"]},
    "Reroll a die": {},
}


async def test_the_first_exchange_goes_as_the_page_says(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    for player in (heron, kestrel):
        await build(player)
    people = {"GM": stage.gm, "Heron": heron, "Kestrel": kestrel}
    await play_first_exchange(stage, "danger.md", people, DICE, FORMS)
