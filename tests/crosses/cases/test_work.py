"""Dealing, judging and ruling, with a GM and with none."""

import pytest

from bot.rules.crosses.cases import beginning, editing, following, guide, judging, loaded
from bot.rules.crosses.cases.scene import CULPRIT, LIAR, PLACE
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.scenario import dealing, prepared
from bot.rules.crosses.tables import CrossesTables
from bot.rules.features.mail import writing
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Form
from bot.rules.kernel.state import ONLY

PAYMASTER = CrossesTables.shipped().starter.missions["The Paymaster"]


def wrong(table, name):
    job = table.case.missions[name]
    return next(each for each in job.names if each != job.right)


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("voss", "Casimir Voss"),
        ("It’s CASIMIR!!", "Casimir Voss"),
        ("casimr did it", "Casimir Voss"),
        ("the Deputy Director", "Casimir Voss"),
        ("Clara Vinter, I think", "Clara Vinter"),
        ("not Voss", None),
        ("It wasn’t Voss", None),
        ("Voss or Thorn", None),
        ("Voss, since Thorn is in hospital", None),
        ("the butler", None),
    ],
)
def test_answers_as_people_type_them(typed, chosen):
    assert judging.choice_in(PAYMASTER, typed) == chosen


def test_three_right_answers_solve_it_and_the_gm_is_told_last(cased):
    cash = cased.sheet("Heron").cash
    for name in (LIAR, CULPRIT, PLACE):
        assert cased.work("Heron").question == cased.case.missions[name].question
        assert cased.waiting(GM) == []
        cased.do("Heron", claims.answer, cased.case.missions[name].right.lower())
    assert (cased.sheet("Heron").cash - cash, cased.sheet("Heron").xp) == (21_000, 6)
    assert cased.seen_by(GM)[-1].title == "Heron has solved the case"
    assert (cased.all(Mission), cased.get(Campaign).status) == ([], "running")
    assert not any(cased.case.truth in str(each) for each in cased.public())
    cased.press(GM, "Tell the truth")
    assert cased.case.truth in dict(cased.public()[-1].fields)["The truth"]


def test_a_doubtful_answer_goes_to_the_gm(cased):
    cased.do("Heron", claims.answer, "The one with the shifty eyes")
    cased.press(GM, "Approve")
    cased.wait()
    assert cased.work("Heron").job == "theculprit"


def test_with_no_gm_it_comes_back_as_choices_and_costs_nothing(unrun):
    job = unrun.case.missions[LIAR]
    asked = unrun.act("Heron", lambda game: claims.answer(game, "The one with the shifty eyes"))
    assert [each.label for each in asked.controls] == job.names
    right = next(each for each in asked.controls if each.label == job.right)
    unrun.act("Heron", right.call.run)
    unrun.wait()
    with pytest.raises(Refusal, match="over"):
        unrun.act("Heron", right.call.run)
    assert unrun.work("Heron").job == "theculprit"


def test_two_wrong_answers_take_an_agent_off_the_case_and_all_of_them_end_it(unrun):
    for who in ("Heron", "Owl"):
        assert unrun.get(Campaign).status == "running"
        unrun.do(who, claims.answer, wrong(unrun, LIAR))
        assert unrun.work(who)
        unrun.do(who, claims.answer, wrong(unrun, LIAR))
        assert unrun.work(who) is None
    assert unrun.get(Campaign).status == "ended"
    assert "The trail has gone cold" in [each.title for each in unrun.public()]


def test_a_side_job_suits_the_profession_and_the_main_question_waits_for_it(cased):
    side = cased.work("Heron", "offered")
    job = next(each for each in cased.case.missions.values() if each.question == side.question)
    assert job.suits == ["hacker"]
    cased.press("Heron", "Accept")
    cased.wait()
    assert cased.work("Heron") == side
    cased.do("Heron", claims.answer, f"It is {job.right}.")
    assert cased.work("Heron").job == "theliar"


def test_a_thief_has_one_try_at_a_side_job_and_none_at_a_main_question(unrun):
    assert "No reward" in unrun.do(
        "Owl", claims.steal, "Heron", unrun.case.missions[LIAR].right, minutes=4
    )
    unrun.press("Heron", "Accept")
    job = next(
        e for e in unrun.case.missions.values() if e.question == unrun.work("Heron").question
    )
    unrun.do("Owl", claims.steal, "Heron", next(e for e in job.names if e != job.right), minutes=4)
    assert "No reward" in unrun.do("Owl", claims.steal, "Heron", job.right, minutes=4)
    unrun.press("Owl", "Accept")
    assert "You stole" in unrun.do("Heron", claims.steal, "Owl", job.right, minutes=4)


def test_the_case_runs_out(unrun):
    unrun.add(
        *(
            each.model_copy(update={"status": "dead"})
            for each in [unrun.agent(unrun.npc_in("rival 1"))]
        )
    )
    unrun.wait(minutes=179)
    assert unrun.get(Campaign).status == "running"
    unrun.wait(minutes=1)
    assert unrun.get(Campaign).status == "ended"
    assert "The case is closed" in next(e for e in unrun.seen_by("Heron")[::-1] if e.card).text


def test_the_bot_upholds_a_cross_only_for_mail_that_names_a_secret_and_only_once(unrun):
    def report():
        unrun.do("Owl", reports.report, "Heron", 5)
        agents = unrun.agent("Heron"), unrun.agent("Owl")
        return unrun.act(None, lambda game: tally.total(game, *agents))

    unrun.do("Heron", writing.write, "Owl", "Lovely weather.")
    assert report() == 0
    unrun.do("Heron", writing.write, "Owl", f"Do you have {unrun.case.briefings[1].subject}?")
    assert (report(), report()) == (3, 3)


@pytest.mark.parametrize(("label", "paid"), [("Pay them", 500), ("Not yet", 0), ("", 500)])
def test_with_no_gm_a_contracts_client_judges_it_and_silence_pays(unrun, label, paid):
    cash = unrun.sheet("Owl").cash
    unrun.do("Heron", offers.issue, "Owl", "Who has the map?", "To know", "$500")
    unrun.press("Owl", "Accept")
    unrun.do("Owl", claims.answer, "I do")
    unrun.press("Heron", label) if label else unrun.wait(minutes=61)
    assert unrun.sheet("Owl").cash - cash == paid


def test_the_starter_has_work_for_everyone_to_its_end(table):
    table.act(GM, beginning.load_starter)
    names = ("Heron", "Owl")
    for _ in range(6):
        for name in names:
            table.act(GM, lambda game, name=name: dealing.offer(game, name))
    for name in names:
        jobs = [each.job for each in table.all(Mission) if each.holder == table.agent(name).id]
        assert (len(set(jobs)), jobs[-1]) == (6, "lastact")
    assert len({each.job for each in table.all(Mission)[:4]}) == 4


def form(table, screen, label, beside=""):
    button = next(e for e in screen.controls if e.label == label and beside in e.beside)
    return table.act(GM, button.call.run)


def test_every_form_of_a_case_saves_unchanged(cased):
    for key in editing.SECTIONS:
        for label in ("Edit", "Edit more", "Edit the rest"):
            page = cased.act(GM, lambda game, key=key: editing.show_one(game, ONLY, key, 0))
            if label in [each.label for each in page.controls]:
                opened = form(cased, page, label)
                assert all(
                    len(each.label) <= 45 and len(each.hint) <= 100 for each in opened.questions
                )
                cased.fill(GM, opened)
    assert cased.act(GM, loaded.case).model_dump() == cased.case.model_dump()


def test_a_gm_adds_a_source_a_fact_and_an_entry_to_a_case_in_play(cased):
    def add(key, **answers):
        page = cased.act(GM, lambda game: editing.show_all(game, ONLY, key))
        return cased.fill(GM, form(cased, page, "Add"), **answers)

    role, _, _ = add("parts", name="Old Tom").title.partition(":")
    fact = {"title": "Tom's tale", "holder": role, "subject": "the harbour", "opens": "free"}
    page = add("facts", text="It smells.", **fact)
    cased.fill(GM, form(cased, page, "Edit more"), leads="the tide table\n\n")
    add("entries", title="The tide table", text="High at six.", keywords="tide, water")
    assert "It smells." in unsigned(cased.do("Heron", writing.write, "Old Tom", "The harbour?"))
    assert "Look up the tide table" in [
        unsigned(e.label) for e in cased.seen_by("Heron")[-1].controls
    ] + [unsigned(name) for name, _ in cased.act("Heron", following.show).fields]
    assert "High at six." in unsigned(cased.do("Heron", database.search, "water"))
    with pytest.raises(Refusal, match=r"What they say.*cannot be empty"):
        add("facts", **fact)
    with pytest.raises(Refusal, match="not among its choices"):
        add("missions", question="Who?", answer="Tom", choices="Tom\nDick", right="Harry")


def test_an_edit_is_bound_to_what_it_showed(cased):
    page = cased.act(GM, lambda game: editing.show_one(game, ONLY, "entries", 0))
    form(cased, page, "Delete")
    with pytest.raises(Refusal, match="changed"):
        form(cased, page, "Delete")


def test_a_saved_case_begins_in_another_campaign(cased, table):
    saved = prepared.Prepared.model_validate_json(cased.act(GM, prepared.save).model_dump_json())
    table.act(GM, lambda game: prepared.load(game, saved))
    assert table.public() == []
    form(table, table.act(GM, lambda game: guide.show(game, loaded.NEXT)), "Begin the case")
    table.wait()
    assert table.all(Mission)[0].question == cased.case.missions[LIAR].question


def test_a_new_case_clears_the_last_away(cased):
    old = cased.npc_in("witness 1")
    form(cased, cased.act(GM, lambda game: beginning.make(game, "another")), "Begin the case")
    cased.wait()
    new = cased.act(GM, loaded.case)
    assert not cased.agent(old).in_play
    assert {each.title for each in cased.all(database.Entry)} == {e.title for e in new.entries}
    assert cased.work("Owl").question == new.missions[LIAR].question


def test_a_new_title_in_the_database_opens_the_form(table):
    opened = table.act(GM, lambda game: database.manage(game, "The consul"))
    assert isinstance(opened, Form) and opened.questions[0].default == "The consul"
