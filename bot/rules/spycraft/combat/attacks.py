"""Attacks: single shots and blows, autofire and strafing, and their form."""

from dataclasses import replace
from typing import Annotated

from bot.api import Arg, Button, Form, Game, Notice, Question, Refusal, button, count, move, plain
from bot.api import shown, sight, tracker
from bot.rules.spycraft.combat import aiming, asking, fights, groups, harm, shots, turns, weapons
from bot.rules.spycraft.combat.aiming import Sweep
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import rides, rounds
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls.actions import SMALL, Action
from bot.rules.spycraft.rolls.gm_questions import entered
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Amount, Figure, Modifier, NewName, Shelter, Text


def _is_on_foot(game: Game) -> bool:
    """In a chase, **Shoot** takes the place of Attack."""
    return not rounds.carrying(game, able_sheet(game).id)


@move("spycraft attack", when=_is_on_foot, label="Attack", rank=19)
def attack(
    game: Game,
    target: aiming.Target | None = None,
    weapon: weapons.ArmOrSaved | None = None,
    modifier: Modifier = 0,
    feet: Amount = 0,
    volleys: Annotated[int, Arg.between(0, 20)] = 0,
    aimed: bool = False,
    braced: bool = False,
    low_light: Modifier = 0,
    damage_bonus: Modifier = 0,
    damage: Text | None = None,
    defense: Figure | None = None,
    ranged: bool | None = None,
    accept: bool = False,
    nonlethal: bool | None = None,
    cover: Shelter | None = None,
    save_as: NewName = "",
) -> Notice | Form:
    """Attack someone

    target: Their codename
    weapon: One that you carry, Unarmed, or a saved attack
    modifier: Any other bonus or penalty
    feet: The distance. On a map only a GM's counts
    volleys: For autofire
    aimed: You aimed: add the book's bonus as a modifier
    braced: You braced the weapon
    low_light: The penalty for the dark
    damage_bonus: Beside Strength, which I add
    damage: The whole dice, for a weapon from the book
    defense: Only for a target with no sheet, such as a tyre
    acting_as: GM: who acts; the NPCs whose turn it is if you leave it out
    ranged: For a weapon from the book: whether it shoots
    accept: Take the rolls as they fall, with no offer of action dice
    nonlethal: To knock out, or with False to kill. Changing a blow's kind is −4
    cover: The target's. On a map only a GM's counts, and it gives a line of fire
    save_as: Keep these options under a name. Everyone sees the weapon's, when you use it
    """
    shot = Shot(target, weapon, modifier, feet, volleys, aimed, braced, low_light, damage_bonus)
    shot = replace(shot, damage=damage, defense=defense, ranged=ranged, nonlethal=nonlethal)
    shot = replace(shot, accept=accept, cover=cover)
    return _save_and_attack(game, shot, save_as) if save_as else attack_with(game, shot)


def attack_with(game: Game, shot: Shot) -> Notice | Form:
    """A GM who acts as nobody attacks with the NPC or the group whose turn it is."""
    if tracker.actors(game)[1:]:
        return groups.attack(game, shot) if shot.target else groups.form(game, shot)
    sheet = shots.ready_sheet(game)
    if shot.target is not None or shot.defense is not None:
        return _make(game, shot, aiming.targets(game, shot))
    if chase := rounds.carrying(game, sheet.id):
        if shot != Shot():
            raise Refusal("Say whom you attack, in the `target` option.")
        form = rides.SHOOT.of(chase.id).run(game)
        assert isinstance(form, Form)
        return form
    return _form(game, sheet, shot)


def _save_and_attack(game: Game, shot: Shot, name: str) -> Notice | Form:
    """With no target it is only saved."""
    saved = weapons.save(game, own_sheet(game), shot, name)
    line = f"{weapons.described(saved)}. It is saved, and is now among your weapons."
    if shot.target is None and shot.defense is None:
        return Notice(line)
    reply = attack_with(game, replace(shot, weapon=saved.name, modifier=0, damage_bonus=0))
    return replace(reply, text=f"{reply.text}\n{line}") if isinstance(reply, Notice) else reply


@move("spycraft strafe", when=lambda game: weapons.can_use(game, lambda weapon: weapon.autofire))
def strafe(
    game: Game,
    targets: aiming.Targets,
    squares: Annotated[int, Arg.between(1, 20)] = 0,
    weapon: weapons.Arm = "",
    modifier: Modifier = 0,
    feet: Amount = 0,
    low_light: Modifier = 0,
) -> Notice:
    """Rake several squares with automatic fire

    targets: Codenames, in order. On a map also squares, such as C4-F4
    squares: If more than it needs. A GM's overrules the map
    weapon: One that you carry
    modifier: Any other bonus or penalty
    feet: The distance
    low_light: The penalty for the dark
    """
    held = weapons.carried(SpycraftTables.of(game), shots.ready_sheet(game))
    gun = weapon or next((item.name for item, kind in held if kind.autofire), None)
    shot = Shot(targets, gun, modifier, feet, squares=squares, low_light=low_light)
    # Off the map it covers one square for each target, unless told of more.
    squares = squares or len(checking.codenames(game, targets))
    sweep = aiming.strafed(game, shot) or aiming.targets(game, replace(shot, squares=squares))
    return _make(game, shot, sweep)


def _make(game: Game, shot: Shot, sweep: Sweep) -> Notice:
    doubt = turns.doubt(game, sweep.targets)
    made = shots.prepare(game, shot, sweep)
    what = "strafe" if sweep.squares else "autofire" if made.strike.volleys else "attack"
    action = turns.begin_attack(game, what, doubt)
    action.accepted = shot.accept
    names = [action.name(game, agent.id) for agent in sweep.targets]
    known = game.named(shot.target or "")  # a GM may give a Defense and a hidden name
    unlisted = action.name(game, known.id) if known else plain(game.sign(shot.target or ""))
    action.title += f" on {', '.join(names) or unlisted or 'something else'}"
    if shot.weapon and not made.item.weapon and "melee" in made.check.tags and shot.ranged is None:
        action.say("Rolled with the melee bonus. For a ranged weapon, say so in `ranged`.")
    for name, note in zip(names, made.notes, strict=True):
        if note.whole:
            public = ", ".join([*note.distance, *note.effects])
            whole = f"{SMALL}{name}: {', '.join(note.whole)}"
            action.say(public and f"{SMALL}{name}: {public}", gm=whole)
    for agent, at in sweep.unseen:
        text = f"{agent.codename} is in it too, at {at}. Use `/control damage` if they are hit."
        action.say("", gm=text)
    _count_shots(game, action, made)
    action.throw(made.check, then=harm.landed.of(made.strike.model_dump_json()))
    turns.ask_leave(game, action, doubt, made.item, made.fired)
    is_empty = not doubt and made.fired and made.item.spare and not made.item.loaded
    reply = turns.run_in_turn(game, action)
    again = [reload_button(sheet_of(game, action.owner))] if is_empty else []
    return replace(reply, controls=[*again, *reply.controls])


def _count_shots(game: Game, action: Action, made: shots.Attack) -> None:
    if made.fired:
        fitted = weapons.fittings(SpycraftTables.of(game), made.item).values()
        silent = ", silenced" if any(each.silent for each in fitted) else ""
        left = "" if game.me.is_npc else f", {made.item.loaded} left"
        action.say(f"{SMALL}{count(made.fired, 'shot')}{silent}{left}.")


def _has_room(game: Game) -> bool:
    held = weapons.carried(SpycraftTables.of(game), able_sheet(game))
    return any(item.spare and item.loaded < weapon.shots for item, weapon in held)


@move("spycraft reload", when=_has_room)
def reload(game: Game, weapon: weapons.Arm = "") -> Notice:
    """Reload a gun

    weapon: One that you carry
    """
    tables, sheet = SpycraftTables.of(game), shots.ready_sheet(game)
    fight = None if game.is_gm or rounds.carrying(game, sheet.id) else tracker.current(game)
    if fight and fight.round and fight.place_of(sheet.id):
        tracker.of(game).require_turn(game, game.me)
    used = sorted(
        (item for item, kind in weapons.carried(tables, sheet) if item.loaded < kind.shots),
        key=lambda item: (not item.spare, bool(item.loaded)),
    )
    item = weapons.in_hand(game, sheet, weapon or next((each.name for each in used), None))
    if not weapons.load(item, tables.weapons[item.weapon]):
        raise Refusal(f"{plain(item.name)} is full, or has no ammunition to spare.")
    turns.spend_half(game, game.me)
    game.topics.add(COMBAT)
    text = f"**{plain(item.name)}**: {item.loaded} loaded, {item.spare} spare."
    return Notice(text, "Reloaded", controls=turns.next_steps(game, game.me))


def reload_button(sheet: AgentSheet) -> Button:
    return Button("Reload", shown.bind(_reload_once.of(), _ammunition(sheet)))


@button("spycraft.reload")
def _reload_once(game: Game) -> Notice:
    sheet = shots.ready_sheet(game)
    shown.check(game, replace(_ammunition(sheet), controls=[reload_button(sheet)]))
    return reload(game)


def _ammunition(sheet: AgentSheet) -> Notice:
    return Notice(f"You have {count(sum(item.spare for item in sheet.gear), 'spare shot')}.")


def _form(game: Game, sheet: AgentSheet, shot: Shot) -> Form:
    asking.require_room(shot)
    tables, targets = SpycraftTables.of(game), aiming.options(game)
    carried, is_on_map = weapons.carried(tables, sheet), sight.is_on_map(game, game.me)
    usual, saved = weapons.usual(tables, sheet), weapons.saved_as(sheet, shot.weapon)
    if shot.weapon:
        usual = saved.name if saved else weapons.chosen(game, sheet, shot)[1].name
    names = [usual, *(name for name in weapons.offered(tables, sheet) if name != usual)]
    fitted = (each for item, _ in carried for each in weapons.fittings(tables, item).values())
    needs_feet = not is_on_map and any(each.within for each in fitted)

    is_automatic = shot.volleys or any(weapon.autofire for _, weapon in carried)
    has_gm = not game.campaign.run_by_bot  # to give figures; with none, it can be sent as it opens
    targets = [replace(each, chosen=not (n or has_gm)) for n, each in enumerate(targets)]
    asks_feet = (has_gm and (game.is_gm or not is_on_map)) or needs_feet or shot.feet
    questions = asking.likeliest(
        (Question("target", "Target", options=targets, required=not has_gm), targets),
        (asking.weapon(names), True),
        (asking.defense(required=True), not targets),
        (asking.feet(shot, is_on_map, required=needs_feet), asks_feet),
        (asking.modifier(shot), has_gm or shot.modifier),
        (asking.volleys(shot), is_automatic),
        (asking.cover(), game.is_gm and is_on_map),
        (asking.defense(required=False), targets and has_gm),
    )
    return Form("Attack", questions, shown.bind(_attack_form.of(), turns.progress(game, game.me)))


@button("spycraft.attack")
def _attack_form(game: Game) -> Notice | Form:
    filled = game.filled
    shown.check(game, turns.progress(game, game.me))
    if bool(filled.text("target")) == bool(filled.text("defense")):
        raise Refusal("Choose a target, or else give the Defense of one that is not listed.")
    defense = entered(game, "defense", "Defense", 0)
    shot = asking.shot(game, filled.text("target") or None)
    return attack_with(game, replace(shot, defense=defense if filled.text("defense") else None))


@button(fights.FROM_TRACKER)
def _from_tracker(game: Game, deed: str) -> Notice | Form:
    """A GM's press is for the NPC or the group whose turn it is."""
    if deed in fights.ATTACK.args:
        return attack(game)
    game.agent = tracker.actors(game)[0]
    return checking.roll(game)
