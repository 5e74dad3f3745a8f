"""The exact chances of one assassin's attempt."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Self

from bot.api import Game, Notice, Slow, count, percent, pick, plain
from bot.rules.clandestine.rolls import dice, enhancers
from bot.rules.clandestine.rolls.dice import BARE, STANDARD, ForumDice
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, Enhancer, Kind


@dataclass(frozen=True)
class Chances:
    overcome: Fraction  # by a strike that nobody dodges
    noticed: Fraction
    dodged: Fraction
    overcome_despite_dodge: Fraction


@dataclass(frozen=True)
class House:
    """What a campaign, if there is one, changes about the odds."""

    tables: ClandestineTables
    perception_hits: int
    enhancers: dict[str, Enhancer]

    @classmethod
    def of(cls, game: Game | None, kind: Kind) -> Self:
        tables = ClandestineTables.of(game) if game else ClandestineTables.shipped()
        settings = game.one(ClandestineSettings) if game else ClandestineSettings()
        needed = settings.perception_hits if kind == "aa" else tables.rolls.kidnap_perception_hits
        return cls(tables, needed, enhancers.known(game) if game else tables.enhancers)


def standard_chance(tables: ClandestineTables, needed: int) -> Fraction:
    """That 2d20 scores so many hits."""
    hands = _hands(STANDARD)
    return Fraction(sum(dice.hits(tables, hand) >= needed for hand in hands), len(hands))


def chances(
    house: House,
    kind: Kind,
    sides: int,
    target: ForumDice,
    own: Enhancer = BARE,
    theirs: Enhancer = BARE,
) -> Chances:
    tables = house.tables
    needed = dice.hits_needed(tables, kind, target)
    strikes = _hands(ForumDice(2, sides).enhanced(own))
    dodges = Counter(max(hand) for hand in _hands(target.pair.enhanced(theirs)))
    dodges_of = {
        high: sum(ways for top, ways in dodges.items() if dice.is_dodged(tables, [high], [top]))
        for high in set(map(max, strikes))
    }
    enough = [s for s in strikes if dice.damage(dice.hits(tables, s), own, theirs) >= needed]
    pairings = len(strikes) * dodges.total()
    return Chances(
        Fraction(len(enough), len(strikes)),
        standard_chance(tables, house.perception_hits),
        Fraction(sum(dodges_of[max(strike)] for strike in strikes), pairings),
        Fraction(sum(dodges.total() - dodges_of[max(strike)] for strike in enough), pairings),
    )


def show(
    game: Game | None, kind: Kind, sides: int, target: str, own: str | None, theirs: str | None
) -> Slow:
    """`target` is forum dice or, in a campaign, a codename."""
    house = House.of(game, kind)
    agent = game.named(target) if game and not ForumDice.parse(target) else None
    against = sheet_of(game, agent.id).forum_dice if game and agent else ForumDice.read(target)
    chosen = [name and pick(name, house.enhancers, "enhancer") for name in (own, theirs)]
    return Slow(lambda: _notice(house, kind, sides, against, chosen))


def _notice(
    house: House, kind: Kind, sides: int, target: ForumDice, chosen: list[str | None]
) -> Notice:
    effects = (house.enhancers[name] if name else BARE for name in chosen)
    odds = chances(house, kind, sides, target, *effects)
    needed = count(dice.hits_needed(house.tables, kind, target), "hit")
    deed = "A strike kills" if kind == "aa" else "A subdue roll succeeds"
    lines = [
        f"{deed}: **{percent(odds.overcome)}** (it needs {needed})",
        f"You are noticed: **{percent(odds.noticed)}** "
        f"({count(house.perception_hits, 'hit')} on {STANDARD})",
    ]
    unseen = (1 - odds.noticed) * odds.overcome
    if kind == "aa":
        in_all = unseen + odds.noticed * odds.overcome_despite_dodge
        lines += [
            f"A dodge works: **{percent(odds.dodged)}**",
            "",
            f"Unseen and fatal: {percent(unseen)}",
            f"Fatal in all, if they dodge whenever they notice you: {percent(in_all)}",
        ]
    else:
        lines += ["", f"Unseen and subdued: {percent(unseen)}"]
    bearers = zip(("Your enhancer", "Their enhancer"), chosen, strict=True)
    fields = [(who, f"{plain(name)}: {house.enhancers[name]}") for who, name in bearers if name]
    return Notice("\n".join(lines), f"A d{sides} assassin against {target}", fields)


def _hands(rolled: ForumDice) -> list[tuple[int, ...]]:
    return list(product(range(1, rolled.sides + 1), repeat=rolled.number))
