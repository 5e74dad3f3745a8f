"""The employer signs a contract, and the assassins take it or leave it."""

from dataclasses import replace
from typing import Annotated, TypeAlias

from bot.api import Agent, Arg, Form, Game, Notice, Other, Refusal, Reply, move, moves, step
from bot.rules.clandestine.contracting import contracts, submission
from bot.rules.clandestine.models import Contract
from bot.rules.clandestine.protections import limits
from bot.rules.clandestine.sheet import licensed_me, propose, sheet_of, tell_each
from bot.rules.clandestine.tables import Kind

MOST_OPEN = 10
LONGEST_MESSAGE = 900
Team: TypeAlias = list[Agent | None]


def for_hire(game: Game) -> list[str]:
    return [agent.codename for agent in game.roster() if sheet_of(game, agent.id).licensed]


Assassin = Annotated[Other, Arg(suggest=for_hire)]
Message = Annotated[str, Arg.prose(LONGEST_MESSAGE)]
_ASKS = ("target", "assassin", "message", "partner", "second_partner")


@move("aa contract", by="agent", when=for_hire, label="Hire for an AA", rank=23, asks=_ASKS)
def hire_to_kill(
    game: Game,
    target: Other | None = None,
    assassin: Assassin | None = None,
    message: Message = "",
    partner: Assassin | None = None,
    second_partner: Assassin | None = None,
) -> Reply:
    """Sign a contract for an assassination

    target: Who is to die
    assassin: Whom you hire
    message: Your grievance and your terms
    partner: A second assassin, against a supernatural
    second_partner: A third, against a supernatural with 5 dice
    """
    return _sign(game, "aa", target, [assassin, partner, second_partner], message)


@move("ka contract", by="agent", when=for_hire, label="Hire for a KA", rank=24, asks=_ASKS[:-1])
def hire_to_kidnap(
    game: Game,
    target: Other | None = None,
    assassin: Assassin | None = None,
    message: Message = "",
    partner: Assassin | None = None,
) -> Reply:
    """Sign a contract for a kidnapping, for politics or for ransom

    target: Who is to be taken
    assassin: Whom you hire
    message: Your purpose and your terms
    partner: A second assassin
    """
    return _sign(game, "ka", target, [assassin, partner], message)


def _form(game: Game, kind: Kind, target: Agent | None, team: Team, message: str) -> Form:
    """The command's own, with what it was given."""
    if not for_hire(game):
        raise Refusal(
            "There is no registered assassin to hire yet. One applies with `/aa register`."
        )
    own = game.me if game.me.codename in for_hire(game) else None
    hire = hire_to_kill if kind == "aa" else hire_to_kidnap
    given = zip(_ASKS, (target, team[0] or own, message, *team[1:]), strict=False)
    begun = {key: each.codename if isinstance(each, Agent) else each for key, each in given}
    questions = moves.questions(game, hire.parameters, list(begun), begun)
    readers = "Submitting signs it. This goes to the assassins, the Minister and the debrief."
    questions = [replace(q, hint=readers) if q.key == "message" else q for q in questions]
    send = moves.FILLED.of(hire.name, ",".join(begun))
    return Form(f"Sign {'an AA' if kind == 'aa' else 'a KA'} contract", questions, send)


def draw_up(game: Game, kind: Kind, employer: Agent, victim: Agent, team: Team) -> Contract:
    """Other people's contracts and the target's protections play no part: that would be a probe."""
    assassins = [each.id for each in team if each]
    if victim is employer:
        raise Refusal("Nobody can take out a contract on themselves.")
    limits.check_team(game, kind, assassins, victim.id)
    own = game.all(Contract, lambda contract: contract.employer == employer.id)
    if any((c.kind, c.target, {*c.assassins}) == (kind, victim.id, {*assassins}) for c in own):
        raise Refusal("That contract is already open. `/aa contracts` shows it.")
    if len(own) >= MOST_OPEN:
        raise Refusal(f"An employer has {MOST_OPEN} open contracts at most. Withdraw one first.")
    contract = Contract(kind=kind, employer=employer.id, target=victim.id, assassins=assassins)
    contracts.check_parties(game, contract)
    return game.add(contract)


def _sign(game: Game, kind: Kind, target: Agent | None, team: Team, message: str) -> Reply:
    if not (target and any(team)):
        return _form(game, kind, target, team, message)
    me = game.me
    contract = draw_up(game, kind, me, target, team)
    contract.message = message
    hired = [assassin for assassin in contract.assassins if assassin != me.id]
    offered = Notice(
        f"**{me.codename}** has signed it. If you accept, you add the reason, the evidence and "
        "your stalking logs, and send it to the Minister.",
        title=f"Offered: {contracts.title(game, contract)}",
        fields=contracts.particulars(game, contract),
    )
    for assassin in hired:
        accept, decline = _accept.of(contract.id, assassin), _decline.of(contract.id, assassin)
        propose(game, assassin, offered, contract, accept, decline, decline)
    if me.id in contract.assassins:
        _accept(game, contract.id, me.id)
    waiting = f"It is with {game.names_of(hired)}." if hired else "I have sent it to your DMs."
    return Notice(
        f"{waiting} {game.name_of(contract.target)} learns your name only if an assassin "
        "reveals it.",
        title=f"Signed: {contracts.title(game, contract)}",
        fields=contracts.warnings(game, contract),
    )


@step("clandestine.accept-contract")
def _accept(game: Game, contract_id: str, assassin: str) -> Notice:
    licensed_me(game)
    contract = game.need(Contract, contract_id)
    contract.accepted.append(assassin)
    if waiting := [each for each in contract.assassins if each not in contract.accepted]:
        return Notice(f"You have accepted. It now waits for {game.names_of(waiting)}.")
    contract.stage = "preparing"
    submission.hand_out(game, contract)
    if contract.employer not in contract.assassins:
        text = f"{game.names_of(contract.assassins)} will prepare it for the Minister."
        title = f"Accepted: {contracts.title(game, contract)}"
        tell_each(game, [contract.employer], Notice(text, title))
    return Notice("You have accepted. The contract is in your DMs.")


@step("clandestine.decline-contract")
def _decline(game: Game, contract_id: str, assassin: str) -> None:
    contract = game.need(Contract, contract_id)
    outcome = f"{game.name_of(assassin)} did not take it."
    contracts.close(game, contract, outcome, [contract.employer])
