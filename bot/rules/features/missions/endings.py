"""How a mission ends: an outcome, an epilogue, and a line in each casebook."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

from bot.rules.features.missions import staging
from bot.rules.features.missions.hooks import current, of
from bot.rules.features.missions.operation import Operation, Report
from bot.rules.features.missions.script import LONGEST_PROSE, Ending, Gifts, Result, holds
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Item, Menu, Notice
from bot.rules.kernel.text import plain, quote, series

MOST_REPORTS = 25
VERDICTS: dict[Result, str] = {
    "success": "🏆 Success",
    "partial": "⚖️ Success, at a price",
    "failure": "🕯️ Failure",
}
_DONE = Ending(name="The job is done", epilogue="The file is closed, and nobody hears of it again.")
_LOST = Ending(name="The job is lost", result="failure", epilogue="The agency denies all of it.")


def earned(operation: Operation[Any]) -> Ending:
    """The first whose marks have been made."""
    found = (each for each in operation.mission.endings if holds(each.needs, operation.marks))
    return next(found, _DONE if operation.score > 0 else _LOST)


def worst(operation: Operation[Any]) -> Ending:
    """For a team that is dead or beaten: the last failure."""
    return next((e for e in operation.mission.endings[::-1] if e.result == "failure"), _LOST)


def give(game: Game, agents: Sequence[Agent], gifts: Gifts) -> list[str]:
    hooks = of(game)
    known = {name: amount for name, amount in gifts.items() if agents and name in hooks.gifts}
    return [line for each in known.items() if (line := hooks.give(game, agents, *each))]


def finish(game: Game, operation: Operation[Any], ending: Ending | None) -> Report:
    staging.enrol(game, operation)
    staging.clear_away(game, operation)
    of(game).on_end(game, operation)
    game.remove(operation)
    for old in game.all(Report)[: 1 - MOST_REPORTS]:
        game.remove(old)
    report = Report(name=operation.mission.name, team=operation.team, fates=_fates(game, operation))
    report.endings = operation.mission.endings
    game.add(report)
    onwards = of(game).after_ending(game, operation) if game.campaign.run_by_bot else ()
    _tell(game, report, ending, onwards)
    return report


def ask_how(report: Report, more: Sequence[Button | Menu]) -> Notice:
    """For a GM who has ended it by hand."""
    title = f"{plain(report.name)} is over"
    if report.ending:
        return Notice(title=title, controls=more)
    fields = [(f"{plain(e.name)}: {e.result}", quote(e.epilogue)) for e in report.endings]
    choices = [Button(e.name, _choose.of(report.id, n)) for n, e in enumerate(report.endings)]
    own = Button("Write the epilogue", _write.of(report.id), "primary")
    return Notice(
        "How did it end? The table reads your answer.", title, fields, [*choices, own, *more]
    )


def known_to(game: Game, agent: Agent) -> list[Item]:
    """For their casebook, the current first."""
    found = []
    if operation := current(game):
        briefings = (operation.mission.briefing, operation.scene.briefing)
        text = "\n\n".join(quote(each) for each in briefings if each.strip())
        found.append(Item(f"Under way: {operation.title}", text))
    for report in game.all(Report, lambda each: agent.id in each.team)[::-1]:
        found.append(Item(plain(report.name), _outcome(report.ending) or report.fates))
    return found


def _fates(game: Game, operation: Operation[Any]) -> str:
    team = [game.need(Agent, each) for each in operation.team]
    home = series(each.codename for each in team if each.in_play)
    dead = series(each.codename for each in team if each.status == "dead" or each.died)
    if not home:
        return "Nobody came home."
    return f"{home} came through alive." + (dead and f" {dead} did not.")


def _outcome(ending: Ending | None) -> str:
    if ending is None:
        return ""
    return f"{VERDICTS[ending.result]}: **{plain(ending.name)}**\n{quote(ending.epilogue)}".strip()


def _tell(
    game: Game, report: Report, ending: Ending | None, onwards: Sequence[Button] = ()
) -> None:
    lines = [report.fates]
    if ending:
        report.ending, report.endings = ending, []
        home = game.all(Agent, lambda agent: agent.in_play and agent.id in report.team)
        lines += give(game, home, ending.gives)
    text = "\n\n".join(filter(None, (_outcome(ending), "\n".join(lines))))
    game.announce(Notice(text, f"{plain(report.name)} is over", (), onwards, card=report.id))


def _untold(game: Game, report_id: str) -> Report:
    game.require_gm("choose the ending")
    report = game.need(Report, report_id)
    if report.ending:
        raise Refusal("Its ending has been told already.")
    return report


@button("mission.ending")
def _choose(game: Game, report_id: str, position: int) -> Notice:
    report = _untold(game, report_id)
    if not 0 <= position < len(report.endings):
        raise Refusal("That is not one of its endings.")
    _tell(game, report, report.endings[position])
    return Notice("The table has its ending.", in_place=True)


@move("mission.epilogue", by="gm", when=lambda game: game.first(Report, lambda e: not e.ending))
def _write(
    game: Game,
    report: Annotated[Report, Arg(read=_untold)],
    *,
    result: Result,
    epilogue: Annotated[str, Arg.prose(LONGEST_PROSE)],
) -> Notice:
    """Write the epilogue

    result: How it went for the team
    epilogue: Posted at the table
    """
    name = (_LOST if result == "failure" else _DONE).name
    _tell(game, report, Ending(name=name, result=result, epilogue=epilogue))
    return Notice("The table has its ending.", in_place=True)
