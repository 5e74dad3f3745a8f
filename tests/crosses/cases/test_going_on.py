"""Whatever people do to a case, it can be finished, and it stops when it is over."""

import pytest

from bot.rules.crosses.agents import discipline
from bot.rules.crosses.cases import beginning, clock, following, guide, knowledge, leads, loaded
from bot.rules.crosses.cases.scene import BROKER, CULPRIT, LIAR, PLACE
from bot.rules.crosses.cases.shape import Case
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.items import trades
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.ruleset import RULESET
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.tables import CrossesTables
from bot.rules.features.gm import story
from bot.rules.features.handouts.announcements import Announcement
from bot.rules.features.mail import writing
from bot.rules.features.waiting import pace
from bot.rules.harness import Harness
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Campaign
from bot.rules.kernel.timers import Timer
from tests.crosses.cases.cased import Cased
from tests.crosses.playing import gm_set

FERRY = CrossesTables.shipped().starter


def alone(start):
    table = Harness(RULESET, gm="solo")
    name = table.start_solo(start)
    table.wait()
    return table, name


def make(table, who, move, *given):
    table.act(who, lambda game: move(game, *given))
    table.wait()


def ask(table, fact):
    return table.do("Heron", following.ask, table.npc_in(fact.holder), fact.subject)


def test_the_night_ferry_is_won_alone_by_its_buttons():
    """No answer is given before a word of it has been read."""
    table, me = alone("The Night Ferry")
    words = ("Joren Tael", "vault 12", "Skarv", "Halcyon", "Casimir Voss", "lighting gallery")
    for number, word in enumerate(words, 1):
        start = len(table.seen_by(me))
        while word not in str(table.seen_by(me)[start:]):
            screen = table.act(me, following.show)
            assert f"Mission {number} of 6" in screen.text
            step = next(e for e in screen.controls if e.label[:3] in ("Ask", "Sea", "Pay"))
            make(table, me, step.call.run)
        make(table, me, claims.answer, word)
    assert "You have solved it" in str(table.public())
    assert not [each for each in table.seen_by(me) if "GM" in each.text + each.title]


def test_the_night_ferry_cannot_be_won_by_trying_every_ending():
    table, me = alone("The Night Ferry")
    for job in FERRY.missions.values():
        for _ in range(2):
            make(table, me, claims.answer, next(e for e in job.names if e != job.right))
    assert table.get(Campaign).status == "ended"
    assert "The trail has gone cold" in str(table.public())


def test_a_solo_death_is_the_end_and_offers_no_new_agent():
    table, me = alone("Easy")
    make(table, None, lambda game: discipline.kill(game, game.find_agent(me), "Shot."))
    assert table.get(Campaign).status == "ended"
    assert "start over" not in str(table.seen_by(me)).lower()


def test_a_lead_is_used_up_however_the_question_was_put():
    table, me = alone("First case")
    make(table, me, following.ask, "Madame Orlo")
    assert "went out on foot" in str(table.seen_by(me))
    assert table.act(me, following.show).fields == []


def test_a_source_never_crosses_you_and_their_mail_keeps_its_leads(unrun):
    wanted = unrun.fact(holder=BROKER, subject=unrun.case.briefings[0].subject)
    ask(unrun, wanted)
    assert unrun.seen_by("Heron")[-1].controls[-2].label == "The case"
    assert "Report rejected" in unrun.do("Heron", reports.report, unrun.npc_in(BROKER), 3)


def test_the_dead_who_are_brought_back_go_on_with_the_case():
    table = Cased(idle=0)
    rival = table.agent(table.npc_in("rival 1"))
    for alive in ("no", "yes"):
        for name in ("Heron", rival.codename):
            gm_set(table, name, "alive", alive)
        table.wait(minutes=11)
    assert table.work("Heron").job == "theliar"
    assert table.get(knowledge.Known, rival.id).turns == 2


def test_a_rival_rests_while_the_gm_plays_them_and_stops_in_a_case_without_a_deadline():
    table = Cased(idle=0)
    rival = table.agent(table.npc_in("rival 1"))
    table.do(GM, guide._set_mode, rival.id, "hand", minutes=6)
    assert table.get(Timer, f"rival:{rival.id}") is None
    table.do(GM, guide._deal, False)
    gm_set(table, rival.codename, "cash", "0")
    gm_set(table, rival.codename, "computer", "0")
    table.do(GM, guide._set_mode, rival.id, "auto", minutes=600)
    assert table.get(knowledge.Known, rival.id).turns == table.case.moves
    assert table.get(Timer, f"rival:{rival.id}") is None


def test_dealing_again_after_the_deadline_does_not_end_the_case(cased):
    cased.do(GM, guide._set_mode, cased.agent(cased.npc_in("rival 1")).id, "hand")
    cased.do(GM, guide._deal, False, minutes=200)
    cased.do(GM, guide._deal, True, minutes=170)
    assert cased.work("Heron").job == "theliar"


def test_a_case_that_began_live_can_be_finished_by_post(cased):
    cased.act(GM, lambda game: pace.apply(game, "post"))
    for name in (LIAR, CULPRIT, PLACE):
        cased.do("Heron", claims.answer, cased.case.missions[name].right, minutes=50)
    assert "Heron has solved the case" in [each.title for each in cased.seen_by(GM)]


def test_nothing_of_a_solved_case_goes_on(cased):
    for name in (LIAR, CULPRIT, PLACE):
        cased.do("Heron", claims.answer, cased.case.missions[name].right)
    told = len(cased.seen_by(GM))
    cased.act(GM, lambda game: guide._deal(game, True))
    cased.wait(days=1)
    assert cased.seen_by(GM)[told:] == []
    assert cased.all(Announcement) == cased.all(Timer) == []
    assert cased.act("Heron", following.show).text == "The case is closed."


def test_a_rivals_contract_keeps_nobody_from_the_case_for_long():
    table = Cased(gm="bot", idle=0, mischief=100)
    while not (contracts := [each for each in table.all(Mission) if each.client]):
        table.wait(minutes=5)
    assert contracts[0].time.total_seconds() == 36 * 60


def test_no_purse_is_worth_an_answer(unrun):
    unrun.add(unrun.sheet("Owl").model_copy(update={"cash": 10**6}))
    unrun.do("Heron", claims.answer, unrun.case.missions[LIAR].right)
    heron, owl = (
        unrun.act(None, lambda game, name=name: clock.score(game, game.find_agent(name), False))
        for name in ("Heron", "Owl")
    )
    assert heron > owl


def test_the_papers_of_the_dead_are_not_left_for_the_next_case(cased):
    gm_set(cased, cased.npc_in(BROKER), "alive", "no")
    assert any("papers on" in each.title for each in cased.all(Entry))
    assert cased.act(GM, RULESET.save_story).entries == []
    cased.act(GM, cased.act(GM, lambda game: beginning.make(game, "next")).controls[0].call.run)
    assert not any("papers on" in each.title for each in cased.all(Entry))


def test_a_bargain_keeps_to_its_fact_when_the_gm_deletes_another(cased):
    fact = cased.fact(holder=BROKER, price=2500)
    ask(cased, fact)
    cased.edit("facts", 0, "Delete")
    cased.press("Heron", "Pay $2,500")
    cased.wait()
    assert fact.text in cased.seen_by("Heron")[-1].text


@pytest.mark.parametrize("paid", [0, 2000])
def test_a_price_that_the_gm_has_lowered_can_be_met(cased, paid):
    fact = cased.fact(holder=BROKER, price=2500)
    if paid:
        ask(cased, fact)
        cased.do("Heron", trades.give, cased.npc_in(BROKER), f"${paid}")
    cased.edit("facts", cased.case.facts.index(fact), "Edit more", price=str(paid // 2))
    ask(cased, fact)
    for bargain in cased.all(leads.Bargain):
        cased.do("Heron", following.pay, bargain.id)
    assert fact.text in cased.seen_by("Heron")[-1].text


def test_a_clue_that_the_gm_has_reworded_can_be_had_again(cased):
    fact = cased.fact(opens="free")
    ask(cased, fact)
    cased.edit("facts", cased.case.facts.index(fact), text="It was raining.")
    ask(cased, fact)
    assert "It was raining." in unsigned(str(cased.act("Heron", following._clues).fields[-1][1]))


def test_a_new_name_in_the_cast_applies_at_once(cased):
    assert cased.edit("parts", 0, name="Old Tom") and cased.npc_in("witness 1") == "Old Tom"


def test_a_lead_with_a_colon_is_a_search_unless_it_names_a_role(cased):
    cased.edit("entries", 0, leads="Police report: the case\nWitness 2: the dog")
    found = cased.act(GM, loaded.case).entries[0].leads
    assert [(each.ask, unsigned(each.about)) for each in found] == [
        ("", "Police report: the case"),
        ("witness 2", "the dog"),
    ]


def test_a_case_saved_in_play_brings_no_second_cast_or_news(cased):
    saved, other = cased.act(GM, story.save), Harness(RULESET, "Wren")
    other.add(SpySheet(id=other.agent("Wren").id, approved=True, government="French"))
    other.act(GM, lambda game: story.load(game, saved))
    other.act(GM, other.act(GM, lambda game: guide.show(game, loaded.NEXT)).controls[0].call.run)
    other.wait()
    assert len(other.act(GM, lambda game: game.roster())) == 1 + len(cased.case.npcs)
    assert len(other.all(Announcement)) == len(cased.case.news)


def test_nobody_speaks_of_a_gm_where_there_is_none(unrun):
    told = unrun.do("Heron", offers.issue, "Owl", "Who?", "To know", "a favour")
    unrun.press("Owl", "Accept")
    told += unrun.do("Owl", claims.answer, "I") + unrun.do("Owl", offers.show_work)
    told += unrun.do("Owl", writing.write, "Heron", "Well?")
    assert "GM" not in told + str([(e.title, e.text) for e in unrun.seen_by("Owl")])


@pytest.mark.parametrize("mark", ["—", "(erased)"])
def test_a_clue_that_has_been_erased_is_in_no_text(cased, mark):
    erased = cased.case.facts[0].model_copy(update={"text": mark})
    case = Case(title="Erased", opening="It was.", facts=[erased])
    assert case.evidence_in(f"A well-known {mark} name") == []
