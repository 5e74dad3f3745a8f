"""The public lists. Bodyguards, enhancers, purses and contracts are nobody else's business."""

from collections.abc import Callable
from dataclasses import replace

from bot.api import Agent, Button, Call, Form, Game, Notice, Question, button, count, fold, plain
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
    more = [Button("Search", _ask.of())] if search or len(everyone) > PAGE else []
    return Notice(
        text or "Nobody has joined yet.", "The registry", controls=[*turns, *more], in_place=True
    )


def _entry(game: Game, agent: Agent) -> str:
    sheet = sheet_of(game, agent.id)
    notes = [sheet.dice, sheet.nature]
    notes += [f"assassin {sheet.licence}"] if sheet.assassin else []
    notes += [f"on duty {duty.until(game, agent.id)}"] if sheet.on_duty else []
    notes += [f"also “{plain(name)}”" for name in sheet.names]
    return f"• **{agent.codename}**: {', '.join(notes)}"


@button("clandestine.ask-registry")
def _ask(_game: Game) -> Form:
    hint = "Part of a name, or a word such as assassin, supernatural, duty or 2d50"
    question = Question("search", "Look for", hint, required=False, limit=_LONGEST_SEARCH)
    return Form("Search the registry", [question], _search.of())


@button("clandestine.search-registry")
def _search(game: Game) -> Notice:
    return _entries(game, game.filled.text("search"), 1)


def standings(game: Game, page: int = 1) -> Notice:
    return replace(_standings(game, page), in_place=False)


@button("clandestine.standings")
def _standings(game: Game, page: int) -> Notice:
    """Equal XP shares a place."""
    earned = {agent.codename: sheet_of(game, agent.id).xp for agent in game.roster()}
    scores = sorted(filter(None, earned.values()), reverse=True)
    lines = {
        name: f"`{scores.index(xp) + 1}` **{name}**: {xp:,} XP"
        for name, xp in sorted(earned.items(), key=lambda entry: -entry[1])
        if xp
    }
    text, turns = _paged(list(lines.values()), page, _standings.of)
    own = lines.get(game.agent.codename) if game.agent else None
    fields = [("Your place", own)] if own and own not in text else []
    return Notice(text or "Nobody has any XP yet.", "Standings", fields, turns, in_place=True)


def _paged(lines: list[str], page: int, turn_to: Callable[[int], Call]) -> tuple[str, list[Button]]:
    pages = -(-len(lines) // PAGE)
    if pages <= 1:
        return "\n".join(lines), []
    page = max(min(page, pages), 1)
    shown = "\n".join(lines[(page - 1) * PAGE : page * PAGE])
    ways = (("Previous", page - 1), ("Next", page + 1))
    buttons = [Button(label, turn_to(number)) for label, number in ways if 1 <= number <= pages]
    return f"{shown}\n\nPage {page} of {pages}.", buttons
