"""A mission from its offer to its deadline."""

from datetime import timedelta

from bot.api import Agent, Choice, Game, Notice, Question, Refusal, count, fold, money, plain
from bot.api import prompts, reading, step, written
from bot.rules.crosses.agents import arrivals
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods, dollars
from bot.rules.crosses.missions import assignments, card, claims, endings
from bot.rules.crosses.models import Closed, Duty, Mission
from bot.rules.crosses.sheet import managed_agent, own_sheet
from bot.rules.crosses.tables import CrossesSettings

_MOST_OFFERS = 25
QUESTIONS = (
    Question("question", "What they must find out", long=True, limit=800),
    Question("reward", "Reward", "Such as $2,000, a wire tap or a handout", limit=200),
    Question("answer", "Solution", "For you alone", required=False, long=True, limit=800),
    Question("time", "Time", "Such as 3 days, or the usual", required=False, limit=40),
    Question("target", "Whom they may kill for it", "A codename", required=False, limit=100),
)


def assign(
    game: Game,
    codename: str,
    question: str,
    reward: str,
    *,
    answer: str | None = None,
    time: str | None = None,
    target: str | None = None,
    employer: str | None = None,
) -> Notice:
    """A mission in the GM's own words."""
    game.require_gm()
    return commission(
        game,
        codename,
        game.sign(written(question, "The question")),
        reward,
        solution=game.confide(answer or ""),
        time=time,
        target=target,
        employer=game.sign(employer or ""),
    )


def commission(
    game: Game,
    codename: str,
    question: str,
    reward: str,
    *,
    solution: str,
    target: str | None,
    time: str | None = None,
    employer: str = "",
) -> Notice:
    """Its texts are signed already, or come from the tables."""
    agent, sheet = managed_agent(game, codename)
    if len(game.all(Mission, lambda m: m.holder == agent.id and not m.client)) >= _MOST_OFFERS:
        raise Refusal(f"{agent.codename} already has {_MOST_OFFERS} offers open.")
    free_lance = fold(sheet.government) == "freelance"
    mission = Mission(
        holder=agent.id,
        question=question,
        reward=papers.read_reward(game, reward),
        time=reading.span(time) if time else game.one(CrossesSettings).mission_time,
        employer=employer or ("" if free_lance else f"The {sheet.government} government"),
        solution=solution,
        target=mark(game, agent, target).id if target else "",
    )
    offer(game, game.add(mission))
    game.one(Duty, agent.id).on_call = True
    text = f"Offered to {agent.codename}."
    if assignments.current(game, agent):
        text += " They can accept it once their present mission is over."
    if free_lance and (done := len(game.all(Closed, prefix=f"{agent.id}:"))):
        text += f" After {count(done, 'job')}, employers may see this free-lancer as a risk."
    return Notice(text)


def mark(game: Game, holder: Agent, codename: str) -> Agent:
    target = game.find_agent(codename)
    if target is holder:
        raise Refusal(f"{holder.codename} cannot be sent to kill themselves.")
    if target.hidden:
        raise Refusal(f"{target.codename} is hidden, so no player could name them in an attack.")
    arrivals.meet(game, target.id)
    return target


def offer(game: Game, mission: Mission) -> None:
    mission.stage = "offered"
    prompts.ask(
        game,
        [mission.holder],
        assignments.terms(game, mission, f"A {mission.noun} is offered"),
        [
            Choice("Accept", _accept.of(mission.id), "success"),
            Choice("Decline", _decline.of(mission.id)),
        ],
        within=timedelta(hours=game.one(CrossesSettings).offer_hours),
        on_timeout=_lapse.of(mission.id),
        about=mission,
    )


def expense(game: Game, amount: int, what: str) -> Notice:
    mission = assignments.own_mission(game)
    what = game.sign(written(what, "The expense"))
    purse.spend(game, game.me, Goods(cash=dollars(amount)), f"Expense: {what}")
    mission.spent += amount
    assignments.note_errand(game, f"paid {money(amount)} for {what}")
    fields = [("Spent on this job", money(mission.spent)), ("Cash", money(own_sheet(game).cash))]
    return Notice(f"{money(amount)} for {plain(what)}.", "Expense paid", fields)


def status(game: Game, mission: Mission) -> str:
    """For its holder."""
    due = card.due(game, mission)
    notes = [f"Due {game.when(due)}."] if due and due > game.now else []
    notes += ["Your answer is with the GM."] if claims.awaited(game, mission) else []
    notes += ["It is stable."] if mission.stable else []
    notes += [f"You have spent {money(mission.spent)}."] if mission.spent else []
    return " ".join(notes)


@step("crosses.accept")
def _accept(game: Game, mission_id: str) -> Notice:
    mission = game.need(Mission, mission_id)
    if assignments.current(game, game.me):
        raise Refusal("Finish your present mission first, or use a Bail out.")
    mission.stage = "active"
    card.show(game, mission, mission.time, f"Your {mission.noun}")
    endings.tell_client(game, mission, "Contract accepted", "They are on the job.")
    return Notice(f"The {mission.noun} is yours. {status(game, mission)}", "Accepted")


@step("crosses.decline")
def _decline(game: Game, mission_id: str) -> Notice:
    _lapse(game, mission_id)
    return Notice("You turned it down.")


@step("crosses.lapse")
def _lapse(game: Game, mission_id: str) -> None:
    mission = game.need(Mission, mission_id)
    game.log(Notice(f"{game.name_of(mission.holder)} did not take a {mission.noun}."))
    endings.drop(game, mission, "Not taken.", "They did not take it.")


@step(card.ANSWER)
def _answer(game: Game) -> Notice:
    return claims.answer(game, game.filled.text("answer"))


@step(card.EXPENSE)
def _pay_expense(game: Game) -> Notice:
    return expense(game, game.filled.number("amount", "The amount"), game.filled.text("what"))


@step(card.TIME_UP)
def _time_up(game: Game, mission_id: str) -> None:
    """An answer that came in time is judged, however long the GM takes."""
    mission = game.need(Mission, mission_id)
    mission.overdue = True
    if not claims.awaited(game, mission):
        endings.fail(game, mission, "Time ran out.")
