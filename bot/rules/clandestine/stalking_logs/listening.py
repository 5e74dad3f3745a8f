"""What is said in a room: stalking logs and attempts keep it.

A proxied post whose writer the bot did not see counts once the Minister accepts it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from bot.api import GM, PRIVATE, Agent, Choice, Game, Notice, campaign, count, one_line, prompts
from bot.api import quote, shorten, step, unsigned
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Attempt, Bar, Captivity, Line, Stakeout, Voice, Watch
from bot.rules.clandestine.protections import presence, rooms
from bot.rules.clandestine.sheet import SEALED_QUESTION, tell_each
from bot.rules.clandestine.stalking_logs import speakers, stakeouts
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES
from bot.rules.clandestine.stalking_logs.proxies import Originals
from bot.rules.clandestine.stalking_logs.speakers import Said

_MOST_FRESH = 5
_MOST_QUOTED, _LONGEST_QUOTE = 10, 150


def _watches(game: Game) -> list[Watch]:
    return [*_keepers(game), *game.all(Bar, lambda bar: not bar.returned)]


def unread(game: Game) -> list[tuple[int, datetime, int]]:
    """For each watch: its room, when it began, and the last message that it has heard."""
    return [(watch.room_id, watch.since, watch.read_up_to) for watch in _watches(game)]


def unread_with_threads(game: Game) -> list[tuple[int, datetime]]:
    """The rooms whose threads matter too. People are looked for wherever there is play."""
    searches = [presence.unnoted_since(game), captives_since(game)]
    open_rooms = [room for room, tag in rooms.tags(game).items() if tag != "neither"]
    return [
        *((watch.room_id, watch.since) for watch in _watches(game) if watch.hears_threads),
        *((room, since) for since in searches if since for room in open_rooms),
    ]


def captives_since(game: Game) -> datetime | None:
    """From when a post in any room may be a captive's."""
    return min((held.since for held in game.all(Captivity)), default=None)


def last_copies(game: Game) -> list[tuple[int, int]]:
    """The rooms and ids of each log's last proxied posts, which an outage may have seen deleted."""
    found = []
    for stakeout in game.all(Stakeout):
        copies = [line for line in transcripts.lines_of(game, stakeout.id) if line.room_id]
        found += [(line.room_id, int(line.id.split(":")[1])) for line in copies[-_MOST_FRESH:]]
    return list(dict.fromkeys(found))


def look_at(game: Game, said: Said) -> tuple[list[Said], bool, bool]:
    """Who said it, whether anything keeps it, and whether it matters that they were there."""
    game.skip_log()
    post = [said] if said.speaker else speakers.identify(game, said)
    return post, bool(_keepers_of(game, said)), presence.matters(game, post)


def hear(game: Game, post: Sequence[Said], admitted: Collection[int]) -> None:
    """A post is heard once, in its parts. `admitted` are the players who can open its room."""
    game.allow("paused")
    game.skip_log()
    said = post[0]
    for watch in _waiting_for(game, said):
        watch.mark_read(said.room_id, said.message_id)
        if not said.name:
            watch.fresh = [*watch.fresh, said.message_id][-_MOST_FRESH:]
        for place, part in enumerate(post):
            if part.speaker and game.get(type(watch), watch.id):  # a full log ends at once
                _keep(game, watch, part, admitted, place)
    if said.is_sighting:
        presence.note(game, post)


def sight(game: Game, post: Sequence[Said]) -> None:
    """No proxy bot has replaced this plain post, so its speakers were really there."""
    game.allow("paused")
    game.skip_log()
    presence.note(game, post)


def hear_speech(game: Game, room: int, text: str) -> None:
    """`/say` comes by no channel, so it says nothing of how far a room has been read."""
    me, cause = game.me, game.cause
    parent_id = cause.parent_id if room == cause.channel_id else None
    key = cause.source or game.number
    said = Said(key, me.user_id or 0, room, parent_id, game.real_now, text, me.id, me.codename)
    for watch in _keepers_of(game, said):
        seen = game.get(campaign.Room, str(room))
        everyone = [agent.user_id or 0 for agent in game.peek(Agent)]
        _keep(game, watch, said, everyone if seen is None or seen.readers is None else seen.readers)
    presence.note(game, [said])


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


def hear_deletion(game: Game, message_id: int, *, is_fresh: bool) -> None:
    """A proxied post is taken back whenever it goes, and a plain one only while it is fresh."""
    game.skip_log()
    presence.take_back(game, message_id)
    lines = [line for each in _listeners(game) for line in _lines_of(game, each, message_id)]
    if is_fresh or any(line.look for line in lines):
        is_doubted = any(line.unconfirmed for line in lines)
        unhear(game, message_id)
        if is_doubted:
            put_to_minister(game)


def unhear(game: Game, message_id: int) -> None:
    for watch in _listeners(game) if message_id else ():
        for line in _lines_of(game, watch, message_id):
            game.remove(line)
            if isinstance(watch, Stakeout):
                stakeouts.discount(game, watch, line)


def _lines_of(game: Game, watch: Watch, message_id: int) -> list[Line]:
    key = f"{watch.id}:{message_id}"
    return game.all(Line, lambda line: f"{line.id}:".startswith(f"{key}:"), prefix=key)


def _heard_before_outage(game: Game, said: Said) -> int:
    """The original of a post that came just as the bot went down, or 0."""
    originals = Originals()
    for watch in _waiting_for(game, said):
        for message_id in watch.fresh:
            if (lines := _lines_of(game, watch, message_id)) and lines[0].at:
                text = unsigned("\n".join(line.text for line in lines))
                originals.add(message_id, 0, said.room_id, lines[0].at, text)
    found = originals.copied_by(said.room_id, said.at, said.text)
    return found.message_id if found else 0


def _listeners(game: Game) -> list[Watch]:
    """A halted log too still has its lines."""
    return [*game.all(Stakeout), *game.all(Attempt)]


def _keepers(game: Game) -> list[Stakeout | Attempt]:
    return [
        *game.all(Stakeout, lambda stakeout: not stakeout.halted),
        *game.all(Attempt, lambda attempt: not attempt.awaited),
    ]


def _keepers_of(game: Game, said: Said) -> list[Stakeout | Attempt]:
    return [each for each in _keepers(game) if each.covers(said.room_id, said.parent_id)]


def _waiting_for(game: Game, said: Said) -> list[Stakeout | Attempt]:
    return list(filter(said.is_news_to, _keepers(game)))


def _keep(
    game: Game, watch: Stakeout | Attempt, said: Said, admitted: Collection[int], part: int = 0
) -> None:
    # An undo winds a watch back, and the same message may then come again.
    key = f"{watch.id}:{said.message_id}" + (f":{part}" if part else "")
    if game.campaign.status != "running" or not said.text.strip() or game.get(Line, key):
        return
    if said.speaker != GM:
        game.need(Agent, said.speaker)  # so that undoing cannot take away someone who has spoken
    text = game.sign(said.text)
    line = Line(id=key, at=said.at, speaker=said.speaker, text=text, unconfirmed=said.unconfirmed)
    if said.name:
        line.look, line.room_id = said.look, said.room_id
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


def put_to_minister(game: Game) -> None:
    """One question for each name and portrait, so that a borrower's posts are judged apart."""
    game.allow("paused")
    game.skip_log()
    for stakeout in game.all(Stakeout):
        doubted = _doubted(game, stakeout)
        asked = {prompt.role: prompt for prompt in prompts.about(game, stakeout)}
        for role, prompt in asked.items():
            if role not in doubted:
                prompts.close(game, prompt.id, "Those posts were deleted.")
        for role, lines in doubted.items():
            question = _question(game, stakeout, lines)
            if role not in asked:
                choices = [
                    Choice("Count them", _judge.of(stakeout.id, role, True), "success"),
                    Choice("Leave them out", _judge.of(stakeout.id, role, False), "danger"),
                ]
                prompts.ask(game, [GM], question, choices, about=stakeout, role=role)
            elif asked[role].notice.text != question.text:
                asked[role].notice = question
                prompts.redraw(game, asked[role])
    game.topics.add(PRIVATE)  # it quotes rooms that may be private


def _doubted(game: Game, stakeout: Stakeout) -> dict[str, list[Line]]:
    found = defaultdict(list)
    for line in transcripts.lines_of(game, stakeout.id):
        if line.unconfirmed and line.speaker in (stakeout.target, stakeout.assassin):
            found[f"{line.speaker}:{line.look}"].append(line)
    return found


def _question(game: Game, stakeout: Stakeout, lines: list[Line]) -> Notice:
    speaker, look = lines[0].speaker, lines[0].look
    name, voice = game.name_of(speaker), game.peek_at(Voice, speaker)
    have = "have" if voice and voice.looks.get(look) else "have not"
    quoted = (shorten(one_line(line.text), _LONGEST_QUOTE) for line in lines[:_MOST_QUOTED])
    return Notice(
        f"A proxy bot made {count(len(lines), 'post')} as **{name}** in <#{stakeout.room_id}>, and "
        f"I did not see who wrote them. I {have} seen {name}'s player use that name and portrait. "
        f"They would count for {game.name_of(stakeout.assassin)}'s log of "
        f"{game.name_of(stakeout.target)}.\n" + quote("\n".join(quoted)),
        title=f"Did {name} write these?",
        cover=SEALED_QUESTION,
    )


@step("clandestine.judge-proxied")
def _judge(game: Game, stakeout_id: str, role: str, accepted: bool) -> Notice:
    stakeout = game.need(Stakeout, stakeout_id)
    lines = _doubted(game, stakeout)[role]
    for line in lines:
        line.unconfirmed = False
        if not accepted:
            game.remove(line)
    stakeouts.show_new_count(game, stakeout)
    game.topics.add(PRIVATE)
    game.skip_log()
    verdict = "counts" if accepted else "leaves out"
    text = f"The Minister {verdict} {count(len(lines), 'proxied post')}. `/aa log` has the count."
    notice = Notice(text, f"Your log of {game.name_of(stakeout.target)}")
    tell_each(game, [stakeout.assassin], notice, [stakeout.assassin])
    return Notice("They count." if accepted else "They are left out.")
