"""The long run: `python -m tests.leaks [pairs] [first seed]` plays twin games until it has enough."""

import asyncio
import sys
import traceback
from collections import Counter
from itertools import count

from tests.leaks.catalogue import CASES
from tests.leaks.sandbox import sandboxed
from tests.leaks.twins import play_pair


async def main(wanted=10_000, first_seed=0, only=""):
    endings, played, failures, deeds, changes = Counter(), Counter(), Counter(), 0, 0
    for seed in count(first_seed):
        for ruleset, secret in CASES:
            if only not in f"{ruleset}:{secret.name}":
                continue
            try:
                pair = await play_pair(ruleset, secret, seed)
            except Exception:
                failures[ruleset, secret.name] += 1
                played[ruleset] += 1
                if failures[ruleset, secret.name] <= 2:
                    print(traceback.format_exc(limit=0), flush=True)
                continue
            if pair:
                played[ruleset] += 1
                endings[pair.ending] += 1
                deeds, changes = deeds + pair.deeds, changes + pair.changes
            else:
                endings[f"skipped {secret.name}"] += 1
        if played.total() >= wanted:
            break
    print(f"{played.total():,} pairs: {dict(played)}")
    print(f"{deeds:,} deeds in each twin, of which {changes:,} changed the game")
    for ending, number in endings.most_common():
        print(f"{number:7,}  {ending}")
    print(f"{failures.total()} failed {dict(failures)}")
    return bool(failures)


with sandboxed():
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:3]), *sys.argv[3:])))
