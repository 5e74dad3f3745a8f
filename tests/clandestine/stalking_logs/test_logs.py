"""Stalking logs, kept live and uploaded."""

import pytest

from bot.rules.clandestine.models import Log
from tests.clandestine.cast import attached, saved_log, speech, upload_three


async def scene(cast, name="", room=None):
    room = room or cast.stage.table
    await cast.kestrel.member.send(room, "\n".join(speech("k", 15, name)))
    await cast.heron.member.send(room, "\n".join(speech("h", 10, name)))


async def log_a_scene(cast, name=""):
    await cast.heron.do("aa log", target="Kestrel")
    await scene(cast, name)
    return await cast.heron.do("aa log", action="stop")


async def test_a_log_counts_by_the_rules_across_an_outage_and_keeps_only_members(cast, stage):
    heron, kestrel, table = cast.heron, cast.kestrel, stage.table
    outsider, elsewhere = stage.person("outsider"), stage.guild.create_text_channel("elsewhere")
    await cast.gm.do("gm npc", codename="Barman")
    await kestrel.member.send(table, "before the log")
    kestrel.news()
    await heron.do("aa log", target="kestrel")
    assert kestrel.news() == ""
    await kestrel.member.send(table, "one\n\ntwo ((ooc))\nAFK\n((all ooc))")
    await kestrel.member.send(elsewhere, "in another room")
    await outsider.member.send(table, "not in the campaign")
    await cast.gm.member.send(table, "barman: Last orders")
    async with stage.downtime():
        await kestrel.member.send(table, "\n".join(speech("k", 12)))
        await heron.member.send(table, "\n".join(speech("h", 9)))
    await stage.restart()
    assert "Still missing: 1 more line by Kestrel and 1 more line by you" in await heron.do(
        "aa log"
    )
    assert "still running" in await heron.do("aa log", action="stop")

    await kestrel.member.send(table, "fifteen")
    await heron.member.send(table, "ten")
    assert "This log has enough lines" in heron.news(heron.dms)
    kept = await heron.press("Stop the log")
    assert "Kestrel 15 lines, Heron 10 (verified)" in kept
    assert "Still missing: 2 logs" in kept

    await upload_three(heron)
    await heron.do("aa contract", target="Kestrel", assassin="Heron")
    await heron.press("Reason and evidence")
    await heron.fill(reason="Threats", evidence="I will end you")
    await heron.press("Submit")
    files = await attached(cast.gm, "For approval")
    (heard,) = (text for name, text in files.items() if "unverified" not in name)
    assert heard.count("k line 12") == 1
    assert "Barman says:\n    | Last orders" in heard
    for unheard in ("before the log", "another room", "not in the campaign"):
        assert unheard not in heard


async def test_days_are_those_of_the_campaigns_time_zone(cast, stage):
    now = stage.env.now()
    await stage.wait(hours=24 + 14 - now.hour, minutes=-now.minute)  # 23:00 in Tokyo
    await cast.gm.do("campaign settings", setting="time_zone", value="asia/tokyo")
    assert "1 of 3" in await log_a_scene(cast)
    assert "a contract counts one a day" in await log_a_scene(cast)
    await stage.wait(hours=2)
    assert "2 of 3" in await log_a_scene(cast)
    assert "such as UTC" in await cast.gm.do("campaign settings", setting="time_zone", value="Mars")


async def test_a_forgotten_log_stops_by_itself_and_a_pause_is_not_logged(cast, stage):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.gm.do("campaign pause")
    await scene(cast)
    await cast.gm.do("campaign resume")
    await stage.restart()
    await stage.wait(hours=12.1)
    assert "discarded\nIt needs 15 more lines by Kestrel" in cast.heron.news(cast.heron.dms)


async def test_lines_are_fetched_again_when_history_fails(cast, stage):
    await cast.heron.do("aa log", target="Kestrel")
    async with stage.downtime():
        await scene(cast)
        stage.env.inject_error("GET", f"/channels/{stage.table.id}/messages", status=503, times=1)
    assert "0 of 15" in await cast.heron.do("aa log")
    await stage.wait(minutes=1)
    assert "15 of 15" in await cast.heron.do("aa log")


async def test_what_someone_said_before_joining_is_not_caught_up(cast, stage):
    await cast.heron.do("aa log", target="Kestrel")
    await cast.kestrel.do("campaign leave")
    await cast.kestrel.press("Leave")
    await cast.kestrel.member.send(stage.table, "off the record")
    await stage.wait(minutes=1)
    await cast.kestrel.do("campaign join", codename="Kestrel")
    await cast.kestrel.press("I agree")
    await stage.restart()
    assert "0 of 15" in await cast.heron.do("aa log")


async def test_the_same_log_never_counts_twice(cast):
    async def upload(data):
        return await cast.heron.do("aa log", target="Kestrel", file=data, day="2020-01-01")

    await log_a_scene(cast, "heard")
    assert "no log counts twice" in await upload(saved_log("heard"))
    name, data = saved_log("new")
    assert "uploaded, unverified" in await upload((name, data))
    await cast.heron.press("Keep")
    padding = saved_log("padding", 40, 40)[1]
    assert "no log counts twice" in await upload((name, padding + b"\r\n" + data.upper()))


async def test_an_upload_says_what_is_wrong_with_it(cast):
    async def upload(file, **options):
        return await cast.heron.do("aa log", target="Kestrel", file=file, **options)

    assert "1 more line by Kestrel" in await upload(saved_log("a", 14), day="yesterday")
    assert "gives no date" in await upload(saved_log("a"))
    copied = "\n".join(
        [
            "DarkLady — 3/4/2020 9:14 PM",
            *speech("k", 15),
            f"{cast.heron.name} — 3/4/2020 9:15 PM",
            *speech("h", 10),
        ]
    )
    file = ("copied.txt", copied.encode())
    assert "I found “DarkLady”" in await upload(file)
    assert "4 March 2020 or 3 April 2020" in await upload(file, target_name="dark lady")
    assert "No log is running" in await cast.heron.do("aa log")
    assert cast.stored(Log) == []
    kept = await upload(file, target_name="dark lady", day="4 march 2020")
    assert "4 March 2020: Kestrel 15 lines, Heron 10" in kept


async def test_only_an_assassin_in_a_room_keeps_a_log(cast):
    assert "registered assassins" in await cast.owl.do("aa log", target="Kestrel")
    assert "by DM" in await cast.heron.do_in(cast.heron.dms, "aa log", target="Kestrel")
    assert "yourself" in await cast.heron.do("aa log", target="Heron")
    await cast.heron.do("aa log", target="Kestrel")
    assert "already logging" in await cast.heron.do("aa log", target="Owl")
    await cast.heron.do("aa log", action="stop")
    assert "discarded" in await cast.heron.press("Discard the log")


@pytest.mark.parametrize("name", ["Núñez", "Søren"])
async def test_a_log_saved_as_windows_1252_keeps_its_names(cast, name):
    await cast.add(name)
    for day in (1, 2, 3):
        rows = [f"{name}: {line}" for line in speech("k", 15, f"of day {day}")]
        rows += [f"Heron: {line}" for line in speech("h", 10, f"to {name} on day {day}")]
        file = ("log.txt", "\r\n".join(rows).encode("cp1252"))
        kept = await cast.heron.do("aa log", target=name, file=file, day=f"2020-03-0{day}")
        assert f"{name} 15 lines, Heron 10" in kept
        await cast.heron.press("Keep")
    await cast.heron.do("aa contract", target=name, assassin="Heron")
    await cast.heron.press("Reason and evidence")
    await cast.heron.fill(reason="Threats", evidence="I will end you")
    await cast.heron.press("Submit")
    files = await attached(cast.gm, "For approval")
    assert f"h line 1 to {name} on day 1" in files["log-2020-03-01-unverified.txt"]


async def test_a_day_without_its_year_is_the_last_one_past(cast, stage):
    today = stage.env.now().date()
    year = today.year if (today.month, today.day) >= (3, 4) else today.year - 1
    kept = await cast.heron.do("aa log", target="Kestrel", file=saved_log("a"), day="4 March")
    assert f"4 March {year}: Kestrel 15 lines" in kept


async def test_a_discord_name_is_known_without_a_member_list(cast, stage):
    guild = stage.bot.get_guild(stage.guild.id)
    guild._remove_member(guild.get_member(cast.kestrel.id))
    name, data = saved_log("a")
    file = (name, data.replace(b"Kestrel", cast.kestrel.name.encode()))
    kept = await cast.heron.do("aa log", target="Kestrel", file=file, day="yesterday")
    assert "Kestrel 15 lines" in kept


async def test_the_dead_cannot_tell_whether_anyone_keeps_a_log(cast):
    await cast.gm.do("gm set", agent="Owl", field="alive", value="no")
    before = await cast.owl.do("aa log", action="stop")
    await cast.heron.do("aa log", target="Kestrel")
    assert await cast.owl.do("aa log", action="stop") == before
