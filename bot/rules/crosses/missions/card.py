"""A mission's card in its holder's DMs. It rests while their answer is with the GM."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.api import Choice, Game, Question, declare, prompts
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import Mission

ANSWER = declare("crosses.answer")
EXPENSE = declare("crosses.expense")
TIME_UP = declare("crosses.time-up")
LONGEST_ANSWER = 1500
_COSTS = (Question("what", "What for", limit=100), Question("amount", "Dollars", limit=20))
_LAST_CALL = timedelta(days=1)
_ADVICE = "Ask around by `/mail`, or `/spy search` the database. Costs come out of your pocket."


def show(game: Game, mission: Mission, left: timedelta, title: str) -> None:
    terms = assignments.terms(game, mission, title)
    last_call = min(_LAST_CALL, mission.time / 4)
    readers = "For the GM, and for your client if it is accepted" if mission.client else ""
    answer = Question("answer", "Your answer", readers, long=True, limit=LONGEST_ANSWER)
    prompts.ask(
        game,
        [mission.holder],
        replace(terms, text=f"{terms.text}\n\n{_ADVICE}"),
        [
            Choice("Answer", ANSWER, "primary", [answer], closes=False),
            Choice("Pay an expense", EXPENSE, questions=_COSTS, closes=False),
        ],
        within=left,
        remind_after=left - last_call if left > last_call else None,
        on_timeout=TIME_UP.of(mission.id),
        about=mission,
    )


def rest(game: Game, mission: Mission) -> None:
    """Nothing waits for its holder now, though its clock runs on."""
    mission.due = due(game, mission)
    prompts.close_about(game, mission, "With the GM.")


def resume(game: Game, mission: Mission) -> None:
    if mission.due:  # in release 1 it stayed open
        show(game, mission, mission.due - game.now, f"Your {mission.noun} goes on")
        mission.due = None


def due(game: Game, mission: Mission) -> datetime | None:
    deadlines = (prompts.deadline_of(game, each) for each in prompts.about(game, mission))
    return next((deadline.due for deadline in deadlines if deadline), mission.due)


def is_overdue(game: Game, mission: Mission) -> bool:
    return mission.overdue or bool(mission.due and mission.due <= game.now)
