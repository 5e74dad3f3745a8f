"""Chases."""

from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Terrain


def chase(game: Game, codename: str, fleeing: bool, terrain: Terrain, skill: str) -> Notice:
    tables = SpycraftTables.of(game)
    checking.able_sheet(game)
    other = checking.other_agent(game, codename, unseen_too=True)
    rounds.require_free(game, game.me)
    predator, prey = (other, game.me) if fleeing else (game.me, other)
    action = actions.begin(game, "chase", public=True, topic=rounds.Conflict.TOPIC)
    hunter, quarry = (action.name(game, each.id) for each in (predator, prey))
    action.title = f"{hunter} chases {quarry}"
    rounds.start(
        game,
        action,
        "chase",
        (_chase_check(game, predator.id, skill), _chase_check(game, prey.id, skill)),
        (_over.of(f"**{quarry} is caught.**"), _over.of(f"**{quarry} gets away.**")),
        lead=tables.conflicts.start,
        feet=tables.conflicts.feet[terrain],
    )
    return running.run(game, action)


def _chase_check(game: Game, agent_id: str, skill: str) -> Check:
    sheet = sheet_of(game, agent_id)
    check = checking.named_check(SpycraftTables.of(game), sheet, skill, game.sign)
    if check.label.startswith("Drive") and inventory.has_heads_up_display(sheet):
        check.add("heads-up display", max(0, sheet.modifier("wisdom")))
    return check


@stage("chase-over")
def _over(game: Game, action: Action, line: str) -> None:
    action.say(line)
