"""The one shape of a case, whether it is generated, the starter or a GM's own."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias
from zlib import crc32

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from bot.api import Model, Refusal, authors, fold, roster, tidy, words
from bot.rules.crosses.items.goods import read_goods
from bot.rules.crosses.sheet import Secret, SpySheet

MOST_ENTRIES = 500
MOST_KEYWORDS = 15
LONGEST_TITLE = 80


def tag(*texts: str) -> str:
    """Stands for a title in what is stored, where erasing could not find its author's words."""
    return f"{crc32(' '.join(map(fold, texts)).encode()):08x}"


def is_blank(text: str) -> bool:
    """Empty, or either of the marks that erasing leaves."""
    return text == authors.ERASED or not fold(text)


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


Line = Annotated[str, words(200)]
Opens: TypeAlias = Literal["free", "price", "trade", "confusion", "hack", "tap"]


class Lead(Model):
    """Something to search for or, with `ask`, to ask an NPC about."""

    about: Title
    ask: str = ""  # a role
    serves: str = ""  # the mission that it bears on


def _as_lead(value: object) -> object:
    return {"about": value} if isinstance(value, str) else value


Leads = Annotated[list[Annotated[Lead, BeforeValidator(_as_lead)]], Field(max_length=25)]


class Evidence(Model):
    """Whoever reads its text knows it."""

    title: Title
    text: Prose
    tells: str = ""  # what it establishes, where other evidence does so too. By default, its title
    leads: Leads = Field(default_factory=list)
    about: list[Title] = Field(default_factory=list, max_length=12)  # for the board

    @property
    def key(self) -> str:
        return tag(self.tells or self.title)


class Article(Evidence):
    """A database entry."""

    keywords: tuple[Title, ...] = Field(default=(), max_length=MOST_KEYWORDS)


class Clue(Evidence):
    """A handout."""

    unique: bool = False
    holder: str = ""  # an NPC's role


class Fact(Evidence):
    """What an NPC can say, and what it takes. A tap opens what they write to their confidant."""

    holder: str  # an NPC's role
    subject: Title
    keywords: tuple[Title, ...] = Field(default=(), max_length=MOST_KEYWORDS)
    opens: Opens = "free"
    price: int = Field(default=0, ge=0, le=10**9)
    offence: int = Field(default=0, ge=0, le=5)  # the level of the cross for asking
    lie: bool = False  # they do not tell it when confused

    @property
    def handle(self) -> str:
        """It lasts while the GM changes its words or its price, or the facts around it."""
        return tag(self.holder, self.title, self.opens)


class Part(Model):
    """How an NPC plays."""

    name: Annotated[str, words(roster.LONGEST_CODENAME)] = ""  # with none, they hide as an agent
    about: Line = ""  # what everyone knows of one who has a name
    voice: str = ""  # of data/cases/voices.toml
    rival: bool = False  # they work on the case's main questions
    idle: int = Field(default=30, ge=0, le=90)  # the percent of their time that they waste
    mischief: int = Field(default=0, ge=0, le=100)  # how often they tap, rob or hire
    confidant: str = ""  # a role


class Briefing(Model):
    knows: Secret = ""
    motive: Secret = ""
    sensitive: list[Prose] = Field(default_factory=list, max_length=25)
    handout: str = ""  # the title of one that comes with it
    subject: Line = ""  # of their secret, which a rival has heard of


class Reason(Model):
    """Whoever knows all of this evidence can rule out these answers."""

    given: list[str] = Field(min_length=1, max_length=10)
    against: list[Title] = Field(max_length=25)


class Job(Model):
    question: Prose
    answer: Prose  # for the GM
    reward: Annotated[str, Field(max_length=200), AfterValidator(_payable)]
    leads: Annotated[str, words(1500)] = ""  # for the GM
    target: str = ""  # an NPC's role
    # With these the case judges answers. A choice may have other names, after a slash.
    choices: list[Line] = Field(default_factory=list, max_length=25)
    right: Line = ""
    main: bool = False  # everyone gets these in turn. The others are side jobs.
    finale: bool = False  # its answer ends the case
    suits: list[str] = Field(default_factory=list, max_length=25)  # professions or governments
    day: float = Field(default=0, ge=0, le=14)  # by post, it is not dealt before this
    advice: Annotated[str, words(1500)] = ""  # for whoever is dealt it
    opens: Leads = Field(default_factory=list)
    reasons: list[Reason] = Field(default_factory=list, max_length=50)

    @property
    def names(self) -> list[str]:
        return [choice.partition(" / ")[0] for choice in self.choices]


class Bulletin(Model):
    """Timed news. A day is a seventh of a mission's time, from the first briefing."""

    day: float = Field(ge=0, le=14)
    text: Prose
    handout: str = ""  # its title


class Lesson(Model):
    """Advice in a solo game, until the player has that evidence or has done that deed."""

    until: str
    title: Title
    text: Prose
    role: str = ""  # against whom the deed is done


class Case(Model):
    title: Title
    opening: Prose
    truth: Secret = ""
    seed: str = Field(default="", max_length=100)
    moves: int = Field(default=40, ge=5, le=200)  # that it allows a solo game, and its rivals
    advance: int = Field(default=0, ge=0, le=10**9)  # dollars, with each briefing
    won: Secret = ""  # its epilogues
    lost: Secret = ""
    codenames: list[Codename] = Field(default_factory=list, max_length=200)
    npcs: dict[Codename, SpySheet] = Field(default_factory=dict, max_length=20)
    parts: dict[str, Part] = Field(default_factory=dict, max_length=20)  # by role
    facts: list[Fact] = Field(default_factory=list, max_length=200)
    briefings: list[Briefing] = Field(default_factory=list, max_length=100)
    orders: dict[str, Prose] = Field(default_factory=dict, max_length=25)  # by government
    missions: dict[Title, Job] = Field(default_factory=dict, max_length=100)
    entries: list[Article] = Field(default_factory=list, max_length=MOST_ENTRIES)
    handouts: list[Clue] = Field(default_factory=list, max_length=50)
    news: list[Bulletin] = Field(default_factory=list, max_length=25)
    lessons: list[Lesson] = Field(default_factory=list, max_length=25)

    def evidence_in(self, text: str) -> list[Evidence]:
        """All that the text holds word for word, once for each thing told."""
        said = tidy(text).casefold()
        found = (each for wording, each in reversed(self._wordings) if wording in said)
        return list({each.key: each for each in found}.values())[::-1]

    @cached_property
    def _wordings(self) -> list[tuple[str, Evidence]]:
        every: list[Evidence] = [*self.facts, *self.entries, *self.handouts]
        return [(tidy(each.text).casefold(), each) for each in every if not is_blank(each.text)]


def checked(case: Case) -> Case:
    """Raises a ValueError unless all that it mentions is in it."""
    roles = {f"{name} has the target": job.target for name, job in case.missions.items()}
    roles |= {f"{clue.title} is held by": clue.holder for clue in case.handouts}
    roles |= {f"{fact.title} is known to": fact.holder or "nobody" for fact in case.facts}
    roles |= {f"{role} confides in": part.confidant for role, part in case.parts.items()}
    roles |= {f"the part {role} is for": role for role in case.parts}
    for where, role in roles.items():
        if role and role not in case.npcs:
            raise ValueError(f"{where} {role}, who is not among the npcs")
    titles = [each.title for each in case.handouts]
    for wanted in [each.handout for each in case.briefings] + [e.handout for e in case.news]:
        if _is_missing(wanted, titles):
            raise ValueError(f"{wanted} is not among the handouts")
    for names in (case.missions, [entry.title for entry in case.entries], titles):
        seen = set()
        for name in (each for each in names if not is_blank(each)):
            if fold(name) in seen:
                raise ValueError(f"the title {name} is used twice")
            seen.add(fold(name))
    for name, job in case.missions.items():
        if _is_missing(job.right, job.names):
            raise ValueError(f"the right answer of {name} is not among its choices")
    for part in (each for each in case.parts.values() if not is_blank(each.name)):
        try:
            roster.checked_codename(part.name)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
    return case


def _is_missing(wanted: str, names: list[str]) -> bool:
    """What has been erased may have been anything."""
    return not any(map(is_blank, (wanted, *names))) and fold(wanted) not in map(fold, names)


Checked = Annotated[Case, AfterValidator(checked)]
