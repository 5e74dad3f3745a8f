import asyncio
from dataclasses import replace

from tests.loss.audit import Audit
from tests.loss.backroom import Backroom
from tests.loss.campaign import Campaign
from tests.loss.sideshows import GAMES, Sideshow
from tests.loss.storm import Storm


async def test_nothing_is_lost_in_a_short_storm_or_with_the_database(host):
    campaign = await Campaign.begin(host, players=3)
    sideshows = await asyncio.gather(*(Sideshow.begin(host, game) for game in GAMES))
    storm = Storm(campaign, 1, await Backroom.begin(host), sideshows)
    audit, problems = await storm.blow(kills=3)
    assert problems == []
    assert sum(storm.applied.values())
    assert host.discord.gateway.seen["logins"] > 3
    assert host.discord.weather.seen
    assert audit.done
    assert not host.discord.gateway.seen["member lists"]
    assert await storm.lose_the_database() == []


async def test_the_audit_finds_each_kind_of_damage(host):
    campaign = await Campaign.begin(host, players=2)
    first, _ = (campaign.mail("Heron", ["Kestrel"]) for _ in range(2))
    await campaign.pockets("Heron")  # answered after the mail
    assert await campaign.settle()
    audit = await Audit.of(campaign)
    assert audit.problems() == []

    shown = campaign.shown(campaign.dms("Kestrel"))
    *earlier, one, two = shown
    for damaged, problem in [
        ([two], f"lost: message for Kestrel {first.tag}"),
        ([one, one, two], f"extra: message for Kestrel {first.tag}"),
        ([two, one], "out of order: read by Kestrel"),
        ([one, replace(two, text="You receive $5.")], "extra: gift for Kestrel 5"),
    ]:
        shown[:] = [*earlier, *damaged]
        assert problem in audit.problems()
    audit.pockets["Heron"] = (7, 1)
    assert "money: Heron has $7, not $100,000,000" in audit.problems()
