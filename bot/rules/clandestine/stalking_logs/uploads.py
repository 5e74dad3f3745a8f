"""Taking logs from a saved chat: one for each of its days, shown before they are kept.

Counting takes a while, so it runs in a thread, on a `Brief`, and never sees the game.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from bot.api import Agent, Button, File, Game, Notice, Refusal, button, count, dates, echo, fold
from bot.api import reading, series
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Draft, Log
from bot.rules.clandestine.sheet import characters_of, licensed_me
from bot.rules.clandestine.stalking_logs import counting, logfile, logs, speakers, stakeouts
from bot.rules.clandestine.stalking_logs.chat import RELATIVE, Chat, Message, moments_of
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES, Measure, Saved
from bot.rules.clandestine.tables import zone_of

_LONGEST_LULL = timedelta(hours=1)  # in a scene that crosses midnight
_UNCOUNTED = "leaving out (( )), AFK, BRB, BBL and dice"
_MOST_NAMED = 10
MOST_DRAFTS = 5


@dataclass(frozen=True)
class Brief:
    """All that the count needs to know of the campaign."""

    measure: Measure
    names: Mapping[str, str]  # agents' ids, by each folded name that a file may use
    accounts: Mapping[int, str]
    prefixes: Mapping[str, Mapping[str, str]]  # for each character, the names of their player's
    earlier: Sequence[Log]
    now: datetime  # in the campaign's time zone
    day: str | None  # as typed

    def bearer(self, name: str) -> str:
        return speakers.bearer(name, self.names)


@dataclass
class Counted:
    brief: Brief
    logs: list[tuple[Log, str]] = field(default_factory=list)  # those that count, with their text
    report: str = ""
    counted: str = ""  # each line that counts


def count_file(data: bytes, brief: Brief) -> Counted:
    chat = logfile.read(data, lambda name: bool(brief.bearer(name)))
    try:
        return _count_chat(chat, brief)
    except Refusal as refusal:
        raise Refusal("\n".join([str(refusal), *_doubts(chat)])) from refusal


def _count_chat(chat: Chat, brief: Brief) -> Counted:
    measure, result, rows = brief.measure, Counted(brief), []
    by = _speakers(chat, brief)
    moments = moments_of(chat, brief.day, brief.now)
    posts = []
    for first, message, moment in zip(by, chat.messages, moments, strict=True):
        if first and message.lines:  # nobody else's lines are kept
            prefixes = brief.prefixes.get(first, {})
            for speaker, text in speakers.split("\n".join(message.lines), prefixes, first):
                counted = counting.counted_lines(text)
                posts.append(Saved(speaker, text, counted, counting.fingerprints(counted), *moment))
    scenes = _scenes(measure, posts)
    for day, lines in scenes.items():
        log = measure.draw_up("", day, lines, verified=False)
        problem = measure.obstacle(log, [*brief.earlier, *(each for each, _ in result.logs)])
        if len(lines) > MOST_MESSAGES:
            problem = f"A log holds {MOST_MESSAGES:,} messages at most."
        rows.append(f"• {measure.summary(log)}")
        if problem:
            rows[-1] += f". **Does not count.** {problem}"
        else:
            said = (transcripts.saying(measure.names[post.speaker], post.text) for post in lines)
            result.logs.append((log, "\n".join(said)))
    if strangers := _names([m for who, m in zip(by, chat.messages, strict=True) if not who]):
        rows.append(f"I know no character called {series(strangers, 'or')}.")
    if any(message.day in RELATIVE for message in chat.messages) and not brief.day:
        rows.append("I take it that you copied this today. If not, say when, in the `day` option.")
    report = f"I counted, {_UNCOUNTED}:\n" + "\n".join(rows)
    if not result.logs:
        raise Refusal(f"That log does not count. {report}")
    result.report, result.counted = "\n".join([report, *_doubts(chat)]), _counted(measure, scenes)
    return result


def _doubts(chat: Chat) -> list[str]:
    """What its uploader can check, and I cannot."""
    doubts = []
    if chat.is_guessed:
        doubts.append(
            "**The file is not Unicode, so I guessed at its letters.** I read these names: "
            f"{series(_names(chat.messages))}. If any is garbled, send it again. "
            f"{reading.SAVE_AS_UTF8}"
        )
    if labels := [echo(each) for each in list(chat.labels)[:_MOST_NAMED]]:
        doubts.append(
            "In a language other than English, I cannot tell a bare word from Discord's label "
            f"for a picture or a file. So I left out {series(labels)}. To count a word that "
            "someone said, give it a full stop."
        )
    return doubts


def _names(messages: list[Message]) -> list[str]:
    names = list(dict.fromkeys(each.name for each in messages))
    return [echo(name) for name in sorted(names, key=str.isascii)[:_MOST_NAMED]]


def _speakers(chat: Chat, brief: Brief) -> list[str]:
    """Each message's, or nobody."""
    names = {name for each in chat.messages for name in (each.name, each.username)}
    found = {name: brief.bearer(name) for name in names}
    by = [
        found[each.name] or found[each.username] or brief.accounts.get(each.account, "")
        for each in chat.messages
    ]
    measure = brief.measure
    for agent_id, option in ((measure.target, "target_name"), (measure.assassin, "own_name")):
        if agent_id not in by:
            name = measure.names[agent_id]
            raise Refusal(
                f"{name} never speaks in that file. I found {series(_names(chat.messages))}. "
                f"If one of those is {name}, put it in the `{option}` option."
            )
    return by


def _scenes(measure: Measure, posts: list[Saved]) -> dict[date, list[Saved]]:
    """By day. A scene that crosses midnight stays whole, if neither half would count alone."""
    by_day = defaultdict(list)
    for post in posts:
        by_day[post.day].append(post)
    scenes: dict[date, list[Saved]] = {}
    previous: list[Saved] = []
    for day in sorted(by_day):
        lines = list(by_day[day])
        eve = by_day.get(day - timedelta(days=1))
        if eve and _runs_on(eve[-1], lines[0]) and all(map(measure.lacks, (previous, lines))):
            previous += lines
        else:
            scenes[day] = previous = lines
    return scenes


def _runs_on(last: Saved, first: Saved) -> bool:
    if last.time is None or first.time is None:
        return False
    lull = datetime.combine(first.day, first.time) - datetime.combine(last.day, last.time)
    return lull <= _LONGEST_LULL


def _counted(measure: Measure, scenes: dict[date, list[Saved]]) -> str:
    rows = []
    for day, lines in scenes.items():
        rows += ["", dates.spelled(day)]
        rows += [
            f"    {measure.names[line.speaker]} +{measure.worth(text)}: {text}"
            for line in lines
            if line.speaker in (measure.target, measure.assassin)
            for text in line.counted
        ]
    return "\n".join(rows)


def brief(
    game: Game,
    codename: str | None,
    day: str | None,
    own_name: str,
    target_name: str,
    screen_names: Mapping[int, list[str]],  # each player's, in Discord
) -> Brief:
    target, me = stakeouts.find_target(game, codename), game.me
    if own_name and fold(own_name) == fold(target_name or target.codename):
        raise Refusal("You and your target cannot go by the same name in a log.")
    # The dead too, or their lines would pass for those of their player's other character.
    agents = game.all(Agent, lambda agent: game.is_gm or not agent.hidden)
    # Of a player's several characters, an account stands for the one whom this log is about.
    accounts = {each.user_id: each.id for each in (*game.roster(), target, me) if each.user_id}
    names = {
        **{fold(name): accounts[user] for user in accounts for name in screen_names.get(user, ())},
        **speakers.names_of(game, agents),
        **speakers.names_of(game, game.roster()),
        fold(own_name): me.id,
        fold(target_name): target.id,
    }
    prefixes = dict[str, dict[str, str]]()
    for user_id in accounts:
        own = characters_of(game, user_id)
        prefixes |= dict.fromkeys((each.id for each in own), speakers.names_of(game, own))
    now = game.real_now.astimezone(zone_of(game))
    measure = Measure.of(game, me.id, target.id)
    return Brief(measure, names, accounts, prefixes, logs.kept_by(game, me.id), now, day)


def offer(game: Game, counted: Counted) -> Notice:
    me, measure, text = licensed_me(game), counted.brief.measure, counted.report
    if me.id != measure.assassin:
        raise Refusal("You switched characters while I read the file. Send it again.")
    # Records first: each one that has to be fetched makes the rule start again.
    for old in game.all(Draft, prefix=f"{me.id}:")[: 1 - MOST_DRAFTS]:
        _drop(game, old)
        text += f"\nOnly {MOST_DRAFTS} uploads can wait, so this takes the place of your oldest."
    book = game.new_id()
    for log, said in counted.logs:
        log.book = f"{book}:{log.day}"
        transcripts.write(game, log.book, game.sign(said))
    game.add(Draft(id=f"{me.id}:{book}", logs=[log for log, _ in counted.logs]))
    game.topics.add(Log.TOPIC)
    return Notice(
        f"{text}\n\nNothing is kept yet. The file shows each line that counts.",
        title=f"Keep {count(len(counted.logs), 'log')} of {game.name_of(measure.target)}?",
        controls=[
            Button("Keep", _keep.of(book), "success"),
            Button("Discard", _discard.of(book), "danger"),
        ],
        files=[File.of_text("counted.txt", game.sign(counted.counted) + "\n")],
    )


def _draft(game: Game, book: str) -> Draft:
    draft = game.get(Draft, f"{licensed_me(game).id}:{book}")
    if draft is None:
        raise Refusal("That upload is already kept or discarded. `/aa log` shows your logs.")
    return draft


@button("clandestine.keep-upload")
def _keep(game: Game, book: str) -> Notice:
    draft, earlier = _draft(game, book), logs.kept_by(game, game.me.id)
    game.remove(draft)
    measure = Measure.of(game, game.me.id, draft.logs[0].target)
    for added, log in enumerate(draft.logs):
        if problem := measure.obstacle(log, earlier, added):
            raise Refusal(f"That log no longer counts. {problem}")
    kept = logs.keep(game, draft.logs)
    return replace(submission.with_next_step(game, kept, game.me.id, measure.target), in_place=True)


@button("clandestine.discard-upload")
def _discard(game: Game, book: str) -> Notice:
    _drop(game, _draft(game, book))
    return Notice("The upload is discarded.", in_place=True)


def _drop(game: Game, draft: Draft) -> None:
    game.remove(draft)
    transcripts.tear_up(game, draft.id.partition(":")[2])  # each day's book is a part of this one
