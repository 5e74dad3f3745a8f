"""Loading the starter campaign from the tables, and handing it out."""

import hashlib

from pydantic import Field

from bot.rules.crosses.agents import briefing
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.scenario.story import Article, Story
from bot.rules.crosses.sheet import PAIRS, active_sheet, managed_agent
from bot.rules.crosses.tables import CrossesTables
from bot.rules.features import roster
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import count, plain, quote


class Progress(Entity):
    KIND = "crosses-starter"

    title: str = ""  # of the story that is loaded
    cast: dict[str, str] = Field(default_factory=dict)  # role to agent
    filed: dict[str, str] = Field(default_factory=dict)  # each entry's digest, by folded title
    dealt: int = 0
    offered: list[str] = Field(default_factory=list)


@button("crosses.starter")
def load(game: Game) -> Notice:
    game.require_gm()
    if story := _loaded(game):
        _set_up(game, story)
        return _guide(game, story)
    story = CrossesTables.of(game).starter
    if story is None:
        raise Refusal("Your tables have no `[starter]` section. Add one with `/campaign tables`.")
    progress = game.one(Progress)
    progress.title, progress.cast, progress.dealt, progress.offered = story.title, {}, 0, []
    _set_up(game, story)
    game.announce(Notice(quote(story.opening), plain(story.title)))
    game.tell_gms(_guide(game, story))
    game.skip_log()
    entries = count(len(story.entries), "database entry", "database entries")
    text = f"Ready: {count(len(story.npcs), 'NPC')} and {entries}. Your guide is in the GM channel."
    return Notice(text, plain(story.title))


def follow_tables(game: Game) -> None:
    """A new version of the loaded story applies at once. Another story waits to be loaded."""
    if story := _loaded(game):
        _set_up(game, story)


def next_steps(game: Game, agent: Agent) -> list[Button]:
    deal = Button("Deal a briefing and a mission", _start.of(agent.id), "primary")
    return [deal] if _loaded(game) else []


def work_for(game: Game, agent: Agent, *, is_briefed: bool) -> list[Button]:
    """What the story still holds for an agent without a mission."""
    story = _loaded(game)
    if story is None:
        return []
    if not is_briefed and _progress(game).dealt < len(story.briefings):
        return next_steps(game, agent)
    name = _next_mission(game, story)
    return [Button("Offer the next mission", _offer_next.of(agent.id), "primary")] if name else []


def is_loaded(game: Game) -> bool:
    return _loaded(game) is not None


def mission_names(game: Game) -> list[str]:
    game.require_gm()
    story = CrossesTables.of(game).starter
    return list(story.missions) if story else []


def offer(game: Game, codename: str, name: str | None) -> Notice:
    """Without a name, the first mission that nobody has been offered."""
    agent, _ = managed_agent(game, codename)
    story, progress = _story(game), game.one(Progress)
    name = pick(name, story.missions, "mission") if name else _next_mission(game, story)
    if name is None:
        raise Refusal("No starter mission is left. Name one again, or use `/handler mission`.")
    job = story.missions[name]
    mark = game.get(Agent, progress.cast.get(job.target, ""))
    target = mark.codename if mark and mark.in_play else None
    if name not in progress.offered:
        progress.offered.append(name)
    answer = f"{job.answer}\nLeads: {job.leads}" if job.leads else job.answer
    reply = offers.commission(
        game, agent.codename, job.question, job.reward, solution=answer, target=target
    )
    return Notice(reply.text, plain(name), [("Solution", quote(answer))])


def deal(game: Game, codename: str) -> Notice:
    agent, sheet = managed_agent(game, codename)
    story, progress = _story(game), game.one(Progress)
    if sheet.knows or sheet.motive:
        raise Refusal(f"{agent.codename} is already briefed. Change it with `/handler brief`.")
    if progress.dealt >= len(story.briefings):
        raise Refusal("No starter briefing is left. Write one with `/handler brief`.")
    dealt = story.briefings[progress.dealt]
    progress.dealt += 1
    briefing.send(game, agent, dealt.knows, dealt.motive, dealt.sensitive)
    return Notice(f"{agent.codename} is briefed.")


@button("crosses.start-agent")
def _start(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent, story = game.need(Agent, agent_id), _story(game)
    active_sheet(game, agent)
    briefed = deal(game, agent.codename)
    name = _next_mission(game, story)
    if name is None or story.missions[name].target:  # the finale is no first job
        return Notice(f"{briefed.text} Give them work with `/handler offer` or `mission`.")
    return offer(game, agent.codename, name)


@button("crosses.offer-next")
def _offer_next(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    if game.first(Mission, lambda each: each.holder == agent.id and each.stage != "review"):
        raise Refusal(f"{agent.codename} has work already. `/handler offer` gives them more.")
    return offer(game, agent.codename, None)


def _progress(game: Game) -> Progress:
    """Only to look at."""
    return game.peek_at(Progress, ONLY) or Progress()


def _loaded(game: Game) -> Story | None:
    story = CrossesTables.of(game).starter
    return story if story and story.title == _progress(game).title else None


def _story(game: Game) -> Story:
    if story := _loaded(game):
        return story
    raise Refusal("Load the starter campaign first, with `/handler starter`.")


def _set_up(game: Game, story: Story) -> None:
    """The shipped file is public, so the NPCs' codenames and pairs are drawn afresh."""
    progress = game.one(Progress)
    _file_entries(game, progress, story)
    for role in [role for role in story.npcs if role not in progress.cast]:
        free = [name for name in story.codenames if not game.named(name)]
        npc = roster.add_npc(game, game.dice.choice(free) if free else role)
        sheet = story.npcs[role]
        pairs = (f"{name}_pair" for name in PAIRS.values())
        drawn = {key: game.dice.roll(5) - 1 for key in pairs if key not in sheet.model_fields_set}
        game.add(sheet.model_copy(update={"id": npc.id, "approved": True, **drawn}, deep=True))
        progress.cast[role] = npc.id


def _file_entries(game: Game, progress: Progress, story: Story) -> None:
    """Only what changed in the file changes in the database, so the GM's other edits stay."""
    articles = {fold(article.title): article for article in story.entries}
    before, after = progress.filed, {key: _digest(each) for key, each in articles.items()}
    if before == after:
        return
    present = {fold(entry.title): entry for entry in game.all(Entry)}
    for key, digest in before.items():
        if digest != after.get(key) and key in present:
            game.remove(present.pop(key))
    for key, article in articles.items():
        if before.get(key) != after[key] and key not in present:
            database.store(game, Entry(**dict(article)))
    progress.filed = after


def _digest(article: Article) -> str:
    return hashlib.sha256(article.model_dump_json().encode()).hexdigest()[:16]


def _next_mission(game: Game, story: Story) -> str | None:
    offered = _progress(game).offered
    return next((name for name in story.missions if name not in offered), None)


def _guide(game: Game, story: Story) -> Notice:
    progress = game.one(Progress)
    cast = [
        (f"{game.name_of(progress.cast[role])}, the {role}", quote(sheet.knows) or "Yours to play.")
        for role, sheet in story.npcs.items()
    ]
    offered = dict.fromkeys(progress.offered, " (offered)")
    jobs = (
        f"{n}. **{plain(name)}**{offered.get(name, '')}: {plain(job.question)}"
        for n, (name, job) in enumerate(story.missions.items(), 1)
    )
    steps = (
        "As you approve each agent, press **Deal a briefing and a mission**. `/handler deal` and "
        "`/handler offer` do the same later. Mail for the NPCs arrives here: press **Reply** to "
        "answer as them, and make people pay for what they learn. `/campaign tables` edits the "
        "missions, briefings and database in bulk."
    )
    fields = [*cast, ("Missions", "\n".join(jobs) or "None."), ("What to do", steps)]
    return Notice(quote(story.truth), f"{plain(story.title)}: for the GM", fields)
