"""A round of a chase or a hack, for the NPCs who play by themselves."""

from functools import partial

from bot.api import Agent, Game, Notice, computer, prompts, step, tactics
from bot.rules.spycraft.combat import stand_in, weapons
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import chases, deeds, rounds
from bot.rules.spycraft.conflicts.rounds import PREY, Conflict
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import SpycraftTables

_GOOD_INCREMENTS = 3


@step(rounds.NPCS_PLAY)
def _play(game: Game, conflict_id: str) -> None:
    """Their deeds come first, since the last strategy that is sealed ends the round."""
    conflict = game.get(Conflict, conflict_id)
    for each in [e for side in conflict.sides for e in side.aboard] if conflict else []:
        if stand_in.plays(game, each) and (chase := rounds.carrying(game, each)):
            _act(game, chase, game.need(Agent, each))
    round_ = conflict.round if conflict else 0
    for place in range(2):
        conflict = game.get(Conflict, conflict_id)
        if conflict and conflict.round == round_ and not conflict.sides[place].sealed:
            _seal(game, conflict, place)


def _seal(game: Game, conflict: Conflict, place: int) -> None:
    side = conflict.sides[place]
    driver = game.need(Agent, side.check.roller)
    if any(driver.id in prompt.who for prompt in prompts.about(game, conflict)):
        return
    if not tactics.plays(game, driver):  # the GM has taken the wheel since
        rounds.ask_for_strategy(game, conflict, place)
        return
    name = game.dice.choice(list(side.strategies))

    def seal(game: Game) -> Notice:
        rounds.seal(game, conflict.id, place, name)
        return Notice(title="seals a strategy")

    computer.make(game, driver, seal, "Drawn at random, since any habit could be countered.")


def _act(game: Game, chase: Conflict, npc: Agent) -> None:
    tables, (side, _) = SpycraftTables.of(game), chases.sides_of(chase, npc.id)
    if npc.id in side.ride.acted:
        return
    if side is chase.sides[PREY] and side.ride.dropped and chase.lead <= chase.escape // 2:
        drop = partial(deeds.drop, conflict_id=chase.id, typed=side.ride.dropped[0])
        computer.make(game, npc, drop, "The pursuer is close.")
        return
    gun = weapons.best(tables, sheet_of(game, npc.id), ranged=True)
    if gun is None or chases.penalty(game, side, npc.id):
        return
    if chase.lead * chase.feet <= tables.weapons[gun.weapon].range * _GOOD_INCREMENTS:
        shoot = partial(deeds.shoot, conflict_id=chase.id, typed="", shot=Shot(weapon=gun.name))
        computer.make(game, npc, shoot, "They are in range, and it costs the driver nothing.")
