"""The Minister's overrulings that no sheet holds."""

from bot.api import Game, Notice, Refusal, count
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts, hiring
from bot.rules.clandestine.models import Attempt
from bot.rules.clandestine.protections import limits, rooms
from bot.rules.clandestine.tables import Kind


def issue(game: Game, kind: Kind, employer: str, target: str, team: list[str]) -> Notice:
    """An approved contract, with no signature, reason or logs."""
    game.require_gm("issue a contract")
    contract = hiring.draw_up(game, kind, game.find_agent(employer), target, team)
    contract.accepted = list(contract.assassins)
    return contracts.approve(game, contract)


def stop(game: Game, codename: str) -> Notice:
    game.require_gm("stop an attempt")
    agent = game.find_agent(codename, anyone=True)
    found = game.all(
        Attempt, lambda attempt: agent.id in (attempt.target, *attempt.engaged, *attempt.gone)
    )
    if not found:
        raise Refusal(f"{agent.codename} is in no attempt or match.")
    for attempt in found:
        attempts.stop(game, attempt.id)
    return Notice(f"Stopped: {count(len(found), 'attempt')}.")


def lift(game: Game, codename: str) -> Notice:
    game.require_gm("lift a limit")
    agent = game.find_agent(codename)
    cooldowns = [each for each in limits.running(game) if agent.id in (each.target, each.assassin)]
    bars = rooms.bars_on(game, agent.id)
    held = captives.holding(game, agent.id)
    waits = bool(held and held.next_match > game.now)
    if held and waits:
        held.next_match = game.now
        captives.show(game, held)
    if not (cooldowns or bars or waits):
        raise Refusal(f"{agent.codename} has no cooldown, immunity or barred room.")
    for cooldown in cooldowns:
        game.remove(cooldown)
    for bar in bars:
        rooms.lift_bar(game, bar.id)
        text = f"The Minister lets you back into <#{bar.room_id}>."
        game.tell(agent, Notice(text, "A bar is lifted"))
    return Notice(
        f"Lifted: {count(len(cooldowns) + waits, 'cooldown')} and {count(len(bars), 'bar')}."
    )
