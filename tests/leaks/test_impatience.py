"""The walk of impatient play in each game, and faults planted for it to find."""

import re

import pytest

from bot.rules.kernel import prompts
from bot.rules.registry import RULESETS
from tests.leaks.impatience import Impatience
from tests.leaks.length import LONG

pytestmark = [pytest.mark.usefixtures("sandboxes"), pytest.mark.long, pytest.mark.timeout(3600)]
# Each press of these is meant as a deed of its own.
REPEATABLE = re.compile(r"do .*|tracker\.show")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_nothing_acts_twice_charges_for_nothing_or_goes_stale(ruleset):
    walk = await Impatience.of(ruleset, 0, REPEATABLE)
    await walk.walk(*((99, 30) if LONG else (2, 1)))
    print(f"{ruleset}: {dict(walk.counts)}")
    assert walk.counts["twice"] > 5
    assert not walk.faults, "\n\n".join(f"{name}\n{trace}" for name, trace in walk.faults.items())


async def test_a_question_that_stays_open_or_keeps_its_buttons_is_found(monkeypatch):
    for owner, name, fault, found in (
        (prompts, "close", lambda *_: None, "it acted twice"),
        (
            prompts,
            "_closed_look",
            lambda prompt, _note: prompts.replace(prompt.notice, controls=prompts.buttons(prompt)),
            "still offers",
        ),
    ):
        walk = await Impatience.of("crosses", 0, REPEATABLE)
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, fault)
            await walk.walk(2, 1)
        assert found in str(walk.faults)
