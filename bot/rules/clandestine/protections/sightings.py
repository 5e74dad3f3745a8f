"""What follows from a character's being seen in a room: presence, a broken bar, a stray captive."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import PRIVATE, Agent, Game, Notice, campaign
from bot.rules.clandestine.models import Bar, Captivity, Voice
from bot.rules.clandestine.protections import presence, rooms
from bot.rules.clandestine.sheet import tell_each
from bot.rules.clandestine.stalking_logs import counting
from bot.rules.clandestine.stalking_logs.speakers import Said


def matters(game: Game, post: Sequence[Said]) -> bool:
    return any(_is_news(game, each) for each in (*post, *_as_the_others(game, post)))


def _is_news(game: Game, said: Said) -> bool:
    return bool(_bars(game, said) or _strayed_from(game, said) or presence.is_news(game, said))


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
    if presence.is_news(game, said):
        presence.note(game, said)
    for bar in _bars(game, said):
        bar.mark_read(said.room_id, said.message_id)
        if is_running and said.at - game.campaign.time_paused < bar.until:
            thread_id = 0 if said.room_id == bar.room_id else said.room_id
            rooms.report_return(game, bar, game.need(Agent, said.speaker), thread_id, _doubt(said))
    if is_running and (captivity := _strayed_from(game, said)):
        _report_stray(game, captivity, said)


def _doubt(said: Said) -> str:
    return " It came by proxy, and I did not see who wrote it." if said.unconfirmed else ""


def _bars(game: Game, said: Said) -> list[Bar]:
    return game.all(
        Bar,
        lambda bar: (
            bar.agent == said.speaker
            and not bar.returned
            and bar.covers(said.room_id, said.parent_id)
            and bar.is_news(said.room_id, said.message_id, said.at)
        ),
    )


def _strayed_from(game: Game, said: Said) -> Captivity | None:
    """Talk out of character is no escape, and nor is a room that the Minister has closed."""
    held = game.first(Captivity, lambda each: each.captive == said.speaker)
    if held is None or (held.since and said.at < held.since):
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
