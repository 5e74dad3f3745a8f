"""Parsing and rolling, against `d20`. It pins an old parser, so it gets an environment of its own.

Both sides read an expression, roll it with `random` and write out the working.
"""

import json
import subprocess
import sys
import venv
from pathlib import Path

EXPRESSIONS = ("1d20+{}", "2d20kh1+{}", "4d6kh3+{}", "8d6+{}", "(1d8+{})*2+3d6e6", "100d6+{}")
_ROUNDS = 9  # the best counts: a shared machine can halve its speed for seconds
_TIMED = """
import json, sys, time
{setup}
text = "1d4"
{roll}  # so that neither side is timed while it loads its parser
found = []
for form in {forms!r}:
    for numbers in ([5] * 1000, range(1000)):  # the same each time, and each one new
        texts = [form.format(number) for number in numbers]
        started = time.process_time()
        for text in texts:
            {roll}
        found.append((time.process_time() - started) / len(texts))
print(json.dumps(found))
"""
_THEIRS = {"setup": "import d20", "roll": "str(d20.roll(text))"}
_OURS = {
    "setup": (
        "from benchmarks import plants; plants.plant_in_child()\n"
        "from random import randrange\n"
        "from bot.rules.dice import notation, rolling\n"
        "die = lambda sides: randrange(sides) + 1"
    ),
    "roll": "rolling.roll_all(notation.parse(text), die)",
}


def measure(folder: Path) -> dict[str, tuple[float, float]]:
    """Their seconds and ours, for each expression."""
    venv.create(folder / "d20", with_pip=True)
    python = folder / "d20" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    subprocess.run(
        [python, "-m", "pip", "install", "-q", "d20==1.1.2"], check=True, capture_output=True
    )
    return compare(python)


def compare(python: Path) -> dict[str, tuple[float, float]]:
    rounds = [(_run(python, _THEIRS), _run(Path(sys.executable), _OURS)) for _ in range(_ROUNDS)]
    theirs, ours = (list(map(min, *side)) for side in zip(*rounds, strict=True))
    names = [f"{form.format('N')}, {how}" for form in EXPRESSIONS for how in ("repeated", "new")]
    return dict(zip(names, zip(theirs, ours, strict=True), strict=True))


def _run(python: Path, side: dict[str, str]) -> list[float]:
    script = _TIMED.format(forms=EXPRESSIONS, **side)
    done = subprocess.run([python, "-c", script], check=True, capture_output=True)
    return list(json.loads(done.stdout))
