"""A sheet as a list of entries, which is what both the form and the spreadsheet hold."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import ValidationError

from bot.api import Refusal, count, echo, fold, pick, plain, reading, series, shorten
from bot.api import tidy
from bot.rules.spycraft.agents import notes
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import ATTRIBUTES, SAVES, SPECIALTIES, alike, among

NUMBERS = {
    "Level": "level",
    **{name.capitalize(): name for name in ATTRIBUTES},
    "Vitality": "max_vitality",
    "Wounds": "max_wounds",
    "Defense": "defense",
    "Initiative": "initiative",
    "Speed": "speed",
    "Base attack": "base_attack",
    **{name.capitalize(): name for name in SAVES},
    "Melee": "melee",
    "Ranged": "ranged",
    "Request": "request",
    "Knowledge": "knowledge",
    "Lifestyle": "lifestyle",
    "Possessions": "possessions",
    "Spending Cash": "spending_cash",
    "Reputation": "reputation",
}
LISTS = {
    "Proficiencies": "proficiencies",
    "Basics feats": "basics",
    "Weapon focuses": "weapon_focuses",
    "Languages": "languages",
}
OTHERS = ("Class", "Specialty", "Contacts", "Autofire Supremacy")
_MOST_PROBLEMS = 12  # in one refusal
_SHORT = {
    **{name[:3]: name for name in ATTRIBUTES},
    "bab": "base attack",
    "wound": "wounds",
    "vp": "vitality",
    "wp": "wounds",
    "def": "defense",
    "language": "languages",
    "proficiency": "proficiencies",
    "contact": "contacts",
    "defence": "defense",
    "fort": "fortitude",
    "ref": "reflex",
    "init": "initiative",
    "basics": "basics feats",
}
# The book's sheet says "Will save" and "Base speed" where ours says "Will" and "Speed".
_PADDING = re.compile(
    r"^(base|career|character|class|agent|weapon|total|max|maximum) "
    r"| (save|check|bonus|attack|points|score|total|known)( bonus)?$"
)
_FORTE = re.compile(r"[ -]*[(\[]?\b(forte|f)\b[)\]]?$|\*$", re.IGNORECASE)
_ASIDE = re.compile(r" ?\(.*\)$")


@dataclass(frozen=True)
class Entry:
    """The last three are for skills, whose value is their ranks."""

    field: str
    value: str = ""
    bonus: str = ""
    class_skill: str = ""
    focuses: str = ""
    place: str = ""  # for an error, such as "Row 7"


def listed(tables: SpycraftTables, sheet: AgentSheet) -> Iterator[Entry]:
    yield Entry("Class", sheet.class_name)
    yield Entry("Specialty", sheet.specialty or "")
    for label, field in NUMBERS.items():
        yield Entry(label, _text(getattr(sheet, field)))
    for label, field in LISTS.items():
        yield Entry(label, ", ".join(getattr(sheet, field)))
    yield Entry("Contacts", ", ".join(f"{name} {n}" for name, n in sheet.contacts.items()))
    yield Entry("Autofire Supremacy", "yes" if sheet.autofire_supremacy else "no")
    for skill in tables.skills:
        yield Entry(
            skill,
            _text(sheet.ranks(skill) or None),
            _text(sheet.whole_bonus(skill)),
            "yes" if among(skill, sheet.class_skills) else "",
            ", ".join(sheet.focuses_in(skill)),
        )
    yield from (Entry(label, text) for label, text in sheet.notes.items())


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


def applied(
    tables: SpycraftTables, old: AgentSheet, entries: list[Entry], problems: Sequence[str] = ()
) -> AgentSheet:
    """A new sheet. The skills and notes are replaced, and damage already taken stays taken.

    One refusal names all that is wrong, after any `problems` that the caller has found.
    """
    blank = old.model_dump(by_alias=False)
    blank.update(skills={}, bonuses={}, class_skills=[], focuses={}, notes={})
    values = deepcopy(blank)
    found = [*problems, *islice(_read_all(tables, values, entries), _MOST_PROBLEMS + 1)]
    _read_feats(tables, values)
    if sum(len(f"{label}: {text}") for label, text in values["notes"].items()) > notes.MOST_TEXT:
        found.append(f"A sheet's notes hold {notes.MOST_TEXT:,} characters in all. Shorten them.")
        values["notes"] = {}
    try:
        sheet = AgentSheet.model_validate(values)
    except ValidationError as error:
        found += [_out_of_bounds(each["loc"], each["msg"]) for each in error.errors()]
        wrong = {str(each["loc"][0]) for each in error.errors()}
        sheet = AgentSheet.model_validate(values | {field: blank[field] for field in wrong})
    if found := [*found, *_barred_choices(tables, old, sheet)]:
        more = ["There are more after these."] if found[_MOST_PROBLEMS:] else []
        raise Refusal("\n".join([*found[:_MOST_PROBLEMS], *more]))
    if sheet.max_wounds == sheet.constitution:
        sheet.max_wounds = None
    sheet.keep_damage(old)
    return sheet


def _read_all(
    tables: SpycraftTables, values: dict[str, Any], entries: list[Entry]
) -> Iterator[str]:
    """Fills in the values, and yields what is wrong."""
    seen: set[str] = set()
    for entry in entries:
        try:
            label = _label(tables, entry)
            if label is None:
                _note(values, entry)
                continue
            if label == "Specialty" and _is_an_origin(entry.value):
                notes.add(values["notes"], "Origin specialty", tidy(entry.value))
                continue
            if label in seen:
                raise Refusal(f"{plain(label)} is given twice.")
            seen.add(label)
            if label not in tables.skills and (entry.bonus or entry.class_skill or entry.focuses):
                raise Refusal(f"{label} takes only a Value. A list goes in that one cell.")
            _read(tables, values, label, entry)
        except Refusal as refusal:
            yield f"{entry.place}: {refusal}" if entry.place else str(refusal)


def _out_of_bounds(path: Sequence[str | int], message: str) -> str:
    where = " ".join(part for part in path if isinstance(part, str) and part != "[key]")
    where = shorten(where.removeprefix("max_").replace("_", " "), 60).capitalize()
    return f"{plain(where)}: {plain(message.removeprefix('Value error, '))}."


def _note(values: dict[str, Any], entry: Entry) -> None:
    parts = (entry.value, entry.bonus, entry.class_skill and "class skill", entry.focuses)
    text = ", ".join(filter(None, map(tidy, parts)))
    notes.add(values["notes"], tidy(entry.field).strip(":= "), text)


def _is_an_origin(typed: str) -> bool:
    """The book has Specialties of its own, such as Fixer. The house rules' are kinds of gear."""
    return bool(fold(typed)) and not notes.is_a_slip(typed, SPECIALTIES, may_be_short=True)


def _read_feats(tables: SpycraftTables, values: dict[str, Any]) -> None:
    """The house rules give an effect to these two kinds."""
    for feat in notes.feats(values["notes"]):
        values["autofire_supremacy"] |= fold(feat) == "autofiresupremacy"
        arm = fold(feat).endswith("basics") and arm_named(tables, feat[: -len("basics")].strip())
        if arm and arm not in values["basics"]:
            values["basics"].append(arm)


def _label(tables: SpycraftTables, entry: Entry) -> str | None:
    """None for what the bot has no use for."""
    typed = tidy(entry.field).strip(":= ")
    if not fold(typed):
        raise Refusal("A value has no field's name beside it.")
    labels = [*NUMBERS, *LISTS, *OTHERS, *tables.skills]
    by_fold = {fold(label): label for label in labels}
    for name in (typed, typed.lower().removesuffix(" bonus"), _PADDING.sub("", typed.lower())):
        if found := by_fold.get(fold(_SHORT.get(fold(name), name))):
            return found
    is_figure = tidy(entry.value or entry.bonus).lstrip("+-").isdigit()
    if not notes.is_a_slip(typed, labels, may_be_short=is_figure):
        return None
    try:
        return pick(typed, labels, "field or skill")
    except Refusal as refusal:
        # No list appears as one types into a form or a file.
        known = "The template of `/spycraft spreadsheet` has them all."
        raise Refusal(re.sub(r"Pick one from the list.*$", known, str(refusal))) from None


def _read(tables: SpycraftTables, values: dict[str, Any], label: str, entry: Entry) -> None:
    text = tidy(entry.value)
    if label in NUMBERS:
        if _ASIDE.search(text) and label.lower() not in ATTRIBUTES:  # where it is the modifier
            notes.add(values["notes"], notes.OTHER, f"{label} {text}")
        text = re.sub(r"(?i) ?(ft|feet)\.?$", "", _ASIDE.sub("", text)) or text
        default = AgentSheet.model_fields[NUMBERS[label]].default
        values[NUMBERS[label]] = _number(text, label) if text else default
    elif label in LISTS:
        names = [name for name in reading.items(text) if fold(name) not in ("", "none")]
        had = values[LISTS[label]]
        values[LISTS[label]] = names if label == "Languages" else _arms(tables, values, names, had)
    elif label == "Class":
        values["class_name"] = _class(tables, values, text) if text else ""
    elif label == "Specialty":
        values["specialty"] = next((s for s in SPECIALTIES if alike(s, text)), None)
        if text and not values["specialty"]:
            pick(text, SPECIALTIES, "specialty")
    elif label == "Contacts":
        values["contacts"] = dict(map(_contact, reading.items(text)))
    elif label == "Autofire Supremacy":
        values["autofire_supremacy"] = _ticked(text, label)
    else:
        key = label.lower()
        if text and (ranks := _number(text, f"{label}'s ranks")):
            values["skills"][key] = ranks
        if entry.bonus.strip():
            values["bonuses"][key] = _number(entry.bonus, f"{label}'s bonus")
        if _ticked(entry.class_skill, "Class skill"):
            values["class_skills"].append(key)
        if focuses := reading.items(entry.focuses):
            values["focuses"][key] = focuses


def _class(tables: SpycraftTables, values: dict[str, Any], text: str) -> str:
    """Of several, as in "Soldier 3/Scout 2", the first gives the core ability."""
    first = re.split(r"[\d/,;(]", text)[0]
    if fold(first) != fold(text) and not any(fold(text) == fold(each) for each in tables.classes):
        notes.add(values["notes"], "Career", text)
        text = first
    return pick(text, tables.classes, "class")


def _number(text: str, what: str) -> int:
    """Spreadsheets may show 3 as 3.0 or 3,00."""
    return reading.whole_number(re.sub(r"[.,]00?$", "", text.strip()), what)


def _ticked(text: str, what: str) -> bool:
    return text.strip() in ("x", "X", "*", "✓", "✔") or (
        bool(text.strip()) and reading.yes_or_no(text, what)
    )


def arm_named(tables: SpycraftTables, typed: str) -> str | None:
    """A proficiency or a weapon. "SMG" is the proficiency of all weapons whose names end so."""
    group = next((each for each in _proficiencies(tables) if alike(each, typed)), None)
    ending_so = {
        weapon.proficiency
        for key, weapon in tables.weapons.items()
        if among(typed, [name.rpartition(" ")[2] for name in (key, *weapon.also)])
    }
    return group or tables.weapon_named(typed) or (min(ending_so) if len(ending_so) == 1 else None)


def _proficiencies(tables: SpycraftTables) -> list[str]:
    return [*dict.fromkeys(each.proficiency for each in tables.weapons.values()), "explosives"]


def _arms(
    tables: SpycraftTables, values: dict[str, Any], names: list[str], had: list[str]
) -> list[str]:
    """A slip of the finger is refused, so that it costs nobody a die step. The GM's own stay."""
    kept, known, found = {fold(name): name for name in had}, _proficiencies(tables), []
    for typed in names:
        name = _FORTE.sub("", typed)
        if name != typed:
            notes.add(values["notes"], "Fortes", name)
        if arm := arm_named(tables, re.sub(r"(?i) basics$", "", name)) or kept.get(fold(name)):
            found.append(arm)
        elif notes.is_a_slip(name, [*known, *tables.weapons], may_be_short=True):
            found.append(pick(name, known, "proficiency"))
        else:
            notes.add(values["notes"], "Other training", name)
    return found


def _contact(typed: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+?)[ :(]+([1-5])\)?", typed[:100])
    if not match:
        raise Refusal(f"Give a contact as a name and a grade from 1 to 5, not {echo(typed)}.")
    return match[1], int(match[2])


def _barred_choices(tables: SpycraftTables, old: AgentSheet, sheet: AgentSheet) -> Iterator[str]:
    options = sheet.agent_class(tables).specialties
    if options and sheet.specialty and sheet.specialty not in options:
        yield f"A {plain(sheet.class_name)}'s specialty is {series(options, 'or')}."
    if len(sheet.languages) > max(sheet.language_slots, len(old.languages)):
        yield (
            f"You know {count(sheet.language_slots, 'language')}: one for each Cultures focus, "
            "your native one included, and one for each rank in Cultures. "
            "Among your skills, that reads like `Cultures 1 (Western Europe)`."
        )
