"""A sheet as a list of entries, which is what both the form and the spreadsheet hold."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, items, pick, whole_number, yes_or_no
from bot.rules.kernel.text import count, echo, plain, series
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.terms import ATTRIBUTES, SAVES, SPECIALTIES, alike, among

NUMBERS = {
    "Level": "level",
    **{name.capitalize(): name for name in ATTRIBUTES},
    "Vitality": "max_vitality",
    "Defense": "defense",
    "Initiative": "initiative",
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
_SHORT = {
    **{name[:3]: name for name in ATTRIBUTES},
    "bab": "base attack",
    "baseattackbonus": "base attack",
    "defence": "defense",
    "fort": "fortitude",
    "ref": "reflex",
    "init": "initiative",
    "basics": "basics feats",
}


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


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


def applied(tables: SpycraftTables, old: AgentSheet, entries: list[Entry]) -> AgentSheet:
    """A new sheet. The skills are replaced, and damage already taken stays taken."""
    values = old.model_dump(by_alias=False)
    values.update(skills={}, bonuses={}, class_skills=[], focuses={})
    seen: set[str] = set()
    for entry in entries:
        try:
            label = _label(tables, entry.field)
            if label in seen:
                raise Refusal(f"{plain(label)} is given twice.")
            seen.add(label)
            if label not in tables.skills and (entry.bonus or entry.class_skill or entry.focuses):
                raise Refusal(f"{label} takes only a Value. A list goes in that one cell.")
            _read(tables, values, label, entry)
        except Refusal as refusal:
            raise Refusal(f"{entry.place}: {refusal}" if entry.place else str(refusal)) from None
    try:
        sheet = AgentSheet.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(map(str, first["loc"])).replace("_", " ")
        raise Refusal(f"{plain(where).capitalize()}: {plain(first['msg'])}.") from None
    sheet.vitality = max(0, min(old.vitality + sheet.max_vitality - old.max_vitality, 9999))
    sheet.wounds = max(-99, min(old.wounds + sheet.constitution - old.constitution, 99))
    _check_choices(tables, old, sheet)
    return sheet


def _label(tables: SpycraftTables, typed: str) -> str:
    if not fold(typed):
        raise Refusal("A value has no field's name beside it.")
    labels = [*NUMBERS, *LISTS, *OTHERS, *tables.skills]
    try:
        return pick(_SHORT.get(fold(typed), typed), labels, "field or skill")
    except Refusal as refusal:
        # No list appears as one types into a form or a file.
        known = "The template of `/spycraft spreadsheet` has them all."
        raise Refusal(re.sub(r"Pick one from the list.*$", known, str(refusal))) from None


def _read(tables: SpycraftTables, values: dict[str, Any], label: str, entry: Entry) -> None:
    text = entry.value.strip()
    if label in NUMBERS:
        default = AgentSheet.model_fields[NUMBERS[label]].default
        values[NUMBERS[label]] = _number(text, label) if text else default
    elif label in LISTS:
        names = [name for name in items(text) if fold(name) not in ("", "none")]
        values[LISTS[label]] = names if label == "Languages" else [_arm(tables, n) for n in names]
    elif label == "Class":
        values["class_name"] = pick(text, tables.classes, "class") if text else ""
    elif label == "Specialty":
        values["specialty"] = next((s for s in SPECIALTIES if alike(s, text)), None)
        if text and not values["specialty"]:
            pick(text, SPECIALTIES, "specialty")
    elif label == "Contacts":
        values["contacts"] = dict(map(_contact, items(text)))
    elif label == "Autofire Supremacy":
        values["autofire_supremacy"] = _ticked(text, label)
    else:
        key = label.lower()
        if text and (ranks := _number(text, f"{label}'s ranks")):
            values["skills"][key] = ranks
        if entry.bonus.strip():
            values["bonuses"][key] = _number(entry.bonus, f"{label}'s bonus")
        values["class_skills"] += [key] * _ticked(entry.class_skill, "Class skill")
        if focuses := items(entry.focuses):
            values["focuses"][key] = focuses


def _number(text: str, what: str) -> int:
    """Spreadsheets may show 3 as 3.0 or 3,00."""
    return whole_number(re.sub(r"[.,]00?$", "", text.strip()), what)


def _ticked(text: str, what: str) -> bool:
    return text.strip() in ("x", "X", "*", "✓", "✔") or (
        bool(text.strip()) and yes_or_no(text, what)
    )


def _arm(tables: SpycraftTables, typed: str) -> str:
    """A proficiency or a weapon, so that a slip of the finger costs nobody a die step."""
    groups = [
        *dict.fromkeys(weapon.proficiency for weapon in tables.weapons.values()),
        "explosives",
    ]
    group = next((each for each in groups if alike(each, typed)), None)
    return group or tables.weapon_named(typed) or pick(typed, groups, "proficiency")


def _contact(typed: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+?)[ :(]+([1-5])\)?", typed[:100])
    if not match:
        raise Refusal(f"Give a contact as a name and a grade from 1 to 5, not {echo(typed)}.")
    return match[1], int(match[2])


def _check_choices(tables: SpycraftTables, old: AgentSheet, sheet: AgentSheet) -> None:
    options = sheet.agent_class(tables).specialties
    if options and sheet.specialty and sheet.specialty not in options:
        raise Refusal(f"A {plain(sheet.class_name)}'s specialty is {series(options, 'or')}.")
    if len(sheet.languages) > max(sheet.language_slots, len(old.languages)):
        raise Refusal(
            f"You know {count(sheet.language_slots, 'language')}: one for each Cultures focus, "
            "your native one included, and one for each rank in Cultures. "
            "Among your skills, that reads like `Cultures 1 (Western Europe)`."
        )
