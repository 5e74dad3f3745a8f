"""The walk of impatient play in each game, and faults planted for it to find."""

import re
from dataclasses import replace

import pytest

from bot.rules.features.fights.tracker import Tracker
from bot.rules.kernel import prompts
from bot.rules.registry import RULESETS
from cogs.kit import live
from tests.leaks.impatience import Impatience
from tests.leaks.length import LONG

pytestmark = [pytest.mark.usefixtures("sandboxes"), pytest.mark.long, pytest.mark.timeout(3600)]
# Each press of these posts a live card afresh, or deals another case.
REPEATABLE = re.compile(r"(danger card|topsecret fight show|handler case) \w+|tracker\.show")


@pytest.mark.parametrize("seed", range(4 if LONG else 1))
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_nothing_acts_twice_charges_for_nothing_or_goes_stale(ruleset, seed):
    walk = await Impatience.of(ruleset, seed, REPEATABLE)
    await walk.walk(*((99, 30) if LONG else (2, 1)))
    print(f"{ruleset}: {dict(walk.counts)}")
    assert walk.counts["screens read"] > walk.counts["twice"] > 5
    assert not walk.faults, "\n\n".join(f"{name}\n{trace}" for name, trace in walk.faults.items())


async def test_a_button_that_acts_at_each_press_is_found_unless_excused():
    walk = await Impatience.of("crosses", 0, repeatable=re.compile("nothing"))
    await walk.walk(99, 1, until="it acted twice")
    assert "it acted twice" in str(walk.faults)


async def test_a_closed_question_that_keeps_its_buttons_is_found(monkeypatch):
    walk = await Impatience.of("crosses", 0, REPEATABLE)
    monkeypatch.setattr(
        prompts,
        "_closed_look",
        lambda prompt, _note: replace(prompt.notice, controls=prompts.buttons(prompt)),
    )
    await walk.walk(99, 1, until="still offers")
    assert "still offers" in str(walk.faults)


async def _do_nothing(*_given):
    pass


@pytest.mark.parametrize("unrefreshed", ["refresh_the_rest", "_redrawn"])
async def test_a_screen_that_is_not_redrawn_is_found(monkeypatch, unrefreshed):
    walk = await Impatience.of("crosses", 0, REPEATABLE)
    monkeypatch.setattr(live, unrefreshed, _do_nothing)
    await walk.walk(99, 1, until="a screen is out of date")
    assert "a screen is out of date" in str(walk.faults)


async def test_a_tracker_that_is_drawn_only_when_it_is_posted_is_found(monkeypatch):
    walk, redraw = await Impatience.of("topsecret", 0, REPEATABLE), Tracker.redraw

    def only_when_posted(tracker, game, **how):
        if game.cause.name == "/fight show":
            redraw(tracker, game, **how)

    monkeypatch.setattr(Tracker, "redraw", only_when_posted)
    await walk.walk(99, 1, until="a card is out of date")
    assert "a card is out of date" in str(walk.faults)
