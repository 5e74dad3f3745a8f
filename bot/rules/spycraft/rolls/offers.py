"""Which rolls wait for action dice. Each person chooses, and the rest are accepted in advance.

Whether a roll waits never depends on how far it is from a secret DC or Defense.
"""

from bot.api import GM, Game
from bot.rules.spycraft.models import COMBAT, GmPool
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.settings import SpycraftSettings
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.values import Offers


def keeper(game: Game, holder_id: str) -> GmPool | AgentSheet:
    """Where their choice is stored."""
    return game.one(GmPool) if holder_id == GM else sheet_of(game, holder_id)


def chosen_by(game: Game, holder_id: str) -> Offers:
    return keeper(game, holder_id).dice_offers or game.one(SpycraftSettings).dice_offers


def on(game: Game, action: Action, holder_id: str) -> Offers:
    if action.accepted and holder_id == pools.holder(game, action.owner):
        return "never"
    return chosen_by(game, holder_id)


def is_wanted(game: Game, action: Action, check: Check) -> bool:
    """Of a roll that a die could change."""
    if check.vital and not check.succeeded:
        return True
    holder = pools.holder(game, check.roller)
    is_victim = check.kind == "save" and action.logged_as == COMBAT  # of their own accepted attack
    offers = chosen_by(game, holder) if is_victim else on(game, action, holder)
    if action.opposed and check.cap and check.total_with(check.cap) < _needed(action, check):
        return False  # its cap is below the opposing roll
    if offers in ("always", "never"):
        return offers == "always"
    if check.threat and not check.critical:
        return True
    return offers == "close calls" and _is_close(game, action, check)


def _is_close(game: Game, action: Action, check: Check) -> bool:
    """A failure that one action die could turn without exploding."""
    if check.succeeded:
        return False
    if check.dc_secret:
        return True
    reach = pools.sides(game, pools.holder(game, check.roller)) * (1 + check.doubled)
    helpers = (
        each for each in pools.pointmen_for(game, check.roller) if action.seen_by(game, each)
    )
    reach = max([reach, *(pools.sides(game, each) for each in helpers)])
    return check.total_with(reach) >= _needed(action, check)


def _needed(action: Action, check: Check) -> int:
    """A tie counts as within reach, since who wins one would tell of the other's bonus."""
    rivals = action.checks[:1] if action.opposed else action.sides
    return next((each.total for each in rivals if each is not check), check.dc or 0)
