"""A mission's briefing at the table."""

from bot.api import Game, Notice, count, quote
from bot.rules.danger.agents.signatures import points_needed
from bot.rules.danger.models import Mission
from bot.rules.danger.tables import DangerTables
from bot.rules.danger.views import buttons, scoreboard


def refresh(game: Game) -> None:
    mission = game.one(Mission)
    if not mission.briefing:
        return
    terms = (
        f"The mission ends when the table has scored **{mission.target(game)}** mission points "
        "in all, and whoever has the most wins. "
        f"Your Signatures unlock at {count(points_needed(game), 'point')} of your own. "
        f"Agents: tell us how you get in, in {DangerTables.of(game).insertion_words} words at most."
    )
    game.announce(
        Notice(
            f"{quote(mission.briefing)}\n\n{'This mission is over.' if mission.over else terms}",
            title=f"Briefing: {scoreboard.title_of(mission)}",
            controls=[] if mission.over else [buttons.INSERT],
            card=f"danger-briefing-{mission.number}",
        )
    )
