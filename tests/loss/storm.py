"""All five games, played through kills, outages and a full disk: `python -m tests.loss.storm`.

The seed fixes the plan of deeds and troubles. Where each falls in the bot's work is up to timing.
"""

import argparse
import asyncio
import random
import re
import sys
from collections import Counter
from contextlib import closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loss.audit import Audit
from tests.loss.backroom import Backroom
from tests.loss.campaign import Campaign
from tests.loss.host import PATIENCE, Host, Launcher, until
from tests.loss.plants import PLANTS
from tests.loss.sideshows import GAMES, Sideshow, Solo
from tests.loss.stand_in import shapes

TROUBLED_REQUESTS = 0.1
_DEEDS = {
    "say": 2,
    "mail": 6,
    "dm": 5,
    "gift": 3,
    "purchase": 2,
    "wager": 2,
    "click": 3,
    "check": 3,
}


class Storm:
    def __init__(self, campaign, seed, backroom, sideshows=()):
        self.backroom, self.sideshows, self.applied = backroom, sideshows, Counter()
        self.campaign, self.host, self.discord = campaign, campaign.host, campaign.host.discord
        self.random = random.Random(seed)
        self.discord.weather.random.seed(seed)
        self.seen = Counter()

    async def blow(self, kills):
        """Returns the audit and its problems."""
        self.discord.weather.chance = TROUBLED_REQUESTS
        for _ in range(kills):
            await self._live()
            await self._kill_and_start()
        # The last process must recover from every trouble with no restart to help it.
        await self.host.connected()
        for trouble in (self._fill_disk, self._free_disk, self._drop, self._end_session):
            trouble()
            await self._play(8, troubles=False)
        self.discord.weather.chance = 0
        await self.host.connected()
        for each in (self.backroom, *self.sideshows):
            await each.stop_clocks()
        stuck = [] if await self.campaign.settle(PATIENCE + kills) else ["stuck after the storm"]
        # Sheets are read from a new process, so that they show what is on the disk.
        self.host.kill()
        await self.discord.let_minutes_pass()
        self.host.start()
        await self.host.connected()
        await self.campaign.settle()
        audit = await Audit.of(self.campaign)
        problems = stuck + audit.problems() + self.backroom.problems()
        for each in self.sideshows:
            applied, more = each.audit()
            self.applied += applied
            problems += more
        return audit, problems

    async def lose_the_database(self):
        """A day later it has backed itself up. Returns the problems of carrying on from that."""
        host = self.host
        campaigns = [self.campaign, *(each.campaign for each in self.sideshows if each.has_gm)]
        folder = host.database.parent / "backups"
        host.kill()
        for old in folder.glob("*.db"):
            old.rename(folder / f"{host.database.stem}-20000101-000000-daily.db")
        host.start()
        if not await until(lambda: len(list(folder.glob("*.db"))) == 2):
            return ["it made no backup"]
        await host.connected()
        pockets = await self.campaign.pockets("Heron")
        host.kill()
        for each in host.database.parent.glob(f"{host.database.name}*"):
            each.unlink()
        status, said = await host.command("run")
        named = re.search(r'spymaster restore "(.+)"', said)
        if not (status and named) or (await host.command("restore", named[1]))[0]:
            return [f"it did not name a backup that restores: {said}"]
        host.start()
        await host.connected()
        problems = [] if pockets == await self.campaign.pockets("Heron") else ["money: restored"]
        for campaign in campaigns:
            await campaign.ask("GM", "campaign resume")
            tag = f"after{campaign.table['id']}"
            if "no longer in play" in (said := await _mail_heron(campaign, tag)):
                self.seen["addressees found dead after the restore"] += 1
                await campaign.ask("GM", "gm set", agent="Heron", field="alive", value="yes")
                said = await _mail_heron(campaign, tag)
            await campaign.settle()
            if sum(tag in each.text for each in campaign.shown(campaign.dms("Heron"))) != 1:
                problems.append(f"lost: mail after the restore, answered with {said!r}")
        return problems

    async def _live(self):
        if self.random.random() < 0.1:
            self.seen["kills soon after starting"] += 1
            await asyncio.sleep(self.random.uniform(0, 0.6))
        else:
            await self.host.connected()
            await self._play(self.random.randint(5, 45))

    async def _kill_and_start(self):
        self.host.kill()
        self.seen["kills"] += 1
        self.seen["threads archived"] += self.backroom.archive()
        for _ in range(self.random.randint(0, 3)):
            self.campaign.dm(self.random.choice(self.campaign.players))
        if self.random.random() < 0.5:
            self.seen["outages that outlast nonces"] += 1
            await self.discord.let_minutes_pass()
        self.host.start()

    async def _play(self, deeds, *, troubles=True):
        kinds = (self._fill_disk, self._free_disk, self._drop, self._end_session, None)
        for _ in range(deeds):
            (trouble,) = self.random.choices(kinds, (1.5, 20, 2, 1, 75.5))
            if trouble and troubles:
                trouble()
            self._do_something()
            if self.random.random() < 0.3:
                self.seen["threads archived"] += self.backroom.archive()
            await asyncio.sleep(self.random.uniform(0, 0.12))

    def _do_something(self):
        if self.sideshows and self.random.random() < 0.7:
            self.random.choice(self.sideshows).play(self.random)
            return
        campaign, luck = self.campaign, self.random.random()
        by, to, also = self.random.sample(campaign.players, 3)
        (kind,) = self.random.choices(list(_DEEDS), _DEEDS.values())
        if kind == "mail":
            campaign.mail(by, [to, also] if luck < 0.3 else [to], 1900 if luck < 0.05 else 0)
        elif kind == "say":
            campaign.say(by)
        elif kind == "dm":
            campaign.dm(by, has_file=luck < 0.15)
        elif kind == "check":
            self.backroom.check(luck)
        elif kind == "gift":
            campaign.give(by, to)
        elif kind == "purchase":
            campaign.buy(by)
        elif kind == "wager":
            campaign.wager(by, to, 0 if luck < 0.5 else 9)
        else:
            for message in campaign.with_button(campaign.dms(by), "9")[:1]:
                for label in ("0", "9") if luck < 0.5 else ("9",):
                    campaign.click(by, message, label)

    def _fill_disk(self):
        """No room at all, or so little that a commit is cut short."""
        self.seen["full disks"] += 1
        log = Path(f"{self.host.database}-wal")
        room = log.stat().st_size + self.random.randint(0, 30_000)
        self.host.limit_files(self.random.choice((0, room)))

    def _free_disk(self):
        self.host.limit_files(None)

    def _drop(self):
        self.seen["gateway drops"] += 1
        self.discord.gateway.drop(resumable=True)

    def _end_session(self):
        self.seen["gateway sessions ended"] += 1
        self.discord.gateway.drop(resumable=False)


async def _mail_heron(campaign, text):
    return "\n".join(shapes.text_of(await campaign.ask("GM", "mail", to="Heron", text=text)))


def figures(storm, audit):
    discord, log = storm.discord, storm.host.log
    shown = [each for channel in discord.world.shown.values() for each in channel]
    return {
        "Troubles": storm.seen + Counter({"failed saves": sum("cannot be used" in x for x in log)}),
        "Requests": discord.weather.seen + discord.seen,
        "Gateway": discord.gateway.seen,
        "Deeds": Counter(audit.outcomes.values()),
        "Applied": Counter(deed.kind for deed in audit.done),
        "Applied in the other games": storm.applied,
        "Delivered": Counter("edits" if each.is_edit else "posts" for each in shown),
    }


async def main(launcher, folder, options):
    async with Host.open(launcher, folder, options.plant) as host:
        crosses, backroom = await Campaign.begin(host, players=6), await Backroom.begin(host)
        sideshows = [await Sideshow.begin(host, game) for game in GAMES]
        storm = Storm(crosses, options.seed, backroom, [*sideshows, await Solo.begin(host)])
        audit, problems = await storm.blow(options.kills)
        problems += await storm.lose_the_database()
    for heading, counts in figures(storm, audit).items():
        print(f"{heading}: " + "; ".join(f"{name} {n:,}" for name, n in sorted(counts.items())))
    kinds = Counter(problem.partition(":")[0] for problem in problems)
    examples = ([each for each in problems if each.startswith(kind)][:5] for kind in kinds)
    print(*chain(*examples), f"Problems: {len(problems)} {dict(kinds) or ''}", sep="\n")
    if options.log:
        options.log.write_text("".join(host.log))
    return bool(problems)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plant", choices=PLANTS, action="append", default=[])
    parser.add_argument("--log", type=Path, help="where to keep what the bot logged")
    chosen = parser.parse_args()
    with TemporaryDirectory() as temporary, closing(Launcher(temporary)) as forking:
        sys.exit(asyncio.run(main(forking, Path(temporary), chosen)))
