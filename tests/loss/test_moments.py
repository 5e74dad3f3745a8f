"""Trouble at the worst moment, which a short storm would seldom hit."""

import pytest

from tests.loss.audit import Audit
from tests.loss.campaign import Campaign
from tests.loss.host import until


@pytest.fixture
async def campaign(host):
    begun = await Campaign.begin(host, players=2)
    assert await begun.settle()
    return begun


def forecast(campaign, method, channel, trouble):
    campaign.host.discord.weather.forecast[method, f"/api/channels/{channel['id']}/messages"] = (
        trouble
    )


def times_shown(campaign, channel, words):
    return sum(each.text.count(words) for each in campaign.shown(channel))


async def problems(campaign):
    assert await campaign.settle()
    return (await Audit.of(campaign)).problems()


@pytest.mark.parametrize(
    ("host", "copies"), [((), 1), (["resend_unchecked"], 2)], indirect=["host"]
)
async def test_a_send_cut_short_by_a_long_outage_is_not_repeated(host, campaign, copies):
    dms = campaign.dms("Kestrel")
    forecast(campaign, "POST", dms, "answer held")
    mail = campaign.mail("Heron", ["Kestrel"])
    assert await until(lambda: times_shown(campaign, dms, mail.tag))
    host.kill()
    await host.discord.let_minutes_pass()
    host.start()
    await host.connected()
    found = await problems(campaign)
    assert times_shown(campaign, dms, mail.tag) == copies
    assert (f"extra: message for Kestrel {mail.tag}" in found) if copies > 1 else (found == [])


async def test_a_post_that_lands_after_its_retry_began_is_not_repeated_in_a_fuller_one(campaign):
    weather = campaign.host.discord.weather
    forecast(campaign, "POST", campaign.gm_channel, "5xx, acting late")
    campaign.mail("Heron", ["Kestrel"])
    assert await until(lambda: weather.seen)
    campaign.mail("Heron", ["Kestrel"])
    await campaign.pockets("Heron")
    assert await problems(campaign) == []


async def test_a_dm_missed_while_an_earlier_one_is_being_read_is_fetched(host, campaign):
    weather, gateway = host.discord.weather, host.discord.gateway
    slow = campaign.dm("Heron", has_file=True)
    weather.forecast["GET", f"/cdn/{max(campaign.world.files)}"] = "answer held"
    assert await until(lambda: weather.seen)
    gateway.drop(resumable=False)
    missed = campaign.dm("Heron")
    await host.connected()
    await campaign.pockets("Heron")
    weather.release.set()
    assert await until(lambda: times_shown(campaign, campaign.gm_channel, slow.tag))
    campaign.dm("Heron")
    assert await problems(campaign) == []
    assert times_shown(campaign, campaign.gm_channel, missed.tag) == 1


async def test_a_dm_that_the_gateway_brings_out_of_order_is_passed_on(host, campaign, monkeypatch):
    events = []
    with monkeypatch.context() as patch:
        patch.setattr(host.discord.gateway, "emit", lambda *event: events.append(event))
        first, second = campaign.dm("Heron"), campaign.dm("Heron")
    for event in (events[1], events[0], events[1], events[0]):
        host.discord.gateway.emit(*event)
    last = campaign.dm("Heron")
    assert await campaign.settle()
    for dm in (first, second, last):
        assert times_shown(campaign, campaign.gm_channel, dm.tag) == 1


async def test_an_edit_made_while_the_disk_is_full_reaches_the_gm(host, campaign):
    dm = campaign.dm("Heron")
    assert await campaign.settle()
    host.limit_files(0)
    message = campaign.world.messages[campaign.dms("Heron")["id"]][dm.id]
    host.discord.gateway.emit("MESSAGE_UPDATE", {**message, "content": "Second thoughts"})
    assert await until(lambda: any("cannot be used" in line for line in host.log))
    host.limit_files(None)
    assert await until(lambda: times_shown(campaign, campaign.gm_channel, "Second thoughts"))


async def test_someone_who_leaves_while_the_disk_is_full_is_still_dropped(host, campaign):
    host.limit_files(0)
    event = {"guild_id": campaign.table["guild_id"], "user": campaign.accounts["Heron"]}
    host.discord.gateway.emit("GUILD_MEMBER_REMOVE", event)
    assert await until(lambda: any("cannot be used" in line for line in host.log))
    host.limit_files(None)
    assert await until(lambda: times_shown(campaign, campaign.gm_channel, "left the server"))
