"""The tables, and the story in them."""

import pytest
from pydantic import ValidationError

from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.intelligence.matching import Query
from bot.rules.crosses.tables import CrossesTables
from bot.rules.kernel.ruleset import shipped_text

TABLES = CrossesTables.shipped()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\nbrash =", "\nbold ="),
        ("{ skills = { theft = 3 } }", "{ skills = { juggling = 3 } }"),
        ('margin = 0, result = "file-exposed"', 'margin = 2, result = "file-exposed"'),
        ('"American"', '"british"'),
        ("price = 4000", "price = -1"),
        ('target = "cleaner"', 'target = "butler"'),
        ('title = "Villa Sorel"', 'title = "HALCYON freight"'),
        ('"Amber"', '"*Amber*"'),
    ],
)
def test_broken_tables_are_refused(old, new):
    with pytest.raises(ValidationError):
        CrossesTables.read(shipped_text("crosses.toml").replace(old, new))


def test_every_starter_lead_finds_an_entry():
    story = TABLES.starter
    assert (len(story.missions), len(story.entries), len(story.npcs)) == (6, 20, 3)
    for job in story.missions.values():
        for query in job.leads.removeprefix("Search ").split(".")[0].split(", then "):
            assert any(
                Entry(title=entry.title, keywords=entry.keywords).score(Query(query))
                for entry in story.entries
            ), query


@pytest.mark.parametrize("name", ["Dark_Raven99", "Vex of the Ash, Queen", "Sam & Max", "x" * 48])
def test_a_story_may_use_any_codename(name):
    tables = CrossesTables.read(shipped_text("crosses.toml").replace('"Amber"', f'"{name}"'))
    assert name in tables.starter.codenames
