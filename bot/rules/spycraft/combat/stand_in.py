"""The GM's part in a fight, a chase or a hack, where the bot plays the NPCs."""

from bot.api import GM, Agent, Game, tactics
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls.actions import Action, Ask

_TOPICS = (COMBAT, "conflict")


def plays(game: Game, roller: str) -> bool:
    npc = game.get(Agent, roller)
    return bool(npc and tactics.plays(game, npc))


def rules_for(game: Game, roller: str) -> bool:
    """Whether their deed takes our own figures, in place of a question for the GM."""
    return tactics.runs_all(game) or plays(game, roller)


def passes(game: Game, action: Action, question: Ask) -> bool:
    """Whether an offer of action dice lapses at once. The bot spends none of the GM's."""
    if not (question.quick and action.logged_as in _TOPICS):
        return False
    if list(question.who) == [GM]:
        return tactics.runs_all(game) or any(plays(game, each.roller) for each in action.checks)
    # An NPC's critical failure is whatever the GM makes of it, so with none a die would be wasted.
    is_npcs = action.logged_as == COMBAT and all(plays(game, e.roller) for e in action.checks)
    return game.campaign.run_by_bot and is_npcs
