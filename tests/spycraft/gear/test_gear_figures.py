"""Money and gear, against values worked from the house rules and our rulings."""

import pytest

from bot.rules.spycraft.gear import funds, inventory, outfitting
from bot.rules.spycraft.gear.items import Item
from tests.spycraft.playing import TABLES, enter, sheet, team


def test_each_class_has_its_specialties():
    found = {name: " ".join(sorted(row.specialties)) for name, row in TABLES.classes.items()}
    assert found == {
        "Advocate": "resource tradecraft",
        "Explorer": "security",
        "Faceman": "tradecraft",
        "Hacker": "electronics",
        "Intruder": "gadget",
        "Pointman": "electronics gadget resource security tradecraft vehicle weapon",
        "Scientist": "electronics gadget",
        "Scout": "security weapon",
        "Sleuth": "resource",
        "Snoop": "electronics tradecraft",
        "Soldier": "weapon",
        "Wheelman": "vehicle",
    }


def test_spending_cash_is_tenfold_on_a_mission():
    assert funds.allowance(TABLES.money, 3, on_mission=False) == 900
    assert funds.allowance(TABLES.money, 3, on_mission=True) == 9_000


def test_power_ratings_are_half_a_level_or_a_third():
    bug = Item(name="Bug", category="surveillance")
    assert inventory.power_rating(TABLES, sheet("Hacker", level=11), bug) == 5
    assert inventory.power_rating(TABLES, sheet("Faceman", level=11), bug) == 3
    laptop = Item(name="Laptop", category="electronics", package="intrusion")
    assert (
        inventory.computer_power(TABLES, sheet("Hacker", level=5, gear=[laptop]), "intrusion") == 3
    )


@pytest.mark.parametrize(
    ("tuning", "note", "save"),
    [
        ("fast", "fast, Acceleration 5, Top Speed 180, Damage Save +7", 7),
        ("tough", "tough, Acceleration 4, Top Speed 150, Damage Save +11", 11),
    ],
)
def test_tuning_a_vehicle(tuning, note, save):
    table = team("Heron")
    enter(table, "Heron", "Wheelman")
    table.act("Heron", lambda game: outfitting.take_vehicle(game, "Van", tuning, "", 4, 150, 7))
    van = table.sheet("Heron").gear[-1]
    assert (van.note, van.damage_save) == (note, save)
