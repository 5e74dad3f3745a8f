"""Mails delivered and mirrored in a second, beside a plain relay: `python -m tests.loss.busy`.

Ten campaigns of six write a tenth more than the limits let each side deliver, with 100 ms round
trips. Offered more, the relay chokes on refusals. A rate is that of the DMs or of the copies,
whichever is lower, once the queues have filled.
"""

import argparse
import asyncio
import re
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loss import bare, clock
from tests.loss.campaign import Campaign
from tests.loss.host import Host, Launcher

TARGET = 1.8
CAMPAIGNS, PLAYERS = 10, 6
_FILLING = 8  # seconds
# Posts in 5 seconds in a channel, and the mails offered in a second to the bot and to the relay.
LIMITS = {"Discord's rates": (5, 50, 11), "Only the limit of 50 a second": (1000, 50, 27)}


async def _rate(stand_in, send, mirrors, dms, seconds, limit, offered):
    """Also returns the answers of 429 in a second."""
    stand_in.ease_channel_limits(limit)
    stand_in.gateway.latency, start = bare.ONE_WAY, clock.seconds()
    refused = stand_in.seen["over the rate limit"]
    for number in count():
        if (due := number / offered) >= _FILLING + seconds:
            break
        await asyncio.sleep(start + due - clock.seconds())
        send(number % CAMPAIGNS, number // CAMPAIGNS % PLAYERS)

    def arrived(channels):
        shown = (each for channel in channels for each in stand_in.world.shown[channel["id"]])
        timely = (each for each in shown if 0 <= each.at - start - _FILLING < seconds)
        return sum(len(re.findall(r"word\d+|^\d+$", each.text)) for each in timely)

    refused = stand_in.seen["over the rate limit"] - refused
    return min(arrived(dms), arrived(mirrors)) / seconds, refused / (_FILLING + seconds)


async def _found(host):
    campaign = Campaign(host, PLAYERS, 0)
    await campaign.ask("GM", "campaign create", name="Cold Harbour", ruleset="crosses")
    for name in campaign.players:
        await campaign.join(name)
    return campaign


async def ours(launcher, folder, seconds, limit, offered):
    async with Host.open(launcher, folder) as host:
        host.discord.ease_channel_limits(1000)
        campaigns = await asyncio.gather(*(_found(host) for _ in range(CAMPAIGNS)))
        assert await campaigns[0].settle()

        def send(which, seat):
            players = campaigns[which].players
            campaigns[which].mail(players[seat - 1], [players[seat]])

        mirrors = [each.gm_channel for each in campaigns]
        dms = [each.dms(name) for each in campaigns for name in each.players]
        return await _rate(host.discord, send, mirrors, dms, seconds, limit, offered)


async def plain(seconds, limit, offered):
    async with bare.running() as stand_in:
        world = stand_in.world
        people = [[world.add_user("player") for _ in range(PLAYERS)] for _ in range(CAMPAIGNS)]
        mirrors = [world.add_channel(world.add_guild(each)["id"], "gm") for each in people]

        def send(which, seat):
            reader = world.dms[people[which][seat]["id"]]
            bare.press(world, people[which][seat - 1], reader, mirrors[which])

        return await _rate(stand_in, send, mirrors, world.dms.values(), seconds, limit, offered)


async def main(launcher, seconds):
    print("| Limits | Mails a second | Ratio | Answers of 429 a second |\n" + "|---" * 4 + "|")
    for name, (limit, for_us, for_it) in LIMITS.items():
        with TemporaryDirectory() as folder:
            rate, refused = await ours(launcher, Path(folder), seconds, limit, for_us)
        theirs, also_refused = await plain(seconds, limit, for_it)
        mark = "**" * (rate / theirs < TARGET)
        rates = f"{rate:.1f} against {theirs:.1f} | {mark}{rate / theirs:.2f}×{mark}"
        print(f"| {name} | {rates} | {refused:.0f} against {also_refused:.0f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="that each of the four is timed")
    chosen = parser.parse_args()
    clock.keep_real_time()
    with TemporaryDirectory() as temporary, closing(Launcher(temporary)) as forking:
        asyncio.run(main(forking, chosen.seconds))
