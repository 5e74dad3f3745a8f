"""A chase or a hack, as it is stored."""

from typing import Literal

from pydantic import Field

from bot.api import Call, Entity, Model, Words
from bot.rules.spycraft.conflicts.rides import Ride
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.tables import Strategy

PREDATOR, PREY = 0, 1


class Side(Model):
    check: Check  # rolled afresh each round
    strategies: dict[str, Strategy]
    sealed: str = ""
    edge: int = 0
    lapsed: bool = False  # their last strategy was drawn for them
    ride: Ride = Field(default_factory=Ride)  # in a chase

    @property
    def aboard(self) -> list[str]:
        return [self.check.roller, *self.ride.passengers]


class Conflict(Entity):
    KIND = "spycraft-conflict"
    TOPIC = "conflict"
    kind: Literal["chase", "hack"]
    opening: Action  # each round is told to the same audience
    sides: list[Side]
    lead: int
    escape: int
    feet: int = 0  # for each point of lead
    skill: Words = "Drive"  # of a chase
    round: int = 0
    endings: tuple[Call, Call]  # the stage that follows the predator's win, and the prey's
    action_id: str = ""  # the round that is being rolled

    @property
    def rollers(self) -> list[str]:
        return [side.check.roller for side in self.sides]
