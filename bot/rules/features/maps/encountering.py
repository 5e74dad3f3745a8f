"""Walking into a hidden NPC or onto unrevealed ground. The GM rules on what is revealed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.rules.features.fights.fight import alias_of, current, of
from bot.rules.features.grid import board, routes, squares
from bot.rules.features.grid.board import Tokens
from bot.rules.features.grid.squares import Square
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import button, declare, step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.text import count, series

__all__ = ["unmask"]
PASS = declare("map.pass")
_MOST_OFFERED = 10


@dataclass(frozen=True)
class Obstacle:
    at: Square
    npc: Agent | None = None


def first_on(game: Game, agent: Agent, path: Sequence[Square]) -> Obstacle | None:
    """Nothing surprises an NPC, since the GM moves them."""
    if agent.is_npc:
        return None
    found = board.needed(game)
    unnoticed = game.one(Tokens, found.id).unnoticed
    hiding = {
        at: npc
        for npc, at in board.standing(game, seen_only=False)
        if npc.hidden and (agent.id, npc.id) not in unnoticed and not of(game).is_down(game, npc)
    }
    for square in path:
        if square in found.plan.fog:
            return Obstacle(square)
        if square in hiding:
            return Obstacle(square, hiding[square])
    return None


def ask_the_gm(
    game: Game, agent: Agent, obstacle: Obstacle | None, stopped: Square, goal: Square
) -> None:
    """Any move withdraws the question about the one before."""
    found = board.needed(game)
    prompts.close_about(game, game.one(board.OnTable), "They have moved on.", agent.id)
    if obstacle is None:
        return
    if npc := obstacle.npc:
        text = f"At {obstacle.at}, where your hidden **{npc.codename}** stands."
        choices = [
            Choice("Reveal", _meet.of(agent.id, npc.id), "success"),
            Choice("Let them pass", PASS.of(agent.id, npc.id, str(stopped), str(goal))),
        ]
    else:
        room = routes.room_around(found.plan.grid, obstacle.at, found.plan.fog)
        text = f"At {obstacle.at}. **Reveal** shows {count(len(room), 'square')} around it."
        choices = [Choice("Reveal", _look_in.of(agent.id, str(obstacle.at)), "success")]
    choices.append(Choice("Stop them", _turn_back.of(agent.id)))
    notice = Notice(text, f"{agent.codename} walks into the unseen")
    prompts.ask(game, [GM], notice, choices, about=game.one(board.OnTable), role=agent.id)


def unveil(game: Game, area: Collection[Square]) -> Notice:
    """Hidden NPCs there stay hidden, with a button each."""
    plan = board.needed(game).plan
    if not plan.fog & set(area):
        raise Refusal("Players see all of that already.")
    plan.veil(plan.fog - set(area))
    there = [a for a, at in board.standing(game, seen_only=False) if at in area and a.hidden]
    if board.shown(game):
        game.announce(Notice("More of the map is revealed.", controls=board.buttons(game)[1:]))
    of(game).redraw(game, public=board.shown(game) is not None)
    hiding = f" Still hidden there: {series(npc.codename for npc in there)}." if there else ""
    offered = [
        Button(f"Reveal {npc.codename}", _press_reveal.of(npc.id), "success")
        for npc in there[:_MOST_OFFERED]
    ]
    return Notice(f"Revealed.{hiding}", controls=offered)


def unmask(game: Game, npcs: Sequence[Agent]) -> Notice:
    """Those who lay in wait join the order."""
    npcs = [npc for npc in npcs if npc.hidden]
    if not npcs:
        raise Refusal("They are not hidden.")
    lines = []
    for npc in npcs:
        alias = alias_of(game, npc)
        npc.hidden = False
        at = f" at {board.square_of(game, npc)}" if board.is_seen(game, npc) else ""
        lines.append(f"**{npc.codename}**{f', who was {alias},' if alias else ''} is seen{at}.")
    game.announce(Notice("\n".join(lines), "Revealed", controls=board.buttons(game)[1:]))
    if fight := current(game):
        of(game).enter(game, [npc for npc in npcs if npc.id in fight.lurkers])
    of(game).redraw(game)
    return Notice("\n".join(lines))


@button("map.reveal")
def _press_reveal(game: Game, npc_id: str) -> Notice:
    game.require_gm("reveal an NPC")
    return unmask(game, [game.need(Agent, npc_id)])


@step("map.meet")
def _meet(game: Game, agent_id: str, npc_id: str) -> Notice:
    npc = game.need(Agent, npc_id)
    reply = unmask(game, [npc]) if npc.hidden else Notice("They are revealed already.")
    _tell(game, agent_id, f"You have walked into {npc.codename}.")
    return reply


@step("map.look-in")
def _look_in(game: Game, agent_id: str, name: str) -> Notice:
    plan, at = board.needed(game).plan, squares.read(name)
    reply = Notice("It is revealed already.")
    if at in plan.fog:
        reply = unveil(game, routes.room_around(plan.grid, at, plan.fog))
    _tell(game, agent_id, f"You can see what lies at {at} now.")
    return reply


@step("map.turn-back")
def _turn_back(game: Game, agent_id: str) -> Notice:
    _tell(game, agent_id, "You get no further that way.")
    return Notice("They stay where they stopped.")


def _tell(game: Game, agent_id: str, text: str) -> None:
    notice = Notice(
        text, "" if game.campaign.run_by_bot else "The GM has ruled", controls=board.buttons(game)
    )
    game.tell(game.need(Agent, agent_id), notice, sounds=True)
