"""The shape of the starter campaign in the tables, which a GM may replace with their own."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from bot.rules.crosses.items.goods import read_goods
from bot.rules.crosses.sheet import Secret, SpySheet
from bot.rules.features.roster import LONGEST_CODENAME
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold

MOST_ENTRIES = 500
MOST_KEYWORDS = 15


def _nameable(name: str) -> str:
    if not fold(name):
        raise ValueError("a name needs a letter or a digit")
    return name


def _payable(reward: str) -> str:
    try:
        read_goods(reward)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return reward


Title = Annotated[str, Field(max_length=80), AfterValidator(_nameable)]
Codename = Annotated[
    str, Field(pattern=r"^[^\W_]_?([^\W_]_?|[ .',&!?()-])*$", max_length=LONGEST_CODENAME)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1500)]


class Briefing(Model):
    knows: Secret = ""
    motive: Secret = ""
    sensitive: list[Prose] = Field(default_factory=list, max_length=25)


class Job(Model):
    question: Prose
    answer: Prose
    reward: Annotated[str, Field(max_length=200), AfterValidator(_payable)]
    leads: str = Field(default="", max_length=1500)
    target: str = ""  # an NPC's role


class Article(Model):
    """A database entry."""

    title: Title
    keywords: tuple[Title, ...] = Field(default=(), max_length=MOST_KEYWORDS)
    text: Prose


class Story(Model):
    title: Title
    opening: Prose
    truth: Secret = ""
    codenames: list[Codename] = Field(default_factory=list, max_length=200)
    npcs: dict[Codename, SpySheet] = Field(default_factory=dict, max_length=20)
    briefings: list[Briefing] = Field(default_factory=list, max_length=100)
    missions: dict[Title, Job] = Field(default_factory=dict, max_length=100)
    entries: list[Article] = Field(default_factory=list, max_length=MOST_ENTRIES)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for name, job in self.missions.items():
            if job.target and job.target not in self.npcs:
                raise ValueError(f"{name} has the target {job.target}, who is not among the npcs")
        for names in (self.missions, [entry.title for entry in self.entries]):
            seen = set()
            for name in names:
                if fold(name) in seen:
                    raise ValueError(f"the title {name} is used twice")
                seen.add(fold(name))
        return self
