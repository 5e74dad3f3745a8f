"""What leaving a topic out of the debrief takes with it."""

import pytest

from bot.history import steps
from bot.history.declassifying import Censor
from bot.rules.features.gm.debrief import Debrief


@pytest.mark.parametrize(
    ("topic", "gone"),
    [
        ("scene", {"/topsecret scene"}),
        ("tension", {"/topsecret tension"}),
        ("task", {"/topsecret roll"}),
        ("wound", {"/topsecret damage"}),
    ],
)
async def test_a_topic_takes_only_its_own_steps(stage, team, topic, gone):
    gm, heron, kestrel = team
    await kestrel.do("topsecret assets", cards="Lock kit")
    await gm.press("Reject")
    await gm.do("topsecret tension", level=16)
    await gm.do("topsecret scene", name="Rooftop")
    stage.load_dice(3, 3, 3)
    await heron.do("topsecret roll", attribute="Nerve", tradecraft="TECH")
    await gm.do("topsecret damage", agent="Heron", amount=1)
    engine = stage.bot.engine
    (listing,) = engine.directory.of_user(gm.id)
    past = [step async for step in steps.newest_first(engine.database, listing.id)][::-1]

    def told(*left_out):
        debrief = Debrief(left_out=[*Debrief().left_out, *left_out])
        return {step.row.name for step in Censor(past, debrief).steps()}

    assert "Pressed Reject" in {step.row.name for step in past} - told()
    assert told() - told(topic) == gone
