"""The database, which the GM fills and anyone with a computer searches."""

from dataclasses import replace
from typing import Annotated

from bot.api import PREPARATION, Arg, Button, Form, Game, Notice, Record, Refusal, Reply, Words
from bot.api import button, casebook, count, fold, move, one_line, plain, quote, reading, shown
from bot.api import written
from bot.rules.crosses import happenings
from bot.rules.crosses.cases import leads, loaded
from bot.rules.crosses.cases.shape import LONGEST_TITLE, MOST_ENTRIES, MOST_KEYWORDS
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.intelligence import matching, taps
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import INTELLIGENCE
from bot.rules.crosses.sheet import Line, own_sheet

_MOST_RESULTS = 3
_LINES_SHOWN = 40


class Entry(Record):
    KIND = "crosses-entry"
    title: Words = ""
    keywords: tuple[Words, ...] = ()
    text: Words = ""

    def score(self, query: matching.Query) -> int:
        """The whole title counts most, then the keywords, then the title's words."""
        keywords = sum(map(query.asks_for, self.keywords))
        return 10_000 * query.asks_for(self.title) + 100 * keywords + query.words_of(self.title)


def _has_computer(game: Game) -> None:
    if not own_sheet(game).items.computer:
        raise Refusal("You need a computer to search the database. See `/spy shop`.")


@move("spy search", by="agent", needs=_has_computer, floods=True, label="Search", rank=20)
def search(game: Game, query: Line) -> Notice:
    """Search the database with your computer

    query: A name, a place or a thing
    """
    sought = matching.Query(query)
    scored = [(entry.score(sought), entry) for entry in game.all(Entry)]
    found = [entry for score, entry in sorted(scored, key=lambda each: -each[0]) if score]
    found = [each for each in found if fold(each.title) == fold(query)] or found
    overheard = game.add(reports.Search(sender=game.me.id, text=query))
    assignments.note_errand(game, f"searched for “{query}”")
    for owner in taps.bugged_by(game, query):
        if owner is not game.me:
            title = f"Personal file bug: {game.me.codename} searched the database"
            report = reports.report_button(overheard, owner)
            game.tell(owner, Notice(quote(query), title, controls=[report], cover=INTELLIGENCE))
    text = "" if found else "No record matches. Try a name, a place or a thing."
    if len(found) > _MOST_RESULTS:
        text = f"The closest {_MOST_RESULTS} records. A narrower search may find others."
    records = [(plain(entry.title), quote(entry.text)) for entry in found[:_MOST_RESULTS]]
    for entry in found[:_MOST_RESULTS]:
        _take_in(game, entry)
    game.emit(happenings.Searched(query))
    happenings.spend_move(game)
    return Notice(text, f"Database: {plain(query)}", records, leads.buttons(game, game.me))


def _take_in(game: Game, entry: Entry) -> None:
    case = loaded.case(game)
    about = [name for each in case.evidence_in(entry.text) for name in each.about] if case else []
    if not game.me.is_npc:
        casebook.learn(game, game.me, entry.title, quote(entry.text), "The database", about)
    game.emit(happenings.Read(game.me, entry.text, is_filed=True))


def _titles(game: Game) -> list[str]:
    return sorted((entry.title for entry in game.all(Entry)), key=fold)


Titled = Annotated[str, Arg(suggest=_titles)]
Text = Annotated[str, Arg.prose(1500)]


@move("handler database", by="gm", label="Database", rank=19, asks=["~title"])
def manage(
    game: Game, title: Titled = "", text: Text = "", keywords: Annotated[str, Arg(200)] = ""
) -> Reply:
    """List, add, edit or delete database entries

    title: The entry to open, or to write
    text: What a searcher reads
    keywords: With commas between; they find it, as the words of its title do
    """
    known, entry = _titles(game), game.first(Entry, lambda each: fold(each.title) == fold(title))
    if text or keywords:
        entry = entry or Entry()
        title = game.sign(written(one_line(title), "The title", LONGEST_TITLE), entry.title)
        text = written(text or entry.text, "The entry")
        return _edit.rule(game, entry, title=title, keywords=keywords or None, text=text)
    if entry:
        return _card(entry)
    if title:
        form = _edit.of().run(game)
        assert isinstance(form, Form)
        first, *rest = form.questions
        return replace(form, questions=[replace(first, default=title), *rest])
    lines = [f"• {plain(each)}" for each in known[:_LINES_SHOWN]]
    lines += [f"…and {len(known) - _LINES_SHOWN} more."] if len(known) > _LINES_SHOWN else []
    lines.append("\nOpen one with `/handler database title`." if known else "It is empty.")
    return Notice("\n".join(lines), count(len(known), "entry", "entries"), controls=[_ADD])


def store(game: Game, entry: Entry) -> Entry:
    title = fold(entry.title)
    if not title or game.first(Entry, lambda e: e is not entry and fold(e.title) == title):
        raise Refusal("An entry needs a title that no other entry has.")
    if not entry.id and len(game.all(Entry)) >= MOST_ENTRIES:
        raise Refusal(f"The database holds {MOST_ENTRIES} entries at most. Delete one first.")
    if len(entry.keywords) > MOST_KEYWORDS:
        raise Refusal(f"An entry has {MOST_KEYWORDS} keywords at most.")
    return game.add(entry)


def _as_written(_game: Game, entry: Entry | None = None) -> dict[str, str]:
    return {**vars(entry), "keywords": ", ".join(entry.keywords)} if entry else {}


@move("crosses.edit-entry", by="gm", title=lambda *_: "Database entry", shows=_as_written)
def _edit(
    game: Game,
    entry: Annotated[Entry, Arg.stored(Entry)] | None = None,
    *,
    title: Annotated[str, Arg.line(LONGEST_TITLE)],
    keywords: Annotated[str, Arg(300, one_line=True)] | None = "",  # None leaves them alone
    text: Text,
) -> Notice:
    """Write a database entry

    title: Its words find the entry
    keywords: With commas between. They find the entry, as the words of its title do.
    text (What a searcher reads): The whole record
    """
    entry = entry or Entry()
    if keywords is not None:
        before = {fold(word): word for word in entry.keywords}  # each keeps its author
        typed = (written(word, "A keyword", LONGEST_TITLE) for word in reading.items(keywords))
        entry.keywords = tuple(game.sign(word, before.get(fold(word), "")) for word in typed)
    entry.title, entry.text = title, text
    game.topics.add(PREPARATION)
    return _card(store(game, entry))


_ADD = _edit.button("Add an entry", style="primary")


@button("crosses.delete-entry")
def _delete(game: Game, entry_id: str) -> Notice:
    game.require_gm()
    entry = game.need(Entry, entry_id)
    shown.check(game, _card(entry))
    game.remove(entry)
    return Notice(quote(entry.text), f"Deleted: {plain(entry.title)}", in_place=True)


def _card(entry: Entry) -> Notice:
    fields = [("Keywords", plain(", ".join(entry.keywords)) or "Only the words of its title")]
    card = Notice(quote(entry.text), plain(entry.title), fields)
    delete = Button("Delete", shown.bind(_delete.of(entry.id), card), "danger")
    return replace(card, controls=[Button("Edit", _edit.of(entry.id)), delete, _ADD])
