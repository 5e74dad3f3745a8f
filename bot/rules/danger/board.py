"""Mission points: the standings, the live scoreboard, and buying scores back."""

from dataclasses import replace

from bot.rules.danger import buttons
from bot.rules.danger.model import Chain, Mission
from bot.rules.danger.sheet import (
    MOST_POINTS,
    SCORES,
    DangerSheet,
    Score,
    built_agents,
    own_sheet,
    signatures_ready,
)
from bot.rules.danger.tables import DangerTables
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import count, plain

_BAR = 10
_MOST_ROWS = 15  # on the live card, which must stay one message


def read_score(typed: str) -> Score:
    name = pick(typed, SCORES, "score")
    return next(score for score in SCORES if score == name)


def title_of(mission: Mission) -> str:
    return plain(mission.title) or f"Mission {mission.number}"


def subject(game: Game, who: str) -> str:
    """A name to begin a sentence with."""
    return "The GM" if who == GM else game.name_of(who)


def inheritance(sheet: DangerSheet) -> int:
    return sheet.mission_points // 2


def standings(game: Game) -> dict[str, int]:
    """Highest first. A dead agent holds the place, and the points, of their successor."""
    points = {}
    for agent, sheet in built_agents(game):
        if agent.in_play:
            points[agent.id] = sheet.mission_points
        elif agent.status == "dead" and not (agent.is_npc or sheet.replaced):
            points[agent.id] = inheritance(sheet)
    points[GM] = game.one(Mission).gm_points
    return dict(sorted(points.items(), key=lambda each: -each[1]))


def total(game: Game) -> int:
    return sum(standings(game).values())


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


def purchases(game: Game, sheet: DangerSheet) -> list[Button]:
    cost = DangerTables.of(game).buy_back_cost
    return [
        Button(f"Buy 1 {score.title()} for {cost}", buy.of(score))
        for score in SCORES
        if sheet.mission_points >= cost
        and sheet.level(score) < sheet.top(score)
        and not game.one(Mission).over
    ]


@button("danger.buy")
def buy(game: Game, typed: str) -> Notice:
    if game.actor_id == GM:
        raise Refusal("The GM has no scores, and cannot spend mission points.")
    sheet, score, cost = own_sheet(game), read_score(typed), DangerTables.of(game).buy_back_cost
    if game.one(Mission).over:
        raise Refusal("The mission is over. Your scores refill at the next briefing.")
    if game.first(Chain):
        raise Refusal("Mission points cannot be spent during an event. Wait until it is settled.")
    if not sheet.restore(score):
        raise Refusal(f"Your {score.title()} is already at its maximum of {sheet.top(score)}.")
    if sheet.mission_points < cost:
        raise Refusal(f"That costs {cost} mission points, and you have {sheet.mission_points}.")
    sheet.mission_points -= cost
    sheet.spent_points = min(sheet.spent_points + cost, MOST_POINTS)
    news = (
        f"**{game.me.codename}** gives up {count(cost, 'mission point')}, and "
        f"{score.title()} rises to {sheet.level(score)}.\n{progress(game)}"
    )
    game.announce(Notice(news), game.table_id)
    game.skip_log()
    refresh(game)
    left = f"You have {count(sheet.mission_points, 'mission point')} left."
    return Notice(left, controls=purchases(game, sheet), in_place=True)


def scores_line(sheet: DangerSheet) -> str:
    return " · ".join(f"{s.title()} {sheet.level(s)}/{sheet.top(s)}" for s in SCORES)


def _board(game: Game, most_rows: int | None = None) -> Notice:
    mission, places = game.one(Mission), list(standings(game).items())
    rows = [_row(game, who, points) for who, points in places[:most_rows]]
    if len(rows) < len(places):
        rows.append(f"…and {len(places) - len(rows)} more: see `/danger score`.")
    heading = "\n".join(filter(None, [progress(game), state(game)]))
    return Notice(
        heading + "\n\n" + "\n\n".join(rows),
        title=f"Scoreboard: {title_of(mission)}",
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
