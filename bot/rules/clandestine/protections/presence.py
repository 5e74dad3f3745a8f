"""Who is seen in a room: a target who must be present, a broken bar, a stray captive."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.api import GM, PRIVATE, Agent, Choice, Game, Notice, Refusal, campaign, prompts, step
from bot.rules.clandestine.models import Bar, Captivity, Voice
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.sheet import tell_each
from bot.rules.clandestine.stalking_logs import counting
from bot.rules.clandestine.stalking_logs.speakers import Said, is_sole_character
from bot.rules.clandestine.tables import ClandestineSettings, in_words

_STEP = timedelta(minutes=1)
_MOST_POSTS = 5  # that a deletion can fall back on


def counts_from(game: Game) -> datetime | None:
    """Whoever has spoken in a room since then is in it. None if nobody need have."""
    minutes = game.one(ClandestineSettings).presence_minutes
    return game.real_now - timedelta(minutes=minutes) if minutes else None


def unnoted_since(game: Game) -> datetime | None:
    """From when an outage may have hidden who is where. None if history will tell in any case."""
    since = counts_from(game)
    players = (agent for agent in game.peek(Agent) if agent.in_play and not agent.is_npc)
    if since is None or all(is_sole_character(game, agent) for agent in players):
        return None
    return max([since, *(at for voice in game.peek(Voice) for at in voice.spoke.values())])


def check_not_away(game: Game, target: Agent) -> None:
    if target.away and counts_from(game):
        raise Refusal(f"{target.codename} is away, and cannot be targeted until they are back.")


def _shows_presence(game: Game, said: Said) -> bool:
    """Whether to note it. The room's history has the plain posts of someone's only character."""
    agent = game.peek_at(Agent, said.speaker)
    if agent is None or agent.is_npc or said.unconfirmed or not counts_from(game):
        return False
    if not said.name and is_sole_character(game, agent):
        return False
    if rooms.tag_of(game, said.room_id, said.parent_id) in (None, "neither"):
        return False
    last = game.one(Voice, agent.id).spoke.get(_room(game, said))
    return last is None or said.at - last >= _STEP


def _note_presence(game: Game, said: Said) -> None:
    voice, since = game.one(Voice, said.speaker), counts_from(game) or said.at
    voice.spoke = {room: at for room, at in voice.spoke.items() if at >= since}
    voice.spoke[_room(game, said)] = said.at
    voice.posts[said.message_id] = _room(game, said), said.at
    voice.posts = dict(list(voice.posts.items())[-_MOST_POSTS:])


def take_back(game: Game, message_id: int) -> None:
    """A deleted post shows nobody in its room."""
    for voice in game.all(Voice, lambda each: message_id in each.posts):
        room, _ = voice.posts.pop(message_id)
        voice.spoke.pop(room, None)
        voice.spoke |= {where: at for where, at in voice.posts.values() if where == room}


def _room(game: Game, said: Said) -> int:
    return rooms.forum_of(game, said.room_id, said.parent_id) or said.room_id


def check(game: Game, target: Agent, speakers: Collection[int] | None) -> None:
    """These accounts are in the room's late history. None if that cannot be read."""
    minutes = game.one(ClandestineSettings).presence_minutes
    if not (since := counts_from(game)) or target.is_npc:
        return
    check_not_away(game, target)
    voice = game.one(Voice, target.id)
    last = voice.spoke.get(rooms.forum_here(game) or rooms.here(game))
    if last and last >= since:
        return
    if speakers is None:
        raise Refusal(
            "I cannot tell who is here. Ask the Minister to let me see this room and read its "
            "message history."
        )
    if target.user_id not in speakers or not is_sole_character(game, target):
        raise Refusal(
            f"{target.codename} is not here: they have not spoken in this room for "
            f"{in_words(minutes)}."
        )


def matters(game: Game, post: Sequence[Said]) -> bool:
    return any(_is_news(game, each) for each in (*post, *_as_the_others(game, post)))


def _is_news(game: Game, said: Said) -> bool:
    return bool(_bars(game, said) or _strayed_from(game, said) or _shows_presence(game, said))


def _as_the_others(game: Game, post: Sequence[Said]) -> list[Said]:
    """A plain post that is read again, after a switch and a restart, would pass for theirs."""
    own, spoke = [] if post[0].name else game.own, {part.speaker for part in post}
    return [replace(post[0], speaker=a.id) for a in own if a.in_play and a.id not in spoke]


def note(game: Game, post: Sequence[Said]) -> None:
    voiced = [part for part in post if part.speaker]
    parts = [e for e in voiced if e.name or e.message_id > game.one(Voice, e.speaker).as_another]
    if voiced and not parts:
        return
    for other in _as_the_others(game, post):
        if _is_news(game, other):
            voice = game.one(Voice, other.speaker)
            voice.as_another = max(voice.as_another, other.message_id)
    for part in parts:
        _note(game, part)


def _note(game: Game, said: Said) -> None:
    is_running = game.campaign.status == "running"
    if _shows_presence(game, said):
        _note_presence(game, said)
    for bar in _bars(game, said):
        bar.mark_read(said.room_id, said.message_id)
        if is_running and said.at - game.campaign.time_paused < bar.until:
            _report_return(game, bar, said)
    if is_running and (captivity := _strayed_from(game, said)):
        _report_stray(game, captivity, said)


def _doubt(said: Said) -> str:
    return " It came by proxy, and I did not see who wrote it." if said.unconfirmed else ""


def _bars(game: Game, said: Said) -> list[Bar]:
    own = game.all(Bar, lambda bar: bar.agent == said.speaker and not bar.returned)
    return [bar for bar in own if said.is_news_to(bar)]


def _strayed_from(game: Game, said: Said) -> Captivity | None:
    """Talk out of character is no escape, and nor is a room that the Minister has closed."""
    held = game.first(Captivity, lambda each: each.captive == said.speaker)
    if held is None or said.at < held.since:
        return None
    exempt = {held.room_id, held.forum_id, game.one(campaign.Mirror).channel_id, *held.strayed}
    is_closed = rooms.tag_of(game, said.room_id, said.parent_id) == "neither"
    if is_closed or exempt & {said.room_id, said.parent_id}:
        return None
    return held if counting.counted_lines(said.text) else None


def _report_stray(game: Game, captivity: Captivity, said: Said) -> None:
    captivity.strayed.append(said.parent_id or said.room_id)
    game.topics.add(PRIVATE)
    room, cell = f"<#{said.room_id}>", f"<#{captivity.room_id}>"
    report = (
        f"**{game.name_of(said.speaker)}** posted in {room}, though taken captive in {cell} and "
        f"held until {game.when(captivity.until)}. I report each room once.{_doubt(said)}"
    )
    game.tell_gms(Notice(report, "A captive posted elsewhere"), needs_them=True)
    warning = f"You posted in {room}, but you are held in {cell}. The Minister was told."
    tell_each(game, [said.speaker], Notice(warning, "You are still a captive"))


def _report_return(game: Game, found: Bar, said: Said) -> None:
    agent = game.need(Agent, said.speaker)
    found.returned = True
    game.topics.add(PRIVATE)
    room, until = f"<#{found.room_id}>", game.when(found.until)
    place, whole = f"<#{said.room_id}>", "it" if said.room_id == found.room_id else room
    report = Notice(
        f"**{agent.codename}** spoke in {place}, though barred from {whole} until {until}. "
        f"`/minister lift` lets them stay.{_doubt(said)}",
        title=f"Returned to a barred room: {agent.codename}",
    )
    prompts.ask(game, [GM], report, [Choice("Done", _noted.of(), "primary")], about=found)
    text = f"You are barred from {room} until {until}. The Minister was told."
    game.tell(agent, Notice(text, "You are barred from that room"))


@step("clandestine.return-noted")
def _noted(game: Game) -> Notice:
    game.topics.add(PRIVATE)
    game.skip_log()
    return Notice("It is off the desk, and the bar stands.")
