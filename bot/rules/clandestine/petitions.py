"""Matters before the Minister about one person: one of each sort at a time."""

from collections.abc import Sequence

from bot.rules.kernel import prompts
from bot.rules.kernel.calls import Call, step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice


class Petition(Entity):
    KIND = "clandestine-petition"
    prompt_id: str


def put(game: Game, agent: Agent, sort: str, notice: Notice, choices: Sequence[Choice]) -> None:
    """It takes the place of their last of that sort."""
    withdraw(game, agent, sort)
    prompt = prompts.ask(game, [GM], notice, choices)
    game.add(Petition(id=f"{agent.id}:{sort}", prompt_id=prompt.id))
    game.skip_log()
    game.can_flood = True


def ask(game: Game, agent: Agent, sort: str, notice: Notice, grant: Call) -> Notice:
    choices = [
        Choice("Approve", grant, "success"),
        Choice("Reject", _reject.of(agent.id, sort), "danger"),
    ]
    put(game, agent, sort, notice, choices)
    return Notice("Your request is with the Minister. I will DM you the answer.")


def withdraw(game: Game, agent: Agent, sort: str = "") -> None:
    """Without a sort, all of them."""
    for petition in game.all(Petition, prefix=f"{agent.id}:{sort}"):
        prompts.close(game, petition.prompt_id, "No longer open.")
        game.remove(petition)


@step("clandestine.reject-petition")
def _reject(game: Game, agent_id: str, sort: str) -> Notice:
    agent = game.need(Agent, agent_id)
    withdraw(game, agent, sort)
    game.tell(agent, Notice(f"The Minister has refused your request for {sort}."))
    game.skip_log()
    return Notice("Refused.")
