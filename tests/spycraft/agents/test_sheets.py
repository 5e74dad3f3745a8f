"""Entering a sheet: the form, and the spreadsheet as people save it."""

import csv
import io
import random
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.agents import entries, spreadsheet
from bot.rules.spycraft.sheet import AgentSheet
from bot.rules.spycraft.tables import SpycraftTables
from tests import stored

TABLES = SpycraftTables.shipped()
ROWS = [
    ["Field", "Value", "Bonus", "Class skill", "Focuses"],
    ["Class", "Hacker", "", "", ""],
    ["Level", "4", "", "", ""],
    ["Will", "-1", "", "", ""],
    ["Proficiencies", "handgun, edged", "", "", ""],
    ["Contacts", "Renée Müller 2", "", "", ""],
    ["Computers", "7", "11", "yes", ""],
    ["Cultures", "1", "", "", "Western Europe, East Asia"],
]


def as_csv(rows=ROWS, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows=ROWS, notes_first=False):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    page = book.create_sheet() if notes_first else book.active
    for row in rows:
        page.append([float(c) if c.lstrip("-").isdigit() else c or None for c in row])
    book.save(packed)
    return packed.getvalue()


def read(data):
    return entries.applied(TABLES, AgentSheet(), spreadsheet.read(data).entries)


SAVED = {
    "clean": as_csv(),
    "byte order mark": as_csv(encoding="utf-8-sig"),
    "semicolons": as_csv(delimiter=";"),
    "separator hint": b"sep=;\r\n" + as_csv(delimiter=";"),
    "UTF-16 with tabs": as_csv(encoding="utf-16", delimiter="\t"),
    "old Mac lines": as_csv(lineterminator="\r"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "title": as_csv([["My agent, 2nd draft"], [], *ROWS]),
    "empty rows": as_csv([each for row in ROWS for each in (row, [], [""] * 5)]),
    "margin and notes": as_csv([["", *row, "notes"] for row in ROWS]),
    "columns moved": as_csv([row[::-1] for row in ROWS]),
    "spaces": as_csv([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "letter case": as_csv(
        [[c.upper() for c in ROWS[0]], *([r[0].lower(), *r[1:]] for r in ROWS[1:])]
    ),
    "decimals": as_csv(delimiter=";").replace(b";7;11;yes", b";7,00;+11;TRUE"),
    "xlsx": as_xlsx(),
    "xlsx with a title, on page two": as_xlsx([["My agent"], [], *ROWS], notes_first=True),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_sheet_reads_alike_however_it_was_saved(how):
    sheet = read(SAVED[how])
    assert (sheet.class_name, sheet.level, sheet.will) == ("Hacker", 4, -1)
    assert (sheet.proficiencies, sheet.contacts) == (["handgun", "edged"], {"Renée Müller": 2})
    assert (sheet.skills, sheet.bonuses) == ({"computers": 7, "cultures": 1}, {"computers": 11})
    assert sheet.class_skills == ["computers"]
    assert sheet.focuses == {"cultures": ["Western Europe", "East Asia"]}


def bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(3 * 2**20))
    return packed.getvalue()


REFUSED = {
    "Row 9: I know no field or skill called “Computrs”": as_csv([*ROWS, ["Computrs", "1"]]),
    "Row 9: Level is given twice": as_csv([*ROWS, ["level", "5"]]),
    "Row 9: Defense must be a whole number": as_csv([*ROWS, ["Defense", "1.500"]]),
    "Row 5: Proficiencies takes only a Value": as_csv().replace(
        b'"handgun, edged"', b"handgun,edged"
    ),
    "Level: .* 20": as_csv().replace(b"Level,4", b"Level,21"),
    "one column headed Bonus": as_csv([row[:2] for row in ROWS]),
    "Row 9: A value has no field": as_csv([*ROWS, ["", "9"]]),
    "no rows under the headings": as_csv(ROWS[1:]),
    "cannot open that": as_xlsx()[:-40],
    "200 KiB at most": as_csv() + b" " * 200 * 1024,
    "2,000 rows at most": as_csv([*ROWS, *[["Level", "1"]] * 2000]),
    "far larger than a sheet": bomb(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    chance, accepted = random.Random(7), 0
    scraps = [b'"', b",", b";", b"\n", b"\0", b"\xff", b"=", b"-", b"9" * 30, "²٣".encode(), b""]
    for _ in range(400):
        data = bytearray(chance.choice(list(SAVED.values())))
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(data))
            data[place : place + chance.randint(0, 4)] = chance.choice(scraps)
        with suppress(Refusal):
            AgentSheet.model_validate_json(read(bytes(data)).model_dump_json())
            accepted += 1
    assert 0 < accepted < 400


async def test_the_template_holds_no_formula_and_comes_back_unchanged(crew):
    heron = crew.heron
    training = "Languages: =1+1\nContacts: @SUM(A1) 2\nProficiencies: rifles"
    await crew.enter(heron, "Hacker", "Will: -2", skills="Cultures 2 +4 (+cmd)", training=training)
    before = await heron.do("sheet")
    await heron.do("spycraft spreadsheet")
    files = await stored.downloads(heron)
    cells = [c for row in openpyxl.load_workbook(io.BytesIO(files[0][1])).active for c in row]
    assert "f" not in {cell.data_type for cell in cells}
    texts = [c for row in csv.reader(io.StringIO(files[1][1].decode("utf-8-sig"))) for c in row]
    assert [text for text in texts if text.startswith(("=", "+", "-", "@"))] == ["-2"]
    await crew.enter(heron, "Scout", "Will: 5")
    for file in files:
        assert await heron.do("spycraft spreadsheet", file=file) == before
    assert "Row 9" in await heron.do(
        "spycraft spreadsheet", file=("a.csv", as_csv([*ROWS, ["Levl"]]))
    )
    assert await heron.do("sheet") == before


async def test_the_form_takes_a_phones_typing_and_keeps_damage_and_figures(crew):
    heron = crew.heron
    sheet = await crew.enter(
        heron,
        "Soldier",
        "level 6, Defence=15; BAB: +6\nfort −1\nVitality: 40",
        attributes="14,16,12, 10 / 8 13",
        skills="notice: 4 *, Sense motive 2 +5\n\nDRIVE 3 (Cars, Class 2 boats).",
    )
    for shown in (
        "Level 6 Soldier · 0 XP · action dice **4d6**",
        "Defense 15",
        "melee +8 · ranged +9",
        "Fortitude −1",
        "Notice ★ **+3** (4 ranks)",
        "Sense Motive **+5** (2 ranks)",
        "Drive **+6** (3 ranks, Cars, Class 2 boats)",
    ):
        assert shown in sheet
    await crew.gm.do("control damage", targets="Heron", amount="5")
    await heron.do("spycraft sheet")
    assert await heron.fill() == sheet.replace("40/40", "35/40")
    assert "cannot read" in await crew.enter(heron, "Soldier", skills="Notice" + ", " * 190 + "4 4")
    assert "Only this campaign's GM" in await crew.kestrel.do("sheet", agent="Heron")
