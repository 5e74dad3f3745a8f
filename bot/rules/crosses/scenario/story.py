"""The shape of the starter campaign in the tables, which a GM may replace with their own."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from bot.api import Model, Refusal, fold, roster, words
from bot.rules.crosses.items.goods import read_goods
from bot.rules.crosses.sheet import Secret, SpySheet

MOST_ENTRIES = 500
MOST_KEYWORDS = 15
LONGEST_TITLE = 80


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


Title = Annotated[str, words(LONGEST_TITLE), AfterValidator(_nameable)]
Codename = Annotated[
    str, Field(pattern=r"^[^\W_]_?([^\W_]_?|[ .',&!?()-])*$", max_length=roster.LONGEST_CODENAME)
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True), words(1500, 1)]


class Briefing(Model):
    knows: Secret = ""
    motive: Secret = ""
    sensitive: list[Prose] = Field(default_factory=list, max_length=25)
    handout: str = ""  # the title of one that comes with it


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


class Clue(Model):
    """A handout."""

    title: Title
    text: Prose
    unique: bool = False
    holder: str = ""  # an NPC's role


class Bulletin(Model):
    """Timed news. A day is a seventh of a mission's time, from the first briefing."""

    day: float = Field(ge=0, le=7)
    text: Prose
    handout: str = ""  # its title


class Story(Model):
    title: Title
    opening: Prose
    truth: Secret = ""
    codenames: list[Codename] = Field(default_factory=list, max_length=200)
    npcs: dict[Codename, SpySheet] = Field(default_factory=dict, max_length=20)
    briefings: list[Briefing] = Field(default_factory=list, max_length=100)
    missions: dict[Title, Job] = Field(default_factory=dict, max_length=100)
    entries: list[Article] = Field(default_factory=list, max_length=MOST_ENTRIES)
    handouts: list[Clue] = Field(default_factory=list, max_length=50)
    news: list[Bulletin] = Field(default_factory=list, max_length=25)

    @model_validator(mode="after")
    def _check(self) -> Self:
        roles = {f"{name} has the target": job.target for name, job in self.missions.items()}
        roles |= {f"{clue.title} is held by": clue.holder for clue in self.handouts}
        for where, role in roles.items():
            if role and role not in self.npcs:
                raise ValueError(f"{where} {role}, who is not among the npcs")
        titles = [each.title for each in self.handouts]
        for wanted in [each.handout for each in self.briefings] + [e.handout for e in self.news]:
            if wanted and wanted not in titles:
                raise ValueError(f"{wanted} is not among the handouts")
        for names in (self.missions, [entry.title for entry in self.entries], titles):
            seen = set()
            for name in names:
                if fold(name) in seen:
                    raise ValueError(f"the title {name} is used twice")
                seen.add(fold(name))
        return self
