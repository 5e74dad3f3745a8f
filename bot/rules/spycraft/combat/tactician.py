"""How Spycraft's combatants spend their two half actions when the bot plays them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.api import Agent, Game, Prompt, Refusal, Square, as_list, tactics, tracker
from bot.rules.spycraft.combat import attacks, blasts, conditions, fights, groups, turns, weapons
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SQUARE_FEET

_GOOD_INCREMENTS = 2
_WORTH_A_BOOST = 8  # a missed attack's total, below which one die will hardly turn it


class Tactician(tactics.Tactician):
    def means(self, game: Game, me: Agent) -> tactics.Means:
        tables, sheet = SpycraftTables.of(game), sheet_of(game, me.id)
        gun = weapons.best(tables, sheet, ranged=True)
        feet = tables.weapons[gun.weapon].range * _GOOD_INCREMENTS if gun else 0
        place = tracker.running(game).place_of(me.id)
        halves, speed = fights.halves_left(game, me), fights.speed_of(game, me)
        is_fresh = halves == 2 and not (place and place.walked)
        whole = sheet.max_vitality + sheet.full_wounds
        return tactics.Means(
            health=1 if sheet.minor else (sheet.vitality + sheet.wounds) / whole,
            reach=max(feet // SQUARE_FEET, 1) if gun else 0,
            stride=speed if is_fresh else 0,
            dash=speed * halves,
            blast=tables.fighting.blast_reach if _grenade(game, me) else 0,
        )

    def can_act(self, game: Game, me: Agent) -> bool:
        return not (conditions.is_stunned(game, me) or rounds.carrying(game, me.id))

    def looks_hurt(self, game: Game, agent: Agent) -> bool:
        return bool(sheet_of(game, agent.id).conditions())

    def preparations(self, game: Game, me: Agent) -> Sequence[tactics.Deed]:
        found = []
        if conditions.can_stand_up(game, me):
            found.append(tactics.Deed("stands up", "they were on the ground", turns.stand_up))
        gun = weapons.best(SpycraftTables.of(game), sheet_of(game, me.id), ranged=True)
        if gun and not gun.loaded:
            reload = partial(attacks.reload, weapon=gun.name)
            found.append(tactics.Deed("reloads", "their gun is empty", reload))
        return found

    def manoeuvres(self, game: Game, blow: tactics.Blow) -> Sequence[tactics.Deed]:
        me = blow.attacker
        is_wanted = blow.temperament.cover and not (turns.has_cover(game, me) or blow.hand_to_hand)
        if not is_wanted or fights.halves_left(game, me) < 2:
            return []
        return [tactics.Deed("takes cover", "under fire", turns.dive)]

    def attack(self, game: Game, blows: Sequence[tactics.Blow]) -> None:
        shots = [(b.attacker, b.targets, shot) for b in blows for shot in _shots(game, b)]
        if game.me.is_npc:
            groups.as_planned(game, shots)
            return
        for _, targets, shot in shots:
            self._strike(game, targets, shot)

    def throw(self, game: Game, targets: Sequence[Agent], at: Square | None) -> object:
        grenade = _grenade(game, game.me)
        names = as_list(tracker.public_name(game, each) for each in targets)
        return blasts.throw(
            game, "" if at else names, grenade.weapon if grenade else "", at=str(at or "")
        )

    def concerns(self, prompt: Prompt) -> bool:
        return prompt.about.startswith(f"{Conflict.KIND}/")

    def choose(self, game: Game, prompt: Prompt) -> str:
        labels, (kind, _, key) = (
            [each.label for each in prompt.choices],
            prompt.about.partition("/"),
        )
        if kind == Conflict.KIND:
            return game.dice.choice(labels)
        action = game.get(Action, key) if kind == Action.KIND else None
        if action is None or action.logged_as not in (COMBAT, Conflict.TOPIC):
            return ""
        check = next((each for each in action.checks if each.roller == game.me.id), None)
        is_failing = check and not (check.succeeded or check.boosts)
        boosts = is_failing and check and (check.kind != "attack" or check.total >= _WORTH_A_BOOST)
        liked = ["Activate threat", *(["Boost"] if boosts else []), "Accept", "Let it pass"]
        return next(
            (each for each in [*liked, "Spend a die to live"] if each in labels), labels[-1]
        )

    def _strike(self, game: Game, targets: Sequence[Agent], shot: Shot) -> None:
        """A player's attack, on the first who still stands and whom they can reach."""
        for target in (
            each for each in targets if each.in_play and not sheet_of(game, each.id).down
        ):
            with suppress(Refusal):
                name = tracker.public_name(game, target)
                attacks.attack_with(game, replace(shot, target=name))
                while _waits_for_dice(game) and tactics.play_for_me(game):
                    pass
                return


Tactician("spycraft")


def _waits_for_dice(game: Game) -> bool:
    own = game.all(Action, lambda each: each.owner == game.me.id and each.logged_as == COMBAT)
    return any(running.waits_for_its_owner(game, each) for each in own)


def _grenade(game: Game, me: Agent) -> Item | None:
    held = weapons.carried(SpycraftTables.of(game), sheet_of(game, me.id))
    return next((item for item, weapon in held if weapon.blast), None)


def _shots(game: Game, blow: tactics.Blow) -> list[Shot]:
    tables, halves = SpycraftTables.of(game), fights.halves_left(game, blow.attacker)
    item = weapons.best(tables, sheet_of(game, blow.attacker.id), ranged=not blow.hand_to_hand)
    if item and halves == 2 and tables.weapons[item.weapon].autofire:
        most = min(item.loaded // tables.combat.burst_shots, tables.combat.most_bursts)
        if volleys := min(blow.volleys, most):
            return [Shot(weapon=item.name, volleys=volleys)]
    number = min(blow.temperament.attacks, halves)
    return [Shot(weapon=item.name if item else weapons.UNARMED)] * number
