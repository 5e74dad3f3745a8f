"""What play waits for beside rolls and turns, and what the desk adds to a roll that waits."""

from bot.api import Agent, Game, Prompt, Wait, prompts
from bot.rules.topsecret import moves
from bot.rules.topsecret.models import Attempt, CalledRoll, Contest, Operation, Request, Wound
from bot.rules.topsecret.rolls import tension
from bot.rules.topsecret.sheet import AgentSheet, dice_fields, sheet_of


def for_dice(game: Game) -> list[Wait]:
    """A scene's rolls and fights leave out whoever has no dice."""
    if not game.peek(Operation):
        return []
    return [
        Wait(
            f"dice:{agent.id}",
            [agent.id],
            "A scene is under way: choose your agent",
            moves.CHOOSING,
            text="Rolls and fights go on without you until you have dice.",
        )
        for agent in game.peek(Agent)
        if agent.in_play
        and not (agent.is_npc or agent.away)
        and not (game.peek_at(AgentSheet, agent.id) or game.peek_at(Request, agent.id))
    ]


def behind(game: Game, prompt: Prompt) -> str:
    subjects = (*game.all(Contest), *game.all(Wound), *game.all(CalledRoll), *game.all(Request))
    match next((each for each in subjects if prompt in prompts.about(game, each)), None):
        case Contest(attack=attack, defence=defence):
            return f"{_side(game, attack)}\n{_side(game, defence)}"
        case Wound(agent_id=agent_id, damage=damage):
            return f"{_condition(game, agent_id)} · {damage} damage waits"
        case CalledRoll(agent_id=agent_id) if not game.need(Agent, agent_id).is_npc:
            return f"{_condition(game, agent_id)} · needs {tension.level(game)}"
        case Request(id=agent_id) if sheet := game.get(AgentSheet, agent_id):
            return "Now: " + " · ".join(dice for _, dice in dice_fields(sheet))
    return ""


def _condition(game: Game, agent_id: str) -> str:
    agent = game.need(Agent, agent_id)
    return f"**{agent.codename}** · {sheet_of(game, agent).condition()}"


def _side(game: Game, attempt: Attempt) -> str:
    notes = ("with Fortune" if attempt.fortune else "", attempt.hindrance)
    return " · ".join(filter(None, (_condition(game, attempt.agent_id), attempt.formula, *notes)))
