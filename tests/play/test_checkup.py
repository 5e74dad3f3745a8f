"""`/gm checkup` names each thing that fails, and leaves nothing behind."""

import re

import discord

from bot.post import references
from bot.rules.registry import RULESETS

NONCE = "A repeated nonce"  # simcord has none, so it always fails here


def failed(report):
    return set(re.findall(r"❌ ([^:]+): failed", report)) - {NONCE}


def traces(stage):
    """Discord deletes a channel's threads with it, and simcord does not."""
    rooms = [each.id for each in stage.bot.get_guild(stage.guild.id).channels]
    posts = [m for m in stage.gm.messages() if not m.flags.ephemeral]
    return rooms, len(posts)


async def test_the_gm_answers_a_button_a_menu_and_a_form_and_gets_a_clean_report(stage, trio):
    before = traces(stage)
    assert "Only this campaign's GM" in await trio[0].do("gm checkup")
    first = await stage.gm.do("gm checkup")
    assert not failed(first) and "posted twice" in first and "A form: not tried" in first
    await stage.gm.press("Try the button")
    await stage.gm.choose("Try the menu", "form")
    assert "A long press: not tried" in await stage.gm.fill(text="x", pick=["it"])
    await stage.gm.press("Try a screen")
    assert stage.gm.last.response.message.flags.components_v2
    assert "Redrawing a screen: ok" in await stage.gm.press("Redraw it")
    post = stage.gm.messages(stage.table)[0]
    report = (await stage.gm.long_press("Reply", post)).split("```")[1]
    for name in ("A form", "Text in a form", "A screen", "A hidden reference", "A long press"):
        assert f"{name}: ok" in report
    assert "not tried" not in report
    assert not re.search(r"\d{10}|Cold Harbour|Heron|Safe House", report)
    assert traces(stage) == before


async def test_each_failure_is_named_with_its_remedy(stage, trio):
    dms, before = stage.gm.dms.id, traces(stage)
    for name, method, path, remedy in (
        ("Making a channel", "POST", "/guilds/*/channels", "Manage Channels"),
        ("Commands and long presses", "GET", "/applications/*/commands", "reload Discord"),
        ("Posting", "POST", "/channels/*/messages", "Send Messages"),
        ("Editing", "PATCH", "/channels/*/messages/*", "bug report"),
        ("Pinning", "PUT", "/channels/*/pins/*", "Pin Messages"),
        ("The table", "GET", f"/channels/{stage.table.id}/messages", "mention me"),
        ("A webhook", "POST", "/channels/*/webhooks", "Manage Webhooks"),
        ("A DM", "POST", f"/channels/{dms}/messages", "Allow DMs"),
        ("Cleaning up", "DELETE", "/channels/" + "?" * len(str(dms)), "Delete #spymaster-checkup"),
    ):
        stage.env.inject_error(method, path, status=403, code=50013, times=1)
        report = await stage.gm.do("gm checkup")
        assert failed(report) == {name}
        assert remedy in report.partition(f"To mend: {name}")[2] and "code 50013" in report
    assert not failed(await stage.gm.do("gm checkup"))
    assert traces(stage) == before


async def test_what_the_server_sets_wrongly_is_named(stage, trio, monkeypatch):
    async def nothing(*_, **__):
        return []

    guild = stage.bot.get_guild(stage.guild.id)
    await guild.get_channel(stage.gm_channel.id).set_permissions(
        guild.default_role, view_channel=True
    )
    await guild.get_channel(stage.table.id).set_permissions(guild.me, embed_links=False)
    monkeypatch.setattr(discord.Guild, "query_members", nothing)
    monkeypatch.setattr(discord.Attachment, "read", nothing)
    report = await stage.gm.do("gm checkup")
    assert failed(report) == {
        "Permissions",
        "Who reads the GM channel",
        "Looking up a member",
        "An upload",
    }
    assert "Embed Links at the table" in report and "open to everyone" in report


async def test_a_founder_checks_a_campaign_that_the_bot_runs(stage, monkeypatch):
    monkeypatch.setattr(RULESETS["danger"], "plays_without_gm", True)
    founder = stage.person("founder", manage_guild=True)
    await founder.do("campaign create", name="Night Train", ruleset="danger", gm="bot")
    assert "Only whoever made" in await (await stage.join("Heron")).do("gm checkup")
    assert not failed(await founder.do("gm checkup"))
    monkeypatch.setattr(references, "hidden", lambda _: "")  # as if Discord had trimmed it
    await founder.do("gm checkup")
    await founder.press("Try the button")
    await founder.choose("Try the menu", "form")
    report = await founder.fill(text="x", pick=["no"])
    assert failed(report) == {"A hidden reference", "Text in a form"}
