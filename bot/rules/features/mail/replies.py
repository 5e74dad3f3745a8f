"""A Discord reply is never sent on unasked: it is offered, with **Send to**."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.rules.features.mail import cells, live_talk, writing
from bot.rules.features.mail.cells import Cell
from bot.rules.features.mail.writing import Unanswered
from bot.rules.kernel.authors import Words, unsigned
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Button, File, Form, Notice, Reply
from bot.rules.kernel.state import entry_of
from bot.rules.kernel.text import plain, quote, shorten

MOST_DRAFTS = 25
_MOST_OFFERS = 20


class Draft(Entity):
    """What a GM wrote in reply to a copy, until they send or discard it."""

    KIND = "draft"
    HOUSEKEEPING = True
    text: Words
    files: list[File]


class SentOn(Record):
    """This DM has gone to the agent whom it answered, under the DM's own mail's id."""

    KIND = "sent-on"


@dataclass(frozen=True)
class Answered:
    """The message that a DM is a Discord reply to."""

    writer: str = ""  # if it is an agent's mail
    cell_id: str = ""  # if that went to a cell
    reader: str = ""  # the character whom it was for, if that was recorded


def relay(game: Game, text: str, files: Sequence[File], answered: Answered | None) -> None:
    """A player's DM is mail to the GM, unless they are talking live to a cell."""
    if answered and (answered.reader or answered.writer) and game.plays_several:
        game.turn_to(
            [answered.reader] if answered.reader else [a.id for a in game.own if not a.seat]
        )
    cell, is_live = live_talk.cell_meant(game)
    is_live &= not any(file.uncleaned for file in files)  # that needs a button, to agree with
    if cell and is_live and (answered is None or answered.cell_id == cell.id):
        live_talk.pass_on(game, cell, text, files)
        return
    offers: dict[str, str] = {}  # whom they may have meant, by id
    if game.agent and game.agent.in_play:
        cell = game.get(Cell, answered.cell_id) if answered else cell
        if cell and game.agent.id in cell.members:
            offers[cell.id] = cell.name
        if answered and (writer := game.get(Agent, answered.writer)) and writer.in_play:
            offers[writer.id] = writer.codename
    if not offers:
        writing.relay_dm(game, text, files)
        return
    sent = writing.post(game, [GM], text, files)
    buttons = [
        Button(f"Send to {name}", _send_on.of(sent.id, key), "primary")
        for key, name in offers.items()
    ]
    unseen = f"{plain(next(iter(offers.values())))} has **not** seen it."
    receipt = Notice(f"Passed to the GM. {unseen}", controls=buttons, card=f"receipt:{sent.id}")
    game.tell(game.me, receipt, mirrored=False)


@button("reply.send-on")
def _send_on(game: Game, mail_id: str, recipient: str) -> Reply:
    written = _unsent(game, mail_id)
    cell = None if game.get(Agent, recipient) else cells.own(game, recipient)
    if cell is None and game.rules.fewest_recipients(game, game.me) > 1:
        form: Form = writing.reply(game, recipient)
        first, *others = form.questions
        questions = [replace(first, default=written.text), *others]
        return Form(form.title, questions, _send_on_to_several.of(mail_id, recipient))
    _mark_sent(game, written, plain(cell.name) if cell else game.name_of(recipient))
    text, files = unsigned(written.text), _as_new(written.files)
    return (
        writing.send_to_cell(game, cell, text, files)
        if cell
        else writing.send(game, [recipient], text, files)
    )


@button("reply.send-on-to-several")
def _send_on_to_several(game: Game, mail_id: str, recipient: str) -> Reply:
    _mark_sent(game, _unsent(game, mail_id), game.name_of(recipient))
    return writing.reply(game, recipient).call.run(game)


def _unsent(game: Game, mail_id: str) -> Mail:
    written = game.need(Mail, mail_id)
    if written.sender != game.me.id:
        raise Refusal("That message is not yours.")
    if game.get(SentOn, mail_id):
        raise Refusal("That has already been sent.")
    return written


def _mark_sent(game: Game, written: Mail, name: str) -> None:
    game.add(SentOn(id=written.id))
    if question := game.get(Unanswered, writing.unanswered_id(written, GM)):
        game.remove(question)  # it was not meant for the GM
    game.tell(game.me, Notice(f"Sent to {name}.", card=f"receipt:{written.id}"), mirrored=False)


def offer(
    game: Game,
    text: str,
    files: Sequence[File],
    people: Sequence[tuple[str, str]],
    written_at: datetime,
) -> None:
    """A GM's reply to copies. `people` has each player in them, and the NPC they addressed."""
    game.require_gm()
    game.skip_log()
    kept = [game.keep(file, for_gms=True) for file in files]
    draft = Draft(id=game.new_id(), text=game.sign(text), files=kept)
    offers = []
    for agent_id, npc_id in dict.fromkeys([*people, *((each, "") for each, _ in people)]):
        agent, npc = game.get(Agent, agent_id), game.get(Agent, npc_id)
        if agent and agent.in_play and not agent.is_npc and (npc_id == "" or (npc and npc.in_play)):
            as_npc = f" as {npc.codename}" if npc else ""
            is_new = agent.taken_over_at and agent.taken_over_at > written_at
            label = f"Send to {'the new player of ' if is_new else ''}{agent.codename}{as_npc}"
            offers.append(
                Button(
                    label,
                    writing.for_its_player(_send.of(draft.id, agent.id), agent),
                    "primary",
                    npc_id,
                )
            )
    if not offers or not (text.strip() or files):
        return
    for old in game.all(Draft)[: 1 - MOST_DRAFTS]:
        _settle(game, old, "Not sent.")
    game.add(draft)
    controls = [*offers[:_MOST_OFFERS], Button("Discard", _discard.of(draft.id))]
    notice = Notice(quote(shorten(draft.text, 300)), "Send this?", controls=controls, card=draft.id)
    game.outgoing.append(Outgoing("gms", notice, fleeting=True))


@button("reply.send")
def _send(game: Game, draft_id: str, recipient: str) -> Notice:
    draft = _open_draft(game, draft_id)
    writing.check_writer(game, recipient)
    _settle(game, draft, f"Sent to {game.name_of(recipient)}.")
    return writing.send(
        game, [recipient], unsigned(draft.text), _as_new(draft.files), answers=entry_of(draft)
    )


@button("reply.discard")
def _discard(game: Game, draft_id: str) -> None:
    _settle(game, _open_draft(game, draft_id), "Not sent.")
    game.skip_log()


def _open_draft(game: Game, draft_id: str) -> Draft:
    game.require_gm()
    draft = game.get(Draft, draft_id)
    if draft is None:
        raise Refusal("That has already been sent or discarded.")
    return draft


def _settle(game: Game, draft: Draft, outcome: str) -> None:
    game.remove(draft)
    game.outgoing.append(Outgoing("gms", Notice(outcome, card=draft.id), fleeting=True))


def _as_new(files: Sequence[File]) -> list[File]:
    return [replace(file, entries=()) for file in files]
