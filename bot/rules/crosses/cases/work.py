"""Dealing a case's briefings and missions, and what comes of the answers."""

from dataclasses import replace
from datetime import timedelta

from bot.api import Agent, Game, Notice, computer, count, fold, folder, making, money, on, quote
from bot.api import step, timers, without_gm
from bot.rules.crosses.agents import arrivals, briefing
from bot.rules.crosses.cases import clock, knowledge, leads, loaded
from bot.rules.crosses.cases.knowledge import Known
from bot.rules.crosses.cases.loaded import Progress
from bot.rules.crosses.cases.shape import Case, Job
from bot.rules.crosses.happenings import Changed, JobOver, Missed, Read, spend_move
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments, claims, endings, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import MOST, SpySheet, field_sheet
from bot.rules.crosses.tables import CrossesSettings

MISSES = 2  # the last of them ends a side job, or takes an agent off the case


def brief(game: Game, agent: Agent, case: Case) -> Notice:
    """The next of its briefings. When they have all been dealt, they go round again."""
    progress, known = game.one(Progress), game.one(Known, agent.id)
    known.is_briefed, sheet = True, game.need(SpySheet, agent.id)
    purse.receive(game, agent, Goods(cash=case.advance), "An advance")
    sent = Notice(f"{agent.codename} is on the case.")
    if case.briefings:
        dealt = case.briefings[progress.dealt % len(case.briefings)]
        orders = case.orders.get(sheet.government, "")
        advance = f"You have an advance of {money(case.advance)}." if case.advance else ""
        knows = "\n\n".join(filter(None, (f"{orders} {advance}".strip(), dealt.knows)))
        sent = briefing.send(game, agent, knows, dealt.motive, dealt.sensitive)
        known.subject = dealt.subject
        game.emit(Read(agent, dealt.knows))
        if handout := making.original_called(game, dealt.handout):
            folder.hand_out(game, handout, [agent])
            game.tell(agent, replace(folder.shown(handout), title="With your briefing"))
    progress.dealt += 1
    if progress.dealt == 1:
        clock.start(game, case)
    return sent


def draw_up(game: Game, agent: Agent, key: str) -> Mission:
    job, known = loaded.jobs(game)[key], game.one(Known, agent.id)
    known.had = [*dict.fromkeys([*known.had, key])]
    if key not in map(fold, loaded.progress(game).offered):
        game.one(Progress).offered.append(key)
    reward, mark = papers.read_reward(game, job.reward), loaded.cast_as(game, job.target)
    mark = None if mark is agent else mark
    mission = offers.draw_up(game, agent, job.question, reward, solution(job), mark)
    mission.job, mission.main = key, job.main
    if (job.main or game.campaign.solo) and (left := clock.time_left(game)):
        mission.time = left  # the case's own end is the older timer, and so comes first
    elif loaded.progress(game).deals and any(each.main for each in loaded.jobs(game).values()):
        mission.time = loaded.errand(game)
    return mission


def solution(job: Job) -> str:
    return f"{job.answer}\nLeads: {job.leads}" if job.leads else job.answer


def next_main(game: Game, agent: Agent) -> str | None:
    done = knowledge.of(game, agent).done
    left = (key for key, job in loaded.jobs(game).items() if job.main and key not in done)
    return None if is_recalled(game, agent) else next(left, None)


def next_side_job(game: Game, agent: Agent) -> str | None:
    """One that nobody has had, if there is one. The finale comes last, and comes again."""
    known, sheet = knowledge.of(game, agent), game.peek_at(SpySheet, agent.id) or SpySheet()
    own = {fold(sheet.job), fold(sheet.profession), fold(sheet.government)}
    offered, jobs = set(map(fold, loaded.progress(game).offered)), loaded.jobs(game)
    fitting = [
        key
        for key, job in jobs.items()
        if not job.main and key not in (known.done if job.finale else known.had)
        if not (job.finale and is_recalled(game, agent))
        if not job.suits or own & set(map(fold, job.suits))
    ]
    return min(fitting, key=lambda key: (jobs[key].finale, key in offered), default=None)


def is_recalled(game: Game, agent: Agent) -> bool:
    """A new codename is no way round it."""
    theirs = [e for e in game.peek(Agent) if e is agent or (e.user_id or 0) == agent.user_id]
    return sum(knowledge.of(game, each).wrong for each in theirs) >= MISSES


def standing(game: Game, agent: Agent) -> str:
    """How the case stands for them, in a line."""
    case, known = loaded.case(game), knowledge.of(game, agent)
    mains = [key for key, job in loaded.jobs(game).items() if job.main]
    number = min(len(set(mains) & set(known.done)) + 1, len(mains))
    parts = [f"Question {number} of {len(mains)}"] if mains[1:] else []
    if case and game.campaign.solo:
        parts += [] if mains else [f"Mission {len(known.had)} of {len(case.missions)}"]
        parts.append(f"{count(case.moves - without_gm.moves_made(game), 'move')} left")
    elif left := clock.time_left(game):
        parts.append(f"It ends {game.when(game.now + left)}")
    parts.append(money(game.one(SpySheet, agent.id).cash))
    parts += ["off the case" if is_recalled(game, agent) else "one wrong answer"] * bool(
        known.wrong
    )
    return " · ".join(parts)


def deal_soon(game: Game, agent: Agent, after: timedelta = timedelta()) -> None:
    """It never puts off a deal that is due sooner."""
    key = f"deal:{agent.id}"
    if not (waiting := game.peek_at(timers.Timer, key)) or waiting.due > game.now + after:
        computer.later(game, deal.of(agent.id), key, after)


def _is_dealt_to(game: Game, agent: Agent) -> bool:
    """Of NPCs only a rival is, who goes on when the GM deals the players' work."""
    progress = loaded.progress(game)
    is_wanted = loaded.is_rival(game, agent) if agent.is_npc else progress.deals
    return bool(is_wanted and field_sheet(game, agent)) and not progress.is_over


def resume(game: Game, agent: Agent) -> None:
    """For one who is back from the dead or from leaving, or who has become a rival."""
    is_busy = assignments.current(game, agent) or game.peek_at(timers.Timer, f"deal:{agent.id}")
    if _is_dealt_to(game, agent) and not is_busy:
        deal_soon(game, agent)


@on(Changed)
def _resume_all(game: Game, _changed: Changed) -> None:
    for agent in game.all(Agent) if loaded.progress(game).began else ():
        resume(game, agent)


@step("crosses.deal")
def deal(game: Game, agent_id: str) -> None:
    """Their briefing, their next main question, and a side job to take or leave."""
    agent, case = game.need(Agent, agent_id), loaded.case(game)
    if not (case and _is_dealt_to(game, agent)):
        return
    if not (agent.is_npc or knowledge.of(game, agent).is_briefed):
        brief(game, agent, case)
    if not assignments.current(game, agent) and (key := next_main(game, agent)):
        if wait := clock.time_until(game, loaded.jobs(game)[key].day):
            text = f"Your next question comes {game.when(game.now + wait)}."
            game.tell(agent, Notice(text, "Lie low for now"))
            deal_soon(game, agent, wait)
        else:
            claims.begin(game, draw_up(game, agent, key))
    own = game.all(Mission, lambda each: each.holder == agent.id and not each.client)
    if all(each.main for each in own) and not agent.is_npc:
        _deal_side_job(game, agent)


def _deal_side_job(game: Game, agent: Agent) -> None:
    if (key := next_side_job(game, agent)) is None:
        return
    mark = loaded.cast_as(game, loaded.jobs(game)[key].target)
    if mark and not arrivals.is_listed(game, mark):  # or they would arrive with the named cast
        deal_soon(game, agent, game.one(CrossesSettings).arrival_gap)
    elif not game.campaign.solo:
        offers.offer(game, draw_up(game, agent, key))
    elif not assignments.current(game, agent):
        claims.begin(game, draw_up(game, agent, key))


@on(JobOver)
def _go_on(game: Game, over: JobOver) -> None:
    mission, winner = over.mission, over.winner
    holder, job = game.need(Agent, mission.holder), loaded.jobs(game).get(mission.job)
    solver = game.need(Agent, mission.client) if mission.client else winner
    if job and winner and loaded.job_of(game, mission):
        _reward(game, winner, job)
    if job and winner and solver and mission.job not in knowledge.of(game, solver).done:
        game.one(Known, solver.id).done.append(mission.job)
        if mission.client and (own := assignments.current(game, solver)) and own.job == mission.job:
            endings.drop(game, own, "Answered.")
        if job.main and not (job.finale or mission.client):  # or it would show who hired them
            clock.spread_word(game, solver, mission.job)
    if job and winner and job.finale:
        clock.close_soon(game, solver)
    elif winner:  # at once, or the screen that they answered from would show no question
        deal(game, holder.id)
    elif _is_dealt_to(game, holder):
        is_declined = mission.stage == "offered"
        deal_soon(game, holder, loaded.beat(game) if is_declined else timedelta())


def _reward(game: Game, winner: Agent, job: Job) -> None:
    if loaded.progress(game).deals and not (winner.is_npc or game.campaign.solo):
        sheet, points = game.need(SpySheet, winner.id), 2 if job.main else 1
        sheet.xp = min(MOST, sheet.xp + points)
        game.tell(winner, Notice(f"You now have {sheet.xp} XP.", f"+{points} XP"))


@on(Missed)
def _count_miss(game: Game, missed: Missed) -> None:
    mission = missed.mission
    holder, job = game.need(Agent, mission.holder), loaded.job_of(game, mission)
    mission.misses += 1
    # The bot deals a finale again and again, so nothing else would stop a guesser.
    is_main = bool(job and (job.main or (job.finale and loaded.progress(game).deals)))
    game.one(Known, holder.id).wrong += is_main
    spend_move(game)
    if is_main and is_recalled(game, holder):
        why = "That is your second wrong answer, so you are off the case."
        more = "" if game.campaign.solo else " You can still take side jobs, trade and hire."
        endings.fail(game, mission, why + more)
        playing = game.all(Agent, lambda each: each.in_play and not each.is_npc)
        if all(is_recalled(game, each) for each in playing):
            clock.close_soon(game, None)
    elif not is_main and mission.misses >= MISSES:
        endings.fail(game, mission, "That is your second wrong answer.")
    else:
        last = "takes you off the case" if is_main else "ends this mission"
        text = f"{quote(mission.question)}\n\nYour answer was wrong. Another {last}."
        game.tell(holder, Notice(text, "Not so", controls=leads.buttons(game, holder)))
