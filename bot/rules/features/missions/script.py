"""The shape of a mission. A game adds the terms of its own rolls, in a subclass of `Approach`."""

from collections.abc import Collection, Iterator
from typing import Annotated, Generic, Literal, Self, TypeAlias, TypeVar

from pydantic import AfterValidator, Field, model_validator

from bot.rules.features.grid import board, squares
from bot.rules.features.people import roster
from bot.rules.kernel.authors import unsigned, words
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold

LONGEST_NAME = 32
LONGEST_LINE = 100
LONGEST_PROSE = 1500
MOST_PLACES = 8
MOST_IN_A_LIST = 12  # a mission's parts and endings, and a part's cast and checks
NEXT, END = (
    "next",
    "end",
)  # in place of a name: the next part; the ending that the marks have earned
Result: TypeAlias = Literal["success", "partial", "failure"]


def _nameable(name: str) -> str:
    if not fold(name):
        raise ValueError("a name needs a letter or a digit")
    return name


def _square(typed: str) -> str:
    try:
        return typed and str(squares.read(typed))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


Name: TypeAlias = Annotated[str, words(LONGEST_NAME), AfterValidator(_nameable)]
Line: TypeAlias = Annotated[str, words(LONGEST_LINE)]
Prose: TypeAlias = Annotated[str, words(LONGEST_PROSE)]
Marks: TypeAlias = Annotated[list[Line], Field(max_length=MOST_IN_A_LIST)]
Gifts: TypeAlias = dict[str, Annotated[int, Field(ge=-1_000_000, le=1_000_000)]]


class Outcome(Model):
    text: Prose = ""  # what the table is told
    to: Line = ""  # a beat of this part, a part, an ending, NEXT or END; if empty, play stays here
    fight: bool = False  # the part's fight comes first, and `to` holds if it is won
    clue: Prose = ""  # for every agent's casebook
    marks: Marks = Field(default_factory=list)  # what the mission remembers
    gives: Gifts = Field(default_factory=dict)  # rewards and costs, by the game's names for them


class Approach(Model):
    """One thing that the team may try, once."""

    task: Line
    beat: Line = ""  # the moment of its part at which it is on offer; if empty, the opening one
    needs: Marks = Field(default_factory=list)  # marks, each of which may follow "not"
    success: Outcome = Field(default_factory=Outcome)
    failure: Outcome = Field(default_factory=Outcome)

    @property
    def terms(self) -> str:
        """What is rolled, for anyone to read. With none, choosing it is a success."""
        return ""


A = TypeVar("A", bound=Approach)


class CastMember(Model):
    name: Annotated[str, words(roster.LONGEST_CODENAME), AfterValidator(_nameable)]
    template: str
    hidden: bool = False
    hostile: bool = True  # joins the part's fight
    at: Annotated[str, AfterValidator(_square)] = ""  # on the part's map
    agents: int = Field(default=1, ge=1, le=25)  # the smallest team that meets them


class Ending(Model):
    name: Name
    result: Result = "success"
    epilogue: Prose = ""
    needs: Marks = Field(default_factory=list)
    gives: Gifts = Field(default_factory=dict)


class Scene(Model, Generic[A]):
    name: Name
    briefing: Prose = ""
    places: list[Line] = Field(default_factory=list, max_length=MOST_PLACES)
    notes: Prose = ""
    cast: list[CastMember] = Field(default_factory=list, max_length=MOST_IN_A_LIST)
    checks: list[A] = Field(default_factory=list, max_length=MOST_IN_A_LIST)
    map: board.Plan | None = None
    won: Outcome = Field(default_factory=Outcome)  # its fight
    lost: Outcome = Field(default_factory=Outcome)  # with no `to`, the mission fails
    otherwise: Outcome = Field(default_factory=Outcome)  # nothing is left to try; by default, NEXT

    @model_validator(mode="after")
    def _cast_stands_on_the_map(self) -> Self:
        for place in (member.at for member in self.cast if member.at):
            if self.map and not self.map.grid[squares.read(place)].cost:
                raise ValueError(f"nobody can stand at {place} of {self.map.name}")
        return self

    @property
    def outcomes(self) -> dict[str, Outcome]:
        """Each under a key that a stored call can carry."""
        found: dict[str, Outcome] = {}
        for position, check in enumerate(self.checks):
            found |= {f"success:{position}": check.success, f"failure:{position}": check.failure}
        return found | {"won": self.won, "lost": self.lost, "otherwise": self.otherwise}

    def has_beat(self, name: str) -> bool:
        return bool(name) and any(fold(check.beat) == fold(name) for check in self.checks)


class Mission(Model, Generic[A]):
    name: Name
    briefing: Prose = ""
    notes: Prose = ""
    parts: list[Scene[A]] = Field(min_length=1, max_length=MOST_IN_A_LIST)
    endings: list[Ending] = Field(default_factory=list, max_length=MOST_IN_A_LIST)

    def part_called(self, name: str) -> int | None:
        return next((n for n, e in enumerate(self.parts) if fold(e.name) == fold(name)), None)

    def ending_called(self, name: str) -> Ending | None:
        return next((each for each in self.endings if fold(each.name) == fold(name)), None)

    def check_links(self, gifts: Collection[str]) -> None:
        """For a validator of tables. A draft may have loose ends, which lead nowhere."""
        if problem := next(self._loose_ends(gifts), ""):
            raise ValueError(f"{self.name} {problem}")

    def _loose_ends(self, gifts: Collection[str]) -> Iterator[str]:
        outcomes = [(part, each) for part in self.parts for each in part.outcomes.values()]
        known = {"", NEXT, END, *(fold(e.name) for e in self.parts)}
        known |= {fold(each.name) for each in self.endings}
        for part, outcome in outcomes:
            if fold(outcome.to) not in known and not part.has_beat(outcome.to):
                yield f"goes to {outcome.to}, which is no beat, part or ending"
        for beat in (e.beat for part in self.parts for e in part.checks if e.beat):
            if fold(beat) in known:
                yield f"has a beat called {beat}, like a part or an ending"
        marks = {fold(mark) for _, each in outcomes for mark in each.marks}
        needs = [e.needs for part in self.parts for e in part.checks]
        for need in (each for found in needs + [e.needs for e in self.endings] for each in found):
            if _mark_of(need)[0] not in marks:
                yield f"needs {need}, which nothing marks"
        for given in [e.gives for _, e in outcomes] + [e.gives for e in self.endings]:
            yield from (
                f"gives {e}, which is not {' or '.join(gifts)}" for e in {*given} - {*gifts}
            )


def holds(needs: Collection[str], marks: Collection[str]) -> bool:
    made = set(map(fold, marks))
    return all((mark in made) == wanted for mark, wanted in map(_mark_of, needs))


def _mark_of(need: str) -> tuple[str, bool]:
    first, _, rest = unsigned(need).strip().partition(" ")
    return (fold(rest), False) if rest and fold(first) == "not" else (fold(need), True)
