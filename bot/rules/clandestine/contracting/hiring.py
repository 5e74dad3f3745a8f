"""The employer signs a contract, and the assassins take it or leave it."""

from bot.api import Agent, Choice, Form, Game, Notice, Question, Refusal, Reply, as_list, button
from bot.api import listed, prompts, series, step
from bot.rules.clandestine.contracting import contracts, submission
from bot.rules.clandestine.models import Contract
from bot.rules.clandestine.protections import limits
from bot.rules.clandestine.sheet import SEALED_QUESTION, licensed_me, sheet_of, tell_each
from bot.rules.clandestine.tables import Kind, offer_time

MOST_OPEN = 10
LONGEST_MESSAGE = 900


def for_hire(game: Game) -> list[str]:
    return [agent.codename for agent in game.roster() if sheet_of(game, agent.id).licensed]


def offer(
    game: Game, kind: Kind, target: str | None, assassins: list[str], message: str | None
) -> Reply:
    """Whatever the command left out is asked in a form."""
    if target and assassins:
        return _sign(game, kind, target, assassins, message or "")
    me, available = game.me, for_hire(game)
    if not available:
        raise Refusal(
            "There is no registered assassin to hire yet. One applies with `/aa register`."
        )
    own = [me.codename] if me.codename in available else []
    questions = [
        Question("target", "The target's codename", default=target or "", limit=100),
        Question(
            "assassins",
            "The assassin, or a team with commas between",
            f"Registered: {series(available)}",
            as_list(assassins or own),
            limit=200,
        ),
        Question(
            "message",
            "Your grievance and your terms",
            "Submitting signs it. This goes to the assassins, the Minister and the debrief.",
            message or "",
            required=False,
            long=True,
            limit=LONGEST_MESSAGE,
        ),
    ]
    return Form(f"Sign {'an AA' if kind == 'aa' else 'a KA'} contract", questions, _signed.of(kind))


@button("clandestine.sign")
def _signed(game: Game, kind: Kind) -> Notice:
    def spelling_of(typed: str) -> str | None:
        agent = game.named(typed)
        return agent.codename if agent else None

    text = game.filled.text
    team = listed(text("assassins"), spelling_of)
    return _sign(game, kind, text("target"), team, text("message"))


def draw_up(game: Game, kind: Kind, employer: Agent, target: str, team: list[str]) -> Contract:
    """Other people's contracts and the target's protections play no part: that would be a probe."""
    victim = game.find_agent(target)
    assassins = [game.find_agent(codename).id for codename in team]
    if not assassins:
        raise Refusal("Name the assassin. `/aa registry` shows who can be hired.")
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


def _sign(game: Game, kind: Kind, target: str, team: list[str], message: str) -> Notice:
    me = game.me
    contract = draw_up(game, kind, me, target, team)
    contract.message = game.sign(message)
    hired = [assassin for assassin in contract.assassins if assassin != me.id]
    offered = Notice(
        f"**{me.codename}** has signed it. If you accept, you add the reason, the evidence and "
        "your stalking logs, and send it to the Minister.",
        title=f"Offered: {contracts.title(game, contract)}",
        fields=contracts.particulars(game, contract),
        cover=SEALED_QUESTION,
    )
    for assassin in hired:
        choices = [
            Choice("Accept", _accept.of(contract.id, assassin), "success"),
            Choice("Decline", _decline.of(contract.id, assassin), "danger"),
        ]
        prompts.ask(
            game,
            [assassin],
            offered,
            choices,
            within=offer_time(game),
            on_timeout=_decline.of(contract.id, assassin),
            about=contract,
        )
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
