"""Approvals about one character, of which each sort has one open at a time."""

from collections.abc import Sequence

from bot.api import Agent, Call, Choice, Game, Notice, Prompt, approvals, step
from bot.rules.clandestine.models import Petition
from bot.rules.clandestine.sheet import sheet_of

_SORTS = ("dice", "a licence", "resurrection", "offence")


def ask(game: Game, agent: Agent, sort: str, notice: Notice, grant: Call) -> Notice:
    """Asking for the same again changes nothing."""
    earlier = approvals.pending(game, agent, sort)
    if earlier is None or earlier.choices[0].call != grant:
        withdraw(game, agent, sort)
        reject = _reject.of(agent.id, sort)
        approvals.ask(game, agent, notice, approve=grant, reject=reject, role=sort)
    game.can_flood = True
    return Notice("Your request is with the Minister. I will DM you the answer.")


def put(game: Game, agent: Agent, sort: str, notice: Notice, choices: Sequence[Choice]) -> None:
    """A matter with verdicts of its own, in place of Approve and Reject."""
    withdraw(game, agent, sort)
    approvals.ask(game, agent, notice, approve=None, reject=None, more=choices, role=sort)
    game.can_flood = True


def withdraw(game: Game, agent: Agent, sort: str = "") -> None:
    """Without a sort, all of them."""
    for each in [sort] if sort else _SORTS:
        approvals.withdraw(game, agent, each, "No longer open.")
        if petition := game.get(Petition, f"{agent.id}:{each}"):
            game.remove(petition)


def withdraw_granted(game: Game) -> None:
    """After `/gm set`, which can give what was asked for."""
    for request in game.all(Prompt, lambda each: each.role in ("a licence", "resurrection")):
        agent = game.need(Agent, request.asker)
        if agent.in_play if request.role == "resurrection" else sheet_of(game, agent.id).licensed:
            withdraw(game, agent, request.role)


@step("clandestine.reject-petition")
def _reject(game: Game, agent_id: str, sort: str) -> Notice:
    agent = game.need(Agent, agent_id)
    withdraw(game, agent, sort)
    text = f"The Minister has refused your request for {sort}."
    game.tell(agent, Notice(text, "Request refused"))
    game.skip_log()
    return Notice("Refused.")
