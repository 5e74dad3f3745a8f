"""Taking logs from a saved chat: one for each of its days, shown before they are kept."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Draft, Log
from bot.rules.clandestine.sheet import licensed_me
from bot.rules.clandestine.stalking_logs import dating, logs, speakers
from bot.rules.clandestine.stalking_logs.chat import Message
from bot.rules.clandestine.stalking_logs.logs import MOST_MESSAGES, Saved, Upload
from bot.rules.clandestine.tables import zone_of
from bot.rules.features import pace
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.dates import spelled
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import count, echo, series

MOST_DRAFTS = 5
_LONGEST_LULL = timedelta(hours=1)  # in a scene that crosses midnight
_UNCOUNTED = "leaving out (( )), AFK, BRB, BBL and dice"


def upload(game: Game, target: Agent, given: Upload) -> Notice:
    me = licensed_me(game)
    # Records first: each one that has to be fetched makes the rule start again.
    for old in game.all(Draft, prefix=f"{me.id}:")[: 1 - MOST_DRAFTS]:
        _drop(game, old)
    earlier, kept, rows = logs.kept_by(game, me.id), list[Log](), []
    posts, strangers = _posts(game, given, target)
    scenes, book = _scenes(game, target, posts), game.new_id()
    for day, lines in scenes.items():
        log = logs.draw_up(game, f"{book}:{day}", me.id, target.id, day, lines, verified=False)
        problem = logs.obstacle(game, log, [*earlier, *kept])
        if len(lines) > MOST_MESSAGES:
            problem = f"A log holds {MOST_MESSAGES:,} messages at most."
        rows.append(f"• {logs.summary(game, log)}")
        if problem:
            rows[-1] += f". **Does not count.** {problem}"
        else:
            kept.append(log)
            _write(game, log.book, lines)
    counted = f"I counted, {_UNCOUNTED}:\n" + "\n".join(rows)
    if strangers:
        counted += f"\nI know no character called {series(strangers, 'or')}."
    if not kept:
        raise Refusal(f"That log does not count. {counted}")
    game.add(Draft(id=f"{me.id}:{book}", logs=kept))
    if len(scenes) == 1 and pace.chosen(game) is None:  # as in release 1
        return replace(_keep(game, book), in_place=False)
    game.topics.add(Log.TOPIC)
    return Notice(
        f"{counted}\n\nNothing is kept yet. The file shows each line that counts.",
        title=f"Keep {count(len(kept), 'log')} of {target.codename}?",
        controls=[
            Button("Keep", _keep.of(book), "success"),
            Button("Discard", _discard.of(book), "danger"),
        ],
        files=[_what_counts(game, target, scenes)],
    )


def _write(game: Game, book: str, posts: list[Saved]) -> None:
    names = {each: game.name_of(each) for each in {post.speaker for post in posts}}
    said = (transcripts.saying(names[post.speaker], post.text) for post in posts)
    transcripts.write(game, book, game.sign("\n".join(said)))


def _posts(game: Game, given: Upload, target: Agent) -> tuple[list[Saved], list[str]]:
    """What characters said, and the first few other names. Nobody else's lines are kept."""
    messages = given.chat.messages
    by = _speakers(game, given, target)
    for agent, option in ((target, "target_name"), (game.me, "own_name")):
        if agent.id not in by:
            raise Refusal(
                f"{agent.codename} never speaks in that file. I found {series(_names(messages))}. "
                f"If one of those is {agent.codename}, put it in the `{option}` option."
            )
    moments = dating.moments(given.chat, given.day, game.real_now.astimezone(zone_of(game)))
    posts = [
        Saved(speaker, "\n".join(message.lines), message.counted, message.fingerprints, *moment)
        for speaker, message, moment in zip(by, messages, moments, strict=True)
        if speaker and message.lines
    ]
    return posts, _names([m for speaker, m in zip(by, messages, strict=True) if not speaker])


def _names(messages: list[Message]) -> list[str]:
    return [echo(name) for name in list(dict.fromkeys(each.name for each in messages))[:10]]


def _speakers(game: Game, given: Upload, target: Agent) -> list[str]:
    """Each message's, or nobody."""
    if given.own_name and fold(given.own_name) == fold(given.target_name or target.codename):
        raise Refusal("You and your target cannot go by the same name in a log.")
    agents = game.roster()
    # Of a player's several characters, an account stands for the one whom this log is about.
    accounts = {each.user_id: each.id for each in (*agents, target, game.me) if each.user_id}
    screen_names = given.screen_names
    known = {
        **{fold(name): accounts[user] for user in accounts for name in screen_names.get(user, ())},
        **speakers.names_of(game, agents),
        fold(given.own_name or ""): game.me.id,
        fold(given.target_name or ""): target.id,
    }
    messages = given.chat.messages
    names = {name for each in messages for name in (each.name, each.username)}
    found = {name: speakers.bearer(name, known) for name in names}
    return [found[m.name] or found[m.username] or accounts.get(m.account, "") for m in messages]


def _scenes(game: Game, target: Agent, posts: list[Saved]) -> dict[date, list[Saved]]:
    """By day. A scene that crosses midnight stays whole, if neither half would count alone."""
    by_day = defaultdict(list)
    for post in posts:
        by_day[post.day].append(post)
    scenes: dict[date, list[Saved]] = {}
    previous: list[Saved] = []
    for day in sorted(by_day):
        lines = list(by_day[day])
        eve = by_day.get(day - timedelta(days=1))
        if (
            eve
            and _runs_on(eve[-1], by_day[day][0])
            and all(logs.lacks(game, game.me.id, target.id, half) for half in (previous, lines))
        ):
            previous += lines
        else:
            scenes[day] = previous = lines
    return scenes


def _runs_on(last: Saved, first: Saved) -> bool:
    if last.time is None or first.time is None:
        return False
    lull = datetime.combine(first.day, first.time) - datetime.combine(last.day, last.time)
    return lull <= _LONGEST_LULL


def _what_counts(game: Game, target: Agent, scenes: dict[date, list[Saved]]) -> File:
    names, rows = {each.id: each.codename for each in (target, game.me)}, []
    worth = logs.weigher(game)
    for day, lines in scenes.items():
        rows += ["", spelled(day)]
        rows += [
            f"    {names[line.speaker]} +{worth(text)}: {text}"
            for line in lines
            if line.speaker in names
            for text in line.counted
        ]
    return File.of_text("counted.txt", game.sign("\n".join(rows)) + "\n")


def _draft(game: Game, book: str) -> Draft:
    draft = game.get(Draft, f"{licensed_me(game).id}:{book}")
    if draft is None:
        raise Refusal("That upload is already kept or discarded. `/aa log` shows your logs.")
    return draft


@button("clandestine.keep-upload")
def _keep(game: Game, book: str) -> Notice:
    draft = _draft(game, book)
    game.remove(draft)
    for log in draft.logs:
        if problem := logs.obstacle(game, log):
            raise Refusal(f"That log no longer counts. {problem}")
        kept = logs.keep(game, log)
    return replace(submission.with_next_step(game, kept, log.assassin, log.target), in_place=True)


@button("clandestine.discard-upload")
def _discard(game: Game, book: str) -> Notice:
    _drop(game, _draft(game, book))
    return Notice("The upload is discarded.", in_place=True)


def _drop(game: Game, draft: Draft) -> None:
    game.remove(draft)
    transcripts.tear_up(game, draft.id.partition(":")[2])  # each day's book is a part of this one
