"""What goes into a casebook: the clues that a game gives, and a player's own notes."""

from collections.abc import Sequence
from typing import Annotated
from zlib import crc32

from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import CONFIDED, NOTES, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.memory import Clue, OwnNote
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import quote

__all__ = ["learn"]
LONGEST_NOTE = 2000


def learn(
    game: Game, agent: Agent, title: str, text: str, source: str, about: Sequence[str] = ()
) -> None:
    """Put a clue in their casebook. It tells them nothing: the caller shows it.

    `text` is shown as it is, so quote people's words. `source` is where it came from, as they
    know it, and `about` the people and places to which the board ties it.
    """
    key = f"{agent.id}:{crc32(unsigned(title + text + source).encode()):08x}"
    if game.get(Clue, key) is None:
        game.add(
            Clue(id=key, title=title, text=text, source=source, about=[*about], at=game.real_now)
        )


def reader(game: Game) -> Agent:
    """Whose casebook it is. The dead may still read theirs."""
    if game.agent is None:
        raise Refusal("A casebook is an agent's. As the GM, name one in the `acting_as` option.")
    return game.agent


@move("note", needs=reader, paused=True, ended=True, floods=True)
def note(game: Game, text: Annotated[str, Arg.confided(LONGEST_NOTE)]) -> Notice:
    """Keep a note in your casebook, which only you and the GM can read

    text: What to remember
    """
    return keep(game, quote(text))


def keep(game: Game, text: str, title: str = "") -> Notice:
    game.allow("paused", "ended")
    game.can_flood = game.is_between_us = True
    game.topics |= {NOTES, CONFIDED}
    key = f"{reader(game).id}:{game.new_id()}"
    game.add(OwnNote(id=key, title=title, text=text, at=game.real_now))
    game.log(Notice(text, f"A note to themselves{title and f': {title}'}"))
    return Notice("It is in your `/casebook`. The GM can read it too.", "Noted")


def notes_of(game: Game, agent: Agent, most: int) -> list[OwnNote]:
    """Newest first. A substitute does not get the last player's."""
    kept = game.latest(OwnNote, agent.id, most)[::-1]
    return [each for each in kept if not agent.taken_over_at or each.at >= agent.taken_over_at]


@button("casebook.drop")
def drop(game: Game, note_id: str) -> Notice:
    game.allow("paused", "ended")
    game.is_between_us = True
    game.topics.add(NOTES)
    game.remove(game.need(OwnNote, f"{reader(game).id}:{note_id}"))
    return Notice("The note is gone.")
