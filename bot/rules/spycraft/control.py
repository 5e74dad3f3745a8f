"""The GM's side: sessions, missions, awards, NPCs and gear from Control."""

from typing import Literal, TypeAlias

from bot.rules.features import roster
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import plain
from bot.rules.spycraft import forms, gear, pools
from bot.rules.spycraft.attitudes import Con
from bot.rules.spycraft.items import MOST_ITEMS, Item, new_weapon, standard_kit, stow
from bot.rules.spycraft.pools import Mission, dice_count
from bot.rules.spycraft.sheet import MOST_XP, AgentSheet, sheet_of, team
from bot.rules.spycraft.stakeouts import Stakeout
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.terms import CALIBERS, Category

Moment: TypeAlias = Literal["start", "end"]


def session(game: Game, moment: Moment) -> Notice:
    game.require_gm("start or end a session")
    mission, tables, lines = game.one(Mission), SpycraftTables.of(game), []
    if moment == "start" and mission.in_session and mission.session:
        raise Refusal("A session is under way. End it first, so that leftover dice earn their XP.")
    if moment == "end" and not mission.in_session:
        raise Refusal("No session is under way.")
    mission.in_session, game.one(pools.GmPool).gained = moment == "start", 0
    mission.session = mission.session + 1 if mission.in_session else max(1, mission.session)
    for sheet in game.all(AgentSheet, lambda sheet: sheet.requests_locked):
        sheet.requests_locked = False
    for agent in team(game):
        sheet = sheet_of(game, agent.id)
        if mission.in_session:
            dice = pools.starting_dice(tables, sheet)
            sheet.action_dice = dice.number
            lines.append(f"**{agent.codename}**: {dice} action dice")
        else:
            xp = sheet.action_dice * tables.action_dice.xp_each
            lines.append(f"**{agent.codename}**: {dice_count(sheet.action_dice)} left, **{xp} XP**")
            sheet.xp, sheet.action_dice = min(sheet.xp + xp, MOST_XP), 0
    title = f"Session {mission.session} {'begins' if mission.in_session else 'is over'}"
    game.announce(Notice("\n".join(lines) or "Nobody has joined yet.", title))
    return Notice(f"You have {dice_count(pools.left(game, GM))}.", title)


def mission(game: Game, moment: Moment, caliber: int) -> Notice:
    """Either way, whatever lasts for a mission starts afresh."""
    game.require_gm("start or end a mission")
    state = game.one(Mission)
    state.on_mission, state.caliber, state.networks = moment == "start", caliber, []
    for spent in (*game.all(Con), *game.all(Stakeout)):
        game.remove(spent)
    for agent in team(game):
        sheet = sheet_of(game, agent.id)
        sheet.allowance_spent, sheet.contact_picks = 0, {}
        if state.on_mission:
            _resupply(game, sheet)
    if state.on_mission:
        text = "Mission cash is issued and kits are restocked. Gear up with `/spycraft gear`."
        notice = Notice(text, f"A Caliber {CALIBERS[caliber - 1]} mission begins")
    else:
        notice = Notice("Spending Cash is back to its usual amount.", "The mission is over")
    game.announce(notice)
    return notice


def _resupply(game: Game, sheet: AgentSheet) -> None:
    tables = SpycraftTables.of(game)
    sheet.stripped = False

    def slot(item: Item) -> str | bool:
        """A kit's gun may have been swapped for any gun, and a knife for any hand weapon."""
        weapon = tables.weapons.get(item.weapon)
        return bool(weapon.shots) if weapon else fold(item.name)

    held = [slot(item) for item in sheet.gear if item.origin == "kit"]
    for item in standard_kit(tables):
        if slot(item) in held:
            held.remove(slot(item))
        elif len(sheet.gear) < MOST_ITEMS:
            stow(sheet.gear, item)
    for item in sheet.gear:
        if item.weapon in tables.weapons:
            full = new_weapon(tables, item.weapon)
            item.loaded, item.spare = full.loaded, full.spare


def kit(game: Game, codename: str, event: Literal["stripped", "safe house"]) -> Notice:
    game.require_gm("do that")
    game.topics.add(gear.Wish.TOPIC)
    agent = game.find_agent(codename)
    sheet = sheet_of(game, agent.id)
    if event == "stripped":
        taken = ", ".join(plain(item.name) for item in sheet.gear) or "nothing"
        sheet.gear, sheet.stripped, sheet.comms = [], True, False
        text = f"You are stripped of your gear, and have no communications. Taken: {taken}."
    else:
        _resupply(game, sheet)
        sheet.comms = True
        text = "A safe house: you have your kit, ammunition and specialty gear again."
    game.tell(agent, Notice(text, "Gear"))
    game.skip_log()
    return Notice(text, agent.codename)


def give(
    game: Game, codename: str, name: str, category: Category | None, power: int | None
) -> Notice:
    game.require_gm("assign gear")
    agent = game.find_agent(codename)
    sheet = sheet_of(game, agent.id)
    item = gear.named_item(SpycraftTables.of(game), game.sign(name), category, "control")
    item.power, picks, instead = power, gear.gadget_picks(sheet), ""
    own = [each for each in picks if each.origin == "pick"]
    if item.category == "gadget" and own and len(picks) >= sheet.level:
        sheet.gear.remove(own[-1])
        instead = f", in place of {plain(own[-1].name)}"
    text = f"Control issues {gear.hand_over(game, sheet, item)}{instead}."
    game.tell(agent, Notice(text, "Gear"))
    game.skip_log()
    return Notice(text, agent.codename)


def award(game: Game, codename: str, reason: str | None) -> Notice:
    game.require_gm("award an action die")
    agent = game.find_agent(codename)
    if agent.is_npc:
        raise Refusal("NPCs use your own pool. Change it with `/control pool`.")
    pools.gain(game, agent.id)
    pools.gain(game, GM)
    why = f": {plain(game.sign(reason))}" if reason else "."
    game.announce(Notice(f"**{agent.codename}** earns an action die{why}"))
    return Notice(f"Awarded. You gain one too, and have {dice_count(pools.left(game, GM))}.")


def pool(game: Game, change: int) -> Notice:
    game.require_gm("change the GM's pool")
    if change < 0:
        pools.spend(game, GM, -change)
    else:
        pools.gain(game, GM, change)
    return Notice(f"You have {dice_count(pools.left(game, GM))} (d{pools.sides(game, GM)}).")


def npc(
    game: Game, codename: str, figures: dict[str, int | bool | None], hidden: bool | None
) -> Notice:
    """Create one, or change the figures that are given."""
    game.require_gm("create an NPC")
    agent = game.named(codename) or roster.add_npc(game, codename)
    if not agent.is_npc:
        raise Refusal(f"{agent.codename} is a player's agent. Use `/gm set` for them.")
    agent.hidden = agent.hidden if hidden is None else hidden
    sheet = sheet_of(game, agent.id)
    for field, value in figures.items():
        if value is not None:
            setattr(sheet, field, value)
    game.agent = agent
    game.rules.after_edit(game)
    return forms.show(game, agent)
