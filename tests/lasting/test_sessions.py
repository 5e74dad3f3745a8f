"""Sessions and repeating announcements. The harness begins on Tuesday 1 January 2030."""

from datetime import UTC, datetime

import pytest

from bot.api import GM, Harness, Refusal
from bot.rules.features.gm import lifecycle, sessions, story
from bot.rules.features.handouts import announcements
from bot.rules.features.mail import writing
from bot.rules.kernel.timers import Appointment
from bot.rules.registry import RULESETS


def planned(game="danger", at="every Friday 20:00", **how):
    table = Harness(RULESETS[game], "Heron", "Owl", "Wren", **how)
    table.act("Wren" if how else GM, lambda g: sessions.plan(g, at=at))
    return table


def reminders(table, who):
    near = (out for out in table.said if out.notice.title == "Your session is near")
    return [out for out in near if out.agent and out.agent.codename == who]


def test_one_reminder_a_week_even_in_a_pause_and_silent_for_who_cannot_come():
    table = planned()
    table.press("Heron", "I will come")
    table.press("Owl", "I cannot")
    assert table.public()[-1].fields == [("Coming (1)", "Heron"), ("Not coming (1)", "Owl")]
    table.act(GM, lifecycle.pause)
    table.wait(days=3, hours=18, minutes=59)
    assert not reminders(table, "Heron")
    table.wait(minutes=1)
    assert [bool(reminders(table, e)[0].notifies) for e in ("Heron", "Owl", "Wren")] == [1, 0, 1]
    table.wait(days=7)
    assert len(reminders(table, "Owl")) == 2 and reminders(table, "Owl")[1].notifies
    assert table.get(sessions.Session).at == datetime(2030, 1, 11, 20, tzinfo=UTC)


def test_previously_holds_only_their_own_knowledge_since_the_last_session():
    table = planned()
    table.wait(hours=1)
    table.act(GM, lambda g: announcements.announce(g, text="The bridge is shut."))
    table.act("Heron", lambda g: writing.write(g, to="Owl", text="Wren is the mole."))
    table.wait(days=7)
    owl, wren = (str(reminders(table, each)[0].notice.fields) for each in ("Owl", "Wren"))
    assert "the mole" in owl and "The bridge" in owl
    assert "The bridge" in wren and "the mole" not in wren and "Next session" not in wren
    table.wait(days=7)
    assert "The bridge" not in str(reminders(table, "Owl")[1].notice.fields)


@pytest.mark.parametrize("how", [{}, {"gm": "bot"}])
def test_an_anonymous_table_and_its_founder_learn_no_answer(how):
    table = planned("crosses", **how)
    before = table.public()
    assert "your answer" in table.press("Heron", "I will come").text
    assert table.public() == before
    lists = table.act("Wren" if how else GM, sessions.plan).fields
    assert ("Heron" in str(lists)) == (not how)


def test_moving_tells_those_who_were_coming_and_a_late_press_is_refused():
    table = planned()
    old = table.public()[-1].controls[0]
    table.press("Heron", "I will come")
    cancel = table.act(GM, sessions.plan).controls[-1]
    table.act(GM, lambda g: sessions.plan(g, at="Saturday 19:00"))
    told = [out.agent.codename for out in table.said if out.agent and "moved" in out.notice.text]
    assert told == ["Heron"]
    with pytest.raises(Refusal, match="has moved"):
        table.act("Owl", old.call.run)
    with pytest.raises(Refusal, match="has changed"):
        table.act(GM, cancel.call.run)
    table.act(GM, lambda g: sessions.plan(g, repeat="weekly"))
    assert str(table.get(sessions.Session).repeat) == "every Saturday at 19:00 (UTC)"
    table.act(GM, table.act(GM, sessions.plan).controls[1].call.run)
    assert table.get(sessions.Session).at == datetime(2030, 1, 12, 19, tzinfo=UTC)
    table.act(GM, table.act(GM, sessions.plan).controls[2].call.run)
    assert not table.all(Appointment)


def test_a_series_that_nobody_attends_stops_and_an_outage_sends_no_stale_reminder():
    table = planned()
    table.wait(weeks=20)
    assert len(reminders(table, "Heron")) == sessions.MOST_UNUSED and not table.all(Appointment)
    table = planned()
    table.now = datetime(2030, 1, 6, tzinfo=UTC)
    table.wait(hours=1)
    assert not reminders(table, "Heron") and table.get(sessions.Session).at.day == 11


def test_an_announcement_repeats_and_keeps_that_in_a_story():
    table = Harness(RULESETS["danger"], "Heron")
    table.act(GM, lambda g: announcements.announce(g, text="Radio check.", at="every Friday 9:00"))
    saved = story.Story.model_validate_json(table.act(GM, story.save).model_dump_json())
    other = Harness(RULESETS["danger"], "Heron")
    other.act(GM, other.act(GM, lambda g: story.load(g, saved)).controls[0].call.run)
    for each in (table, other):
        each.wait(weeks=3)
        assert sum("Radio check." in notice.text for notice in each.public()) == 3
    with pytest.raises(Refusal, match="Only this campaign's GM"):
        table.act("Heron", lambda g: sessions.plan(g, at="Friday 20:00"))
