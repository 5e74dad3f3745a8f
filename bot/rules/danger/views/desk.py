"""The state of play on the GM's desk."""

from bot.api import Game, series, shorten
from bot.rules.danger.mission.points import standings
from bot.rules.danger.models import Chain, Habits, Mission
from bot.rules.danger.sheet import built_agents
from bot.rules.danger.views import card, scoreboard


def lines(game: Game) -> list[tuple[str, str]]:
    chain = game.first(Chain)
    points = (f"{scoreboard.subject(game, who)} {n}" for who, n in standings(game).items())
    inserted = {agent.id for agent, sheet in built_agents(game) if sheet.insertion}
    outside = [a.codename for a in game.roster() if not (a.is_npc or a.id in inserted)]
    passing = {habits.id for habits in game.all(Habits) if habits.passes}
    found = [
        (
            scoreboard.title_of(game.one(Mission)),
            f"{scoreboard.progress(game)}\n{scoreboard.state(game)}",
        ),
        ("Mission points", " · ".join(points)),
        ("On the table", card.title(game, chain) if chain else ""),
        ("Always passing", series(game.name_of(who) for who in standings(game) if who in passing)),
        ("Not inserted yet", series(outside)),
    ]
    return [(name, shorten(text.strip(), 1000)) for name, text in found if text]
