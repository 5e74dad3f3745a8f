"""What things cost, in points and in dollars."""

from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.tables import Build, CrossesTables


def skill_cost(tables: CrossesTables, key: str, level: int) -> int:
    """Of that one level, on top of those below it."""
    return tables.skills[key].points * level


def item_points(tables: CrossesTables, key: str) -> int:
    return -(-tables.items[key].price // tables.dollars_per_point)


def spent(tables: CrossesTables, build: Build | SpySheet) -> int:
    skills = sum(
        skill_cost(tables, key, level)
        for key, top in build.skills.held().items()
        for level in range(1, top + 1)
    )
    return skills + sum(item_points(tables, key) * n for key, n in build.items.held().items())


def budget(tables: CrossesTables, sheet: SpySheet) -> int:
    taken = sheet.disadvantages.held().items()
    return tables.points + sum(tables.disadvantages[key].points * level for key, level in taken)


def left(tables: CrossesTables, sheet: SpySheet) -> int:
    return budget(tables, sheet) - spent(tables, sheet)


def starting_cash(tables: CrossesTables, sheet: SpySheet) -> int:
    return max(0, left(tables, sheet)) * tables.dollars_per_point


def price(tables: CrossesTables, sheet: SpySheet, key: str) -> int:
    discount = tables.black_market_percent if sheet.skills.black_market else 0
    return -(-tables.items[key].price * (100 - discount) // 100)


def gain(tables: CrossesTables, sheet: SpySheet, dollars: int) -> int:
    bonus = tables.financial_intelligence_percent if sheet.skills.financial_intelligence else 0
    return dollars * (100 + bonus) // 100
