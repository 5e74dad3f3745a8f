"""Runs the comparisons and prints a Markdown table: `python -m benchmarks [part ...]`."""

import argparse
import asyncio
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    answers,
    chronicle,
    dice,
    heavy,
    history,
    memory,
    pictures,
    plants,
    refusals,
    scale,
    tactics,
)

rows_met: list[str] = []


def row(
    measure: str, pair: tuple[float, float], unit: str, target: float, *, at_least: bool = False
) -> None:
    baseline, measured = (value * (1000 if unit == "ms" else 1) for value in pair)
    ratio = measured / baseline
    met = ratio >= target if at_least else ratio <= target
    rows_met.extend([measure] * met)
    goal = f"{target:g}× or {'more' if at_least else 'less'}"
    figures = f"{measured:,.1f} against {baseline:,.1f} {unit}"
    print(
        f"| {measure} | {figures} | {ratio:.2f}× | {goal} | {'met' if met else '**missed**'} |",
        flush=True,
    )


async def commands(folder: Path) -> None:
    bare, mail, click = await answers.measure(folder)
    row("`/mail` to its answer, against a bare command", (bare, mail), "ms", 2.5)
    row("A wager's click to its answer, against the same", (bare, click), "ms", 3)
    measure = "100 campaigns at once, against an ORM session per action"
    row(measure, await scale.throughput(folder), "a second", 15, at_least=True)
    (folder / "busy").mkdir()
    busy = await asyncio.to_thread(subprocess.Popen, [sys.executable, "-c", "while True: pass"])
    try:
        rates = await scale.throughput(folder / "busy")
    finally:
        busy.kill()
    row("The same, with a busy core", rates, "a second", 15, at_least=True)


async def size(folder: Path) -> None:
    row("120 agents against 12", await scale.by_agents(folder), "ms", 2)
    row("1,000 campaigns against 100", await scale.by_campaigns(folder), "ms", 1.2)


async def limits(folder: Path) -> None:
    bare, usual, migrating = await memory.measure(folder)
    row("Memory, against a bare discord.py bot", (bare, usual), "MiB", 3)
    row("The same, after a migration", (bare, migrating), "MiB", 3)
    slowest = await heavy.slowest_action(folder)
    row("Slowest action beside odds, pictures and an export", (3, slowest), "ms", 1)
    row("A 30 by 30 map with 25 tokens, against a picture of ties", pictures.measure(), "ms", 2)
    row("Deciding a round of 25, against the limit", (0.1, tactics.measure()), "ms", 1)
    rolls = [(theirs * 1e6, ours * 1e6) for theirs, ours in dice.measure(folder).values()]
    worst = max(rolls, key=lambda pair: pair[1] / pair[0])
    row("Parsing and rolling, against `d20`, in the worst of 12 cases", worst, "µs", 1)
    pools, files = refusals.measure()
    row("Slowest refusal of oversized dice, against the limit", (0.05, pools), "ms", 1)
    row("Slowest refusal of an oversized file, against Discord's limit", (3, files), "ms", 1)


async def build(folder: Path, year: int) -> None:
    """Campaigns that the folder already has are used again."""
    for years in (1, 10):
        if not (path := folder / f"crosses-{years}.db").exists():
            await chronicle.crosses(path, year * years)
        if not (path := folder / f"role-play-{years}.db").exists():
            await chronicle.role_play(path, 15_000 * years * year // chronicle.YEAR)


async def lookups(folder: Path) -> None:
    """Ten years against one."""
    for name, pair in (await history.lookups(folder, options.lookup)).items():
        row(name, pair, "ms", 1.5)


async def past(folder: Path) -> None:
    """Ten years against one."""
    with TemporaryDirectory(dir=folder) as scratch:

        def copy(years: int, name: str) -> Path:
            return Path(shutil.copy(folder / f"crosses-{years}.db", Path(scratch, f"{name}.db")))

        row("A mail", await scale.by_history(copy(1, "short"), copy(10, "long")), "ms", 1.2)
        before, long, after = copy(1, "before"), copy(10, "long"), copy(1, "after")
        for job in history.JOBS:
            # The short one runs on either side of the long one, since a machine's speed drifts.
            first, ten, last = (history.cost(job, each) for each in (before, long, after))
            name, hold = job.capitalize(), max(first.hold, ten.hold, last.hold)
            row(f"{name}: time", ((first.seconds + last.seconds) / 2, ten.seconds), "s", 11)
            row(f"{name}: peak memory", (min(first.peak, last.peak), ten.peak), "MiB", 1.5)
            row(f"{name}: memory above idle", (128, ten.peak - ten.idle), "MiB", 1)
            row(f"{name}: longest hold on the loop", (0.1, hold), "ms", 1)
            row(f"{name}: slowest action meanwhile", (3, ten.slowest_action), "ms", 1)
        row("Longest hold by a picture", (0.1, history.cost("pictures", after).hold), "ms", 1)


PARTS = {part.__name__: part for part in (commands, size, limits, lookups, past)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
parser.add_argument("--keep", type=Path, help="a folder for the long campaigns, to use them again")
parser.add_argument("--year", type=int, default=chronicle.YEAR, help="journal entries in a year")
parser.add_argument("--lookup", default="", help="only the lookups with this in their name")
parser.add_argument("--plant", action="store_true", help="plant faults: every row must then miss")
options = parser.parse_args()
print("| Measure | Figures | Ratio | Target | |\n|---|---|---|---|---|")
with TemporaryDirectory(prefix="spymaster-benchmark-") as temporary:
    for name in options.parts or PARTS:
        is_long = PARTS[name] in (lookups, past)
        place = (is_long and options.keep) or Path(temporary, "long" if is_long else name)
        place.mkdir(exist_ok=True)
        if is_long:
            asyncio.run(build(place, options.year))
        if options.plant:
            plants.plant(name)
        asyncio.run(PARTS[name](place))
        plants.uproot()
if options.plant and rows_met:
    sys.exit(f"These did not notice their fault: {'; '.join(rows_met)}")
