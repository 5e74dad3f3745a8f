"""Loading the starter campaign from the tables."""

import hashlib

from pydantic import Field

from bot.api import ONLY, Agent, Entity, Game, Handout, Notice, Refusal, count, fold, folder, making
from bot.api import move, plain, quote, roster
from bot.rules.crosses.agents import arrivals
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.scenario.story import Article, Story
from bot.rules.crosses.sheet import PAIRS
from bot.rules.crosses.tables import CrossesSettings, CrossesTables


class Progress(Entity):
    KIND = "crosses-starter"

    title: str = ""  # of the story that is loaded
    cast: dict[str, str] = Field(default_factory=dict)  # role to agent
    filed: dict[str, str] = Field(default_factory=dict)  # each entry's digest, by folded title
    dealt: int = 0
    offered: list[str] = Field(default_factory=list)
    papers: list[str] = Field(default_factory=list)  # handouts that were made, by folded title


def in_tables(game: Game) -> Story | None:
    return CrossesTables.of(game).starter


@move("handler starter", by="gm", when=in_tables, call="crosses.starter")
def load(game: Game) -> Notice:
    """Load the starter campaign, or read its guide again"""
    if story := loaded(game):
        follow_tables(game)
        return _guide(game, story)
    story = in_tables(game)
    if story is None:
        raise Refusal("Your tables have no `[starter]` section. Add one with `/campaign tables`.")
    progress = game.one(Progress)
    progress.title, progress.cast, progress.dealt, progress.offered = story.title, {}, 0, []
    follow_tables(game)
    game.announce(Notice(quote(story.opening), plain(story.title)))
    game.tell_gms(_guide(game, story))
    game.skip_log()
    entries = count(len(story.entries), "database entry", "database entries")
    text = f"Ready: {count(len(story.npcs), 'NPC')} and {entries}. Your guide is in the GM channel."
    return Notice(text, plain(story.title))


def follow_tables(game: Game) -> None:
    """A new version of the loaded story applies at once. Another story waits to be loaded."""
    if story := loaded(game):
        _file_entries(game, game.one(Progress), story)
        _cast(game, story)
        _make_handouts(game, story)


def progress_of(game: Game) -> Progress:
    """Only to look at."""
    return game.peek_at(Progress, ONLY) or Progress()


def loaded(game: Game) -> Story | None:
    story = in_tables(game)
    return story if story and story.title == progress_of(game).title else None


def _cast(game: Game, story: Story) -> None:
    """The shipped file is public, so the NPCs' codenames and pairs are drawn afresh."""
    progress = game.one(Progress)
    for role in [role for role in story.npcs if role not in progress.cast]:
        free = [name for name in story.codenames if not game.named(name)]
        npc = roster.add_npc(game, game.dice.choice(free) if free else role)
        arrivals.queue(game, npc, game.one(CrossesSettings).arrival_gap, announced=True)
        sheet = story.npcs[role]
        pairs = (f"{name}_pair" for name in PAIRS.values())
        drawn = {key: game.dice.roll(5) - 1 for key in pairs if key not in sheet.model_fields_set}
        game.add(sheet.model_copy(update={"id": npc.id, "approved": True, **drawn}, deep=True))
        progress.cast[role] = npc.id


def _make_handouts(game: Game, story: Story) -> None:
    """Once each, so that the GM's edits and deletions stay."""
    progress = game.one(Progress)
    for clue in [each for each in story.handouts if fold(each.title) not in progress.papers]:
        progress.papers.append(fold(clue.title))
        if not making.original_called(game, clue.title):
            handout = game.add(Handout(title=clue.title, text=clue.text, unique=clue.unique))
            holder = game.get(Agent, progress.cast.get(clue.holder, ""))
            if holder and holder.in_play:
                folder.hand_out(game, handout, [holder])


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
        "answer as them, and make people pay for what they learn. The news starts with the "
        "first briefing: see `/gm announcements` and `/handout list`. `/campaign tables` edits the "
        "missions, briefings and database in bulk."
    )
    fields = [*cast, ("Missions", "\n".join(jobs) or "None."), ("What to do", steps)]
    return Notice(quote(story.truth), f"{plain(story.title)}: for the GM", fields)
