"""The Minister's desk in the middle of an attempt."""

import pytest

from tests.clandestine.cast import SHARP, transcript


async def rule(cast, label):
    await cast.gm.do("gm desk")
    return await cast.gm.press(label)


async def test_the_minister_decides_perception_and_a_dodge(cast):
    await cast.issue("aa")
    await cast.heron.do("aa attempt", statement="*lunges*")
    assert cast.choices("Kestrel") == ["Roll perception"]
    await rule(cast, "Noticed")
    await cast.roll(cast.kestrel, "Dodge", 50, 50)  # 16 hits would kill
    await rule(cast, "Dodged")
    await cast.kestrel.press("Flee")
    text = await transcript(cast.kestrel)
    assert "Kestrel notices Heron. Perception by the Minister's ruling." in text
    assert "Kestrel dodges, by the Minister's ruling." in text
    assert not await cast.is_dead("Kestrel")


@pytest.mark.parametrize(
    ("kind", "fights", "label", "outcome"),
    [
        ("aa", False, "The attempt succeeds", "Kestrel is dead."),
        ("ka", False, "The attempt succeeds", "Kestrel is subdued and taken captive."),
        ("aa", False, "Call it off", "Called off: the Minister stopped it."),
        ("aa", True, "The defence wins", "The match ends 0–2. Heron is dead."),
        ("ka", True, "The attack wins", "Kestrel loses 0–2, and is taken captive. Heron earns 56"),
        ("ka", True, "The defence wins", "Kestrel wins 0–2, and goes free.\n"),
    ],
)
async def test_the_minister_ends_an_attempt_or_match(cast, stage, kind, fights, label, outcome):
    await cast.issue(kind)
    await cast.heron.do(f"{kind} attempt", statement="*lunges*")
    if fights:
        await cast.roll(cast.kestrel, "Roll perception", *SHARP)
        await cast.kestrel.press("Fight")
        await cast.roll(cast.heron, "Attack", 20, 1)
    await rule(cast, label)
    text = await transcript(cast.kestrel)
    assert f"Outcome: {outcome}" in text
    assert ("*lunges*" in text) == fights
    assert ("Heron" in text) == (label != "Call it off")
    assert "Nothing waits for anyone" in await cast.gm.do("gm desk")
    assert f"{kind.upper()} on Kestrel" in await cast.gm.do("gm log", kind="attempt")
