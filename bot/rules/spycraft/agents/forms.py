"""Entering a sheet, by form or by file, and the choices that a sheet leaves open."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace

from bot.api import Agent, Button, Form, Game, Notice, Option, Question, Refusal, Slow, button
from bot.api import declare, roster, series
from bot.api import count, echo, fold, move, pick, plain, reading, shorten, shown, tidy
from bot.rules.spycraft.agents import entries, showing, spreadsheet
from bot.rules.spycraft.agents.entries import Entry
from bot.rules.spycraft.combat.fights import show_change
from bot.rules.spycraft.rolls import pools, running
from bot.rules.spycraft.sheet import AgentSheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, NewName, among

_FIGURE = re.compile(r"([^:=\d]+(?=[:=])|[^:=\d+-]+(?=[\d+-]))[:= ]*(.*)")
# A heading, and below it a list with one thing on each line.
_LIST = re.compile(r":[ \t]*((?:\n[^:=\d\n]+(?=\n|$))+)")
_SKILL = re.compile(
    r"([^:=,\d(*+-]+?)[:=, ]*+(\d++)?(?: ranks?)?[, ]*+([+-] ?\d++)?[, ]*+(\*|\bclass\b)?"
    r" ?(?:\((.*)\))? ?(\*|\bclass\b)?[.,;]?",
    re.IGNORECASE,
)
# Between two entries on one line: "Computers 6, Notice 4".
_NEXT_ENTRY = re.compile(
    r"[,;] ?(?=[a-z][a-z ]{1,20}[:= ]{0,3}[+-]?\d)(?![^(\n]*\))", re.IGNORECASE
)
_MODIFIER = re.compile(r"\([^()]*\)|[+-] ?\d\b")  # beside a score: "14 (+2)"
_LONGEST_LINE = 2500
_SCORES_HINT = "Six scores, in this order or with labels"
_FIGURES_HINT = "As on your paper sheet. Leave Wounds, Melee and Ranged empty, and I work them out."
_SKILLS_HINT = "One a line: Computers 6 +9 class (focus). That is ranks, whole bonus, class skill."
_TRAINING = "Training, contacts and anything else"
_TRAINING_HINT = (
    "Lists take commas, and a contact a grade: “Marta 2”. Add lines such as “Feats: …”."
)
GEAR = declare("spycraft.gear-moves")


@move(
    "spycraft sheet",
    by="agent",
    when=lambda game: not (own_sheet(game).class_name or game.me.is_npc),
    call="spycraft.sheet-form",
    label="Enter my sheet",
    rank=1,
)
def open_form(game: Game) -> Form:
    """Enter or edit your agent in a form"""
    return form_of(game, own_sheet(game))


def form_of(game: Game, sheet: AgentSheet) -> Form:
    tables = SpycraftTables.of(game)
    listed = {entry.field: entry for entry in entries.listed(tables, sheet)}
    del listed["Class"]
    scores = " ".join(listed.pop(name.capitalize()).value for name in ATTRIBUTES)
    lines = [line for name in tables.skills if (line := _skill_line(listed.pop(name)))]
    numbers = [f"{name}: {listed.pop(name).value}" for name in entries.NUMBERS if name in listed]
    rest = [f"{name}: {entry.value}" for name, entry in listed.items()]
    classes = [Option(name, name, chosen=name == sheet.class_name) for name in tables.classes]
    questions = [
        Question("class", "Class", options=classes, required=not game.me.is_npc),
        Question("attributes", "Str Dex Con Int Wis Cha", _SCORES_HINT, scores, limit=200),
        Question("figures", "Figures", _FIGURES_HINT, "\n".join(numbers), long=True),
        Question("skills", "Skills", _SKILLS_HINT, "\n".join(lines), required=False, long=True),
        Question("training", _TRAINING, _TRAINING_HINT, "\n".join(rest), required=False, long=True),
    ]
    send = shown.bind(_submit.of(), _as_entered(game))
    return Form(f"{game.me.codename}'s sheet", questions, send)


def _as_entered(game: Game) -> Notice:
    """What the form would write over. A wound or a spent die is no part of it."""
    return Notice(as_entered(SpycraftTables.of(game), own_sheet(game)))


def as_entered(tables: SpycraftTables, sheet: AgentSheet) -> str:
    # Not `repr`, which spells out the authors' marks, so that a stamp would count hidden actions.
    return "\n".join("\t".join(astuple(each)) for each in entries.listed(tables, sheet))


def _skill_line(entry: Entry) -> str:
    parts = [
        entry.bonus and f"{int(entry.bonus):+}",
        entry.class_skill and "class",
        entry.focuses and f"({entry.focuses})",
    ]
    line = " ".join(filter(None, [entry.field, entry.value or "0", *parts]))
    return line if entry.value or any(parts) else ""


def _lines(
    typed: str, shape: re.Pattern[str], example: str, problems: list[str]
) -> Iterator[re.Match[str]]:
    for line in filter(None, map(tidy, typed.splitlines())):
        if len(line) <= _LONGEST_LINE and (match := shape.fullmatch(line)):
            yield match
        else:
            problems.append(f"I cannot read {echo(line)}. Write one a line, such as `{example}`.")


def _on_one_line(listed: re.Match[str]) -> str:
    return ": " + ", ".join(
        filter(None, (line.strip("•*-– \t") for line in listed[1].splitlines()))
    )


def _scores(typed: str, problems: list[str]) -> list[Entry]:
    """By their labels if they have any, and otherwise in the book's order."""
    text = tidy(typed).lower()
    scores = re.findall(r"\d+", text)
    if len(scores) > len(ATTRIBUTES):
        scores = re.findall(r"\d+", _MODIFIER.sub(" ", text))
    labels = [word for word in re.findall(r"[^\W\d_]+", text) if word != "and"]
    named = [next((a for a in ATTRIBUTES if a.startswith(word)), "") for word in labels]
    if len(scores) != len(ATTRIBUTES):
        problems.append("Give six scores: with labels, or in the order Str Dex Con Int Wis Cha.")
    elif labels and sorted(named) != sorted(ATTRIBUTES):
        problems.append("Label each score once, as Str, Dex, Con, Int, Wis or Cha, or label none.")
    else:
        return [Entry(*pair) for pair in zip(named or ATTRIBUTES, scores, strict=True)]
    return []


@button("spycraft.sheet-submit")
def _submit(game: Game) -> Notice:
    shown.check(game, show(game, game.me), _as_entered(game))
    problems: list[str] = []
    typed = game.filled.text
    given = [Entry("Class", typed("class")), *_scores(typed("attributes"), problems)]
    for text, example in (
        (_NEXT_ENTRY.sub("\n", typed("figures")), "Defense: 14"),
        (_LIST.sub(_on_one_line, typed("training")), "Proficiencies: handgun, edged"),
    ):
        given += [Entry(m[1], m[2]) for m in _lines(text, _FIGURE, example, problems)]
    ranks = _NEXT_ENTRY.sub("\n", typed("skills"))
    given += [
        Entry(m[1], m[2] or "", m[3] or "", "yes" if m[4] or m[6] else "", m[5] or "")
        for m in _lines(ranks, _SKILL, "Computers 6 +9 class", problems)
    ]
    return save(game, given, problems)


def template(game: Game) -> Slow:
    """Their sheet as it stands, to fill in."""
    sheet = sheet_of(game, game.agent.id) if game.agent else AgentSheet()
    rows = list(entries.listed(SpycraftTables.of(game), sheet))
    text = (
        "Fill in either file, and attach it to `/spycraft spreadsheet`. A skill's Value is its "
        "ranks. Its Bonus is the whole bonus: leave that empty for ranks plus attribute."
    )
    return Slow(lambda: Notice(text, "Your sheet as a spreadsheet", files=spreadsheet.write(rows)))


def load(game: Game, upload: spreadsheet.Upload) -> Notice:
    """A file that is not Unicode does not say what its letters are, so its sender checks them."""
    cells = (tidy(cell) for e in upload.entries for cell in (e.field, e.value, e.focuses))
    doubtful = [cell for cell in dict.fromkeys(cells) if upload.is_guessed and not cell.isascii()]
    if not doubtful:
        return save(game, upload.entries)
    note = (
        "That file is not Unicode, so I had to guess its letters. I read: "
        f"{plain(shorten('; '.join(doubtful), 900))}\n"
        f"If that is wrong, send it again. {reading.SAVE_AS_UTF8}"
    )
    try:
        saved = save(game, upload.entries)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\n\n{note}") from None
    return replace(saved, text=f"{note}\n\n{saved.text}")


def save(game: Game, given: list[Entry], problems: Sequence[str] = ()) -> Notice:
    tables, old = SpycraftTables.of(game), own_sheet(game)
    classes = [entry.value.strip() for entry in given if fold(entry.field) == "class"]
    if not (any(classes or [old.class_name]) or game.me.is_npc):
        problems = ["Give your Class.", *problems]
    sheet = entries.applied(tables, old, given, problems)
    _sign(game, sheet, old)
    pools.deal_anew(game, old, sheet)
    game.add(sheet)
    show_change(game, sheet.id)
    running.recount(game)
    saved = show(game, game.me)
    if new := [plain(label) for label in sheet.notes if label not in old.notes]:
        kept = f"I kept these as notes, which change no roll: {series(new)}."
        return replace(saved, text=f"{kept}\n\n{saved.text}")
    return saved


def _sign(game: Game, sheet: AgentSheet, old: AgentSheet) -> None:
    """Words that come back unchanged keep their author."""

    def signed(names: Iterable[str], before: Iterable[str]) -> list[str]:
        kept = {tidy(name): name for name in before}
        return [kept.get(tidy(name)) or game.sign(name) for name in names]

    sheet.languages = signed(sheet.languages, old.languages)
    sheet.focuses = {key: signed(each, old.focuses_in(key)) for key, each in sheet.focuses.items()}
    names = signed(sheet.contacts, old.contacts)
    sheet.contacts = dict(zip(names, sheet.contacts.values(), strict=True))
    labels, texts = signed(sheet.notes, old.notes), signed(sheet.notes.values(), old.notes.values())
    sheet.notes = dict(zip(labels, texts, strict=True))


def show(game: Game, agent: Agent) -> Notice:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    options = [] if sheet.specialty_gear(tables) else sheet.agent_class(tables).specialties
    whole, is_player = showing.whole(game, agent), not agent.is_npc
    beside = {
        whole.title: [Button("Edit sheet", open_form.of())],
        showing.SKILLS: [Button("Make a check", checking.open_form.of(), "primary")],
        "Languages": [learn.button("Choose a language")] * (is_player and _is_unchosen(sheet)),
        "Gear": [
            *(Button(f"Specialty: {each}", _specialize.of(each), "primary") for each in options),
            *[Button("Gear up", GEAR)] * is_player,
        ],
    }
    controls = [replace(each, beside=name) for name, own in beside.items() for each in own]
    return replace(whole, controls=controls, screen=roster.show_sheet.of())


@button("spycraft.specialize")
def _specialize(game: Game, choice: str) -> Notice:
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    if sheet.specialty_gear(tables):
        raise Refusal("Your specialty is already chosen.")
    options = {str(each): each for each in sheet.agent_class(tables).specialties}
    sheet.specialty = options[pick(choice, options, "specialty")]
    game.log(Notice(f"Chose {sheet.specialty} as their specialty gear."))
    return replace(show(game, game.me), in_place=True)


def _is_unchosen(sheet: AgentSheet) -> bool:
    return len(sheet.languages) < min(sheet.language_slots, 60)


def _has_a_language_left(game: Game) -> bool:
    return _is_unchosen(own_sheet(game))


@move("spycraft language", by="agent", when=_has_a_language_left)
def learn(game: Game, name: NewName) -> Notice:
    """Choose a language that your Cultures skill left open

    name: The language
    """
    sheet = own_sheet(game)
    if len(reading.items(name)) != 1:
        raise Refusal("Name one language at a time.")
    if among(name, sheet.languages):
        raise Refusal(f"You already speak {plain(name)}.")
    if not _has_a_language_left(game):
        raise Refusal(
            f"Your Cultures focuses and ranks give {count(sheet.language_slots, 'language')}, "
            "and none is left to choose."
        )
    sheet.languages.append(name)
    left = sheet.language_slots - len(sheet.languages)
    return Notice(f"You are fluent in **{plain(name)}**, with {left} more to choose.")
