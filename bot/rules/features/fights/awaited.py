"""The turns that play waits for."""

from dataclasses import replace

from bot.rules.features.fights import autopilot, cards, deadline
from bot.rules.features.fights.fight import Fight, turn_key
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import NOBODY, Button
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.waits import Wait


def waits(game: Game) -> list[Wait]:
    """Each turn that waits for a person. A group's is one."""
    fight = game.peek_at(Fight, ONLY)
    if fight is None or not fight.acting or autopilot.is_decided(game, fight):
        return []
    controls = [*cards.turn_controls(game, fight), Button("Tracker", cards.SHOW.of())]
    acting = [
        place
        for place in fight.combatants
        if place.turn == "acting"
        and not autopilot.takes_turn(game, fight, game.need(Agent, place.agent_id))
    ]
    found = []
    for group in {
        place.group or place.agent_id: fight.group_of(place) for place in acting
    }.values():
        first, *more = (place for place in group if place in acting)
        name = f"{first.group} ×{len(more) + 1}" if more else game.name_of(first.agent_id)
        found.append(
            Wait(
                turn_key(fight, first.agent_id),
                [first.agent_id],
                f"Your turn, {name}: round {fight.round}",
                [replace(each, acting_as=NOBODY) for each in controls] if more else controls,
                game.campaign.table_id,
                deadline=None if game.need(Agent, first.agent_id).is_npc else deadline.due(game),
                aside=cards.coming(game, fight),
            )
        )
    return found
