"""What follows an attack's roll: who is hit, how often, and the damage."""

from pydantic import Field

from bot.api import Call, Game, Model, count
from bot.rules.spycraft.combat import harm, weapons
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Harm


class Strike(Model):
    """What a hit will do, as it stood when the attack was made."""

    defenses: list[tuple[str, int]]
    damage: Check
    harm: Harm
    walled_off: list[str] = Field(default_factory=list)  # of those targets
    volleys: int = 0
    takedown: bool = False
    stun_dc: int = 0
    stun_rounds: str = ""
    on_damage: Call | None = None


@stage("attack-landed")
def landed(game: Game, action: Action, stored: str) -> None:
    check, strike = action.check, Strike.model_validate_json(stored)
    hits = [""] if check.succeeded and not strike.defenses else []  # something with no sheet
    for target_id, defense in strike.defenses:
        is_open = target_id not in strike.walled_off
        hit = check.succeeded and (check.ruled or (is_open and check.total >= defense))
        if len(strike.defenses) > 1:
            line = f"{action.name(game, target_id)}: {'hit' if hit else 'miss'}"
            action.say(
                f"{line}.", gm=f"{line}, {f'at Defense {defense}' if is_open else 'behind a wall'}."
            )
        if hit:
            hits.append(target_id)
    if hits and strike.volleys:
        table, margin = SpycraftTables.of(game).combat, check.total - (check.dc or 0)
        base_attack = sheet_of(game, check.roller).base_attack
        hits *= weapons.volley_hits(table, margin, strike.volleys, base_attack)
        action.say(f"**{count(len(hits), 'hit')}**.")
    # The critical, and the offer of a die on the damage, belong to the first hit.
    action.then(
        *(_damage.of(stored, each, not n, check.critical and not n) for n, each in enumerate(hits))
    )


@stage("attack-damage")
def _damage(
    game: Game, action: Action, stored: str, target_id: str, first: bool, critical: bool
) -> None:
    strike = Strike.model_validate_json(stored)
    damage, then = strike.damage, strike.on_damage
    damage.stands = not first
    if not target_id:
        action.throw(damage, then=then.of(*then.args, critical) if then else None)
        return
    sheet = sheet_of(game, target_id)
    if harm.is_there(game, target_id) and not sheet.beaten:
        damage.stands |= critical and sheet.minor
        action.throw(damage, then=_dealt.of(stored, target_id, critical))


@stage("attack-dealt")
def _dealt(game: Game, action: Action, stored: str, target_id: str, critical: bool) -> None:
    strike, amount = Strike.model_validate_json(stored), action.check.total
    stages = [harm.hurt.of(target_id, amount, strike.harm, critical)]
    if strike.stun_dc:
        stages.append(harm.resist.of(target_id, strike.stun_dc, strike.stun_rounds))
    if strike.takedown:
        stages.append(harm.resist.of(target_id, amount, ""))
    if amount:
        action.then(*stages)
