"""The mission that an agent is on. A contract is a mission whose client is an agent."""

from datetime import timedelta

from bot.api import Agent, Game, Notice, Refusal, count, plain, quote, series, shorten, unsigned
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import own_sheet

_MOST_ERRANDS = 30


def current(game: Game, agent: Agent) -> Mission | None:
    return game.first(Mission, lambda m: m.holder == agent.id and m.stage == "active")


def current_id(game: Game, agent: Agent) -> str:
    return mission.id if (mission := current(game, agent)) else ""


def own_mission(game: Game) -> Mission:
    own_sheet(game)
    if mission := current(game, game.me):
        return mission
    raise Refusal("You are not on a mission. Offers arrive by DM.")


def note_deed(game: Game, mission_id: str, deed: str) -> None:
    mission = game.get(Mission, mission_id)
    deed = shorten(deed, 100)
    if mission and unsigned(deed) not in map(unsigned, mission.deeds):
        mission.deeds.append(deed)


def note_own_deed(game: Game, deed: str) -> None:
    note_deed(game, current_id(game, game.me), deed)


def note_errand(game: Game, deed: str) -> None:
    """A search, a gift or an expense. There may be no end of them, so a long record takes none."""
    mission = current(game, game.me)
    if mission and len(mission.deeds) < _MOST_ERRANDS:
        note_deed(game, mission.id, deed)


def reward_of(mission: Mission) -> str:
    parts = [] if mission.reward.empty else [str(mission.reward)]
    parts += [f"{count(mission.forgives, 'cross', 'crosses')} forgiven"] if mission.forgives else []
    return series(parts) or "none"


def terms(game: Game, mission: Mission, title: str) -> Notice:
    """All that its holder may know of it."""
    client = game.name_of(mission.client) if mission.client else plain(mission.employer)
    hours, minutes = divmod(-(-mission.time // timedelta(minutes=1)), 60)
    units = {"day": hours // 24, "hour": hours % 24, "minute": minutes}
    fields = [
        ("From", "An unnamed client" if mission.anonymous or not client else client),
        ("Reward", reward_of(mission)),
        ("Time", series(count(number, unit) for unit, number in units.items() if number)),
    ]
    if mission.main or game.campaign.solo:  # it lasts as long as the case
        fields.pop()
    if mission.target:
        fields.append(("Licence to kill", game.name_of(mission.target)))
    return Notice(quote(mission.question), title, fields)


def described(game: Game, mission: Mission) -> str:
    """Its terms as one text."""
    found = terms(game, mission, "")
    return "\n".join([found.text, *(f"{name}: {text}" for name, text in found.fields)])
