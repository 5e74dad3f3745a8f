"""The privacy notice, a server's limit, and the campaigns of a server that the bot has left."""

from copy import copy

from simcord.backend import serializers

from bot.config import Config
from bot.rules.registry import RULESETS
from cogs import founding
from tests import stored

DAY = 24


async def kick_the_bot(stage):
    """Returns a function that invites it back."""
    backend = stage.env.backend
    guild, channels, messages = (
        backend.guilds[stage.guild.id],
        *map(copy, (backend.channels, backend.messages)),
    )
    backend.remove_guild(guild.id)
    await stage.env.settle()

    async def invite():
        backend.guilds[guild.id] = guild
        backend.channels.update(channels)
        backend.messages.update(messages)
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        await stage.env.settle()

    return invite


def warnings(person):
    return person.reads(person.dms).count("will be deleted")


async def test_the_notice_is_one_press_from_help_joining_and_solo(stage, monkeypatch):
    monkeypatch.setattr(RULESETS["crosses"], "solo_starts", {"A case": "Solve it."})
    monkeypatch.setenv("SPYMASTER_CONTACT", " host_1@example.org ")
    assert Config.load().contact == "host_1@example.org"
    await stage.restart()
    stranger = stage.person("stranger")
    assert "[Privacy]" in await stranger.do("help")
    assert "host_1@example.org" in await stranger.press("Privacy")
    await stage.campaign("danger")
    for command, options in (("campaign join", {"codename": "Wren"}), ("solo", {})):
        assert "[Privacy]" in await stranger.do(command, **options)
        assert "30 days" in await stranger.press("Privacy")


async def test_a_server_keeps_only_so_many_campaigns(stage, monkeypatch):
    monkeypatch.setattr(founding, "MOST_IN_A_SERVER", 1)
    await stage.campaign("danger")
    for command in ("campaign end", "campaign delete"):
        annex = stage.guild.create_text_channel(command.replace(" ", "-"))
        refusal = await stage.gm.do_in(annex, "campaign create", name="More", ruleset="danger")
        assert "at most" in refusal
        await stage.gm.do(command)
        await stage.gm.press("Confirm")
    assert "is open" in await stage.gm.do("campaign create", name="More", ruleset="danger")


async def test_it_is_deleted_after_two_warnings_with_an_export(stage):
    (heron,) = await stage.campaign("danger", "Heron")
    gm = stage.gm
    await heron.do("mail", to="GM", text="Under the third stone.")
    await stage.mirror()
    await kick_the_bot(stage)
    assert (warnings(gm), warnings(heron)) == (1, 1)
    warning = next(m for m in gm.messages(gm.dms) if "will be deleted" in m.content)
    await gm.press("Export", warning)
    assert (await stored.downloads(gm))[0][0].endswith("export.zip")
    await stage.wait(hours=30 * DAY - 1)
    assert (warnings(gm), warnings(heron)) == (2, 1) and list(stage.bot.directory)
    stage.env.inject_error("GET", f"/guilds/{stage.guild.id}", status=403, code=0, times=1)
    await stage.wait(hours=2)
    assert list(stage.bot.directory)  # Discord gave no clear answer
    await stage.wait(hours=DAY)
    assert not list(stage.bot.directory) and b"third stone" not in stored.every_byte(stage)


async def test_neither_an_outage_nor_a_return_loses_it(stage):
    await stage.campaign("danger", "Heron")
    await stage.mirror()
    backend = stage.env.backend
    backend.emit("GUILD_DELETE", {"id": str(stage.guild.id), "unavailable": True})
    await stage.env.settle()
    await stage.bot.get_cog("Stranded")._look()
    assert not warnings(stage.gm)
    async with stage.downtime():
        invite = await kick_the_bot(stage)
    assert warnings(stage.gm) == 1
    async with stage.downtime():
        await stage.wait(hours=60 * DAY)
    await stage.wait(hours=6 * DAY)
    assert warnings(stage.gm) == 2
    await invite()
    assert "I am back" in stage.gm.reads(stage.gm.dms)
    await stage.wait(hours=2 * DAY)
    assert "Resumed" in await stage.gm.do("campaign resume")
