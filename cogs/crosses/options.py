"""Options of the Crosses commands. Suggestions are whole catalogues, never anyone's pockets."""

from typing import TypeAlias

from discord.app_commands import Range, Transform

from bot.api import Suggest, arguments
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.missions import card
from bot.rules.crosses.scenario import dealing
from bot.rules.crosses.sheet import Disadvantages, Items, Levels, Skills, label
from bot.rules.crosses.tables import CrossesTables


def _catalogue(shape: type[Levels]) -> Suggest:
    return Suggest(lambda *_: [(label(key), key.replace("_", "-")) for key in shape.model_fields])


_GOVERNMENTS = Suggest(lambda game, _: CrossesTables.of(game).governments)
_ITEMS = _catalogue(Items)

Government: TypeAlias = Transform[str, _GOVERNMENTS]
CoverGovernment: TypeAlias = Transform[str | None, _GOVERNMENTS]
Profession: TypeAlias = Transform[str, Suggest(lambda game, _: CrossesTables.of(game).professions)]
SecondProfession: TypeAlias = Transform[
    str | None, Suggest(lambda game, _: CrossesTables.of(game).jobs)
]
Item: TypeAlias = Transform[str, _ITEMS]
OptionalItem: TypeAlias = Transform[str | None, _ITEMS]
Skill: TypeAlias = Transform[str | None, _catalogue(Skills)]
Disadvantage: TypeAlias = Transform[str, _catalogue(Disadvantages)]
Target: TypeAlias = Transform[str | None, Suggest(lambda game, _: arguments.others(game))]
EntryTitle: TypeAlias = Transform[str | None, Suggest(lambda game, _: database.titles(game))]
StarterMission: TypeAlias = Transform[
    str | None, Suggest(lambda game, _: dealing.mission_names(game))
]
Number: TypeAlias = Range[int, 0, 9]
Line: TypeAlias = Range[str, 1, 200]
Paragraph: TypeAlias = Range[str, 1, 800]
Answer: TypeAlias = Range[str, 1, card.LONGEST_ANSWER]
Prose: TypeAlias = Range[str, 1, 1500]
