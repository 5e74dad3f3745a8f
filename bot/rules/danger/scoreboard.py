"""Mission points: who holds how many, the live scoreboard, and what they buy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.api import GM, Agent, Button, Game, Notice, Refusal, count, move, plain, shown
from bot.rules.danger import bonds, buttons
from bot.rules.danger.models import Chain, Mission, Team
from bot.rules.danger.sheet import MOST_POINTS, SCORES, DangerSheet, Score, built_agents
from bot.rules.danger.sheet import glance, own_sheet, subject
from bot.rules.danger.signatures import signatures_ready
from bot.rules.danger.tables import DangerTables

_BAR = 10
_MOST_TEAMS = 10
_MOST_ROWS = 15  # on the live card, which must stay one message


def standings(game: Game) -> dict[str, int]:
    """Highest first. A dead agent holds the place, and the points, of their successor."""
    points = {}
    for agent, sheet in built_agents(game):
        if agent.in_play:
            points[agent.id] = sheet.mission_points
        elif agent.status == "dead" and not (agent.is_npc or sheet.replaced):
            points[agent.id] = sheet.bequest
    points[GM] = game.one(Mission).gm_points
    return dict(sorted(points.items(), key=lambda each: -each[1]))


def total(game: Game) -> int:
    return sum(standings(game).values())


def teams(game: Game) -> list[Team]:
    """Each agency's total, highest first. There are none while every agent works alone."""
    points, members = standings(game), defaultdict(list)
    for _, sheet in built_agents(game):
        if sheet.id in points:
            members[bonds.key(sheet.agency)].append(sheet)
    if all(len(sheets) == 1 for sheets in members.values()):
        return []
    found = (
        Team(agency=sheets[0].agency, points=sum(points[sheet.id] for sheet in sheets))
        for sheets in members.values()
    )
    return sorted(found, key=lambda team: -team.points)


def progress(game: Game) -> str:
    points, goal = total(game), game.one(Mission).target(game)
    full = min(points * _BAR // goal, _BAR)
    return f"{'▰' * full}{'▱' * (_BAR - full)} **{points} of {goal}** mission points"


def race(game: Game) -> str:
    """A solo game has no scoreboard at the table, so each card ends with the score."""
    if not game.campaign.solo:
        return progress(game)
    places = " · ".join(f"{subject(game, who)} {n}" for who, n in standings(game).items())
    return f"{progress(game)}: {places}"


def state(game: Game) -> str:
    mission = game.one(Mission)
    if mission.phase == "aborted":
        return "The mission was aborted."
    if mission.phase == "completed":
        return f"**{subject(game, mission.winner)}** completed the mission."
    if mission.phase == "overdrive" and mission.winner == GM:
        return f"**Overdrive.** {subject(game, GM)} won, and the agents must abort."
    if mission.phase == "overdrive":
        return f"**Overdrive.** {subject(game, mission.winner)} won, and must finish the mission."
    return (
        ""
        if mission.briefing or game.campaign.run_by_bot
        else "The GM has not posted a briefing yet."
    )


def next_moves(game: Game) -> list[Button]:
    mission = game.one(Mission)
    if mission.over:
        return []
    final = [buttons.FINAL] if mission.privileged(mission.winner) else []
    trouble = [buttons.TROUBLE] if game.campaign.run_by_bot and mission.phase == "active" else []
    return [*final, buttons.EVENT, buttons.BOND, *trouble]


def refresh(game: Game) -> None:
    mission = game.one(Mission)
    if mission.begun and not game.campaign.solo:
        card = f"danger-board-{mission.number}"
        game.announce(replace(_board(game, _MOST_ROWS), card=card))


@move("danger score", **buttons.behind(buttons.SCORE), rank=30, acting_as=False)
def show(game: Game) -> Notice:
    """See the scoreboard, and how near the goal is"""
    board = _board(game)
    if chain := game.first(Chain):
        board = replace(board, text=f"{board.text}\n\nA roll is open in {chain.place(game)}.")
    elif game.agent and game.agent.in_play:
        offers = purchases(game, glance(game, game.agent.id))
        board = replace(board, controls=[*board.controls, *offers])
    return replace(board, screen=show.of())


def _funds(game: Game, sheet: DangerSheet) -> Notice:
    """What an offer to buy is bound to."""
    points, cost = count(sheet.mission_points, "mission point"), DangerTables.of(game).buy_back_cost
    return Notice(f"You have {points}, and a score point costs {cost}.\n{scores_line(sheet)}")


def purchases(game: Game, sheet: DangerSheet, scores: Sequence[Score] = SCORES) -> list[Button]:
    cost, offer = DangerTables.of(game).buy_back_cost, _funds(game, sheet)
    return [
        Button(f"Buy 1 {score.title()} for {cost}", shown.bind(buy.of(score), offer))
        for score in scores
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
        title=f"Scoreboard: {mission.heading}",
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


def _may_buy(game: Game) -> bool:
    return bool(purchases(game, own_sheet(game))) and not game.first(Chain)


@move("danger buy", call="danger.buy", when=_may_buy)
def buy(game: Game, score: Score) -> Notice:
    """Give up five mission points to get one point of a score back

    score: The one to raise
    """
    if game.actor_id == GM:
        raise Refusal("The GM has no scores, and cannot spend mission points.")
    sheet, cost = own_sheet(game), DangerTables.of(game).buy_back_cost
    if game.one(Mission).over:
        raise Refusal("The mission is over. Your scores refill at the next briefing.")
    if game.first(Chain):
        raise Refusal("Mission points cannot be spent during an event. Wait until it is settled.")
    shown.check(game, replace(_funds(game, sheet), controls=purchases(game, sheet)))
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
    return Notice(f"{score.title()} rises to {sheet.level(score)}. {left}")
