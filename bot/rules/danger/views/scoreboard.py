"""The live scoreboard, and the mission's progress as other messages show it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import GM, Agent, Button, Game, Notice, button, count, plain, shown
from bot.rules.danger.agents.signatures import signatures_ready
from bot.rules.danger.mission.points import standings, teams, total
from bot.rules.danger.models import Chain, Mission, Team
from bot.rules.danger.sheet import SCORES, DangerSheet
from bot.rules.danger.tables import DangerTables
from bot.rules.danger.views import buttons

_BAR = 10
_MOST_TEAMS = 10
_MOST_ROWS = 15  # on the live card, which must stay one message


def title_of(mission: Mission) -> str:
    return plain(mission.title) or f"Mission {mission.number}"


def subject(game: Game, who: str) -> str:
    """A name to begin a sentence with."""
    return "The GM" if who == GM else game.name_of(who)


def progress(game: Game) -> str:
    points, goal = total(game), game.one(Mission).target(game)
    full = min(points * _BAR // goal, _BAR)
    return f"{'▰' * full}{'▱' * (_BAR - full)} **{points} of {goal}** mission points"


def state(game: Game) -> str:
    mission = game.one(Mission)
    if mission.phase == "aborted":
        return "The mission was aborted."
    if mission.phase == "completed":
        return f"**{subject(game, mission.winner)}** completed the mission."
    if mission.phase == "overdrive" and mission.winner == GM:
        return "**Overdrive.** The GM won, and the agents must abort."
    if mission.phase == "overdrive":
        return f"**Overdrive.** {subject(game, mission.winner)} won, and must finish the mission."
    return "" if mission.briefing else "The GM has not posted a briefing yet."


def next_moves(game: Game) -> list[Button]:
    mission = game.one(Mission)
    if mission.over:
        return []
    final = [buttons.FINAL] if mission.privileged(mission.winner) else []
    return [*final, buttons.EVENT, buttons.BOND]


def refresh(game: Game) -> None:
    mission = game.one(Mission)
    if mission.begun:
        card = f"danger-board-{mission.number}"
        game.announce(replace(_board(game, _MOST_ROWS), card=card))


@button(buttons.SCORE.call)
def show(game: Game) -> Notice:
    board = _board(game)
    if chain := game.first(Chain):
        board = replace(board, text=f"{board.text}\n\nA roll is open in {chain.place(game)}.")
    elif game.agent and game.agent.in_play:
        offers = purchases(game, game.one(DangerSheet, game.agent.id))
        board = replace(board, controls=[*board.controls, *offers])
    return board


def funds(game: Game, sheet: DangerSheet) -> Notice:
    """What an offer to buy is bound to."""
    points, cost = count(sheet.mission_points, "mission point"), DangerTables.of(game).buy_back_cost
    return Notice(f"You have {points}, and a score point costs {cost}.\n{scores_line(sheet)}")


def purchases(game: Game, sheet: DangerSheet) -> list[Button]:
    cost, offer = DangerTables.of(game).buy_back_cost, funds(game, sheet)
    return [
        Button(f"Buy 1 {score.title()} for {cost}", shown.bind(buttons.BUY.of(score), offer))
        for score in SCORES
        if sheet.mission_points >= cost
        and sheet.level(score) < sheet.top(score)
        and not game.one(Mission).over
    ]


def scores_line(sheet: DangerSheet) -> str:
    return " · ".join(f"{s.title()} {sheet.level(s)}/{sheet.top(s)}" for s in SCORES)


def team_totals(found: Sequence[Team]) -> list[tuple[str, str]]:
    """As a message's field, if there are any."""
    totals = [f"{plain(team.agency)} **{team.points}**" for team in found[:_MOST_TEAMS]]
    more = [f"{len(found) - len(totals)} more"] if len(found) > len(totals) else []
    return [("Agencies", " · ".join([*totals, *more]))] if found else []


def _board(game: Game, most_rows: int | None = None) -> Notice:
    mission, places = game.one(Mission), list(standings(game).items())
    rows = [_row(game, who, points) for who, points in places[:most_rows]]
    if len(rows) < len(places):
        rows.append(f"…and {len(places) - len(rows)} more: see `/danger score`.")
    heading = "\n".join(filter(None, [progress(game), state(game)]))
    return Notice(
        heading + "\n\n" + "\n\n".join(rows),
        title=f"Scoreboard: {title_of(mission)}",
        fields=team_totals(teams(game)),
        controls=next_moves(game),
    )


def _row(game: Game, who: str, points: int) -> str:
    name = f"**{subject(game, who)}: {points}**"
    if who == game.one(Mission).winner:
        name += " 🏆"
    if who == GM:
        return name
    sheet = game.need(DangerSheet, who)
    if not game.need(Agent, who).in_play:
        return f"{name} · dead; these points wait for a successor"
    notes = [scores_line(sheet)]
    notes += [f"Bonds {sheet.bond_points}"] if sheet.bond_points else []
    notes += [count(len(ready), "Signature")] if (ready := signatures_ready(game, sheet)) else []
    notes += [] if sheet.insertion else ["not inserted"]
    return f"{name} · {plain(sheet.agency)}\n{' · '.join(notes)}"
