"""Buying a score point back with mission points."""

from dataclasses import replace

from bot.api import GM, Game, Notice, Refusal, button, count, shown
from bot.rules.danger.models import Chain, Mission
from bot.rules.danger.sheet import MOST_POINTS, own_sheet, read_score
from bot.rules.danger.tables import DangerTables
from bot.rules.danger.views import buttons, scoreboard


@button(buttons.BUY)
def buy(game: Game, typed: str) -> Notice:
    if game.actor_id == GM:
        raise Refusal("The GM has no scores, and cannot spend mission points.")
    sheet, score, cost = own_sheet(game), read_score(typed), DangerTables.of(game).buy_back_cost
    if game.one(Mission).over:
        raise Refusal("The mission is over. Your scores refill at the next briefing.")
    if game.first(Chain):
        raise Refusal("Mission points cannot be spent during an event. Wait until it is settled.")
    offers = scoreboard.purchases(game, sheet)
    shown.check(game, replace(scoreboard.funds(game, sheet), controls=offers))
    if not sheet.restore(score):
        raise Refusal(f"Your {score.title()} is already at its maximum of {sheet.top(score)}.")
    if sheet.mission_points < cost:
        raise Refusal(f"That costs {cost} mission points, and you have {sheet.mission_points}.")
    sheet.mission_points -= cost
    sheet.spent_points = min(sheet.spent_points + cost, MOST_POINTS)
    news = (
        f"**{game.me.codename}** gives up {count(cost, 'mission point')}, and "
        f"{score.title()} rises to {sheet.level(score)}.\n{scoreboard.progress(game)}"
    )
    game.announce(Notice(news), game.table_id)
    game.skip_log()
    scoreboard.refresh(game)
    left = f"You have {count(sheet.mission_points, 'mission point')} left."
    return Notice(left, controls=scoreboard.purchases(game, sheet), in_place=True)
