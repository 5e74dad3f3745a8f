"""Putting a case into play: its cast, its database entries and its handouts."""

import hashlib
import json

from bot.api import ONLY, Agent, Game, Handout, Notice, Refusal, fold, folder, making
from bot.api import plain, quote, roster, unsigned
from bot.rules.crosses.agents import arrivals
from bot.rules.crosses.cases import clock, loaded
from bot.rules.crosses.cases.knowledge import Known
from bot.rules.crosses.cases.leads import Bargain
from bot.rules.crosses.cases.loaded import Kept, Progress
from bot.rules.crosses.cases.shape import Article, Case, tag
from bot.rules.crosses.happenings import Changed
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.intelligence.database import Entry
from bot.rules.crosses.missions import endings
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import PAIRS, SpySheet
from bot.rules.crosses.tables import CrossesSettings, CrossesTables


def install(game: Game, case: Case, *, deals: bool) -> None:
    """In place of any other. The tables' own goes on following the tables."""
    _clear_away(game)
    before = game.one(Progress)
    game.add(Progress(id=ONLY, order=before.order, filed=before.filed, deals=deals, is_custom=True))
    if case is loaded.starter(game):
        game.one(Progress).title, game.one(Progress).papers = case.title, before.papers
    else:
        game.add(Kept(id=ONLY, case=case))
    follow(game)
    game.announce(Notice(quote(case.opening), plain(case.title)))


def _clear_away(game: Game) -> None:
    old, kept = loaded.case(game), game.get(Kept, ONLY)
    if old is None:
        return
    clock.stop(game, old)
    for mission in game.all(Mission, lambda each: each.job):
        if kept or mission.main:
            endings.drop(game, mission, "The case is closed.")
        mission.job = ""
    for entity in (*game.all(Known), *game.all(Bargain)):
        game.remove(entity)
    for entry in game.all(Entry, lambda each: each.id in loaded.progress(game).estates):
        game.remove(entry)
    if kept:
        cast = [loaded.cast_as(game, role) for role in old.parts]
        game.remove(kept)
        for npc in filter(None, cast):
            roster.retire(game, npc, "left")


def follow(game: Game) -> None:
    """A new version of the case in play applies at once. Another starter waits to be loaded."""
    if case := loaded.case(game):
        progress, is_shipped = game.one(Progress), case is CrossesTables.shipped().starter
        if progress.is_custom or not is_shipped:  # a new release must not change a story in play
            _file_entries(game, progress, case)
        progress.is_custom = not is_shipped
        _cast(game, case)
        _make_handouts(game, case)
        game.emit(Changed())


def _cast(game: Game, case: Case) -> None:
    """A case may be public, so the NPCs' codenames and pairs are drawn afresh."""
    progress = game.one(Progress)
    for role in [role for role in case.npcs if role not in progress.cast]:
        npc = _npc_for(game, case, role)
        progress.cast[role] = npc.id
        arrivals.queue(game, npc, game.one(CrossesSettings).arrival_gap, announced=True)
        if loaded.is_overt(game, npc):
            arrivals.meet(game, npc.id)
        sheet = case.npcs[role]
        pairs = (f"{name}_pair" for name in PAIRS.values())
        drawn = {key: game.dice.roll(5) - 1 for key in pairs if not _is_given(sheet, key)}
        game.add(sheet.model_copy(update={"id": npc.id, "approved": True, **drawn}, deep=True))
    for fact in (each for each in case.facts if each.opens == "hack"):
        own = game.get(SpySheet, progress.cast.get(fact.holder, ""))
        if own and fact.text not in own.sensitive:
            own.sensitive.append(fact.text)


def _is_given(sheet: SpySheet, key: str) -> bool:
    """A case that has been stored has every field set."""
    is_stored = sheet.model_fields_set >= set(SpySheet.model_fields)
    return bool(getattr(sheet, key)) if is_stored else key in sheet.model_fields_set


def _npc_for(game: Game, case: Case, role: str) -> Agent:
    name = case.parts[role].name if role in case.parts else ""
    if not name:
        free = [each for each in case.codenames if not game.named(each)]
        name = game.dice.choice(free) if free else role
    namesake = game.named(name)
    if namesake is None:
        return roster.add_npc(game, name)
    if namesake.consented_at or namesake.id in loaded.progress(game).cast.values():
        raise Refusal(f"The case needs the name {plain(name)}, which is taken.")
    roster.revive(game, namesake)  # from an earlier case, or from its story file
    return namesake


def _make_handouts(game: Game, case: Case) -> None:
    """Once each, so that the GM's edits and deletions stay."""
    progress, is_kept = game.one(Progress), bool(game.peek_at(Kept, ONLY))
    for clue in [each for each in case.handouts if key_of(each.title) not in progress.papers]:
        progress.papers.append(key_of(clue.title))
        handout = making.original_called(game, clue.title)
        if is_kept or not handout:
            handout = handout or game.add(Handout(title=clue.title))
            handout.text, handout.unique = clue.text, clue.unique
            if holder := loaded.cast_as(game, clue.holder):
                folder.hand_out(game, handout, [holder])


def _file_entries(game: Game, progress: Progress, case: Case) -> None:
    """Only what changed in the case changes in the database, so the GM's other edits stay."""
    articles = {key_of(article.title): article for article in case.entries}
    before, after = progress.filed, {key: _digest(each) for key, each in articles.items()}
    if before == after:
        return
    stale = {key for key, digest in before.items() if digest != after.get(key)}
    for entry in game.all(Entry, lambda each: stale & {fold(each.title), tag(each.title)}):
        game.remove(entry)
    present = {fold(entry.title) for entry in game.all(Entry)}
    for key, each in articles.items():
        if before.get(key) != after[key] and fold(each.title) not in present:
            database.store(game, Entry(title=each.title, keywords=each.keywords, text=each.text))
    progress.filed = after


def key_of(title: str) -> str:
    """For `Progress`, which must not keep words that may have to be erased."""
    return fold(title) if title == unsigned(title) else tag(title)


def _digest(article: Article) -> str:
    filed = {"title": article.title, "keywords": article.keywords, "text": article.text}
    whole = json.dumps(filed, ensure_ascii=False, separators=(",", ":"))
    return hashlib.sha256(whole.encode()).hexdigest()[:16]
