"""Who is hit, and what damage does: vitality, wounds, a minor NPC's save, and stress."""

from pydantic import Field

from bot.api import Agent, Call, Game, Model, Notice, count, plain, roster, series
from bot.rules.spycraft.combat import conditions, weapons
from bot.rules.spycraft.combat.fights import TRACKER, show_change, standing
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.rolls.actions import SMALL, Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import is_fighting, SHAKEN, AgentSheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Dice, Harm, Save, capital


def lose_points(
    sheet: AgentSheet, amount: int, *, critical: bool, subdual: bool
) -> tuple[int, int]:
    """Returns the vitality and the wounds lost. Subdual damage knocks out, and does no worse."""
    vitality = 0 if critical else min(amount, sheet.vitality)
    wounds = min(amount - vitality, max(0, sheet.wounds) if subdual else sheet.wounds + 99)
    sheet.vitality -= vitality
    sheet.wounds -= wounds
    return vitality, wounds


def grade_at_stake(stress: int, wisdom: int) -> int:
    """One grade for each multiple of Wisdom that the stress is above, and at least the first."""
    return max(1, min((stress - 1) // wisdom, len(SHAKEN) - 1))


def is_there(game: Game, agent_id: str) -> bool:
    return game.need(Agent, agent_id).in_play


def saving(game: Game, agent_id: str, save: Save, dc: int) -> Check:
    return checking.save_check(sheet_of(game, agent_id), save, dc)


@stage("hurt")
def hurt(
    game: Game,
    action: Action,
    target_id: str,
    amount: int,
    harm: Harm,
    critical: bool,
    failed_save: bool = False,
) -> None:
    sheet, name = sheet_of(game, target_id), action.name(game, target_id)
    table, is_npc = SpycraftTables.of(game).combat, game.need(Agent, target_id).is_npc
    if not is_there(game, target_id) or amount <= 0 or sheet.beaten:
        return
    if harm != "stress" and not (amount := _past_armor(game, action, target_id, amount)):
        return
    if harm == "stress":
        sheet.stress = min(sheet.stress + amount, 9999)
        grade = grade_at_stake(sheet.stress, sheet.wisdom)
        action.say(f"{name} takes **{amount} stress**.")
        check = saving(game, target_id, "will", table.stress_saves[grade - 1])
        check.dc_secret = is_npc
        check.stands = sheet.shaken >= grade  # nothing is at stake, so no die is offered
        action.throw(check, then=_shaken.of(target_id, grade))
    elif sheet.minor and critical:
        _take_out(game, action, target_id)
    elif sheet.minor:
        dc = table.minor_save + amount // 2
        check = Check(roller=target_id, label="Damage save", kind="save", dc=dc)
        check.add("", sheet.damage_save)
        action.throw(check, then=_minor_saved.of(target_id))
    else:
        before = sheet.conditions()
        vitality, wounds = lose_points(sheet, amount, critical=critical, subdual=harm == "subdual")
        lost = [f"{vitality} vitality"] if vitality else []
        lost += [count(wounds, "wound")] if wounds else []
        verb = "is hit" if wounds else "narrowly escapes"
        loss = f"loses **{' and '.join(lost) or 'nothing'}**"
        line = f"{name} {verb}, and {loss}."
        if failed_save:
            verb = "is hit" if wounds else "loses vitality, but takes no wound"
            line = f"{name} {loss}{'' if wounds else ', but takes no wound'}."
        # Where an NPC's vitality ran out would tell how much they had.
        action.say(f"{name} {verb}." if is_npc else line, gm=line)
        if sheet.wounds <= table.dead_at:
            kill(game, action, target_id)
            return
        for condition in sheet.conditions():
            if condition not in before:
                action.say(f"{name} is **{condition}**.")
        report(game, target_id, shows=sheet.conditions() != before)


def peril(game: Game, action: Action, target_id: str, amount: int, harm: Harm) -> int:
    """What that damage would leave them: 0 safe, 1 dying or 2 dead."""
    sheet = sheet_of(game, target_id).model_copy()
    if harm != "stress":
        amount -= sum(points for _, points in _armor(game, action, target_id))
        lose_points(sheet, max(0, amount), critical=False, subdual=harm == "subdual")
    return (sheet.wounds < 0) + (sheet.wounds <= SpycraftTables.of(game).combat.dead_at)


def _armor(game: Game, action: Action, target_id: str) -> list[tuple[str, int]]:
    return [] if action.pierces else conditions.terms(game, game.need(Agent, target_id), "armor")


def _past_armor(game: Game, action: Action, target_id: str, amount: int) -> int:
    armor = _armor(game, action, target_id)
    left = max(0, amount - sum(points for _, points in armor))
    if armor:
        worn = series(plain(name) for name, _ in armor)
        name = action.name(game, target_id)
        action.say(f"{SMALL}{name}'s {worn}: {amount} damage becomes **{left}**.")
    return left


def kill(game: Game, action: Action, target_id: str) -> None:
    agent = game.need(Agent, target_id)
    action.say(f"{action.name(game, target_id)} is **dead**.")
    if not agent.is_npc:
        text = "Start over with `/campaign join`." + game.with_gm("The GM may yet rule otherwise.")
        text = "`/solo` starts another game." if game.campaign.solo else text
        game.tell(agent, Notice(text, f"Your agent {agent.codename} is dead"), sounds=True)
    roster.retire(game, agent, "dead")


def report(game: Game, agent_id: str, *, shows: bool = True) -> None:
    """Their figures go to their player, or to the GM, and never to the table.

    Its tracker is edited only for a change that `shows` there, since the harm may be a secret.
    """
    agent = game.need(Agent, agent_id)
    figures = capital(standing(sheet_of(game, agent_id)))
    if not (game.campaign.solo and is_fighting(game, agent_id)):  # there the tracker has them
        game.tell(agent, Notice(figures, f"How {agent.codename} stands"))
    show_change(game, *[agent_id] if shows else [])
    rounds.stop_fallen_drivers(game)


def _take_out(game: Game, action: Action, target_id: str) -> None:
    sheet_of(game, target_id).knocked_out = True
    action.say(f"{action.name(game, target_id)} is **out of the fight**.")
    TRACKER.drop(game, game.need(Agent, target_id))
    rounds.stop_fallen_drivers(game)


@stage("minor-saved")
def _minor_saved(game: Game, action: Action, target_id: str) -> None:
    if not action.check.succeeded:
        _take_out(game, action, target_id)


@stage("shaken")
def _shaken(game: Game, action: Action, target_id: str, grade: int) -> None:
    sheet = sheet_of(game, target_id)
    worsens = not action.check.succeeded and bool(sheet.stress) and grade > sheet.shaken
    if worsens:
        sheet.shaken = grade
        action.say(f"{action.name(game, target_id)} is **{SHAKEN[grade]}**.")
    report(game, target_id, shows=worsens)


@stage("resist")
def resist(game: Game, action: Action, target_id: str, dc: int, stun_rounds: str) -> None:
    """A Fortitude save against being stunned for those dice, or else sprawled."""
    if is_there(game, target_id) and not sheet_of(game, target_id).down:
        check = saving(game, target_id, "fortitude", dc)
        action.throw(check, then=_resisted.of(target_id, stun_rounds))


@stage("resisted")
def _resisted(game: Game, action: Action, target_id: str, stun_rounds: str) -> None:
    sheet, name = sheet_of(game, target_id), action.name(game, target_id)
    if action.check.succeeded:
        return
    if stun_rounds:
        length = Dice.read(stun_rounds).total(game.dice.roll)
        sheet.stunned = min(max(sheet.stunned, length), 99)
        action.say(f"{name} is **stunned** for {count(length, 'round')}.")
    else:
        sheet.sprawled = True
        action.say(f"{name} is **sprawled**.")
    show_change(game, target_id)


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
    if is_there(game, target_id) and not sheet.beaten:
        damage.stands |= critical and sheet.minor
        action.throw(damage, then=_dealt.of(stored, target_id, critical))


@stage("attack-dealt")
def _dealt(game: Game, action: Action, stored: str, target_id: str, critical: bool) -> None:
    strike, amount = Strike.model_validate_json(stored), action.check.total
    stages = [hurt.of(target_id, amount, strike.harm, critical)]
    if strike.stun_dc:
        stages.append(resist.of(target_id, strike.stun_dc, strike.stun_rounds))
    if strike.takedown:
        stages.append(resist.of(target_id, amount, ""))
    if amount:
        action.then(*stages)
