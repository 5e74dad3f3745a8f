"""A month of Crosses on a server of 50: weekly sessions, spectators and a second season."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import discord

from bot.rules.features.gm.sessions import Session
from bot.rules.kernel.game import Cause
from tests import stored

PLAYERS, MEMBERS = 20, 50
ZONE = "America/New_York"


async def next_session(stage):
    (listing,) = stage.bot.directory
    return await stage.bot.engine.act(listing.id, Cause("Test"), lambda game: game.one(Session).at)


async def wait_until(stage, moment):
    await stage.wait(seconds=(moment - stage.env.now()).total_seconds())


async def watch(stage, name, view):
    spectator = stage.person(name)
    await spectator.do("campaign watch")
    await spectator.press(view)
    await stage.gm.press("Approve")
    return spectator


async def a_week(stage, players, week):
    """Each says whether they come, writes to a neighbour, and is reminded once."""
    at = await next_session(stage)
    post = stage.gm.messages(stage.table)[::-1]
    post = next(each for each in post if "Next session" in each.content and each.components)
    for number, player in enumerate(players):
        await player.press("I cannot" if number % 5 == 4 else "I will come", post)
        to = f"Agent {(number + 1) % PLAYERS}"
        await player.do("mail", to=to, text=f"Word {number} of week {week}.")
    await wait_until(stage, at - timedelta(minutes=61))
    for player in players:
        player.pings(), player.news(player.dms)
    await wait_until(stage, at + timedelta(hours=5))
    for number, player in enumerate(players):
        read = player.news(player.dms)
        writer, has_blocked = (number - 1) % PLAYERS, number == 0 and week > 1
        assert read.count("Your session is near") == 1 and f"Mail from Agent {writer}" in read
        quoted = [] if has_blocked else [f"Word {writer} of week {week}"]
        assert re.findall(r"Word \d+ of week \d", read) == quoted
        assert len(player.pings()) == (number % 5 != 4)
    return at


async def harassment(stage, victim, bully, moderator):
    await bully.do("mail", to="Agent 0", text="Vile, first.")
    await victim.press("Report abuse")
    await victim.fill(text="Every night.")
    await victim.do("safety block", agent="Agent 10")
    for _ in range(3):
        await bully.do("mail", to="Agent 0", text="Vile, again.")
    assert "Every night." in await stage.mirror() and "Vile, again." in await stage.mirror()
    member = stage.bot.get_guild(stage.guild.id).get_member(bully.id)
    with stage.env.time_context():
        await member.timeout(discord.utils.utcnow() + timedelta(hours=1))
    await stage.env.settle()
    assert "timed you out" in await bully.do_in(bully.dms, "mail", to="Agent 1", text="Vile.")
    await victim.do("safety report", text="The GM laughed at it.", agent="GM")
    assert "The GM laughed" in await moderator.do("moderate")
    await moderator.press("Close the report")
    await stage.wait(hours=2)


async def test_a_month_on_a_server_of_fifty(stage, monkeypatch):
    monkeypatch.setattr(stage.env, "_validate_idle", lambda _: 0.002)
    await stage.wait(hours=24 * 54)  # the clocks go forward in the third week
    players = await stage.campaign("crosses", *(f"Agent {n}" for n in range(PLAYERS)))
    gm, moderator = stage.gm, stage.person("moderator", moderate_members=True)
    fan = await watch(stage, "fan", "Watch public play")
    critic = await watch(stage, "critic", "Watch everything")
    bystanders = [stage.person(f"member{n}") for n in range(MEMBERS - len(stage.people))]
    await gm.do("preferences", time_zone=ZONE)
    await gm.do("gm session", at="every Friday 20:00")
    await gm.do("gm announce", text="Radio check.", at="every Saturday 9:00")

    sessions = [await a_week(stage, players, 1)]
    await harassment(stage, players[0], players[10], moderator)
    await gm.do("campaign pause")
    sessions.append(await a_week(stage, players, 2))
    await gm.do("campaign resume")
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign season")
    await gm.press("Start season 2")
    await stage.restart()
    await players[10].do("mail", to="Agent 0", text="Vile, again.")
    sessions += [await a_week(stage, players, week) for week in (3, 4)]

    assert {f"{at.astimezone(ZoneInfo(ZONE)):%a %H:%M}" for at in sessions} == {"Fri 20:00"}
    assert [at.hour for at in sessions] == [1, 1, 0, 0]
    table, public, whole = bystanders[0].reads(), fan.reads(fan.dms), critic.reads(critic.dms)
    assert table.count("Radio check.") == public.count("Radio check.") == 1
    assert "Word " not in table + public and whole.count("Word ") == 4 * PLAYERS
    assert "Agent " not in table and not any(str(each.id) in table + whole for each in players)
    assert "Vile, again." not in players[0].reads()
    assert whole.count("Vile, again.") == 4  # a gap would tell the spectator of the block
    assert "Every night." not in whole and "The GM laughed" not in whole + await stage.mirror()
    assert not any(each.reads(each.dms) for each in bystanders)
    assert b"Word 3 of" in stored.every_byte(stage)
    await players[3].do("campaign forget")
    await players[3].press("Confirm")
    assert b"Word 3 of" not in stored.every_byte(stage)
