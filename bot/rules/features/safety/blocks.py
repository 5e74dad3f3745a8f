"""Blocking a person. Every answer rests on the codename alone, and never on who plays it."""

from typing import Annotated

from bot.rules.features.safety.models import has_company, outside_play
from bot.rules.kernel import accounts
from bot.rules.kernel.arguments import Arg, ById, others
from bot.rules.kernel.campaign import PRIVATE, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.safety import Block

MOST_BLOCKS = 200  # by one person, with those that they have lifted


def blocked(game: Game) -> dict[str, Block]:
    """This person's standing blocks, by codename."""
    own = game.all(Block, lambda each: each.by == game.cause.user_id and each.until is None)
    return {_name(game, each): each for each in own}


def _name(game: Game, block: Block) -> str:
    return (game.get(Agent, block.agent_id) or block).codename


def _is_a_player(game: Game) -> None:
    has_company(game)
    if not game.own:
        raise Refusal("Blocking is for players. A GM reads everything, and has `/gm remove`.")


def _named(game: Game, typed: str) -> Agent:
    if fold(typed) in ("gm", "thegm", "gamemaster"):
        raise Refusal(
            "The GM cannot be blocked. `/safety report` about the GM goes to the server's "
            "moderators, and `/campaign leave` ends all mail."
        )
    return game.find_agent(typed, anyone=True)


def _standing(game: Game, typed: str) -> Block:
    if not (found := blocked(game)):
        raise Refusal("You have blocked nobody.")
    return found[pick(typed, found, "agent whom you have blocked")]


@move("safety block", needs=_is_a_player, acting_as=False)
def block(game: Game, agent: Annotated[Agent, Arg(read=_named, suggest=others)]) -> Notice:
    """Stop all that a person writes from reaching you. They are not told

    agent: A codename of theirs
    """
    outside_play(game)
    user_id = game.cause.user_id
    if agent in game.own:
        raise Refusal(f"You play {agent.codename} yourself.")
    if any(each.agent_id == agent.id for each in blocked(game).values()):
        raise Refusal(f"You have blocked {agent.codename} already.")
    if len(game.all(Block, lambda each: each.by == user_id)) >= MOST_BLOCKS:
        raise Refusal(f"You have blocked {MOST_BLOCKS} times, which is the most. Report them.")
    account = accounts.sealed(agent.user_id or 0, game.new_id() + game.new_id())
    game.add(
        Block(
            by=user_id,
            agent_id=agent.id,
            codename=agent.codename,
            account=account,
            since=game.number,
        )
    )
    _tell_the_gms(game, f"has blocked **{agent.codename}**, who is not told. You still get it all")
    return Notice(
        "From now on, nothing that its player writes or sends reaches you in private, under any "
        "codename. They are not told. Their moves in the game still count, without their words, "
        "and I cannot hide what they post in a channel.\n\n"
        "`/safety report` asks someone to step in, and `/safety unblock` ends this.",
        f"You have blocked {agent.codename}",
    )


@move("safety.block-sender", needs=_is_a_player)
def block_sender(game: Game, agent: ById) -> Notice:
    """Block whoever sent that"""
    return block.rule(game, agent)


@move("safety unblock", needs=_is_a_player, when=blocked, acting_as=False)
def unblock(
    game: Game, block: Annotated[Block, Arg(read=_standing, suggest=blocked, option="agent")]
) -> Notice:
    """End a block

    agent: Whom you have blocked
    """
    outside_play(game)
    block.until, name = game.number, _name(game, block)
    _tell_the_gms(game, f"has unblocked **{name}**")
    return Notice("What was held back stays so.", f"You have unblocked {name}")


def _tell_the_gms(game: Game, deed: str) -> None:
    game.topics.add(PRIVATE)  # and so no substitute's
    assert game.agent
    game.tell_gms(Notice(f"**{game.agent.codename}** {deed}."))
