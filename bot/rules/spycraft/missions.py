"""The GM's side: sessions, missions and awards of action dice."""

from dataclasses import replace
from typing import Literal, TypeAlias

from bot.api import GM, Button, Game, Notice, Refusal, command, plain, shown
from bot.rules.spycraft.agents import levels
from bot.rules.spycraft.gear import issuing
from bot.rules.spycraft.models import Con, GmPool, Mission, Stakeout, Swap
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.pools import dice_count
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import CALIBERS

Moment: TypeAlias = Literal["start", "end"]
GIVE_XP = command("Give XP", "control xp", "amount", "agents", "reason")
REST = command("Rest the team", "control rest", "agents", "vitality", "wounds", "stress")


def end_session_button(mission: Mission) -> Button:
    button = command("End the session", "control session", moment="end")
    return replace(button, call=shown.bind(button.call, _which_session(mission)))


def _which_session(mission: Mission) -> Notice:
    state = "under way" if mission.in_session else "over"
    return Notice(f"{mission.chapter or 'The session'} is {state}.")


def session(game: Game, moment: Moment) -> Notice:
    game.require_gm("start or end a session")
    mission, tables, lines = game.one(Mission), SpycraftTables.of(game), []
    shown.check(game, _which_session(mission))
    if moment == "start" and mission.in_session and mission.session:
        raise Refusal("A session is under way. End it first, so that leftover dice earn their XP.")
    if moment == "end" and not mission.in_session:
        raise Refusal("No session is under way.")
    mission.in_session, game.one(GmPool).gained = moment == "start", 0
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
            line = f"**{agent.codename}**: {dice_count(sheet.action_dice)} left, **{xp} XP**"
            lines.append(line + levels.gain(game, agent, xp))
            sheet.action_dice = 0
    title = f"Session {mission.session} {'begins' if mission.in_session else 'is over'}"
    game.announce(Notice("\n".join(lines) or "Nobody has joined yet.", title))
    controls = [] if mission.in_session else [GIVE_XP, REST]
    return Notice(f"You have {dice_count(pools.left(game, GM))}.", title, controls=controls)


def mission(game: Game, moment: Moment, caliber: int) -> Notice:
    """Either way, whatever lasts for a mission starts afresh."""
    game.require_gm("start or end a mission")
    state = game.one(Mission)
    if moment == "end" and not state.on_mission:
        raise Refusal("No mission is under way.")
    state.on_mission, state.caliber, state.networks = moment == "start", caliber, []
    carried = {item.tag for sheet in game.all(AgentSheet) for item in sheet.gear}
    past_denying = game.all(Swap, lambda swap: swap.id not in carried)
    for spent in (*game.all(Con), *game.all(Stakeout), *past_denying):
        game.remove(spent)
    for agent in team(game):
        sheet = sheet_of(game, agent.id)
        sheet.allowance_spent, sheet.contact_picks = 0, {}
        if state.on_mission:
            issuing.resupply(game, sheet)
    if state.on_mission:
        text = "Mission cash is issued and kits are restocked. Gear up with `/spycraft gear`."
        notice = Notice(text, f"A Caliber {CALIBERS[caliber - 1]} mission begins")
    else:
        notice = Notice("Spending Cash is back to its usual amount.", "The mission is over")
    game.announce(notice)
    return notice


def award(game: Game, codename: str, reason: str | None) -> Notice:
    game.require_gm("award an action die")
    agent = game.find_agent(codename)
    if agent.is_npc:
        raise Refusal("NPCs use your own pool. Change it with `/control pool`.")
    pools.gain(game, agent.id)
    pools.gain(game, GM)
    why = f": {plain(game.sign(reason))}" if reason else "."
    earns = f"**{agent.codename}** earns an action die"
    levels.announce(game, Notice(f"{earns}."), earns + why)
    return Notice(f"Awarded. You gain one too, and have {dice_count(pools.left(game, GM))}.")


def pool(game: Game, change: int) -> Notice:
    game.require_gm("change the GM's pool")
    if change < 0:
        pools.spend(game, GM, -change)
    else:
        pools.gain(game, GM, change)
    return Notice(f"You have {dice_count(pools.left(game, GM))} (d{pools.sides(game, GM)}).")
