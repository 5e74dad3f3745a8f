"""A mission under way: its card and costs, the holder's answer or a thief's, and the verdict."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from bot.api import Agent, Arg, Button, Choice, Game, Notice, Option, Question, Refusal, approvals
from bot.api import button, characters, computer, money, move, plain, prompts, quote, shorten, step
from bot.api import written
from bot.rules.crosses.cases import judging, knowledge, leads, loaded
from bot.rules.crosses.happenings import Missed
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import Goods, dollars
from bot.rules.crosses.missions import assignments, endings
from bot.rules.crosses.models import Claim, Mission
from bot.rules.crosses.sheet import Line, Rival, own_sheet, rivals
from bot.rules.crosses.tables import CrossesSettings

LONGEST_ANSWER = 1500
Answer = Annotated[str, Arg.prose(LONGEST_ANSWER)]
_COSTS = (Question("what", "What for", limit=100), Question("amount", "Dollars", limit=20))
_LAST_CALL = timedelta(days=1)
_ADVICE = "Ask around by `/mail`, or `/spy search` the database."
_YOUR_COSTS = " Costs come out of your pocket."
_WAIT = "I will DM you the verdict."
_ONE_MISS = "A second wrong answer takes you off the case"
_AFTERWARDS = (Option("on", "It goes on", chosen=True), Option("over", "It is over"))
_PART_PAYMENT = (
    Question("amount", "Dollars", "From you, even on a contract", limit=20),
    Question("reason", "Why?", "They read it, and it goes in their ledger", limit=200),
    Question("then", "The job", options=_AFTERWARDS),
)


def begin(game: Game, mission: Mission) -> None:
    mission.stage = "active"
    holder, job = game.need(Agent, mission.holder), loaded.job_of(game, mission)
    if job and not mission.client:
        knowledge.add_leads(game, holder, job.opens[::-1])
    if not (holder.is_npc and mission.main):  # a rival needs no card, and the desk no item
        show_card(game, mission, mission.time, f"Your {mission.noun}")


def show_card(game: Game, mission: Mission, left: timedelta, title: str) -> None:
    terms, job = assignments.terms(game, mission, title), loaded.job_of(game, mission)
    last_call = min(_LAST_CALL, mission.time / 4)
    readers = "For the GM, and for your client if it is accepted" if mission.client else ""
    if game.campaign.run_by_bot and mission.client:
        readers = "For your client"
    asked = Question("answer", "Your answer", readers, long=True, limit=LONGEST_ANSWER)
    expense = [Choice("Pay an expense", _pay_expense.of(), questions=_COSTS, closes=False)]
    if game.campaign.run_by_bot:  # nobody would give anything for it
        expense = []
    if job and mission.main and job.choices:
        options = [Option(name, name) for name in dict.fromkeys(job.names)]
        asked, expense = Question("answer", "Your answer", _ONE_MISS, options=options), []
    advice = (
        job.advice
        if job and job.advice and not mission.client
        else _ADVICE + _YOUR_COSTS * bool(expense)
    )
    prompts.ask(
        game,
        [mission.holder],
        replace(
            terms,
            text=f"{terms.text}\n\n{advice}",
            controls=leads.buttons(game, game.need(Agent, mission.holder)) if job else (),
        ),
        [Choice("Answer", _answer.of(), "primary", [asked], closes=False), *expense],
        within=left,
        remind_after=left - last_call if left > last_call else None,
        on_timeout=_time_up.of(mission.id),
        about=mission,
    )


def whereabouts(game: Game) -> str:
    """Of an answer that waits."""
    return "being judged" if game.campaign.run_by_bot else "with the GM"


def rest_card(game: Game, mission: Mission) -> None:
    """Nothing waits for its holder now, though its clock runs on."""
    mission.due = _due(game, mission)
    prompts.close_about(
        game, mission, "Being judged." if game.campaign.run_by_bot else "With the GM."
    )


def resume_card(game: Game, mission: Mission) -> None:
    if mission.due:
        show_card(game, mission, mission.due - game.now, f"Your {mission.noun} goes on")
        mission.due = None


def _due(game: Game, mission: Mission) -> datetime | None:
    deadlines = (prompts.deadline_of(game, each) for each in prompts.about(game, mission))
    return next((deadline.due for deadline in deadlines if deadline), mission.due)


def status(game: Game, mission: Mission) -> str:
    """For its holder."""
    due = _due(game, mission)
    notes = [f"Due {game.when(due)}."] if due and due > game.now else []
    notes += [f"Your answer is {whereabouts(game)}."] if awaited(game, mission) else []
    notes += ["It is stable."] if mission.stable else []
    notes += [f"You have spent {money(mission.spent)}."] if mission.spent else []
    return " ".join(notes)


@step("crosses.time-up")
def _time_up(game: Game, mission_id: str) -> None:
    """An answer that came in time is judged, however long the GM takes."""
    mission = game.need(Mission, mission_id)
    mission.overdue = True
    if not awaited(game, mission):
        endings.fail(game, mission, "Time ran out.")


@move("spy expense", by="agent", needs=assignments.own_mission, when=lambda g: own_sheet(g).cash)
def expense(game: Game, amount: int, what: Line) -> Notice:
    """Pay a cost of your mission from your own pocket

    amount: Dollars
    what: Such as a hotel or a bribe
    """
    mission = assignments.own_mission(game)
    purse.spend(game, game.me, Goods(cash=dollars(amount)), f"Expense: {what}")
    mission.spent += amount
    assignments.note_errand(game, f"paid {money(amount)} for {what}")
    fields = [("Spent on this job", money(mission.spent)), ("Cash", money(own_sheet(game).cash))]
    return Notice(f"{money(amount)} for {plain(what)}.", "Expense paid", fields)


@step("crosses.expense")
def _pay_expense(game: Game) -> Notice:
    return expense(game, game.filled.text("amount"), game.filled.text("what"))


@step("crosses.answer")
def _answer(game: Game) -> Notice:
    return answer(game, game.filled.text("answer"))


def awaited(game: Game, mission: Mission) -> bool:
    return bool(game.get(Claim, f"{mission.holder}:{mission.holder}"))


def _unanswered(game: Game) -> bool:
    return not awaited(game, assignments.own_mission(game))


@move("spy answer", by="agent", needs=assignments.own_mission, when=_unanswered)
def answer(game: Game, text: Answer) -> Notice:
    """Give the answer to your mission

    text: What you found out, or did; a contract's client reads it too
    """
    mission = assignments.own_mission(game)
    job = loaded.job_of(game, mission)
    verdict = None if awaited(game, mission) else judging.judge(game, mission, text)
    if verdict:
        is_named = job and job.right and judging.choice_in(job, text)
        endings.complete(game, mission, job.right if job and is_named else text)
        return Notice("That is right.")
    if verdict is False:
        game.emit(Missed(mission))
        return Notice("That is not it.")
    if job and job.right and game.campaign.run_by_bot:
        meant = [Button(name, _choose.of(mission.id, n)) for n, name in enumerate(job.names)]
        return Notice("I cannot tell from that. Nothing is lost.", "Which do you mean?", (), meant)
    _file(game, game.me, mission, text, f"{game.me.codename} answers their {mission.noun}")
    rest_card(game, mission)
    return Notice(_WAIT, "Answer sent")


@button("crosses.choose-answer")
def _choose(game: Game, mission_id: str, position: int) -> Notice:
    mission = assignments.own_mission(game)
    job = loaded.job_of(game, mission)
    if not (job and mission.id == mission_id and 0 <= position < len(job.names)):
        raise Refusal("That mission is over.")
    return replace(answer.rule(game, job.names[position]), in_place=True)


def _marks(game: Game) -> list[str]:
    """Alike whether they have a mission, a stable one or none, as the answer to a theft is."""
    return rivals(game, lambda other: not game.get(Claim, f"{game.me.id}:{other.id}"))


@move("spy steal", by="agent", needs=own_sheet, when=_marks)
def steal(game: Game, agent: Annotated[Rival, Arg(suggest=_marks)], answer: Answer) -> Notice:
    """Take another agent's reward by answering their mission first

    agent: Whose mission
    answer: Its answer; a contract's client reads it too
    """
    title = f"{game.me.codename} tries to steal {agent.codename}'s mission"
    _file(game, agent, assignments.current(game, agent), answer, title)
    characters.flag(game, [game.me, agent], "An answer to another's mission")
    return Notice(_WAIT, "Answer sent")


def _file(game: Game, holder: Agent, mission: Mission | None, text: str, title: str) -> None:
    claimant = game.me
    key = f"{claimant.id}:{holder.id}"
    if game.get(Claim, key):
        raise Refusal(f"Your last answer is still {whereabouts(game)}. Wait for the verdict.")
    claim = Claim(
        id=key,
        claimant=claimant.id,
        holder=holder.id,
        mission=mission.id if mission else "",
        answer=text,
        barred="" if holder is claimant else _bar(claimant, holder, mission),
    )
    game.add(claim)
    if holder is not claimant and _is_judged_by_the_bot(game, mission, text):
        longest = game.one(CrossesSettings).cross_delay_minutes * 60 + 1
        delay = timedelta(seconds=game.dice.roll(longest))  # a quick no would tell of the mission
        computer.later(game, _judge_theft.of(key), after=delay)
        return
    if mission and mission.client and game.campaign.run_by_bot:
        _ask_client(game, claim, mission)
        return
    fields = [("It cannot succeed", claim.barred)] if claim.barred else []
    if mission:
        known = [
            ("Question", quote(mission.question)),
            ("Your solution", quote(mission.solution)),
            ("Reward", assignments.reward_of(mission)),
            (f"{holder.codename} has", plain(shorten("; ".join(mission.deeds), 900))),
        ]
        fields += [field for field in known if field[1]]
    final = Choice("Reject and fail", _reject.of(key, True), "danger", verdict="reject")
    part = Choice("Pay in part", _pay_in_part.of(key), questions=_PART_PAYMENT)
    approvals.ask(
        game,
        claim,
        Notice(quote(claim.answer), title, fields),
        approve=None if claim.barred else _approve.of(key),
        reject=_reject.of(key, False),
        more=[final, part] if holder is claimant else [],
    )


def _is_judged_by_the_bot(game: Game, mission: Mission | None, text: str) -> bool:
    if game.campaign.run_by_bot:
        return True
    return bool(mission and (mission.main or judging.judge(game, mission, text) is not None))


@step("crosses.judge-theft")
def _judge_theft(game: Game, claim_id: str) -> None:
    """Each thief has one try, or they could go through the choices."""
    if (claim := game.get(Claim, claim_id)) is None:
        return
    mission, thief = game.get(Mission, claim.mission), game.need(Agent, claim.claimant)
    if mission and not claim.barred and thief.id not in mission.thieves:
        mission.thieves.append(thief.id)
        if judging.judge(game, mission, claim.answer):
            game.remove(claim)
            endings.steal(game, mission, thief, claim.answer)
            return
    _reject(game, claim_id, False)


def _ask_client(game: Game, claim: Claim, contract: Mission) -> None:
    """With no GM only its client can tell whether a contract is done. Silence pays."""
    client, pay = game.need(Agent, contract.client), _approve.of(claim.id)
    text = f"{quote(contract.question)}\n\nTheir answer:\n{quote(claim.answer)}"
    prompts.ask(
        game,
        [client.id],
        Notice(text, f"Has {game.name_of(contract.holder)} done your job?", cover="A contract"),
        [Choice("Pay them", pay, "success"), Choice("Not yet", _reject.of(claim.id, False))],
        within=timedelta(hours=game.one(CrossesSettings).offer_hours if client.in_play else 0),
        on_timeout=pay,
        about=claim,
    )


def _bar(thief: Agent, holder: Agent, mission: Mission | None) -> str:
    if mission is None:
        return f"{holder.codename} is not on a mission."
    if mission.stable:
        return "The mission is stable."
    if mission.main or (mission.job and mission.client):
        return "A case's main question cannot be stolen."
    return "A client cannot steal their own contract." if mission.client == thief.id else ""


@step("crosses.approve-claim")
def _approve(game: Game, claim_id: str) -> Notice:
    claim = game.need(Claim, claim_id)
    mission = game.get(Mission, claim.mission)
    if mission is None:
        raise Refusal("That mission is already over. Press **Reject**.")
    first = game.first(Claim, lambda other: other.mission == mission.id and not other.barred)
    if first and first is not claim and not game.campaign.run_by_bot:
        raise Refusal(f"{game.name_of(first.claimant)} answered first. Rule on their answer first.")
    game.remove(claim)
    game.skip_log()
    claimant = game.need(Agent, claim.claimant)
    if claim.claimant == mission.holder:
        endings.complete(game, mission, claim.answer)
    else:
        endings.steal(game, mission, claimant, claim.answer)
    return Notice(f"{claimant.codename} is paid.")


@step("crosses.pay-in-part")
def _pay_in_part(game: Game, claim_id: str) -> Notice:
    claim, filled = game.need(Claim, claim_id), game.filled
    amount = dollars(filled.number("amount", "The amount"))
    reason = game.sign(written(filled.text("reason"), "The reason"))
    _reject(game, claim_id, filled.text("then") == "over")
    return purse.pay_one(game, game.need(Agent, claim.claimant), amount, reason)


@step("crosses.reject-claim")
def _reject(game: Game, claim_id: str, final: bool) -> Notice:
    claim = game.need(Claim, claim_id)
    game.remove(claim)
    game.skip_log()
    claimant, mission = game.need(Agent, claim.claimant), game.get(Mission, claim.mission)
    if claim.claimant != claim.holder or mission is None:
        text = f"Your answer to {game.name_of(claim.holder)}'s mission earned you nothing."
        game.tell(claimant, Notice(text, "No reward"))
    elif final:
        endings.fail(game, mission, "The GM did not accept your answer, and takes no other.")
    elif mission.overdue or (mission.due and mission.due <= game.now):
        endings.fail(game, mission, "Your answer was wrong, and there is no time for another.")
    else:
        text = f"{quote(claim.answer)}\n\nThat is not it. You can answer again before the deadline."
        game.tell(claimant, Notice(text, "Answer rejected"))
        resume_card(game, mission)
        if mission.main:
            game.emit(Missed(mission))
    return Notice("Rejected.")
