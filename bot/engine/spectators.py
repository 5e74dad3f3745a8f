"""Spectators' copies of an action's letters.

One who sees everything gets nothing that was promised privacy, and nothing of the GM's own.
"""

import json
import re
from collections.abc import Callable, Collection, Sequence

from bot.engine.destinations import Destination, Kind
from bot.engine.letters import LETTER, Letter
from bot.rules.kernel.authors import entries_in, without
from bot.rules.kernel.campaign import (
    CONFIDED,
    NOTES,
    PREPARATION,
    PRIVATE,
    Agent,
    Campaign,
    Room,
    Visitor,
)
from bot.rules.kernel.copies import replace
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import NOBODY, File, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import Change
from bot.rules.kernel.timers import Timer
from bot.store import statements
from bot.store.database import Database
from bot.store.people import Person

AT_THE_TABLE = "At the table"  # heads the copy of a public post
_PROMISED = {PRIVATE, NOTES}  # what was typed in such a step goes wherever it is quoted
_UNTOLD = {*_PROMISED, PREPARATION, Campaign.TOPIC, "final", "undo", "delivery"}
_ACCOUNT = re.compile(r"<@!?\d+>")
_WITHHELD = "(private)"


async def copies(
    database: Database,
    game: Game,
    changes: Sequence[Change],
    mail: Sequence[Letter],
    people: Callable[[int], Person],
) -> list[Letter]:
    views = {each.user_id: each.watches for each in game.peek(Visitor) if each.watches}
    if not (views and mail):
        return []
    playing = {agent.user_id for agent in game.peek(Agent) if agent.in_play}
    public = [_copy(each, AT_THE_TABLE) for each in mail if _is_public(game, each)]
    secret = []
    if "everything" in views.values() and _is_told(game, changes):
        found = [each for each in mail if _is_of_play(game, each)]
        withheld = await _withheld(database, found)
        secret = [_censored(game, _copy(each, each.heading), withheld) for each in found]
    return [
        replace(
            letter,
            destination=Destination.user(user_id),
            notice=replace(letter.notice, plain=people(user_id).plain),
        )
        for user_id, view in views.items()
        if user_id and user_id not in (*playing, *game.campaign.gms)
        for letter in (*(secret if view == "everything" else ()), *public)
    ]


def _is_public(game: Game, letter: Letter) -> bool:
    if letter.to.kind is not Kind.CHANNEL or letter.fleeting:
        return False
    room = game.peek_at(Room, letter.to.target)
    is_open = room and room.surveyed and not room.private
    return letter.to.id == game.campaign.table_id or bool(is_open)


def _is_told(game: Game, changes: Sequence[Change]) -> bool:
    """A mere reminder may be of something private."""
    of_play = {each.kind for each in changes if not KINDS[each.kind].HOUSEKEEPING}
    only_reminds = game.cause.user_id is None and of_play <= {Prompt.KIND, Timer.KIND}
    topics = {*game.topics, *(KINDS[kind].TOPIC for kind in of_play)}
    return not (topics & _UNTOLD or game.is_between_us or only_reminds)


def _is_of_play(game: Game, letter: Letter) -> bool:
    """What an agent was told, or a player did. The rest of the GM channel is the GM's."""
    if letter.to.kind is not Kind.GMS or letter.fleeting or letter.notice.confidential:
        return False
    is_a_players = bool(letter.heading and game.agent and not game.is_gm)
    return " → " in letter.heading or is_a_players


async def _withheld(database: Database, letters: Sequence[Letter]) -> set[int]:
    """The earlier entries that these quote, and that were private."""
    quoted = {entry for each in letters for entry in entries_in(LETTER.dump_json(each).decode())}
    quoted |= {entry for each in letters for file in each.notice.files for entry in file.entries}
    if not quoted:
        return set()
    which = {"campaign_id": letters[0].campaign_id, "numbers": sorted(quoted)}
    return {
        row.number
        for row in await database.read(statements.ENTRIES_AMONG, **which)
        if _PROMISED.intersection(topics := json.loads(row.topics))
        or (CONFIDED in topics and row.files != "[]")
    }


def _copy(letter: Letter, heading: str) -> Letter:
    """Silent, with no buttons, and on a card of its own."""
    notice = letter.notice
    if notice.speaker:  # a DM has no webhook to wear the portrait
        notice = replace(notice, speaker="", files=(), picture="")
    card = notice.card and f"{notice.card}@watched"
    notice = replace(notice, controls=(), card=card)
    return Letter(letter.campaign_id, "", notice, letter.at, heading, sounds=False, reader=NOBODY)


def _censored(game: Game, letter: Letter, withheld: Collection[int]) -> Letter:
    def text(said: str) -> str:
        return _ACCOUNT.sub("someone", without(said, withheld, _WITHHELD, confided=True))

    def may_go(file: File) -> bool:
        is_private = CONFIDED in game.topics or any(each in withheld for each in file.entries)
        return not (is_private or file.is_signed_text)

    old = letter.notice
    files = list(filter(may_go, old.files))
    notice = Notice(
        text(old.text),
        text(old.title),
        [(text(name), text(value)) for name, value in old.fields],
        files=files,
        picture=old.picture if len(files) == len(old.files) else "",
        card=old.card,
    )
    return replace(letter, notice=notice, heading=text(letter.heading))
