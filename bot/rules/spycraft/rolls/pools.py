"""Action dice: who has how many, of what size, and how they explode."""

from dataclasses import dataclass

from bot.api import GM, Agent, Game, Refusal, Roll, count
from bot.rules.spycraft.models import GmPool, Mission, SpycraftSettings
from bot.rules.spycraft.sheet import MOST_ACTION_DICE, AgentSheet, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Dice


@dataclass(frozen=True)
class Changed:
    """Someone has gained or spent action dice."""


def starting_dice(tables: SpycraftTables, sheet: AgentSheet) -> Dice:
    tiers = sorted(tables.action_dice.tiers, key=lambda tier: tier.level)
    reached = [tier for tier in tiers if tier.level <= sheet.level] or tiers[:1]
    dice = Dice.read(reached[-1].dice)
    times = 2 if sheet.agent_class(tables).core == "pool" else 1
    return Dice(min(dice.number * times, MOST_ACTION_DICE), dice.sides)


def deal_anew(game: Game, old: AgentSheet, sheet: AgentSheet) -> None:
    """After a change of class or level. Dice that were spent or awarded stay so."""
    tables = SpycraftTables.of(game)
    more = starting_dice(tables, sheet).number - starting_dice(tables, old).number
    is_player = any(agent.id == sheet.id for agent in team(game))
    if is_player and game.one(Mission).in_session:
        sheet.action_dice = max(0, min(sheet.action_dice + more, MOST_ACTION_DICE))


def explode(roll: Roll, sides: int) -> list[int]:
    faces = [roll(sides)]
    while faces[-1] == sides:
        faces.append(roll(sides))
    return faces


def holder(game: Game, agent_id: str) -> str:
    """Whose dice and whose decision it is: the GM's, for any NPC."""
    return GM if agent_id == GM or game.need(Agent, agent_id).is_npc else agent_id


def left(game: Game, holder_id: str) -> int:
    if holder_id != GM:
        return sheet_of(game, holder_id).action_dice
    mission = game.one(Mission)
    dealt = len(team(game)) + SpycraftTables.of(game).action_dice.gm_per_caliber * mission.caliber
    return max(0, dealt + game.one(GmPool).gained) if mission.in_session else 0


def sides(game: Game, holder_id: str) -> int:
    if holder_id == GM:
        return game.one(SpycraftSettings).gm_die
    return starting_dice(SpycraftTables.of(game), sheet_of(game, holder_id)).sides


def gain(game: Game, holder_id: str, number: int = 1) -> None:
    if holder_id == GM:
        game.one(GmPool).gained += number
    else:
        sheet = sheet_of(game, holder_id)
        sheet.action_dice = min(sheet.action_dice + number, MOST_ACTION_DICE)
    game.emit(Changed())


def spend(game: Game, holder_id: str, number: int = 1) -> None:
    if (have := left(game, holder_id)) < number:
        raise Refusal(f"That takes {dice_count(number)}, and {game.name_of(holder_id)} has {have}.")
    gain(game, holder_id, -number)


def pointmen_for(game: Game, agent_id: str) -> list[str]:
    """Those who could spend a die on this agent now."""
    tables = SpycraftTables.of(game)
    if holder(game, agent_id) == GM or not sheet_of(game, agent_id).comms:
        return []
    others = (sheet_of(game, agent.id) for agent in team(game) if agent.id != agent_id)
    return [
        each.id
        for each in others
        if each.agent_class(tables).core == "pool"
        and each.action_dice
        and each.comms
        and not each.down
    ]


def dice_count(number: int) -> str:
    return count(number, "action die", "action dice")
