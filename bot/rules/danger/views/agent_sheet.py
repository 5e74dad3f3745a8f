"""An agent's sheet as its player reads it."""

from bot.api import Agent, Game, Notice, plain, quote
from bot.rules.danger.agents.signatures import points_needed
from bot.rules.danger.models import Mission
from bot.rules.danger.sheet import SCORES, DangerSheet
from bot.rules.danger.views import bond_list, buttons, scoreboard


def scores(sheet: DangerSheet) -> str:
    return "\n".join(
        f"**{score.title()} {sheet.level(score)}**/{sheet.top(score)} · "
        f"“{plain(sheet.signature(score))}”{' ✓ used' if score in sheet.used_signatures else ''}"
        for score in SCORES
    )


def show(game: Game, agent: Agent) -> Notice:
    sheet, mission = game.one(DangerSheet, agent.id), game.one(Mission)
    needed = points_needed(game)
    signatures = "Unlocked" if sheet.earned >= needed else f"{sheet.earned} of {needed} earned"
    fields = [("Mission points", str(sheet.mission_points)), ("Signatures", signatures)]
    if sheet.bonds:
        lines = (f"• {bond_list.line(game, bond)}" for bond in sheet.bonds)
        fields.append((bond_list.held(game, sheet), "\n".join(lines)))
    if not agent.in_play:
        fields.append(("Status", agent.status.title()))
        controls = [] if agent.is_npc or sheet.replaced else [buttons.SUCCESSOR]
    elif sheet.insertion or mission.over:
        controls = [*scoreboard.next_moves(game), *scoreboard.purchases(game, sheet)]
    else:
        briefing = quote(mission.briefing) or "The GM's briefing will appear at the table."
        fields.append((f"Next: {scoreboard.title_of(mission)}", briefing))
        controls = [buttons.INSERT] if mission.begun else []
    return Notice(scores(sheet), f"{agent.codename}, of {plain(sheet.agency)}", fields, controls)
