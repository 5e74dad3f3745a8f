"""What outgrows a menu or a limit is kept, or named."""

import pytest

from bot.rules.crosses.cases import beginning
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.missions import claims, endings, offers
from bot.rules.crosses.scenario import dealing, prepared
from bot.rules.crosses.scenario.drafts import Draft
from bot.rules.crosses.tables import CrossesTables
from bot.rules.crosses.wagers import attacks
from bot.rules.features.handouts import announcements
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import quote
from tests.crosses.playing import gm_set


def fill_file(table, codename, number):
    secrets = [f"Secret {n}." for n in range(1, number + 1)]
    table.add(table.sheet(codename).model_copy(update={"sensitive": secrets}))


def hack(table):
    gm_set(table, "Heron", "computer", "1")
    table.act("Heron", lambda game: attacks.attack(game, "hack", "Owl", 9))


def test_release_all_is_the_whole_file(table):
    fill_file(table, "Owl", 30)
    hack(table)
    table.press(GM, "Release all")
    assert table.seen_by("Heron")[-1].text.count("Secret") == 30


def test_entries_of_a_long_file_are_released_by_number(table):
    fill_file(table, "Owl", 30)
    hack(table)
    with pytest.raises(Refusal, match="from 1 to 30"):
        table.press(GM, "Release some", numbers="1, 31")
    table.press(GM, "Release some", numbers="1,4 30")
    assert table.seen_by("Heron")[-1].text == "> Secret 1.\n\n> Secret 4.\n\n> Secret 30."


def test_errands_push_no_wager_out_of_a_record_and_a_job_no_secret_out_of_a_file(table):
    fill_file(table, "Heron", 500)
    table.act(GM, lambda game: offers.assign(game, "Heron", "Who?", "$1"))
    table.press("Heron", "Accept")
    for n in range(35):
        table.act("Heron", lambda game, n=n: claims.expense(game, 1, f"tea {n}"))
    hack(table)
    table.act(GM, lambda game: endings.overrule(game, "Heron", "complete"))
    first, *_, last = table.sheet("Heron").sensitive
    assert first == "Secret 1." and last.endswith("managed to hack Owl")


def test_a_title_that_is_too_long_is_refused_and_not_cut(table):
    with pytest.raises(Refusal, match="80 characters"):
        table.act(GM, lambda game: database.manage(game, "x" * 81, "Text"))


def test_a_full_story_file_names_what_it_leaves_out(table):
    table.act(GM, beginning.load_starter)
    table.add(*(Draft(kind="briefing", title=f"Own {n}", knows="It") for n in range(87)))
    assert len(table.act(GM, prepared.save).drafts) == 100
    assert table.seen_by(GM)[-1].text.endswith("are not in it: Briefing 8.")


def test_news_for_which_there_is_no_room_goes_to_the_gm(table):
    table.act(GM, beginning.load_starter)
    held = range(announcements.MOST_WAITING - 2)
    table.add(*(announcements.Announcement(text="Soon", to=[]) for _ in held))
    table.act(GM, lambda game: dealing.deal(game, "Heron"))
    news, text = CrossesTables.shipped().starter.news, table.seen_by(GM)[-1].text
    assert [quote(each.text) in text for each in news] == [n >= 2 for n in range(len(news))]
