import asyncio
from dataclasses import replace

from tests.loss.audit import Audit
from tests.loss.backroom import Backroom
from tests.loss.campaign import Campaign
from tests.loss.host import until
from tests.loss.sideshows import GAMES, Sideshow, Solo
from tests.loss.storm import Storm


async def test_nothing_is_lost_in_a_short_storm_or_with_the_database(host):
    campaign = await Campaign.begin(host, players=3)
    sideshows = await asyncio.gather(*(Sideshow.begin(host, game) for game in GAMES))
    storm = Storm(campaign, 1, await Backroom.begin(host), [*sideshows, await Solo.begin(host)])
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


async def test_the_audit_knows_a_block_and_finds_a_card_with_an_old_look(host):
    campaign = await Campaign.begin(host, players=2)
    for deed in (
        lambda: campaign.block("Kestrel", "Heron"),
        lambda: campaign.mail("Heron", ["Kestrel"]),
        lambda: campaign.block("Kestrel", "Heron", "unblock"),
        lambda: campaign.wager("Heron", "Kestrel"),
    ):
        deed()
        await campaign.pockets("Heron")
    assert await campaign.settle()
    campaign.click("Kestrel", campaign.with_button(campaign.dms("Kestrel"), "9")[0], "9")
    assert await until(lambda: campaign.answer(campaign.deeds[-1].id))
    assert await campaign.settle()
    audit, held = await Audit.of(campaign), campaign.deeds[1].tag
    assert audit.problems() == []
    assert host.discord.seen["cards edited by a press"]

    shown = campaign.shown(campaign.dms("Kestrel"))
    first_look = next(each for each in shown if "Someone attempts" in each.text)
    shown += [replace(first_look, is_edit=True), replace(first_look, text=held, footers=[])]
    problems = audit.problems()
    assert f"extra: message for Kestrel {held}" in problems
    assert any(each.startswith("lost: edit") for each in problems)
