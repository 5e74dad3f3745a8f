"""Contracts between agents. The GM passes them on, and holds the reward meanwhile."""

from dataclasses import replace

from bot.api import Agent, Game, Menu, Notice, Option, Refusal, approvals, button, characters, count
from bot.api import one_line, plain, prompts, quote, reading, shorten, step, written
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.missions import assignments, endings, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import other_agent, own_sheet
from bot.rules.crosses.tables import CrossesSettings

_MOST_OPEN = 10
_STAGES = {"review": "with the GM", "offered": "offered", "active": "accepted"}


def issue(
    game: Game,
    codename: str,
    job: str,
    reason: str,
    *,
    reward: str | None = None,
    forgive: int = 0,
    target: str | None = None,
    anonymous: bool = False,
    time: str | None = None,
) -> Notice:
    """The client is never told whether the agent is busy."""
    holder, client = other_agent(game, codename), game.me
    if len(_issued(game)) >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} contracts open. Withdraw one in `/spy mission`.")
    contract = Mission(
        holder=holder.id,
        question=game.sign(written(job, "The job")),
        reward=papers.read(game, reward or "", promises=True),
        time=reading.span(time) if time else game.one(CrossesSettings).mission_time,
        stage="review",
        client=client.id,
        anonymous=anonymous,
        forgives=forgive,
    )
    if contract.reward.empty and not forgive:
        raise Refusal("Offer something in `reward`, or crosses in `forgive`.")
    if forgive > (held := tally.unpledged(game, holder, client)):
        crosses = count(held, "cross", "crosses")
        raise Refusal(f"You hold {crosses} against {holder.codename} that you could forgive.")
    if target:
        victim = offers.mark(game, holder, other_agent(game, target).codename)
        if not tally.is_licensed(game, client, victim):
            tally.require_crosses(game, victim, "A contract on their head needs")
        contract.target = victim.id
    game.add(contract)
    purse.spend(game, client, contract.reward, f"Into escrow, for {holder.codename}")
    papers.pledge(game, contract)
    sides = game.all(Agent, lambda agent: agent.id in (client.id, holder.id, contract.target))
    characters.flag(game, sides, "A contract")
    request = assignments.terms(
        game, contract, f"{client.codename} wants to hire {holder.codename}"
    )
    why = ("Reason", quote(game.confide(written(reason, "The reason"))))
    approvals.ask(
        game,
        contract,
        replace(request, fields=[*request.fields, why]),
        approve=_review.of(contract.id, True),
        reject=_review.of(contract.id, False),
    )
    deed = f"put out a contract for {holder.codename}"
    assignments.note_deed(game, assignments.current_id(game, client), deed)
    text = f"In escrow: {assignments.reward_of(contract)}. It comes back if the job is not done."
    if contract.reward.promise:
        text += " The promise is yours to keep, and the GM judges whether you have."
    return Notice(text, "Your contract is with the GM")


def outlive(game: Game, client: Agent) -> None:
    """A contract stands when its client is gone, even one that the GM has yet to pass on."""
    for contract in game.all(Mission, lambda mission: mission.client == client.id):
        if (request := approvals.pending(game, contract)) and request.asker:
            request.asker = ""  # so nobody is left to give a reason to
            request.choices = [choice for choice in request.choices if not choice.questions]
            prompts.redraw(game, request)


@button("crosses.work")
def show_work(game: Game) -> Notice:
    """The agent's mission, and the contracts that they have put out."""
    own_sheet(game)
    notice = Notice("You are not on a mission. Offers arrive by DM.", "Your work")
    if mission := assignments.current(game, game.me):
        notice = assignments.terms(game, mission, f"Your {mission.noun}")
        text = f"{notice.text}\n\n{offers.status(game, mission)}\nFinish with `/spy answer`."
        notice = replace(notice, text=text)
    issued = _issued(game)
    fields = [
        (
            f"Your contract for {game.name_of(each.holder)}: {_STAGES[each.stage]}",
            f"{plain(shorten(each.question, 100))}\nIn escrow: {assignments.reward_of(each)}",
        )
        for each in issued
    ]
    options = [
        Option(each.id, game.name_of(each.holder), one_line(each.question))
        for each in issued
        if each.stage != "active"
    ]
    controls = [Menu("Withdraw a contract", _withdraw.of(), options)] if options else []
    return replace(notice, fields=[*notice.fields, *fields], controls=controls)


@button("crosses.withdraw")
def _withdraw(game: Game) -> Notice:
    contract = game.get(Mission, game.filled.text())
    if contract is None or contract.client != game.me.id:
        raise Refusal("That is no longer open.")
    if contract.stage == "active":
        raise Refusal("It has been accepted, so it stands until it is done or its time runs out.")
    endings.drop(game, contract, "Withdrawn.", "You withdrew it.")
    return replace(show_work(game), in_place=True)


@step("crosses.review-contract")
def _review(game: Game, contract_id: str, approved: bool) -> Notice:
    contract = game.need(Mission, contract_id)
    game.skip_log()
    if not approved:
        endings.drop(game, contract, "", "The GM turned it down.")
        return Notice("Rejected. The reward went back.")
    offers.offer(game, contract)
    endings.tell_client(game, contract, "Contract passed on", "The GM has made your offer.")
    return Notice(f"Offered to {game.name_of(contract.holder)}.")


def _issued(game: Game) -> list[Mission]:
    return game.all(Mission, lambda mission: mission.client == game.me.id)
