"""Sessions and missions, and what they earn: action dice, XP and levels."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from bot.api import GM, Agent, Arg, Button, Form, Game, Living, Notice, Refusal, move, plain, shown
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.combat import recovery
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.models import Con, GmPool, Mission, Stakeout, Swap
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.pools import dice_count
from bot.rules.spycraft.sheet import MOST_XP, AgentSheet, Party, own_sheet, party, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import CALIBERS, Caliber, Modifier, Remark

Moment: TypeAlias = Literal["start", "end"]
Xp = Annotated[int, Arg.between(-1_000_000, 1_000_000)]


def end_session_button(mission: Mission) -> Button:
    button = session.button("End the session", moment="end")
    return replace(button, call=shown.bind(button.call, _which_session(mission)))


def _which_session(mission: Mission) -> Notice:
    state = "under way" if mission.in_session else "over"
    return Notice(f"{mission.chapter or 'The session'} is {state}.")


@move("control session", by="gm")
def session(game: Game, moment: Moment) -> Notice:
    """Deal action dice, or turn the leftovers into XP

    moment: Start or end
    """
    mission, tables, lines = game.one(Mission), SpycraftTables.of(game), []
    shown.check(game, _which_session(mission))
    if moment == "start" and mission.in_session and mission.session:
        raise Refusal("A session is under way. End it first, so that leftover dice earn their XP.")
    if moment == "end" and not mission.in_session:
        raise Refusal("No session is under way.")
    if moment == "start":
        deal_dice(game)
    else:
        _open_or_close(game, in_session=False)
    for agent in team(game):
        sheet = sheet_of(game, agent.id)
        if mission.in_session:
            lines.append(f"**{agent.codename}**: {pools.starting_dice(tables, sheet)} action dice")
        else:
            xp = sheet.action_dice * tables.action_dice.xp_each
            line = f"**{agent.codename}**: {dice_count(sheet.action_dice)} left, **{xp} XP**"
            lines.append(line + gain_xp(game, agent, xp))
            sheet.action_dice = 0
    game.emit(pools.Changed())
    title = f"Session {mission.session} {'begins' if mission.in_session else 'is over'}"
    game.announce(Notice("\n".join(lines) or "Nobody has joined yet.", title))
    controls = [] if mission.in_session else [give_xp.button(), recovery.rest_team.button()]
    own = f"You have {dice_count(pools.left(game, GM))}."
    text = own if mission.in_session else "Leftover dice have become XP."
    return Notice(text, title, controls=controls)


def deal_dice(game: Game) -> None:
    """A session begins."""
    _open_or_close(game, in_session=True)
    for sheet in (sheet_of(game, agent.id) for agent in team(game)):
        sheet.action_dice = pools.starting_dice(SpycraftTables.of(game), sheet).number
    game.emit(pools.Changed())


def _open_or_close(game: Game, *, in_session: bool) -> None:
    mission = game.one(Mission)
    mission.in_session, game.one(GmPool).gained = in_session, 0
    mission.session = mission.session + 1 if in_session else max(1, mission.session)
    for sheet in game.all(AgentSheet, lambda sheet: sheet.requests_locked):
        sheet.requests_locked = False


def start_afresh(game: Game, caliber: int, *, on_mission: bool) -> None:
    """Whatever lasts for a mission, as one begins or ends."""
    state = game.one(Mission)
    state.on_mission, state.caliber, state.networks = on_mission, caliber, []
    carried = {item.tag for sheet in game.all(AgentSheet) for item in sheet.gear}
    past_denying = game.all(Swap, lambda swap: swap.id not in carried)
    for spent in (*game.all(Con), *game.all(Stakeout), *past_denying):
        game.remove(spent)
    for agent in team(game):
        sheet = sheet_of(game, agent.id)
        sheet.allowance_spent, sheet.contact_picks = 0, {}
        if on_mission:
            inventory.resupply(game, sheet)


@move("control mission", by="gm")
def mission(game: Game, moment: Moment, caliber: Caliber = 1) -> Notice:
    """Start or end a mission

    moment: Start or end
    caliber: It sets your pool of action dice
    """
    state = game.one(Mission)
    if moment == "end" and not state.on_mission:
        raise Refusal("No mission is under way.")
    start_afresh(game, caliber, on_mission=moment == "start")
    if state.on_mission:
        text = "Control has issued your cash and restocked your kit. **Gear** in `/play` has more."
        notice = Notice(text, f"A Caliber {CALIBERS[caliber - 1]} mission begins")
    else:
        notice = Notice("Spending Cash is back to its usual amount.", "The mission is over")
    game.announce(notice)
    return notice


@move("control award", by="gm", label="Award a die", rank=36, asks=("agent", "reason"))
def award(game: Game, agent: Living, reason: Remark = "") -> Notice:
    """Award an action die, and gain one

    agent: Their codename
    reason: What for. The table reads it, or the private room that you type in
    """
    if agent.is_npc:
        raise Refusal("NPCs use your own pool. Change it with `/control pool`.")
    pools.gain(game, agent.id)
    pools.gain(game, GM)
    why = f": {plain(reason)}" if reason else "."
    earns = f"**{agent.codename}** earns an action die"
    _announce(game, Notice(f"{earns}."), earns + why)
    return Notice(f"Awarded. You gain one too, and have {dice_count(pools.left(game, GM))}.")


@move("control pool", by="gm")
def pool(game: Game, change: Modifier = 0) -> Notice:
    """See or change your own action dice

    change: Such as -1, to spend one
    """
    if change < 0:
        pools.spend(game, GM, -change)
    else:
        pools.gain(game, GM, change)
    return Notice(f"You have {dice_count(pools.left(game, GM))} (d{pools.sides(game, GM)}).")


def earned(tables: SpycraftTables, sheet: AgentSheet) -> int:
    """The level that their XP reaches."""
    return sum(sheet.xp >= needed for needed in tables.levels.xp)


def gain_xp(game: Game, agent: Agent, amount: int) -> str:
    """Tells them of a new level, and returns a few words on it for the table."""
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    before = max(sheet.level, earned(tables, sheet))
    sheet.xp = max(0, min(sheet.xp + amount, MOST_XP))
    level = earned(tables, sheet)
    if level <= before:
        return ""
    text = f"You have {sheet.xp:,} XP. Level up on your paper sheet, then copy in what changed."
    title = f"Your agent {agent.codename} reaches level {level}"
    game.tell(agent, Notice(text, title, controls=[level_up.button()]), sounds=True)
    return f", and reaches **level {level}**"


@move(
    "control xp",
    by="gm",
    when=lambda game: not game.one(Mission).in_session,
    label="Give XP",
    rank=48,
    asks=("amount", "agents", "reason"),
)
def give_xp(game: Game, amount: Xp, agents: Party | None = None, reason: Remark = "") -> Notice:
    """Give XP to the team, or to some

    amount: For each of them
    agents: If not the whole team
    reason: What for. The table reads it, or the private room that you type in
    """
    players = [agent for agent in agents or party(game) if not agent.is_npc]
    if not (amount and players):
        raise Refusal("Give an amount other than 0, to players' agents. NPCs earn no XP.")
    verb = "earns" if amount > 0 else "loses"
    lines = []
    for agent in players:
        lines.append(
            f"**{agent.codename}** {verb} {abs(amount):,} XP{gain_xp(game, agent, amount)}."
        )
    why = [f"“{plain(reason)}”"] if reason else []
    _announce(game, Notice("\n".join(lines), "Experience"), "\n".join([*why, *lines]))
    return Notice("\n".join(_progress(game, agent) for agent in players), "Experience")


def _announce(game: Game, award: Notice, with_reason: str) -> None:
    """The table hears of an award, and its reason stays in the room where it was typed."""
    game.announce(replace(award, text=with_reason), game.table_id)
    if game.table_id != game.campaign.table_id:
        game.announce(award)


def _progress(game: Game, agent: Agent) -> str:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    line, level = f"**{agent.codename}**: {sheet.xp:,} XP", earned(tables, sheet)
    if level > sheet.level:
        return f"{line}, enough for level {level}."
    if sheet.level >= len(tables.levels.xp):
        return f"{line}."
    line += f", with level {sheet.level + 1} at {tables.levels.xp[sheet.level]:,}."
    behind = " That is too little for their present level: enter earlier XP with `/gm set`."
    return line + (behind if level < sheet.level else "")


def _level_due(game: Game) -> int:
    sheet = own_sheet(game)
    level = earned(SpycraftTables.of(game), sheet)
    if level <= sheet.level:
        raise Refusal(f"Your sheet is at level {sheet.level} already.")
    return level


@move("spycraft.level-up", needs=_level_due, label="Level up", style="success", rank=2)
def level_up(game: Game) -> Form:
    level = _level_due(game)
    form = forms.form_of(game, own_sheet(game).model_copy(update={"level": level}))
    return replace(form, title=f"Level {level}: copy in what changed")
