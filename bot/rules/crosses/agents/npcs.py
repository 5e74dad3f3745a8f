"""The GM's own agents, who need nobody's approval."""

from bot.api import Agent, Call, Game, Notice, Option, Refusal, button, echo, events, fold, menus
from bot.api import money, move, on, plain, play_screen, roster, series
from bot.rules.crosses.agents import arrivals, builder
from bot.rules.crosses.intelligence.matching import mentions
from bot.rules.crosses.missions.endings import WORKED_ON
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.tables import CrossesSettings, CrossesTables
from bot.rules.crosses.views import files

_FROM_PLAY = {"confused", "targets", "warnings"}


@on(events.NpcMade)
def _queue(game: Game, made: events.NpcMade) -> None:
    if not made.npc.hidden:
        arrivals.queue(game, made.npc, game.one(CrossesSettings).arrival_gap)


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
    sheet.cash = tables.starting_cash(sheet)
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


@move("crosses.npcs", by="gm", label="NPCs", rank=18)
def _show(game: Game) -> Notice:
    """List the NPCs"""
    options = [Option(agent.id, agent.codename) for agent in game.roster() if agent.is_npc]
    choosers = menus("Play an NPC", Call(_play.name), options)
    text = "A new NPC is in the field at once. Choose one here to play or rebuild them."
    return Notice(text, "Your NPCs", controls=[*choosers, roster.new_npc_button()])


@button("crosses.play-npc")
def _play(game: Game, _menu: int) -> Notice:
    game.require_gm()
    game.agent = game.need(Agent, game.filled.text())
    return play_screen.show(game)
