"""How fast input past a limit is refused, in a process with little memory to spare (Linux)."""

import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from math import inf
from time import perf_counter
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks import plants
from benchmarks.memory import bytes_in
from bot.history import archive
from bot.history.archive import MIB
from bot.rules.clandestine.stalking_logs import logfile
from bot.rules.crosses.tables import CrossesTables
from bot.rules.dice import notation, table
from bot.rules.features.gm import house_tables
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.agents import spreadsheet

Attempt = Callable[[], object]
SPARE_MEMORY = 128 * MIB
MOST_SECONDS = 60
_BAD_ROLLS = ("1d1e1", "999999d999999", "1d1000000e>1", "(" * 99 + "1" + ")" * 99, "1+" * 3000)
_BAD_ODDS = ("1000d1000", "1d1000e>1", "500d6kh250", "+".join(["d1000e>9"] * 20))


def measure() -> tuple[float, float]:
    """Seconds for the slowest refusal of dice, and of a file."""
    output = subprocess.check_output([sys.executable, "-m", __name__], timeout=MOST_SECONDS)
    dice, files = map(float, output.split())
    return dice, files


def _dice() -> list[Attempt]:
    return [
        *(partial(table.show_roll, dice, None, Dice("seed", 0).roll) for dice in _BAD_ROLLS),
        *(partial(table.show_odds, dice, 1) for dice in _BAD_ODDS),
    ]


def _files() -> list[Attempt]:
    tables = partial(house_tables.checked, CrossesTables)
    largest_upload = b"Heron: hello\n" * (10 * MIB // 13)
    return [
        *(partial(read, largest_upload) for read in (logfile.read, spreadsheet.read, tables)),
        partial(tables, b"a." * 100_000 + b"a = 1"),
        partial(tables, b"a = " + b"[" * 100_000),
        partial(spreadsheet.read, b"a,b\n" * 50_000),
        partial(spreadsheet.read, _swollen_workbook()),
        partial(archive.dice_of, [_zip_of_zeros("campaign.json", 1100)]),
    ]


def _zip_of_zeros(name: str, mebibytes: int) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as zipped, zipped.open(name, "w") as member:
        for _ in range(mebibytes):
            member.write(bytes(MIB))
    return buffer.getvalue()


def _swollen_workbook() -> bytes:
    """A real one, which would be read were it not for its size."""
    buffer = BytesIO()
    (workbook,) = (each for each in spreadsheet.write([]) if each.name.endswith(".xlsx"))
    with ZipFile(BytesIO(workbook.data or b"")) as sound:
        members = {name: sound.read(name) for name in sound.namelist()}
    with ZipFile(buffer, "w", ZIP_DEFLATED) as zipped:
        for name, data in members.items():
            with zipped.open(name, "w") as member:
                member.write(data)
                for _ in range(150 if name == "xl/workbook.xml" else 0):
                    member.write(b" " * MIB)
    return buffer.getvalue()


def _seconds_to_refuse(attempt: Attempt) -> float:
    """Infinite if it is not refused, or only for want of memory."""
    started = perf_counter()
    with suppress(MemoryError, RecursionError):
        try:
            attempt()
        except Refusal as refusal:
            if not isinstance(refusal.__context__, MemoryError):
                return perf_counter() - started
    return inf


if __name__ == "__main__":
    plants.plant_in_child()
    groups = _dice(), _files()
    notation.parse("1d6")  # the bot builds its parser as it starts
    spreadsheet.write([])  # loads its library, which reserves memory whatever the input
    used = bytes_in("VmSize")
    resource.setrlimit(resource.RLIMIT_AS, (used + SPARE_MEMORY, used + SPARE_MEMORY))
    print(*(max(map(_seconds_to_refuse, group)) for group in groups))
