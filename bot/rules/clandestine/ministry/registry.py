"""The public lists. Bodyguards, enhancers, purses and contracts are nobody else's business."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Button, Call, Game, Notice, button, count, fold, move, plain
from bot.rules.clandestine.protections import duty, rooms
from bot.rules.clandestine.sheet import sheet_of

PAGE = 20
_LONGEST_SEARCH = 30  # a button has to carry it


def show(game: Game, visible_rooms: set[int], search: str = "", page: int = 1) -> Notice:
    tagged = {room: tag for room, tag in rooms.tags(game).items() if room in visible_rooms}
    fields = [
        (name, " ".join(f"<#{room}>" for room, tag in tagged.items() if tag == wanted))
        for name, wanted in (("Member rooms", "member"), ("Private rooms", "private"))
        if wanted in tagged.values()
    ]
    return replace(_entries(game, search, page), fields=fields, in_place=False)


@button("clandestine.registry")
def _entries(game: Game, search: str, page: int) -> Notice:
    search = " ".join(filter(None, map(fold, search.split())))[:_LONGEST_SEARCH]
    everyone = [_entry(game, agent) for agent in game.roster()]
    found = [line for line in everyone if all(word in fold(line) for word in search.split())]
    text, turns = _paged(found, page, lambda number: _entries.of(search, number))
    if search:
        text = f"{len(found)} of {count(len(everyone), 'character')} found.\n{text}"
    more = [_search.button("Search")] if search or len(everyone) > PAGE else []
    return Notice(
        text or "Nobody has joined yet.", "The registry", controls=[*turns, *more], in_place=True
    )


def _entry(game: Game, agent: Agent) -> str:
    sheet = sheet_of(game, agent.id)
    notes = [sheet.figures]
    notes += [f"assassin {sheet.licence}"] if sheet.assassin else []
    notes += [f"on duty {duty.until(game, agent.id)}"] if sheet.on_duty else []
    notes += [f"also “{plain(name)}”" for name in sheet.names]
    return f"• **{agent.codename}**: {', '.join(notes)}"


@move("clandestine.ask-registry", when=lambda game: len(game.roster()) > PAGE)
def _search(game: Game, search: Annotated[str, Arg(_LONGEST_SEARCH)] = "") -> Notice:
    """Search the registry

    search (Look for): Part of a name, or a word such as assassin, supernatural, duty or 2d50
    """
    return _entries(game, search, 1)


@move("aa standings", acting_as=False, label="Standings", rank=52, call="clandestine.standings")
def standings(
    game: Game, page: Annotated[int, Arg.between(1, 9999)] = 1, in_place: bool = False
) -> Notice:
    """See who has the most XP

    page: Where to start
    """
    earned = {agent.codename: sheet_of(game, agent.id).xp for agent in game.roster()}
    scores = sorted(filter(None, earned.values()), reverse=True)  # equal XP shares a place
    lines = {
        name: f"`{scores.index(xp) + 1}` **{name}**: {xp:,} XP"
        for name, xp in sorted(earned.items(), key=lambda entry: -entry[1])
        if xp
    }
    text, turns = _paged(list(lines.values()), page, lambda number: standings.of(number, True))
    own = lines.get(game.agent.codename) if game.agent else None
    fields = [("Your place", own)] if own and own not in text else []
    return Notice(text or "Nobody has any XP yet.", "Standings", fields, turns, in_place=in_place)


def _paged(lines: list[str], page: int, turn_to: Callable[[int], Call]) -> tuple[str, list[Button]]:
    pages = -(-len(lines) // PAGE)
    if pages <= 1:
        return "\n".join(lines), []
    page = max(min(page, pages), 1)
    shown = "\n".join(lines[(page - 1) * PAGE : page * PAGE])
    ways = (("Previous", page - 1), ("Next", page + 1))
    buttons = [Button(label, turn_to(number)) for label, number in ways if 1 <= number <= pages]
    return f"{shown}\n\nPage {page} of {pages}.", buttons
