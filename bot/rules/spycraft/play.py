"""What `/play` shows beside the moves that have a label: other forms of them, and screens."""

from dataclasses import replace
from operator import itemgetter
from typing import TypeAlias

from bot.api import GM, MOST_OPTIONS, Agent, Button, Game, Menu, Notice, Option, button, command
from bot.api import Item, screen
from bot.api import missions as ready_missions
from bot.api import effects, encounters, money, move, moves, plain, play_screen, tracker
from bot.rules.spycraft import missions
from bot.rules.spycraft.agents import forms, npcs, ready
from bot.rules.spycraft.combat import aiming, attacks, blasts, fights, recovery, weapons
from bot.rules.spycraft.combat.fights import TRACKER, standing
from bot.rules.spycraft.conflicts import chases, hacking, rounds
from bot.rules.spycraft.gear import funds, inventory, requests
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.operations import director
from bot.rules.spycraft.rolls import offers, pools, spending
from bot.rules.spycraft.sheet import is_fighting, own_sheet, sheet_of
from bot.rules.spycraft.skills import attitudes, checking, ciphers, research, stakeouts, subterfuge

Ranked: TypeAlias = tuple[int, Button | Menu, object]  # its rank, and whether it fits now
_FIRST_SHARED_RANK = 60
_OPPOSED = checking.roll.button("Opposed check", "skill", "against", "their_skill", "modifier")
_OFFERS = offers.choose.button("When to offer dice")
_RULE = command("House rules", "spycraft rule", "~topic")
_LEGWORK = (research.research, research.canvass, stakeouts.begin, subterfuge.attempt)
_NEED_A_GM = (*_LEGWORK, chases.chase, hacking.hack, requests.request)


def status(game: Game, agent: Agent) -> str:
    sheet, conflict = sheet_of(game, agent.id), rounds.busy_with(game, agent.id)
    parts = [
        "" if agent.is_npc else f"Level {sheet.level} {plain(sheet.class_name) or 'agent'}",
        pools.dice_count(pools.left(game, pools.holder(game, agent.id))),
        standing(sheet),
        effects.described(game, agent),
        "" if agent.is_npc else money(funds.available(game, sheet)),
        f"lead {conflict.lead} in a {conflict.kind}" if conflict else "",
    ]
    return " · ".join(filter(None, parts))


def _among_the_moves(game: Game, computed: list[Ranked]) -> list[Button | Menu]:
    """In order of rank with the game's declared moves, each label once."""
    own = (each for each in moves.offered(game) if each.rank < _FIRST_SHARED_RANK)
    ranked = sorted([*computed, *((e.rank, e.button(), True) for e in own)], key=itemgetter(0))
    return list({control.label: control for _, control, fits in ranked if fits}.values())


def of_agent(game: Game) -> list[Button | Menu]:
    sheet, chase = own_sheet(game), rounds.carrying(game, game.me.id)
    in_fight, is_able = is_fighting(game, sheet.id), not sheet.down
    fights_now = in_fight and is_able and not chase
    has_a_die = pools.left(game, pools.holder(game, sheet.id))
    is_winded = is_able and sheet.vitality < sheet.max_vitality
    rest = recovery.recover.button("Rest", rest="yes")
    computed: list[Ranked] = [
        *((1, each, True) for each in (rounds.deeds(chase, sheet.id) if chase else [])),
        *((5, each, True) for each in (_combat(game) if fights_now else [])),
        (13, attacks.reload_button(sheet), chase and attacks.reload.is_open(game)),
        (14, _OPPOSED, is_able and rounds.is_at_leisure(game)),
        (20, recovery.breather_button(sheet), is_winded and has_a_die),
        (21 if is_able else 4, rest, recovery.is_hurt(game) and not in_fight),
        (22, command("Cover or posture", "fight effect", "name", targets="me"), fights_now),
    ]
    if not game.campaign.run_by_bot:
        return _led_by_the_likeliest(game, _among_the_moves(game, computed))
    start = Button("Start a mission", ready.CHOOSE_A_MISSION)
    computed.append((3, start, not ready_missions.current(game)))
    found = _among_the_moves(game, computed)
    unruled = [rest, _OPPOSED, *(each.button() for each in _NEED_A_GM)]
    return _led_by_the_likeliest(game, [each for each in found if each not in unruled])


def next_step(game: Game, agent: Agent) -> str:
    sheet = sheet_of(game, agent.id)
    operation = ready_missions.current(game)
    if game.campaign.run_by_bot and sheet.class_name and not operation:
        return "start a mission"
    if sheet.down:
        return "you are down, and need help" if is_fighting(game, agent.id) else "rest, to get up"
    if rounds.carrying(game, agent.id):
        return "hold on, or lend a hand"
    if is_fighting(game, agent.id):
        return "your turn" if agent.id in tracker.running(game).acting else "wait for your turn"
    if not (sheet.class_name or agent.is_npc):
        return "choose your agent"
    if missions.level_up.is_open(game):
        return "you have earned a level"
    if operation and operation.narrated:
        return "the story goes on at the table"
    return "say what you do, and roll for it"


def _led_by_the_likeliest(game: Game, controls: list[Button | Menu]) -> list[Button | Menu]:
    """`/play` puts the first primary button beside its title. Out of turn there is none."""
    fight, first = tracker.current(game), controls[0]
    is_waiting = fight and fight.place_of(game.me.id) and game.me.id not in fight.acting
    if isinstance(first, Button) and not (is_waiting and not rounds.carrying(game, game.me.id)):
        return [replace(first, style="primary"), *controls[1:]]
    return controls


def _combat(game: Game) -> list[Button]:
    """Only what their weapons allow."""
    attack, strafe, throw = attacks.attack, attacks.strafe, blasts.throw
    where = ("at", "~targets") if aiming.goes_by_map(game) else ("~targets",)
    can_aim = weapons.can_use(game, lambda weapon: weapon.range and not weapon.blast)
    raking = ("~targets", "weapon", "squares", "feet", "modifier")
    offered = {
        attack.button(): True,
        attack.button("Careful shot", "target", "weapon", "feet", "aimed", "braced"): can_aim,
        strafe.button("Strafe", *raking): strafe.is_open(game),
        throw.button("Grenade", *where, "kind", "direct", "modifier"): throw.is_open(game),
        attacks.reload_button(own_sheet(game)): attacks.reload.is_open(game),
        attack.button("Other attack", "target", "~weapon", "nonlethal", "damage"): True,
    }
    return [control for control, fits in offered.items() if fits]


@move("spycraft.other-moves", by="agent", label="Other moves", rank=41)
def _other_screen(game: Game) -> Notice:
    spreadsheet = command("Spreadsheet", "spycraft spreadsheet", "file")
    own = [Button("Edit sheet", forms.open_form.of()), spreadsheet]
    own += [Button("Ready agents", ready.take.of())]
    own += [forms.learn.button("Choose a language")] * forms.learn.is_open(game)
    offers_chosen = spending.offers_chosen_by(game, pools.holder(game, game.me.id))
    items = [
        *([] if own_sheet(game).down or game.campaign.run_by_bot else _rarer_deeds(game)),
        Item("Action dice", f"A roll waits for them: {offers_chosen}.", [_OFFERS]),
        Item("Your sheet", "Change it in a form or a file, or take a ready one.", own),
        Item("The rules", "Each in a few words.", [_RULE]),
    ]
    return screen(_other_screen.of(), "Other moves", "", items)


def _rarer_deeds(game: Game) -> list[Item]:
    """Legwork in a fight, and arms outside one."""
    if is_fighting(game, game.me.id):
        first = Item("Legwork", "", [_OPPOSED, *(each.button() for each in _LEGWORK)])
    else:
        first = Item("Weapons", "Outside a fight.", _combat(game)[1:])
    on_foot = chases.chase.button("Chase on foot", "other", "fleeing", skill="Athletics")
    cipher = ciphers.cipher.button("Cipher", "task", "name", "modifier")
    return [
        first,
        Item("Run", "After someone, or from them.", [on_foot]),
        Item("Codes", "Make one, or break one.", [cipher]),
        Item(
            "Explosives", "Build or disarm.", [blasts.bomb.button("Bomb", "task", "dc", "modifier")]
        ),
    ]


def of_gm(game: Game) -> list[Button | Menu]:
    mission, fight = game.one(Mission), tracker.current(game)
    has_begun = mission.in_session and mission.session > 0
    is_scripted = ready_missions.current(game) is not None
    new_mission = missions.mission.button("Start a mission", "caliber", moment="start")
    cast = game.all(Agent, lambda agent: agent.is_npc and agent.in_play)[::-1][:MOST_OPTIONS]
    options = [Option(agent.id, agent.codename) for agent in cast]
    computed: list[Ranked] = [
        *((0, each, True) for each in _in_the_fight(game)),
        *((5 if is_scripted else 9, each, True) for each in director.for_gm(game)),
        (45 if has_begun or is_scripted else 10, new_mission, True),
        (11, missions.session.button("Start a session", moment="start"), not has_begun),
        (12, encounters.start_button(), not fight),
        (21, Menu("Play an NPC", _play_npc.of(), options), options),
        (32, npcs.npc.button("NPCs from a template", "codename", "role", "number", "hidden"), True),
        (33, fights.start.button("Change the fight", "add", "without"), fight),
        (33, fights.start.button("Start a fight", "add", "without", "name"), not fight),
        (46, missions.end_session_button(mission), mission.in_session),
        (
            47,
            missions.mission.button("End the mission", moment="end"),
            mission.on_mission and not is_scripted,
        ),
    ]
    return _among_the_moves(game, computed)


def _in_the_fight(game: Game) -> list[Button | Menu]:
    """The tracker's buttons. Its Attack and Check are the GM's only on an NPC's turn."""
    fight = tracker.current(game)
    if fight is None:
        return []
    is_theirs = any(pools.holder(game, each) == GM for each in fight.acting)
    controls = TRACKER.card(game, fight, for_gms=True).controls
    return [each for each in controls if is_theirs or each not in TRACKER.controls(game)]


@button("spycraft.play-npc")
def _play_npc(game: Game) -> Notice:
    game.require_gm("play an NPC")
    game.agent = game.need(Agent, game.filled.text())
    return replace(play_screen.show(game), in_place=False)


@move("spycraft.gm-tools", by="gm", label="GM's tools", rank=40)
def _tools_screen(game: Game) -> Notice:
    """Use the GM's tools"""
    figure = command("Change a figure", "gm set", "agent", "~field", "value")
    cast = [
        npcs.npc.button("Change an NPC", "codename", "damage_save", "watchful", "hidden"),
        npcs.npc.button("Arm an NPC", "codename", "~weapon", "armor", "skills"),
        attitudes.set_disposition.button("Disposition"),
    ]
    gear = [
        inventory.give.button("Give gear", "agent", "item", "category", "power"),
        inventory.kit.button("Strip or restock"),
    ]
    opposed = checking.call.button("Opposed call", "skill", "against", "their_skill", "secret")
    dice = [missions.pool.button("My action dice", "change"), _OFFERS]
    items = [
        Item("Any sheet", "Set any number on it.", [figure]),
        Item("NPCs", "", cast),
        Item("The team's gear", "", gear),
        Item("A check", "The team against one roll.", [opposed]),
        Item("Between sessions", "", [missions.give_xp.button(), recovery.rest_team.button()]),
        Item("Your dice", f"You have {pools.dice_count(pools.left(game, GM))}.", dice),
        Item("The rules", "Each in a few words.", [_RULE]),
    ]
    return screen(_tools_screen.of(), "The GM's tools", "", items)
