"""The long run of twin games: `python -m tests.leaks [pairs] [first seed] [part of a name]`."""

import asyncio
import gc
import sys
import traceback
from collections import Counter
from itertools import count

from tests.leaks.catalogue import CASES, WITHOUT_GM
from tests.leaks.sandbox import sandboxed
from tests.leaks.twins import PLAYED_OUT, play_pair


async def main(wanted=10_000, first_seed=0, only=""):
    played, endings, totals, failures = Counter(), Counter(), Counter(), Counter()
    pairs, cut_short = Counter(), Counter()
    cases = {f"{key}:{secret.name}": (key, secret, "me") for key, secret in CASES}
    cases |= {f"{key}:{gm}:{secret.name}": (key, secret, gm) for key, secret, gm in WITHOUT_GM}
    cases = {name: case for name, case in cases.items() if only in name}
    for seed in count(first_seed):
        for name, (ruleset, secret, gm) in cases.items():
            try:
                pair = await play_pair(ruleset, secret, seed, gm=gm)
            except Exception:
                failures[name] += 1
                played[ruleset] += 1
                if failures[name] <= 2:
                    print(traceback.format_exc(limit=0), flush=True)
                continue
            if pair:
                played[ruleset] += 1
                endings[pair.ending] += 1
                totals += pair.counts
                pairs[name] += 1
                cut_short[name] += pair.ending != PLAYED_OUT
        if played.total() >= wanted or (seed - first_seed > 20 and not played):
            break
    early = Counter({f"of {pairs[name]:,} of {name}": n for name, n in cut_short.items() if n})
    tables = {"Pairs": played, "Endings": endings, "Ended early": early, "Failures": failures}
    for title, table in tables.items():
        _show(f"{title}: {table.total():,}", table)
    _show("In each twin", totals)
    return bool(failures)


def _show(title, table):
    print(title, *(f"{number:9,}  {name}" for name, number in table.most_common()), sep="\n")


gc.freeze()  # with less collecting, the run is much shorter
gc.set_threshold(50_000, 20, 100)
with sandboxed():
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:3]), *sys.argv[3:])))
