"""Runs every comparison and prints a Markdown table. It takes a few minutes."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import answers, dice, heavy, memory, pictures, refusals, scale


def row(
    measure: str, pair: tuple[float, float], unit: str, target: float, *, at_least: bool = False
) -> None:
    baseline, measured = (value * (1000 if unit == "ms" else 1) for value in pair)
    ratio = measured / baseline
    met = ratio >= target if at_least else ratio <= target
    goal = f"{target:g}× or {'more' if at_least else 'less'}"
    figures = f"{measured:,.1f} against {baseline:,.1f} {unit}"
    print(
        f"| {measure} | {figures} | {ratio:.2f}× | {goal} | {'met' if met else '**missed**'} |",
        flush=True,
    )


async def main(folder: Path) -> None:
    print("| Measure | Figures | Ratio | Target | |\n|---|---|---|---|---|")
    bare, mail, click = await answers.measure(folder)
    row("`/mail` to its answer, against a bare command", (bare, mail), "ms", 4)
    row("A wager's click to its answer, against the same", (bare, click), "ms", 4)
    rates = await scale.throughput(folder)
    row(
        "100 campaigns at once, against an ORM session per action",
        rates,
        "a second",
        10,
        at_least=True,
    )
    row("100,000 journal entries against 10,000", await scale.by_history(folder), "ms", 1.2)
    row("120 agents against 12", await scale.by_agents(folder), "ms", 2)
    row("1,000 campaigns against 100", await scale.by_campaigns(folder), "ms", 1.2)
    row("Memory, against a bare discord.py bot", await memory.measure(folder), "MiB", 3)
    under_load = await heavy.slowest_action(folder)
    row(
        "Slowest action beside odds, pictures and an export, against Discord's limit",
        (3, under_load),
        "ms",
        1,
    )
    row("A 30 by 30 map with 25 tokens, against a picture of ties", pictures.measure(), "ms", 2)
    rolls = [(theirs * 1e6, ours * 1e6) for theirs, ours in dice.measure(folder).values()]
    worst = max(rolls, key=lambda pair: pair[1] / pair[0])
    row("Parsing and rolling, against `d20`, in the worst of 12 cases", worst, "µs", 1)
    pools, files = refusals.measure()
    row("Slowest refusal of oversized dice, against the limit", (0.05, pools), "ms", 1)
    row("Slowest refusal of an oversized file, against Discord's limit", (3, files), "ms", 1)


with TemporaryDirectory(prefix="spymaster-benchmark-") as scratch:
    asyncio.run(main(Path(scratch)))
