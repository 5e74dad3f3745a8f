"""What an agent loses when they leave play, and the welcome for a player who comes back."""

from collections.abc import Sized

from pydantic import Field

from bot.api import Agent, Entity, Game, Notice, approvals, count
from bot.rules.crosses.agents import creation, discipline
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.items import trades
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import endings, offers
from bot.rules.crosses.models import Claim, Mission, Wager
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.wagers import attacks, outcomes


class Departure(Entity):
    """Nothing reaches a player who has left, so this waits for them, under their agent's id."""

    KIND = "crosses-departure"
    lost: list[str] = Field(default_factory=list)
    cards: list[str] = Field(default_factory=list)  # of their own trades, still showing buttons


def settle(game: Game, agent: Agent) -> None:
    cards = [t.card for t in game.all(trades.Trade, lambda t: t.proposer == agent.id and t.card)]
    lost, items = _at_stake(game, agent), game.one(SpySheet, agent.id).items.held()
    attacks.settle_against(game, agent)
    if application := game.get(creation.Application, agent.id):
        game.remove(application, approvals.WITHDRAWN)
    endings.leave_all(game, agent)
    trades.withdraw_all(game, agent)
    reports.drop_all(game, agent)
    offers.outlive(game, agent)
    if agent.status == "dead":  # for one who may come back, the GM still has these to answer
        approvals.withdraw(game, agent, discipline.SENTENCE, "They are dead.")
        outcomes.drop_breaches(game, agent)
    if agent.status == "left" and not agent.is_npc:
        left = game.one(SpySheet, agent.id).items.held()
        if stolen := {k: n - left.get(k, 0) for k, n in items.items() if n > left.get(k, 0)}:
            lost.append(f"{Goods(items=stolen)}, stolen")
        game.add(Departure(id=agent.id, lost=lost, cards=[*map(agent.own_card, cards)]))


def take_account(game: Game, agent: Agent) -> str:
    """What leaving cost them. The cards that they left behind lose their buttons."""
    departure = game.one(Departure, agent.id)
    game.remove(departure)
    for card in departure.cards:
        closed = Notice("This closed when you left.", "Closed", card=card)
        game.tell_person(agent.user_id, closed, mirrored=False)  # they may have another seat now
    lines = "".join(f"\n• {each}" for each in departure.lost)
    lost = f"When you left, {agent.codename} lost"  # the GM may have their other characters
    return f"{lost}:{lines}" if lines else f"{lost} nothing."


def _at_stake(game: Game, agent: Agent) -> list[str]:
    """Only what they knew of: no contract under review, and no report against them."""
    jobs = game.all(Mission, lambda mission: mission.holder == agent.id)
    lost = [f"your {job.noun}" for job in jobs if job.stage == "active"]
    lost += ["your request for approval"] if game.get(creation.Application, agent.id) else []
    things: dict[str, Sized] = {
        "open offer": [job for job in jobs if job.stage == "offered"],
        "open trade": game.all(trades.Trade, lambda t: agent.id in (t.proposer, t.partner)),
        "waiting answer": game.all(Claim, lambda claim: claim.claimant == agent.id),
        "waiting cross report": game.all(reports.Report, lambda filed: filed.victim == agent.id),
    }
    lost += [count(len(found), noun) for noun, found in things.items() if found]
    if wagers := game.all(Wager, lambda wager: wager.defender == agent.id):
        lost.append(f"your say in {count(len(wagers), 'wager')}: your standing orders played")
    return lost
