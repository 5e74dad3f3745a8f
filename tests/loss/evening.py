"""How soon a move is on every screen, beside a bare bot: `python -m tests.loss.evening`.

Tables of six play each game in real time, with 100 ms round trips and Discord's rates. The bare
bot gets a press for each move that was applied. Times run from Discord's having the press to its
having the last thing that the move causes.
"""

import argparse
import asyncio
import json
import random
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.post import references
from tests.loss import bare, clock
from tests.loss.campaign import Campaign
from tests.loss.host import Host, Launcher
from tests.loss.sideshows import GAMES, Sideshow

TARGET = 2
GAPS = 0.5, 4.5  # seconds between the moves at one table
_TALK = 0.15  # of the moves are mail or speech
_TRIES, _HESITATION = 8, 0.3  # a refused move is followed by another, after so many seconds
_REDRAWS_WITHIN = 1  # second of a move, a redraw of its maker's other screens counts as its own


class Crosses:
    def __init__(self, campaign):
        self.campaign = campaign

    def move(self, luck):
        campaign = self.campaign
        by, to = luck.sample(campaign.players, 2)
        asked = [
            (n, m) for n in campaign.players for m in campaign.with_button(campaign.dms(n), "9")
        ]
        if asked and luck.random() < 0.5:
            campaign.click(*asked[0], luck.choice("09"))
        elif (kind := luck.choice(("mail", "wager", "gift"))) == "mail":
            campaign.mail(by, [to])
        else:
            (campaign.wager if kind == "wager" else campaign.give)(by, to)


async def _seat(host, game):
    if game == "crosses":
        return Crosses(await Campaign.begin(host, players=6))
    return await Sideshow.begin(host, game, players=6)


async def _play(table, baseline, luck, seconds):
    """Returns each move, with its twin at the bare bot and where that is posted."""
    campaign, end, moves = table.campaign, clock.seconds() + seconds, []
    account = baseline.add_user("player")
    room = baseline.add_channel(baseline.add_guild([account])["id"], "table")
    while clock.seconds() < end:
        await asyncio.sleep(luck.uniform(*GAPS))
        by, to = luck.sample(campaign.players, 2)
        talk = partial(campaign.say, by), partial(campaign.mail, by, [to])
        make = luck.choice(talk) if luck.random() < _TALK else partial(table.move, luck)
        for _ in range(_TRIES):
            make()
            move = next(reversed(campaign.world.began))
            await asyncio.sleep(_HESITATION)
            if campaign.host.query(f"SELECT 1 FROM journal WHERE source = {move}"):
                moves.append((move, bare.press(baseline, account, room), room))
                break
    return moves


def arrivals(host):
    """By move: when each of its letters, or a later look of that card, was shown, and where."""
    world, seen, posted = host.discord.world, {}, {}
    for showing in (each for channel in world.shown.values() for each in channel):
        posted.setdefault(showing.message_id, showing.at)
        for footer in showing.footers:
            seen.setdefault(references.at_the_end_of(footer), showing.at)
    rows = host.query(
        "SELECT source, destination, card, body, message_id FROM letter JOIN journal "
        "ON journal.campaign_id = letter.campaign_id AND number = entry ORDER BY letter.id DESC"
    )
    messages = {(to, card): str(message) for _, to, card, _, message in rows if message}
    found, later = defaultdict(list), {}
    for source, to, card, body, _ in rows:
        letter, key = json.loads(body), (to, card)
        if letter["is_reply"] or key not in messages:
            continue
        if letter["deletes"]:
            at = world.deleted_at[messages[key]]
        else:  # speech has no reference
            at = seen.get(letter["reference"]) or later.get(key) or posted[messages[key]]
        later[key] = at
        found[str(source)].append((at, to.partition(":")[0]))
    return found


def _delay(world, move, letters):
    """With the kind of place that was last."""
    who, start = world.began[move]
    theirs = (key for key, (user, _) in world.began.items() if user == who)
    redraws = [at for key in theirs for at in world.redrawn_at[key]]
    answers = [*world.answered_at[move], *(e for e in redraws if 0 < e - start < _REDRAWS_WITHIN)]
    at, where = max([*letters, *((at, "answer") for at in answers)])
    return at - start, where


def _bare_delay(world, move, room):
    (at,) = (each.at for each in world.shown[room["id"]] if each.text == move)
    return at - world.began[move][1]


def p95(values):
    return sorted(values)[ceil(len(values) * 0.95) - 1]


async def measure(host, games, tables, seconds, seed):
    """By game: each applied move's delay, its twin's, what was last, and the move's name."""
    host.discord.ease_channel_limits()
    seated = await asyncio.gather(*(_seat(host, game) for game in games * tables))
    assert await seated[0].campaign.settle()
    async with bare.running() as baseline:
        await asyncio.sleep(5 / clock.SPEED)  # until every rate has been forgotten
        host.discord.ease_channel_limits(5)
        host.discord.gateway.latency = baseline.gateway.latency = bare.ONE_WAY
        played = await asyncio.gather(
            *(
                _play(table, baseline.world, random.Random(f"{seed} {n}"), seconds)
                for n, table in enumerate(seated)
            )
        )
        await asyncio.sleep(1)
        assert await seated[0].campaign.settle()
    names = dict(host.query("SELECT CAST(source AS TEXT), name FROM journal"))
    letters, found = arrivals(host), defaultdict(list)
    for game, moves in zip(games * tables, played, strict=True):
        for move, twin, room in moves:
            if letters[move]:  # a refusal or a look is quick, and would flatter it
                delay, where = _delay(host.discord.world, move, letters[move])
                kinds = "".join(sorted(kind[0] for _, kind in letters[move]))
                twins = _bare_delay(baseline.world, twin, room)
                found[game].append((delay, twins, f"{names[move]} [{kinds}], last: {where}"))
    return found


async def main(launcher, folder, options):
    async with Host.open(launcher, folder) as host:
        games = ["crosses", *GAMES]
        found = await measure(host, games, options.tables, options.seconds, options.seed)
    print("| Game | Moves | Median | 95th percentile | Bare bot's | Ratio |\n" + "|---" * 6 + "|")
    for game, moves in found.items():
        ours, theirs, _ = zip(*moves, strict=True)
        ratio = p95(ours) / p95(theirs)
        times = " | ".join(f"{e * 1000:,.0f} ms" for e in (median(ours), p95(ours), p95(theirs)))
        mark = "**" * (ratio > TARGET)
        print(f"| {game} | {len(ours)} | {times} | {mark}{ratio:.2f}×{mark} |")
    for game, moves in found.items():
        mix = Counter(what.partition(" [")[0] for *_, what in moves)
        print(f"{game}: " + "; ".join(f"{name} {n}" for name, n in mix.most_common()))
        for delay, _, what in sorted(moves, reverse=True)[: options.slowest]:
            print(f"{game}: {delay * 1000:,.0f} ms, {what}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=75)
    parser.add_argument("--tables", type=int, default=3, help="of each game")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--slowest", type=int, default=0, help="how many of each game's to name")
    chosen = parser.parse_args()
    clock.keep_real_time()
    with TemporaryDirectory() as temporary, closing(Launcher(temporary)) as forking:
        asyncio.run(main(forking, Path(temporary), chosen))
