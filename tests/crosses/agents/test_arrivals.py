"""NPCs who are made together do not appear together."""

import re

from bot.rules.crosses.agents.arrivals import Arrival
from bot.rules.crosses.cases import beginning
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM


def test_the_starters_npcs_appear_one_by_one_and_none_with_its_opening(table):
    def listed(who):
        return table.act(who, roster.show).text.count("•")

    table.act(GM, beginning.load_starter)
    assert (listed("Heron"), listed(GM)) == (4, 7)
    counts = []
    for arrival in table.all(Arrival):
        table.wait(seconds=(arrival.at - table.now).total_seconds())
        counts.append(listed("Heron"))
    assert counts == [5, 6, 7]


async def test_a_lone_npc_is_listed_at_once_and_the_next_when_due_or_met(stage, gm, heron):
    async def listed():
        names = re.findall(r"• (\w+)", await heron.do("campaign agents"))
        assert {"Heron", *await heron.suggestions("spy give", "agent")} == set(names)
        return names

    for codename in ("Rook", "Swift", "Viper", "Wren"):
        await gm.do("gm npc", codename=codename)
    assert await listed() == ["Heron", "Rook"]
    assert "Viper" not in await heron.do("spy give", agent="Vipe", what="$1")
    await gm.do("mail", to="Heron", text="A word", acting_as="Viper")
    assert "You gave" in await heron.do("spy give", agent="Wren", what="$1")
    assert await listed() == ["Heron", "Rook", "Viper", "Wren"]
    await stage.wait(hours=6)
    assert "Swift" in await listed()
