"""A report, and who has asked for a pause. Neither is exported, since a GM reads an export."""

from datetime import datetime

from pydantic import Field

from bot.rules.kernel import accounts
from bot.rules.kernel.authors import Words
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File
from bot.rules.kernel.safety import OFF_THE_RECORD


class Complaint(Entity):
    """A report of abuse. Crosses has reports of its own."""

    KIND = "abuse-report"
    HOUSEKEEPING = LASTS = True
    EXPORTED = False
    at: datetime
    by: int | None  # None once they are forgotten, like `sender`
    text: Words
    evidence: list[tuple[Words, Words]] = Field(default_factory=list)  # titles and texts
    files: list[File] = Field(default_factory=list)
    sender: int | None = None
    account: str = ""  # the sender's keyed hash, which outlasts their erasing
    for_moderators: bool = False
    raised: bool = False  # they have been alerted
    gm_has_it: bool = False
    closed: bool = False
    trail: list[str] = Field(default_factory=list)  # what moderators have done with it

    @property
    def awaits_moderators(self) -> bool:
        return self.for_moderators and not self.closed

    def concerns(self, game: Game, user_id: int | None) -> bool:
        """One that went past the GM stays from them, though they moderate the server too."""
        went_past = user_id in game.campaign.gms and not self.gm_has_it and user_id != self.by
        return went_past or accounts.is_of(self.account, user_id)


class Pauses(Entity):
    """When a person last asked for one. It is under their Discord ID."""

    KIND = "safety-pauses"
    HOUSEKEEPING = LASTS = True
    EXPORTED = False
    at: list[datetime] = Field(default_factory=list)


def has_company(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("A solo game has nobody else in it, and waits for as long as you like.")


def outside_play(game: Game) -> None:
    """This is no move: anyone can do it at any time, and no undo or debrief has it."""
    game.allow("paused", "ended")
    game.is_between_us = True
    game.topics.add("final")
    game.skip_log()


def off_the_record(game: Game) -> None:
    """Nor does the GM's log say whose deed it was."""
    outside_play(game)
    game.topics.add(OFF_THE_RECORD)
    game.agent = None
