"""XP, and going up a level."""

from dataclasses import replace

from bot.api import Agent, Button, Form, Game, Notice, Refusal, button, plain
from bot.rules.spycraft.agents import forms, parties
from bot.rules.spycraft.sheet import MOST_XP, AgentSheet, sheet_of
from bot.rules.spycraft.tables import SpycraftTables


def earned(tables: SpycraftTables, sheet: AgentSheet) -> int:
    """The level that their XP reaches."""
    return sum(sheet.xp >= needed for needed in tables.levels.xp)


def moves(game: Game, sheet: AgentSheet) -> list[Button]:
    is_due = earned(SpycraftTables.of(game), sheet) > sheet.level
    return [Button("Level up", _level_up.of(), "success")] if is_due else []


def gain(game: Game, agent: Agent, amount: int) -> str:
    """Tells them of a new level, and returns a few words on it for the table."""
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent.id)
    before = max(sheet.level, earned(tables, sheet))
    sheet.xp = max(0, min(sheet.xp + amount, MOST_XP))
    level = earned(tables, sheet)
    if level <= before:
        return ""
    text = f"You have {sheet.xp:,} XP. Level up on your paper sheet, then copy in what changed."
    notice = Notice(
        text, f"Your agent {agent.codename} reaches level {level}", controls=moves(game, sheet)
    )
    game.tell(agent, notice, sounds=True)
    return f", and reaches **level {level}**"


def award(game: Game, amount: int, agents: str | None, reason: str | None) -> Notice:
    game.require_gm("award XP")
    players = [agent for agent in parties.named(game, agents) if not agent.is_npc]
    if not (amount and players):
        raise Refusal("Give an amount other than 0, to players' agents. NPCs earn no XP.")
    verb = "earns" if amount > 0 else "loses"
    lines = []
    for agent in players:
        lines.append(f"**{agent.codename}** {verb} {abs(amount):,} XP{gain(game, agent, amount)}.")
    why = [f"“{plain(game.sign(reason))}”"] if reason else []
    announce(game, Notice("\n".join(lines), "Experience"), "\n".join([*why, *lines]))
    return Notice("\n".join(_progress(game, agent) for agent in players), "Experience")


def announce(game: Game, award: Notice, with_reason: str) -> None:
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


@button("spycraft.level-up")
def _level_up(game: Game) -> Form:
    sheet = sheet_of(game, game.me.id)
    level = earned(SpycraftTables.of(game), sheet)
    if level <= sheet.level:
        raise Refusal(f"Your sheet is at level {sheet.level} already.")
    form = forms.form_of(game, sheet.model_copy(update={"level": level}))
    return replace(form, title=f"Level {level}: copy in what changed")
