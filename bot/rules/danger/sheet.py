"""An agent's scores, Signatures, mission points and Bonds."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.api import GM, Agent, Game, Model, Refusal, Sheet, pick, words
from bot.rules.danger.tables import LONGEST_NAME

Score: TypeAlias = Literal["action", "gadgets", "style"]
SCORES: tuple[Score, ...] = ("action", "gadgets", "style")
LONGEST_SIGNATURE = 80
LONGEST_INSERTION = 1000
MOST_BONDS = 50
MOST_PAST_TYPES = 50
MOST_POINTS = 9999
HIGHEST_LEVEL = 99

_Level = Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]
_Id = Annotated[str, Field(max_length=LONGEST_NAME)]
_Name = Annotated[str, words(LONGEST_NAME)]
_Signature = Annotated[str, words(LONGEST_SIGNATURE)]


class Maximums(Model):
    action: _Level = 0
    gadgets: _Level = 0
    style: _Level = 0


class Signatures(Model):
    action: _Signature = ""
    gadgets: _Signature = ""
    style: _Signature = ""


class Character(Model):
    """Someone on the roster, by id, or an NPC who exists only in the story, by name."""

    target: _Name = ""
    target_id: _Id = ""
    identity: _Id = ""  # of an invented NPC; it tells apart names that erasing has made alike

    def name(self, game: Game) -> str:
        agent = game.get(Agent, self.target_id)
        return agent.codename if agent else self.target or "someone"


class Bond(Character):
    type: _Name = ""
    points: _Level = 0
    past_types: list[_Name] = Field(default_factory=list, max_length=MOST_PAST_TYPES)

    @property
    def character(self) -> Character:
        return Character(target=self.target, target_id=self.target_id, identity=self.identity)


class DangerSheet(Sheet):
    KIND = "danger-sheet"
    agency: _Name = ""  # empty until the agent is built
    action: _Level = 0
    gadgets: _Level = 0
    style: _Level = 0
    maximum: Maximums = Field(default_factory=Maximums)
    signatures: Signatures = Field(default_factory=Signatures)
    used_signatures: list[Score] = Field(default_factory=list, max_length=len(SCORES))
    mission_points: int = Field(default=0, ge=0, le=MOST_POINTS)
    spent_points: int = Field(default=0, ge=0, le=MOST_POINTS)  # they still count as earned
    bonds: list[Bond] = Field(default_factory=list, max_length=MOST_BONDS)
    insertion: Annotated[str, words(LONGEST_INSERTION)] = ""
    replaced: bool = False  # dead, with nothing left to pass on

    @property
    def earned(self) -> int:
        return self.mission_points + self.spent_points

    @property
    def bond_points(self) -> int:
        return sum(bond.points for bond in self.bonds)

    @property
    def bequest(self) -> int:
        return self.mission_points // 2

    def level(self, score: Score) -> int:
        return int(getattr(self, score))

    def top(self, score: Score) -> int:
        return int(getattr(self.maximum, score))

    def signature(self, score: Score) -> str:
        return str(getattr(self.signatures, score))

    def scores_left(self) -> list[Score]:
        return [score for score in SCORES if self.level(score)]

    def lower(self, score: Score) -> None:
        if not self.level(score):
            raise Refusal(f"Your {score.title()} is at zero. Pay with another score.")
        setattr(self, score, self.level(score) - 1)

    def restore(self, score: Score) -> bool:
        """One point back, unless the score is at its maximum."""
        below = self.level(score) < self.top(score)
        setattr(self, score, self.level(score) + below)
        return below

    def refill(self) -> None:
        for score in SCORES:
            setattr(self, score, self.top(score))


def called(game: Game, who: str) -> str:
    """Where there is no GM, the bot plays that side as the enemy."""
    return "the enemy" if who == GM and game.campaign.run_by_bot else game.name_of(who)


def subject(game: Game, who: str) -> str:
    """A name to begin a sentence with."""
    return called(game, who).replace("the", "The") if who == GM else game.name_of(who)


def in_play(game: Game, who: str) -> bool:
    return who == GM or game.need(Agent, who).in_play


def own_sheet(game: Game) -> DangerSheet:
    check_visible(game.me)
    sheet = game.one(DangerSheet, game.me.id)
    if not sheet.agency:
        raise Refusal("Build your agent first, with `/danger create`.")
    return sheet


def turn_to(game: Game, fits: Callable[[DangerSheet], object]) -> None:
    """A press at the table is for the character in hand, unless only another of theirs fits."""
    living = (agent.id for agent in game.own if agent.in_play)
    game.turn_to([who for who in living if fits(glance(game, who))])


def glance(game: Game, who: str) -> DangerSheet:
    """Only to look at. It is blank until the agent is built."""
    return game.peek_at(DangerSheet, who) or DangerSheet(id=who)


def check_visible(agent: Agent) -> None:
    if agent.hidden:
        raise Refusal(
            f"{agent.codename} is hidden, and this game is played in the open. "
            "Set their `hidden` to no with `/gm set`, or act as the GM."
        )


def built_agents(game: Game, *, living: bool = False) -> list[tuple[Agent, DangerSheet]]:
    """Everyone with a sheet whom the table knows of."""
    sheets = game.all(DangerSheet, lambda sheet: sheet.agency)
    pairs = ((game.get(Agent, sheet.id), sheet) for sheet in sheets)
    return [(a, sheet) for a, sheet in pairs if a and not a.hidden and (a.in_play or not living)]


def read_score(typed: str) -> Score:
    name = pick(typed, SCORES, "score")
    return next(score for score in SCORES if score == name)
