"""The forms for a draft's branches: its checks, their outcomes, and its endings."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

from pydantic import ValidationError

from bot.rules.features.missions import script
from bot.rules.features.missions.drafts import (
    ADD_ENDING,
    ASK_CHECK,
    ASK_CONDITION,
    ASK_OUTCOME,
    Chosen,
    Prose,
    Title,
    amends,
    bound,
    changed,
    check_room,
    chosen,
    nameable,
    part_of,
    read_marks,
    screen_of,
)
from bot.rules.features.missions.hooks import of
from bot.rules.features.missions.operation import Draft
from bot.rules.features.missions.script import (
    END,
    NEXT,
    Ending,
    Gifts,
    Mission,
    Outcome,
    Result,
)
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Form, Notice, Option, Question
from bot.rules.kernel.reading import fold, pick, whole_number, written
from bot.rules.kernel.text import echo, one_line, plain, series

_NEEDS = "Words that an outcome remembers, with commas. “not alarm” rules one out"
_BEAT = "Empty for the opening. Or name a later moment, such as safe, which an outcome leads to"


@button(ASK_CHECK)
def _ask_check(game: Game, draft_id: str, position: int) -> Form:
    draft = chosen(game, draft_id)
    hint = "Such as: Open the safe. The table reads it"
    questions = [
        Question("task", "Task", hint, limit=script.LONGEST_LINE),
        *of(game).questions(game),
        Question("beat", "At which beat", _BEAT, required=False, limit=script.LONGEST_NAME),
    ]
    return Form("Add a check", questions, bound(_add_check.of(draft_id, position), draft))


@button("mission.check")
def _add_check(game: Game, draft_id: str, position: int) -> Notice:
    draft, filled = chosen(game, draft_id), game.filled
    terms = {each.key: text for each in of(game).questions(game) if (text := filled.text(each.key))}
    task = game.sign(one_line(written(filled.text("task"), "The task", script.LONGEST_LINE)))
    beat = _beat(game, draft.mission, filled.text("beat"))
    try:
        check = of(game).approach.model_validate(
            {**of(game).fields(game, terms), "task": nameable(game, task), "beat": beat}
        )
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refusal(f"That will not do: {plain(problem)}.") from None
    part_of(draft, position).checks.append(check)
    check_room(part_of(draft, position).checks, "checks")
    return changed(game, draft, position)


def _beat(game: Game, mission: Mission[Any], typed: str) -> str:
    if not fold(typed):
        return ""
    is_named = mission.part_called(typed) is not None or mission.ending_called(typed)
    if is_named or fold(typed) in (script.NEXT, script.END):
        raise Refusal(f"{echo(typed)} means a part or an ending. Give the beat another name.")
    return game.sign(one_line(written(typed, "A beat", script.LONGEST_NAME)))


@button(ASK_CONDITION)
def _ask_condition(game: Game, draft_id: str, position: int) -> Form:
    draft = chosen(game, draft_id)
    options = [Option(str(n), each.task) for n, each in enumerate(part_of(draft, position).checks)]
    questions = [
        Question("check", "Which check", options=options),
        Question("needs", "Only on offer after", _NEEDS, required=False, limit=script.LONGEST_LINE),
    ]
    return Form("Set a condition", questions, bound(_set_condition.of(draft_id, position), draft))


@button("mission.condition")
def _set_condition(game: Game, draft_id: str, position: int) -> Notice:
    draft = chosen(game, draft_id)
    checks = {str(n): each for n, each in enumerate(part_of(draft, position).checks)}
    if game.filled.text("check") not in checks:
        raise Refusal("Choose one of its checks.")
    checks[game.filled.text("check")].needs = read_marks(game, game.filled.text("needs"))
    return changed(game, draft, position)


def _gifts(game: Game, typed: str) -> Gifts:
    """Reads "damage 2, tension -1", in either order."""
    found = {}
    for words in (each.replace(":", " ").split() for each in typed.split(",") if fold(each)):
        names = [each for each in words if each[-1].isalpha()]
        amount = whole_number("".join(each for each in words if each not in names) or "1", "That")
        if abs(amount) > 1_000_000:
            raise Refusal("An amount is 1,000,000 at most.")
        found[pick(" ".join(names), of(game).gifts, "reward or cost")] = amount
    return found


def _outcome(draft: Draft[Any], position: int, which: str) -> Outcome:
    outcome = part_of(draft, position).outcomes.get(which)
    if outcome is None:
        raise Refusal("That is not in the draft.").showing(screen_of(draft, position))
    return outcome


def _ways_on(draft: Draft[Any], position: int, was: Outcome) -> list[tuple[str, str, bool]]:
    """Each label, with its `to` and its `fight`."""
    mission = draft.mission
    ways = [("Stay in this part", "", False), ("The fight", was.to * was.fight, True)]
    ways += [("The next part", NEXT, False), ("The ending that they have earned", END, False)]
    beats = {fold(each.beat): each.beat for each in part_of(draft, position).checks if each.beat}
    ways += [(f"Beat: {each}", each, False) for each in beats.values()]
    ways += [(f"Ending: {each.name}", each.name, False) for each in mission.endings]
    ways += [
        (f"Part: {e.name}", e.name, False) for n, e in enumerate(mission.parts) if n != position
    ]
    if not was.fight and all(fold(to) != fold(was.to) for _, to, _ in ways):
        ways.insert(0, (was.to, was.to, False))
    return ways[:MOST_OPTIONS]


@button(ASK_OUTCOME)
def _ask_outcome(game: Game, draft_id: str, position: int) -> Form:
    draft, which = chosen(game, draft_id), game.filled.text()
    was = _outcome(draft, position, which)
    ways = [
        Option(str(n), label, chosen=(fold(to), fights) == (fold(was.to), was.fight))
        for n, (label, to, fights) in enumerate(_ways_on(draft, position, was))
    ]
    prose = partial(Question, required=False, long=True, limit=script.LONGEST_PROSE)
    line = partial(Question, required=False, limit=script.LONGEST_LINE)
    gifts = ", ".join(f"{name} {amount}" for name, amount in was.gives.items())
    questions = [
        prose("text", "What the table is told", default=was.text),
        Question("to", "Where it leads", options=ways),
        prose("clue", "A clue for their casebooks", default=was.clue),
        line("gives", "Rewards and costs", f"Each with a number: {series(of(game).gifts)}", gifts),
        line(
            "marks", "Words to remember", "A check or an ending can need them", ", ".join(was.marks)
        ),
    ]
    send = bound(_write_outcome.of(draft_id, position, which), draft)
    return Form("What follows", questions, send)


@button("mission.outcome")
def _write_outcome(game: Game, draft_id: str, position: int, which: str) -> Notice:
    draft, filled = chosen(game, draft_id), game.filled
    outcome = _outcome(draft, position, which)
    ways = {str(n): way for n, way in enumerate(_ways_on(draft, position, outcome))}
    if filled.text("to") not in ways:
        raise Refusal("Choose where it leads.")
    _, outcome.to, outcome.fight = ways[filled.text("to")]
    outcome.text, outcome.clue = (
        game.sign((typed := filled.text(key)) and written(typed, key, script.LONGEST_PROSE), was)
        for key, was in (("text", outcome.text), ("clue", outcome.clue))
    )
    outcome.gives = _gifts(game, unsigned(filled.text("gives")))
    outcome.marks = read_marks(game, filled.text("marks"))
    return changed(game, draft, position)


@amends(ADD_ENDING, shows=lambda *_: {"result": "success"})
def _add_ending(
    game: Game,
    draft: Chosen,
    position: int,
    *,
    name: Title,
    result: Result,
    epilogue: Prose,
    needs: Annotated[str, Arg(script.LONGEST_LINE)] = "",
    gives: Annotated[str, Arg(script.LONGEST_LINE)] = "",
) -> Notice:
    """Add an ending

    name: Such as: Clean away. It replaces one of that name
    result: How it went for the team
    epilogue: Posted at the table
    needs (Earned by): Words that an outcome remembers. The first ending that fits is told
    gives (Rewards): Each with a number, and commas between
    """
    new = Ending(name=name, result=result, epilogue=epilogue)
    new.needs, new.gives = read_marks(game, needs), _gifts(game, gives)
    endings = {fold(each.name): each for each in (*draft.mission.endings, new)}
    draft.mission.endings = list(endings.values())
    check_room(endings, "endings")
    return changed(game, draft, position)
