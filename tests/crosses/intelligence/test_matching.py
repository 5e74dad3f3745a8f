"""What a bug hears, and what a search finds."""

import pytest

from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.intelligence.matching import mentions


@pytest.mark.parametrize(
    ("text", "name", "named"),
    [
        ("What of OWL’s trip?", "Owl", True),
        ("_owl_", "Owl", True),
        ("O.W.L.", "Owl", True),
        ("a bowl of owls", "Owl", False),
        ("ask red-fox", "Red Fox", True),
        ("a red box", "Red Fox", False),
        ("agent 0071", "007", False),
        ("梟は誰だ", "梟", True),
        ("Find Who?! (Me) now", "Who?! (Me)", True),
        ("is dark raven 99 here", "Dark_Raven99", True),
    ],
)
def test_naming_a_codename(text, name, named):
    assert mentions(text, name) is named


@pytest.mark.parametrize(
    ("query", "keywords", "found"),
    [
        ("crates at the docks", ("crate", "dock"), True),
        ("a crate", ("crates",), True),
        ("ferries", ("ferry",), True),
        ("BOXES", ("box",), True),
        ("the ferryman", ("ferrymen",), True),
        ("war heads", ("warhead",), True),
        ("manifest", ("crate",), True),
        ("smugglers", ("crate",), True),
        ("kgb", ("crate",), True),
        ("what is the news from Oslo", ("crate",), False),
        ("a crater in the docket", ("crate", "dock"), False),
        ("it is", ("I",), False),
    ],
)
def test_a_search_finds_plurals_and_the_words_of_a_title(query, keywords, found):
    entry = Entry(title="The smuggler’s manifest, from the KGB", keywords=keywords)
    assert bool(entry.score(query)) is found


def test_a_title_outranks_a_keyword_and_that_a_titles_word():
    entries = [Entry(title="Night ferry"), Entry(title="Log", keywords=("ferry",))]
    entries.append(Entry(title="Night steward"))
    first, second, third = (entry.score("the night ferry") for entry in entries)
    assert first > second > third > 0
