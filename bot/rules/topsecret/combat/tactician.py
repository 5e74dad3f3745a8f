"""How Top Secret's combatants spend their action points when the bot plays them."""

from collections.abc import Sequence
from functools import partial

from bot.api import Agent, Game, Prompt, Refusal, effects, sight, tactics
from bot.rules.topsecret.combat import firefight, ranges, stance, turns, volleys, weapons
from bot.rules.topsecret.combat.stance import points_left, stance_of
from bot.rules.topsecret.combat.weapons import Order
from bot.rules.topsecret.models import Contest, Volley, Wound
from bot.rules.topsecret.rolls import contests
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretSettings, TopSecretTables

_WORTH_FORTUNE = 0.5  # of the hit points that are left


class Tactician(tactics.Tactician):
    def means(self, game: Game, me: Agent) -> tactics.Means:
        sheet, costs, left = (
            sheet_of(game, me),
            TopSecretTables.of(game).costs,
            points_left(game, me),
        )
        has_gun = bool(sheet.carried("ranged"))
        spare = left - (costs.fire if has_gun else costs.melee)
        spare -= costs.aim if has_gun and spare >= costs.aim + costs.run else 0
        return tactics.Means(
            health=sheet.hp / sheet.pulse,
            reach=game.one(TopSecretSettings).far_squares if has_gun else 0,
            stride=firefight.furthest(game, spare),
            dash=firefight.furthest(game, left),
        )

    def looks_hurt(self, game: Game, agent: Agent) -> bool:
        return sheet_of(game, agent).hp < sheet_of(game, agent).pulse

    def is_close(self, game: Game, me: Agent, other: Agent) -> bool:
        return not ranges.are_far_apart(game, me, other)

    def manoeuvres(self, game: Game, blow: tactics.Blow) -> Sequence[tactics.Deed]:
        me, target, costs = blow.attacker, blow.targets[0], TopSecretTables.of(game).costs
        is_far = ranges.are_far_apart(game, me, target)
        can_spare = points_left(game, me) - costs.fire
        if is_far and (
            blow.hand_to_hand or (can_spare >= costs.run and not blow.temperament.holds)
        ):
            name = stance.name_for(game, target, for_gms=False)
            run = partial(turns.act, action=turns.CLOSE_IN, target=name)
            return [tactics.Deed("closes in", "to get within range", run)]
        if blow.temperament.cover and can_spare >= costs.simple and not stance_of(game, me).cover:
            hide = partial(turns.act, action=turns.TAKE_COVER)
            return [] if blow.hand_to_hand else [tactics.Deed("takes cover", "under fire", hide)]
        return []

    def attack(self, game: Game, blows: Sequence[tactics.Blow]) -> None:
        orders = [(b.attacker, b.targets, order) for b in blows for order in _orders(game, b)]
        if game.me.is_npc:
            volleys.as_planned(game, orders)
            return
        for _, targets, order in orders:
            _strike(game, targets, order)

    def precautions(self, game: Game, me: Agent) -> Sequence[tactics.Deed]:
        is_wary = tactics.temperament_of(game, me).cover and not stance_of(game, me).cover
        if not is_wary or points_left(game, me) < turns.EVADE.points(game):
            return []
        action = turns.EVADE if sight.is_on_map(game, me) else turns.TAKE_COVER
        return [
            tactics.Deed("keeps low", "with points to spare", partial(turns.act, action=action))
        ]

    def give_up(self, game: Game, me: Agent) -> None:
        effects.put(game, me, stance.SUBDUED)

    def concerns(self, prompt: Prompt) -> bool:
        return prompt.about.partition("/")[0] in (Contest.KIND, Volley.KIND, Wound.KIND)

    def choose(self, game: Game, prompt: Prompt) -> str:
        """Fortune is kept for a bad hit."""
        kind, _, key = prompt.about.partition("/")
        if kind != Wound.KIND:
            return "Defend" if self.concerns(prompt) else ""
        sheet = sheet_of(game, game.me)
        is_bad = game.need(Wound, key).damage >= sheet.hp * _WORTH_FORTUNE
        return "Lucky escape" if is_bad and sheet.fortune else "Take the hit"


Tactician("topsecret")


def _orders(game: Game, blow: tactics.Blow) -> list[Order]:
    """As many as their temperament and their points allow, aimed with what is over."""
    sheet, costs = sheet_of(game, blow.attacker), TopSecretTables.of(game).costs
    left, cost = points_left(game, blow.attacker), costs.melee if blow.hand_to_hand else costs.fire
    number = min(blow.temperament.attacks, left // max(cost, 1))
    if blow.hand_to_hand:
        sheet.subdues = blow.temperament.subdues
        return [Order(weapons.blade_or_fists(sheet))] * number
    aimed = (left - number * cost) // max(costs.aim, 1)
    return [Order(aim=each < aimed) for each in range(number)]


def _strike(game: Game, targets: Sequence[Agent], order: Order) -> None:
    """A player's attack, on the first who still stands and whom they can reach."""
    is_waiting = game.first(Contest, lambda each: each.attack.agent_id == game.me.id)
    for target in () if is_waiting else targets:
        try:
            contest = weapons.prepare(game, target, order)
        except Refusal:
            continue
        contests.declare(game, contest, None)
        return
