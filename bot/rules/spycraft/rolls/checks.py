"""One roll, and its arithmetic. Skills, attacks, saves and damage are all this."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from bot.api import GM, Agent, Game, Model, Words, effects, plain
from bot.rules.spycraft.combat import conditions
from bot.rules.spycraft.models import BookNumber
from bot.rules.spycraft.values import Dice

_TOUCHED: dict[str, effects.Touch] = {
    "skill": "checks",
    "attack": "attack",
    "save": "saves",
    "damage": "damage",
}
_TOLD = {
    "skill": ("failed", "succeeded"),
    "attack": ("missed", "hit"),
    "save": ("failed the save", "made the save"),
    "opposed": ("lost", "won"),
}


class Boost(Model):
    label: str
    faces: list[int]


class Check(Model):
    roller: str  # an agent's id, or GM for a machine
    label: Words
    kind: Literal["skill", "attack", "save", "damage"] = "skill"
    machine: Words = ""  # its name
    target: str = ""  # as the table knows them, where one card tells of several attacks
    dice: Dice = Dice(1, 20)
    parts: list[tuple[Words, int]] = Field(default_factory=list)
    from_book: list[tuple[str, BookNumber, int]] = Field(default_factory=list)  # so many times
    dc: int | None = None
    dc_parts: list[tuple[Words, int]] = Field(default_factory=list)  # effects that are in it
    dc_secret: bool = False
    tags: list[str] = Field(default_factory=list)  # by which an effect may be for it alone
    cover: str = ""  # the effect that the map gives its roller against this
    cap: int | None = None
    threat_from: int = 20
    error_to: int = 1
    error_cost: int = 1
    clockwork: bool = False
    uncritical: bool = False  # a critical would change nothing, so none is offered
    doubled: bool = False  # an action die spent on it rolls two
    untrained: bool = False
    open_ended: bool = False  # more is better even after a success
    blind_offer: bool = False  # secret, but its roller may buy the critical unseen
    vital: bool = False  # a player's life hangs on it, so a die is offered whatever they chose
    blocked: bool = False  # by a wall that players do not know of. To them it is any other miss.

    is_cast: bool = False
    faces: list[int] = Field(default_factory=list)
    boosts: list[Boost] = Field(default_factory=list)
    won: bool | None = None  # where it is opposed
    stands: bool = False  # its roller spends no more on it
    critical: bool = False
    error_judged: bool = False
    fumble: bool = False
    ruled: bool | None = None  # the GM decided it; for damage, no means none

    def add(self, label: str, amount: int) -> None:
        if amount:
            self.parts.append((label, amount))

    def add_from_book(self, label: str, number: BookNumber, times: int = 1) -> None:
        if times:
            self.from_book.append((label, number, times))

    @property
    def bonus(self) -> int:
        return self.dice.plus + sum(amount for _, amount in self.parts)

    @property
    def uncapped(self) -> int:
        return sum(self.faces) + self.bonus + sum(sum(boost.faces) for boost in self.boosts)

    @property
    def total(self) -> int:
        if self.kind == "damage":
            return 0 if self.ruled is False else max(1, self.uncapped)
        return self.total_with(0)

    def total_with(self, more: int) -> int:
        total = self.uncapped + more
        return min(total, self.cap) if self.cap and not self._high else total

    @property
    def succeeded(self) -> bool:
        if self.ruled is not None:
            return self.ruled
        if self.fumble or self.blocked or self.won is False:
            return False
        return self.dc is None or self.total >= self.dc

    @property
    def threat(self) -> bool:
        return self._high and self.succeeded

    @property
    def error(self) -> bool:
        low = self._ranged and self.faces[0] <= self.error_to
        return low and not (self._high or self.ruled)

    @property
    def worth_boosting(self) -> bool:
        if self.kind == "damage":
            return not self.boosts
        if self.cap and not self._high and (self.total >= self.cap or (self.dc or 0) > self.cap):
            # A secret DC above the cap must not show in the buttons.
            return self.dc_secret and self.total < self.cap
        return self.open_ended or not self.succeeded or (self.dc is None and self.won is None)

    @property
    def _ranged(self) -> bool:
        return self.kind in ("skill", "attack")

    @property
    def _high(self) -> bool:
        return self._ranged and self.faces[0] >= self.threat_from

    def working(self) -> str:
        number, sides, _ = self.dice
        dice = f"{number if number > 1 else ''}d{sides} ({_listed(self.faces)})"
        terms = [dice] if number else []
        terms += added([("", self.dice.plus), *self.parts])
        terms += [f"+ {boost.label} ({_listed(boost.faces)})" for boost in self.boosts]
        capped = f"{self.uncapped}, capped at " if 0 < self.total < self.uncapped else ""
        return f"{' '.join(terms).removeprefix('+ ')} = {capped}"

    def ranges(self) -> str:
        notes = ["untrained"] if self.untrained else []
        notes += [f"threat {self.threat_from}–20"] if self.threat_from < 20 else []
        notes += [f"error 1–{self.error_to}"] if self.error_to > 1 else []
        return f" ({', '.join(notes)})" if notes else ""

    def story(self) -> str:
        """What its roller did, in plain words. Empty where there was nothing to beat."""
        if self.kind == "damage":
            return f"rolled {self.total} damage" if self.total else "did no damage"
        if self.fumble:
            return "fumbled" if self.kind == "attack" else "failed disastrously"
        if self.dc is None and self.won is None and self.ruled is None:
            return ""
        lost, won = _TOLD["opposed" if self.won is not None else self.kind]
        if self.succeeded:
            return f"{won} brilliantly" if self.critical else won
        return f"{lost} badly" if self.error else lost

    def verdict(self) -> str:
        attack = self.kind == "attack"
        if self.kind == "damage":
            return "waived by the GM" if self.ruled is False else ""
        if self.critical and self.succeeded:
            return "critical hit" if attack else "critical success"
        if self.fumble:
            return "critical failure"
        words = []
        if self.won is not None:
            words.append("wins" if self.succeeded else "loses")
        elif self.dc is not None or self.ruled is not None:
            words.append((("miss", "hit") if attack else ("failure", "success"))[self.succeeded])
        notes = {
            "by the GM's ruling": self.ruled is not None,
            "threat": self.threat,
            "error": self.error,
        }
        return ", ".join(words + [note for note, applies in notes.items() if applies])


def weigh(first: Check, second: Check) -> None:
    """Decide an opposed check. A tie goes to the higher bonus, then to the second."""
    one, other = ((not each.fumble, each.total, each.bonus) for each in (first, second))
    ahead = one > other
    first.won, second.won = ahead and not first.fumble, not ahead and not second.fumble


def added(parts: Iterable[tuple[str, int]]) -> list[str]:
    return [
        f"{'−' if amount < 0 else '+'} {abs(amount)} {plain(label)}".strip()
        for label, amount in parts
        if amount or label
    ]


def _listed(faces: list[int]) -> str:
    return ", ".join(map(str, faces))


def roll_dice(game: Game, check: Check) -> None:
    """Once for each check: it keeps its faces while it waits, or when it is judged again."""
    if check.faces or check.is_cast:
        return
    if check.roller != GM and not check.machine:
        roller = game.need(Agent, check.roller)
        check.parts += conditions.terms(game, roller, _TOUCHED[check.kind], check.tags, check.cover)
    check.faces, check.is_cast = game.dice.pool(check.dice.number, check.dice.sides), True
