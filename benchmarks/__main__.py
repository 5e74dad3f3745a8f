"""Runs the comparisons and prints a Markdown table: `python -m benchmarks [part ...]`."""

import argparse
import asyncio
import shutil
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
    start,
    tactics,
)

rows_met: list[str] = []


def row(measure: str, pair: tuple[float, float], unit: str, target: float) -> None:
    baseline, measured = (value * (1000 if unit == "ms" else 1) for value in pair)
    ratio = measured / baseline
    met = ratio <= target
    rows_met.extend([measure] * met)
    goal = f"{target:g}× or less"
    figures = f"{measured:,.1f} against {baseline:,.1f} {unit}"
    print(
        f"| {measure} | {figures} | {ratio:.2f}× | {goal} | {'met' if met else '**missed**'} |",
        flush=True,
    )


async def commands(folder: Path) -> None:
    bare, *ours = await answers.measure(folder)
    for name, lap in zip(("`/mail`", "A wager's click"), ours, strict=True):
        row(f"{name} to its answer, against a bare one", (bare.seconds, lap.seconds), "ms", 2.25)
        row("The same, in CPU time", (bare.cpu, lap.cpu), "ms", 2.25)


async def starting(folder: Path) -> None:
    for name, pair in (await start.measure(folder)).items():
        row(f"Start with {name}, against importing five libraries", pair, "ms", 1.5)


async def footprint(folder: Path) -> None:
    for name, pair in (await memory.measure(folder)).items():
        row(f"Memory {name}, against a bare bot", pair, "MiB", 3)


async def size(folder: Path) -> None:
    row("120 agents against 12", await scale.by_agents(folder), "ms", 2)
    row("1,000 campaigns against 100", await scale.by_campaigns(folder), "ms", 1.2)


async def limits(folder: Path) -> None:
    slowest = await heavy.slowest_action(folder)
    row("Slowest action beside odds, pictures and an export", (3, slowest), "ms", 1)
    row("A 30 by 30 map with 25 tokens, against the limit", (0.15, pictures.measure()), "ms", 1)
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


PARTS = {
    part.__name__: part for part in (commands, starting, footprint, size, limits, lookups, past)
}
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
