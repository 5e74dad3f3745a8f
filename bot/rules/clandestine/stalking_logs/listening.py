"""What is said in a room: stalking logs and attempts keep it, and it can break a bar."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from bot.rules.clandestine.models import Attempt, Bar, Line, Stakeout, Watch
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold


@dataclass(frozen=True)
class Said:
    message_id: int
    user_id: int
    room_id: int
    parent_id: int | None
    at: datetime
    text: str


def watches(game: Game) -> list[Watch]:
    return [
        *game.all(Stakeout),
        *game.all(Attempt, lambda attempt: not attempt.awaited),
        *game.all(Bar, lambda bar: not bar.returned),
    ]


def unread(game: Game) -> list[tuple[int, datetime, int]]:
    """For each watch: its room, when it began, and the last message that it has heard."""
    return [(watch.room_id, watch.since, watch.read_up_to) for watch in watches(game)]


def hear(game: Game, said: Said, admitted: Collection[int]) -> None:
    """A message is heard once. `admitted` are the players who can open its room."""
    game.allow("paused")
    game.skip_log()
    for watch in watches(game):
        in_thread = isinstance(watch, Bar) and watch.room_id == said.parent_id
        if (watch.room_id != said.room_id and not in_thread) or said.message_id <= watch.read_up_to:
            continue
        speaker, text = _speaker(game, said)
        if not speaker:
            return
        if isinstance(watch, Bar) and speaker != watch.agent:
            continue
        if not in_thread:
            watch.read_up_to = said.message_id
        if game.campaign.status == "running":
            _pass_on(game, watch, speaker, replace(said, text=game.sign(text)), admitted)


def _pass_on(game: Game, watch: Watch, speaker: str, said: Said, admitted: Collection[int]) -> None:
    text, at = said.text, said.at
    by_campaign_clock = at - game.campaign.time_paused
    match watch:
        case Bar() if by_campaign_clock < watch.until:
            rooms.report_return(game, watch, game.need(Agent, speaker))
        case Stakeout() if text.strip() and by_campaign_clock < watch.until:
            keeper = game.need(Agent, watch.assassin)
            if keeper.is_npc or keeper.user_id in admitted:
                stakeouts.hear(game, watch, speaker, text, at)
        case Attempt() if text.strip() and watch.overheard < MOST_MESSAGES:
            # A line from an unseen assassin would single them out among the bystanders.
            if speaker in (watch.target, watch.defender, *watch.known):
                watch.overheard += 1
                # An undo winds `read_up_to` back, and the same message may then come again.
                key = f"{watch.id}:{said.message_id}"
                if not game.get(Line, key):
                    game.add(Line(id=key, at=at, speaker=speaker, text=text))


def _speaker(game: Game, said: Said) -> tuple[str, str]:
    """A GM speaks for an NPC by writing `Codename: text`."""
    if said.user_id in game.campaign.gms:
        name, colon, rest = said.text.partition(":")
        npc = game.first(
            Agent, lambda a: a.is_npc and a.in_play and fold(a.codename) == fold(name[:100])
        )
        return (npc.id, rest.strip()) if npc and colon else (GM, said.text)
    agent = game.first(Agent, lambda agent: agent.user_id == said.user_id and agent.in_play)
    if agent is None:
        return "", ""
    return agent.id, said.text
