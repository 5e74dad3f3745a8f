"""The Minister's desk and undo in the middle of an attempt, and being forgotten."""

import pytest

from tests import stored
from tests.clandestine.cast import ALERT, BLIND, SHARP, saved_log, speech, transcript


async def rule(cast, label):
    await cast.gm.do("gm desk")
    return await cast.gm.press(label)


async def test_the_minister_decides_perception_and_a_dodge(cast):
    await cast.issue("aa")
    await cast.heron.do("aa attempt", statement="*lunges*")
    assert "[Noticed]" not in cast.kestrel.reads()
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
    await cast.heron.do(f"{kind} attempt")
    if fights:
        await cast.roll(cast.kestrel, "Roll perception", *SHARP)
        await cast.kestrel.press("Fight")
        await cast.roll(cast.heron, "Attack", 20, 1)
    await rule(cast, label)
    text = await transcript(cast.kestrel)
    assert f"Outcome: {outcome}" in text
    assert ("Heron" in text) == (label != "Call it off")
    assert "Nothing waits for anyone" in await cast.gm.do("gm desk")
    assert f"{kind.upper()} on Kestrel" in await cast.gm.do("gm log", kind="attempt")


async def test_undo_passes_over_talk_and_keeps_each_line_once(cast, stage):
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.member.send(stage.table, "Who goes there?")
    assert "Kestrel" in (preview := await cast.gm.do("gm undo"))
    assert "Heard" not in preview
    assert "Undid 1 step" in await cast.gm.press("Confirm")
    await stage.restart()
    await cast.roll(cast.kestrel, "Roll perception", *BLIND, 45, 45)
    text = await transcript(cast.kestrel)
    assert text.count("Who goes there?") == 1
    assert "notices Heron" not in text
    await cast.gm.do("gm undo")
    await cast.gm.press("Confirm")
    assert not await cast.is_dead("Kestrel")
    assert "roll perception" in await cast.gm.do("gm desk")


async def forget_kestrel(cast):
    await cast.kestrel.do("campaign forget")
    assert "erased" in await cast.kestrel.press("Confirm")
    await cast.stage.mirror()
    shown = cast.gm.reads() + cast.heron.reads()
    files = (a for each in (cast.gm, cast.heron) for m in each.messages() for a in m.attachments)
    data = b"".join([await each.read() for each in files])
    return shown.encode() + data + stored.every_byte(cast.stage)


async def test_forgetting_mid_match_erases_room_lines_and_statements(cast, stage):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.kestrel.member.send(stage.table, "xyzzy")
    await cast.heron.member.send(stage.table, "The stalker's own words")
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.press("Fight")
    await cast.roll(cast.heron, "Attack", 1, 1)
    await cast.kestrel.press("Narrate and attack")
    stage.load_dice(1, 1)
    await cast.kestrel.fill(statement="I swing the *plugh* lamp")
    assert "Heard in a room" not in await stage.mirror()
    await forget_kestrel(cast)
    kept = stored.every_byte(stage)
    assert b"xyzzy" not in kept
    assert b"plugh" not in kept + cast.table.encode()
    assert str(cast.kestrel.id).encode() not in kept
    assert b"The stalker's own words" in kept
    await rule(cast, "The attack wins")
    assert "steps from the shadows" in await transcript(cast.heron)


async def test_forgetting_reaches_sent_transcripts_and_uploaded_logs(cast, stage):
    await cast.heron.do("aa log", target="Kestrel", file=saved_log("plugh"), day="2020-03-01")
    await cast.ambush("aa", *ALERT)
    await cast.kestrel.member.send(stage.table, "I live on Elm Street")
    await cast.kestrel.press("Flee")
    assert "Elm Street" in await transcript(cast.heron)
    everywhere = await forget_kestrel(cast)
    assert b"Elm Street" not in everywhere
    assert speech("k", 1, "plugh")[0].encode() not in everywhere
    assert speech("h", 1, "plugh")[0].encode() in everywhere
