"""The shape of `data/danger_deck.toml`: dealing a briefing, and drawing lines that fit it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from zlib import crc32

from pydantic import Field

from bot.api import Entity, Game, Model, Tables
from bot.rules.danger.models import Mission, Parts
from bot.rules.danger.sheet import SCORES, Score

ByScore = dict[Score, list[str]]
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))[a-z]")
_REMEMBERED = 7  # missions, whose parts are not dealt again
_SEEDS = 999_999


class Lines(Model):
    lines: list[str]


class Agents(Model):
    agencies: list[str]
    signatures: ByScore
    ways_in: list[str]
    moves: ByScore
    bonds: list[str]


class Place(Model):
    name: str
    at: str
    word: str
    about: str
    ways_in: list[str]
    moves: ByScore
    twists: ByScore


class Villain(Model):
    name: str
    henchman: str
    about: str
    twists: ByScore


class Plot(Model):
    titles: list[str]
    prize: str
    brief: str
    success: str
    failure: str
    twists: ByScore


class Deck(Tables):
    """House tables do not replace it, so it is read with `shipped`."""

    FILE = "danger_deck.toml"
    lengths: dict[str, int]
    daring: dict[int, int]
    stand_ins: dict[str, str]
    agents: Agents
    twists: ByScore
    bond_twists: Lines
    wrinkles: Lines
    places: dict[str, Place]
    villains: dict[str, Villain]
    plots: dict[str, Plot]


class Discards(Entity):
    """The parts of the campaign's last missions."""

    KIND = "danger-discards"
    LASTS = True
    recent: list[Parts] = Field(default_factory=list)


@dataclass(frozen=True)
class Briefing:
    title: str
    text: str
    parts: Parts


def new_seed(game: Game) -> str:
    return str(game.dice.roll(_SEEDS))


def deal(seed: str, recent: Sequence[Parts] = ()) -> Briefing:
    """A seed always gives the same one, so that a button or a friend can carry it."""
    deck = Deck.shipped()

    def top(keys: Iterable[str]) -> str:
        return min(keys, key=lambda key: sha256(f"{seed}:{key}".encode()).digest())

    def fresh(keys: Iterable[str], kind: str) -> str:
        used = {getattr(each, kind) for each in recent}
        return top(key for key in keys if key not in used)

    parts = Parts(
        seed=seed,
        place=fresh(deck.places, "place"),
        villain=fresh(deck.villains, "villain"),
        plot=fresh(deck.plots, "plot"),
        wrinkle=fresh(deck.wrinkles.lines, "wrinkle"),
    )
    place, plot = deck.places[parts.place], deck.plots[parts.plot]
    paragraphs = (plot.brief, f"{place.about} {deck.villains[parts.villain].about}", parts.wrinkle)
    text = "\n\n".join(worded(each, parts) for each in paragraphs)
    return Briefing(top(plot.titles).format(word=place.word), text, parts)


def discard(game: Game, parts: Parts) -> None:
    pile = game.one(Discards)
    pile.recent = [*pile.recent, parts][-_REMEMBERED:]


def worded(line: str, parts: Parts | None, agent: str = "") -> str:
    deck = Deck.shipped()
    words = deck.stand_ins
    if parts:
        villain, place = deck.villains[parts.villain], deck.places[parts.place]
        words = {
            "villain": villain.name,
            "henchman": villain.henchman,
            "place": place.name,
            "there": f"{place.at} {place.name}",
            "prize": deck.plots[parts.plot].prize,
        }
    # A codename keeps its own case, so it goes in last.
    told = _SENTENCE_START.sub(lambda m: m[0].upper(), line.format(agent="{agent}", **words))
    return told.replace("{agent}", agent)


def twist(game: Game, agent: str) -> tuple[Score, str]:
    """Trouble for that agent, and the score on which it rests."""
    deck, parts, score = Deck.shipped(), game.one(Mission).parts, game.dice.choice(SCORES)
    own: list[str] = []
    if parts:
        sources = deck.places[parts.place], deck.villains[parts.villain], deck.plots[parts.plot]
        own = [line for each in sources for line in each.twists[score]]
    return score, _draw(game, own, deck.twists[score], agent)


def bond_twist(game: Game, agent: str) -> str:
    return _draw(game, [], Deck.shipped().bond_twists.lines, agent)


def deed(game: Game, score: Score) -> str:
    """For an agent whose player leaves the telling to the bot."""
    place = _place(game)
    return _draw(game, place.moves[score] if place else [], Deck.shipped().agents.moves[score])


def bond_scene(game: Game) -> str:
    return _draw(game, [], Deck.shipped().agents.bonds)


def way_in(game: Game) -> str:
    place = _place(game)
    return _draw(game, place.ways_in if place else [], Deck.shipped().agents.ways_in)


def ending(game: Game, *, success: bool) -> str:
    parts = game.one(Mission).parts
    if parts is None:
        return "I finish the job." if success else "The chance has gone, and you are called home."
    plot = Deck.shipped().plots[parts.plot]
    return worded(plot.success if success else plot.failure, parts)


def unlike(game: Game, options: Sequence[str], taken: Collection[str]) -> str:
    return game.dice.choice([each for each in options if each not in taken] or options)


def _place(game: Game) -> Place | None:
    parts = game.one(Mission).parts
    return Deck.shipped().places[parts.place] if parts else None


def _draw(game: Game, own: Sequence[str], general: Sequence[str], agent: str = "") -> str:
    """The mission's own lines come first, and none comes twice until all have been told."""
    mission = game.one(Mission)
    marks = {line: crc32(line.encode()) for line in (*own, *general)}
    if set(marks.values()) <= set(mission.told):
        mission.told = [each for each in mission.told if each not in marks.values()]
    untold = [line for line, mark in marks.items() if mark not in mission.told]
    line = game.dice.choice([each for each in untold if each in own] or untold)
    mission.told.append(marks[line])
    return worded(line, mission.parts, agent)
