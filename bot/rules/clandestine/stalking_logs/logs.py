"""Finished stalking logs: counting them, and which ones a contract can use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import NamedTuple, TypeAlias

from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Line, Log
from bot.rules.clandestine.stalking_logs.chat import Chat
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables
from bot.rules.kernel.dates import spelled
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.text import count, series

MOST_MESSAGES = 2000
MOST_UNUSED = 100


@dataclass(frozen=True)
class Upload:
    chat: Chat
    day: str | None
    own_name: str | None
    target_name: str | None
    screen_names: Mapping[int, list[str]]  # what Discord calls each player


class Saved(NamedTuple):
    """A character's message in an upload."""

    speaker: str
    text: str
    counted: list[str]
    fingerprints: list[str]
    day: date
    time: time | None
    unconfirmed: bool = False


Post: TypeAlias = Line | Saved


def kept_by(game: Game, assassin_id: str) -> list[Log]:
    return game.all(Log, prefix=f"{assassin_id}:")


def usable(game: Game, assassins: list[str], target_id: str) -> list[Log]:
    """As many unused logs as a contract needs, each from its own day, verified ones first."""
    unused = [
        log
        for assassin in assassins
        for log in kept_by(game, assassin)
        if log.target == target_id and not log.contract
    ]
    chosen, needed = list[Log](), ClandestineTables.of(game).logs.days
    for log in sorted(unused, key=lambda log: (not log.verified, log.day)):
        if len(chosen) < needed and not any(log.day == c.day or log.repeats(c) for c in chosen):
            chosen.append(log)
    return sorted(chosen, key=lambda log: log.day)


def weigher(game: Game) -> Callable[[str], int]:
    """For how many a counted line counts."""
    if not game.one(ClandestineSettings).count_paragraphs:
        return lambda _line: 1
    length = ClandestineTables.of(game).logs.line_characters
    return lambda line: max(len(line) // length, 1)


def lines_by(game: Game, speaker: str, lines: Iterable[Post]) -> int:
    own = (each for line in lines if line.speaker == speaker for each in line.counted)
    return sum(map(weigher(game), own))


def lacks(game: Game, assassin: str, target: str, lines: Sequence[Post]) -> str:
    return shortfall(game, target, lines_by(game, target, lines), lines_by(game, assassin, lines))


def draw_up(
    game: Game,
    book: str,
    assassin: str,
    target: str,
    day: date,
    lines: Sequence[Post],
    *,
    verified: bool,
) -> Log:
    doubtful = [line for line in lines if line.unconfirmed]
    return Log(
        book=book,
        assassin=assassin,
        target=target,
        day=day,
        verified=verified,
        target_lines=lines_by(game, target, lines),
        own_lines=lines_by(game, assassin, lines),
        unconfirmed=lines_by(game, target, doubtful) + lines_by(game, assassin, doubtful),
        fingerprints=sorted({each for line in lines for each in line.fingerprints}),
    )


def shortfall(game: Game, target_id: str, target_lines: int, own_lines: int) -> str:
    needed = ClandestineTables.of(game).logs
    gaps = (
        (needed.target_lines - target_lines, game.name_of(target_id)),
        (needed.assassin_lines - own_lines, "you"),
    )
    return series(f"{count(gap, 'more line')} by {who}" for gap, who in gaps if gap > 0)


def progress(game: Game, assassins: list[str], target_id: str) -> str:
    found, needed = usable(game, assassins, target_id), ClandestineTables.of(game).logs.days
    lines = [f"{len(found)} of {count(needed, 'day')} logged."]
    if len(found) < needed:
        lines[0] += f" Still missing: {count(needed - len(found), 'log')}, each from another day."
    return "\n".join([*lines, *(f"• {summary(game, log)}" for log in found)])


def summary(game: Game, log: Log) -> str:
    doubt = f", but for {log.unconfirmed} by proxy while I was offline" if log.unconfirmed else ""
    return (
        f"{spelled(log.day)}: {game.name_of(log.target)} {log.target_lines} lines, "
        f"{game.name_of(log.assassin)} {log.own_lines} "
        f"({'verified' if log.verified else 'uploaded, unverified'}{doubt})"
    )


def as_file(game: Game, log: Log) -> File:
    name = f"log-{log.day}{'' if log.verified else '-unverified'}"
    return transcripts.as_file(game, name, ["Stalking log", summary(game, log)], log.book)


def obstacle(game: Game, log: Log, others: Sequence[Log] | None = None) -> str:
    """Why this log cannot be kept. Only the assassin's own logs are looked at."""
    if missing := shortfall(game, log.target, log.target_lines, log.own_lines):
        return f"It needs {missing}."
    earlier = kept_by(game, log.assassin) if others is None else others
    if twin := next((other for other in earlier if log.repeats(other)), None):
        return f"It repeats your log of {spelled(twin.day)}, and no log counts twice."
    if not log.verified and sum(not other.contract for other in earlier) >= MOST_UNUSED:
        return f"You have {MOST_UNUSED} unused logs, the most that I keep."
    return ""


def keep(game: Game, log: Log) -> Notice:
    same_day = any(
        (other.target, other.day, other.contract) == (log.target, log.day, "")
        for other in kept_by(game, log.assassin)
    )
    log.id = f"{log.assassin}:{log.book}"
    game.add(log)
    text = progress(game, [log.assassin], log.target)
    if same_day:
        text += f"\n\nYou already had a log of {spelled(log.day)}: a contract counts one a day."
    return Notice(text, title=f"Your log of {game.name_of(log.target)} is kept")
