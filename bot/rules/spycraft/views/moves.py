"""What `/play` offers an agent and the GM, likeliest first."""

from dataclasses import replace

from bot.api import GM, MOST_OPTIONS, Agent, Button, Game, Menu, Notice, Option, button, command
from bot.api import effects, encounters, money, plain, play_screen, tracker
from bot.rules.spycraft import missions
from bot.rules.spycraft.agents import forms, levels
from bot.rules.spycraft.combat import aiming, arms, attacks, conditions, recovery
from bot.rules.spycraft.combat.fights import STAND_UP, TRACKER, standing
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.gear import funds
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.sheet import AgentSheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables

ENTER_SHEET = Button("Enter my sheet", forms.open_form.of(), "primary")
_CHECK = command("Check", "spycraft check", "~skill", "dc", "modifier", "secret", "private")
_TAKE_COVER = command("Cover or posture", "fight effect", "name", targets="me")
_OFFERS = command("When to offer dice", "spycraft dice")
_RULE = command("House rules", "spycraft rule", "~topic")


def status(game: Game, agent: Agent) -> str:
    sheet, conflict = sheet_of(game, agent.id), _conflict_of(game, agent.id)
    parts = [
        "" if agent.is_npc else f"Level {sheet.level} {plain(sheet.class_name) or 'agent'}",
        pools.dice_count(pools.left(game, pools.holder(game, agent.id))),
        standing(sheet),
        effects.described(game, agent),
        "" if agent.is_npc else money(funds.available(game, sheet)),
        f"lead {conflict.lead} in a {conflict.kind}" if conflict else "",
    ]
    return " · ".join(filter(None, parts))


def _conflict_of(game: Game, agent_id: str) -> rounds.Conflict | None:
    return rounds.involving(game, agent_id) or rounds.carrying(game, agent_id)


def of_agent(game: Game, agent: Agent) -> list[Button]:
    sheet = sheet_of(game, agent.id)
    first = [] if sheet.class_name or agent.is_npc else [ENTER_SHEET]
    if chase := rounds.carrying(game, agent.id):
        first += rounds.deeds(chase, agent.id)
    first += levels.moves(game, sheet)
    first += [STAND_UP] if conditions.can_stand_up(game, agent) else []
    screens = [Button("Gear", _gear_screen.of()), Button("Other moves", _other_screen.of())]
    if sheet.down:
        return [*_recovery(game, sheet), _CHECK, *screens]
    if chase:
        likely = [_CHECK, *_reload(game, sheet), *_recovery(game, sheet)]
    elif _is_fighting(game, sheet):
        likely = [*_combat(game, sheet), _CHECK, *_recovery(game, sheet), _TAKE_COVER]
    else:
        attack = _combat(game, sheet)[0]
        likely = [_CHECK, *_legwork(), attack, *_recovery(game, sheet)]
    return [*first, *likely, *_conflicts(game, sheet), *_request(game, sheet), *screens]


def _is_fighting(game: Game, sheet: AgentSheet) -> bool:
    fight = tracker.current(game)
    return bool(fight and fight.place_of(sheet.id))


def _legwork() -> list[Button]:
    return [
        command("Opposed check", "spycraft check", "~skill", "against", "~their_skill", "modifier"),
        command("Research", "spycraft research", "topic", "level", "source", "skill", "modifier"),
        command("Canvass", "spycraft canvass", "area", "payments", "book_dc", "modifier"),
        command("Stakeout", "spycraft stakeout", "target", "place"),
        command("Subterfuge", "spycraft subterfuge", "target", "helpers", "modifier"),
    ]


def _combat(game: Game, sheet: AgentSheet) -> list[Button]:
    """Only what their weapons allow. The GM may arm an NPC with anything."""
    held = arms.carried(SpycraftTables.of(game), sheet)
    attack, any_weapon = "spycraft attack", game.is_gm
    where = ("at", "~targets") if aiming.goes_by_map(game) else ("~targets",)
    offered = {
        command("Attack", attack): True,
        command("Careful shot", attack, "target", "weapon", "feet", "aimed", "braced"): (
            any_weapon or any(weapon.range and not weapon.blast for _, weapon in held)
        ),
        command("Strafe", "spycraft strafe", "~targets", "weapon", "squares", "feet", "modifier"): (
            any_weapon or any(weapon.autofire for _, weapon in held)
        ),
        command("Grenade", "spycraft grenade", *where, "kind", "direct", "modifier"): (
            any_weapon or any(weapon.blast for _, weapon in held)
        ),
        **dict.fromkeys(_reload(game, sheet), True),
        command("Other attack", attack, "target", "~weapon", "nonlethal", "damage"): True,
    }
    return [move for move, fits in offered.items() if fits]


def _reload(game: Game, sheet: AgentSheet) -> list[Button]:
    held = arms.carried(SpycraftTables.of(game), sheet)
    has_room = any(item.spare and item.loaded < weapon.shots for item, weapon in held)
    return [attacks.reload_button(sheet)] if has_room else []


def _recovery(game: Game, sheet: AgentSheet) -> list[Button]:
    winded, found = sheet.vitality < sheet.max_vitality, []
    if winded and not sheet.down and pools.left(game, pools.holder(game, sheet.id)):
        found.append(recovery.breather_button(sheet))
    hurt = winded or sheet.down or sheet.stress or sheet.wounds < sheet.full_wounds
    if hurt and not _is_fighting(game, sheet):
        found.append(command("Rest", "spycraft recover", rest="yes"))
    return found


def _conflicts(game: Game, sheet: AgentSheet) -> list[Button]:
    if _conflict_of(game, sheet.id):
        return []
    return [
        command("Chase", "spycraft chase", "other", "fleeing", "terrain", "vehicle", "passengers"),
        command("Hack", "spycraft hack", "system", "cover", "terminal", "network"),
    ]


def _request(game: Game, sheet: AgentSheet) -> list[Button]:
    has_a_die = pools.left(game, pools.holder(game, sheet.id))
    can_call = has_a_die and sheet.comms and not sheet.requests_locked
    return [command("Request", "spycraft request")] if can_call else []


@button("spycraft.gear-moves")
def _gear_screen(game: Game) -> Notice:
    sheet, gear = sheet_of(game, game.me.id), "spycraft gear"
    contact = command("Ask a contact", f"{gear} contact", "contact", "~item", "category")
    controls = [
        command("Take an item", f"{gear} take", "~item", "category", "quantity"),
        command("Take a weapon", f"{gear} weapon", "kind", "quality", "upgrade", "replaces"),
        command("Wear armor", f"{gear} wear", "armor"),
        command("Save an attack", "spycraft attack", "save_as", "weapon", "modifier", "volleys"),
        command("Take a computer", f"{gear} computer", "package", "name"),
        command("Take a vehicle", f"{gear} vehicle", "name", "tuning", "gadgets", "damage_save"),
        *([contact] if sheet.contacts else []),
        command("Pay", f"{gear} pay", "amount", "purpose"),
        command("Liquidate", f"{gear} liquidate", "asset", "points"),
        *([command("Drop", f"{gear} drop", "item")] if sheet.gear else []),
        command("Look up a weapon", "spycraft weapon", "name", "training"),
    ]
    text = f"You have {money(funds.available(game, sheet))}. **Sheet** lists what you carry."
    return Notice(text, "Gear and money", controls=controls)


@button("spycraft.other-moves")
def _other_screen(game: Game) -> Notice:
    sheet = sheet_of(game, game.me.id)
    deeds = [
        *(_legwork() if _is_fighting(game, sheet) else _combat(game, sheet)[1:]),
        command("Chase on foot", "spycraft chase", "other", "fleeing", skill="Athletics"),
        command("Cipher", "spycraft cipher", "task", "name", "modifier"),
        command("Bomb", "spycraft bomb", "task", "dc", "modifier"),
    ]
    language = command("Choose a language", "spycraft language", "name")
    controls = [
        *([] if sheet.down else deeds),
        *([language] if len(sheet.languages) < sheet.language_slots else []),
        _OFFERS,
        command("Edit sheet", "spycraft sheet"),
        command("Spreadsheet", "spycraft spreadsheet", "file"),
        _RULE,
    ]
    return Notice(title="Other moves", controls=controls)


def of_gm(game: Game) -> list[Button | Menu]:
    mission = game.one(Mission)
    new_mission = command("Start a mission", "control mission", "caliber", moment="start")
    opening = [new_mission, command("Start a session", "control session", moment="start")]
    has_begun = mission.in_session and mission.session > 0
    closing = [new_mission] if has_begun else []
    if mission.in_session:
        closing.append(missions.end_session_button(mission))
    if mission.on_mission:
        closing.append(command("End the mission", "control mission", moment="end"))
    steer = command("Steer a conflict", "control conflict", "agent", "lead")
    return [
        *_in_the_fight(game),
        *([] if has_begun else opening),
        *([] if tracker.current(game) else [encounters.start_button()]),
        *([steer] if game.all(rounds.Conflict) else []),
        *_npc_menu(game),
        command("Call a check", "control call", "~skill", "agents", "dc", "secret", "reason"),
        command("New NPC", "control npc", "codename", "minor", "defense", "attack", "vitality"),
        command("NPCs from a template", "control npc", "codename", "role", "number", "hidden"),
        command("Change the fight", "control fight", "add", "without")
        if tracker.current(game)
        else command("Start a fight", "control fight", "add", "without", "name"),
        command("Damage", "control damage", "targets", "amount", "kind", "reflex_dc"),
        command("Heal", "control heal", "agent", "vitality", "wounds", "stress"),
        command("Award a die", "control award", "agent", "reason"),
        Button("GM's tools", _tools_screen.of()),
        *closing,
        *([] if mission.in_session else [missions.GIVE_XP, missions.REST]),
    ]


def _in_the_fight(game: Game) -> list[Button | Menu]:
    """The tracker's buttons. Its Attack and Check are the GM's only on an NPC's turn."""
    fight = tracker.current(game)
    if fight is None:
        return []
    is_theirs = any(pools.holder(game, each) == GM for each in fight.acting)
    controls = TRACKER.card(game, fight, for_gms=True).controls
    return [each for each in controls if is_theirs or each not in TRACKER.controls(game)]


def _npc_menu(game: Game) -> list[Menu]:
    npcs = game.all(Agent, lambda agent: agent.is_npc and agent.in_play)
    options = [Option(agent.id, agent.codename) for agent in npcs[::-1][:MOST_OPTIONS]]
    return [Menu("Play an NPC", _play_npc.of(), options)] if options else []


@button("spycraft.play-npc")
def _play_npc(game: Game) -> Notice:
    game.require_gm("play an NPC")
    game.agent = game.need(Agent, game.filled.text())
    return replace(play_screen.show(game), in_place=False)


@button("spycraft.gm-tools")
def _tools_screen(game: Game) -> Notice:
    game.require_gm("use these")
    controls = [
        command("Change a figure", "gm set", "agent", "~field", "value"),
        command("Change an NPC", "control npc", "codename", "damage_save", "watchful", "hidden"),
        command("Arm an NPC", "control npc", "codename", "~weapon", "armor", "skills"),
        command("Disposition", "control disposition", "npc", "towards", "grade"),
        command("Give gear", "control give", "agent", "~item", "category", "power"),
        command("Strip or restock", "control kit", "agent", "event"),
        command("Opposed call", "control call", "~skill", "against", "~their_skill", "secret"),
        missions.GIVE_XP,
        missions.REST,
        command("My action dice", "control pool", "change"),
        _OFFERS,
        _RULE,
    ]
    text = f"You have {pools.dice_count(pools.left(game, GM))}."
    return Notice(text, "The GM's tools", controls=controls)
