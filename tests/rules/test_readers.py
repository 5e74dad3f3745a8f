"""The shared readers of days, names, numbers and files, and the marks of authors."""

from datetime import date, timedelta
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.pages import split
from bot.rules.features.gm import fields
from bot.rules.features.mail import writing
from bot.rules.harness import Harness
from bot.rules.kernel import authors, calls, dates, reading
from bot.rules.kernel.authors import signed, unsigned, words
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import plain, quote, shorten
from bot.rules.registry import RULESETS
from cogs.kit.play import HANDLERS

MONDAY = date(2026, 1, 5)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("28 December", date(2025, 12, 28)),
        ("Dec 28th", date(2025, 12, 28)),
        ("4. March", date(2025, 3, 4)),
        ("3 jan", date(2026, 1, 3)),
        ("Friday", date(2026, 1, 2)),
        ("last fri", date(2026, 1, 2)),
        ("MONDAY", MONDAY),
        ("yesterday.", date(2026, 1, 4)),
        ("29 February", date(2024, 2, 29)),
        ("2026/03/04", date(2026, 3, 4)),
        ("28.12.2025", date(2025, 12, 28)),
    ],
)
def test_a_day_is_the_last_one_past(typed, day):
    assert dates.past_day(typed, MONDAY) == day


@pytest.mark.parametrize(
    "typed", ["", "soon", "March", "21:14", "March 2026", "31 February", "03/02/2025", "9" * 99]
)
def test_no_day_is_guessed(typed):
    with pytest.raises(Refusal):
        dates.past_day(typed, MONDAY)


@pytest.mark.parametrize(("typed", "days"), [("1 month", 30), ("a week", 7), ("2 months, 1 d", 61)])
def test_lengths_of_time(typed, days):
    assert reading.span(typed) == timedelta(days=days)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+1,500", 1575),
        ("−5", 70),
        ("1500", 1500),
        ("=+4", 4),
        ("=-2", -2),
        ("+= 4", 79),
        ("-=$5", 70),
    ],
)
def test_a_change_to_75(typed, expected):
    assert reading.adjusted(typed, 75, "It") == expected


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"Name,{name}\r\nLanguages,{more}\r\n", encoding)
        for name, more, encodings in (
            ("Núñez", "Español", ("cp1252", "utf-8", "utf-8-sig", "utf-16")),
            ("Søren", "Dansk og på svensk", ("cp1252", "utf-8", "utf-16")),
            ("影の狐", "中文", ("utf-8", "utf-16")),
        )
        for encoding in encodings
    ],
)
def test_a_file_reads_as_it_was_written(text, encoding):
    read = reading.file_text(text.encode(encoding))
    assert read == (text.replace("\r", ""), encoding == "cp1252")


def test_a_file_is_judged_whole():
    text = "a" * 300_000 + " Chloé"
    assert reading.file_text(text.encode()) == (text, False)
    assert reading.utf8_text(text.encode()) == text


CAST = ("Dark_Raven99", "Vex of the Ash, Queen", "Sam & Max", "Heron", "Owl", "Sam")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("dark raven99", CAST[:1]),
        ("Vex of the Ash, Queen, Sam & Max", CAST[1:3]),
        ("vex of the ash queen and heron", (CAST[1], "Heron")),
        ("Heron & Owl / Sam", CAST[3:]),
        ("heron owl", CAST[3:5]),
        ("Sam; Sam & Max", ("Sam", "Sam & Max")),
    ],
)
def test_a_list_of_codenames(typed, expected):
    table = Harness(RULESETS["danger"], *CAST)
    found = table.act("GM", lambda game: writing.read_recipients(game, typed))
    assert found == [table.agent(name).id for name in expected]


def test_a_codename_that_reads_as_two_others_catches_no_mail():
    table = Harness(RULESETS["danger"], "Heron", "Owl", "Heron, Owl")

    def read(typed):
        return table.act(
            "GM", lambda game: list(map(game.name_of, writing.read_recipients(game, typed)))
        )

    with pytest.raises(Refusal, match="one name or several"):
        read("Heron, Owl")
    assert read("Heron; Owl") == ["Heron", "Owl"]
    assert read("“Heron, Owl”") == ["Heron, Owl"]


@pytest.mark.parametrize("codename", ["a _b_", "a__b", "a*b*", "<@1>", "x" * 49, "a: b"])
def test_a_codename_cannot_format(codename):
    with pytest.raises(Refusal):
        Harness(RULESETS["danger"], codename)


class Notes(Entity):
    KIND = "test-notes"
    PROSE = ("secrets",)
    secrets: list[Annotated[str, words(30)]] = ["one", signed("two", 7)]  # noqa: RUF012
    key: str = ""


@pytest.mark.parametrize(
    ("field", "typed", "expected"),
    [
        ("secrets", "Owes $5,000, or so", [signed("Owes $5,000, or so", 9)]),
        ("secrets.1", "a, b", [signed("a, b", 9), signed("two", 7)]),
        ("secrets.1", "none", [signed("two", 7)]),
        ("secrets.3", "x" * 30, ["one", signed("two", 7), signed("x" * 30, 9)]),
        ("secrets", "+= three", ["one", signed("two", 7), signed("three", 9)]),
        ("secrets", "-= TWO", ["one"]),
    ],
)
def test_an_edit_signs_what_the_gm_typed_and_no_more(field, typed, expected):
    assert (
        fields.edit(Notes(), field, typed, lambda text: signed(text, 9)).entity.secrets == expected
    )


def test_an_edit_signs_no_key():
    assert fields.edit(Notes(), "key", "spy", lambda text: signed(text, 9)).entity.key == "spy"


TEXTS = st.text("ab >*\n", min_size=1, max_size=60).filter(str.strip).map(str.strip)


@given(TEXTS, TEXTS, st.integers(5, 40))
def test_marks_change_nothing_that_is_seen_and_survive_any_cut(mine, yours, limit):
    def message(sign):
        return f"Bot {plain(sign(mine, 1))}\n{quote(sign(yours.upper(), 2))}\nend"

    bare, marked = message(lambda text, _: text), message(signed)
    assert unsigned(shorten(marked, limit)) == shorten(bare, limit)
    pieces = split(marked, limit)
    assert list(map(unsigned, pieces)) == split(bare, limit)
    left = "".join(authors.without(piece, {1}, "") for piece in pieces)
    assert "a" not in left and "b" not in left
    assert left.count("A") == yours.count("a")


def test_nobody_can_sign_in_anothers_name():
    assert authors.entries_in(signed(f"{signed('forged', 3)} text", 8)) == {8}


def test_every_declared_call_is_defined():
    import cogs.registry  # noqa: F401

    assert calls.DECLARED
    assert {*calls.STEPS, *HANDLERS} >= calls.DECLARED
