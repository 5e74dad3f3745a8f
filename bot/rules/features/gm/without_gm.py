"""A campaign that the bot runs, for a table or for one person in their DMs."""

from dataclasses import replace
from datetime import timedelta

from bot.rules.features.gm import lifecycle
from bot.rules.features.gm.lifecycle import finish
from bot.rules.features.people import joining, roster
from bot.rules.features.waiting import pace
from bot.rules.kernel.campaign import SOLO_MOVE, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.kernel.text import plain

__all__ = ["finish", "moves_made", "spend_move"]


def begin(game: Game) -> Notice:
    joining.note_visitor(game, game.cause.user_id).founded = True
    lifecycle.invite(game)
    game.skip_log()
    first, question = game.rules.founder_first_step(game), pace.question()
    join = Button("Join", roster.enlist.of(), "success")
    return Notice(
        f"I run it, so everyone plays, and you do too. {first.text}".strip(),
        f"{plain(game.campaign.name)} is open",
        [(question.title, question.text)],
        [*question.controls, join, *first.controls],
    )


def begin_solo(game: Game, choice: str, seed: str = "") -> Notice:
    user_id, campaign = game.cause.user_id, game.campaign
    campaign.stopped_at = game.real_now
    joining.note_visitor(game, user_id).founded = True
    codename = game.dice.choice(shipped_text("codenames.txt").split())
    game.agent = game.add(Agent(codename=codename, user_id=user_id, consented_at=game.real_now))
    game.own = [game.agent]
    game.skip_log()
    pace.apply(game, "live")
    return replace(game.rules.start_solo(game, choice, seed), in_place=True)


def spend_move(game: Game) -> None:
    """In a solo game, what the player has just done takes time. What falls due then follows."""
    if game.campaign.solo and game.cause.user_id:
        game.campaign.time_paused -= SOLO_MOVE


def moves_made(game: Game) -> int:
    return (timedelta() - game.campaign.time_paused) // SOLO_MOVE
