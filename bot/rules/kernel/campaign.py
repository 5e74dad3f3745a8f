"""A campaign and the agents in it."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from pydantic import Field

from bot.rules.kernel.entities import Entity

__all__ = ["OVERHEARD", "SOLO_MOVE", "InHand", "Mirror", "Room"]
Status: TypeAlias = Literal["running", "paused", "ended"]
Stranded: TypeAlias = Literal["", "waiting", "expired"]
View: TypeAlias = Literal["", "public", "everything"]  # a spectator's
GM = "GM"  # stands for the GMs wherever an agent's id could
SOLO_TABLE = 1  # in place of a channel: what is said there goes to the player's DMs
SOLO_MOVE = timedelta(hours=1)  # what one move takes on a solo game's clock
# Topics that the shared mechanisms give a meaning.
PRIVATE = "private"  # between a GM and one player, or in a private room: not for the debrief
CONFIDED = "confided"  # what was typed is private, and what came of it is not
PREPARATION = "preparation"  # the debrief tells what came of it, and not the step itself
NOTES = "notes"  # a player's own, which no debrief tells
OVERHEARD = "overheard"  # talk in a room: no step for undo


class Campaign(Entity):
    KIND = "campaign"
    TOPIC = "campaign"
    name: str
    ruleset: str
    guild_id: int
    table_id: int
    gms: list[int]
    former_gms: list[int] = Field(default_factory=list)
    status: Status = "running"
    stopped_at: datetime | None = None
    time_paused: timedelta = timedelta()
    package: str = ""  # which provided its game, to name if that goes missing
    absent_gm: int | None = None  # the last GM, who left the server and may come back
    run_by_bot: bool = False  # it has no GM, and the GM's copies stay sealed
    solo: bool = False  # one person's, in their DMs. Its clock stands still between their moves.
    closing: bool = False  # it has ended, and its cards or its debrief are not yet seen to
    stranded: Stranded = ""  # the bot is out of its server. Once expired, it is deleted.
    season: int = 1
    season_began: int = 0  # the journal's entry. Undo, casebooks and the debrief stop there.

    def alarm_for(self, due: datetime | None) -> datetime | None:
        """When the real clock comes to that moment of this one's, if it will by itself."""
        if due is None or self.status != "running":
            return None
        real = due + self.time_paused
        return None if self.stopped_at and real > self.stopped_at else real


class Agent(Entity):
    KIND = "agent"
    codename: str
    user_id: int | None = None  # None for an NPC
    status: Literal["active", "dead", "left"] = "active"
    hidden: bool = False  # an NPC whom players can neither list nor name
    died: bool = False  # before their player left, so that joining again is no resurrection
    barred: bool = False  # the GM removed their player, who may not join again
    barred_account: str = ""  # a keyed hash of that player's ID, once they are forgotten
    away: bool = False  # their player has said so with /away
    consented_at: datetime | None = None
    taken_over_at: datetime | None = None  # by a substitute
    seat: int = 0  # tells apart the living characters of one person; the first has 0
    # Cards in their player's DMs, for as long as the button on each holds good.
    away_card: str = ""
    start_over_card: str = ""

    @property
    def is_npc(self) -> bool:
        return self.user_id is None

    @property
    def in_play(self) -> bool:
        return self.status == "active"

    def own_card(self, card: str) -> str:
        """Two characters share their player's DMs, and must not edit each other's messages."""
        return f"{card}@{self.id}" if card and self.seat else card


class InHand(Entity):
    """Of a person's characters, the one whom their commands are for. It is under that id."""

    KIND = "in-hand"
    HOUSEKEEPING = True


class Visitor(Entity):
    """Someone known here who has no agent. Knowing them is what lets them be erased."""

    KIND = "visitor"
    user_id: int | None  # None once they are forgotten
    codename: str = ""  # under which they are asking to join
    consented_at: datetime | None = None
    offered: str = ""  # the agent whom the GM has asked them to take over
    card: str = ""  # of that invitation
    played: list[str] = Field(default_factory=list)  # the agents whom others have taken over
    founded: bool = False  # they made this campaign, which the bot runs
    watches: View = ""
    asks_to_watch: View = ""
    turned_away_at: datetime | None = None  # as a spectator
    saw_everything: str = ""  # a keyed hash of their ID, which outlasts their erasing


class Mirror(Entity):
    """Where the GMs' copies go."""

    KIND = "mirror"
    channel_id: int = 0
    by_dm_to: int | None = None
    accepted_readers: list[int] = Field(default_factory=list)
    may_be_emptied: bool = False  # the GM has agreed to that, should a player be able to read it
    is_empty: bool = False

    def move_to(self, channel_id: int) -> None:
        self.channel_id, self.by_dm_to, self.accepted_readers = channel_id, None, []
        self.may_be_emptied = self.is_empty = False


class Room(Entity):
    """A channel or thread in which there has been play, as last seen. Its id is Discord's."""

    KIND = "room"
    HOUSEKEEPING = True
    readers: list[int] | None = None  # the players who can open it; None if anyone can
    private: bool = False  # it shuts out someone whom the table lets in
    surveyed: bool = True  # if not, the journal is all that can tell who read it
    lost: bool = False  # deleted, or left behind by an import


class DeskCard(Entity):
    """The pinned count in the GM channel, and when what waits next needs a look."""

    KIND = "desk-card"
    HOUSEKEEPING = True
    shown: int | None = None
    mentioned_at: datetime | None = None
    due: datetime | None = None


class Trouble(Entity):
    """A delivery problem that the GMs were told of, so that they are told once."""

    KIND = "trouble"
    text: str = ""
