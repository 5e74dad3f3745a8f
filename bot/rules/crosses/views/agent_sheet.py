"""An agent's own page."""

from dataclasses import replace

from bot.api import Agent, Button, Game, Notice, as_list, money, plain, series
from bot.rules.crosses.agents import creation, experience
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import shop
from bot.rules.crosses.missions import assignments, claims, contracts
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import standing_orders


def own_page(game: Game, agent: Agent, sheet: SpySheet) -> Notice:
    file = files.whole_file(game, agent)
    tapped = sorted({game.name_of(tap.target) for tap in taps.planted_by(game, agent)})
    status = "away" if standing_orders.is_away(game, agent) else ""
    status = status if sheet.approved else "not yet approved by the GM"
    more = [
        ("Crosses", tally.held_by(game, agent) if agent.in_play else ""),
        ("Taps you placed", tapped and f"{series(tapped)}. You are not told when one ends."),
        ("Licence to kill", plain(as_list(sheet.targets))),
        ("Confused", "You must answer your next mail truthfully." if sheet.confused else ""),
        ("Warnings", str(sheet.warnings or "")),
        ("Status", status if agent.in_play else agent.status),
    ]
    buttons = [
        Button("Mission", contracts.show_work.of(), "primary"),
        shop.OPEN,
        Button("Training", experience.show.of()),
        standing_orders.OPEN,
    ]
    return replace(
        file,
        fields=[*file.fields, *((name, str(text)) for name, text in more if text)],
        controls=buttons if field_sheet(game, agent) else [],
    )


def status(game: Game, agent: Agent) -> str:
    """One line, for `/play`."""
    sheet = field_sheet(game, agent)
    if sheet is None:
        is_submitted = game.get(creation.Application, agent.id)
        return "Your agent is with the GM." if is_submitted else "Your agent is not finished yet."
    mission = assignments.current(game, agent)
    work = f"on a {mission.noun}" if mission else "no mission"
    if mission and claims.awaited(game, mission):
        work = "your answer is with the GM"
    parts = [money(sheet.cash), f"{sheet.xp} XP", work]
    parts += ["confused"] if sheet.confused else []
    if marks := tally.open_to(game, agent):
        parts.append(f"you may strike {series(each.codename for each in marks)}")
    return f"{' · '.join(parts)}."
