"""Handing out what is prepared: the GM's own drafts first, then the starter campaign."""

from collections.abc import Iterator
from dataclasses import replace

from bot.api import Agent, Button, Game, Notice, Refusal, addressees, announcements, button, folder
from bot.api import making, pick, plain, quote
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.scenario import drafts
from bot.rules.crosses.scenario.drafts import Draft, Text
from bot.rules.crosses.scenario.starter import Progress, is_loaded, loaded, progress_of
from bot.rules.crosses.scenario.story import Job, Story
from bot.rules.crosses.sheet import active_sheet, managed_agent
from bot.rules.crosses.tables import CrossesSettings, CrossesTables


def next_steps(game: Game, agent: Agent) -> list[Button]:
    deal = Button("Deal a briefing and a mission", _start.of(agent.id), "primary")
    story = loaded(game)
    has_briefing = story and progress_of(game).dealt < len(story.briefings)
    return [deal] if has_briefing or drafts.next_up(game, "briefing") else []


def work_for(game: Game, agent: Agent, *, is_briefed: bool) -> list[Button]:
    """What the story still holds for an agent without a mission."""
    if not is_briefed and (deal := next_steps(game, agent)):
        return deal
    story = loaded(game)
    name = drafts.next_up(game, "mission") or (story and _next_mission(game, story))
    return [Button("Offer the next mission", _offer_next.of(agent.id), "primary")] if name else []


def has_begun(game: Game) -> bool:
    return is_loaded(game) or bool(game.peek(Draft))


def as_drafts(game: Game) -> Iterator[Text]:
    story, cast = loaded(game), progress_of(game).cast
    for name, job in story.missions.items() if story else ():
        target = game.name_of(cast[job.target]) if job.target in cast else ""
        terms = job.model_dump(include={"question", "reward"})
        yield Text(kind="mission", title=name, answer=_solution(job), target=target, **terms)
    for number, each in enumerate(story.briefings if story else (), 1):
        yield Text(
            kind="briefing", title=f"Briefing {number}", **each.model_dump(exclude={"handout"})
        )


def mission_names(game: Game) -> list[str]:
    game.require_gm()
    story = CrossesTables.of(game).starter
    own = [draft.title for draft in drafts.of_kind(game, "mission")]
    return [*own, *(story.missions if story else ())]


def offer(game: Game, codename: str, name: str | None) -> Notice:
    """Without a name, the first mission that nobody has been offered."""
    agent, _ = managed_agent(game, codename)
    if name and drafts.of_kind(game, "mission"):
        name = pick(name, mission_names(game), "mission")
    if draft := drafts.called(game, "mission", name) if name else drafts.next_up(game, "mission"):
        return drafts.hand_out(game, draft.id, agent)
    story, progress = _story(game), game.one(Progress)
    name = pick(name, story.missions, "mission") if name else _next_mission(game, story)
    if name is None:
        raise Refusal("No starter mission is left. Name one again, or use `/handler mission`.")
    job = story.missions[name]
    mark = game.get(Agent, progress.cast.get(job.target, ""))
    target = mark.codename if mark and mark.in_play else None
    if name not in progress.offered:
        progress.offered.append(name)
    answer = _solution(job)
    reply = offers.commission(
        game, agent.codename, job.question, job.reward, solution=answer, target=target
    )
    return Notice(reply.text, plain(name), [("Solution", quote(answer))])


def deal(game: Game, codename: str) -> Notice:
    agent, sheet = managed_agent(game, codename)
    if drafts.has_briefed(game, sheet):
        raise Refusal(f"{agent.codename} is already briefed. Change it with `/handler brief`.")
    if draft := drafts.next_up(game, "briefing"):
        return drafts.hand_out(game, draft.id, agent)
    story, progress = _story(game), game.one(Progress)
    if progress.dealt >= len(story.briefings):
        raise Refusal("No starter briefing is left. Write one with `/handler brief`.")
    dealt = story.briefings[progress.dealt]
    progress.dealt += 1
    briefing.send(game, agent, dealt.knows, dealt.motive, dealt.sensitive)
    if handout := making.original_called(game, dealt.handout):
        folder.hand_out(game, handout, [agent])
        game.tell(agent, replace(folder.shown(handout), title="With your briefing"))
    if progress.dealt == 1:
        _start_the_news(game, story)
    return Notice(f"{agent.codename} is briefed.")


@button("crosses.start-agent")
def _start(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent, story = game.need(Agent, agent_id), loaded(game)
    active_sheet(game, agent)
    briefed = deal(game, agent.codename)
    name = story and _next_mission(game, story)
    is_first_job = story and name and not story.missions[name].target  # the finale is none
    if is_first_job or drafts.next_up(game, "mission"):
        return offer(game, agent.codename, None)
    return Notice(f"{briefed.text} Give them work with `/handler offer` or `mission`.")


@button("crosses.offer-next")
def _offer_next(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    if game.first(Mission, lambda each: each.holder == agent.id and each.stage != "review"):
        raise Refusal(f"{agent.codename} has work already. `/handler offer` gives them more.")
    return offer(game, agent.codename, None)


def _story(game: Game) -> Story:
    if story := loaded(game):
        return story
    raise Refusal(
        "Nothing is left to hand out. Load the starter campaign first, with `/handler starter`, "
        "or write your own with `/handler drafts`."
    )


def _start_the_news(game: Game, story: Story) -> None:
    day = game.one(CrossesSettings).mission_time / 7
    room = announcements.MOST_WAITING - len(game.all(announcements.Announcement))
    if left_out := "\n\n".join(quote(each.text) for each in story.news[room:]):
        text = f"Too many announcements are waiting, so this news is yours to post:\n{left_out}"
        game.tell_gms(Notice(text, "News that is not scheduled"))
    for bulletin in story.news[:room]:
        news = announcements.Announcement(
            text=bulletin.text, to=[addressees.TABLE], delay=day * bulletin.day
        )
        if handout := making.original_called(game, bulletin.handout):
            news.handout_id = handout.id
        announcements.start_clock(game, announcements.hold(game, news))


def _solution(job: Job) -> str:
    return f"{job.answer}\nLeads: {job.leads}" if job.leads else job.answer


def _next_mission(game: Game, story: Story) -> str | None:
    offered = progress_of(game).offered
    return next((name for name in story.missions if name not in offered), None)
