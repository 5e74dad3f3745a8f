"""What is said in a room: stalking logs and attempts keep it."""

from collections.abc import Collection
from datetime import datetime

from bot.rules.clandestine.models import Attempt, Bar, Captivity, Line, Stakeout, Watch
from bot.rules.clandestine.protections import presence, rooms, sightings
from bot.rules.clandestine.stalking_logs import speakers, stakeouts
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES
from bot.rules.clandestine.stalking_logs.proxies import Originals
from bot.rules.clandestine.stalking_logs.speakers import Said
from bot.rules.kernel import campaign
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game

_MOST_FRESH = 5


def watches(game: Game) -> list[Watch]:
    return [*_keepers(game), *game.all(Bar, lambda bar: not bar.returned)]


def unread(game: Game) -> list[tuple[int, datetime, int]]:
    """For each watch: its room, when it began, and the last message that it has heard."""
    return [(watch.room_id, watch.since, watch.read_up_to) for watch in watches(game)]


def unread_with_threads(game: Game) -> list[tuple[int, datetime]]:
    """The rooms whose threads matter too. People are looked for wherever there is play."""
    searches = [presence.unnoted_since(game), *(held.since for held in game.all(Captivity))]
    open_rooms = [room for room, tag in rooms.tags(game).items() if tag != "neither"]
    return [
        *((watch.room_id, watch.since) for watch in watches(game) if watch.hears_threads),
        *((room, since) for since in searches if since for room in open_rooms),
    ]


def is_kept(game: Game, said: Said) -> bool:
    return bool(said.speaker and _keepers_of(game, said))


def hear(game: Game, said: Said, admitted: Collection[int]) -> None:
    """A message is heard once. `admitted` are the players who can open its room."""
    game.allow("paused")
    game.skip_log()
    said = said if said.speaker else speakers.identify(game, said)
    if not said.speaker:
        return
    for watch in _waiting_for(game, said):
        watch.mark_read(said.room_id, said.message_id)
        if not said.name:
            watch.fresh = [*watch.fresh, said.message_id][-_MOST_FRESH:]
        _keep(game, watch, said, admitted)
    if said.is_sighting:
        sightings.note(game, said)


def sight(game: Game, said: Said) -> None:
    """No proxy bot has replaced this plain post, so its speaker was really there."""
    game.allow("paused")
    game.skip_log()
    sightings.note(game, said)


def hear_speech(game: Game, room_id: int, text: str) -> None:
    """`/say` comes by no channel, so it says nothing of how far a room has been read."""
    me, cause = game.me, game.cause
    parent_id = cause.parent_id if room_id == cause.channel_id else None
    key = cause.source or game.number
    said = Said(key, me.user_id or 0, room_id, parent_id, game.real_now, text, me.id, me.codename)
    for watch in _keepers_of(game, said):
        seen = game.get(campaign.Room, str(room_id))
        everyone = [agent.user_id or 0 for agent in game.peek(Agent)]
        _keep(game, watch, said, everyone if seen is None or seen.readers is None else seen.readers)
    sightings.note(game, said)


def hear_copy(game: Game, said: Said, original_id: int) -> Said:
    """A proxied post takes its original's place. Returns it with its speaker, if it has one."""
    if not original_id and said.unconfirmed:
        original_id = _heard_before_outage(game, said)
    unhear(game, original_id)
    said = speakers.unmask(game, said)
    if not said.speaker:  # read again after an outage, it might pass for its namesake's
        for watch in _waiting_for(game, said):
            watch.mark_read(said.room_id, said.message_id)
    return said


def unhear(game: Game, message_id: int) -> None:
    for watch in _keepers(game) if message_id else ():
        if line := game.get(Line, f"{watch.id}:{message_id}"):
            game.remove(line)
            if isinstance(watch, Stakeout):
                stakeouts.discount(game, watch, line)


def _heard_before_outage(game: Game, said: Said) -> int:
    """The original of a post that came just as the bot went down, or 0."""
    originals = Originals()
    for watch in _waiting_for(game, said):
        for message_id in watch.fresh:
            if (line := game.get(Line, f"{watch.id}:{message_id}")) and line.at:
                originals.add(message_id, 0, said.room_id, line.at, unsigned(line.text))
    found = originals.copied_by(said.room_id, said.at, said.text)
    return found.message_id if found else 0


def _keepers(game: Game) -> list[Stakeout | Attempt]:
    return [
        *game.all(Stakeout, lambda stakeout: not stakeout.halted),
        *game.all(Attempt, lambda attempt: not attempt.awaited),
    ]


def _keepers_of(game: Game, said: Said) -> list[Stakeout | Attempt]:
    return [each for each in _keepers(game) if each.covers(said.room_id, said.parent_id)]


def _waiting_for(game: Game, said: Said) -> list[Stakeout | Attempt]:
    keepers = _keepers_of(game, said)
    return [each for each in keepers if each.is_news(said.room_id, said.message_id, said.at)]


def _keep(game: Game, watch: Stakeout | Attempt, said: Said, admitted: Collection[int]) -> None:
    # An undo winds a watch back, and the same message may then come again.
    key = f"{watch.id}:{said.message_id}"
    if game.campaign.status != "running" or not said.text.strip() or game.get(Line, key):
        return
    if said.speaker != GM:
        game.need(Agent, said.speaker)  # so that undoing cannot take away someone who has spoken
    text = game.sign(said.text)
    line = Line(id=key, at=said.at, speaker=said.speaker, text=text, unconfirmed=said.unconfirmed)
    if isinstance(watch, Stakeout):
        keeper = game.need(Agent, watch.assassin)
        in_time = said.at - game.campaign.time_paused < watch.until
        if in_time and (keeper.is_npc or keeper.user_id in admitted):
            stakeouts.take_down(game, watch, line)
    # A line from an unseen assassin would single them out among the bystanders.
    elif (
        said.speaker in (watch.target, watch.defender, *watch.known)
        and watch.overheard < MOST_MESSAGES
    ):
        watch.overheard += 1
        game.add(line)
