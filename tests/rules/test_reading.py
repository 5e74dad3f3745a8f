from datetime import timedelta
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from bot.rules.features.gm import fields
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import span, whole_number
from bot.rules.kernel.text import quote


@pytest.mark.parametrize("typed", ["5000", "5,000", " $5 000 ", "５０００", "5’000", "+5000."])
def test_whole_numbers(typed):
    assert whole_number(typed, "It") == 5000


@pytest.mark.parametrize("typed", ["5.000", "5,00", "five", "", "1e3", "9" * 40])
def test_doubtful_numbers_are_refused(typed):
    with pytest.raises(Refusal, match="whole number"):
        whole_number(typed, "It")


@pytest.mark.parametrize("typed", ["36h", "1.5 Days", "1 day, 12 hours", "1d and 720 min."])
def test_lengths_of_time(typed):
    assert span(typed) == timedelta(hours=36)


@given(st.text())
def test_every_line_of_a_quotation_is_quoted(text):
    assert all(line.startswith("> ") for line in quote(text).splitlines())


class Gun(Model):
    shots: int = Field(default=6, ge=0)


class Sample(Entity):
    die: Literal["d4", "d6"] = "d4"
    limit: int | None = None
    awake: bool = True
    motto: str = ""
    languages: list[str] = Field(default_factory=list)
    ranks: dict[str, int] = Field(default_factory=dict)
    guns: list[Gun] = Field(default_factory=lambda: [Gun(), Gun()])


@pytest.mark.parametrize(
    ("field", "typed", "expected"),
    [
        ("Die", " D6", {"die": "d6"}),
        ("limit", "1,200", {"limit": 1200}),
        ("awake", "No", {"awake": False}),
        ("motto", "Trust, Nobody", {"motto": "Trust, Nobody"}),
        ("languages", "French; Old Norse,", {"languages": ["French", "Old Norse"]}),
        ("ranks", "Blend: 3, notice=1", {"ranks": {"blend": 3, "notice": 1}}),
        ("ranks.Blend", "2", {"ranks": {"blend": 2}}),
        ("guns.2.shots", "0", {"guns": [Gun(), Gun(shots=0)]}),
        ("guns", "none", {"guns": []}),
    ],
)
def test_any_kind_of_field_can_be_edited(field, typed, expected):
    assert fields.edit(Sample(), field, typed).entity == Sample(**expected)


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("die", "d8", "'d4' or 'd6'"),
        ("shots", "1", "guns.1.shots or guns.2.shots"),
        ("guns.1.shots", "-99", "greater than or equal"),
        ("guns.1.colour", "red", "cannot be"),
        ("id", "other", "no field"),
    ],
)
def test_a_bad_edit_names_its_cause(field, typed, reason):
    with pytest.raises(Refusal, match=reason):
        fields.edit(Sample(), field, typed)
