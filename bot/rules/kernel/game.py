"""One action's view of a campaign: who is acting, when, and what they cause to be said."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Literal, TypeVar

from bot.rules.kernel.authors import entries_in, signed, unsigned
from bot.rules.kernel.campaign import (
    CONFIDED,
    GM,
    SOLO_MOVE,
    Agent,
    Campaign,
    InHand,
    Status,
    Visitor,
)
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.copies import replace
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import NeedsAgreement, Refusal
from bot.rules.kernel.events import LISTENERS, Removed
from bot.rules.kernel.notices import File, Filled, Notice
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.safety import Author, Block, Restraint
from bot.rules.kernel.state import ONLY, State, Workspace
from bot.rules.kernel.text import count, plain, series, timestamp

if TYPE_CHECKING:
    from bot.rules.kernel.ruleset import Ruleset

T = TypeVar("T")


@dataclass(frozen=True)
class Cause:
    """What set an action off."""

    name: str  # such as "/spy attack"
    detail: str = ""  # its options, safe to show
    user_id: int | None = None  # None for the bot's own clock and housekeeping
    source: int | None = None  # the interaction or DM; it acts once
    channel_id: int | None = None  # the server channel or thread; None in a DM
    parent_id: int | None = None  # the channel of that thread
    acting_as: str = ""  # by id or codename: any agent for a GM, and a player's own
    guest: bool = False  # open to people outside the campaign
    topic: str = ""
    late: bool = False  # it waited out an outage, so it is no flood
    filled: Filled = field(default_factory=Filled)
    signs: bool = False  # a person's own typing, which `Game.sign` marks as theirs
    public: bool = False  # the reply is shown to the whole room
    time_zone: str = "UTC"  # in which they mean a time of day
    from_letter: bool = False  # a DM's control. If it names no agent, they had only one then.
    seen: str = ""  # what the pressed control showed: see `shown`
    in_private: bool = False  # a command, typed in a DM or in a room that shuts out a player
    private_room: int | None = None  # such a room, if play can go on in it
    meant: tuple[tuple[str, str], ...] = ()  # each name that they mistyped, with the one they chose
    agreed: bool = False  # they have been warned of what this gives away, and go on


@dataclass(frozen=True)
class Standing:
    """What the server says of whoever acts."""

    is_timed_out: bool = False  # by a moderator
    reads_gm_channel: bool = False  # and the GM has not allowed it
    moderates: Callable[[], bool] = bool  # seldom needed, so it is worked out on demand


@dataclass(frozen=True)
class Outgoing:
    audience: Literal["agent", "gms", "log", "alert", "channel", "person"]
    notice: Notice
    agent: Agent | None = None
    channel_id: int = 0
    sender: str = ""  # for mail: an agent's id, or GM
    mirrored: bool = True
    notifies: tuple[str, ...] = ()  # agents' ids, or GM. For everyone else it is silent.
    needs_gm: bool = False
    opens: str = ""  # the prompt that it asks, as a new message. Several take a line each.
    fleeting: bool = False  # a note or a count: no part of the story, the log or an inbox
    deletes: bool = False  # its card's message
    pins: bool = False
    user_id: int | None = None  # of a person
    withheld: bool = False  # by its reader's block. The GMs still get their copy.
    as_read: Notice | None = None  # where a block takes only some words out


class Game(Workspace):
    def __init__(
        self,
        state: State,
        rules: Ruleset,
        cause: Cause,
        *,
        number: int,
        real_now: datetime,
        dice: Dice,
        new_id: Callable[[], str],
        standing: Standing | None = None,
    ) -> None:
        super().__init__(state, number, new_id)
        self.number = number
        self.rules = rules
        self.cause = cause
        self.filled = cause.filled
        self.real_now = real_now
        self.dice = dice
        self.outgoing: list[Outgoing] = []
        self.kept_files: list[File] = []
        self.logged = False
        self.deed = cause.name  # what the journal calls this action
        self.topics = {cause.topic}  # for the log's search, beside those of what changed
        self.can_flood = False  # the action counts against its sender's rate of mail
        self.standing = standing or Standing()
        self.is_between_us = False  # it reaches only the GM, so anyone may do it
        self.agreed = cause.agreed  # a rule sets it where publishing is its plain purpose
        self.seen = cause.seen
        self.campaign = self.need(Campaign, ONLY)
        self.is_gm = cause.user_id in self.campaign.gms
        self.own = self._own_agents()  # a player's characters, dead or alive
        self.agent = self._in_hand()  # who acts, dead or alive; None for a GM or the clock
        self._status = self.campaign.status
        self._allowed: set[Status] = {"running", "paused"} if self.is_gm else {"running"}

    def play(self, action: Callable[[Game], T]) -> T:
        """Run an action, if this person may act here at all."""
        if wanted := self.cause.acting_as:
            own = [a for a in self.own if wanted == a.id or fold(wanted) == fold(a.codename)]
            if not own:
                self.require_gm("act as another agent")
            self.agent = next(iter(own), None) or (
                self.get(Agent, wanted) or self.find_agent(wanted, anyone=True)
            )
        if not (self.agent or self.cause.guest or self.cause.user_id is None or self.leads):
            name = plain(self.campaign.name)
            raise Refusal(f"You are not in {name}. Join it with `/campaign join`.")
        result = action(self)
        if self.cause.user_id and self._status not in self._allowed and self._has_effect():
            raise Refusal(
                "This campaign has ended."
                if self._status == "ended"
                else "The campaign is paused. Play goes on when the GM resumes it."
            )
        if not self.is_between_us and (reason := self._why_sidelined()) and self._has_effect():
            raise Refusal(reason)
        if self.cause.in_private and not self.is_gm and (room := self._room_that_quotes_them()):
            self.ask_first(f"You typed that in private, and it would show in <#{room}>.", "Post it")
        return result

    # Who

    @property
    def me(self) -> Agent:
        """The living agent who acts."""
        if self.agent is None:
            raise Refusal("That is for an agent. As the GM, name one in the `acting_as` option.")
        if not self.agent.in_play:
            raise Refusal(
                f"{self.agent.codename} is out of play. Start over with `/campaign join`."
            )
        return self.agent

    @property
    def actor_id(self) -> str:
        """The living agent's id, or GM for a GM who acts as nobody."""
        return GM if self.is_gm and self.agent is None else self.me.id

    @property
    def plays_several(self) -> bool:
        """Whether this person has, or has had, two characters at once."""
        return not self.is_gm and any(agent and agent.seat for agent in (self.agent, *self.own))

    def turn_to(self, awaited: Container[str]) -> None:
        """A press in a room is for whichever of the person's characters play waits for."""
        if self.agent and self.agent.id not in awaited and not self.cause.acting_as:
            self.agent = next((agent for agent in self.own if agent.id in awaited), self.agent)

    def take_in_hand(self, agent: Agent) -> None:
        """Their player's commands are for this character from now on."""
        own = [each for each in self.peek(Agent) if each.user_id == agent.user_id]
        for chosen in self.all(InHand, lambda each: any(each.id == a.id for a in own)):
            self.remove(chosen)
        if not agent.is_npc and any(each.in_play and each is not agent for each in own):
            self.add(InHand(id=agent.id))

    def require_gm(self, deed: str = "do that") -> None:
        if not self.is_gm:
            is_vacant = not (self.campaign.gms or self.campaign.solo)
            vacancy = " It has none: see `/campaign takeover`." if is_vacant else ""
            raise Refusal(f"Only this campaign's GM can {deed}.{vacancy}")

    @property
    def leads(self) -> bool:
        """A GM or, where the bot runs the game, its founder. Once they have gone, any player."""
        if self.is_gm or not self.campaign.run_by_bot:
            return self.is_gm
        founders = [each.user_id for each in self.peek(Visitor) if each.founded and each.user_id]
        return self.cause.user_id in founders or bool(self.own and not founders)

    def require_lead(self, deed: str = "do that") -> None:
        if not self.campaign.run_by_bot:
            self.require_gm(deed)
        elif not self.leads:
            raise Refusal(f"Only whoever made this campaign can {deed}.")

    @contextmanager
    def seen_by(self, agent: Agent | None, *, is_gm: bool = False) -> Iterator[None]:
        """Look at the game as this agent's player would, or a stranger or a GM, whoever acts."""
        acting = self.agent, self.is_gm
        self.agent, self.is_gm = agent, is_gm
        try:
            yield
        finally:
            self.agent, self.is_gm = acting

    @property
    def author(self) -> Author:
        return Author(self.cause.user_id, self.agent.id if self.agent else None, self.is_gm)

    def is_blocked_by(self, reader: Agent) -> bool:
        """Whether their player has blocked whoever acts, who must never find that out."""
        theirs = (each for each in self.peek(Block) if each.by and each.by == reader.user_id)
        return any(each.until is None and each.covers(self.author) for each in theirs)

    def name_of(self, actor_id: str) -> str:
        return "the GM" if actor_id == GM else self.need(Agent, actor_id).codename

    def with_gm(self, hint: str) -> str:
        """A sentence about what a GM can do, to end a text with. Nothing, where there is none."""
        return "" if self.campaign.run_by_bot else f" {hint}"

    def names_of(self, actor_ids: Iterable[str]) -> str:
        return series(map(self.name_of, actor_ids))

    def roster(self) -> list[Agent]:
        """The agents in play whom this person may know of, in an order that tells nothing."""
        known = self.all(Agent, lambda agent: agent.in_play and self._may_know(agent))
        return sorted(known, key=lambda agent: fold(agent.codename))

    def listed(self) -> list[Agent]:
        """Those of the roster whom a list or a suggestion shows to this person."""
        return [each for each in self.roster() if self.is_gm or self.rules.is_listed(self, each)]

    def named(self, codename: str) -> Agent | None:
        key = fold(codename)
        return self.first(Agent, lambda a: fold(a.codename) == key and self._may_know(a))

    def find_agent(self, codename: str, *, anyone: bool = False) -> Agent:
        """The agent in play with that codename; with `anyone`, the dead and departed too."""
        agent = self.named(codename)
        if agent is None:
            pick(codename, (known.codename for known in self.listed()), "agent")
        assert agent is not None  # pick has refused, with the nearest names
        if not (agent.in_play or anyone):
            raise Refusal(f"{agent.codename} is no longer in play.")
        return agent

    # When

    @property
    def now(self) -> datetime:
        """The campaign's clock, which stands still during a pause. Deadlines are kept in it."""
        return (self.campaign.stopped_at or self.real_now) - self.campaign.time_paused

    def when(self, deadline: datetime) -> str:
        """A coming moment of the campaign's clock, for a message."""
        if self.campaign.solo and self.campaign.stopped_at:
            if not self.rules.counts_moves:
                return f"{count(-((self.now - deadline) // SOLO_MOVE), 'hour')} from now"
            return f"move {-((self.campaign.stopped_at - deadline) // SOLO_MOVE)}"
        real = self.real_now + (deadline - self.now)
        return f"{timestamp(real)} ({timestamp(real, 'R')})"

    def allow(self, *statuses: Status) -> None:
        """This is no move in the game, so it may happen during a pause or after the end."""
        self._allowed.update(statuses)

    # What is stored

    def sign(self, typed: str, was: str = "") -> str:
        """This person's free text, ready to be stored or sent on. See `authors`.

        `was` is what their form was filled in with: left unchanged, it keeps its author.
        """
        text = unsigned(typed).strip()
        if was and unsigned(was).strip() == text:
            return was
        return signed(text, self.number) if self.cause.signs else text

    def confide(self, typed: str, was: str = "") -> str:
        """As `sign`, for a field that promises privacy.

        It stays out of the debrief. A substitute sees nothing that was typed in this action.
        """
        if (text := self.sign(typed, was)) and text != was:
            self.topics.add(CONFIDED)
            return signed(text, self.number, confided=True) if self.cause.signs else text
        return text

    def remove(self, entity: Entity, note: str = "No longer open.") -> None:
        """The prompts about it close too, with this note in place of their buttons."""
        super().remove(entity)
        self.emit(Removed(entity, note))

    def emit(self, event: object) -> None:
        for listener in LISTENERS[type(event)]:
            if self.rules.owns(listener):
                listener(self, event)

    # What is said

    def tell(
        self,
        agent: Agent,
        notice: Notice,
        *,
        sender: str = "",
        mirrored: bool = True,
        sounds: bool = False,
        opens: str = "",
        withheld: bool = False,
    ) -> None:
        """By DM, with a copy for the GMs. Only a receipt, which says nothing new, goes uncopied.

        It is silent, unless it is mail or `sounds`: news that its reader must act on.
        """
        is_news = sounds and agent.user_id != self.cause.user_id  # not to whoever caused it
        notifies = (agent.id,) if (is_news or sender) and not agent.away else ()
        if agent.status != "left":
            told = Outgoing("agent", notice, agent, sender=sender, mirrored=mirrored, opens=opens)
            self._send(replace(told, notifies=() if agent.is_npc else notifies, withheld=withheld))

    def tell_person(self, user_id: int | None, notice: Notice, *, mirrored: bool = True) -> None:
        """By DM, to someone who has no agent here. It sounds if it is mirrored."""
        self._send(Outgoing("person", notice, mirrored=mirrored, user_id=user_id))

    def tell_gms(
        self, notice: Notice, *, needs_them: bool = False, opens: str = "", fleeting: bool = False
    ) -> None:
        """In the GM channel, at once. What needs them mentions them, unless they caused it."""
        notifies = (GM,) if needs_them and not self.is_gm else ()
        self._send(
            Outgoing(
                "gms",
                notice,
                notifies=notifies,
                needs_gm=needs_them,
                opens=opens,
                fleeting=fleeting,
            )
        )

    def alert_gms(self, notice: Notice) -> None:
        """By DM to each GM, for when the GM channel will not do."""
        self._send(Outgoing("alert", notice, notifies=(GM,)))

    def announce(self, notice: Notice, channel_id: int | None = None, *, opens: str = "") -> None:
        """In public: at the table, unless another channel is named."""
        room = channel_id or self.campaign.table_id
        self._send(Outgoing("channel", notice, channel_id=room, opens=opens))

    def log(self, notice: Notice, *, sender: str = "") -> None:
        """The GMs' record of this action, in place of the automatic one."""
        self.logged = True
        self._send(Outgoing("log", notice, sender=sender))

    def skip_log(self) -> None:
        """The GMs see all of this action anyway, so it needs no automatic record."""
        self.logged = True

    def keep(self, file: File, *, for_gms: bool = False) -> File:
        """Store the bytes of this person's file. An entity mentions the file that is returned."""
        if file.uncleaned and not (for_gms or file.entries):
            self.ask_first(
                "I take names and places out of pictures, PDFs and Office files, but I cannot "
                f"clean {plain(file.name)}. It may show who made it, and where.",
                "Send it as it is",
            )
        if self.cause.signs and not file.entries:
            file = replace(file, entries=(self.number,))
        self.kept_files.append(file)
        return file

    def ask_first(self, warning: str, label: str) -> None:
        """Stop here, until this person has read the warning and pressed the button."""
        if not self.agreed:
            raise NeedsAgreement(warning, label)

    @property
    def table_id(self) -> int:
        """The table, or else the thread of it or the private room in which this person spoke."""
        in_thread = self.cause.parent_id == self.campaign.table_id
        room = self.cause.channel_id if in_thread else self.cause.private_room
        return room or self.campaign.table_id

    def _why_sidelined(self) -> str:
        if held := [each for each in self.peek(Restraint) if each.holds(self.cause.user_id)]:
            return held[-1].reason
        if self.standing.is_timed_out:
            why = "A moderator has timed you out in the server, and that holds in the game too."
        elif self.standing.reads_gm_channel and self.own:
            why = "You can read the GM channel, so your moves wait for the GM, who has been asked."
        else:
            return ""
        return f"{why} You can still write to the GM."

    def _room_that_quotes_them(self) -> int | None:
        """Another than their own, in which this action posts what they have just typed."""
        for out in self.outgoing:
            if out.audience == "channel" and out.channel_id != self.cause.channel_id:
                parts = (out.notice.title, out.notice.text, *map("".join, out.notice.fields))
                if self.number in entries_in("".join(parts)):
                    return out.channel_id
        return None

    def _send(self, new: Outgoing) -> None:
        if new.notice.screen:  # a lasting message is never a screen
            new = replace(new, notice=replace(new.notice, screen=None))

        def same_card(old: Outgoing) -> bool:
            place = (old.audience, old.agent, old.channel_id, old.notice.card)
            return place == (new.audience, new.agent, new.channel_id, new.notice.card)

        # Only a card's last look in an action is worth sending.
        if new.notice.card and (old := next(filter(same_card, self.outgoing), None)):
            self.outgoing.remove(old)
            new = replace(new, mirrored=new.mirrored or old.mirrored, opens=new.opens or old.opens)
        self.outgoing.append(new)

    def _has_effect(self) -> bool:
        return bool(self.outgoing or self.dice.thrown or self.changes())

    def _may_know(self, agent: Agent) -> bool:
        return self.is_gm or not agent.hidden

    def _own_agents(self) -> list[Agent]:
        user_id = self.cause.user_id
        if user_id is None or self.is_gm:
            return []
        return self.all(Agent, lambda agent: agent.user_id == user_id and agent.status != "left")

    def _in_hand(self) -> Agent | None:
        def rank(agent: Agent) -> tuple[bool, bool, int]:
            is_chosen = self.peek_at(InHand, agent.id) is not None
            is_meant = not agent.seat if self.cause.from_letter else is_chosen and agent.in_play
            return is_meant, agent.in_play, agent.order

        return max(self.own, key=rank, default=None)
