"""Turning what an action said into letters. The GMs' copies are made here, for every ruleset."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from pydantic import TypeAdapter

from bot.engine.audiences import ANYONE, Readers, includes, readers_of
from bot.engine.destinations import Destination, DestinationText, Kind
from bot.engine.pages import pages
from bot.rules.features.mail import writing
from bot.rules.kernel.campaign import CONFIDED, GM, Agent, Room
from bot.rules.kernel.copies import replace
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.notices import NOBODY, Button, Notice, Reply, for_agent
from bot.rules.kernel.safety import REPORT_ABUSE
from bot.rules.kernel.text import QUOTE, plain, shorten
from bot.store import statements
from bot.store.database import Write
from bot.store.people import Person

UNSENT = -1  # in `rewrites`: the message that its card will have been posted in
_BOT = "Spymaster"
_MOST_BESIDE_A_REPORT = 20  # buttons, of which a menu takes the room of five
_ID_LETTERS = (b"bcdfghjkmnpqrstvwz" * 15)[:256]  # no vowels, so an id spells nothing


@dataclass(frozen=True)
class Letter:
    """One page for one destination."""

    campaign_id: str
    destination: DestinationText
    notice: Notice
    at: datetime
    heading: str = ""  # in the GM channel: who, and to whom. In a DM: which character it is for
    is_copy: bool = False  # it asks nothing of the GM, so it can wait for company
    reference: str = ""  # random, and in the footer, where a retry can find it
    corrects: bool = False  # it only edits its card, and is dropped if that was never sent
    rewrites: int = 0  # it says nothing itself, but redraws this message from its stored letters
    readers: Readers | None = None  # who could read its room when it was written, if known
    is_reply: bool = False  # it answered a command in public, and names no campaign
    sounds: bool = True  # otherwise it is sent silently
    pings: tuple[int, ...] = ()  # whom it mentions
    needs_gm: bool = False
    fleeting: bool = False  # a note or a count, which no log, inbox or dossier holds
    deletes: bool = False  # its card's message
    pins: bool = False
    people: tuple[tuple[str, str], ...] = ()  # in a copy: each player, and the NPC they addressed
    reader: str = ""  # of a DM: the agent's id, or NOBODY. Empty is their first.
    blocked: bool = False  # in a copy: a block kept some of it from a reader. No debrief shows it.

    @property
    def tells(self) -> bool:
        return not (self.rewrites or self.fleeting)

    def silenced(self) -> "Letter":
        return replace(self, sounds=False, pings=())

    @property
    def to(self) -> Destination:
        return Destination(self.destination)

    @property
    def card(self) -> str:
        return self.notice.card or self.reference

    @property
    def stored_card(self) -> str:
        return f"{self.campaign_id}/{self.card}"


LETTER = TypeAdapter(Letter)


def random_id() -> str:
    return secrets.token_bytes(8).translate(_ID_LETTERS).decode()


def to_user(user_id: int | None) -> Destination:
    return Destination.user(user_id)


def to_gms(campaign_id: str) -> Destination:
    return Destination.gms(campaign_id)


def writes(letter: Letter, entry: int, *, void: bool = False) -> Iterator[Write]:
    found, state = pages(letter.notice), "sent" if letter.is_reply else "waiting"
    for page in found:
        one = letter if page is found[-1] else letter.silenced()  # the last has the buttons
        yield write(replace(one, notice=page, reference=random_id()), entry, void=void, state=state)


def write(letter: Letter, entry: int, *, void: bool = False, state: str = "waiting") -> Write:
    """Store a letter that fits one message."""
    return statements.ADD_LETTER, {
        "campaign_id": letter.campaign_id,
        "entry": entry,
        "destination": letter.destination,
        "card": "" if letter.rewrites else letter.stored_card,
        "body": LETTER.dump_json(letter).decode(),
        "state": state,
        "void": void,
    }


def address(
    campaign_id: str, game: Game, reply: Reply, people: Callable[[int], Person] = Person
) -> list[Letter]:
    """`people` gives a person's preferences."""
    return _Addresser(campaign_id, game, people).letters(reply)


def _look(out: Outgoing) -> object:
    """All that a copy shows. Each reader's buttons may do something of their own."""
    return out.sender, replace(out.notice, controls=()), [e.label for e in out.notice.controls]


def _is_relayed(notice: Notice) -> bool:
    """By its look alone, since anything else could tell who or what had caused it."""
    texts = (notice.text, *(text for _, text in notice.fields))
    quotes = any(text.startswith(QUOTE) or f"\n{QUOTE}" in text for text in texts)
    return quotes or any(file.entries for file in notice.files)


def _reportable(notice: Notice) -> Notice:
    """A closed card keeps no button, and has the long press. The key finds the letter again."""
    taken = sum(1 if isinstance(each, Button) else 5 for each in notice.controls)
    if taken > _MOST_BESIDE_A_REPORT or (notice.card and not taken):
        return notice
    report = Button("Report abuse", REPORT_ABUSE.of(random_id()))
    return replace(notice, controls=[*notice.controls, report])


@dataclass(frozen=True)
class _Addresser:
    campaign_id: str
    game: Game
    people: Callable[[int], Person]

    def letters(self, reply: Reply) -> list[Letter]:
        found = []
        if self.game.cause.user_id and not self.game.logged:
            found.append(self._record_of_command(reply))
        cause = self.game.cause
        is_public = cause.public and not self.game.campaign.solo
        if is_public and cause.channel_id and isinstance(reply, Notice):
            found.append(replace(self._for_room(cause.channel_id, reply), is_reply=True))
        for out in self.game.outgoing:
            found += self._direct(out)
        return found + list(self._mirror())

    def _letter(self, destination: str, notice: Notice, readers: Iterable[int]) -> Letter:
        """It is plain if any of its readers needs that."""
        if any(self.people(user_id).plain for user_id in readers):
            notice = replace(notice, plain=True)
        return Letter(self.campaign_id, destination, notice, self.game.real_now, sounds=False)

    def _as_said(self, letter: Letter, out: Outgoing) -> Letter:
        users = self._users(
            out.notifies if letter.to.kind is not Kind.GMS else {GM} & {*out.notifies}
        )
        wanted = tuple(user_id for user_id in users if self.people(user_id).pings)
        is_dm = letter.to.kind is Kind.USER
        return replace(
            letter,
            sounds=letter.to.id in wanted if is_dm else bool(wanted),
            pings=() if is_dm else wanted,
            needs_gm=out.needs_gm and letter.to.kind is Kind.GMS,
            fleeting=out.fleeting,
            deletes=out.deletes,
            pins=out.pins,
        )

    def _users(self, actor_ids: Iterable[str]) -> Iterator[int]:
        for actor_id in dict.fromkeys(actor_ids):
            agent = self.game.peek_at(Agent, actor_id)
            yield from filter(None, [agent.user_id]) if agent else self.game.campaign.gms

    def _for_room(self, channel_id: int, notice: Notice) -> Letter:
        if self.game.campaign.solo:
            user_id = next((e.user_id for e in self.game.peek(Agent) if e.user_id), 0)
            return self._letter(to_user(user_id), notice, [user_id])
        room = self.game.peek_at(Room, str(channel_id))
        readers = readers_of(room) if room and room.surveyed else None
        playing = (a.user_id for a in self.game.peek(Agent) if a.user_id and a.status != "left")
        present = (each for each in playing if includes(readers or ANYONE, each))
        letter = self._letter(
            Destination.channel(channel_id), notice, [*self.game.campaign.gms, *present]
        )
        return replace(letter, readers=readers)

    def _entry(self, heading: str, notice: Notice, *, is_copy: bool) -> Letter:
        letter = self._letter(to_gms(self.campaign_id), notice, self.game.campaign.gms)
        actor = self.game.agent
        people = ((actor.id, ""),) if actor and not actor.is_npc else ()
        return replace(letter, heading=shorten(heading, 250), is_copy=is_copy, people=people)

    def _direct(self, out: Outgoing) -> list[Letter]:
        if out.audience == "channel":
            return [self._as_said(self._for_room(out.channel_id, out.notice), out)]
        if out.withheld:
            return []
        notice = out.as_read or out.notice
        if out.user_id:
            letter = self._letter(to_user(out.user_id), notice, [out.user_id])
            sounds = out.mirrored and self.people(out.user_id).pings
            return [replace(letter, sounds=sounds, reader=NOBODY)]
        if out.agent and out.agent.user_id:
            is_own = out.agent.user_id == self.game.cause.user_id or self.game.campaign.solo
            if not (is_own or out.fleeting) and (out.sender or _is_relayed(notice)):
                notice = _reportable(notice)
            return [self._as_said(self._for_player(out.agent, out.agent.user_id, notice), out)]
        return [
            self._as_said(self._letter(to_user(user_id), out.notice, [user_id]), out)
            for user_id in self.game.campaign.gms
            if out.audience == "alert"
        ]

    def _for_player(self, agent: Agent, user_id: int, notice: Notice) -> Letter:
        heading = ""
        if user_id in self._playing_several:
            notice = replace(for_agent(notice, agent.id), card=agent.own_card(notice.card))
            heading = f"For {agent.codename}"
        letter = self._letter(to_user(user_id), notice, [user_id])
        return replace(letter, heading=heading, reader=agent.id)

    @cached_property
    def _playing_several(self) -> set[int | None]:
        return {agent.user_id for agent in self.game.peek(Agent) if agent.seat}

    def _mirror(self) -> Iterator[Letter]:
        screened = {e.agent.id for e in self.game.outgoing if e.agent and (e.withheld or e.as_read)}
        for out, told in self._grouped():
            if letter := self._for_gms(out, told):
                is_copy = letter.is_copy and not out.needs_gm
                blocked = any(agent.id in screened for agent in told)
                yield replace(self._as_said(letter, out), is_copy=is_copy, blocked=blocked)

    def _for_gms(self, out: Outgoing, told: list[Agent]) -> Letter | None:
        if out.audience == "gms":
            return self._entry("", out.notice, is_copy=False)
        if out.audience == "log":
            heading = f"{self._name(out.sender)} → GM" if out.sender else self._actor()
            return self._entry(heading, self._answerable(out.notice, out.sender), is_copy=True)
        if out.user_id and out.mirrored:
            copy = replace(
                out.notice, fields=[("To", f"<@{out.user_id}>")], controls=(), plain=False
            )
            return self._entry(f"{_BOT} → someone with no agent", copy, is_copy=True)
        if out.agent and out.agent.is_npc:
            return self._for_npc(out, out.agent) if out.mirrored or out.notice.card else None
        return self._copy(out, told) if told else None

    def _grouped(self) -> list[tuple[Outgoing, list[Agent]]]:
        """Each thing said, with the players who were told it one after the other."""
        groups: list[tuple[Outgoing, list[Agent]]] = []
        for out in self.game.outgoing:
            told = [out.agent] if out.agent and out.mirrored and not out.agent.is_npc else []
            last, last_told = groups[-1] if groups else (out, [])
            if told and last_told and told[0] not in last_told and _look(last) == _look(out):
                last_told += told
            else:
                groups.append((out, told))
        return groups

    def _copy(self, out: Outgoing, told: list[Agent]) -> Letter:
        fields = list(out.notice.fields)
        if out.notice.controls and not out.sender:
            labels = (plain(each.label) for each in out.notice.controls)
            fields.append(("Buttons", " · ".join(labels)))
        copy = replace(out.notice, fields=fields, controls=(), card="")
        heading = f"{self._name(out.sender)} → {', '.join(agent.codename for agent in told)}"
        letter = self._entry(heading, self._answerable(copy, out.sender), is_copy=True)
        writer = letter.people if out.sender else ()
        return replace(letter, people=(*writer, *((agent.id, "") for agent in told)))

    def _for_npc(self, out: Outgoing, npc: Agent) -> Letter:
        card = out.notice.card and f"{out.notice.card}@{npc.id}"
        notice = replace(for_agent(out.notice, npc.id), card=card)
        heading = f"{self._name(out.sender)} → {npc.codename} (NPC)"
        letter = self._entry(heading, notice, is_copy=bool(out.sender))
        return replace(letter, people=tuple((agent_id, npc.id) for agent_id, _ in letter.people))

    def _answerable(self, notice: Notice, sender_id: str) -> Notice:
        sender = self.game.get(Agent, sender_id)
        if sender is None or sender.is_npc:
            return notice
        call = writing.for_its_player(writing.reply.of(sender.id), sender)
        answer = Button(f"Reply to {sender.codename}", call)
        return replace(notice, controls=[*notice.controls, answer])

    def _record_of_command(self, reply: Reply) -> Letter:
        game = self.game
        shown = reply if isinstance(reply, Notice) else Notice()
        answer = f"**{shown.title}**\n{shown.text}" if shown.title else shown.text
        sign = game.confide if CONFIDED in game.topics else game.sign
        text = "\n\n".join(part for part in (sign(game.cause.detail), answer) if part)
        return self._entry(self._actor(), Notice(text, game.deed, shown.fields), is_copy=True)

    def _actor(self) -> str:
        agent = self.game.agent
        if self.game.is_gm:
            return f"GM as {agent.codename}" if agent else GM
        return agent.codename if agent else _BOT

    def _name(self, sender: str) -> str:
        if sender in ("", GM):
            return sender or _BOT
        return self._actor() if self.game.is_gm else self.game.name_of(sender)
