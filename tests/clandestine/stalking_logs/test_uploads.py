"""Saved chats: a log for each day, shown before it is kept."""

from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from bot.rules.clandestine.models import Draft, Line, Log
from bot.rules.clandestine.stalking_logs import counting, uploads
from bot.rules.clandestine.tables import ClandestineSettings
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import SAVE_AS_UTF8
from bot.rules.kernel.state import ONLY
from tests.clandestine.cast import attached, speech
from tests.clandestine.stalking_logs import exporter
from tests.clandestine.table import Table

LAYOUTS = {
    "text": exporter.as_text,
    "German text": partial(exporter.as_text, stamp="%d.%m.%Y %H:%M"),
    "csv": exporter.as_csv,
    "json": exporter.as_json,
    "copied": exporter.as_copied,
}


def evening(day, target_lines=15, own_lines=10, hour=20):
    start = datetime(2020, 3, day, hour, tzinfo=UTC)
    lines = [("Kestrel", each) for each in speech("k", target_lines, f"on the {day}th")]
    lines += [("Heron", each) for each in speech("h", own_lines, f'on the {day}th, "sir"')]
    lines += [("Kestrel", "((phone))\nbrb"), ("Passer-by", "Evening, all")]
    return [(start + timedelta(minutes=n), *line) for n, line in enumerate(lines)]


def count(table, text, day=None):
    brief = table.act("Heron", lambda game: uploads.brief(game, "Kestrel", day, "", "", {}))
    return uploads.count_file(text if isinstance(text, bytes) else text.encode(), brief)


def upload(table, text, day=None):
    return table.act("Heron", partial(uploads.offer, counted=count(table, text, day)))


def keep(table, shown):
    return table.act("Heron", shown.controls[0].call.run)


def kept(table):
    return [(log.day.day, log.target_lines, log.own_lines) for log in table.all(Log)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_day_of_a_file_is_a_log_and_counts_only_its_words(layout):
    table = Table("post")
    shown = upload(table, LAYOUTS[layout](evening(11) + evening(12, 10) + evening(14, 16, 11)))
    assert "12 March 2020: Kestrel 10 lines, Heron 10" in shown.text
    assert "It needs 5 more lines by Kestrel" in shown.text
    assert "no character called “Passer-by”" in shown.text
    assert kept(table) == []
    keep(table, shown)
    assert kept(table) == [(11, 15, 10), (14, 16, 11)]
    assert table.all(Log)[0].day == date(2020, 3, 11)
    assert not any("Evening, all" in line.text for line in table.all(Line))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_three_days_of_five_lines_are_not_fifteen(layout):
    posts = [post for day in (13, 14, 15) for post in evening(day, 5, 5)]
    with pytest.raises(Refusal, match=r"(?s)does not count(.*needs 10 more lines){3}"):
        upload(Table("post"), LAYOUTS[layout](posts))


def test_a_scene_that_crosses_midnight_is_one_log():
    table = Table("post")
    posts = [(at + timedelta(minutes=50), *rest) for at, *rest in evening(13, hour=23)]
    keep(table, upload(table, exporter.as_text(posts)))
    assert kept(table) == [(13, 15, 10)]


def test_an_export_with_time_zones_is_dated_by_the_campaigns():
    table = Table()
    table.add(ClandestineSettings(id=ONLY, pace="post", time_zone="Asia/Tokyo"))
    keep(table, upload(table, exporter.as_json(evening(13))))
    assert kept(table) == [(14, 15, 10)]


def test_an_export_whose_dates_could_be_read_both_ways_needs_one_of_them():
    table, text = Table("post"), exporter.as_text(evening(4) + evening(5))
    with pytest.raises(Refusal, match="4 March 2020 or 3 April 2020"):
        upload(table, text)
    keep(table, upload(table, text, "2020-03-04"))
    assert kept(table) == [(4, 15, 10), (5, 15, 10)]


def test_several_uploads_can_wait_and_each_is_kept_or_discarded_once():
    table = Table("post")
    first, twin, other = (upload(table, exporter.as_csv(evening(day))) for day in (13, 13, 14))
    keep(table, first)
    with pytest.raises(Refusal, match="already kept"):
        keep(table, first)
    with pytest.raises(Refusal, match="no log counts twice"):
        keep(table, twin)
    for shown in (twin, other):
        table.act("Heron", shown.controls[1].call.run)
    assert kept(table) == [(13, 15, 10)]
    assert table.all(Draft) == []
    (whole,) = table.all(Line)
    assert whole.text.count(" says:") == 26


def test_a_sixth_waiting_upload_takes_the_place_of_the_first():
    table = Table("post")
    first, second, *_, last = [
        upload(table, exporter.as_csv(evening(day))) for day in range(13, 19)
    ]
    assert "takes the place of your oldest" in last.text
    assert len(table.all(Draft)) == len(table.all(Line)) == 5
    with pytest.raises(Refusal, match="already kept or discarded"):
        keep(table, first)
    keep(table, second)
    assert kept(table) == [(14, 15, 10)]


def test_the_rule_leaves_all_counting_to_the_reader(monkeypatch):
    table = Table("post")
    counted = count(table, exporter.as_csv(evening(13)))
    for slow in ("counted_lines", "fingerprints"):
        monkeypatch.delattr(counting, slow)
    keep(table, table.act("Heron", partial(uploads.offer, counted=counted)))
    assert kept(table) == [(13, 15, 10)]


def test_without_a_pace_an_upload_is_still_shown_first():
    table = Table()
    shown = upload(table, exporter.as_csv(evening(13)))
    assert (shown.title, kept(table)) == ("Keep 1 log of Kestrel?", [])


def test_a_file_that_is_not_unicode_says_so_and_shows_its_names():
    text = exporter.as_copied([*evening(13), (evening(13)[0][0], "Chloé", "Très bien, à côté.")])
    assert "Unicode" not in upload(Table(), text).text
    shown = upload(Table(), text.encode("cp1252")).text
    assert "not Unicode" in shown and SAVE_AS_UTF8 in shown
    assert "names: “Chloé”, “Kestrel”, “Heron” and “Passer-by”" in shown
    with pytest.raises(Refusal, match=r"(?s)never speaks.*not Unicode.*Save As"):
        upload(Table(), text.replace("Kestrel", "Søren").encode("cp1252"))


def test_json_is_never_guessed_at():
    posts = [*evening(13), (evening(13)[0][0], "Chloé", "Oui")]
    text = exporter.as_json(posts).replace("🍷", "")
    assert "“Chloé”" in upload(Table(), text.encode("utf-8-sig")).text
    with pytest.raises(Refusal, match="not UTF-8"):
        upload(Table(), text.encode("cp1252"))


async def test_the_assassin_reads_each_counted_line_before_keeping_an_export(cast):
    await cast.gm.press("Live")
    account = cast.kestrel.name
    text = exporter.as_text(evening(13) + evening(14)).replace("] Kestrel", f"] {account}")
    shown = await cast.heron.do("aa log", target="Kestrel", file=("tavern.txt", text.encode()))
    assert "Keep 2 logs of Kestrel?" in shown
    counted = (await attached(cast.heron, "Keep 2 logs"))["counted.txt"]
    assert (counted.count("Kestrel +1: k line"), counted.count("+1")) == (30, 50)
    assert "2 of 3 days logged" in await cast.heron.press("Keep")
