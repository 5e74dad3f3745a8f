"""Exact odds, from following the roll itself through every face of its attribute die."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from bot.api import Game, Refusal, echo, fold, percent
from bot.rules.topsecret.combat import stance
from bot.rules.topsecret.rolls import attempts, dice, tension
from bot.rules.topsecret.rolls.dice import HIGHEST_TENSION, LUCKY, Lean
from bot.rules.topsecret.sheet import own_sheet
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, TopSecretSettings, TopSecretTables

TRACK = range(LUCKY, HIGHEST_TENSION + 1)
LEANS: dict[Lean, str] = {"plain": "Plain", "impaired": "Impaired", "fortune": "With Fortune"}


class _NeedsAFace(Exception):
    pass


def _every_way(
    sides: int, lean: Lean, most_bursts: int, faces: tuple[int, ...] = ()
) -> Iterator[tuple[int, Fraction]]:
    left = list(faces)

    def scripted(_sides: int) -> int:
        if not left:
            raise _NeedsAFace
        return left.pop(0)

    try:
        total = dice.throw(scripted, sides, (), lean, most_bursts).total
    except _NeedsAFace:
        for face in range(1, sides + 1):
            yield from _every_way(sides, lean, most_bursts, (*faces, face))
    else:
        yield total, Fraction(1, sides ** len(faces))


@cache
def _attribute_die(sides: int, lean: Lean, most_bursts: int) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = {}
    for total, share in _every_way(sides, lean, most_bursts):
        chances[total] = chances.get(total, 0) + share
    return chances


def chance(
    attribute: int, others: Sequence[int], lean: Lean, target: int, most_bursts: int = 1
) -> Fraction:
    return _chance(attribute, tuple(others), lean, target, most_bursts)


@lru_cache(maxsize=4096)
def _chance(
    attribute: int, others: Sequence[int], lean: Lean, target: int, most_bursts: int
) -> Fraction:
    sums = Counter(map(sum, product(*(range(1, sides + 1) for sides in others))))
    wins = (
        share * sum(ways for rest, ways in sums.items() if dice.succeeds(first + rest, target))
        for first, share in _attribute_die(attribute, lean, most_bursts).items()
    )
    return sum(wins, Fraction()) / sums.total()


@dataclass(frozen=True)
class Query:
    attribute: int
    others: tuple[int, ...]
    target: int
    most_bursts: int
    bonus: int = 0  # from the asker's effects

    @property
    def title(self) -> str:
        thrown = " + ".join(f"d{sides}" for sides in (self.attribute, *self.others))
        return f"{thrown} {self.bonus:+} from effects".replace("-", "−") if self.bonus else thrown

    def chance(self, lean: Lean, target: int) -> Fraction:
        return chance(self.attribute, self.others, lean, target - self.bonus, self.most_bursts)

    def answer(self) -> str:
        lines = (f"{LEANS[lean]}: **{percent(self.chance(lean, self.target))}**" for lean in LEANS)
        return "\n".join(lines)

    def over_the_track(self) -> dict[str, list[Fraction]]:
        return {LEANS[lean]: [self.chance(lean, target) for target in TRACK] for lean in LEANS}


def query(
    game: Game | None, attribute: str, tradecraft: str, asset: str, target: int | None
) -> Query:
    """Anyone may give dice. An agent may also give names from their sheet, with its effects."""
    sheet = own_sheet(game) if game else None
    tables = TopSecretTables.of(game) if game else TopSecretTables.shipped()
    settings = game.one(TopSecretSettings) if game else TopSecretSettings()

    def own(typed: str, names: Sequence[str], what: str) -> int:
        if sides := dice.sides_of(typed):
            return sides
        if sheet and fold(typed) in map(fold, names):
            return sheet.die(fold(typed))
        raise Refusal(f"Give the {what} as a die: d4, d6, d8, d10 or d12, not {echo(typed)}.")

    first = own(attribute, ATTRIBUTES, "attribute")
    second = own(tradecraft, TRADECRAFTS, "tradecraft")
    third = attempts.read_extra(tables, sheet, asset, any_die=True)
    others = (second, third.sides) if third else (second,)
    target = target or (tension.level(game) if game else LUCKY)
    effects = []
    if game and game.agent and not dice.sides_of(attribute):
        effects = stance.modifiers(game, game.agent, "checks", (attribute, tradecraft))
    return Query(first, others, target, settings.most_bursts, sum(each.amount for each in effects))
