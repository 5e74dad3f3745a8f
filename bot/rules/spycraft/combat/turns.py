"""Someone's own turn: its half actions, the buttons for what is left of it, and standing up."""

from dataclasses import replace

from bot.api import Agent, Button, Game, Menu, Notice, Refusal, button, cards, count, effects
from bot.api import series, tracker
from bot.rules.spycraft.combat import conditions
from bot.rules.spycraft.combat.fights import STAND_UP, TRACKER, show_change
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import sheet_of


def is_acting(game: Game, agent: Agent) -> bool:
    return bool((fight := tracker.current(game)) and agent.id in fight.acting)


def spend_half(game: Game, agent: Agent) -> None:
    """It shortens the move that is left to them. Feats can give more than two."""
    if is_acting(game, agent):
        sheet = sheet_of(game, agent.id)
        sheet.halves_spent = min(sheet.halves_spent + 1, 99)


def moment(game: Game) -> str:
    """It changes when a turn ends."""
    return fight.moment if (fight := tracker.current(game)) else ""


def progress(game: Game, agent: Agent) -> Notice:
    """How far their turn has come, for a form that must act once, and in that turn."""
    if not is_acting(game, agent):
        fight = tracker.current(game)
        return Notice(f"It is not {agent.codename}'s turn." if fight else "There is no fight on.")
    spent = count(sheet_of(game, agent.id).halves_spent, "half action")
    text = f"Round {tracker.running(game).round}: {agent.codename} has used {spent}."
    return Notice(text, controls=next_steps(game, agent))


def next_steps(game: Game, agent: Agent) -> list[Button | Menu]:
    """For the reply to a deed in their own turn."""
    return cards.turn_controls(game, tracker.running(game)) if is_acting(game, agent) else []


def run_in_turn(game: Game, action: Action) -> Notice:
    """Play an attack, and offer the rest of the turn."""
    reply, agent = running.run(game, action), game.need(Agent, action.owner)
    if is_acting(game, agent) and running.waits_for_its_owner(game, action):
        reply = replace(reply, text=f"{reply.text} **End turn** accepts it as it stands.")
    return replace(reply, controls=[*reply.controls, *next_steps(game, agent)])


@button(STAND_UP.call)
def _stand_up(game: Game) -> Notice:
    fight, agents = tracker.current(game), tracker.actors(game)
    if fight and fight.place_of(agents[0].id):
        TRACKER.require_turn(game, agents[0])
    if not (rising := [agent for agent in agents if conditions.can_stand_up(game, agent)]):
        raise Refusal(f"{agents[0].codename} is standing already, or cannot get up.")
    for agent in rising:
        sheet_of(game, agent.id).sprawled = False
        for name in conditions.postures(game):
            effects.take(game, agent, name)
        spend_half(game, agent)
    game.topics.add(COMBAT)
    show_change(game, *(agent.id for agent in rising))
    text = f"Up again, for a half action: {series(agent.codename for agent in rising)}."
    return Notice(text, controls=next_steps(game, rising[0]))
