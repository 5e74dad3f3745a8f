"""The database, which the GM fills and anyone with a computer searches."""

from dataclasses import replace

from bot.api import PREPARATION, Button, Form, Game, Notice, Question, Record, Refusal, Words
from bot.api import button, count, fold, one_line, pick, plain, quote, reading, shown, written
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.intelligence import matching, taps
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import INTELLIGENCE
from bot.rules.crosses.scenario.story import LONGEST_TITLE, MOST_ENTRIES, MOST_KEYWORDS
from bot.rules.crosses.sheet import own_sheet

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


def search(game: Game, query: str) -> Notice:
    searcher = game.me
    if not own_sheet(game).items.computer:
        raise Refusal("You need a computer to search the database. See `/spy shop`.")
    query = game.sign(written(query, "The search"))
    game.can_flood = True
    sought = matching.Query(query)
    scored = [(entry.score(sought), entry) for entry in game.all(Entry)]
    found = [entry for score, entry in sorted(scored, key=lambda each: -each[0]) if score]
    overheard = game.add(reports.Search(sender=searcher.id, text=query))
    assignments.note_errand(game, f"searched for “{query}”")
    for owner in taps.bugged_by(game, query):
        if owner is not searcher:
            title = f"Personal file bug: {searcher.codename} searched the database"
            report = reports.report_button(overheard, owner)
            game.tell(owner, Notice(quote(query), title, controls=[report], cover=INTELLIGENCE))
    text = "" if found else "No record matches. Try a name, a place or a thing."
    if len(found) > _MOST_RESULTS:
        text = f"The closest {_MOST_RESULTS} records. A narrower search may find others."
    records = [(plain(entry.title), quote(entry.text)) for entry in found[:_MOST_RESULTS]]
    return Notice(text, f"Database: {plain(query)}", records)


def titles(game: Game) -> list[str]:
    game.require_gm()
    return sorted((entry.title for entry in game.all(Entry)), key=fold)


def browse(game: Game, title: str | None) -> Notice:
    known = titles(game)
    add = Button("Add an entry", edit.of(""), "primary")
    if title:
        wanted = pick(title, known, "entry")
        return _card(game.all(Entry, lambda entry: fold(entry.title) == fold(wanted))[0])
    lines = [f"• {plain(each)}" for each in known[:_LINES_SHOWN]]
    lines += [f"…and {len(known) - _LINES_SHOWN} more."] if len(known) > _LINES_SHOWN else []
    lines.append("\nOpen one with `/handler database title`." if known else "It is empty.")
    return Notice("\n".join(lines), count(len(known), "entry", "entries"), controls=[add])


def write(game: Game, title: str | None, text: str | None, keywords: str | None) -> Notice:
    """Add an entry, or change the one with that title."""
    game.require_gm()
    title = written(title or "", "The title")
    entry = game.first(Entry, lambda each: fold(each.title) == fold(title)) or Entry()
    return _rewrite(game, entry, title, keywords, text or entry.text)


def store(game: Game, entry: Entry) -> Entry:
    title = fold(entry.title)
    if not title or game.first(Entry, lambda e: e is not entry and fold(e.title) == title):
        raise Refusal("An entry needs a title that no other entry has.")
    if not entry.id and len(game.all(Entry)) >= MOST_ENTRIES:
        raise Refusal(f"The database holds {MOST_ENTRIES} entries at most. Delete one first.")
    if len(entry.keywords) > MOST_KEYWORDS:
        raise Refusal(f"An entry has {MOST_KEYWORDS} keywords at most.")
    return game.add(entry)


@button("crosses.edit-entry")
def edit(game: Game, entry_id: str) -> Form:
    game.require_gm()
    entry = game.need(Entry, entry_id) if entry_id else Entry()
    hint = "With commas between. They find the entry, as the words of its title do."
    questions = [
        Question("title", "Title", default=entry.title, limit=LONGEST_TITLE),
        Question("keywords", "Keywords", hint, ", ".join(entry.keywords), False, limit=300),
        Question("text", "What a searcher reads", default=entry.text, long=True, limit=1500),
    ]
    return Form("Database entry", questions, _save.of(entry_id))


@button("crosses.save-entry")
def _save(game: Game, entry_id: str) -> Notice:
    game.require_gm()
    entry, text = game.need(Entry, entry_id) if entry_id else Entry(), game.filled.text
    return _rewrite(game, entry, text("title"), text("keywords"), text("text"))


def _rewrite(game: Game, entry: Entry, title: str, keywords: str | None, text: str) -> Notice:
    before = {fold(word): word for word in entry.keywords}
    entry.title = game.sign(written(one_line(title), "The title", LONGEST_TITLE), was=entry.title)
    if keywords is not None:
        listed = (written(word, "A keyword", LONGEST_TITLE) for word in reading.items(keywords))
        entry.keywords = tuple(game.sign(word, was=before.get(fold(word), "")) for word in listed)
    entry.text = game.sign(written(text, "The entry"), was=entry.text)
    game.topics.add(PREPARATION)
    return _card(store(game, entry))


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
    controls = [
        Button("Edit", edit.of(entry.id)),
        Button("Delete", shown.bind(_delete.of(entry.id), card), "danger"),
        Button("Add an entry", edit.of(""), "primary"),
    ]
    return replace(card, controls=controls)
