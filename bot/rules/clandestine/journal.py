"""What a character's casebook holds of this game, and what `/play` advises them to do next."""

from bot.api import Agent, Game, Item
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Contract
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.stalking_logs import logs, stakeouts
from bot.rules.clandestine.tables import ClandestineTables


def missions(game: Game, agent: Agent) -> list[Item]:
    return submission.items(game, agent)


def next_step(game: Game, agent: Agent) -> str:
    """From their own affairs alone, never from a plot on them."""
    if captives.holding(game, agent.id):
        return "win your freedom, or bargain for it"
    if own := attempts.under_way_by(game, agent.id):
        return f"your {attempts.title(game, own)} is under way"
    if held := captives.in_charge(game):
        return f"name your price for {game.name_of(held[0].captive)}"
    if log := stakeouts.kept_by(game, agent):
        return f"play the scene with {game.name_of(log.target)}"
    for contract in game.all(Contract, lambda each: agent.id in each.accepted):
        target = game.name_of(contract.target)
        if contract.number:
            return f"find {target} in a room, and make the attempt"
        if contract.stage == "preparing":
            kept = logs.usable(game, contract.assassins, contract.target)
            is_short = len(kept) < ClandestineTables.of(game).logs.days
            return f"keep a log of {target}" if is_short else f"submit the contract on {target}"
    if sheet_of(game, agent.id).licensed:
        return "find a contract, or practise in a mock war"
    return "play a scene, hire an assassin or become one"
