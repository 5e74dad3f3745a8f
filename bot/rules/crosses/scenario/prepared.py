"""Crosses' part of a story file: a case, the database, and missions and briefings."""

from pydantic import Field

from bot.api import ONLY, Agent, Entity, Game, Model, Notice, Words, count, fold, plain, series
from bot.rules.crosses.cases import clock, loaded
from bot.rules.crosses.cases.loaded import NEXT, Kept
from bot.rules.crosses.cases.shape import (
    MOST_ENTRIES,
    MOST_KEYWORDS,
    Checked,
    Prose,
    Title,
    is_blank,
)
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.scenario import dealing, drafts
from bot.rules.crosses.scenario.drafts import MOST_DRAFTS, Draft, Text


class Filed(Model):
    title: Title
    keywords: tuple[Words, ...] = Field(default=(), max_length=MOST_KEYWORDS)
    text: Prose


class Prepared(Model):
    entries: list[Filed] = Field(default_factory=list, max_length=MOST_ENTRIES)
    drafts: list[Text] = Field(default_factory=list, max_length=MOST_DRAFTS)
    case: Checked | None = None


def save(game: Game) -> Prepared:
    """The loaded starter campaign's missions and briefings go too, as drafts."""
    kept = game.get(Kept, NEXT) or game.get(Kept, ONLY)
    its_own = {(each.title, each.text) for each in kept.case.entries} if kept else set()
    left = loaded.progress(game).estates
    filed = game.all(Entry, lambda e: (e.title, e.text) not in its_own and e.id not in left)
    entries = [
        Filed(title=e.title, keywords=e.keywords, text=e.text)
        for e in filed
        if not is_blank(e.title)
    ]
    own = [Text(**each.model_dump(include=set(Text.model_fields))) for each in game.all(Draft)]
    texts = [*own, *dealing.as_drafts(game)]
    if left_out := series(plain(each.title) for each in texts[MOST_DRAFTS:]):
        text = (
            f"It holds {MOST_DRAFTS} drafts, so these of the starter's are not in it: {left_out}."
        )
        game.tell_gms(Notice(text, "Left out of the story file"))
    return Prepared(entries=entries, drafts=texts[:MOST_DRAFTS], case=kept.case if kept else None)


def made_by_the_case(game: Game) -> list[Entity]:
    """A saved case makes its own cast and news when it begins."""
    kept = game.get(Kept, ONLY)
    if kept is None:
        return []
    cast = game.all(Agent, lambda each: each.id in loaded.progress(game).cast.values())
    return [*cast, *clock.waiting_news(game, kept.case)]


def load(game: Game, story: Prepared) -> str:
    known = {fold(entry.title) for entry in game.all(Entry)}
    entries = {fold(e.title): e for e in story.entries if fold(e.title) not in known}
    for entry in entries.values():
        database.store(game, Entry(**dict(entry)))
    added = [
        drafts.store(game, Draft(**dict(text)))
        for text in story.drafts
        if not drafts.called(game, text.kind, text.title)
    ]
    filed = count(len(entries), "database entry", "database entries")
    drafted = count(len(added), "draft")
    if not story.case:
        return f"{filed}, {drafted}"
    game.add(Kept(id=NEXT, case=story.case))
    case = f"the case {plain(story.case.title)}, which waits in `/play` under **The next case**"
    return ", ".join([*[filed] * bool(entries), *[drafted] * bool(added), case])
