"""The numbers, against tables written out from the rulebook."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.rules.crosses import contests, points, tally
from bot.rules.crosses.database import Entry
from bot.rules.crosses.goods import Goods, read_goods
from bot.rules.crosses.matching import mentions
from bot.rules.crosses.sheet import Disadvantages, Items, Skills, SpySheet
from bot.rules.crosses.tables import CrossesTables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text

TABLES = CrossesTables.shipped()
PAIRS = [(0, 9), (1, 8), (2, 7), (3, 6), (4, 5)]
FAIL, WIN = ("failure", 0), ("success", 0)
# By difference, 0 to 15: what happens, and the level of the crossing.
RULEBOOK = {
    "combat": [("file-exposed", 5)] + [("exposed", 5)] * 2 + [FAIL] * 3 + [WIN] * 10,
    "hack": [("exposed", 3)] * 2 + [FAIL] * 3 + [WIN] * 11,
    "confuse": [("exposed", 2)] * 5 + [WIN] * 11,
    "theft": [("exposed", 3)] * 2 + [FAIL] * 3 + [WIN] * 3 + [("clean-sweep", 0)] * 8,
}
OPPOSED = {
    "combat": ("assassin", "defense"),
    "hack": ("hacker", "anti_hack"),
    "confuse": ("mind_power", "mind_power"),
    "theft": ("theft", "anti_theft"),
}


def difference(attack, defence, attack_skill, defence_skill):
    """As the rulebook has it: one number is moved away, then the other is moved after it."""
    attack += attack_skill if attack >= defence else -attack_skill
    for _ in range(defence_skill):
        defence += (attack > defence) - (attack < defence)
    return abs(attack - defence)


@pytest.mark.parametrize("kind", RULEBOOK)
def test_every_pair_and_skill_level(kind):
    attack_skill, defence_skill = OPPOSED[kind]
    for high, low in product(range(7), repeat=2):
        levels = contests.skill_levels(
            kind, Skills(**{attack_skill: high}), Skills(**{defence_skill: low})
        )
        for attack, pair in product(range(10), PAIRS):
            for defence in pair:
                got = contests.outcome(TABLES, kind, contests.margin(attack, defence, *levels))
                expected = RULEBOOK[kind][difference(attack, defence, high, low)]
                assert (got.result, got.crosses) == expected, (attack, defence, high, low)


def test_a_hack_meets_the_closer_number():
    for attack, (low, high) in product(range(10), PAIRS):
        assert contests.closer((low, high), attack) == (low if attack <= 4 else high)


@pytest.mark.parametrize(
    ("profession", "cost"),
    [("assassin", 9), ("hacker", 7), ("merchant", 6), ("informant", 9), ("thief", 10)],
)
def test_required_points(profession, cost):
    assert points.spent(TABLES, TABLES.professions[profession].required) == cost


def test_costs_and_bonuses():
    prices = {key: item.price // 1000 for key, item in TABLES.items.items()}
    assert list(prices.values()) == [4, 10, 1, 10, 3, 2, 5, 2]
    assert list(prices) == list(Items.model_fields)
    assert points.spent(TABLES, SpySheet(skills=Skills(mafia_connection=True, anti_theft=2))) == 7
    bonuses = {"brash": 3, "bad_cover": 2, "loud_mouth": 4, "too_slow": 3, "over_cautious": 1}
    for key, bonus in bonuses.items():
        assert (
            points.budget(TABLES, SpySheet(disadvantages=Disadvantages(**{key: 1}))) == 25 + bonus
        )
    merchant = SpySheet(skills=TABLES.professions["merchant"].required.skills)
    assert points.price(TABLES, merchant, "wire_tap") == 3000
    assert points.gain(TABLES, merchant, 8000) == 10000


@pytest.mark.parametrize(
    ("fast", "cautious", "needed"), [(0, 0, 5), (4, 0, 1), (0, 3, 8), (2, 1, 4)]
)
def test_crosses_needed_to_strike(fast, cautious, needed):
    flaws = Disadvantages(over_cautious=cautious)
    assert tally.threshold(SpySheet(skills=Skills(fast_acting=fast), disadvantages=flaws)) == needed


@pytest.mark.parametrize(
    "typed",
    [
        "$2,000, 2 wire taps, computer",
        "2000;WIRE-TAP x2;a Computer.",
        "2k + wire tap ×2 and computer",
        "computer,2 000 dollars,wiretap,wire tap",
        "＄2,000\n2x wire‑tap\ncomputer",
    ],
)
def test_goods_as_people_type_them(typed):
    assert read_goods(typed) == Goods(cash=2000, items={"wire_tap": 2, "computer": 1})


@pytest.mark.parametrize(
    "typed",
    ["-5", "$0", "2.000", "2,00", "1,50, computer", "0 computers", "100 computers", "a pony", "$"],
)
def test_unclear_goods_are_refused(typed):
    with pytest.raises(Refusal):
        read_goods(typed)


@given(st.text("0123456789 ,.$-kx+computer", max_size=30))
def test_goods_are_never_negative(typed):
    try:
        goods = read_goods(typed)
    except Refusal:
        return
    assert goods.cash >= 0
    assert all(number > 0 for number in goods.items.values())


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
            assert any(Entry(**dict(entry)).score(query) for entry in story.entries), query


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


@pytest.mark.parametrize("name", ["Dark_Raven99", "Vex of the Ash, Queen", "Sam & Max", "x" * 48])
def test_a_story_may_use_any_codename(name):
    tables = CrossesTables.read(shipped_text("crosses.toml").replace('"Amber"', f'"{name}"'))
    assert name in tables.starter.codenames
