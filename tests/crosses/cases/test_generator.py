"""What must hold of every generated case."""

import re
from collections import Counter

import pytest

from bot.rules.crosses.cases import knowledge
from bot.rules.crosses.cases.generator import LEVELS, generate, read_seed
from bot.rules.crosses.cases.judging import choice_in
from bot.rules.crosses.cases.scene import CULPRIT, LIAR, PLACE
from bot.rules.crosses.cases.shape import tag
from bot.rules.crosses.cases.wording import table
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.intelligence.matching import Query
from bot.rules.crosses.tables import CrossesTables
from bot.rules.kernel.reading import fold

CASES = [generate(f"s{n}", LEVELS[n % 3], n % 12 + 1) for n in range(96)]


def mains(case):
    return [case.missions[name] for name in (LIAR, CULPRIT, PLACE)]


def pieces(case):
    return [*case.facts, *case.entries, *case.handouts]


def found_by(case, typed):
    scored = [
        (Entry(title=e.title, keywords=e.keywords).score(Query(typed)), e) for e in case.entries
    ]
    return [each for score, each in sorted(scored, key=lambda each: -each[0])[:3] if score]


def test_a_seed_gives_one_case_however_it_is_typed():
    assert read_seed(" Hard-K7m2 ") == ("hard", "k7m2")
    assert read_seed("Hard") == ("hard", "hard")
    assert read_seed("K7M2") == ("fair", "k7m2")
    assert generate("k7m2", "hard", 3) == generate("k7m2", "hard", 3) != generate("k7m3", "hard", 3)


def test_a_shared_seed_has_the_same_truth_for_any_number_of_players():
    assert generate("x", "fair", 1).truth == generate("x", "fair", 7).truth


def test_all_the_evidence_singles_out_each_answer():
    for case in CASES:
        everything = [each.key for each in pieces(case)]
        assert [knowledge.possible(job, everything) for job in mains(case)] == [
            [job.right] for job in mains(case)
        ]


def test_no_clue_but_a_confession_and_no_number_of_searches_rules_anything_out():
    for case in CASES:
        database = [each.key for each in case.entries]
        alone = [[each.key] for each in pieces(case) if each.title != "A confession"]
        for job in mains(case):
            assert all(knowledge.possible(job, keys) == job.names for keys in (database, *alone))


def test_every_lead_finds_its_entry_or_its_fact():
    for case in CASES:
        opening = (lead for job in case.missions.values() for lead in job.opens)
        for lead in (*opening, *(lead for each in pieces(case) for lead in each.leads)):
            if lead.ask:
                assert any((e.holder, e.subject) == (lead.ask, lead.about) for e in case.facts)
            else:
                assert fold(found_by(case, lead.about)[0].title) == fold(lead.about)


def test_each_trick_opens_something_that_money_or_gossip_opens_too():
    for case in CASES:
        plainly = {each.key for each in case.facts if each.opens in ("free", "price", "trade")}
        tricks = [e for e in case.facts if e.opens in ("hack", "tap") and e.leads]
        stolen = [each for each in case.handouts if each.leads]
        assert sorted(each.opens for each in tricks) == ["hack", "tap"]
        assert len(stolen) == 1
        assert {each.key for each in (*tricks, *stolen)} <= plainly
        assert sum(each.lie for each in case.facts) == 1


def test_with_company_everyone_holds_a_list_that_the_database_lacks():
    for case in (each for each in CASES if each.briefings[1:]):
        needed = {tag(k) for job in mains(case) for each in job.reasons for k in each.given}
        lied_about = {tag(lead.about) for each in case.facts if each.lie for lead in each.leads}
        for briefing in case.briefings:
            held = {each.key for each in case.evidence_in(briefing.knows)}
            assert held and held <= needed | lied_about
            assert not held & {each.key for each in case.entries}
            assert tag(briefing.subject) in held


def test_the_advance_and_the_rewards_pay_for_every_clue_in_time():
    computer = CrossesTables.shipped().items["computer"].price
    for case in CASES:
        cash, prices = case.advance - computer, {e.key: e.price for e in case.facts if e.price}
        for job in mains(case):
            cash -= sum(prices.pop(fold(k), 0) for each in job.reasons for k in each.given)
            assert cash >= 0
            cash += int(re.sub(r"\D", "", job.reward))


def test_every_profession_has_a_side_job():
    suited = {name for job in CASES[0].missions.values() for name in job.suits}
    assert suited == set(CrossesTables.shipped().professions)


def test_every_choice_is_known_by_its_last_word():
    for job in (job for case in CASES for job in case.missions.values()):
        for name in job.names:
            assert choice_in(job, f"I think it is {name.upper()}!") == name


def test_another_truth_changes_nothing_that_a_player_starts_with():
    def outset(case):
        jobs = [(job.question, job.advice, job.choices, job.opens) for job in mains(case)]
        offers = [
            (e.holder, e.subject, e.opens, e.price) for e in case.facts if e.opens != "confusion"
        ]
        return (
            case.title,
            case.opening,
            case.parts,
            case.news,
            case.briefings,
            case.entries,
            jobs,
            offers,
        )

    for n in range(30):
        one, other = (generate(f"t{n}", LEVELS[n % 3], n % 4 + 1, truth=side) for side in "ab")
        assert outset(one) == outset(other)
    assert one.truth != other.truth


@pytest.mark.parametrize("question", [0, 1, 2])
def test_no_place_among_the_choices_is_likelier(question):
    cases = (generate(f"u{n}", "easy") for n in range(120))
    places = Counter(job.names.index(job.right) for job in (mains(e)[question] for e in cases))
    assert len(places) >= 4
    assert max(places.values()) < 120 * 1.6 / len(places)


def test_every_plot_and_setting_comes_up_and_leaves_nothing_unfilled():
    assert (len(table("plots")["plots"]), len(table("settings")["settings"])) == (8, 6)
    assert len({case.missions[PLACE].question.split()[-1] for case in CASES}) >= 7
    assert len({case.opening.partition(",")[0] for case in CASES}) == 6
    for case in CASES:
        texts = [case.truth, case.opening, case.won, case.lost, *(e.text for e in pieces(case))]
        assert not re.search(r"[][{}|]", " ".join(texts))


def test_a_fifth_case_is_mostly_sentences_that_four_others_lacked():
    def sentences(case):
        texts = [case.opening, case.truth, *(each.text for each in pieces(case))]
        return {each for text in texts for each in re.split(r"(?<=[.?!])\s+", text)}

    for first in range(0, 90, 5):
        *earlier, fifth = map(sentences, CASES[first : first + 5])
        assert len(fifth - set().union(*earlier)) > len(fifth) / 2


@pytest.mark.parametrize("name", list(CrossesTables.shipped().starter.missions))
def test_searching_for_a_starter_missions_question_gives_a_lead_and_not_the_answer(name):
    starter = CrossesTables.shipped().starter
    job = starter.missions[name]
    top, *_ = found = found_by(starter, job.question)
    assert any(each.leads for each in found)
    assert job.right.split()[-1] not in top.text
