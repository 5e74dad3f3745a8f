"""`/casebook`: its front page, its sections and its search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated

from bot.rules.features.casebook import entries, past_cases, pinboard
from bot.rules.features.casebook.entries import reader
from bot.rules.features.handouts import folder, giving
from bot.rules.features.handouts.models import Copy
from bot.rules.features.mail import threads, writing
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import Call, button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.memory import Clue, Memo, Memory, OwnNote, Recall, searchable
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Item, Notice, Option, menus, screen
from bot.rules.kernel.text import echo, one_line, plain, quote, shorten, timestamp, unquoted

LONGEST_SEARCH = 40
_RECENT_MAIL = 60  # from which the list of people is made
_AT_A_TIME = 20
_LONGEST_HIT = 400
Search = Annotated[str, Arg(LONGEST_SEARCH)]


@move("casebook", call="casebook.open", needs=reader, label="Casebook", rank=61)
def show(game: Game, search: Search = "") -> Notice:
    """All that your agent knows: conversations, clues, missions and your notes

    search: Words to look for, in all of it
    acting_as: Another character of yours or, for the GM, anyone
    """
    if search:
        return _found(game, searchable(search).replace('"', " ")[:LONGEST_SEARCH])
    me = reader(game)
    work, talk = _work(game), threads.of(game, me, 1)
    clue, note = next(_clues(game, 1), None), entries.notes_of(game, me, 1)
    partners = list(threads.by_partner(me, talk))
    latest = {
        ("Missions", _missions.of()): work and work[0].name,
        ("People", _people.of()): talk and f"Last with {game.names_of(partners)}",
        ("Clues", _clue_page.of(0)): clue and f"Newest: {clue.name}",
        ("Notes", _notes.of(0)): note and quote(shorten(one_line(unquoted(note[0].text)), 80)),
    }
    items = [
        Item(name, text or "None yet.", [Button(name, call)] if text else [])
        for (name, call), text in latest.items()
    ]
    tools = [_search.button("Search", style="primary"), _new_note(), pinboard.show.button("Board")]
    return screen(show.of(), f"{me.codename}'s casebook", "", items, tools)


@move("casebook.search", needs=reader)
def _search(game: Game, search: Search) -> Notice:
    """Search your casebook

    search (Words): In any order
    """
    return show.rule(game, search)


def _found(game: Game, words: str) -> Notice:
    me, wanted = reader(game), words.split()
    since = None if game.is_gm else me.taken_over_at
    query = Recall(me.id, _AT_A_TIME + 1, me.user_id, me.seat, words=words, private_since=since)
    memories = game.look_up(query) if wanted else []
    held = [*_work(game), *_handouts(game)]
    items = [
        e for e in held if wanted and all(w in searchable(e.name + " " + e.text) for w in wanted)
    ]
    items += (_hit(game, each, wanted) for each in memories[:_AT_A_TIME] if _stands(game, each))
    text = "These are the newest. Add a word to narrow it." if memories[_AT_A_TIME:] else ""
    title = f"{'Found for' if items else 'Nothing in your casebook has'} {echo(words)}"
    return screen(show.of(words or "?"), title, text, items, [_search.button("Search again")])


def _stands(game: Game, memory: Memory) -> bool:
    """A note may have been deleted since."""
    return not isinstance(memory.memo, OwnNote) or bool(game.get(OwnNote, memory.memo.id))


def _hit(game: Game, memory: Memory, wanted: list[str]) -> Item:
    if memory.mail:
        item = _mail_item(game, memory.mail)
    elif memory.memo:
        item = _memo_item(memory.memo)
    else:
        told = memory.told or Notice()
        text = "\n".join([told.text, *(f"{name}:\n{text}" for name, text in told.fields)])
        item = Item(told.title or "A message", f"{text.strip()}\n{_when(memory.at)}")
    lines = item.text.splitlines()
    if len(unsigned(item.text)) > _LONGEST_HIT:
        lines = [each for each in lines[:-1] if any(w in searchable(each) for w in wanted)] + lines[
            -1:
        ]
    return replace(item, text="\n".join(lines))


@button("casebook.people")
def _people(game: Game) -> Notice:
    me = reader(game)
    known = threads.by_partner(me, threads.of(game, me, _RECENT_MAIL))
    items = [
        Item(
            threads.name_of(game, partner),
            f"{threads.words_of(last, 100)}\n"
            + _when(last.sent_at, "You wrote" if last.sender == me.id else "They wrote"),
            [Button("Read", _conversation.of(partner, 0))],
        )
        for partner, (last, *_) in known.items()
    ]
    earlier = [Option(e.id, e.codename) for e in game.listed() if e.id not in (*known, me.id)]
    is_cut = sum(map(len, known.values())) >= _RECENT_MAIL
    choosers = menus("Someone from further back", Call(_chosen.name), earlier) if is_cut else []
    return screen(_people.of(), "People", "", items, choosers)


@button("casebook.person")
def _chosen(game: Game, _menu: int) -> Notice:
    return _conversation(game, game.filled.text(), 0)


@button("casebook.thread")
def _conversation(game: Game, partner: str, skip: int) -> Notice:
    me = reader(game)
    mail = threads.of(game, me, skip + _AT_A_TIME + 1, partner)
    if not mail:
        raise Refusal("You have no mail with them.")
    items = [_mail_item(game, each) for each in mail[skip : skip + _AT_A_TIME]]
    write = Button("Write", writing.reply.of(partner), "primary")
    older = _older(mail, skip, _conversation.of(partner, skip + _AT_A_TIME))
    title = f"You and {game.name_of(partner)}"
    return screen(_conversation.of(partner, skip), title, "", items, older, first=[write])


def _mail_item(game: Game, mail: Mail) -> Item:
    me = reader(game)
    to = f"the cell {plain(mail.cell)}" if mail.cell else game.names_of(mail.recipients)
    sender = "You" if mail.sender == me.id else threads.name_of(game, mail.sender)
    name = sender if mail.recipients == [me.id] and not mail.cell else f"{sender}, to {to}"
    return Item(name, f"{threads.words_of(mail)}\n{_when(mail.sent_at)}")


@button("casebook.clues")
def _clue_page(game: Game, skip: int) -> Notice:
    found = list(_clues(game, skip + _AT_A_TIME + 1))
    older = _older(found, skip, _clue_page.of(skip + _AT_A_TIME))
    return screen(_clue_page.of(skip), "Clues", "", found[skip : skip + _AT_A_TIME], older)


def _clues(game: Game, most: int) -> Iterator[Item]:
    """What they hold comes first, and then the newest of what they have learned."""
    yield from _handouts(game)
    yield from map(_memo_item, game.latest(Clue, reader(game).id, most)[::-1])


def _handouts(game: Game) -> list[Item]:
    return [
        Item(
            plain(label),
            f"{quote(folder.handout_of(game, copy).text)}\n-# {folder.origin(game, copy)}".strip(),
            [Button("Open", giving.look.of(copy.id))],
        )
        for label, copy in sorted(folder.held_by(game, reader(game).id).items(), key=_newest)
    ]


def _newest(held: tuple[str, Copy]) -> int:
    return -held[1].order


@button("casebook.missions")
def _missions(game: Game) -> Notice:
    work = _work(game)
    return screen(_missions.of(), "Missions", "" if work else "None yet.", work)


def _work(game: Game) -> list[Item]:
    return [*game.rules.missions(game, reader(game)), *past_cases.of(game, reader(game))]


@button("casebook.notes")
def _notes(game: Game, skip: int) -> Notice:
    found = entries.notes_of(game, reader(game), skip + _AT_A_TIME + 1)
    items = map(_memo_item, found[skip : skip + _AT_A_TIME])
    older = _older(found, skip, _notes.of(skip + _AT_A_TIME))
    text = "" if found else "None yet. A long press on any message keeps it here too."
    return screen(_notes.of(skip), "Notes", text, items, older, first=[_new_note()])


def _memo_item(memo: Memo) -> Item:
    if isinstance(memo, Clue):
        return Item(plain(memo.title), f"{memo.text}\n{_when(memo.at, plain(memo.source) + ',')}")
    delete = Button("Delete", entries.drop.of(memo.id.partition(":")[2]))
    return Item(memo.title or "Your note", f"{memo.text}\n{_when(memo.at)}", [delete])


def _new_note() -> Button:
    return entries.note.button("New note")


def _older(found: Sequence[object], skip: int, call: Call) -> list[Button]:
    return [Button("Older", call)] if found[skip + _AT_A_TIME :] else []


def _when(moment: datetime, lead: str = "") -> str:
    return f"-# {lead} {timestamp(moment, 'R')}".replace("#  ", "# ")
