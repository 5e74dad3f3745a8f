"""What is stored of missions. A game subclasses `Operation` and `Draft`, to give each a `KIND`."""

from typing import Generic

from pydantic import Field

from bot.rules.features.missions.script import END, NEXT, A, Ending, Mission, Scene, holds
from bot.rules.kernel.authors import Words
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import plain

MOST_DRAFTS = 25


class Operation(Entity, Generic[A]):
    """The mission under way. It is a copy, so that new tables do not disturb it."""

    TOPIC = "scene"
    kind: str  # scene or mission
    mission: Mission[A]  # a scene is a mission of one part
    part: int = 0
    card: str = ""  # changes with the part, so that nothing late acts on the next
    cast: list[str] = Field(default_factory=list)
    hostile: list[str] = Field(default_factory=list)
    map_id: str = ""  # the copy of its map that was laid, which goes when the part ends
    shown: str = ""  # a digest of its card, which is edited only when that changes
    narrated: bool = False  # by the bot, and the team chooses
    heals: bool = True  # the team begins it rested, in a game where a GM has that choice
    beat: Words = ""
    marks: list[Words] = Field(default_factory=list)
    tried: list[str] = Field(default_factory=list)  # see `key`
    score: int = 0  # successes less failures, which judge a mission that has no endings
    team: list[str] = Field(default_factory=list)  # all who have been on it
    goes: list[str] = Field(default_factory=list)  # who has rolled, in this round of the team
    squares: dict[str, str] = Field(default_factory=dict)  # where each of the cast begins
    attempt: str = ""  # the key of the one that narration waits for
    fighting: bool = False
    took_npcs: bool = False  # from the GM, to play by themselves in this fight
    after_fight: Words = ""  # where a win leads

    @property
    def chapter(self) -> str:
        return self.mission.name

    @property
    def scene(self) -> Scene[A]:
        return self.mission.parts[self.part]

    @property
    def title(self) -> str:
        """Narration may skip parts, so it does not count them."""
        name, parts = plain(self.mission.name), len(self.mission.parts)
        place = "" if self.narrated else f", {self.part + 1} of {parts}"
        return f"{name}{place}: {plain(self.scene.name)}" if parts > 1 else name

    @property
    def on_offer(self) -> dict[int, A]:
        return {
            position: check
            for position, check in enumerate(self.scene.checks)
            if fold(check.beat) == fold(self.beat)
            and self.key(position) not in self.tried
            and holds(check.needs, self.marks)
        }

    def leads_to_an_end(self, approach: A) -> bool:
        to = approach.success.to
        is_last = fold(to) == NEXT and self.part + 1 == len(self.mission.parts)
        return is_last or fold(to) == END or self.mission.ending_called(to) is not None

    def key(self, what: int | str) -> str:
        """Of one of this part's checks, or its `otherwise`. Each comes once, so nothing loops."""
        return f"{self.part}:{what}"


class Draft(Entity, Generic[A]):
    """A GM's own."""

    LASTS = True
    mission: Mission[A]


class Prepared(Model, Generic[A]):
    """A game's part of a story file."""

    missions: list[Mission[A]] = Field(default_factory=list, max_length=MOST_DRAFTS)


class Report(Entity):
    """How a mission ended."""

    KIND = "mission-report"
    TOPIC = "scene"
    name: Words
    team: list[str]
    fates: str
    ending: Ending | None = None  # None until a GM who cut it short has chosen
    endings: list[Ending] = Field(default_factory=list)  # for them to choose from
