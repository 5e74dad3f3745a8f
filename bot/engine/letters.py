"""Turning what an action said into letters. The GMs' copies are made here, for every ruleset."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from bot.engine.audiences import Readers, readers_of
from bot.engine.destinations import Destination, DestinationText
from bot.engine.pages import pages
from bot.rules.features import mail
from bot.rules.kernel.campaign import GM, Agent, Room
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.text import shorten
from bot.store import statements
from bot.store.database import Write

UNSENT = -1  # in `rewrites`: the message that its card will have been posted in
_BOT = "Spymaster"
_ID_LETTERS = (b"bcdfghjkmnpqrstvwz" * 15)[:256]  # no vowels, so an id spells nothing


@dataclass(frozen=True)
class Letter:
    """One page for one destination."""

    campaign_id: str
    destination: DestinationText
    notice: Notice
    at: datetime
    heading: str = ""  # in the GM channel: who, and to whom
    is_copy: bool = False  # it asks nothing of the GM, so it can wait for company
    reference: str = ""  # random, and shown in the footer, where a retry can find it
    corrects: bool = False  # it only edits its card, and is dropped if that was never sent
    rewrites: int = 0  # it says nothing itself, but redraws this message from its stored letters
    readers: Readers | None = None  # who could read its room when it was written, if known
    is_reply: bool = False  # it answered a command in public, and names no campaign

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


def for_agent(notice: Notice, agent_id: str) -> Notice:
    """The notice with its controls acting for that agent when a GM uses them."""
    controls = [replace(each, acting_as=each.acting_as or agent_id) for each in notice.controls]
    return replace(notice, controls=controls)


def writes(letter: Letter, entry: int, *, void: bool = False) -> Iterator[Write]:
    for page in pages(letter.notice):
        state = "sent" if letter.is_reply else "waiting"
        yield write(
            replace(letter, notice=page, reference=random_id()), entry, void=void, state=state
        )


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


def address(campaign_id: str, game: Game, reply: Reply) -> list[Letter]:
    return _Addresser(campaign_id, game).letters(reply)


@dataclass(frozen=True)
class _Addresser:
    campaign_id: str
    game: Game

    def letters(self, reply: Reply) -> list[Letter]:
        found = []
        if self.game.cause.user_id and not self.game.logged:
            found.append(self._record_of_command(reply))
        cause = self.game.cause
        if cause.public and cause.channel_id and isinstance(reply, Notice):
            found.append(replace(self._for_room(cause.channel_id, reply), is_reply=True))
        for out in self.game.outgoing:
            found += self._direct(out)
        return found + list(self._mirror())

    def _letter(self, destination: str, notice: Notice) -> Letter:
        return Letter(self.campaign_id, destination, notice, self.game.real_now)

    def _for_room(self, channel_id: int, notice: Notice) -> Letter:
        room = self.game.get(Room, str(channel_id))
        letter = self._letter(Destination.channel(channel_id), notice)
        return replace(letter, readers=readers_of(room) if room and room.surveyed else None)

    def _entry(self, heading: str, notice: Notice, *, is_copy: bool) -> Letter:
        destination, now = to_gms(self.campaign_id), self.game.real_now
        return Letter(self.campaign_id, destination, notice, now, shorten(heading, 250), is_copy)

    def _direct(self, out: Outgoing) -> list[Letter]:
        if out.audience == "channel":
            return [self._for_room(out.channel_id, out.notice)]
        if out.audience == "alert":
            return [self._letter(to_user(gm), out.notice) for gm in self.game.campaign.gms]
        if out.agent and not out.agent.is_npc:
            return [self._letter(to_user(out.agent.user_id), out.notice)]
        return []

    def _mirror(self) -> Iterator[Letter]:
        for out, told in self._grouped():
            if out.audience == "gms":
                yield self._entry("", out.notice, is_copy=False)
            elif out.audience == "log":
                heading = f"{self._name(out.sender)} → GM" if out.sender else self._actor()
                yield self._entry(heading, self._answerable(out.notice, out.sender), is_copy=True)
            elif out.agent and out.agent.is_npc:
                if out.mirrored or out.notice.card:
                    yield self._for_npc(out, out.agent)
            elif told:
                yield self._copy(out, told)

    def _grouped(self) -> list[tuple[Outgoing, list[str]]]:
        """Each thing said, with the players who were told it one after the other."""
        groups: list[tuple[Outgoing, list[str]]] = []
        for out in self.game.outgoing:
            told = (
                [out.agent.codename] if out.agent and out.mirrored and not out.agent.is_npc else []
            )
            last, last_told = groups[-1] if groups else (out, [])
            same = (last.sender, last.notice) == (out.sender, out.notice)
            if told and last_told and same and told[0] not in last_told:
                last_told += told
            else:
                groups.append((out, told))
        return groups

    def _copy(self, out: Outgoing, told: list[str]) -> Letter:
        fields = list(out.notice.fields)
        if out.notice.controls and not out.sender:
            fields.append(("Buttons", " · ".join(each.label for each in out.notice.controls)))
        copy = replace(out.notice, fields=fields, controls=(), card="")
        heading = f"{self._name(out.sender)} → {', '.join(told)}"
        return self._entry(heading, self._answerable(copy, out.sender), is_copy=True)

    def _for_npc(self, out: Outgoing, npc: Agent) -> Letter:
        card = out.notice.card and f"{out.notice.card}@{npc.id}"
        notice = replace(for_agent(out.notice, npc.id), card=card)
        heading = f"{self._name(out.sender)} → {npc.codename} (NPC)"
        return self._entry(heading, notice, is_copy=bool(out.sender))

    def _answerable(self, notice: Notice, sender_id: str) -> Notice:
        sender = self.game.get(Agent, sender_id)
        if sender is None or sender.is_npc:
            return notice
        answer = Button(f"Reply to {sender.codename}", mail.reply.of(sender.id))
        return replace(notice, controls=[*notice.controls, answer])

    def _record_of_command(self, reply: Reply) -> Letter:
        game = self.game
        shown = reply if isinstance(reply, Notice) else Notice()
        answer = f"**{shown.title}**\n{shown.text}" if shown.title else shown.text
        text = "\n\n".join(part for part in (game.sign(game.cause.detail), answer) if part)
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
