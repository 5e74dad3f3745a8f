"""Which campaign a channel or a person belongs to, and when each next needs the clock."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Self

from pydantic import Field

from bot.rules import registry
from bot.rules.features.safety.models import Complaint
from bot.rules.kernel.campaign import (
    Agent,
    Campaign,
    DeskCard,
    Mirror,
    Room,
    Status,
    Stranded,
    Trouble,
    Visitor,
)
from bot.rules.kernel.entities import Model
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.state import ONLY, State
from bot.rules.kernel.timers import Appointment, Timer, next_alarm

LISTED_KINDS = {
    Campaign.KIND,
    Agent.KIND,
    Complaint.KIND,
    Appointment.KIND,
    DeskCard.KIND,
    Mirror.KIND,
    Room.KIND,
    Timer.KIND,
    Trouble.KIND,
    Visitor.KIND,
}


class Listing(Model):
    """The little of a campaign that is always in memory."""

    id: str
    name: str
    ruleset: str
    status: Status
    guild_id: int
    table_id: int
    gms: list[int]
    former_gms: list[int]
    players: dict[int, datetime]  # and when each agreed to the notice
    former_players: list[int]  # and those who only asked, or were asked, to play
    mirror: Mirror
    troubles: list[str]
    next_due: datetime | None
    lost_rooms: list[int] = Field(default_factory=list)
    absent_gm: int | None = None
    package: str = ""
    have_played: list[int] = Field(default_factory=list)  # now or once
    run_by_bot: bool = False
    solo: bool = False
    closing: bool = False
    reported: bool = False  # a report waits for the server's moderators
    unraised: bool = False  # and they have not been alerted to it
    stranded: Stranded = ""
    season_began: int = 0
    founder: int | None = None  # of one that the bot runs
    spectators: list[int] = Field(default_factory=list)  # and those who have asked to be

    @classmethod
    def of(cls, campaign_id: str, state: State) -> Self:
        campaign: Campaign = state.live[Campaign.KIND][ONLY]
        alarms = (*state.live[Timer.KIND].values(), *state.live[DeskCard.KIND].values())
        appointments = state.live[Appointment.KIND].values()
        players = {
            agent.user_id: agent.consented_at
            for agent in state.live[Agent.KIND].values()
            if agent.user_id and agent.status != "left"
        }
        known = {e.user_id for kind in (Agent, Visitor) for e in state.live[kind.KIND].values()}
        played = {agent.user_id for agent in state.live[Agent.KIND].values()}
        reports = [each for each in state.live[Complaint.KIND].values() if each.awaits_moderators]
        visitors = state.live[Visitor.KIND].values()
        played |= {each.user_id for each in visitors if each.played}
        return cls(
            id=campaign_id,
            name=campaign.name,
            ruleset=campaign.ruleset,
            status=campaign.status,
            guild_id=campaign.guild_id,
            table_id=campaign.table_id,
            gms=campaign.gms,
            former_gms=campaign.former_gms,
            players=players,
            former_players=sorted(known - {None, *players}),
            mirror=state.live[Mirror.KIND].get(ONLY, Mirror()).model_copy(deep=True),
            troubles=list(state.live[Trouble.KIND]),
            next_due=next_alarm(campaign, (each.due for each in alarms), appointments),
            lost_rooms=[int(room.id) for room in state.live[Room.KIND].values() if room.lost],
            absent_gm=campaign.absent_gm,
            package=campaign.package,
            have_played=sorted(played - {None}),
            run_by_bot=campaign.run_by_bot,
            solo=campaign.solo,
            closing=campaign.closing,
            reported=bool(reports),
            unraised=not all(each.raised for each in reports),
            stranded=campaign.stranded,
            season_began=campaign.season_began,
            founder=next((e.user_id for e in visitors if e.founded and campaign.run_by_bot), None),
            spectators=[
                e.user_id for e in visitors if e.user_id and (e.watches or e.asks_to_watch)
            ],
        )

    @property
    def is_installed(self) -> bool:
        return self.ruleset in registry.RULESETS

    @property
    def rules(self) -> Ruleset:
        """It refuses, and says what to install, if the game is missing."""
        return registry.installed(self.ruleset, self.package)

    @property
    def live(self) -> bool:
        return self.status != "ended"

    @property
    def members(self) -> list[int]:
        return [*self.gms, *self.players]

    @property
    def everyone(self) -> list[int]:
        """Of whom it keeps anything."""
        return [*self.members, *self.former_players, *self.former_gms]


class Directory:
    def __init__(self) -> None:
        self._listings: dict[str, Listing] = {}
        # Discord's ids are unique across kinds, so one index serves servers, channels and people.
        self._index: defaultdict[int, dict[str, Listing]] = defaultdict(dict)

    def __iter__(self) -> Iterator[Listing]:
        return iter(list(self._listings.values()))

    def __getitem__(self, campaign_id: str) -> Listing:
        return self._listings[campaign_id]

    def get(self, campaign_id: str) -> Listing | None:
        return self._listings.get(campaign_id)

    def put(self, listing: Listing) -> None:
        self.remove(listing.id)
        self._listings[listing.id] = listing
        for key in _keys(listing):
            self._index[key][listing.id] = listing

    def remove(self, campaign_id: str) -> None:
        if old := self._listings.pop(campaign_id, None):
            for key in _keys(old):
                self._index[key].pop(campaign_id, None)

    def in_guild(self, guild_id: int) -> list[Listing]:
        return [each for each in self._under(guild_id) if each.guild_id == guild_id]

    def of_user(self, user_id: int) -> list[Listing]:
        return self._under(user_id)

    def in_channel(self, channel_id: int) -> list[Listing]:
        """Those whose table or GM channel it is. One at most has not ended."""
        found = self._under(channel_id)
        return [each for each in found if channel_id in (each.table_id, each.mirror.channel_id)]

    def _under(self, key: int) -> list[Listing]:
        return sorted(self._index.get(key, {}).values(), key=lambda each: (each.name, each.id))


def _keys(listing: Listing) -> set[int]:
    places = () if listing.solo else (listing.guild_id, listing.table_id, listing.mirror.channel_id)
    return {*filter(None, places), *listing.members}
