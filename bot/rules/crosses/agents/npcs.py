"""The GM's own agents, who need nobody's approval."""

from bot.api import Agent, Game, Refusal, echo, fold, money, plain, series
from bot.rules.crosses.agents import builder, points
from bot.rules.crosses.intelligence.matching import mentions
from bot.rules.crosses.missions.endings import WORKED_ON
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.tables import CrossesTables
from bot.rules.crosses.views import files

_FROM_PLAY = {"confused", "targets", "warnings", "away"}


def ready(game: Game, npc: Agent, role: str) -> str:
    """`role` is such as "Russian hacker". What it leaves out is drawn, as the pairs are."""
    tables = CrossesTables.of(game)
    governments = [name for name in tables.governments if mentions(role, name)][:1]
    jobs = [name for name in tables.jobs if mentions(role, name)][:1]
    if sorted(fold(role)) != sorted(fold("".join(governments + jobs))):
        raise Refusal(
            f"I cannot read the role {echo(role)}. Give a profession, a government or both, "
            f"such as {plain(f'{tables.governments[0]} {tables.jobs[0]}')}. "
            f"The professions are {series(map(plain, tables.jobs))}."
        )
    sheet = SpySheet(
        id=npc.id,
        approved=True,
        government=game.dice.choice(governments or tables.governments),
        profession=game.dice.choice(jobs or tables.jobs),
    )
    builder.draw_pairs(game, sheet)
    builder.take_recommended(game, sheet)
    sheet.cash = points.starting_cash(tables, sheet)
    game.add(sheet)
    kit = f"Skills: {sheet.skills}. Items: {sheet.items}. Cash: {money(sheet.cash)}."
    return f"{files.identity(sheet)}\n{kit}"


def fresh_sheet(game: Game, npc: Agent) -> SpySheet | None:
    sheet = game.get(SpySheet, npc.id)
    if sheet is None or not sheet.approved:
        return None
    fresh = SpySheet(**sheet.model_dump(exclude=_FROM_PLAY))
    fresh.sensitive = [entry for entry in sheet.sensitive if not entry.startswith(WORKED_ON)]
    return fresh
