"""The state of play: an agent's own page, and the GM's view of everyone."""

from dataclasses import replace

from bot.rules.crosses import absence, contracts, files, growth, shop, tally, taps
from bot.rules.crosses.casework import Mission, current
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.tally import Crosses
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.names import as_list
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.text import money, plain, series, shorten


def own_page(game: Game, agent: Agent, sheet: SpySheet) -> Notice:
    file = files.whole_file(game, agent)
    tapped = sorted({game.name_of(tap.target) for tap in taps.planted_by(game, agent)})
    status = "away" if sheet.away else ""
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
        Button("Shop", shop.show.of()),
        Button("Training", growth.show.of()),
        Button("Standing orders", absence.show.of()),
    ]
    return replace(
        file,
        fields=[*file.fields, *((name, str(text)) for name, text in more if text)],
        controls=buttons if field_sheet(game, agent) else [],
    )


def desk(game: Game) -> list[tuple[str, str]]:
    name = game.name_of
    agents = game.all(Agent, lambda agent: agent.in_play)
    sheets = {agent.id: sheet for agent in agents if (sheet := field_sheet(game, agent))}
    players = [agent for agent in agents if agent.id in sheets and not agent.is_npc]
    crosses = [
        f"{name(offender)} crossed {name(victim)} ×{number}"
        + (
            ", enough to be killed"
            if number >= tally.threshold(game.need(SpySheet, victim))
            else ""
        )
        for (offender, victim), number in tally.totals(game).most_common()
    ]
    listening = [
        f"{name(tap.tapper)} hears {name(tap.target)}{' (free)' if tap.free else ''}"
        for tap in taps.live(game)
    ]
    sections = {
        "Missions": "\n".join(_mission_line(game, mission) for mission in game.all(Mission)),
        "Crosses": "\n".join(crosses),
        "Taps": "\n".join(listening),
        "Cash": " · ".join(f"{name(key)} {money(sheet.cash)}" for key, sheet in sheets.items()),
        "No approved sheet": series(a.codename for a in agents if a.id not in sheets),
        "Not briefed": series(a.codename for a in players if not files.briefing(sheets[a.id])),
        "No mission": series(a.codename for a in players if not current(game, a)),
        "Confused": series(name(key) for key, sheet in sheets.items() if sheet.confused),
        "Away": series(name(key) for key, sheet in sheets.items() if sheet.away),
    }
    return [(title, text) for title, text in sections.items() if text]


def ties(game: Game) -> list[Tie]:
    def tie(source: str, target: str, kind: str, label: str, topic: str) -> Tie:
        return Tie(game.name_of(source), game.name_of(target), kind, label, topic)

    found = [
        tie(*pair, "crossed", "X" * number if number < 9 else f"X×{number}", Crosses.TOPIC)
        for pair, number in tally.totals(game).items()
    ]
    found += [
        tie(tap.tapper, tap.target, "tap", "free" if tap.free else "", tap.TOPIC)
        for tap in taps.live(game)
    ]
    for job in game.all(Mission):
        if job.client:
            found.append(tie(job.client, job.holder, "contract", job.stage, job.TOPIC))
        if job.target and job.stage == "active":
            found.append(tie(job.holder, job.target, "hunts", "", job.TOPIC))
    return found


def _mission_line(game: Game, mission: Mission) -> str:
    notes = [mission.stage, "stable"] if mission.stable else [mission.stage]
    notes += [f"for {game.name_of(mission.client)}"] if mission.client else []
    question = plain(shorten(mission.question, 60))
    return f"**{game.name_of(mission.holder)}** ({', '.join(notes)}): {question}"
