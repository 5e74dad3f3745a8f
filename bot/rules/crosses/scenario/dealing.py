"""Handing out what is prepared, the GM's own drafts first, and telling the GM who needs work."""

from collections.abc import Iterator
from typing import Annotated

from bot.api import GM, ONLY, Agent, Arg, Button, Game, Notice, Refusal, Wait, button, fold, move
from bot.api import pick, plain, quote
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.cases import loaded, work
from bot.rules.crosses.cases.loaded import Kept
from bot.rules.crosses.cases.shape import Case
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Duty, Mission
from bot.rules.crosses.scenario import drafts
from bot.rules.crosses.scenario.drafts import Draft, Text
from bot.rules.crosses.sheet import Managed, SpySheet, active_sheet, in_field


def next_steps(game: Game, agent: Agent) -> list[Button]:
    deal = Button("Deal a briefing and a mission", _start.of(agent.id), "primary")
    return [deal] if _has_briefing(game) else []


def _has_briefing(game: Game) -> bool:
    story = loaded.case(game)
    is_left = story and loaded.progress(game).dealt < len(story.briefings)
    return bool(is_left or drafts.next_up(game, "briefing"))


def as_drafts(game: Game) -> Iterator[Text]:
    """The starter's. Any other case is saved whole."""
    story = None if game.peek_at(Kept, ONLY) else loaded.case(game)
    cast = loaded.progress(game).cast
    for name, job in story.missions.items() if story else ():
        target = game.name_of(cast[job.target]) if job.target in cast else ""
        terms = job.model_dump(include={"question", "reward"})
        yield Text(kind="mission", title=name, answer=work.solution(job), target=target, **terms)
    for number, each in enumerate(story.briefings if story else (), 1):
        yield Text(
            kind="briefing",
            title=f"Briefing {number}",
            **each.model_dump(exclude={"handout", "subject"}),
        )


def _mission_names(game: Game) -> list[str]:
    story, own = loaded.case(game), [draft.title for draft in drafts.of_kind(game, "mission")]
    return [*own, *(story.missions if story else ())]


MissionName = Annotated[str, Arg(suggest=_mission_names, option="mission")]


@move(
    "handler offer",
    by="gm",
    when=lambda game: in_field(game) and _mission_names(game) and not loaded.progress(game).deals,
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
    titles = {fold(title): title for title in _story(game).missions}
    key = fold(name) if name else _next_mission(game, agent)
    if key is None:
        raise Refusal(
            f"{agent.codename} has had every mission of the case. Name one again, or use "
            "`/handler mission`."
        )
    mission = work.draw_up(game, agent, key)
    reply = offers.send(game, mission)
    return Notice(reply.text, plain(titles[key]), [("Solution", quote(mission.solution))])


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
    story = _story(game)
    if loaded.progress(game).dealt >= len(story.briefings):
        raise Refusal("No starter briefing is left. Write one with `/handler brief`.")
    return work.brief(game, agent, story)


@button("crosses.start-agent")
def _start(game: Game, agent_id: str) -> Notice:
    briefed = deal(game, agent_id)
    if _next_mission(game, game.need(Agent, agent_id)) or drafts.next_up(game, "mission"):
        return offer(game, agent_id)
    return Notice(f"{briefed.text} Give them work with `/handler offer` or `mission`.")


@button("crosses.offer-next")
def _offer_next(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    if game.first(Mission, lambda each: each.holder == agent.id and each.stage != "review"):
        raise Refusal(f"{agent.codename} has work already. `/handler offer` gives them more.")
    return offer(game, agent)


def _story(game: Game) -> Case:
    if story := loaded.case(game):
        return story
    raise Refusal(
        "Nothing is left to hand out. Load the starter campaign first, with `/handler starter`, "
        "or write your own with `/handler drafts`."
    )


def _next_mission(game: Game, agent: Agent) -> str | None:
    return work.next_main(game, agent) or work.next_side_job(game, agent)


def waits(game: Game) -> list[Wait]:
    if loaded.progress(game).deals or game.campaign.run_by_bot:
        return []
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
    return drafts.has_briefed(game, sheet) or bool(loaded.case(game) or game.peek(Draft))


def _wait(game: Game, agent: Agent, sheet: SpySheet) -> Wait:
    is_briefed = drafts.has_briefed(game, sheet)
    dealt = [] if is_briefed else next_steps(game, agent)
    has_more = drafts.next_up(game, "mission") or _next_mission(game, agent)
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
    duty = game.get(Duty, agent_id) or game.add(Duty(id=agent_id))
    duty.on_call = False
    game.skip_log()
    return Notice(f"{name} stays off the desk until you next offer them a mission.")
