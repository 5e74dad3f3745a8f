"""Top Secret on the shared tracker and its map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

from bot.api import NOBODY, ONLY, Agent, Bearing, Button, Condition, Encounter, Game, Menu, Notice
from bot.api import Refusal, board, cards, combatants, sight, tactics, tracker
from bot.rules.topsecret.combat import ranges, stance, turns, volleys, wounds
from bot.rules.topsecret.combat.stance import points_left, stance_of
from bot.api import missions
from bot.rules.topsecret.models import Operation, Stance
from bot.rules.topsecret.rolls import called, tension
from bot.rules.topsecret.sheet import AgentSheet, has_dice, sheet_of
from bot.rules.topsecret.tables import TopSecretTables

_MOST_OF_EACH = 12  # in one walk, should a house rule make them free


class Firefight(tracker.Tracker):
    ties_act_together = True
    doors_cost_extra = True
    touches = ("attack", "defense", "checks", "damage", "armor")
    rolled = ("attack", "defense", "checks")

    # The cards

    def line(self, game: Game, agent: Agent) -> str:
        if not agent.is_npc:
            return self.gm_line(game, agent)
        sheet = sheet_of(game, agent)
        health = "wounded" if sheet.hp < sheet.pulse else "unhurt"
        if not sight.is_in_sight(game, agent):  # whether they ran tells of the ground they crossed
            return health
        return " · ".join([health, *ranges.notes(game, agent)])

    def gm_line(self, game: Game, agent: Agent) -> str:
        figures = [f"AP {points_left(game, agent)}", sheet_of(game, agent).condition()]
        return " · ".join([*figures, *ranges.notes(game, agent)])

    def heading(self, game: Game) -> str:
        return tension.gauge(game)

    def controls(self, game: Game) -> Sequence[Button | Menu]:
        return turns.controls(game)

    def redraw(self, game: Game, *, public: bool = True) -> None:
        """What changes a fight can outdate the game's other live cards too."""
        self.redraw_play(game, public=public)
        missions.redraw(game)

    def redraw_play(self, game: Game, *, public: bool) -> None:
        """The tracker, and the rolls that wait."""
        super().redraw(game, public=public)
        called.redraw(game)
        volleys.redraw(game)
        wounds.redraw(game)
        _retire_turn_cards(game)

    def follow_edits(self, game: Game) -> None:
        """A new Reflex die is a new place in the order. Nothing hints at an unlisted NPC."""
        if fight := tracker.current(game):
            for change in game.changes():
                if change.kind == AgentSheet.KIND and change.before and fight.place_of(change.id):
                    agent = game.need(Agent, change.id)
                    reflex = sheet_of(game, agent).reflex
                    if reflex != AgentSheet.model_validate_json(change.before).reflex:
                        self.join(game, agent, reflex)
            if unmasked := [npc for e in fight.lurkers if not (npc := game.need(Agent, e)).hidden]:
                self.enter(game, unmasked)
        unlisted = {a.id for a in game.all(Agent) if a.is_npc and not stance.in_fight(game, a)}
        edited = (each.id for each in game.changes() if each.kind != tracker.Fight.KIND)
        self.redraw_play(game, public=any(each not in unlisted for each in edited))

    # The order

    def initiative(self, game: Game, agent: Agent) -> tuple[int, int]:
        return sheet_of(game, agent).reflex, 0

    def on_join(self, game: Game, agent: Agent) -> None:
        if stance.is_subdued(game, agent):
            raise Refusal(f"{agent.codename} is subdued. `/fight clear` ends that.")
        sheet = sheet_of(game, agent)
        sheet.committed, sheet.offstage = True, False
        sheet.hp = max(sheet.hp, 1)  # an encounter can bring back an NPC who died

    def drop(self, game: Game, agent: Agent) -> None:
        if left := game.get(Stance, agent.id):  # should they come back, it is afresh
            game.add(Stance(id=agent.id, target_id=left.target_id, card=left.card))
        super().drop(game, agent)

    def on_round(self, game: Game) -> None:
        for each in game.all(Stance):
            each.spent = 0

    def on_turn(self, game: Game, agent: Agent) -> None:
        own = stance_of(game, agent)
        own.gait, own.steps = "", 0
        if agent.is_npc and not tactics.plays(game, agent):  # a player is mentioned at the table
            _send_turn_card(game, agent)

    def after_turn(self, game: Game) -> None:
        wounds.settle(game)

    def is_held(self, game: Game) -> bool:
        return bool(wounds.pending(game))

    def on_end(self, game: Game) -> None:
        _retire_turn_cards(game)
        for each in game.all(Stance):
            game.remove(each)
        wounds.settle(game)

    def settle_old(self, game: Game) -> None:
        wounds.call_off_contests(game)
        wounds.land_on(game, None)

    def is_down(self, game: Game, agent: Agent) -> bool:
        return stance.is_subdued(game, agent)

    def is_green(self, game: Game, agent: Agent) -> bool:
        return not sheet_of(game, agent).assets

    def can_fight(self, game: Game, agent: Agent) -> bool:
        return has_dice(game, agent) and not self.is_down(game, agent)

    def is_enemy(self, game: Game, agent: Agent) -> bool:
        scene = game.get(Operation, ONLY)
        return agent.is_npc and not (scene and agent.id in {*scene.cast} - {*scene.hostile})

    # What is ready to use

    def conditions(self, game: Game) -> Sequence[Condition]:
        tables = TopSecretTables.of(game)
        protections = [
            Condition(
                name=key.replace("_", " ").capitalize(),
                family=stance.COVER if "cover" in key else "",
                about=f"A d{sides} against shots{', until they move' if 'cover' in key else ''}",
            )
            for key, sides in tables.defence
        ]
        return [*protections, stance.IMPAIRED, stance.SUBDUED, *tables.effects]

    def states(self, game: Game, agent: Agent) -> Sequence[str]:
        """What the rules have put on them, under the names of the ready effects."""
        own = stance_of(game, agent)
        is_impaired = has_dice(game, agent) and sheet_of(game, agent).impaired
        found = (own.cover, own.gait, own.aimed and "aiming", is_impaired and "impaired")
        return [name.capitalize() for name in found if name]

    def end_state(self, game: Game, agent: Agent, name: str) -> None:
        own = stance_of(game, agent)
        match name.lower():
            case "impaired":
                sheet_of(game, agent).impaired = False
            case "aiming":
                own.aimed = False
            case "cover" | "light cover":
                own.cover = ""
            case _:
                own.gait = ""

    def after_effect(self, game: Game, agent: Agent) -> None:
        if self.is_down(game, agent) and stance.in_fight(game, agent):
            wounds.subdue(game, agent)
        elif self.is_down(game, agent):
            self.drop(game, agent)  # from among those who lie in wait

    def encounters(self, game: Game) -> Sequence[Encounter]:
        return TopSecretTables.of(game).encounters

    def maps(self, game: Game) -> Sequence[board.Plan]:
        return [part.map for part in TopSecretTables.of(game).parts if part.map]

    # The map

    def strides(self, game: Game, agent: Agent, walked: int) -> Sequence[tracker.Stride]:
        """A run, a move, and as far as their points go."""
        tables, left = TopSecretTables.of(game), points_left(game, agent)
        paid = stance_of(game, agent).steps
        found = [
            tracker.Stride(f"{way.title()} · {cost} AP", paid + getattr(tables.movement, way))
            for way in ("run", "move")
            if (cost := getattr(tables.costs, way)) <= left
        ]
        most = paid + furthest(game, left)
        if all(most > each.squares for each in found):
            found.append(tracker.Stride(f"Flat out · {left} AP", most))
        return found

    def pay_for_move(self, game: Game, agent: Agent, walked: int, squares: int) -> str:
        """The cheapest way, and a run where that costs no more, since it earns a defence die."""
        own = stance_of(game, agent)
        owed = squares - own.steps
        enough = (each for each in _purchases(game) if each[1] >= owed)
        cost, bought, runs = min(enough, key=lambda each: (each[0], not each[2], each[1]))
        stance.spend(game, agent, cost, "That way")
        stance.set_off(game, agent, "running" if runs else "moving")
        own.steps, own.ruled_range = bought - owed, ""
        return f"{'running, ' if runs else ''}{cost} AP"

    def pay_for_door(self, game: Game, agent: Agent, walked: int) -> str:
        cost = TopSecretTables.of(game).costs.simple
        stance.spend(game, agent, cost, "A door")
        return f"{cost} AP"

    def can_walk(self, game: Game, agent: Agent, squares: int, doors: int) -> bool:
        left = points_left(game, agent) - doors * TopSecretTables.of(game).costs.simple
        return left >= 0 and squares <= stance_of(game, agent).steps + furthest(game, left)

    def leave_position(self, game: Game, agent: Agent) -> None:
        own = stance_of(game, agent)
        own.cover, own.ruled_cover, own.ruled_range = "", "", ""
        super().leave_position(game, agent)

    def after_move(self, game: Game, reply: Notice) -> Notice:
        return turns.go_on(game, reply, tracker.actors(game))

    def range_words(self, game: Game, bearing: Bearing) -> str:
        return ranges.of_bearing(game, bearing).distance


TRACKER = Firefight("topsecret")


def furthest(game: Game, points: int) -> int:
    """In squares."""
    return max((squares for cost, squares, _ in _purchases(game) if cost <= points), default=0)


def _purchases(game: Game) -> list[tuple[int, int, bool]]:
    """Each mix of runs and moves: its points, its squares, and whether it holds a run."""
    costs, lengths = TopSecretTables.of(game).costs, TopSecretTables.of(game).movement
    return _mixes(costs.run, costs.move, lengths.run, lengths.move)


@lru_cache(maxsize=8)
def _mixes(run_cost: int, move_cost: int, run: int, move: int) -> list[tuple[int, int, bool]]:
    return [
        (runs * run_cost + moves * move_cost, runs * run + moves * move, runs > 0)
        for runs, moves in product(range(_MOST_OF_EACH + 1), repeat=2)
    ]


def _send_turn_card(game: Game, npc: Agent) -> None:
    """A group gets one, with buttons that act for all of it."""
    fight, own = tracker.running(game), stance_of(game, npc)
    group = combatants.group_name(game, npc)
    by_hand = (a for a in stance.acting(game) if not tactics.plays(game, a))
    mates = [a for a in by_hand if group and combatants.group_name(game, a) == group]
    if mates[1:] and mates[0] is not npc:
        return
    buttons = cards.turn_controls(game, fight)
    if mates[1:]:
        buttons = [replace(each, acting_as=NOBODY) for each in buttons]
        turn = Notice(title=f"Your turn, {group} ×{len(mates)}", controls=buttons)
    else:
        start = f"As it begins: AP {points_left(game, npc)} · {sheet_of(game, npc).condition()}"
        turn = Notice(start, f"Your turn, {npc.codename}", controls=buttons)
    _retire_turn_cards(game, npc)
    own.card = game.new_id()
    game.tell(npc, replace(turn, card=own.card), opens=tracker.turn_key(fight, npc.id))


def _retire_turn_cards(game: Game, starting: Agent | None = None) -> None:
    """Of those whose turn is over, and the last one of an NPC who is `starting` another."""
    live = [agent.id for agent in stance.acting(game) if agent is not starting]
    for own in game.all(Stance, lambda each: each.card and each.id not in live):
        npc = game.need(Agent, own.id)
        game.tell(npc, Notice("That turn is over.", card=own.card), mirrored=False)
        own.card = ""
