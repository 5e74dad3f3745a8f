"""A case from its first briefing to its end: the news, the deadline, the truth and the scores."""

from datetime import timedelta

from bot.api import Agent, Button, Game, Notice, Refusal, addressees, announcements, button, command
from bot.api import computer, count, events, making, on, plain, play_screen, quote, series, step
from bot.api import timers, without_gm
from bot.rules.crosses.cases import knowledge, loaded
from bot.rules.crosses.cases.loaded import Progress
from bot.rules.crosses.cases.shape import Case
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.happenings import Changed
from bot.rules.crosses.missions import endings
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import SpySheet

END = "case:end"
_DAYS = 14
_FOR_A_QUESTION, _FOR_THE_CASE, _FOR_A_MOVE, _FOR_A_MISS, _FOR_A_CROSS = 100, 300, 10, -75, -10
_DOLLARS_A_POINT, _MOST_FOR_CASH = 500, 90  # so that no purse is worth an answer


def start(game: Game, case: Case) -> None:
    game.one(Progress).began = game.now
    _start_the_news(game, case)
    set_deadline(game)
    game.emit(Changed())


def set_deadline(game: Game) -> None:
    """Only a case that the bot deals has one. If its time has already gone, that starts again."""
    progress, length = game.one(Progress), loaded.length(game)
    if progress.is_over:
        return
    if not (progress.deals and (progress.began or progress.dealt)):
        timers.cancel(game, END)
        return
    if not progress.began or progress.began + length <= game.now:
        progress.began = game.now
    timers.schedule(game, progress.began + length, _close.of(""), END)


def time_left(game: Game) -> timedelta | None:
    timer = game.peek_at(timers.Timer, END)
    return max(timer.due - game.now, timedelta()) if timer else None


def time_until(game: Game, day: float) -> timedelta:
    """Only play by post waits for a day, of the time that the case was given when it began."""
    began, left = loaded.progress(game).began, time_left(game)
    if not (began and left and loaded.is_by_post(game)):
        return timedelta()
    return max(began + (game.now + left - began) * day / _DAYS - game.now, timedelta())


def _start_the_news(game: Game, case: Case) -> None:
    day = loaded.day(game)
    room = announcements.MOST_WAITING - len(game.all(announcements.Announcement))
    if left_out := "\n\n".join(quote(each.text) for each in case.news[room:]):
        text = f"Too many announcements are waiting, so this news is yours to post:\n{left_out}"
        game.tell_gms(Notice(text, "News that is not scheduled"))
    for bulletin in case.news[:room]:
        news = announcements.Announcement(
            text=bulletin.text, to=[addressees.TABLE], delay=day * bulletin.day
        )
        if handout := making.original_called(game, bulletin.handout):
            news.handout_id = handout.id
        announcements.start_clock(game, announcements.hold(game, news))


def waiting_news(game: Game, case: Case) -> list[announcements.Announcement]:
    texts = [each.text for each in case.news]
    return game.all(announcements.Announcement, lambda each: each.text in texts)


def stop(game: Game, case: Case) -> None:
    game.one(Progress).is_over = True
    timers.cancel(game, END)
    for news in waiting_news(game, case):
        announcements.discard(game, news)


def spread_word(game: Game, solver: Agent, key: str) -> None:
    """Of the first to answer a main question. It names nobody, unless there is one player."""
    if sum(key in each.done for each in game.peek(knowledge.Known)) > 1:
        return
    mains = [each for each, job in loaded.jobs(game).items() if job.main]
    left = count(len(mains) - mains.index(key) - 1, "question")
    if not game.campaign.solo:
        game.announce(Notice(f"Someone is now {left} from the end.", "Word gets round"))
    elif solver.is_npc:
        game.announce(
            Notice(f"They are {left} from the end.", f"{solver.codename} is ahead of you")
        )


def close_soon(game: Game, solver: Agent | None) -> None:
    """After this action, so that all else that it says comes first."""
    game.one(Progress).is_over = True
    computer.later(game, _close.of(solver.id if solver else ""), END, -loaded.length(game))


@step("crosses.close-case")
def _close(game: Game, solver_id: str) -> None:
    case, solver = loaded.case(game), game.get(Agent, solver_id)
    game.one(Progress).is_over = True
    for mission in game.all(Mission, lambda each: each.job):
        endings.drop(game, mission, "The case is closed.")
    if case is None:
        return
    stop(game, case)
    if game.campaign.run_by_bot:
        without_gm.finish(game)
        return
    title = f"{solver.codename} has solved the case" if solver else "The case has run out"
    text = "Its missions are closed and its rivals have stopped. Nobody has been told the truth."
    controls = [
        Button("Tell the truth", _reveal.of(), "primary"),
        command("A new case", "handler case"),
        command("End the campaign", "campaign end"),
    ]
    game.tell_gms(Notice(text, title, controls=controls), needs_them=True)


@button("crosses.reveal")
def _reveal(game: Game) -> Notice:
    game.require_gm()
    if not ((case := loaded.case(game)) and loaded.progress(game).is_over):
        raise Refusal("Another case is in play now.")
    game.announce(_ending(game, case))
    return Notice("The table has the truth.", uses_up=_reveal.name)


@on(events.Ending)
def _tell_the_truth(game: Game, _ending_now: events.Ending) -> None:
    if game.campaign.run_by_bot and (case := loaded.case(game)):
        game.announce(_ending(game, case))


def _ending(game: Game, case: Case) -> Notice:
    finales = {key for key, job in loaded.jobs(game).items() if job.finale}
    agents = game.all(Agent)
    solver = next((e for e in agents if finales & set(knowledge.of(game, e).done)), None)
    players = [each for each in agents if knowledge.of(game, each).is_briefed]
    is_won = solver in players
    title = "The trail has gone cold"
    if solver:
        who = "You have" if is_won and game.campaign.solo else f"{solver.codename} has"
        title = f"{who} solved it" if is_won else f"{solver.codename} got there first"
    ranked = sorted(players, key=lambda each: -score(game, each, each is solver)[0])
    scores = [(each.codename, *score(game, each, each is solver)) for each in ranked]
    fields = [
        ("The truth", quote(case.truth)),
        ("Score", "\n".join(f"**{name}: {total}**\n-# {how}" for name, total, how in scores)),
        ("To play the same case", case.seed and f"`/solo seed:{plain(case.seed)}`"),
    ]
    again = [Button("Play again", play_screen.SOLO.of(game.rules.key), "primary")]
    return Notice(
        quote(case.won if is_won else case.lost),
        title,
        [field for field in fields if field[1]],
        again if game.campaign.solo else (),
    )


def score(game: Game, agent: Agent, has_won: bool) -> tuple[int, str]:
    """And what it is made of."""
    known, case = knowledge.of(game, agent), loaded.case(game)
    crosses = sum(each.number for each in game.peek(tally.Crosses) if each.offender == agent.id)
    spare = case.moves - without_gm.moves_made(game) if case and game.campaign.solo else 0
    cash = game.one(SpySheet, agent.id).cash
    parts = {
        "the case": _FOR_THE_CASE * has_won,
        count(len(set(known.done)), "answer"): _FOR_A_QUESTION * len(set(known.done)),
        f"{count(spare, 'move')} to spare": _FOR_A_MOVE * spare * has_won,
        "cash in hand": min(cash // _DOLLARS_A_POINT, _MOST_FOR_CASH),
        count(known.wrong, "wrong answer"): _FOR_A_MISS * known.wrong,
        count(crosses, "cross", "crosses"): _FOR_A_CROSS * crosses,
    }
    how = series(f"{points:+} for {what}" for what, points in parts.items() if points)
    return max(0, sum(parts.values())), how or "Nothing to show"
