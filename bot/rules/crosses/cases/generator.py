"""A whole case from a seed. The words are in `data/cases`.

Each witness saw one thing about the culprit, and a list says of whom that is true. The lists are
such that all the witnesses together fit nobody, and any but one fit somebody: so first find the
liar, whose story has a detail that a record shows up. Three more clues then give the place.

All but the truth is drawn first, and apart from it, so that nothing else can give it away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any, TypeAlias, TypeVar

from bot.api import Dice, fold, money, series, shipped_text
from bot.rules.crosses.cases.shape import (
    Article,
    Briefing,
    Bulletin,
    Case,
    Clue,
    Fact,
    Job,
    Lead,
    Opens,
    Part,
    Reason,
    checked,
)
from bot.rules.crosses.cases.wording import say, table
from bot.rules.crosses.sheet import SpySheet

T = TypeVar("T")
Row: TypeAlias = dict[str, Any]
LEVELS = ("easy", "fair", "hard")
MOST_PLAYERS = 12
LIAR, CULPRIT, PLACE = "The liar", "The culprit", "The place"
BROKER = "broker"
_SEED_LETTERS = "bcdfghjkmnpqrstvwxz23456789"
_PLACE_CLUES = 3


def new_seed(dice: Dice) -> str:
    """Too long to find by trying seeds until an opening matches."""
    return "".join(dice.choice(_SEED_LETTERS) for _ in range(10))


def read_seed(typed: str, usual: str = "fair") -> tuple[str, str]:
    """Its difficulty, with which it may begin, and the rest."""
    level = next((each for each in LEVELS if fold(typed).startswith(each)), "")
    return level or usual, fold(typed).removeprefix(level)


def generate(seed: str, level: str = "fair", players: int = 1, *, truth: str = "") -> Case:
    """Another `truth` gives the same scene with another solution."""
    return _Maker(seed, level, players, truth or seed).case()


def _some(dice: Dice, things: Sequence[T], number: int) -> list[T]:
    left = list(things)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(number)]


def _upper(text: str) -> str:
    return text[0].upper() + text[1:]


@dataclass
class _Thread:
    """Two ways that a suspect or a place can be, and the list of which each is."""

    row: Row
    sides: list[Row]
    of: dict[str, int]
    serves: str
    listing: str = ""

    def against(self, side: int) -> list[str]:
        return [name for name, own in self.of.items() if own != side]

    @property
    def lead(self) -> Lead:
        return Lead(about=self.row["list"], serves=self.serves)


@dataclass
class _Maker:
    seed: str
    level: str
    players: int
    truth_seed: str
    facts: list[Fact] = field(default_factory=list)
    entries: list[Article] = field(default_factory=list)
    handouts: list[Clue] = field(default_factory=list)

    def __post_init__(self) -> None:
        dice = self.dice = Dice(f"scene {self.seed}", 0)
        self.words, self.terms = table("telling"), table("levels")[self.level]
        self.plot = dice.choice(table("plots")["plots"])
        self.setting = setting = dice.choice(table("settings")["settings"])
        witnesses, suspects = self.terms["witnesses"], self.terms["suspects"]
        people = witnesses + suspects + 2
        names = zip(*(_some(dice, setting[key], people) for key in ("first", "last")), strict=True)
        figure, self.broker, *rest = map(" ".join, names)
        self.witnesses, self.suspects = sorted(rest[:witnesses]), sorted(rest[witnesses:])
        self.places = sorted(_some(dice, setting["places"], self.terms["places"]))
        self.roles = {name: f"witness {n}" for n, name in enumerate(self.witnesses, 1)}
        self.known: Row = {
            **{key: setting[key] for key in ("city", "year", "paper")},
            **{key: dice.choice(setting[key]) for key in ("scene", "weather")},
            **{key: self.plot[key] for key in ("culprit", "thing")},
            "night": dice.choice(self.words["nights"]),
            "figure": figure,
            "broker": self.broker,
        }
        self.say = partial(self._say, dice)
        self.known["mood"] = self.say(setting["mood"])
        self.jobs = dict(
            zip(self.witnesses, _some(dice, setting["trades"], witnesses), strict=True)
        )
        self.posts = dict(
            zip(self.suspects, _some(dice, self.plot["suspects"], suspects), strict=True)
        )
        self.who = self._threads("who", self.suspects, witnesses, CULPRIT)
        self.where = self._threads("where", self.places, _PLACE_CLUES, PLACE)
        self.checks = _some(dice, table("clues")["checks"], witnesses)
        self.gossip, self.keeper = _some(dice, self.witnesses, 2)
        truth = self.truth = Dice(f"truth {self.truth_seed}", 0)
        self.liar, self.culprit = truth.choice(self.witnesses), truth.choice(self.suspects)
        self.place = truth.choice(self.places)

    def _say(self, dice: Dice, ways: str | Sequence[str], **more: object) -> str:
        return say(dice.choice, ways, self.known | more)

    def _threads(self, sort: str, names: list[str], number: int, serves: str) -> list[_Thread]:
        """No two names are alike in all of them, nor, for suspects, in all but one."""
        codes = [e for e in product((0, 1), repeat=number) if sort == "where" or sum(e) % 2]
        while True:
            columns = list(zip(*_some(self.dice, codes, len(names)), strict=True))
            if all(1 < sum(column) < len(names) - 1 for column in columns):
                break
        found = []
        for row, column in zip(
            _some(self.dice, table("clues")[sort], number), columns, strict=True
        ):
            sides = _some(self.dice, row["sides"], 2)
            thread = _Thread(row, sides, dict(zip(names, column, strict=True)), serves)
            lines = (
                f"{e['listed']}: {series(thread.against(1 - n))}." for n, e in enumerate(sides)
            )
            thread.listing = "\n".join([self.say(row["intro"]), *lines])
            found.append(thread)
        return found

    def case(self) -> Case:
        plot, words = self.plot, self.words
        title, opening = self.say(plot["titles"]), self.say(plot["openings"])
        opening = f"{self.say(words['dateline'])}\n\n{opening}"
        missions = {LIAR: self._liar(), CULPRIT: self._culprit(), PLACE: self._place()}
        news = [
            Bulletin(day=day, text=self.say(f"{{paper}}. {text}"))
            for day, text in zip((1.5, 3.5, 5.5), plot["news"], strict=True)
        ]
        npcs, parts = self._cast()
        missions |= dict(self._side_jobs(list(npcs)[-1]))
        truth = {
            "name": self.culprit,
            "post": self.posts[self.culprit]["post"],
            "why": self.say(self.posts[self.culprit]["why"]),
            "place": self.place,
            "liar": self.liar,
            "proof": self.proof,
        }
        return checked(
            Case(
                title=title,
                opening=opening,
                seed=f"{self.level}-{self.seed}",
                moves=self.terms["moves"],
                advance=self.terms["advance"],
                truth=self.say(f"{plot['truth']} {words['truth']}", **truth),
                won=self.say(plot["won"], **truth),
                lost=self.say(plot["lost"], **truth),
                codenames=shipped_text("codenames.txt").split(),
                npcs=npcs,
                parts=parts,
                orders={name: self.say(ways) for name, ways in words["orders"].items()},
                missions=missions,
                news=news,
                briefings=self._briefings(),
                facts=self.facts,
                entries=self.entries,
                handouts=self.handouts,
            )
        )

    def _job(self, key: str, names: list[str], right: str, **more: Any) -> Job:
        terms = self.words[key]
        return Job(
            question=self.say(self.plot.get(key) or terms["question"]),
            answer=f"{_upper(right)}.",
            reward=money(terms["reward"]),
            choices=names,
            right=right,
            main=True,
            day=terms["day"],
            **more,
        )

    def _liar(self) -> Job:
        subject, reasons = self.say("{night} night"), []
        others = [each for each in self.witnesses if each != self.gossip]
        locks: dict[str, Opens] = dict(zip(others, self.terms["locks"], strict=False))
        stood, then = (
            _some(self.dice, self.words[e], len(self.witnesses)) for e in ("stood", "then")
        )
        night, week = self.known["night"], self.words["nights"]
        for name, thread, check in zip(self.witnesses, self.who, self.checks, strict=True):
            is_lie, (real, false) = name == self.liar, _some(self.dice, check["values"], 2)
            claim = self.say(check["claim"], value=(false if is_lie else real)[0])
            # With its own dice, since the two sides may have more or fewer ways of being said.
            seen = self._say(self.truth, thread.sides[thread.of[self.culprit] ^ is_lie]["said"])
            story = f"{self.say(stood.pop())} {claim} {self.say(then.pop())} {seen}"
            title = f"What {name} saw"
            self.facts.append(
                Fact(
                    title=title,
                    text=story,
                    holder=self.roles[name],
                    subject=subject,
                    keywords=("night", "see", "saw", "witness", "happened", self.known["scene"]),
                    opens=locks.get(name, "free"),
                    price=self.terms["bribe"] * (locks.get(name) == "price"),
                    lie=is_lie,
                    leads=[thread.lead, Lead(about=check["record"], serves=LIAR)],
                    about=[_upper(check["record"]), _upper(thread.row["list"])],
                )
            )
            other = self.dice.choice([each for each in week if each != night])
            filed = {night: real[1], other: false[1]}
            rows = (f"{day}: {filed[day]}." for day in week if day in filed)
            self._file(
                check["record"], "\n".join([self.say(check["text"]), *rows]), check["keywords"]
            )
            cleared = [each for each in self.witnesses if (each == name) != is_lie]
            reasons.append(Reason(given=[title, check["record"]], against=cleared))
            if is_lie:
                self.proof = f"“{claim}” By {check['record']}, that was on {other}."
                reasons.append(Reason(given=["A confession"], against=cleared))
        self.facts.append(
            Fact(
                title="A confession",
                text=self.say(self.words["confession"]),
                holder=self.roles[self.liar],
                subject=subject,
                opens="confusion",
            )
        )
        cast = "\n".join(f"• **{name}**, {job}" for name, job in self.jobs.items())
        return self._job(
            "liar",
            self.witnesses,
            self.liar,
            reasons=reasons,
            leads=self.proof,
            advice=self.say(self.words["liar"]["advice"], cast=cast),
            opens=[Lead(about=subject, ask=role, serves=LIAR) for role in self.roles.values()],
        )

    def _culprit(self) -> Job:
        reasons = [
            Reason(
                given=[f"What {name} saw", thread.row["list"]],
                against=thread.against(thread.of[self.culprit]),
            )
            for name, thread in zip(self.witnesses, self.who, strict=True)
            if name != self.liar
        ]
        for name, post in self.posts.items():
            self._file(name, self.say(f"{post['post']} at {{scene}}. {post['file']}"), [])
        cast = "\n".join(f"• **{name}**, {post['post']}" for name, post in self.posts.items())
        # A witness whom they never needed to ask is a lead again.
        subject = self.say("{night} night")
        return self._job(
            "who",
            self.suspects,
            self.culprit,
            reasons=reasons,
            leads="Hold what each honest witness saw against its list.",
            advice=self.say(self.words["who"]["advice"], cast=cast),
            opens=[Lead(about=subject, ask=role, serves=CULPRIT) for role in self.roles.values()],
        )

    def _place(self) -> Job:
        words, price = self.words["where"], self.terms["price"]
        paper = self.dice.choice(words["papers"])
        ways: list[tuple[str, Opens, str]] = [
            (BROKER, "price", "theft"),
            (self.roles[self.gossip], "trade", "tap"),
            (BROKER, "price", "hack"),
        ]
        reasons, leads = [], []
        for thread, (holder, opens, other) in zip(self.where, ways, strict=True):
            side, subject = thread.of[self.place], thread.row["subject"]
            said = thread.sides[side]["said"].format_map(self.known)
            clue: Row = {"title": _upper(subject), "leads": [thread.lead]}
            clue["about"] = [_upper(thread.row["list"])]
            heard, noted = (self.say(words[key], said=said) for key in ("heard", other))
            terms: Row = {"price": price} if opens == "price" else {"offence": 1}
            self.facts.append(
                Fact(text=heard, holder=holder, subject=subject, opens=opens, **clue, **terms)
            )
            if other == "theft":
                keeper = self.roles[self.keeper]
                clue |= {"title": paper, "tells": subject}
                self.handouts.append(Clue(text=noted, unique=True, holder=keeper, **clue))
            else:
                clue |= {"holder": "rival 1" if other == "tap" else BROKER, "opens": other}
                self.facts.append(Fact(text=noted, subject=subject, **clue))
            reasons.append(
                Reason(given=[subject, thread.row["list"]], against=thread.against(side))
            )
            leads.append(Lead(about=subject, ask=holder, serves=PLACE))
        hints = {"places": series(self.places, "or"), "keeper": self.keeper, "note": paper}
        return self._job(
            "where",
            self.places,
            self.place,
            reasons=reasons,
            finale=True,
            leads="Hold each of the three clues against its list.",
            advice=self.say(words["advice"], gossip=self.gossip, **hints),
            opens=leads,
        )

    def _file(self, title: str, text: str, keywords: Sequence[str], **more: Any) -> None:
        self.entries.append(Article(title=_upper(title), text=text, keywords=(*keywords,), **more))

    def _cast(self) -> tuple[dict[str, SpySheet], dict[str, Part]]:
        sheets, voices = (
            table("levels")["sheets"],
            [each for each in table("voices") if each != "plain"],
        )
        *spoken, brokers = _some(self.dice, voices, len(self.witnesses) + 1)
        parts = {
            self.roles[name]: Part(
                name=name,
                about=f"{_upper(job)}, and a witness.",
                voice=voice,
                confidant="rival 1" * (name == self.gossip),
            )
            for (name, job), voice in zip(self.jobs.items(), spoken, strict=True)
        }
        npcs = {role: SpySheet(**sheets["witness"]) for role in parts}
        parts[BROKER] = Part(
            name=self.broker, about=self.say(self.setting["broker"]), voice=brokers
        )
        npcs[BROKER] = SpySheet(**sheets[BROKER])
        for number, rival in enumerate(self.terms["rivals"], 1):
            role, confidant = f"rival {number}", BROKER * (number == 1)
            parts[role] = Part(rival=True, confidant=confidant, **rival["plays"])
            npcs[role] = SpySheet(**sheets[rival["sheet"]])
        return npcs, parts

    def _side_jobs(self, rival: str) -> Iterator[tuple[str, Job]]:
        """Each opens to a profession's own skill, and to anyone who pays the broker."""
        for profession, rows in table("side_jobs").items():
            row, mark = self.dice.choice(rows), self.dice.choice(self.witnesses)
            choices, say = sorted(row["choices"]), partial(self.say, mark=mark)
            right, subject = self.truth.choice(choices), row["subject"]
            text = say(row["text"], answer=right)
            sold: Row = {"title": _upper(subject), "text": text, "subject": subject}
            self.facts.append(Fact(holder=BROKER, opens="price", price=row["price"], **sold))
            if row.get("opens") == "theft":
                self.handouts.append(
                    Clue(title=_upper(subject), text=text, unique=True, holder=self.roles[mark])
                )
            elif "opens" in row:
                self.facts.append(
                    Fact(holder=self.roles[mark], opens=row["opens"], offence=2, **sold)
                )
            yield (
                _upper(subject),
                Job(
                    question=say(row["question"]),
                    answer=text,
                    reward=row["reward"],
                    advice=say(row["advice"]),
                    choices=choices,
                    right=right,
                    suits=[profession],
                    target=rival if row.get("kills") else "",
                    opens=[Lead(about=subject, ask=BROKER, serves=subject)],
                ),
            )

    def _briefings(self) -> list[Briefing]:
        """With company, the lists are in the players' hands, and only the broker has copies."""
        dice, words, threads = Dice(f"players {self.seed}", 0), self.words, [*self.who, *self.where]
        say = partial(self._say, dice)
        held = _some(dice, threads, min(len(threads), 2 * self.players) if self.players > 1 else 0)
        for thread in threads:
            title, about = thread.row["list"], list(thread.of)
            if thread not in held:
                self._file(title, thread.listing, thread.row["keywords"], about=about)
                continue
            copy = Lead(about=title, ask=BROKER, serves=thread.serves)
            gone = say(words["missing"], record=title)
            self._file(title, gone, thread.row["keywords"], tells=f"no {title}", leads=[copy])
            sold: Row = {"opens": "price", "price": self.terms["bribe"], "about": about}
            self.facts.append(
                Fact(title=_upper(title), text=thread.listing, holder=BROKER, subject=title, **sold)
            )
        found = []
        wants = "motives" if self.players > 1 else "lone_motives"
        secrets, motives = (_some(dice, words[key], self.players) for key in ("secrets", wants))
        for seat, (secret, motive) in enumerate(zip(secrets, motives, strict=True)):
            own = held[seat :: self.players] or ([held[seat % len(held)]] if held else [])
            taken = [say(words["taken"], record=each.row["list"]) for each in own]
            lists = [each.listing for each in own]
            found.append(
                Briefing(
                    knows="\n\n".join(
                        f"{how}\n{text}" for how, text in zip(taken, lists, strict=True)
                    ),
                    motive=say(motive),
                    sensitive=[say(secret["text"]), *taken, *lists],
                    subject=own[0].row["list"] if own else secret["subject"],
                )
            )
        return found
