"""The sheet as a spreadsheet: CSV with any usual separator, or .xlsx."""

import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.api import File, Refusal, authors, fold, reading, unsigned
from bot.rules.spycraft.agents.entries import Entry

HEADER = ("Field", "Value", "Bonus", "Class skill", "Focuses")
LARGEST = 200 * 1024
LARGEST_UNPACKED = 2 * 1024 * 1024
MOST_ROWS = 2000
_MOST_COLUMNS = 30
_FORMULA_STARTS = ("=", "+", "-", "@")
_NO_HEADER = (
    "I found no rows under the headings Field and Value. "
    "Start from the template that `/spycraft spreadsheet` gives, and save it as CSV or .xlsx."
)


class Upload(NamedTuple):
    entries: list[Entry]
    is_guessed: bool  # its encoding


def write(entries: Iterable[Entry]) -> list[File]:
    import openpyxl  # slow to load, and seldom needed

    rows = [HEADER, *((e.field, e.value, e.bonus, e.class_skill, e.focuses) for e in entries)]
    cells = [[_cell(text) for text in row] for row in rows]
    text, packed, book = io.StringIO(), io.BytesIO(), openpyxl.Workbook()
    csv.writer(text).writerows(cells)
    page = book.worksheets[0]
    for row in cells:
        page.append(row)
    for column in "ABE":
        page.column_dimensions[column].width = 24
    page.freeze_panes = "A2"
    book.save(packed)
    # The files hold no marks, so each says as a whole whose words are in it.
    quoted = tuple(sorted(authors.entries_in("".join(cell for row in rows for cell in row))))
    saved = {"agent.xlsx": packed.getvalue(), "agent.csv": text.getvalue().encode("utf-8-sig")}
    return [replace(File.of(name, data), entries=quoted) for name, data in saved.items()]


def _cell(text: str) -> str | int:
    # Where the separator is a semicolon, one would start a new cell.
    text = "".join(filter(str.isprintable, unsigned(text))).strip().replace(";", ",")
    if text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def read(data: bytes) -> Upload:
    if len(data) > LARGEST:
        raise Refusal(f"A sheet's file holds {LARGEST // 1024} KiB at most.")
    saved = None if data.startswith(b"PK") else reading.file_text(data)
    for rows in _delimited(saved.text) if saved else _workbook(data):
        if len(rows) > MOST_ROWS and any(map(any, rows[MOST_ROWS:])):
            raise Refusal(f"A sheet's file holds {MOST_ROWS:,} rows at most.")
        if entries := _entries(rows):
            return Upload(entries, bool(saved and saved.is_guessed))
    raise Refusal(_NO_HEADER)


def _workbook(data: bytes) -> list[list[list[str]]]:
    import openpyxl

    try:
        if (
            sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > LARGEST_UNPACKED
        ):
            raise Refusal("That workbook is far larger than a sheet. Save just the one page.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        # A file's own account of its size may be wrong, so the limits are given.
        return [
            [
                ["" if cell is None else str(cell) for cell in row]
                for row in page.iter_rows(
                    max_row=MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True
                )
            ]
            for page in book.worksheets[:10]
        ]
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise Refusal(
            "I cannot open that as an .xlsx workbook. Save it again, or as CSV."
        ) from error


def _delimited(text: str) -> Iterable[list[list[str]]]:
    """The rows, as each separator would have them. The right one finds the headings."""
    for separator in ",;\t|":
        lines = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield list(lines)
        except csv.Error:
            continue


def _entries(rows: Sequence[list[str]]) -> list[Entry]:
    wanted, columns, found = [fold(name) for name in HEADER], None, []
    for number, row in enumerate(rows, 1):
        names = [fold(cell[:40]) for cell in row[:_MOST_COLUMNS]]
        if wanted[0] in names and wanted[1] in names:
            _check_headings(names, wanted, number)
            columns = [names.index(name) for name in wanted]
        elif columns:
            cells = [_value(row, column) for column in columns]
            if any(cells[1:]) or (cells[0] and not cells[0].startswith("#")):
                field, value, bonus, class_skill, focuses = cells
                found.append(Entry(field, value, bonus, class_skill, focuses, f"Row {number}"))
    return found


def _check_headings(names: list[str], wanted: list[str], number: int) -> None:
    """A column that is missing or doubled would lose its figures without a word."""
    for name, heading in zip(wanted, HEADER, strict=True):
        if names.count(name) != 1:
            raise Refusal(f"Row {number}: there must be one column headed {heading}.")


def _value(row: list[str], column: int) -> str:
    text = row[column].strip() if column < len(row) else ""
    return text.removeprefix("'")
