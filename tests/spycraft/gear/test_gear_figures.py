"""Money and gear, against values worked from the house rules and our rulings."""

from bot.rules.spycraft.gear import funds, inventory, outfitting
from bot.rules.spycraft.gear.items import Item
from tests.spycraft.playing import TABLES, sheet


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


def test_tuning_a_vehicle():
    base = outfitting.Ratings(acceleration=4, top_speed=150, damage_save=7)
    assert [outfitting.tuned(TABLES.vehicles, how, base) for how in ("fast", "tough")] == [
        "fast, Acceleration 5, Top Speed 180, Damage Save +7",
        "tough, Acceleration 4, Top Speed 150, Damage Save +11",
    ]
