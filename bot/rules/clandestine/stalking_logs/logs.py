"""Finished stalking logs: counting them, and which ones a contract can use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import NamedTuple, Self, TypeAlias

from bot.api import Agent, File, Game, Notice, casebook, count, dates, series
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Line, Log
from bot.rules.clandestine.stalking_logs import counting
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, Logs

MOST_MESSAGES = 2000
MOST_UNUSED = 100


class Saved(NamedTuple):
    """A character's message in an upload."""

    speaker: str
    text: str
    counted: list[str]
    fingerprints: list[str]
    day: date
    time: time | None


Post: TypeAlias = Line | Saved


@dataclass(frozen=True)
class Measure:
    """How one assassin's logs of one target are counted. It holds nothing of the game."""

    assassin: str
    target: str
    names: Mapping[str, str]  # codenames, by id
    needed: Logs
    count_paragraphs: bool

    @classmethod
    def of(cls, game: Game, assassin: str, target: str) -> Self:
        names = {agent.id: agent.codename for agent in game.peek(Agent)}
        paragraphs = game.one(ClandestineSettings).count_paragraphs
        return cls(assassin, target, names, ClandestineTables.of(game).logs, paragraphs)

    def worth(self, line: str) -> int:
        return max(len(line) // self.needed.line_characters, 1) if self.count_paragraphs else 1

    def lines_by(self, speaker: str, posts: Iterable[Post]) -> int:
        own = (line for post in posts if post.speaker == speaker for line in post.counted)
        return sum(map(self.worth, own))

    def lacks(self, posts: Sequence[Post]) -> str:
        return self.shortfall(
            self.lines_by(self.target, posts), self.lines_by(self.assassin, posts)
        )

    def shortfall(self, target_lines: int, own_lines: int) -> str:
        gaps = (
            (self.needed.target_lines - target_lines, self.names[self.target]),
            (self.needed.assassin_lines - own_lines, "you"),
        )
        return series(f"{count(gap, 'more line')} by {who}" for gap, who in gaps if gap > 0)

    def draw_up(self, book: str, day: date, posts: Sequence[Post], *, verified: bool) -> Log:
        return Log(
            book=book,
            assassin=self.assassin,
            target=self.target,
            day=day,
            verified=verified,
            target_lines=self.lines_by(self.target, posts),
            own_lines=self.lines_by(self.assassin, posts),
            fingerprints=sorted({each for post in posts for each in post.fingerprints}),
        )

    def obstacle(self, log: Log, earlier: Sequence[Log], added: int = 0) -> str:
        """Why it cannot be kept beside the assassin's earlier logs, and so many `added` with it."""
        if missing := self.shortfall(log.target_lines, log.own_lines):
            return f"It needs {missing}."
        if twin := twin_of(log, earlier):
            return f"It repeats your log of {dates.spelled(twin.day)}, and no log counts twice."
        if not log.verified and added + sum(not each.contract for each in earlier) >= MOST_UNUSED:
            return f"You have {MOST_UNUSED} unused logs, the most that I keep."
        return ""

    def summary(self, log: Log) -> str:
        return (
            f"{dates.spelled(log.day)}: {self.names[self.target]} {log.target_lines} lines, "
            f"{self.names[self.assassin]} {log.own_lines} "
            f"({'verified' if log.verified else 'uploaded, unverified'})"
        )


def twin_of(log: Log, others: Iterable[Log]) -> Log | None:
    """Two that the bot heard are two scenes, however alike."""
    own = set(log.fingerprints)
    compared = (each for each in others if not (log.verified and each.verified))
    return next((each for each in compared if counting.is_same_log(own, each.fingerprints)), None)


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
        is_new_day = all(log.day != each.day for each in chosen)
        if len(chosen) < needed and is_new_day and not twin_of(log, chosen):
            chosen.append(log)
    return sorted(chosen, key=lambda log: log.day)


def progress(game: Game, assassins: list[str], target_id: str) -> str:
    found, needed = usable(game, assassins, target_id), ClandestineTables.of(game).logs.days
    lines = [f"{len(found)} of {count(needed, 'day')} logged."]
    if len(found) < needed:
        lines[0] += f" Still missing: {count(needed - len(found), 'log')}, each from another day."
    return "\n".join([*lines, *(f"• {summary(game, log)}" for log in found)])


def summary(game: Game, log: Log) -> str:
    return Measure.of(game, log.assassin, log.target).summary(log)


def as_file(game: Game, log: Log) -> File:
    name = f"log-{log.day}{'' if log.verified else '-unverified'}"
    return transcripts.as_file(game, name, ["Stalking log", summary(game, log)], log.book)


def keep(game: Game, new: Sequence[Log]) -> Notice:
    """They are all by one assassin, of one target."""
    assassin, target = new[0].assassin, new[0].target
    days = {e.day for e in kept_by(game, assassin) if e.target == target and not e.contract}
    for log in new:
        log.id = f"{assassin}:{log.book}"
        game.add(log)
        name, keeper = game.name_of(target), game.need(Agent, assassin)
        casebook.learn(
            game, keeper, f"A log of {name}", summary(game, log), "Your stalking", [name]
        )
    text = progress(game, [assassin], target)
    if twice := [dates.spelled(log.day) for log in new if log.day in days]:
        text += f"\n\nYou already had a log of {series(twice)}: a contract counts one a day."
    return Notice(text, title=f"Your log of {game.name_of(target)} is kept")
