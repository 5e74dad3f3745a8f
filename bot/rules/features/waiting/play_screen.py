"""`/play`: what waits for me, how I stand, and what I can do next."""

from collections.abc import Sequence
from operator import itemgetter

from bot.rules.features.people import roster
from bot.rules.features.waiting import desk, pending
from bot.rules.kernel import moves
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent, Room
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Menu, Notice, Option
from bot.rules.kernel.text import count, plain, shorten
from bot.rules.kernel.waits import Wait

__all__ = ["show"]
BACK = declare("away.back")
_ROWS, _IN_A_ROW = 5, 5
_MOST_WAITS = 8
_RANK_OF_COGS = 70  # of the commands that need Discord itself, among the declared moves
_FOR_ALL = [
    command("Roll", "roll", "~dice", "label", "secret"),
    command("Inbox", "inbox"),
    command("Help", "help"),
]


@move("play", call="play.refresh")
def show(game: Game, focus: str = "") -> Notice:
    """What waits for you, how you stand, and your next moves"""
    mine = _waiting_for_me(game)
    chosen = next((wait for wait in mine if wait.key == focus), mine[0] if mine else None)
    fields = [(wait.title, _details(game, wait, wait is chosen)) for wait in mine[:_MOST_WAITS]]
    first: list[Button | Menu] = list(chosen.controls) if chosen else []
    if len(mine) > 1:
        options = [Option(wait.key, wait.title) for wait in mine[:MOST_OPTIONS]]
        first.insert(0, Menu("Turn to another", _turn.of(), options))
    controls = _fitted(_moves(game), 0, first)
    nothing = "" if mine or game.agent is None else "Nothing waits for you."
    text = "\n".join(filter(None, (_state(game), nothing)))
    title = game.agent.codename if game.agent else plain(game.campaign.name)
    return Notice(text, f"{title}: {_headline(mine)}", fields, controls, in_place=True)


@button("play.switch")
def _switch(game: Game) -> Notice:
    """The button acts as the character to switch to."""
    game.allow("paused", "ended")
    if game.agent not in game.own or game.agent is None:
        raise Refusal("That is for a player with several characters.")
    game.take_in_hand(game.agent)
    game.skip_log()
    return show(game)


@button("play.turn")
def _turn(game: Game) -> Notice:
    return show(game, game.filled.text())


@button("play.more")
def _more(game: Game, shown: int) -> Notice:
    return Notice(title="Your moves", controls=_fitted(_moves(game), shown), in_place=True)


def _headline(mine: Sequence[Wait]) -> str:
    if not mine:
        return "your moves"
    return f"{count(len(mine), 'thing')} wait{'s' if len(mine) == 1 else ''} for you"


def _waiting_for_me(game: Game) -> list[Wait]:
    """The nearest deadline first. A GM's own are on the desk, but for those in a room."""
    actor_id = game.agent.id if game.agent else GM
    mine = [w for w in pending.waits(game) if actor_id in w.who and (game.agent or w.room)]
    return sorted(mine, key=lambda wait: (wait.deadline is None, wait.deadline or game.now))


def _details(game: Game, wait: Wait, in_full: bool) -> str:
    until = f"Until {game.when(wait.deadline)}" if wait.deadline else "No deadline"
    where = f", in <#{wait.room}>" if wait.room else ""
    text = shorten(wait.text, 800) if in_full and _may_read(game, wait) else ""
    return f"{until}{where}.\n{text}".strip()


def _may_read(game: Game, wait: Wait) -> bool:
    """Play may wait for someone who is shut out of its room."""
    room = game.peek_at(Room, str(wait.room))
    return game.is_gm or not (room and room.private) or game.cause.user_id in (room.readers or ())


def _state(game: Game) -> str:
    status = "" if game.campaign.status == "running" else f"The campaign is {game.campaign.status}."
    if game.agent is None:
        needed = sum(item.needs_gm for item in pending.items(game, pending.waits(game)))
        return f"On your desk: {count(needed, 'thing')}. {status}".strip()
    if not game.agent.in_play:
        return f"You are out of play. {status}".strip()
    away = "**You are away.**" if game.agent.away else ""
    return " ".join(filter(None, (game.rules.status(game, game.agent), away, status)))


def _moves(game: Game) -> list[Button | Menu]:
    return [*_switches(game), *_own_moves(game)]


def _switches(game: Game) -> list[Button]:
    def button_for(agent: Agent) -> Button:
        waits = sum(agent.id in wait.who for wait in pending.waits(game))
        label = f"Switch to {agent.codename}" + (f" ({waits} waiting)" if waits else "")
        return Button(label, _switch.of(), "success" if waits else "secondary", agent.id)

    return [button_for(each) for each in game.own if each.in_play and each is not game.agent]


def _own_moves(game: Game) -> list[Button | Menu]:
    if game.campaign.status == "ended":
        last = "campaign dossier" if game.agent else "campaign debrief"
        return [command(last.split()[1].capitalize(), last, style="primary"), *_FOR_ALL[1:]]
    if game.agent and not game.agent.in_play:
        again = game.rules.moves_when_dead(game, game.agent)
        return [*(again or [Button("Start over", roster.enlist.of(), "primary")]), *_FOR_ALL]
    if game.agent:
        back = [Button("I am back", BACK, "success")] if game.agent.away else []
        first, by_cogs = [*back, *game.rules.moves(game, game.agent)], _FOR_ALL
    else:
        first = [Button("Open the desk", desk.OPEN.of(""), "primary"), *game.rules.gm_moves(game)]
        by_cogs = [roster.new_npc_button(), command("Undo", "gm undo"), *_FOR_ALL]
    ranked = [(each.rank, each.button()) for each in moves.offered(game)]
    ranked += [(_RANK_OF_COGS, each) for each in by_cogs]
    rest = (each for _, each in sorted(ranked, key=itemgetter(0)))
    return [*first, *(each for each in rest if not any(_same(each, other) for other in first))]


def _fitted(
    offered: Sequence[Button | Menu], skip: int, first: Sequence[Button | Menu] = ()
) -> list[Button | Menu]:
    """As many as fit in a message, with **More** where others follow."""
    refresh = Button("Back" if skip else "Refresh", show.of())
    rest = [*first, *(e for e in offered[skip:] if not any(_same(e, other) for other in first))]
    if _rows([*rest, refresh]) <= _ROWS:
        return [*rest, refresh]
    while _rows([*rest, refresh, refresh]) > _ROWS:
        rest.pop()
    shown = offered.index(rest[-1]) + 1 if len(rest) > len(first) else skip
    return [*rest, Button("More", _more.of(shown)), refresh]


def _rows(controls: Sequence[Button | Menu]) -> int:
    menus = sum(isinstance(each, Menu) for each in controls)
    return menus - (menus - len(controls)) // _IN_A_ROW


def _same(one: Button | Menu, other: Button | Menu) -> bool:
    return (one.call, one.acting_as) == (other.call, other.acting_as) or one.label == other.label
