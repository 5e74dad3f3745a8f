"""Offering work: the GM's missions, and agents' contracts, whose reward the GM holds."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from bot.api import Agent, Arg, Button, Choice, Game, Item, Notice, Other, Refusal, Span, approvals
from bot.api import button, characters, count, fold, move, plain, prompts, quote, screen, shorten
from bot.api import step
from bot.rules.crosses.agents import arrivals
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments, claims, endings
from bot.rules.crosses.models import Closed, Duty, Mission
from bot.rules.crosses.sheet import (
    Confided,
    Line,
    Managed,
    Paragraph,
    Rival,
    SpySheet,
    active_sheet,
    in_field,
    own_sheet,
    rivals,
)
from bot.rules.crosses.tables import CrossesSettings

_MOST_OFFERS = 25
Time = Annotated[Span, Arg(200)]
_MOST_CONTRACTS = 10
_STAGES = {"review": "with the GM", "offered": "offered", "active": "accepted"}


def _markable(game: Game) -> list[str]:
    holder = game.named(game.filled.text("agent"))
    return [each.codename for each in game.roster() if not each.hidden and each is not holder]


@move(
    "handler mission",
    by="gm",
    when=in_field,
    call="crosses.write-mission",
    asks=("question", "reward", "answer", "time", "target"),
    title=lambda _, agent=None: f"A mission for {agent.codename}" if agent else "A mission",
)
def assign(
    game: Game,
    agent: Managed,
    question: Paragraph,
    reward: papers.Reward,
    answer: Confided = "",
    time: Time | None = None,
    target: Annotated[Other, Arg(suggest=_markable)] | None = None,
    employer: Line = "",
) -> Notice:
    """Offer an agent a mission of your own

    agent: Who gets the offer
    question: What they must find out
    reward: Such as $2,000, a wire tap, a handout or a promise
    answer (Solution): The solution, shown only to you when you judge
    time: Such as 3 days; the campaign's usual time if left out
    target: Someone they may kill for it
    employer: Who it comes from; their true government if left out
    """
    mission = draw_up(game, agent, question, reward, answer, target)
    mission.time, mission.employer = time or mission.time, employer or mission.employer
    return send(game, mission)


def draw_up(
    game: Game, agent: Agent, question: str, reward: Goods, answer: str, target: Agent | None
) -> Mission:
    sheet = active_sheet(game, agent)
    if len(game.all(Mission, lambda m: m.holder == agent.id and not m.client)) >= _MOST_OFFERS:
        raise Refusal(f"{agent.codename} already has {_MOST_OFFERS} offers open.")
    mission = Mission(
        holder=agent.id,
        question=question,
        reward=reward,
        time=game.one(CrossesSettings).mission_time,
        employer="" if is_free_lance(sheet) else f"The {sheet.government} government",
        solution=answer,
        target=mark(game, agent, target) if target else "",
    )
    return game.add(mission)


def is_free_lance(sheet: SpySheet) -> bool:
    return fold(sheet.government) == "freelance"


def send(game: Game, mission: Mission) -> Notice:
    """Offer a mission of the GM's."""
    agent = game.need(Agent, mission.holder)
    free_lance = is_free_lance(active_sheet(game, agent))
    offer(game, mission)
    game.one(Duty, agent.id).on_call = True
    text = f"Offered to {agent.codename}."
    if (present := assignments.current(game, agent)) and not present.main:
        text += " They can accept it once their present mission is over."
    if free_lance and (done := len(game.all(Closed, prefix=f"{agent.id}:"))):
        text += f" After {count(done, 'job')}, employers may see this free-lancer as a risk."
    return Notice(text)


def mark(game: Game, holder: Agent, target: Agent) -> str:
    """The id of one whom the holder may be sent to kill."""
    if target is holder:
        raise Refusal(f"{holder.codename} cannot be sent to kill themselves.")
    if target.hidden:
        raise Refusal(f"{target.codename} is hidden, so no player could name them in an attack.")
    arrivals.meet(game, target.id)
    return target.id


def offer(game: Game, mission: Mission) -> None:
    mission.stage = "offered"
    decline = Choice("Decline", _decline.of(mission.id))
    terms = assignments.terms(game, mission, f"A {mission.noun} is offered")
    if (present := assignments.current(game, game.need(Agent, mission.holder))) and present.main:
        terms = replace(terms, text=f"{terms.text}\nYour main question waits while you do it.")
    prompts.ask(
        game,
        [mission.holder],
        terms,
        [Choice("Accept", _accept.of(mission.id), "success"), decline],
        within=timedelta(hours=game.one(CrossesSettings).offer_hours),
        on_timeout=_lapse.of(mission.id),
        about=mission,
    )


@step("crosses.accept")
def _accept(game: Game, mission_id: str) -> Notice:
    mission = game.need(Mission, mission_id)
    present = assignments.current(game, game.me)
    if present and (not present.main or claims.awaited(game, present)):
        raise Refusal("Finish your present mission first, or use a Bail out.")
    if present:
        endings.drop(game, present, "Set aside.")
    claims.begin(game, mission)
    endings.tell_client(game, mission, "Contract accepted", "They are on the job.")
    return Notice(f"The {mission.noun} is yours. {claims.status(game, mission)}", "Accepted")


@step("crosses.decline")
def _decline(game: Game, mission_id: str) -> Notice:
    _lapse(game, mission_id)
    return Notice("You turned it down.")


@step("crosses.lapse")
def _lapse(game: Game, mission_id: str) -> None:
    mission = game.need(Mission, mission_id)
    game.log(Notice(f"{game.name_of(mission.holder)} did not take a {mission.noun}."))
    endings.drop(game, mission, "Not taken.", "They did not take it.")


def _has_room(game: Game) -> None:
    own_sheet(game)
    if len(_issued(game)) >= _MOST_CONTRACTS:
        raise Refusal(f"You have {_MOST_CONTRACTS} contracts open. Withdraw one in `/spy mission`.")


def _heads(game: Game) -> list[str]:
    holder = game.named(game.filled.text("agent"))
    return rivals(game, lambda each: each is not holder and each in tally.killable(game, game.me))


@move("spy contract", by="agent", needs=_has_room, when=in_field)
def issue(
    game: Game,
    agent: Rival,
    job: Paragraph,
    reason: Confided,
    reward: papers.Fee | None = None,
    forgive: Annotated[int, Arg.between(0, 99)] = 0,
    target: Annotated[Rival, Arg(suggest=_heads)] | None = None,
    anonymous: bool = False,
    time: Time | None = None,
) -> Notice:
    """Hire another agent, through the GM

    agent: Whom you hire
    job: The question to answer, or the deed to do
    reason: Why, for the GM alone
    reward: Such as $2,000, a wire tap, a handout or a promise
    forgive: How many of their crosses you will forgive
    target: Someone they may kill for you
    anonymous: Keep your name out of it
    time: Such as 3 days; the campaign's usual time if left out
    """
    holder, client = agent, game.me  # who is never told whether the holder is busy
    contract = Mission(
        holder=holder.id,
        question=job,
        reward=reward or Goods(),
        time=time or game.one(CrossesSettings).mission_time,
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
        contract.target = mark(game, holder, target)
        if not tally.is_licensed(game, client, target):
            tally.require_crosses(game, target, "A contract on their head needs")
    game.add(contract)
    purse.spend(game, client, contract.reward, f"Into escrow, for {holder.codename}")
    papers.pledge(game, contract)
    characters.flag(game, [client, holder, *filter(None, [target])], "A contract")
    terms = assignments.terms(game, contract, f"{client.codename} wants to hire {holder.codename}")
    request = replace(terms, fields=[*terms.fields, ("Reason", quote(reason))])
    approve, reject = _review.of(contract.id, True), _review.of(contract.id, False)
    if game.cause.user_id is None or game.campaign.run_by_bot:  # nobody need approve it
        offer(game, contract)
    else:
        approvals.ask(game, contract, request, approve=approve, reject=reject)
    assignments.note_own_deed(game, f"put out a contract for {holder.codename}")
    text = f"In escrow: {assignments.reward_of(contract)}. It comes back if the job is not done."
    if contract.reward.promise:
        judged = "" if game.campaign.run_by_bot else ", and the GM judges whether you have"
        text += f" The promise is yours to keep{judged}."
    is_out = contract.stage == "offered"
    return Notice(
        text, f"Offered to {holder.codename}" if is_out else "Your contract is with the GM"
    )


def outlive(game: Game, client: Agent) -> None:
    """A contract stands when its client is gone, even one that the GM has yet to pass on."""
    for contract in game.all(Mission, lambda mission: mission.client == client.id):
        if (request := approvals.pending(game, contract)) and request.asker:
            request.asker = ""  # so nobody is left to give a reason to
            request.choices = [choice for choice in request.choices if not choice.questions]
            prompts.redraw(game, request)


@move("spy mission", by="agent", needs=own_sheet, call="crosses.work", label="Work", rank=25)
def show_work(game: Game) -> Notice:
    """See your mission, and the contracts you have put out"""
    title, text, first = "You are not on a mission", "Offers arrive by DM.", []
    if mission := assignments.current(game, game.me):
        title, text = f"Your {mission.noun}", assignments.described(game, mission)
        text += f"\n{claims.status(game, mission)}"
        first = [each for card in prompts.about(game, mission) for each in prompts.buttons(card)]
    items = [
        Item(
            f"Your contract for {game.name_of(each.holder)}: {_STAGES[each.stage]}",
            f"{plain(shorten(each.question, 100))}\nIn escrow: {assignments.reward_of(each)}",
            [] if each.stage == "active" else [Button("Withdraw", _withdraw.of(each.id))],
        )
        for each in _issued(game)
    ]
    return screen(show_work.of(), title, text, items, _hiring(game), first=first)


def _hiring(game: Game) -> list[Button]:
    buttons = [claims.steal.button("Steal a mission")]
    if assignments.current(game, game.me):
        buttons.insert(0, claims.expense.button("Expense", "what", "amount"))
    kinds = {"Hire": ("agent", "job", "reason", "reward", "time")}
    if tally.killable(game, game.me):
        kinds["Hire a killer"] = ("agent", "target", "job", "reason", "reward")
    for name, asked in kinds.items():
        unnamed = issue.button(f"{name} unnamed", *asked, anonymous="yes")
        buttons += [issue.button(name, *asked), unnamed]
    if any(victim == game.me.id for _, victim in tally.totals(game)):
        asked = ("agent", "job", "reason", "forgive", "reward")
        buttons.append(issue.button("Hire for crosses", *asked))
    return buttons


@button("crosses.withdraw")
def _withdraw(game: Game, contract_id: str) -> Notice:
    contract = game.get(Mission, contract_id)
    if contract is None or contract.client != game.me.id:
        raise Refusal("That is no longer open.")
    if contract.stage == "active":
        raise Refusal("It has been accepted, so it stands until it is done or its time runs out.")
    endings.drop(game, contract, "Withdrawn.", "You withdrew it.")
    return show_work(game)


@step("crosses.review-contract")
def _review(game: Game, contract_id: str, approved: bool) -> Notice:
    contract = game.need(Mission, contract_id)
    game.skip_log()
    if not approved:
        endings.drop(game, contract, "", "The GM turned it down.")
        return Notice("Rejected. The reward went back.")
    offer(game, contract)
    endings.tell_client(game, contract, "Contract passed on", "The GM has made your offer.")
    return Notice(f"Offered to {game.name_of(contract.holder)}.")


def _issued(game: Game) -> list[Mission]:
    return game.all(Mission, lambda mission: mission.client == game.me.id)
