"""What Discord's docs say and simcord does not model, on the stand-in."""

import os
import re

import pytest

from tests import samples
from tests.loss.backroom import Backroom
from tests.loss.campaign import Campaign
from tests.loss.host import until
from tests.loss.stand_in import shapes
from tests.loss.stand_in.server import EPHEMERAL, MANAGING

SOON = 15  # real seconds


def text_in(campaign, channel):
    held = campaign.world.messages[channel["id"]].values()
    return "\n".join(text for message in held for text in shapes.text_of(message))


async def test_the_mirror_and_joining_work_after_two_starts_within_30_seconds(host):
    campaign = Campaign(host, 3, 0)
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    for name in ("Heron", "Kestrel"):
        await campaign.join(name)
    for _ in range(2):
        host.kill()
        host.start()
        await host.connected()
        await campaign.ask("Heron", "help")
    assert "Welcome, Owl" in shapes.text_of(await campaign.join("Owl"))
    mail = campaign.mail("Heron", ["Kestrel"])
    assert await until(lambda: mail.tag in text_in(campaign, campaign.gm_channel), SOON)
    assert not host.discord.gateway.seen["member lists"]


async def test_the_gm_channel_is_made_outside_a_private_category(host):
    campaign = Campaign(host, 0, 0)
    shut = {"id": campaign.guild["id"], "type": 0, "allow": "0", "deny": str(MANAGING)}
    category = campaign.world.add_channel(campaign.guild["id"], "Members", [shut], type=4)
    campaign.table = campaign.world.add_channel(
        campaign.guild["id"], "hall", parent_id=category["id"]
    )
    answer = await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    assert "Cold Harbour is open" in shapes.text_of(answer)
    assert (campaign.gm_channel["name"], campaign.gm_channel["parent_id"]) == (
        "gm-cold-harbour",
        None,
    )


async def test_a_server_that_requires_two_factors_is_named_as_the_cause(host):
    host.discord.requires_two_factor = True
    answer = await Campaign(host, 0, 0).ask("GM", "campaign create", name="X", ruleset="danger")
    assert "two-factor" in " ".join(shapes.text_of(answer))


async def test_a_large_export_is_deferred_before_it_is_uploaded(host):
    campaign = Campaign(host, 1, 0)
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    await campaign.join("Heron")
    noise = os.urandom(3_300_000)
    campaign.world.post(campaign.dms("Heron"), campaign.accounts["Heron"], {}, [noise])
    assert await until(lambda: any(each.files for each in campaign.shown(campaign.gm_channel)))
    asked = campaign.command_in(campaign.table, "GM", "campaign export")
    assert await until(lambda: campaign.world.uploads[asked], SOON)
    assert len(campaign.world.uploads[asked][0]) > len(noise)
    assert campaign.world.answers[asked]["flags"] & EPHEMERAL
    assert not host.discord.seen["follow-ups in place of an edit"]


@pytest.mark.parametrize("host", [["slow_actions"]], indirect=True)
async def test_a_slow_roll_is_public_and_its_refusal_is_not(host):
    campaign = Campaign(host, 1, 0)
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    await campaign.join("Heron")
    for dice, words, is_private in (("1d0", "one side", True), ("1d1+6", "= **7**", False)):
        asked = campaign.command_in(campaign.table, "Heron", "roll", dice=dice)

        def shown(asked=asked, words=words):
            answers = campaign.world.all_answers[asked]
            return [each for each in answers if words in " ".join(shapes.text_of(each))]

        assert await until(shown, SOON)
        assert bool(shown()[0]["flags"] & EPHEMERAL) is is_private


async def test_a_check_in_an_archived_thread_is_retried_there(host):
    backroom = await Backroom.begin(host)
    campaign, thread = backroom.campaign, backroom.thread
    host.discord.weather.forecast["POST", f"/api/channels/{thread['id']}/messages"] = "503"
    backroom.check()
    assert await until(lambda: host.discord.weather.seen["503"])
    backroom.archive()
    assert await until(lambda: "Notice" in text_in(campaign, thread), SOON)
    assert await campaign.settle()
    assert backroom.problems() == []


@pytest.mark.parametrize("locked", [False, True])
async def test_words_in_an_archived_thread_are_erased(host, locked):
    backroom = await Backroom.begin(host)
    campaign, thread = backroom.campaign, backroom.thread
    campaign.command_in(thread, "Heron", "roll", dice="1d1", label="Xyzzy")
    assert await until(lambda: "Xyzzy" in text_in(campaign, thread), SOON)
    assert await campaign.settle()
    thread["thread_metadata"]["locked"] = locked
    backroom.archive()
    await campaign.press("Heron", await campaign.ask("Heron", "campaign forget"), "Confirm")
    assert await until(lambda: "Xyzzy" not in text_in(campaign, thread), SOON)
    assert host.discord.seen["edits in an archived thread"]
    assert ("(erased): 1d1" in text_in(campaign, thread)) is not locked


async def test_the_checkup_passes_and_names_each_request_that_is_refused(host):
    campaign = Campaign(host, 0, 0)
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    host.discord.ease_channel_limits()
    for forbidden, failing in (
        ("", set()),
        ("POST .*/channels/[0-9]+/webhooks", {"A webhook"}),
        ("GET .*/messages|PUT .*", {"The table", "Pinning"}),
        ("PATCH /api/channels/.*|GET /cdn/.*", {"Editing", "An upload"}),
        ("POST .*/messages", {"Posting", "A DM"}),
        ("GET /api/guilds/.*", {"Looking up the server"}),
        ("POST /api/guilds/.*", {"Making a channel"}),
        ("DELETE /api/channels/[0-9]+", {"Cleaning up"}),
    ):
        assert len(campaign.guild["channels"]) == 2
        host.discord.forbidden = forbidden
        report = "\n".join(shapes.text_of(await campaign.ask("GM", "gm checkup")))
        assert set(re.findall("❌ ([^:]+)", report)) == failing, report


@pytest.fixture
async def pair(host):
    campaign = Campaign(host, 2, 0)
    host.discord.ease_channel_limits()
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    for name in campaign.players:
        await campaign.join(name)
    return campaign


def said_by_webhook(campaign):
    return [e for e in campaign.world.messages[campaign.table["id"]].values() if "webhook_id" in e]


async def test_say_has_its_webhook_and_portrait(pair):
    await pair.ask("Heron", "portrait", picture=pair.world.add_file(samples.photo(), "me.jpg"))
    assert await pair.settle()
    await pair.ask("Heron", "say", text="Good evening")
    assert await pair.settle()
    (said,) = said_by_webhook(pair)
    assert (said["author"]["username"], said["content"]) == ("Heron (character)", "Good evening")
    assert pair.world.files[said["author"]["avatar"].rpartition("/")[2]].startswith(b"\x89PNG")


@pytest.mark.parametrize("trouble", ["5xx after acting", "drop after acting", "5xx"])
async def test_say_is_posted_once_whatever_discord_answers(pair, trouble):
    weather = pair.host.discord.weather
    weather.forecast["POST", f"/api/webhooks/{pair.table['id']}/hook"] = trouble
    await pair.ask("Heron", "say", text="Only once")
    assert await pair.settle()
    assert weather.seen[trouble] == 1
    assert [each["content"] for each in said_by_webhook(pair)] == ["Only once"]
    assert "/hook" not in "".join(pair.host.log)


async def test_a_table_in_a_private_thread_asks_for_a_mention_and_then_delivers(host):
    campaign = Campaign(host, 0, 0)
    insiders = list(campaign.accounts.values())
    campaign.table = campaign.world.add_thread(campaign.table, "den", insiders, with_the_bot=False)
    answer = await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="danger")
    assert "Mention me in it" in " ".join(shapes.text_of(answer))
    host.discord.ease_channel_limits()
    assert "❌ The table" in " ".join(shapes.text_of(await campaign.ask("GM", "gm checkup")))
    assert not campaign.with_button(campaign.table, "Join")
    campaign.world.mention_the_bot(campaign.table)
    assert await until(lambda: campaign.with_button(campaign.table, "Join"), SOON)
    assert "Mention me" not in " ".join(shapes.text_of(await campaign.ask("GM", "play")))


async def test_a_spoiler_is_known_by_its_flag_and_15_mib_pass(pair):
    covered = pair.world.add_file(samples.photo(), "body.jpg", flags=1 << 3)
    await pair.ask("Heron", "mail", to="Kestrel", attachment=covered)
    large = pair.world.add_file(b"a" * 15 * 2**20)
    assert "Sent to" in str(await pair.ask("Heron", "mail", to="Kestrel", attachment=large))
    assert await pair.settle()
    names = "".join(
        body for (body,) in pair.host.query("SELECT body FROM entity WHERE kind = 'mail'")
    )
    assert "SPOILER_body.jpg" in names
    assert len(pair.shown(pair.dms("Kestrel"))[-1].files[0]) == 15 * 2**20


@pytest.mark.parametrize(
    "path", ["/api/users/@me", "/gateway", f"/api/applications/{shapes.APPLICATION_ID}/commands"]
)
async def test_it_waits_for_a_discord_that_is_not_up_yet(pair, path):
    host = pair.host
    host.kill()
    host.discord.outages[path] = 2
    host.discord.commands, host.discord.registered = [], []
    host.start()
    await host.connected()
    assert "Sent to Kestrel" in shapes.text_of(
        await pair.ask("Heron", "mail", to="Kestrel", text="Up")
    )
    assert await until(lambda: host.discord.commands and not host.discord.outages[path], SOON)
    assert not host.crashes


async def test_a_full_disk_is_told_to_the_sender_the_gm_and_the_host(pair):
    host = pair.host
    assert await pair.settle()
    host.limit_files(0)
    dm = pair.dm("Heron")
    owners_dms = pair.world.dms[host.discord.owner["id"]]
    for dms in (pair.dms("Heron"), pair.dms("GM"), owners_dms):
        assert await until(lambda dms=dms: "I cannot save" in text_in(pair, dms), SOON)
    assert "I cannot save" in " ".join(shapes.text_of(await pair.ask("GM", "gm desk")))
    assert "I cannot save" not in text_in(pair, pair.dms("Kestrel"))
    host.limit_files(None)
    assert await until(lambda: dm.tag in text_in(pair, pair.gm_channel), SOON)
    assert await pair.settle()
    assert "I cannot save" not in " ".join(shapes.text_of(await pair.ask("GM", "gm desk")))
