"""Blocks and moderators' restraints. The mechanisms honour them, so no game has to."""

from dataclasses import dataclass
from datetime import datetime

from bot.rules.kernel import accounts
from bot.rules.kernel.calls import declare
from bot.rules.kernel.entities import Entity

OFF_THE_RECORD = "off-the-record"  # a topic: no dossier or export tells whose step it was
REPORT_ABUSE = declare("safety.flag")  # it looks into stored letters, so a cog answers


@dataclass(frozen=True)
class Author:
    """Who made a journal entry."""

    user_id: int | None
    agent_id: str | None
    is_gm: bool


class Block(Entity):
    """It is kept once it is lifted: words that came to light then would show whom it covered."""

    KIND = "block"
    HOUSEKEEPING = True
    by: int | None  # None once they are forgotten
    agent_id: str  # the codename that they named, whoever plays it
    codename: str  # for their list, should that agent be deleted
    account: str  # its player then, as a keyed hash, which outlasts their erasing
    since: int  # journal entries
    until: int | None = None

    def covers(self, author: Author) -> bool:
        """The GM's own voice is never covered, or blocking an NPC would show what it is."""
        if author.agent_id == self.agent_id:
            return True
        return not author.is_gm and accounts.is_of(self.account, author.user_id)

    def stood_at(self, entry: int) -> bool:
        return self.since < entry and (self.until is None or entry < self.until)


class Restraint(Entity):
    """A moderator has muted or removed a person or, with no account, paused the campaign."""

    KIND = "restraint"
    HOUSEKEEPING = True
    EXPORTED = False
    at: datetime
    account: str = ""  # a keyed hash, so that being forgotten is no way back in
    removed: bool = False
    report_id: str = ""

    def holds(self, user_id: int | None) -> bool:
        return accounts.is_of(self.account, user_id) if self.account else user_id is not None

    @property
    def reason(self) -> str:
        if self.removed:
            return "A moderator has removed you from this campaign."
        deed = "muted you in" if self.account else "paused"
        return f"A moderator has {deed} this campaign, and only a moderator can lift that."
