"""The board: people, places and clues as one picture, from what one agent knows."""

import re
from collections.abc import Iterator

from bot.rules.features.casebook.entries import notes_of, reader
from bot.rules.features.handouts import folder
from bot.rules.features.mail import threads
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.memory import Clue
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.ruleset import Charted, Tie
from bot.rules.kernel.text import one_line, shorten, unquoted

_MOST_NAMES, _MOST_ARROWS = 12, 16  # as many as can be read on a phone
_RECENT = 30


@move("casebook.board", needs=reader)
def show(game: Game) -> Notice:
    """Draw the board"""
    arrows: list[Tie] = []
    is_cut = False
    for tie in dict.fromkeys(_ties(game, reader(game))):
        names = {unsigned(end) for each in (*arrows, tie) for end in (each.source, each.target)}
        if len(names) <= _MOST_NAMES and len(arrows) < _MOST_ARROWS:
            arrows.append(tie)
        else:
            is_cut = True
    if not arrows:
        return Notice("Your board is empty. It fills as you find clues and write to people.")
    text = "It shows the newest that fit. The casebook has the rest." if is_cut else ""
    return Charted(text, f"{reader(game).codename}'s board", arrows=arrows)


def _ties(game: Game, me: Agent) -> Iterator[Tie]:
    """The most telling first."""
    with game.seen_by(me):
        people = [each.codename for each in game.listed() if each is not me]

    def mentions(subject: str, text: str) -> Iterator[Tie]:
        found = (e for e in people if re.search(rf"\b{re.escape(e)}\b", unsigned(text), re.I))
        return (Tie(subject, name, "points to") for name in found if name != unsigned(subject))

    for clue in game.latest(Clue, me.id, _RECENT)[::-1]:
        yield from (Tie(clue.title, e, "points to") for e in clue.about if e != clue.title)
        yield from mentions(clue.title, clue.text)
        yield Tie(clue.source, clue.title, "gave")
    for title, copy in folder.held_by(game, me.id).items():
        yield Tie(folder.giver(game, copy), title, "gave")
        yield from mentions(title, folder.handout_of(game, copy).text)
    for note in notes_of(game, me, _RECENT):
        yield from mentions(shorten(one_line(note.title or unquoted(note.text)), 24), note.text)
    for partner in threads.by_partner(me, threads.of(game, me, _RECENT)):
        yield from [Tie(me.codename, game.name_of(partner), "mail")] if partner != GM else []
