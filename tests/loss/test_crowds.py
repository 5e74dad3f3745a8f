import random
from collections import Counter

import pytest

from tests.loss.audit import Audit
from tests.loss.campaign import Campaign
from tests.loss.host import until


async def answers(campaign, deeds):
    assert await until(lambda: all(deed.id in campaign.world.answers for deed in deeds))
    return [campaign.answer(deed.id) for deed in deeds]


async def test_1000_racing_clicks_purchases_and_transfers_lose_no_update(host):
    host.discord.ease_channel_limits()
    campaign = await Campaign.begin(host, players=4, cash=60_000)
    pairs = [(by, to) for by in campaign.players for to in campaign.players if by != to]
    await answers(campaign, [campaign.wager(*pair) for pair in pairs * 2])
    assert await campaign.settle()
    wagers = [(n, m) for n in campaign.players for m in campaign.with_button(campaign.dms(n), "9")]
    wagers = [(name, dict(message)) for name, message in wagers]  # as they look before any click
    luck = random.Random(1)
    racers = [
        *((campaign.click, *wagers[n % len(wagers)], luck.choice("09")) for n in range(400)),
        *((campaign.buy, luck.choice(campaign.players)) for _ in range(300)),
        *((campaign.give, *luck.choice(pairs)) for _ in range(300)),
    ]
    luck.shuffle(racers)
    for start in range(0, 1000, 500):  # each takes a socket, and a process may have only 1,024
        await answers(campaign, [do(*details) for do, *details in racers[start : start + 500]])
    assert await campaign.settle()

    audit = await Audit.of(campaign)
    assert audit.problems() == []
    outcomes = Counter((deed.kind, audit.outcomes[deed.id]) for deed in campaign.deeds)
    assert (outcomes["click", "acknowledged"], outcomes["click", "refused"]) == (24, 376)
    # $240,000 is not enough for all, so the last dollars were fought over too.
    assert 100 < outcomes["purchase", "acknowledged"] <= 240
    assert outcomes["gift", "acknowledged"] > 100


@pytest.mark.parametrize("host", [["act_all_at_once"]], indirect=True)
async def test_a_bot_without_its_lock_is_caught_losing_updates(host):
    campaign = await Campaign.begin(host, players=2)
    await answers(campaign, [campaign.buy("Heron") for _ in range(30)])
    problems = (await Audit.of(campaign)).problems()
    assert any(each.startswith("money: Heron has") for each in problems)


async def test_a_flood_is_slowed_with_a_reason_and_another_campaign_does_not_wait_for_it(host):
    flooded, calm = await Campaign.begin(host, players=2), await Campaign.begin(host, players=2)
    flood = [flooded.mail("Heron", ["Kestrel"]) for _ in range(250)]
    others = [calm.mail("Heron", ["Kestrel"]) for _ in range(3)]
    victim = flooded.mail("Kestrel", ["Heron"])

    told = await answers(flooded, flood)
    assert all("Sent to" in answer for answer in told[:120])
    refusals = [answer for answer in told if "Sent to" not in answer]
    assert refusals
    assert all("too fast, so that was not sent. Try again <t:" in each for each in refusals)
    assert all("Sent to" in answer for answer in await answers(calm, [*others, victim]))

    def arrival(campaign, channel, deed):
        held = campaign.world.messages[channel["id"]].values()
        return next((int(each["id"]) for each in held if deed.tag in str(each["embeds"])), None)

    host.discord.ease_channel_limits()
    assert await flooded.settle()
    last_of_flood = arrival(flooded, flooded.dms("Kestrel"), flood[119])
    for channel in (calm.dms("Kestrel"), calm.gm_channel):
        assert arrival(calm, channel, others[-1]) < last_of_flood
    for campaign in (flooded, calm):
        assert (await Audit.of(campaign)).problems() == []
