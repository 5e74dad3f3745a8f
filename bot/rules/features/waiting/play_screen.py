"""`/play`: what waits for me, how I stand, and what I can do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.features.casebook import pages
from bot.rules.features.mail import writing
from bot.rules.features.people import roster
from bot.rules.features.waiting import catching_up, desk, pending
from bot.rules.kernel import moves
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent, Room
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, Item, Menu, Notice, screen
from bot.rules.kernel.text import plain, shorten
from bot.rules.kernel.waits import Wait

__all__ = ["SOLO", "show"]
SOLO = declare("solo.offer")  # it makes a campaign, so a cog answers
BACK = declare("away.back")
_MOST_WAITS = 8
_AHEAD_OF_SHARED = 5  # of a game's own moves, before Mail, Casebook and Sheet
_LOWER = 70  # from this rank on, a move waits behind **More**
_FOR_ALL = [
    command("Roll", "roll", "~dice", "label", "secret"),
    command("Inbox", "inbox"),
    command("Help", "help"),
]


@move("play", call="play.refresh")
def show(game: Game) -> Notice:
    """What waits for you, how you stand, and your next moves"""
    waits = [Item(w.title, _details(game, w), w.controls) for w in _waiting_for_me(game)]
    own = [*_switches(game), *_moves(game)]
    lead, *items = [*waits[:_MOST_WAITS], *catching_up.unanswered(game)] or [_next_step(game, own)]
    taken = [control for each in (lead, *items) for control in each.controls]
    name = game.agent.codename if game.agent else plain(game.campaign.name)
    text = "\n\n".join(filter(None, (catching_up.recap(game), lead.text)))
    items += (
        [Item("How you stand" if game.agent else "The campaign", state)]
        if (state := _state(game))
        else []
    )
    rest = [each for each in own if not any(_same(each, other) for other in taken)]
    title = f"{name}: {lead.name.removeprefix(f'{name}: ')}"
    return screen(show.of(), title, text, items, rest, first=lead.controls)


def _next_step(game: Game, own: Sequence[Button | Menu]) -> Item:
    """With nothing waiting: the game's own advice, or the move that it sets first."""
    likeliest = [each for each in own if isinstance(each, Button) and each.style == "primary"][:1]
    is_playing = game.agent and game.agent.in_play and game.campaign.status != "ended"
    advice = game.rules.next_step(game, game.agent) if game.agent and is_playing else ""
    usual = "nothing waits for you"
    return Item(advice or next((each.label for each in likeliest), usual), "", likeliest)


@button("play.switch")
def _switch(game: Game) -> Notice:
    """The button acts as the character to switch to."""
    game.allow("paused", "ended")
    if game.agent not in game.own or game.agent is None:
        raise Refusal("That is for a player with several characters.")
    game.take_in_hand(game.agent)
    game.skip_log()
    return show(game)


def _waiting_for_me(game: Game) -> list[Wait]:
    """The nearest deadline first. A GM's own are on the desk, but for those in a room."""
    actor_id = game.agent.id if game.agent else GM
    mine = [
        w
        for w in pending.waits(game)
        if actor_id in w.who and (game.agent or (game.is_gm and w.room))
    ]
    return sorted(mine, key=lambda wait: (wait.deadline is None, wait.deadline or game.now))


def _details(game: Game, wait: Wait) -> str:
    until = f"Until {game.when(wait.deadline)}" if wait.deadline else ""
    where = f"In <#{wait.room}>" if wait.room and not game.campaign.solo else ""
    small = " · ".join(filter(None, (until, where)))
    text = shorten(wait.text, 800) if _may_read(game, wait) else ""
    return f"{text}\n{small and f'-# {small}'}".strip()


def _may_read(game: Game, wait: Wait) -> bool:
    """Play may wait for someone who is shut out of its room."""
    room = game.peek_at(Room, str(wait.room))
    if game.is_gm or wait.room in (None, game.campaign.table_id, game.cause.channel_id):
        return True
    return bool(
        room and room.surveyed and (not room.private or game.cause.user_id in (room.readers or ()))
    )


def _state(game: Game) -> str:
    status = desk.standstill(game)
    if game.agent is None:
        return status
    if not game.agent.in_play:
        return f"You are out of play. {status}".strip()
    away = "**You are away.**" if game.agent.away else ""
    return " ".join(filter(None, (game.rules.status(game, game.agent), away, status)))


def _switches(game: Game) -> list[Button]:
    def button_for(agent: Agent) -> Button:
        waits = sum(agent.id in wait.who for wait in pending.waits(game))
        label = f"Switch to {agent.codename}" + (f" ({waits} waiting)" if waits else "")
        return Button(label, _switch.of(), "success" if waits else "secondary", agent.id)

    return [button_for(each) for each in game.own if each.in_play and each is not game.agent]


def _moves(game: Game) -> list[Button | Menu]:
    agent, lower = game.agent, [replace(each, lower=True) for each in _FOR_ALL]
    if game.campaign.status == "ended":
        last = "campaign debrief" if game.is_gm and not agent else "campaign dossier"
        kept = [pages.show.button()] if agent else []
        if game.campaign.solo:
            return [Button("Play again", SOLO.of(game.rules.key), "primary"), *kept]
        kept += [command("Next season", "campaign season")] if game.leads else []
        return [command(last.split()[1].capitalize(), last, style="primary"), *kept, *_FOR_ALL[1:]]
    if agent and not agent.in_play:
        again = game.rules.moves_when_dead(game, agent)
        anew = Button("Start over", roster.enlist.of(), "primary")
        return [*(again or [anew]), pages.show.button(), *_FOR_ALL]
    if agent:
        back = [Button("I am back", BACK, "primary")] if agent.away else []
        first = [*back, *game.rules.moves(game, agent)]
    elif not game.is_gm:  # a founder
        first = [Button("Join", roster.enlist.of(), "primary")]
    else:
        first = [desk.button_for(game), *game.rules.gm_moves(game)]
        lower = [replace(each, lower=True) for each in (roster.new_npc_button(), *_FOR_ALL)]
        lower.insert(0, command("Undo", "gm undo"))
    own: list[Button | Menu] = []
    shared: list[Button | Menu] = []
    for each in moves.offered(game):
        is_secret = each in (writing.write, pages.show) and not game.rules.has_secrets
        made = replace(each.button(), lower=each.rank >= _LOWER or is_secret)
        if not any(_same(made, other) for other in first):
            (own if each.rank < writing.write.rank else shared).append(made)
    own = [*first, *own]
    rest = (each for each in lower if not any(_same(each, other) for other in own))
    return [*own[:_AHEAD_OF_SHARED], *shared[:3], *own[_AHEAD_OF_SHARED:], *rest, *shared[3:]]


def _same(one: Button | Menu, other: Button | Menu) -> bool:
    return (one.call, one.acting_as) == (other.call, other.acting_as) or one.label == other.label
