"""Sources and rivals, by what they do."""

import pytest

from bot.rules.crosses.cases import beginning, following, guide, knowledge
from bot.rules.crosses.cases.scene import BROKER
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.intelligence.taps import Tap
from bot.rules.crosses.items import gear, trades
from bot.rules.crosses.missions import claims
from bot.rules.crosses.models import Mission, Wager
from bot.rules.crosses.wagers import attacks
from bot.rules.features.mail import writing
from bot.rules.features.waiting import pending
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.memory import Clue
from tests.crosses.cases.cased import Cased
from tests.crosses.playing import gm_set


def ask(table, fact, who="Heron"):
    return table.do(who, following.ask, table.npc_in(fact.holder), fact.subject)


def crosses(table, offender, victim):
    agents = table.agent(offender), table.agent(victim)
    return table.act(None, lambda game: tally.total(game, *agents))


def desk(table):
    found = table.act(GM, lambda game: pending.items(game, pending.waits(game)))
    return [each for each in found if each.needs_gm and not each.key.startswith("idle")]


def test_a_source_answers_a_question_or_plain_mail_and_the_gm_is_not_needed(cased):
    fact = cased.fact(opens="free")
    assert fact.text in ask(cased, fact)
    assert fact.text in cased.do(
        "Owl", writing.write, cased.npc_in(fact.holder), "what did u SEE??"
    )
    assert {each.source for each in cased.all(Clue)} >= {cased.npc_in(fact.holder)}
    assert desk(cased) == []


def test_someone_who_is_not_understood_is_offered_the_subjects(cased):
    told = cased.do("Heron", following.ask, cased.npc_in(BROKER), "xyzzy")
    own = [each for each in cased.case.facts if each.holder == BROKER]
    assert all(each.subject in told.lower() or each.subject in told for each in own)
    assert not any(each.text in told for each in own)


def test_a_price_can_be_paid_in_parts_and_is_paid_once(cased):
    fact = cased.fact(holder=BROKER, price=2500)
    broker = cased.npc_in(BROKER)
    assert "$2,500" in (told := ask(cased, fact)) and fact.text not in told
    assert fact.text not in cased.do("Heron", trades.give, broker, "$2,000")
    assert fact.text in cased.do("Heron", trades.give, broker, "$500")
    assert fact.text in ask(cased, fact)
    assert fact.text not in ask(cased, fact, "Owl")


def test_a_payment_that_no_price_explains_goes_to_the_gm(cased):
    cased.do("Heron", trades.give, cased.npc_in(BROKER), "$900")
    (item,) = desk(cased)
    assert "Heron has paid" in item.wait.title


def test_a_trade_takes_a_clue_word_for_word_which_reaches_the_rival(cased):
    fact, free = cased.fact(opens="trade", offence=1), cased.fact(opens="free", lie=False)
    gossip = cased.npc_in(fact.holder)
    clue = next(each for each in cased.case.entries if each.keywords)
    ask(cased, fact)
    assert crosses(cased, "Heron", gossip) == 1
    assert fact.text not in cased.do("Heron", writing.write, gossip, "The moon is cheese.")
    assert fact.text in cased.do("Heron", writing.write, gossip, f"Listen: {clue.text.upper()}")
    rival = cased.get(knowledge.Known, cased.agent(cased.npc_in("rival 1")).id)
    assert clue.key in rival.tells and free.key not in rival.tells


def test_a_confused_liar_confesses_and_takes_no_offence(cased):
    lie, confession = cased.fact(lie=True), cased.fact(title="A confession")
    liar = cased.npc_in(lie.holder)
    assert confession.text not in ask(cased, lie, "Owl")
    cased.do("Heron", attacks.attack, "confuse", liar, 0)
    told = ask(cased, lie)
    assert confession.text in told and lie.text not in told
    assert crosses(cased, "Heron", liar) == 0


def test_a_hack_a_theft_and_a_tap_each_open_a_clue(cased):
    hacked, tapped = cased.fact(opens="hack", holder=BROKER), cased.fact(opens="tap")
    paper = next(each for each in cased.case.handouts if each.leads)
    assert hacked.text in cased.do("Heron", attacks.attack, "hack", cased.npc_in(BROKER), 0)
    keeper = cased.npc_in(paper.holder)
    assert paper.text in cased.do("Heron", attacks.attack, "theft", keeper, 0, f'"{paper.title}"')
    table = Cased(gm="bot", idle=0)
    table.do("Heron", gear.buy, "free wire tap")
    told = table.do("Heron", gear.use, "free wire tap", table.npc_in("rival 1"), minutes=30)
    assert tapped.text in told
    assert not any(tapped.text in each.text for each in table.seen_by("Owl"))


def test_what_an_agent_passes_on_is_never_marked_as_genuine(cased):
    before = len(cased.all(Clue))
    cased.do("Heron", writing.write, "Owl", cased.fact(opens="free").text)
    assert len(cased.all(Clue)) == before


def test_a_loud_mouth_can_ask_and_is_overheard(cased):
    gm_set(cased, "Heron", "loud_mouth", "yes")
    fact = cased.fact(opens="free")
    assert fact.text in ask(cased, fact)
    assert (
        len(next(e for e in cased.all(Mail) if e.sender == cased.agent("Heron").id).recipients) == 2
    )


def test_an_npc_who_hides_drafts_a_reply_that_the_gm_sends_edits_or_drops(table):
    table.act(GM, beginning.load_starter)
    fence = next(e.codename for e in table.all(Agent) if e.is_npc)

    def answer(label, **form):
        before = len(table.seen_by("Heron"))
        table.act("Heron", lambda game: following.ask(game, fence, "the steel case"))
        table.wait()
        assert table.seen_by("Heron")[before:] == [] and len(desk(table)) == 1
        table.press(GM, label, **form)
        assert desk(table) == []
        return table.seen_by("Heron")[before:]

    assert answer("Say nothing") == []
    assert "Go away." in answer("Edit", text="Go away.")[0].text
    (sent,) = answer("Send")
    assert "$2,000" in sent.text
    table.act("Owl", lambda game: writing.write(game, "Heron", "Hello"))
    from_a_player = table.seen_by("Heron")[-1]
    assert [each.label for each in sent.controls] == [e.label for e in from_a_player.controls]
    gm_set(table, "Heron", "cash", "2000")
    table.act("Heron", lambda game: trades.give(game, fence, "$2,000"))
    table.wait()
    table.press(GM, "Send")
    assert "vault 12" in table.seen_by("Heron")[-1].text


def test_the_gm_can_take_an_npc_over(cased):
    fact = cased.fact(opens="free")
    npc = cased.agent(cased.npc_in(fact.holder))
    cased.act(GM, lambda game: guide._set_mode(game, npc.id, "hand"))
    assert fact.text not in ask(cased, fact)
    assert [each.sort for each in desk(cased)] == ["question"]


def test_a_cross_that_the_gm_reports_as_an_npc_counts_at_once(cased):
    rival = cased.npc_in("rival 1")
    cased.act(rival, lambda game: reports.report(game, "Heron", 2))
    assert (crosses(cased, "Heron", rival), desk(cased)) == (2, [])


def test_a_hack_of_an_empty_file_needs_no_ruling_and_is_not_quick(table):
    gm_set(table, "Heron", "computer", "1")
    table.act("Heron", lambda game: attacks.attack(game, "hack", "Owl", 0))
    assert desk(table) == []
    assert "sensitive file" not in table.seen_by("Heron")[-1].title
    table.wait(minutes=30)
    assert table.seen_by("Heron")[-1].text == "You could recover nothing more."


@pytest.mark.parametrize(("role", "by_mafia"), [(BROKER, True), ("rival 1", False)])
def test_an_npc_with_five_crosses_tries_to_have_you_killed(cased, role, by_mafia):
    npc = cased.npc_in(role)
    cased.do(GM, tally.adjust, "Heron", npc, 4, minutes=5)
    assert cased.all(Wager) == []
    cased.do(GM, tally.adjust, "Heron", npc, 1, minutes=5)
    (wager,) = cased.all(Wager)
    assert (wager.kind, wager.by_mafia, wager.defender) == (
        "combat",
        by_mafia,
        cased.agent("Heron").id,
    )


def test_a_rival_pries_buys_taps_robs_and_hires_and_learns_what_it_pays_for():
    table = Cased(gm="bot", idle=0, mischief=100)
    rival = table.agent(table.npc_in("rival 1"))
    table.act(None, lambda g: tally.cross(g, table.agent("Owl"), rival, 1, ""))
    titles = []
    while "A contract is offered" not in titles:
        table.wait(minutes=5)
        titles = [each.title for name in ("Heron", "Owl") for each in table.seen_by(name)]
    (contract,) = (each for each in table.all(Mission) if each.client)
    hired = next(
        e.codename for e in (table.agent("Heron"), table.agent("Owl")) if e.id == contract.holder
    )
    table.press(hired, "Accept")
    table.do(hired, claims.answer, table.case.missions["The liar"].right)
    assert table.get(knowledge.Known, rival.id).done == ["theliar"]
    assert table.get(knowledge.Known, contract.holder).done == []
    table.wait(minutes=60)
    titles = [each.title for name in ("Heron", "Owl") for each in table.seen_by(name)]
    assert titles.count(f"Mail from {rival.codename}") == 2
    assert "Someone attempts a theft on you" in titles
    assert [(e.tapper, e.target) for e in table.all(Tap)] == [(rival.id, table.agent("Owl").id)]


def deeds_of(table, role):
    npc = table.npc_in(role)
    logs = (out.notice for out in table.said if out.audience == "log")
    return [
        (unsigned(each.title), unsigned(each.text))
        for each in logs
        if each.title.startswith(f"{npc}: ")
    ]


@pytest.mark.parametrize("seed", range(4))
def test_twins_a_rival_acts_alike_whatever_it_has_not_learned(seed):
    def secrets(table):
        for field, value in {"cash": "5", "wire_tap": "3", "combat_pair": "4"}.items():
            table.act(None, lambda game, f=field, v=value: set_secretly(game, f, v))
        table.add(
            Tap(id="t", tapper=table.agent("Owl").id, target=table.agent("Heron").id, free=True)
        )

    def set_secretly(game, field, value):
        sheet = game.need(game.rules.sheet, game.find_agent("Heron").id)
        setattr(sheet.items if field == "wire_tap" else sheet, field, int(value))

    one, other = (Cased(gm="bot", idle=0, mischief=30, seed=seed) for _ in range(2))
    secrets(other)
    one.wait(minutes=45), other.wait(minutes=45)
    assert len(deeds_of(one, "rival 1")) > 8
    assert deeds_of(one, "rival 1") == deeds_of(other, "rival 1")


@pytest.mark.parametrize("seed", range(4))
def test_twins_the_truth_shows_to_nobody_until_they_hold_a_clue_to_it(seed):
    """Rivals may ask and search. They part ways only once one has reasoned from what differs."""
    one, other = (Cased(gm="bot", idle=0, seed=seed, truth=side) for side in "ab")
    assert one.case.truth != other.case.truth
    for table in (one, other):
        table.wait(minutes=9)
        for entry in table.case.entries:
            table.do("Heron", database.search, entry.title)
    titles = [[title for title, _ in deeds_of(table, "rival 1")] for table in (one, other)]
    assert titles[0] == titles[1] != []
    for name in ("Heron", "Owl"):
        assert one.seen_by(name) == other.seen_by(name)
        assert one.act(name, following.show) == other.act(name, following.show)
