"""Handing out what is prepared, the GM's own drafts first, and telling the GM who needs work."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from bot.api import GM, Agent, Arg, Button, Game, Notice, Refusal, Wait, addressees, announcements
from bot.api import button, folder, making, move, pick, plain, quote
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.items import papers
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Duty, Mission
from bot.rules.crosses.scenario import drafts
from bot.rules.crosses.scenario.drafts import Draft, Text
from bot.rules.crosses.scenario.starter import Progress, loaded, progress_of
from bot.rules.crosses.scenario.story import Job, Story
from bot.rules.crosses.sheet import Managed, SpySheet, active_sheet, in_field
from bot.rules.crosses.tables import CrossesSettings


def next_steps(game: Game, agent: Agent) -> list[Button]:
    deal = Button("Deal a briefing and a mission", _start.of(agent.id), "primary")
    return [deal] if _has_briefing(game) else []


def _has_briefing(game: Game) -> bool:
    story = loaded(game)
    is_left = story and progress_of(game).dealt < len(story.briefings)
    return bool(is_left or drafts.next_up(game, "briefing"))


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


def _mission_names(game: Game) -> list[str]:
    story, own = loaded(game), [draft.title for draft in drafts.of_kind(game, "mission")]
    return [*own, *(story.missions if story else ())]


MissionName = Annotated[str, Arg(suggest=_mission_names, option="mission")]


@move(
    "handler offer",
    by="gm",
    when=lambda game: in_field(game) and _mission_names(game),
    label="Starter mission",
    rank=10,
    asks=("agent", "mission"),
)
def offer(game: Game, agent: Managed, name: MissionName | None = None) -> Notice:
    """Offer an agent a mission of your drafts or the starter's

    agent: Who gets the offer
    mission: The next in the story if left out
    """
    if name and _mission_names(game):
        name = pick(name, _mission_names(game), "mission")
    if draft := drafts.called(game, "mission", name) if name else drafts.next_up(game, "mission"):
        return drafts.hand_out(game, draft, agent)
    story, progress = _story(game), game.one(Progress)
    name = name or _next_mission(game)
    if name is None:
        raise Refusal("No starter mission is left. Name one again, or use `/handler mission`.")
    job = story.missions[name]
    mark = game.get(Agent, progress.cast.get(job.target, ""))
    target = mark if mark and mark.in_play else None
    if name not in progress.offered:
        progress.offered.append(name)
    answer, reward = _solution(job), papers.read_reward(game, job.reward)
    reply = offers.assign.rule(game, agent, job.question, reward, answer, target=target)
    return Notice(reply.text, plain(name), [("Solution", quote(answer))])


def _unbriefed(game: Game) -> list[str]:
    return in_field(game, lambda agent: not drafts.has_briefed(game, active_sheet(game, agent)))


@move(
    "handler deal",
    by="gm",
    when=lambda game: _has_briefing(game) and _unbriefed(game),
    label="Starter briefing",
    rank=11,
)
def deal(game: Game, agent: Annotated[Managed, Arg(suggest=_unbriefed)]) -> Notice:
    """Send an agent the next briefing, of your drafts or the starter's

    agent: Who gets it
    """
    if drafts.has_briefed(game, active_sheet(game, agent)):
        raise Refusal(f"{agent.codename} is already briefed. Change it with `/handler brief`.")
    if draft := drafts.next_up(game, "briefing"):
        return drafts.hand_out(game, draft, agent)
    story, progress = _story(game), game.one(Progress)
    if progress.dealt >= len(story.briefings):
        raise Refusal("No starter briefing is left. Write one with `/handler brief`.")
    dealt = story.briefings[progress.dealt]
    progress.dealt += 1
    sent = briefing.send(game, agent, dealt.knows, dealt.motive, dealt.sensitive)
    if handout := making.original_called(game, dealt.handout):
        folder.hand_out(game, handout, [agent])
        game.tell(agent, replace(folder.shown(handout), title="With your briefing"))
    if progress.dealt == 1:
        _start_the_news(game, story)
    return sent


@button("crosses.start-agent")
def _start(game: Game, agent_id: str) -> Notice:
    briefed, story, name = deal(game, agent_id), loaded(game), _next_mission(game)
    is_first_job = story and name and not story.missions[name].target  # the finale is none
    if is_first_job or drafts.next_up(game, "mission"):
        return offer(game, agent_id)
    return Notice(f"{briefed.text} Give them work with `/handler offer` or `mission`.")


@button("crosses.offer-next")
def _offer_next(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    if game.first(Mission, lambda each: each.holder == agent.id and each.stage != "review"):
        raise Refusal(f"{agent.codename} has work already. `/handler offer` gives them more.")
    return offer(game, agent)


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


def _next_mission(game: Game) -> str | None:
    story, offered = loaded(game), progress_of(game).offered
    return next((name for name in story.missions if name not in offered), None) if story else None


def waits(game: Game) -> list[Wait]:
    busy = {mission.holder for mission in game.peek(Mission) if mission.stage != "review"}
    sheets = {sheet.id: sheet for sheet in game.peek(SpySheet) if sheet.approved}
    return [
        _wait(game, agent, sheets[agent.id])
        for agent in game.peek(Agent)
        if agent.in_play and agent.id in sheets
        if not (agent.is_npc or agent.away or agent.id in busy)
        if _is_on_call(game, sheets[agent.id])
    ]


def _is_on_call(game: Game, sheet: SpySheet) -> bool:
    """Until the GM has begun a story, nobody expects a mission."""
    if duty := game.peek_at(Duty, sheet.id):
        return duty.on_call
    return drafts.has_briefed(game, sheet) or bool(loaded(game) or game.peek(Draft))


def _wait(game: Game, agent: Agent, sheet: SpySheet) -> Wait:
    is_briefed = drafts.has_briefed(game, sheet)
    dealt = [] if is_briefed else next_steps(game, agent)
    has_more = drafts.next_up(game, "mission") or _next_mission(game)
    offer_next = [Button("Offer the next mission", _offer_next.of(agent.id), "primary")]
    controls = [
        *(dealt or (offer_next if has_more else [])),
        Button("Write a mission", offers.assign.of(agent.id), "primary"),
        *([] if is_briefed else [Button("Brief", briefing.write.of(agent.id))]),
        Button("No work for now", _rest.of(agent.id)),
    ]
    text = f"{agent.codename} has no work on offer{'' if is_briefed else ', and no briefing'}."
    return Wait(f"idle-{agent.id}", [GM], f"{agent.codename} needs a mission", controls, text=text)


@button("crosses.rest")
def _rest(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    name = game.name_of(agent_id)
    game.add(Duty(id=agent_id))
    game.skip_log()
    return Notice(f"{name} stays off the desk until you next offer them a mission.")
