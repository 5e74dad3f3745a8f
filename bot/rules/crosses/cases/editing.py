"""Changing any part of a case through forms."""

from itertools import count
from typing import Any

from pydantic import ValidationError

from bot.api import ONLY, PREPARATION, Button, Form, Game, Item, Notice, Refusal
from bot.api import (
    button,
    events,
    roster,
    plain,
    quote,
    screen,
    shorten,
    shown,
    unsigned,
)
from bot.rules.crosses.cases import fields, loaded, wording
from bot.rules.crosses.cases.fields import SECTIONS
from bot.rules.crosses.cases.loaded import NEXT, Kept, Progress
from bot.rules.crosses.cases.shape import Case, checked
from bot.rules.crosses.scenario import starter

_A_FORM = 5
_GIST = ("text", "question", "knows", "motive", "about")


def case_in(game: Game, slot: str) -> Case:
    game.require_gm("read the case")
    kept = game.peek_at(Kept, NEXT)
    case = (kept.case if kept else None) if slot == NEXT else loaded.case(game)
    if case is None:
        raise Refusal("That case has begun, or is gone. `/play` has the one in play.")
    return case


def _rows(values: dict[str, Any], key: str) -> list[dict[str, Any]]:
    if key not in SECTIONS:
        raise Refusal("That is no part of a case.")
    found = values if key == "story" else values[key]
    return [found] if key == "story" else list(found.values()) if isinstance(found, dict) else found


def _row(values: dict[str, Any], key: str, number: int) -> dict[str, Any]:
    rows = _rows(values, key)
    if not 0 <= number < len(rows):
        raise Refusal("That is no longer in the case.")
    return rows[number]


def _heading(values: dict[str, Any], key: str, number: int) -> str:
    row = _row(values, key, number)
    own = list(values[key])[number] if key in ("parts", "missions") else row.get("title")
    own = fields.called(values, own) if own and key == "parts" else own
    return plain(own or f"{SECTIONS[key].name} {number + 1}")


@button("crosses.case-section")
def show_all(game: Game, slot: str, key: str) -> Notice:
    values = case_in(game, slot).model_dump()
    if key == "story":
        return show_one(game, slot, key, 0)
    items = [
        Item(
            _heading(values, key, number),
            quote(shorten(next((row[e] for e in _GIST if row.get(e)), ""), 200)),
            [Button("Open", show_one.of(slot, key, number))],
        )
        for number, row in enumerate(_rows(values, key))
    ]
    add = Button("Add", _ask.of(slot, key, -1, 0), "primary")
    return screen(show_all.of(slot, key), SECTIONS[key].name, "", items, first=[add])


@button("crosses.case-item")
def show_one(game: Game, slot: str, key: str, number: int) -> Notice:
    values = case_in(game, slot).model_dump()
    row, labels = _row(values, key, number), SECTIONS[key].fields
    texts = ((label, fields.as_typed(row[field])) for field, label in labels.items())
    items = [Item(label.partition(" (")[0], quote(text)) for label, text in texts if text]
    names = ("Edit", "Edit more", "Edit the rest")[: -(-len(labels) // _A_FORM)]
    calls = [_ask.of(slot, key, number, page) for page in range(len(names))]
    if SECTIONS[key].new is not None:
        names, calls = (*names, "Delete"), [*calls, _delete.of(slot, key, number)]
    controls = [
        Button(name, shown.bind(call, _look(row))) for name, call in zip(names, calls, strict=True)
    ]
    return screen(
        show_one.of(slot, key, number), _heading(values, key, number), "", items, controls
    )


def _look(row: dict[str, Any]) -> Notice:
    return Notice(str(row))


def _page(key: str, page: int) -> list[str]:
    return list(SECTIONS[key].fields)[page * _A_FORM : (page + 1) * _A_FORM]


def _as_shown(
    game: Game, slot: str, key: str, number: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The case's values, and that row of them. A new row is added to them."""
    values = case_in(game, slot).model_dump()
    _rows(values, key)
    if number >= 0:
        shown.check(game, show_one(game, slot, key, number), _look(_row(values, key, number)))
        return values, _row(values, key, number)
    row = dict(SECTIONS[key].new or {})
    if key in ("parts", "missions"):
        stem, taken = (
            "npc" if key == "parts" else "Mission",
            {*values[key], *values["npcs"], *loaded.progress(game).cast},
        )
        name = next(e for n in count(len(values[key]) + 1) if (e := f"{stem} {n}") not in taken)
        values[key][name] = row
        values["npcs"] |= (
            {name: wording.table("levels")["sheets"]["witness"]} if stem == "npc" else {}
        )
    elif key != "story":
        values[key].append(row)
    return values, row


@button("crosses.case-form")
def _ask(game: Game, slot: str, key: str, number: int, page: int) -> Form:
    values, row = _as_shown(game, slot, key, number)
    questions = [
        fields.question(values, key, field, row.get(field, "")) for field in _page(key, page)
    ]
    if not questions:
        raise Refusal("That is no part of a case.")
    send = _save.of(slot, key, number, page)
    return Form(
        SECTIONS[key].name, questions, shown.bind(send, _look(row)) if number >= 0 else send
    )


@button("crosses.case-save")
def _save(game: Game, slot: str, key: str, number: int, page: int) -> Notice:
    values, row = _as_shown(game, slot, key, number)
    for field in _page(key, page):
        typed, was = game.filled.text(field), row.get(field, "")
        if unsigned(fields.as_typed(was)).strip() != typed:  # or it keeps its author
            row[field] = fields.read(game, values, key, field, typed, was)
    _keep(game, slot, values)
    return show_one(game, slot, key, number if number >= 0 else len(_rows(values, key)) - 1)


@button("crosses.case-delete")
def _delete(game: Game, slot: str, key: str, number: int) -> Notice:
    values, row = _as_shown(game, slot, key, max(number, 0))
    if key == "story":
        raise Refusal("A case needs its story.")
    if isinstance(values[key], dict):
        name = list(values[key])[max(number, 0)]
        del values[key][name]
        values["npcs"] = {k: v for k, v in values["npcs"].items() if (key, k) != ("parts", name)}
    else:
        values[key].remove(row)
    _keep(game, slot, values)
    return show_all(game, slot, key)


def _keep(game: Game, slot: str, values: dict[str, Any]) -> None:
    try:
        case = checked(Case.model_validate(values))
    except ValidationError as error:
        raise Refusal(" ".join(fields.problems(error))) from None
    except ValueError as error:
        raise Refusal(f"That would break the case: {plain(str(error))}.") from None
    game.topics.add(PREPARATION)
    game.skip_log()
    old = case_in(game, slot)
    game.add(Kept(id=NEXT if slot == NEXT else ONLY, case=case))
    if slot != NEXT:
        progress = game.one(Progress)
        changed = {starter.key_of(each.title) for each in case.handouts if each not in old.handouts}
        progress.papers = [each for each in progress.papers if each not in changed]
        _rename(game, old, case)
        starter.follow(game)


def _rename(game: Game, old: Case, new: Case) -> None:
    for role in old.parts.keys() & new.parts.keys():
        npc, name = loaded.cast_as(game, role), new.parts[role].name
        if npc and name not in ("", old.parts[role].name):
            if game.named(name) not in (None, npc):
                raise Refusal(f"The name {plain(name)} is taken.")
            former, npc.codename = npc.codename, roster.checked_codename(name)
            game.emit(events.Renamed(npc, former))
