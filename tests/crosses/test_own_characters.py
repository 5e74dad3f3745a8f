"""One person plays Heron and Owl. Only the GM may learn of it, and must."""

import pytest

from bot.rules.crosses.crossing import reports
from bot.rules.crosses.items import gear, trades
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.wagers import attacks
from tests.crosses.playing import QUEEN, approve, build, gm_set

DEALINGS = {
    "A gift of $200": lambda game, whom: trades.give(game, whom, "$200"),
    "A trade": lambda game, whom: trades.propose(game, whom, "$200", "computer"),
    "A contract": lambda game, whom: offers.issue(game, whom, "Who?", "Why.", reward="$5"),
    "A confusion": lambda game, whom: attacks.attack(game, "confuse", whom, 9),
    "A Free wire tap": lambda game, whom: gear.use(game, "free wire tap", whom),
    "A reported cross": lambda game, whom: reports.report(game, whom, 5),
    "An answer to another's mission": lambda game, whom: claims.steal(game, whom, "Him."),
}


@pytest.fixture
def shared(table):
    table.add(table.agent("Owl").model_copy(update={"user_id": 10, "seat": 1}))
    gm_set(table, "Heron", "free_wire_tap", "2")
    return table


def flags(table):
    found = (out for out in table.said if out.notice.confidential)
    return [(out.audience, out.notice.text.partition(":")[0]) for out in found]


@pytest.mark.parametrize("what", DEALINGS)
def test_a_dealing_with_oneself_is_flagged(shared, what):
    for whom, expected in ((QUEEN, []), ("Owl", [("gms", what)])):
        shared.act("Heron", lambda game, whom=whom: DEALINGS[what](game, whom), acting_as="Heron")
        assert flags(shared) == expected


def test_hiring_one_character_against_the_other_tells_the_client_nothing(shared):
    gm_set(shared, QUEEN, "targets", "Owl, Sam & Max")

    def hire(target):
        terms = {"reward": "$5", "target": target}
        return shared.act(QUEEN, lambda game: offers.issue(game, "Heron", "Go.", "Why.", **terms))

    assert hire("Sam & Max") == hire("Owl")
    assert flags(shared) == [("gms", "A contract")]


async def test_a_stranger_learns_nothing_and_each_press_is_for_its_character(
    stage, gm, heron, kestrel
):
    await gm.do("campaign settings", setting="characters", value="2")
    await heron.do("campaign join", codename="Wren")
    await heron.press("I agree")
    await build(heron, pair=3)
    await approve(stage, heron)
    await kestrel.do("spy attack", kind="confuse", target="Heron", number=8)
    await kestrel.do("spy attack", kind="confuse", target="Wren", number=8)
    assert "As Heron" in await heron.press("9")
    assert "As Wren" in await heron.press("6")
    kestrel.news(), gm.pings()

    await heron.do("spy give", agent="Heron", what="$200")
    assert (await stage.mirror()).count(f"<@{heron.id}> plays Wren and Heron") == 1
    assert len(gm.pings()) == 1 and kestrel.news() == ""
