"""A stakeout on a place, and research by whichever skill is better."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.skills import research, stakeouts
from tests.spycraft.playing import enter, last_card, sounded, team

AT_THE_PIER = partial(stakeouts.begin, place="Pier 9")


def test_a_place_is_watched_and_its_lookouts_are_the_gms_secret():
    seen = set()
    for faces, answer, noticed in (
        ((9, 8), partial(dict, label="It has lookouts", lookouts="2", concealment="9"), True),
        ((14, 8), partial(dict, label="It has lookouts", lookouts="2"), False),
        ((), partial(dict, label="Nobody looks out"), False),
    ):
        table = team("Heron", "Owl")
        table.act("Heron", AT_THE_PIER)
        with pytest.raises(Refusal, match="still waits"):
            table.act("Heron", AT_THE_PIER)
        table.load_dice(*faces)
        table.press(GM, **answer())
        table.load_dice(*((10, 15) if noticed else (15,)))
        table.press("Heron", "Watch for a day")
        (stakeout,) = table.all(Stakeout)
        assert (stakeout.noticed, stakeout.days, sounded(table, "Heron")) == (noticed, 1, 1)
        assert f"vs DC {19 if noticed else 15}" in table.seen_by(GM)[-1].text
        assert table.act(GM, RULESET.ties)[0].target == "Pier 9"
        assert "Pier" not in str(table.seen_by("Owl"))
        seen.add(str(table.seen_by("Heron")))
    assert len(seen) == 1


def test_a_place_that_the_gm_rejects_is_not_watched():
    table = team("Heron")
    table.act("Heron", AT_THE_PIER)
    table.press(GM, "Reject")
    assert not table.all(Stakeout) and sounded(table, "Heron") == 1


@pytest.mark.parametrize(
    ("source", "method", "skill"),
    [
        ("Internet", None, "Computers"),
        ("Internet", "Investigation", "Investigation"),
        ("city library", None, "Investigation"),
    ],
)
def test_a_hacker_is_offered_their_better_skill(source, method, skill):
    table = team("Heron")
    enter(table, "Heron", "Hacker", skills="Computers 7")
    table.load_dice(15)
    table.act("Heron", lambda g: research.research(g, "Cargo", "public, common", source, method, 0))
    if skill == "Computers":
        table.press("Heron", "Computers")
    assert f"{skill}/Research" in last_card(table)
