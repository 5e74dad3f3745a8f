"""NPCs who take their own turns, in any game that has a tracker and a `Tactician`.

encounters.begin(game, encounter)       # with no GM, the fight then runs itself

@on(tactics.Ended)
def _go_on(game, ended): ...            # ended.winner is "team", "enemy" or ""

while any(table.act(name, tactics.play_for_me) for name in names):   # a simulation
    table.wait()
"""

from bot.rules.features.fights.autopilot import plays, runs_all, take_over
from bot.rules.features.fights.outcomes import Ended, Winner
from bot.rules.features.fights.temperaments import Temperament, TemperamentName, Tempered
from bot.rules.features.fights.temperaments import give as give_temperament
from bot.rules.features.fights.temperaments import of as temperament_of
from bot.rules.features.tactics.playing import play_for_me
from bot.rules.features.tactics.rating import Rating, rate
from bot.rules.features.tactics.tactician import Blow, Deed, Means, Tactician

__all__ = [
    "Blow", "Deed", "Ended", "Means", "Rating", "Tactician", "Temperament", "TemperamentName",
    "Tempered", "Winner", "give_temperament", "play_for_me", "plays", "rate", "runs_all",
    "take_over", "temperament_of",
]  # fmt: skip
