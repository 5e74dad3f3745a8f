"""The live combat tracker: who fights, in what order, and whose turn it is.

A game subclasses `Tracker`, makes one instance, and calls `drop` from its `on_exit`, `redraw`
from its `after_edit`, and `desk` from its own. A campaign has one fight at a time. With a
tracker it gains `/fight` and `/map`: see the packages `fights` and `maps`.
"""

from abc import ABC
from collections.abc import Sequence

from bot.rules.features.fights import autopilot, cards, combatants, deadline, effects, outcomes
from bot.rules.features.fights.awaited import waits
from bot.rules.features.fights.cards import end_turn_button
from bot.rules.features.fights.fight import (
    MOST_COMBATANTS,
    TRACKERS,
    Combatant,
    Fight,
    Strangers,
    actors,
    current,
    find_target,
    lurks,
    not_in_it,
    of,
    public_name,
    running,
    strangers,
    turn_key,
)
from bot.rules.features.fights.hooks import Hooks, Stride
from bot.rules.features.grid import board
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import one_line, plain, series, shorten

__all__ = [
    "MOST_COMBATANTS", "Combatant", "Fight", "Stride", "Tracker", "actors", "current",
    "end_turn_button", "find_target", "lurks", "not_in_it", "of", "public_name", "running",
    "strangers", "turn_key", "waits",
]  # fmt: skip
_LONGEST_NAME = 60


class Tracker(Hooks, ABC):
    """What a game calls. `Hooks` has what it supplies."""

    def __init__(self, ruleset_key: str) -> None:
        TRACKERS[ruleset_key] = self

    # Who fights

    def open(self, game: Game, name: str = "", *, default: str = "Combat") -> Fight:
        """An empty fight: `enter` the combatants, then `begin`, or let the GM press Begin.

        `name` is what the GM typed. `default` is text that is already stored, and keeps its author.
        """
        if current(game):
            raise Refusal("A fight is already on. The GM ends it with **End fight**.")
        name = game.sign(shorten(one_line(name), _LONGEST_NAME)) or default
        fight = game.add(Fight(id=ONLY, name=name, card=game.new_id(), moment=game.new_id()))
        game.one(Strangers).numbers = {}
        self.redraw(game)
        return fight

    def enter(
        self,
        game: Game,
        agents: Sequence[Agent],
        *,
        lurking: bool | None = None,
        at_once: bool = False,
    ) -> None:
        """Add those who are not in it, by the game's `initiative`. A group shares its first's.

        Hidden NPCs lurk, unlisted, if there is a map or `lurking` says so. With `at_once`, the
        newcomers act now, ahead of whoever is acting.
        """
        fight, new = running(game), []
        lurking = board.shown(game) is not None if lurking is None else lurking
        for agent in (each for each in agents if not fight.place_of(each.id)):
            fight.lurkers = [each for each in fight.lurkers if each != agent.id]
            if agent.hidden and lurking:
                fight.lurkers.append(agent.id)
                board.find_room(game, [agent])
                continue
            group = combatants.group_name(game, agent)
            mate = next((each for each in fight.combatants if group and each.group == group), None)
            speed = (mate.initiative, mate.tiebreak) if mate else self.initiative(game, agent)
            new.append(self._add(game, fight, agent, *speed, waits=at_once))
        if at_once:
            self.interrupt(game, new)
        self._go_on_after_a_change(game, fight, public=bool(new))

    def join(self, game: Game, agent: Agent, initiative: int, tiebreak: int = 0) -> None:
        """Add an agent, or move one. A newcomer whose place has gone by acts next round."""
        fight = running(game)
        place = fight.place_of(agent.id)
        if place is None:
            fight.lurkers = [each for each in fight.lurkers if each != agent.id]
            self._add(game, fight, agent, initiative, tiebreak)
        elif (place.initiative, place.tiebreak) != (initiative, tiebreak):
            self._vacate(game, fight, place)
            place.initiative, place.tiebreak = initiative, tiebreak
            place.placed, place.group = False, ""
            self._insert(fight, place)
        self._go_on_after_a_change(game, fight)

    def drop(self, game: Game, agent: Agent) -> None:
        """Take an agent out of the fight, if there is one and they are in it."""
        fight = current(game)
        if fight and agent.id in fight.lurkers:
            fight.lurkers.remove(agent.id)
            self.redraw(game, public=False)
        elif fight and (place := fight.place_of(agent.id)):
            self._vacate(game, fight, place)
            fight.fleeing = [each for each in fight.fleeing if each != agent.id]
            if place.turn == "acting":
                self._next_moment(game, fight)
                self.carry_on(game)
            else:
                self._watch_enemies(game, fight)
                self.redraw(game)

    def end(self, game: Game) -> None:
        fight = running(game)
        over = f"The fight ended in round {fight.round}." if fight.round else "Called off."
        ended = outcomes.of_fight(game, fight)
        self._retire_cards(game, fight, over)
        game.remove(fight)
        deadline.stop(game)
        effects.end_with_the_fight(game)
        self.on_end(game)
        game.emit(ended)

    # Turns

    def begin(self, game: Game) -> None:
        fight = running(game)
        if fight.round:
            raise Refusal("The fight has already begun.")
        if not fight.combatants:
            raise Refusal("Nobody has joined the fight yet.")
        self._next_round(game, fight)
        self.carry_on(game)

    def end_turn(self, game: Game) -> Notice:
        """The actor's own. For a GM acting as nobody: one NPC's or group's, or else a player's."""
        acting = [game.need(Agent, agent_id) for agent_id in running(game).acting]
        if game.is_gm and game.agent is None and acting:
            ending = actors(game) if any(agent.is_npc for agent in acting) else acting[:1]
        else:
            self.require_turn(game, game.agent)
            ending = [game.me]
        game.skip_log()
        self.finish_turn(game, ending)
        rest = series(public_name(game, agent) for agent in acting if agent not in ending)
        ended = f"Turn ended for {series(agent.codename for agent in ending)}."
        return Notice(f"{ended} Still acting: {rest}." if rest else ended)

    def finish_turn(self, game: Game, agents: Sequence[Agent]) -> None:
        fight = running(game)
        for place in filter(None, (fight.place_of(agent.id) for agent in agents)):
            place.turn = "done"
        self._next_moment(game, fight)
        self.carry_on(game)

    def require_turn(self, game: Game, agent: Agent | None) -> None:
        fight = running(game)
        if agent and agent.id in fight.acting:
            return
        if agent and agent.id in fight.lurkers:
            raise Refusal(f"{agent.codename} lies in wait. Press **Act now** on your tracker.")
        if agent and not fight.place_of(agent.id):
            raise not_in_it(game, agent)
        whose = f"It is not {agent.codename}'s turn. " if agent else ""
        raise Refusal(whose + cards.status(game, fight))

    def carry_on(self, game: Game) -> None:
        """Start the next turn, unless one is under way or the game holds it."""
        fight = current(game)
        if fight and fight.turn_open and not fight.acting:
            fight.turn_open = False
            deadline.stop(game)
            self.after_turn(game)
        # A hook may have killed someone, started the next turn or ended the fight.
        if fight := current(game):
            self._watch_enemies(game, fight)
            is_won = prompts.about(game, fight, cards.OFFER_TO_END) or autopilot.is_decided(
                game, fight
            )
            if self._between_turns(game) and not (is_won or self.is_held(game)):
                self._next_turn(game, fight)
        self.redraw(game)

    def sharing_a_turn(self, fight: Fight, place: Combatant) -> list[Combatant]:
        """All who act together with this one, itself included."""
        if self.ties_act_together and not place.placed:
            return [
                e for e in fight.combatants if e.initiative == place.initiative and not e.placed
            ]
        return fight.group_of(place)

    def move(self, game: Game, places: Sequence[Combatant], before: Combatant | None) -> None:
        """To another place in the order, or with nobody to its end."""
        fight = running(game)
        for place in places:
            self._vacate(game, fight, place)
            place.placed = True
        position = fight.combatants.index(before) if before else len(fight.combatants)
        fight.combatants[position:position] = places

    def postpone(self, game: Game, places: Sequence[Combatant]) -> None:
        """Their turn is put off, and goes on when the order comes to them."""
        for place in places:
            place.turn, place.resumes = "waiting", True
        self._next_moment(game, running(game))
        self.carry_on(game)

    def interrupt(self, game: Game, places: Sequence[Combatant]) -> None:
        """They act now, and keep this place. Whoever was acting goes on afterwards."""
        fight = running(game)
        others = [each for each in fight.combatants if each not in places and each.turn != "done"]
        for place in others:
            place.resumes |= place.turn == "acting"
            place.turn = "waiting"
        for place in places:
            place.resumes = bool(place.readied)
        ahead_of = self.sharing_a_turn(fight, others[0]) if others else []
        self.move(game, places, next((each for each in ahead_of if each not in places), None))
        fight.moment, fight.shared_moments = game.new_id(), []
        self._open_turn(game, fight, places)
        self.redraw(game)

    def resume(self, game: Game, places: Sequence[Combatant]) -> None:
        """A turn that has ended is open again."""
        fight = running(game)
        for place in places:
            place.resumes = True
        fight.moment, fight.shared_moments = game.new_id(), []
        self._open_turn(game, fight, places)
        self.redraw(game)

    # The cards

    def redraw(self, game: Game, *, public: bool = True) -> None:
        """Bring both cards up to date. Call it whenever a line may have changed.

        After a secret change, leave the `public` one alone: even an idle edit would be a hint.
        """
        fight = current(game)
        if fight is None or isinstance(game, autopilot.Rehearsal):
            return
        autopilot.wake(game, fight)
        if public:
            game.announce(self.card(game, fight))
        game.tell_gms(self.card(game, fight, for_gms=True))

    def repost(self, game: Game) -> None:
        """Move the cards below whatever has been said since."""
        fight = running(game)
        self._retire_cards(game, fight, "The tracker has moved down.")
        fight.card, fight.table_card = game.new_id(), ""
        self.redraw(game)

    def card(self, game: Game, fight: Fight, *, for_gms: bool = False) -> Notice:
        return cards.card(game, fight, for_gms=for_gms)

    def desk(self, game: Game) -> list[tuple[str, str]]:
        fight = current(game)
        if fight is None:
            return []
        status = f"Round {fight.round}. {cards.status(game, fight, for_gms=True)}"
        hint = " **End turn** on your tracker moves play on." if fight.acting else ""
        return [("Fight", status + hint)]

    def _speed(self, place: Combatant) -> tuple[int, int]:
        return place.initiative, 0 if self.ties_act_together else place.tiebreak

    def _add(
        self,
        game: Game,
        fight: Fight,
        agent: Agent,
        initiative: int,
        tiebreak: int,
        *,
        waits: bool = False,
    ) -> Combatant:
        if len(fight.combatants) >= MOST_COMBATANTS:
            raise Refusal(f"A fight holds {MOST_COMBATANTS} combatants at most.")
        place = Combatant(agent_id=agent.id, initiative=initiative, tiebreak=tiebreak)
        if agent.hidden:
            numbers = game.one(Strangers).numbers
            fight.strangers += agent.id not in numbers
            place.stranger = numbers.setdefault(agent.id, fight.strangers)
        group = combatants.group_name(game, agent)
        mates = [each for each in fight.combatants if group and each.group == group]
        if not mates or mates[0].initiative == initiative:
            place.group = group
        self._insert(fight, place)
        fight.took_part = list(dict.fromkeys([*fight.took_part, agent.id]))
        fight.gone.pop(agent.id, None)
        board.find_room(game, [agent])
        self.on_join(game, agent)
        behind = fight.combatants[fight.combatants.index(place) + 1 :]
        if not waits and any(each.turn == "acting" for each in self.sharing_a_turn(fight, place)):
            place.turn = "acting"
            self.on_turn(game, agent)
        elif any(each.turn != "waiting" for each in (*behind, *fight.group_of(place))):
            place.turn = "done"
        return place

    def _insert(self, fight: Fight, place: Combatant) -> None:
        order, speed = fight.combatants, self._speed(place)
        if mates := fight.group_of(place):
            place.placed = mates[0].placed
            order.insert(order.index(mates[-1]) + 1, place)
        else:
            slower = (n for n, e in enumerate(order) if not e.placed and self._speed(e) < speed)
            order.insert(next(slower, len(order)), place)

    def _vacate(self, game: Game, fight: Fight, place: Combatant) -> None:
        """What was to run out at their turn does so at the next one's."""
        behind = fight.combatants[fight.combatants.index(place) + 1 :]
        fight.combatants.remove(place)
        for lapse in (*effects.lapses(game), *(thing.lapse for thing in fight.things)):
            if lapse.before == place.agent_id:
                lapse.before = behind[0].agent_id if behind else ""
                lapse.round = lapse.round and lapse.round + (not behind)

    def _go_on_after_a_change(self, game: Game, fight: Fight, *, public: bool = True) -> None:
        was_won = prompts.about(game, fight, cards.OFFER_TO_END)
        self._watch_enemies(game, fight)
        if was_won and fight.opposed:
            self.carry_on(game)
        self.redraw(game, public=public)

    def _watch_enemies(self, game: Game, fight: Fight) -> None:
        """When the last falls, no turn starts until the GM has said whether that is the end."""
        agents = [game.need(Agent, place.agent_id) for place in fight.combatants]
        was_opposed = fight.opposed
        fight.opposed = any(self.is_enemy(game, a) and not self.is_down(game, a) for a in agents)
        if fight.opposed and not was_opposed:
            prompts.close_about(game, fight, "An enemy stands again.", cards.OFFER_TO_END)
        elif was_opposed and not fight.opposed and fight.round and agents:
            if autopilot.runs_all(game):
                return
            hiding = fight.lurkers and f"Still lying in wait: {game.names_of(fight.lurkers)}."
            offer = Notice(hiding or "Is the fight over?", "The last enemy is down")
            choices = [
                Choice("End fight", cards.CONCLUDE, "danger"),
                Choice("Fight on", cards.GO_ON),
            ]
            prompts.ask(game, [GM], offer, choices, about=fight, role=cards.OFFER_TO_END)

    def _between_turns(self, game: Game) -> bool:
        fight = current(game)
        return bool(fight and fight.round and not fight.turn_open)

    def _next_moment(self, game: Game, fight: Fight) -> None:
        fight.shared_moments = [*fight.shared_moments, fight.moment] if fight.acting else []
        fight.moment = game.new_id()

    def _next_round(self, game: Game, fight: Fight) -> None:
        if fight.round:
            cards.retire(game, fight, f"Round {fight.round} is over.", for_gms=True)
            fight.table_card, fight.card = fight.table_card or fight.card, game.new_id()
        fight.round += 1
        for place in fight.combatants:
            place.turn = "waiting"
        self.on_round(game)

    def _next_turn(self, game: Game, fight: Fight) -> None:
        if fight.combatants and all(place.turn == "done" for place in fight.combatants):
            self._next_round(game, fight)
        if not self._between_turns(game):
            return
        first = next((place for place in fight.combatants if place.turn == "waiting"), None)
        if first is None:
            self.end(game)
            return
        sharing = self.sharing_a_turn(fight, first)
        self._open_turn(game, fight, [place for place in sharing if place.turn == "waiting"])

    def _open_turn(self, game: Game, fight: Fight, places: Sequence[Combatant]) -> None:
        fight.turn_open = True
        fresh = [place for place in places if not place.resumes]
        for place in places:
            place.walked = place.walked if place.resumes else 0
            place.turn, place.resumes, place.readied = "acting", False, ""
        deadline.restart(game, fight)
        self._run_out(game, fight)
        for place in fresh:
            self.on_turn(game, game.need(Agent, place.agent_id))
        cards.call_players(game, fight)

    def _run_out(self, game: Game, fight: Fight) -> None:
        for agent, effect in effects.expire(game, fight):
            if not (agent.is_npc or fight.place_of(agent.id)):
                game.tell(agent, Notice(f"{plain(effect.name)} has worn off."))
        for thing in [each for each in fight.things if fight.has_lapsed(each.lapse)]:
            fight.things.remove(thing)
            news = Notice(f"In round {fight.round}.", f"{plain(thing.name)}: time is up")
            game.tell_gms(news, needs_them=True)
            if not thing.secret:
                game.announce(news)

    def _retire_cards(self, game: Game, fight: Fight, note: str) -> None:
        for for_gms in (False, True):
            cards.retire(game, fight, note, for_gms=for_gms)
