"""The standing pass, for those who will not challenge."""

from bot.rules.danger.events import turns
from bot.rules.danger.models import Habits
from bot.rules.danger.views import buttons
from bot.rules.kernel.calls import button
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice


@button(buttons.ALWAYS_PASS.call)
def set_standing(game: Game, passes: bool) -> Notice:
    seat = turns.seat_of(game, game.actor_id)
    game.one(Habits, seat).passes = bool(passes)
    turns.reconsider(game, seat, passes=passes)
    if not passes:
        text = "Each roll that you can challenge waits for you again."
        return Notice(text, "Your standing pass is over", controls=[buttons.ALWAYS_PASS])
    text = (
        "No roll waits for you or mentions you. You may still challenge one that waits for "
        "someone else. `/play` has this button too."
    )
    return Notice(text, "You always pass", controls=[buttons.ASK_ME])


def is_standing(game: Game, seat: str) -> bool:
    habits = game.get(Habits, seat)
    return bool(habits and habits.passes)


def switch(game: Game, seat: str) -> Button:
    return buttons.ASK_ME if is_standing(game, seat) else buttons.ALWAYS_PASS
