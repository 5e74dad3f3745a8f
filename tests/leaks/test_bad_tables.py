"""A GM's tables with one value spoiled are refused, or else the game plays on without a crash."""

import re
from functools import partial
from random import Random

import pytest

from bot.rules.features.gm import house_tables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.registry import RULESETS
from tests.leaks.bad_text import problems
from tests.leaks.length import LONG
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import Troupe, rehearsal

FILES, MOVES = (70, 60) if LONG else (2, 20)  # files that are accepted, and moves with each
SPOILERS = {
    r"(?<![\w\"])-?\d+(?![\w\"])": ("0", "-1", "1", "999", "9" * 30, "1.5", '"x"'),
    r'"[^"\n]+"': (
        '""',
        '" "',
        '"x"',
        f'"{"W" * 90}"',
        f'"{"W" * 5000}"',
        '"a **zq** <@4242>"',
        "1",
    ),
    r"(?<== )\[[^\[\]]*\]": ("[]", "[[]]", "{}"),
    r"(?m)^[^#\n].*\n": ("",),
}


def spoiled(text, random):
    """The file, and what was done to it."""
    text = re.sub(r"(?m)^# .*", "", text)  # comments, though not a map's walls
    pattern = random.choice([each for each in SPOILERS if re.search(each, text)])
    old, new = random.choice(list(re.finditer(pattern, text))), random.choice(SPOILERS[pattern])
    line = text.count("\n", 0, old.start()) + 1
    return text[: old.start()] + new + text[old.end() :], f"line {line}: {old[0]} to {new[:20]}"


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_spoiled_tables_are_refused_or_playable(sandboxes, ruleset):
    shape, played, world = RULESETS[ruleset].tables, await rehearsal(ruleset), await Sandbox.open()
    troupe, faults, accepted = Troupe(world, played.users, strict=False), [], 0
    for seed in range(20 * FILES):
        moves = Moves(troupe, ruleset, seed, vocabulary(played))
        text, change = spoiled(shipped_text(shape.FILE, shape.PACKAGE), Random(seed))
        try:
            text = house_tables.checked(shape, text.encode())
        except Refusal:
            continue
        accepted += 1
        await world.restore(moves.random.choice(played.moments))
        try:
            await world.rule(partial(house_tables.upload, text=text))
            for _ in range(MOVES):
                await moves.move(moves.random.choice([troupe.gm, *troupe.people.values()]))
        except Exception as crash:
            faults.append(f"{change}: {str(crash)[-300:]}")
        faults += {f"{change}: {each}" for shown in world.history for each in problems(shown)}
        if accepted == FILES:
            break
    assert accepted == FILES, "too few were played"
    assert not faults, "\n".join(faults)
