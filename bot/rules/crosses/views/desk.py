"""The GM's view of everyone."""

from bot.api import Agent, Game, Prompt, Tie, money, plain, prompts, quote, series, shorten
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.crossing.tally import Crosses
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.missions.assignments import current
from bot.rules.crosses.models import Mission, Wager
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.wagers import attacks


def summary(game: Game) -> list[tuple[str, str]]:
    name = game.name_of
    agents = game.all(Agent, lambda agent: agent.in_play)
    sheets = {agent.id: sheet for agent in agents if (sheet := field_sheet(game, agent))}
    players = [agent for agent in agents if agent.id in sheets and not agent.is_npc]
    crosses = [
        _crosses_line(game, game.need(Agent, offender), game.need(Agent, victim), number)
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
        "Not briefed": series(a.codename for a in players if not _is_briefed(sheets[a.id])),
        "No mission": series(a.codename for a in players if not current(game, a)),
        "Confused": series(name(key) for key, sheet in sheets.items() if sheet.confused),
        "Away": series(a.codename for a in agents if a.away),
    }
    return [(title, text) for title, text in sections.items() if text]


def behind(game: Game, prompt: Prompt) -> str:
    for wager in game.all(Wager, lambda wager: wager.defender in prompt.who):
        if prompt in prompts.about(game, wager):
            return attacks.behind(game, wager)
    for mission in game.all(Mission, lambda mission: mission.holder in prompt.who):
        if prompt in prompts.about(game, mission):
            if mission.client:
                return f"The client is {game.name_of(mission.client)}."
            return mission.solution and f"Your solution:\n{quote(shorten(mission.solution, 300))}"
    return ""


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


def _crosses_line(game: Game, offender: Agent, victim: Agent, number: int) -> str:
    line = f"{offender.codename} crossed {victim.codename} ×{number}"
    free = tally.unpledged(game, offender, victim)
    if free < number:
        line += f", {number - free} in escrow"
    if free >= tally.threshold(game.need(SpySheet, victim.id)):
        line += ", enough to be killed"
    return line


def _mission_line(game: Game, mission: Mission) -> str:
    notes = [mission.stage, "stable"] if mission.stable else [mission.stage]
    notes += [f"for {game.name_of(mission.client)}"] if mission.client else []
    question = plain(shorten(mission.question, 60))
    return f"**{game.name_of(mission.holder)}** ({', '.join(notes)}): {question}"


def _is_briefed(sheet: SpySheet) -> bool:
    return bool(sheet.knows or sheet.motive or sheet.sensitive)
