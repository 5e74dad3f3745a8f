"""The guide's first exchange, played as it is written."""

from tests.clandestine.cast import ALERT
from tests.manual import play_first_exchange


async def test_the_first_exchange(stage):
    heron, kestrel = await stage.campaign("clandestine", "Heron", "Kestrel")
    await stage.gm.press("Live")
    stage.load_dice(*ALERT)
    people = {"Heron": heron, "Kestrel": kestrel, "Minister": stage.gm}
    await play_first_exchange(stage, "clandestine.md", people)
