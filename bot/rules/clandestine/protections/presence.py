"""The rulebook's target is in the room. A campaign can ask for proof of that."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.rules.clandestine.tables import ClandestineSettings, in_words
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game


def counts_from(game: Game) -> datetime | None:
    """Whoever has spoken in a room since then is in it. None if nobody need have."""
    minutes = game.one(ClandestineSettings).presence_minutes
    return game.real_now - timedelta(minutes=minutes) if minutes else None


def check_not_away(game: Game, target: Agent) -> None:
    if target.away and counts_from(game):
        raise Refusal(f"{target.codename} is away, and cannot be targeted until they are back.")


def check(game: Game, target: Agent, speakers: Collection[int] | None) -> None:
    """`speakers` have spoken in the room lately. None if its history cannot be read."""
    minutes = game.one(ClandestineSettings).presence_minutes
    if not minutes or target.is_npc:
        return
    check_not_away(game, target)
    if speakers is None:
        raise Refusal(
            "I cannot tell who is here. Ask the Minister to let me see this room and read its "
            "message history."
        )
    if target.user_id not in speakers:
        raise Refusal(
            f"{target.codename} is not here: they have not spoken in this room for "
            f"{in_words(minutes)}."
        )
