"""The standing pass, for those who will not challenge."""

from dataclasses import replace

from bot.api import NOBODY, Button, Game, Notice, button
from bot.rules.danger.events import turns
from bot.rules.danger.models import Habits
from bot.rules.danger.views import buttons


@button(buttons.ALWAYS_PASS.call)
def set_standing(game: Game, passes: bool) -> Notice:
    seats = turns.passers(game)
    for seat in seats:
        game.one(Habits, seat).passes = bool(passes)
    for seat in seats:
        turns.reconsider(game, seat, passes=passes)
    back = replace(switch(game, seats[0]), acting_as=NOBODY if seats[1:] else "")
    whose = f" That is for {game.names_of(seats)}." if game.plays_several else ""
    if not passes:
        text = "Each roll that you can challenge waits for you again."
        return Notice(text + whose, "Your standing pass is over", controls=[back])
    text = (
        "No roll waits for you or mentions you. You may still challenge one that waits for "
        "someone else. `/play` has this button too."
    )
    return Notice(text + whose, "You always pass", controls=[back])


def is_standing(game: Game, seat: str) -> bool:
    habits = game.get(Habits, seat)
    return bool(habits and habits.passes)


def switch(game: Game, seat: str) -> Button:
    return buttons.ASK_ME if is_standing(game, seat) else buttons.ALWAYS_PASS
