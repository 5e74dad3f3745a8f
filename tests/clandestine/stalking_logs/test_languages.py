"""Logs from computers, and from Discords, that are not in English."""

from datetime import date, time

import pytest
from babel.dates import format_date, format_time

from bot.rules.clandestine.models import Log
from bot.rules.clandestine.stalking_logs import languages
from bot.rules.kernel.errors import Refusal
from tests.clandestine.cast import speech
from tests.clandestine.stalking_logs import exporter
from tests.clandestine.stalking_logs.test_uploads import evening, keep, kept, upload
from tests.clandestine.table import Table

LOCALES = (
    "cs hu ko el bg hr sk sl sr fi da de ja zh zh_Hant vi th ar he hi id tr lt uk fr_CA es_MX nl"
)


class Stamp:
    def __init__(self, text):
        self.text = text

    def __format__(self, _pattern):
        return self.text


@pytest.mark.parametrize("locale", LOCALES.split())
def test_an_export_in_a_locales_short_date_and_time(locale):
    def stamp(at):
        return Stamp(
            f"{format_date(at, 'short', locale)} {format_time(at, 'short', locale=locale)}"
        )

    table, posts = Table(), [(stamp(at), *rest) for at, *rest in evening(13) + evening(14)]
    keep(table, upload(table, exporter.as_text(posts), "2020-03-13"))
    assert [log.day for log in table.all(Log)] == [date(2020, 3, 13), date(2020, 3, 14)]
    assert kept(table) == [(13, 15, 10), (14, 15, 10)]


@pytest.mark.parametrize(
    "stamp",
    [
        *("4. 3. 2020 21:05", "04.03.2020 21:05", "2020. 03. 04. 21:05", "4/3/2020 9:05 μ.μ."),
        *("2020. 3. 4. 오후 9:05", "20. 3. 4. 오후 9:05", "2020-03-04 오후 9:05"),
        *("4.03.2020 г. 21:05 ч.", "4.3.2563 21:05"),
    ],
)
def test_a_language_settles_the_order_of_day_and_month(stamp):
    table = Table()
    keep(table, upload(table, exporter.as_text([(Stamp(stamp), *e[1:]) for e in evening(4)])))
    assert [log.day for log in table.all(Log)] == [date(2020, 3, 4)]


def test_another_calendar_is_named():
    text = exporter.as_text([(Stamp("1398/12/14 21:05"), *each[1:]) for each in evening(4)])
    with pytest.raises(Refusal, match="1398 is of a calendar"):
        upload(Table(), text)


@pytest.mark.parametrize("locale", ["ko", "el", "zh_Hant", "es_MX"])
@pytest.mark.parametrize("hour", [0, 9, 12, 23])
def test_the_half_of_the_day(locale, hour):
    stamp = f"14. 3. 2020 {format_time(time(hour, 5), 'short', locale=locale)}"
    assert languages.in_english(stamp) == f"14.3.2020 {hour}:05"


def copied(stamp, *labels, above=""):
    rows = [f"Kestrel{above} — {stamp}", *speech("k", 15), *labels]
    return "\n".join([*rows, f"Heron{above} — {stamp}", *speech("h", 10), *labels])


@pytest.mark.parametrize(
    ("stamp", "picture", "day"),
    [
        ("heute um 21:14 Uhr", "Bild", 1),
        ("Gestern um 21:14 Uhr", "Bild", 31),
        ("Aujourd’hui à 21:14", "Image", 1),
        ("ayer a las 21:14", "Imagen", 31),
        ("Вчера, в 21:14", "Изображение", 31),
        ("어제 오후 9:14", "이미지", 31),
        ("오후 9:14", "이미지", 1),
        ("昨天晚上9:14", "图片", 31),
        ("昨日 21:14", "画像", 31),
        ("tegnap 21:14-kor", "Kép", 31),
        ("21:14", "Afbeelding", 1),
        ("14/03/2020 21:14", "Immagine", 14),
    ],
)
def test_text_copied_in_another_language(stamp, picture, day):
    table = Table()  # on 1 January
    keep(table, upload(table, copied(stamp, picture)))
    assert kept(table) == [(day, 15, 10)]


def test_its_badges_dividers_and_other_labels_are_no_lines():
    labels = ("Erweitern", "Dateityp des Anhangs: acrobat", "karte.pdf", "12,3 KB", "15. März 2020")
    table = Table()
    shown = upload(table, copied("14.03.2020 21:14", *labels, above="\nANWENDUNG\n"))
    assert "I left out “Erweitern”" in shown.text
    keep(table, shown)
    assert kept(table) == [(14, 15, 10)]


def test_a_bare_word_counts_in_english():
    table = Table()
    keep(table, upload(table, copied("Today at 21:14", "Yes", "He left — at about 10:30")))
    assert kept(table) == [(1, 17, 12)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (copied("Dziś o 21:14"), "cannot tell the day from “Dziś o 21:14”. Set Discord's language"),
        (copied("heute um 21:14 Uhr").replace(" — ", ""), "in another language"),
    ],
    ids=["unknown word", "run together"],
)
def test_what_cannot_be_read_is_put_down_to_its_language(text, cause):
    with pytest.raises(Refusal, match=cause):
        upload(Table(), text)


@pytest.mark.parametrize("locale", ["de", "pl", "hr", "hu", "ja", "ko", "es", "ru", "vi"])
def test_a_divider_gives_its_day(locale):
    for day in (date(2020, 12, 4), date(2021, 10, 25)):
        assert languages.long_date(format_date(day, "long", locale)) == str(day)
