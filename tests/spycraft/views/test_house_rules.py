"""`/spycraft rule`."""

from bot.rules.spycraft import house_rules


def test_every_numbered_house_rule_is_explained():
    chapters = {1: (1, 3, 4), 2: range(1, 11), 3: [1], 4: range(1, 13), 5: range(1, 6)}
    numbers = [f"{c}.{n}" for c, rules in {**chapters, 6: range(1, 5)}.items() for n in rules]
    assert [rule.number for rule in house_rules.rules().values()] == numbers
    assert [house_rules.explain(number).title.split()[0] for number in numbers] == numbers
