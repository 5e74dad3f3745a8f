"""The tracker's buttons that begin and end a turn or a fight."""

from bot.rules.features.fights import cards, deadline
from bot.rules.features.fights.fight import Fight, of, running
from bot.rules.features.fights.tracker import Tracker
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice


def at_moment(game: Game, moment: str) -> Fight:
    """The fight, if a button is of this turn. Others' ending a shared one does not age it."""
    fight = running(game)
    game.turn_to(fight.acting)
    if moment != fight.moment and not (game.agent and moment in fight.shared_moments):
        if game.agent and game.agent.id not in fight.acting:
            of(game).require_turn(game, game.agent)
        raise Refusal("That turn has already ended. The tracker shows whose it is now.")
    return fight


@button(cards.END_TURN)
def _press_end_turn(game: Game, moment: str) -> Notice | None:
    fight = running(game)
    game.turn_to(fight.acting)
    is_anothers = game.agent and game.me.id not in fight.acting and moment == fight.moment
    if is_anothers and deadline.is_stopped(game, fight):
        return deadline.hurry(game, fight)
    at_moment(game, moment)
    reply = of(game).end_turn(game)
    return None if game.campaign.solo else reply


@button(cards.FLEE)
def _press_flee(game: Game, moment: str) -> Notice:
    fight = at_moment(game, moment)
    of(game).require_turn(game, game.me)
    game.ask_first(
        "This ends your turn. If you still stand when your next one comes, you are out of the "
        "fight for good.",
        "Run for it",
    )
    fight.fleeing.append(game.me.id)
    of(game).finish_turn(game, [game.me])
    return Notice("You break away. Stay on your feet until your next turn, and you are clear.")


@button(cards.BEGIN)
def _press_begin(game: Game, card: str) -> Notice:
    _steered(game, card, "begin the fight").begin(game)
    return Notice("The fight has begun.")


@button(cards.END_FIGHT)
def _press_end_fight(game: Game, card: str) -> Notice:
    _steered(game, card, "end the fight")
    return _conclude(game)


@step(cards.CONCLUDE)
def _conclude(game: Game) -> Notice:
    of(game).end(game)
    return Notice("The fight is over.")


@step(cards.GO_ON)
def _go_on(game: Game) -> Notice:
    of(game).carry_on(game)
    return Notice("The fight goes on.")


def _steered(game: Game, card: str, deed: str) -> Tracker:
    game.require_gm(deed)
    if running(game).card != card:
        raise Refusal("That is an old tracker. Use the newest one.")
    game.skip_log()
    return of(game)
