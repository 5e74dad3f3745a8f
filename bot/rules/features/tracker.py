"""The live combat tracker: who fights, in what order, and whose turn it is.

A game subclasses `Tracker`, makes one instance, and calls `drop` from its `on_exit`, `redraw`
from its `after_edit`, and `desk` from its own. A campaign has one fight at a time.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from bot.rules.kernel.authors import Words
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Menu, Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import one_line, plain, series, shorten
from bot.rules.kernel.waits import Wait

MOST_COMBATANTS = 25  # as many as one menu can list
_LONGEST_NAME = 60
_LONGEST_LINE = 140  # so that a full fight fits one embed
_MARKS = {"waiting": "▫️", "acting": "▶️", "done": "✔️"}


class Combatant(Model):
    agent_id: str
    initiative: int
    tiebreak: int = 0
    turn: Literal["waiting", "acting", "done"] = "waiting"
    stranger: int = 0  # tells hidden NPCs apart without naming them


class Fight(Entity):
    KIND = "fight"
    name: Words = ""
    round: int = 0  # 0 while initiative is still being gathered
    combatants: list[Combatant] = Field(default_factory=list)  # fastest first
    strangers: int = 0
    turn_open: bool = False
    moment: str = ""  # changes with each turn ended, so that a GM's double press ends only one
    card: str = ""

    @property
    def acting(self) -> list[str]:
        """The ids of the agents whose turn it is."""
        return [each.agent_id for each in self.combatants if each.turn == "acting"]

    def place_of(self, agent_id: str) -> Combatant | None:
        return next((each for each in self.combatants if each.agent_id == agent_id), None)


def current(game: Game) -> Fight | None:
    return game.get(Fight, ONLY)


def running(game: Game) -> Fight:
    fight = current(game)
    if fight is None:
        raise Refusal("There is no fight just now. The GM starts one.")
    return fight


def public_name(game: Game, agent: Agent) -> str:
    """What the table may call this agent, in a fight or out of one."""
    if not agent.hidden:
        return agent.codename
    place = (fight := current(game)) and fight.place_of(agent.id)
    return f"Unknown {place.stranger}" if place and place.stranger else "Someone unseen"


def strangers(game: Game) -> dict[str, Agent]:
    """The hidden NPCs in the fight, by what the table calls them."""
    fight = current(game)
    agents = [game.need(Agent, place.agent_id) for place in fight.combatants] if fight else []
    return {public_name(game, agent): agent for agent in agents if agent.hidden}


def find_target(game: Game, typed: str) -> Agent:
    """By codename, or by the name that the tracker shows."""
    unseen = (agent for name, agent in strangers(game).items() if fold(name) == fold(typed))
    return next(unseen, None) or game.find_agent(typed)


class Tracker(ABC):
    ties_act_together = False  # otherwise by tiebreak, then by who joined first

    def __init__(self, ruleset_key: str) -> None:
        _TRACKERS[ruleset_key] = self

    # What a game supplies

    @abstractmethod
    def line(self, game: Game, agent: Agent) -> str:
        """What follows the name on the public card. For an NPC it must hold no figures."""

    def gm_line(self, game: Game, agent: Agent) -> str:
        """The same on the card in the GM channel, with nothing held back."""
        return self.line(game, agent)

    def heading(self, game: Game) -> str:
        """A short public text above the order."""
        return ""

    def controls(self, game: Game) -> Sequence[Button | Menu]:
        """The game's own, on both cards, before End turn. They check who pressed."""
        return ()

    def on_round(self, game: Game) -> None:
        """A round is beginning."""

    def on_turn(self, game: Game, agent: Agent) -> None:
        """This agent's turn has begun."""

    def after_turn(self, game: Game) -> None:
        """Everyone whose turn it was has ended it, or dropped out."""

    def is_held(self, game: Game) -> bool:
        """Whether the next turn must wait for something. Call `carry_on` once it is settled."""
        return False

    def on_end(self, game: Game) -> None:
        """The fight is over, and `current` no longer finds it."""

    # What a game calls

    def open(self, game: Game, name: str = "", *, default: str = "Combat") -> Fight:
        """An empty fight: `join` the combatants, then `begin`, or let the GM press Begin.

        `name` is what the GM typed. `default` is text that is already stored, and keeps its author.
        """
        if current(game):
            raise Refusal("A fight is already on. The GM ends it with **End fight**.")
        name = game.sign(shorten(one_line(name), _LONGEST_NAME)) or default
        fight = game.add(Fight(id=ONLY, name=name, card=game.new_id(), moment=game.new_id()))
        self.redraw(game)
        return fight

    def join(self, game: Game, agent: Agent, initiative: int, tiebreak: int = 0) -> None:
        """Add an agent, or move one. A newcomer whose place has gone by acts next round."""
        fight = running(game)
        if place := fight.place_of(agent.id):
            place.initiative, place.tiebreak = initiative, tiebreak
        else:
            self._add(game, fight, agent, initiative, tiebreak)
        fight.combatants.sort(key=self._speed, reverse=True)
        self.redraw(game)

    def begin(self, game: Game) -> None:
        fight = running(game)
        if fight.round:
            raise Refusal("The fight has already begun.")
        if not fight.combatants:
            raise Refusal("Nobody has joined the fight yet.")
        self._next_round(game, fight)
        self.carry_on(game)

    def drop(self, game: Game, agent: Agent) -> None:
        """Take an agent out of the fight, if there is one and they are in it."""
        fight = current(game)
        if fight and (place := fight.place_of(agent.id)):
            fight.combatants.remove(place)
            if place.turn == "acting":
                fight.moment = game.new_id()
                self.carry_on(game)
            self.redraw(game)

    def end_turn(self, game: Game) -> Notice:
        """The actor's own turn. A GM acting as nobody ends the NPCs', or else the players'."""
        fight = running(game)
        acting = [game.need(Agent, agent_id) for agent_id in fight.acting]
        if game.is_gm and game.agent is None and acting:
            ending = [agent for agent in acting if agent.is_npc] or acting
        else:
            self.require_turn(game, game.agent)
            ending = [game.me]
        for place in fight.combatants:
            if any(agent.id == place.agent_id for agent in ending):
                place.turn = "done"
        fight.moment = game.new_id()
        game.skip_log()
        self.carry_on(game)
        return Notice(f"Turn ended for {series(agent.codename for agent in ending)}.")

    def require_turn(self, game: Game, agent: Agent | None) -> None:
        fight = running(game)
        if agent and agent.id in fight.acting:
            return
        if agent and not fight.place_of(agent.id):
            raise Refusal(f"{agent.codename} is not in this fight. The GM can add them.")
        whose = f"It is not {agent.codename}'s turn. " if agent else ""
        raise Refusal(whose + self._status(game, fight))

    def carry_on(self, game: Game) -> None:
        """Start the next turn, unless one is under way or the game holds it."""
        fight = current(game)
        if fight and fight.turn_open and not fight.acting:
            fight.turn_open = False
            self.after_turn(game)
        # A hook may have killed someone, started the next turn or ended the fight.
        if self._between_turns(game) and fight and not self.is_held(game):
            self._next_turn(game, fight)
        self.redraw(game)

    def end(self, game: Game) -> None:
        fight = running(game)
        over = f"The fight ended in round {fight.round}." if fight.round else "Called off."
        self._retire_cards(game, fight, over)
        game.remove(fight)
        self.on_end(game)

    def redraw(self, game: Game) -> None:
        """Bring both cards up to date. Call it whenever a line may have changed."""
        if fight := current(game):
            game.announce(self.card(game, fight))
            game.tell_gms(self.card(game, fight, for_gms=True))

    def repost(self, game: Game) -> None:
        """Move the cards below whatever has been said since."""
        fight = running(game)
        self._retire_cards(game, fight, "The tracker has moved down.")
        fight.card = game.new_id()
        self.redraw(game)

    def card(self, game: Game, fight: Fight, *, for_gms: bool = False) -> Notice:
        lines = [self._row(game, place, for_gms) for place in fight.combatants]
        parts = (self.heading(game), "\n".join(lines), self._status(game, fight, for_gms))
        controls = [*self.controls(game), end_turn_button(fight)]
        if not fight.round:
            controls[-1] = Button("Begin", _press_begin.of(fight.card), "success")
        if for_gms:
            controls.append(Button("End fight", _press_end_fight.of(fight.card), "danger"))
        return Notice(
            "\n\n".join(part for part in parts if part),
            title=plain(fight.name) + (f" · round {fight.round}" if fight.round else ""),
            controls=controls,
            card=f"fight:{fight.card}",
        )

    def desk(self, game: Game) -> list[tuple[str, str]]:
        fight = current(game)
        if fight is None:
            return []
        status = f"Round {fight.round}. {self._status(game, fight, for_gms=True)}"
        hint = " **End turn** on your tracker moves play on." if fight.acting else ""
        return [("Fight", status + hint)]

    def _speed(self, place: Combatant) -> tuple[int, int]:
        return place.initiative, 0 if self.ties_act_together else place.tiebreak

    def _add(self, game: Game, fight: Fight, agent: Agent, initiative: int, tiebreak: int) -> None:
        if len(fight.combatants) >= MOST_COMBATANTS:
            raise Refusal(f"A fight holds {MOST_COMBATANTS} combatants at most.")
        place = Combatant(agent_id=agent.id, initiative=initiative, tiebreak=tiebreak)
        if agent.hidden:
            fight.strangers += 1
            place.stranger = fight.strangers
        speed = self._speed(place)
        reached = [each for each in fight.combatants if each.turn != "waiting"]
        together = [each for each in reached if self._speed(each) == speed]
        if self.ties_act_together and any(each.turn == "acting" for each in together):
            place.turn = "acting"
        elif any(self._speed(each) < speed for each in reached):
            place.turn = "done"
        fight.combatants.append(place)
        if place.turn == "acting":
            self.on_turn(game, agent)

    def _between_turns(self, game: Game) -> bool:
        fight = current(game)
        return bool(fight and fight.round and not fight.turn_open)

    def _next_round(self, game: Game, fight: Fight) -> None:
        if fight.round:
            self._retire_cards(game, fight, f"Round {fight.round} is over.")
            fight.card = game.new_id()
        fight.round += 1
        for place in fight.combatants:
            place.turn = "waiting"
        self.on_round(game)

    def _next_turn(self, game: Game, fight: Fight) -> None:
        if fight.combatants and all(place.turn == "done" for place in fight.combatants):
            self._next_round(game, fight)
        if not self._between_turns(game):
            return
        waiting = [place for place in fight.combatants if place.turn == "waiting"]
        if not waiting:
            self.end(game)
            return
        tied = [place for place in waiting if self._speed(place) == self._speed(waiting[0])]
        starting = tied if self.ties_act_together else tied[:1]
        fight.turn_open = True
        for place in starting:
            place.turn = "acting"
        for place in starting:
            self.on_turn(game, game.need(Agent, place.agent_id))

    def _retire_cards(self, game: Game, fight: Fight, note: str) -> None:
        retired = Notice(note, title=plain(fight.name), card=f"fight:{fight.card}")
        game.announce(retired)
        game.tell_gms(retired)

    def _row(self, game: Game, place: Combatant, for_gms: bool) -> str:
        agent = game.need(Agent, place.agent_id)
        name = f"**{public_name(game, agent)}**"
        if for_gms and agent.hidden:
            name = f"**{agent.codename}** as {public_name(game, agent)}"
        if for_gms or not agent.is_npc:
            name += f" ({place.initiative})"
        line = self.gm_line(game, agent) if for_gms else self.line(game, agent)
        row = f"{_MARKS[place.turn]} {name} · {line}" if line else f"{_MARKS[place.turn]} {name}"
        return shorten(row, _LONGEST_LINE)

    def _status(self, game: Game, fight: Fight, for_gms: bool = False) -> str:
        if not fight.round:
            return "The GM begins once everyone has joined."
        agents = [game.need(Agent, agent_id) for agent_id in fight.acting]
        names = [agent.codename if for_gms else public_name(game, agent) for agent in agents]
        if not names:
            return "The next turn starts once the last one is settled."
        return shorten(f"Now acting: {series(names)}{', together' if names[1:] else ''}.", 200)


_TRACKERS: dict[str, Tracker] = {}


def of(game: Game) -> Tracker:
    """This game's tracker, for rules that its module imports."""
    return _TRACKERS[game.rules.key]


def waits(game: Game) -> list[Wait]:
    """Each turn that is under way."""
    fight = game.peek_at(Fight, ONLY)
    if fight is None or not fight.acting:
        return []
    controls = [*of(game).controls(game), end_turn_button(fight)]
    return [
        Wait(
            turn_key(fight, agent_id),
            [agent_id],
            f"Your turn, {game.name_of(agent_id)}: round {fight.round}",
            controls,
            game.campaign.table_id,
        )
        for agent_id in fight.acting
    ]


def turn_key(fight: Fight, agent_id: str) -> str:
    """A game's own message that `opens` this carries the turn's notification."""
    return f"turn:{fight.order}:{fight.round}:{agent_id}"


def end_turn_button(fight: Fight) -> Button:
    return Button("End turn", _press_end_turn.of(fight.moment), "primary")


@button("tracker.end-turn")
def _press_end_turn(game: Game, moment: str) -> Notice:
    if running(game).moment != moment and game.agent is None:
        raise Refusal("That turn has already ended. The tracker shows whose it is now.")
    return of(game).end_turn(game)


@button("tracker.begin")
def _press_begin(game: Game, card: str) -> Notice:
    _steered(game, card, "begin the fight").begin(game)
    return Notice("The fight has begun.")


@button("tracker.end-fight")
def _press_end_fight(game: Game, card: str) -> Notice:
    _steered(game, card, "end the fight").end(game)
    return Notice("The fight is over.")


def _steered(game: Game, card: str, deed: str) -> Tracker:
    game.require_gm(deed)
    if running(game).card != card:
        raise Refusal("That is an old tracker. Use the newest one.")
    game.skip_log()
    return of(game)
