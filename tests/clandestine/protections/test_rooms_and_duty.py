"""Where and when no attempt can start."""

import discord


async def test_rooms(cast, stage):
    heron, guild = cast.heron, stage.guild
    back = guild.create_text_channel("back-room")
    shut = guild.create_text_channel(
        "shut", overwrites={cast.kestrel.member: discord.PermissionOverwrite(view_channel=False)}
    )
    await cast.issue("aa")
    await cast.issue("ka")
    assert "by DM" in await heron.do_in(heron.dms, "aa attempt")
    assert "closed to AAs and KAs" in await heron.do_in(back, "aa attempt")
    await cast.gm.do_in(back, "minister room", tag="private")
    await cast.gm.do("minister room", tag="member", channel=shut)
    assert shut.mention in await heron.do("aa registry")
    assert shut.mention not in await cast.kestrel.do("aa registry")
    assert "A KA needs a member room" in await heron.do_in(back, "ka attempt")
    assert "They cannot open it" in await heron.do_in(shut, "ka attempt")
    assert "has begun" in await heron.do_in(back, "aa attempt")
    assert "AA on Kestrel" in cast.owl.reads(back)
    assert "AA on Kestrel" not in cast.table
    assert "Finish your AA" in await heron.do("ka attempt")


async def test_duty_shields_until_the_shift_ends_and_the_minister_sees_it(cast, stage):
    await cast.issue("aa")
    await cast.issue("ka")
    answer = await cast.kestrel.do("aa duty", status="on", work="Proctoring", length="2 hours")
    assert answer == await cast.owl.do("aa duty", status="on", work="Proctoring", length="2 hours")
    for kind in ("aa", "ka"):
        assert f"on duty, and safe until {cast.after(hours=2)}" in await cast.heron.do(
            f"{kind} attempt"
        )
    await stage.restart()
    await stage.wait(hours=2.1)
    mirror = await stage.mirror()
    assert "Proctoring\nThey are the target of 2 approved contracts" in mirror
    assert "**Kestrel** is off duty" in mirror
    await cast.heron.do("aa attempt")
    assert "middle of an attempt" in await cast.kestrel.do("aa duty", status="on")
