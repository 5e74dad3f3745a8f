import pytest

from bot.rules.features.people import roster
from bot.rules.harness import CLOCK, Harness
from bot.rules.kernel import approvals
from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.notices import Notice
from bot.rules.registry import RULESETS


class Favour(Entity):
    KIND = "test-favour"
    granted: bool | None = None


@step("test.judge")
def judge(game, agent_id, granted):
    game.need(Favour, agent_id).granted = granted
    game.tell(game.need(Agent, agent_id), Notice("Judged"))


def ask(game):
    favour = game.get(Favour, game.me.id) or game.add(Favour(id=game.me.id))
    verdicts = {"approve": judge.of(favour.id, True), "reject": judge.of(favour.id, False)}
    approvals.ask(game, favour, Notice("May I?"), **verdicts)


@pytest.fixture
def table():
    table = Harness(RULESETS["danger"], "Heron", "Owl")
    table.act("Heron", ask)
    return table


def test_a_second_request_replaces_the_first(table):
    table.act("Heron", ask)
    table.act("Owl", ask)
    assert [prompt.asker for prompt in table.waiting(GM)] == [
        table.agent(n).id for n in ("Owl", "Heron")
    ]


@pytest.mark.parametrize(("verdict", "granted"), [({}, False), ({"verdict": "0"}, True)])
def test_a_reason_reaches_the_asker_alone_with_the_verdict(table, verdict, granted):
    table.press(GM, "With a reason", reason="Not in Lisbon", **verdict)
    assert table.all(Favour)[0].granted is granted
    assert table.seen_by("Heron")[-1].fields == [("The GM's reason", "> Not in Lisbon")]
    assert "Lisbon" not in str(table.seen_by("Owl"))
    assert table.waiting(GM) == []


@pytest.mark.parametrize(
    "ending",
    [
        lambda game: game.remove(game.all(Favour)[0]),
        lambda game: approvals.withdraw(game, game.all(Favour)[0]),
        lambda game: roster.retire(game, game.find_agent("Heron"), "dead"),
    ],
    ids=["its subject is removed", "it is withdrawn", "its asker dies"],
)
def test_it_closes_when(table, ending):
    table.act(CLOCK, ending)
    assert table.waiting(GM) == []
