"""Carrying out a turn as ordinary moves, springing an ambush, and ending the fight."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.rules.features.fights import autopilot, cards, outcomes, presses, temperaments
from bot.rules.features.fights.fight import MOST_COMBATANTS, Fight, current, of
from bot.rules.features.grid import board, routes
from bot.rules.features.grid.squares import Square
from bot.rules.features.maps import encountering, moving
from bot.rules.features.people import computer
from bot.rules.features.tactics import choices, tactician
from bot.rules.features.tactics.choices import Plan
from bot.rules.features.tactics.senses import Scene
from bot.rules.features.tactics.tactician import Blow, Deed
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt


@step(autopilot.PLAY)
def play(game: Game) -> None:
    """The next thing that is the bot's to do: an ambush, one turn, or the end."""
    fight = current(game)
    if fight is None:
        return
    game.topics.add(autopilot.Autopilot.TOPIC)
    acting = (game.need(Agent, each) for each in fight.acting)
    crew = [agent for agent in acting if autopilot.takes_turn(game, fight, agent)]
    is_decided = autopilot.is_decided(game, fight)
    if (crew or is_decided) and _spring(game, fight):
        return
    if is_decided and not of(game).is_held(game):
        game.deed = "The fight ended"
        game.announce(outcomes.told(game, outcomes.of_fight(game, fight)))
        of(game).end(game)
    elif crew:
        take_turn(game, fight, crew)
        timers.cancel(game, autopilot.TIMER)  # one that was set in mid-turn would be an empty step
        if fight := current(game):
            autopilot.wake(game, fight)


@button(cards.STAND_IN)
def _stand_in(game: Game, moment: str) -> Notice | None:
    """A player's whole turn in one press."""
    fight, me = presses.at_moment(game, moment), game.me
    of(game).require_turn(game, me)
    if not game.campaign.run_by_bot:
        raise Refusal("This campaign has a GM now, and you play your own turn.")
    while answer(game):
        pass
    if _still_acts(game, me, fight.round):
        play_for_me(game)
    return None if game.campaign.solo else Notice("I have played your turn, at the table.")


def play_for_me(game: Game) -> bool:
    """Answer for `game.agent` in a fight, chase or hack, or play their turn, if either waits.

    A simulation then needs only to let the clock run.
    """
    fight, me = current(game), game.agent
    if me is None or not me.in_play:
        return False
    if answer(game):
        return True
    if fight is None or me.id not in fight.acting:
        return False
    if autopilot.is_decided(game, fight):
        of(game).finish_turn(game, [me])
    else:
        take_turn(game, fight, [me])
    return True


def answer(game: Game) -> bool:
    """One question that waits for `game.me`."""
    for prompt in game.all(Prompt, lambda each: game.me.id in each.who):
        labels = [choice.label for choice in prompt.choices]
        if (label := tactician.of(game).choose(game, prompt)) in labels:
            game.agreed = True  # no press of the bot's is a double tap
            prompts.answer(game, prompt.id, labels.index(label))
            return True
    return False


def take_turn(game: Game, fight: Fight, crew: Sequence[Agent]) -> None:
    round_, tracker = fight.round, of(game)
    up = [agent for agent in crew if not tracker.is_down(game, agent)]
    away = [agent for agent in up if agent.id in fight.fleeing]
    able = [a for a in up if a not in away and tactician.of(game).can_act(game, a)]
    for enemies in (True, False):
        if side := [agent for agent in able if tracker.is_enemy(game, agent) == enemies]:
            _Turn(game, round_, Scene(game, fight, enemies=enemies)).play(side)
    if away:
        outcomes.leave(game, away, "fled")
    if left := [agent for agent in crew if _still_acts(game, agent, round_)]:
        tracker.finish_turn(game, left)


def _still_acts(game: Game, agent: Agent, round_: int) -> bool:
    """A game may end a turn by itself, once nothing is left to spend."""
    fight = current(game)
    return bool(fight and fight.round == round_ and agent.id in fight.acting)


class _Turn:
    """Of those of one side who act together. Each moves, and then all attack in one step.

    A refused move puts back copies of what it touched, so the fight is fetched afresh each time.
    """

    def __init__(self, game: Game, round_: int, scene: Scene) -> None:
        self.game, self.round, self.scene = game, round_, scene
        self.tactician = tactician.of(game)
        self.picked: Counter[str] = Counter()

    def play(self, side: Sequence[Agent]) -> None:
        game = self.game
        plans = [(agent, self._prepare(agent)) for agent in side]
        for agent, plan in plans:
            if plan.deed == "throw":
                self._throw(agent, plan)
        self._attack([(agent, plan) for agent, plan in plans if plan.deed == "attack"])
        for agent, plan in plans:
            if plan.deed in ("flee", "give up"):
                self._log(agent, "runs" if plan.deed == "flee" else "gives up", plan.why)
            elif self._acts(agent):
                self._do_all(agent, self.tactician.precautions(game, agent))
        if yielding := [agent for agent, plan in plans if plan.deed == "give up"]:
            outcomes.leave(game, yielding, "gave up")
            for agent in yielding:
                self.tactician.give_up(game, agent)

    def _prepare(self, agent: Agent) -> Plan:
        """All but the attack. Returns what is left to do."""
        game = self.game
        self._do_all(agent, self.tactician.preparations(game, agent))
        view = self.scene.view(agent)
        plan = choices.decide(view, self.picked)
        if plan.deed == "flee" and (fight := current(game)):
            fight.fleeing.append(agent.id)
        has_moved = self._walk(agent, plan)
        if has_moved and not view.foes and plan.deed == "wait":  # they may see someone now
            second = choices.decide(self.scene.view(agent), self.picked)
            plan = second if second.deed == "attack" else plan
        elif plan.deed == "wait" and not has_moved:
            self._log(agent, "waits", plan.why)
        if plan.lead and (fight := current(game)):
            fight.leads[agent.id] = str(plan.lead)
        if plan.deed == "attack" and view.at is None:
            self._do_all(agent, self.tactician.manoeuvres(game, self._blow(agent, plan)))
        self.picked.update(foe.id for foe in plan.targets[:1])
        return plan

    def _walk(self, agent: Agent, plan: Plan) -> bool:
        """As much of the way as they can."""
        for square in plan.path[::-1]:
            if self._do(agent, Deed("moves", plan.why_there, partial(_go, square))):
                self.scene.follow(agent)
                return True
        return False

    def _throw(self, agent: Agent, plan: Plan) -> None:
        targets, at = self._blow(agent, plan).targets, plan.targets[0].at
        _show(self.game, [agent])
        throw = partial(self.tactician.throw, targets=targets, at=at)
        self._do(agent, Deed("throws a grenade", plan.why, throw))

    def _attack(self, plans: Sequence[tuple[Agent, Plan]]) -> None:
        game, plans = self.game, [pair for pair in plans if self._acts(pair[0])]
        if not plans:
            return
        blows = [self._blow(agent, plan) for agent, plan in plans]
        _show(game, [agent for agent, _ in plans])
        why = "; ".join(
            f"{agent.codename} goes for {game.name_of(plan.targets[0].id)}, who is {plan.why}"
            for agent, plan in plans
        )
        self._do(plans[0][0], Deed("attacks", why, partial(self.tactician.attack, blows=blows)))

    def _blow(self, agent: Agent, plan: Plan) -> Blow:
        targets = [self.game.need(Agent, foe.id) for foe in plan.targets]
        return Blow(
            agent, targets, plan.hand_to_hand, temperaments.of(self.game, agent), plan.volleys
        )

    def _acts(self, agent: Agent) -> bool:
        return _still_acts(self.game, agent, self.round)

    def _do_all(self, agent: Agent, deeds: Sequence[Deed]) -> None:
        for deed in deeds:
            self._do(agent, deed)

    def _do(self, agent: Agent, deed: Deed) -> bool:
        def move(game: Game) -> Notice:
            deed.move(game)
            return Notice(title=deed.what)  # the move has logged the rest

        why = _reason(self.game, agent, deed.why)
        return self._acts(agent) and computer.make(self.game, agent, move, why)

    def _log(self, agent: Agent, what: str, why: str) -> None:
        computer.make(
            self.game, agent, lambda _: Notice(title=what), _reason(self.game, agent, why)
        )


def _reason(game: Game, agent: Agent, why: str) -> str:
    return f"{why[:1].upper()}{why[1:]} ({temperaments.name_of(game, agent)})."


def _go(square: Square, game: Game) -> Notice:
    return moving.go(game, f"to {square}")


def _show(game: Game, npcs: Sequence[Agent]) -> None:
    """Whoever attacks on a map gives away where they are, so that the team can answer."""
    found = board.shown(game)
    for npc in (each for each in npcs if each.is_npc):
        if found and (at := board.square_of(game, npc)) and at in found.plan.fog:
            encountering.unveil(game, routes.room_around(found.plan.grid, at, found.plan.fog))
    if found and any(npc.hidden for npc in npcs):
        encountering.unmask(game, npcs)


def _spring(game: Game, fight: Fight) -> bool:
    """Those who lie in wait act when they see their chance, or when nobody else is left."""
    hiding = [npc for e in fight.lurkers if autopilot.plays(game, npc := game.need(Agent, e))]
    if not (hiding and outcomes.standing(game, fight, enemies=False)):
        return False
    is_last, scene = (
        not outcomes.standing(game, fight, enemies=True),
        Scene(game, fight, enemies=True),
    )
    ready = [npc for npc in hiding if is_last or choices.springs(scene.view(npc))]
    if not (ready := ready[: MOST_COMBATANTS - len(fight.combatants)]):
        return False
    for npc in ready:
        npc.hidden = False
    names = game.names_of(npc.id for npc in ready)
    game.announce(Notice(f"⚠️ **{names}** had been lying in wait!"))
    why = "Nobody else of their side is left." if is_last else "They have a foe in sight."
    game.log(Notice(why, f"{names}: out of hiding"))
    game.deed = f"{names} came out of hiding"
    _show(game, ready)
    of(game).enter(game, ready, lurking=False, at_once=True)
    return True
