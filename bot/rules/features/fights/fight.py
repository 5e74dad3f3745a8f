"""A fight as it is stored, and what the table calls those in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from pydantic import Field

from bot.rules.kernel.authors import Words
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY

if TYPE_CHECKING:
    from bot.rules.features.fights.tracker import Tracker

MOST_COMBATANTS = 25  # as many as one menu can list
MOST_ROUNDS = 999  # of an effect or a timer
TRACKERS: dict[str, Tracker] = {}
Exit: TypeAlias = Literal["fled", "gave up"]


class Combatant(Model):
    agent_id: str
    initiative: int
    tiebreak: int = 0
    turn: Literal["waiting", "acting", "done"] = "waiting"
    stranger: int = 0  # tells hidden NPCs apart without naming them
    group: str = ""  # its members share a turn
    placed: bool = False  # by hand, so their initiative no longer says where they stand
    resumes: bool = False  # their turn has begun once already
    readied: Words = ""  # what they wait for
    walked: int = 0  # squares, in this turn


class Lapse(Model):
    """A point in the order: just before this combatant's turn, or else the top of the round."""

    round: int | None = None  # in which it runs out
    before: str = ""


class Thing(Model):
    """An entry that takes no turn, such as a bomb's timer."""

    name: Words
    lapse: Lapse
    secret: bool = False


class Fight(Entity):
    KIND = "fight"
    name: Words = ""
    round: int = 0  # 0 while initiative is still being gathered
    combatants: list[Combatant] = Field(default_factory=list)  # in their order
    strangers: int = 0
    turn_open: bool = False
    moment: str = ""  # changes with each turn ended, so that a double press ends only one
    card: str = ""
    table_card: str = ""  # once the table's has moved down by itself, to call a player
    shared_moments: list[str] = Field(default_factory=list)  # earlier ones of a shared turn
    things: list[Thing] = Field(default_factory=list)
    lurkers: list[str] = Field(default_factory=list)  # hidden NPCs of whom the table has no hint
    opposed: bool = False  # an enemy is standing
    took_part: list[str] = Field(default_factory=list)  # all who were ever in the order
    fleeing: list[str] = Field(default_factory=list)  # they get away when their next turn comes
    gone: dict[str, Exit] = Field(default_factory=dict)
    silent: list[str] = Field(default_factory=list)  # the players whose last turn ran out
    leads: dict[str, str] = Field(default_factory=dict)  # the square where each NPC would look

    @property
    def acting(self) -> list[str]:
        """The ids of the agents whose turn it is."""
        return [each.agent_id for each in self.combatants if each.turn == "acting"]

    def place_of(self, agent_id: str) -> Combatant | None:
        return next((each for each in self.combatants if each.agent_id == agent_id), None)

    def group_of(self, place: Combatant) -> list[Combatant]:
        """With itself, which is all for someone in no group."""
        return [e for e in self.combatants if e is place or (e.group and e.group == place.group)]

    def lapse_in(self, rounds: int | None) -> Lapse:
        """This point in the order, that many rounds on."""
        here = next((each for each in self.combatants if each.turn != "done"), None)
        round_ = max(self.round, 1) + (here is None and bool(self.round))
        before = here.agent_id if here and self.round else ""
        return Lapse(round=rounds and round_ + rounds, before=before)

    def rounds_left(self, lapse: Lapse) -> int | None:
        place = self.place_of(lapse.before)
        is_ahead = bool(place and place.turn == "waiting" and not place.resumes)
        return lapse.round and lapse.round - max(self.round, 1) + is_ahead

    def has_lapsed(self, lapse: Lapse) -> bool:
        return (left := self.rounds_left(lapse)) is not None and left <= 0


class Strangers(Entity):
    """The numbers of the latest fight's hidden NPCs, which outlast their part in it."""

    KIND = "strangers"
    numbers: dict[str, int] = Field(default_factory=dict)


class Member(Entity):
    """An NPC who was made from a template, under their id."""

    KIND = "group-member"
    group: str = ""
    of_encounter: bool = False  # they leave when the next one starts


def of(game: Game) -> Tracker:
    """This game's tracker, for rules that its module imports."""
    if game.rules.key not in TRACKERS:
        raise Refusal(f"{game.rules.title} has no fights on a tracker, and no maps. See `/help`.")
    return TRACKERS[game.rules.key]


def current(game: Game) -> Fight | None:
    return game.get(Fight, ONLY)


def running(game: Game) -> Fight:
    of(game)
    fight = current(game)
    if fight is None:
        raise Refusal("There is no fight just now." + game.with_gm("The GM starts one."))
    return fight


def lurks(game: Game, agent: Agent) -> bool:
    return bool((fight := current(game)) and agent.id in fight.lurkers)


def public_name(game: Game, agent: Agent) -> str:
    """What the table may call this agent, in a fight or out of one."""
    return (alias_of(game, agent) or "Someone unseen") if agent.hidden else agent.codename


def alias_of(game: Game, agent: Agent) -> str:
    """What the latest fight's tracker called a hidden NPC, if it listed them."""
    place = (fight := current(game)) and fight.place_of(agent.id)
    known = game.peek_at(Strangers, ONLY)
    number = (place and place.stranger) or (known and known.numbers.get(agent.id))
    return f"Unknown {number}" if number else ""


def strangers(game: Game) -> dict[str, Agent]:
    """The hidden NPCs in the fight, by what the table calls them."""
    fight = current(game)
    agents = [game.need(Agent, place.agent_id) for place in fight.combatants] if fight else []
    return {public_name(game, agent): agent for agent in agents if agent.hidden}


def find_target(game: Game, typed: str) -> Agent:
    """By codename, or by the name that the tracker shows."""
    unseen = (agent for name, agent in strangers(game).items() if fold(name) == fold(typed))
    return next(unseen, None) or game.find_agent(typed)


def actors(game: Game) -> list[Agent]:
    """Whom a press is for: the agent, or for a GM the first NPC or group whose turn it is."""
    fight = current(game)
    game.turn_to(fight.acting if fight else ())
    if game.agent or fight is None:
        return [game.me]
    acting = [each for each in fight.combatants if each.turn == "acting"]
    first = next((each for each in acting if game.need(Agent, each.agent_id).is_npc), None)
    if first is None:
        raise Refusal("It is no NPC's turn. To act for someone, name them in `acting_as`.")
    return [game.need(Agent, e.agent_id) for e in fight.group_of(first) if e.turn == "acting"]


def turn_key(fight: Fight, agent_id: str) -> str:
    """A game's own message that `opens` this carries the turn's notification."""
    return f"turn:{fight.order}:{fight.round}:{agent_id}"


def not_in_it(game: Game, agent: Agent) -> Refusal:
    return Refusal(f"{agent.codename} is not in this fight." + game.with_gm("The GM can add them."))
