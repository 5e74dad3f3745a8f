"""An agent's file, as much of it as each reader may see."""

from collections.abc import Sequence

from bot.api import Agent, Game, Notice, money, plain, quote
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.sheet import DOUBLE_AGENT, PAIRS, SpySheet


def identity(sheet: SpySheet) -> str:
    who = plain(f"{sheet.government} {sheet.profession}")
    if sheet.profession == DOUBLE_AGENT:
        who += f", under cover as {plain(f'{sheet.cover_government} {sheet.job}')}"
    pairs = (
        f"{name.capitalize()} **{{}}/{{}}**".format(*sheet.pair(k)) for k, name in PAIRS.items()
    )
    return f"{who}\n{' · '.join(pairs)}"


def traits(sheet: SpySheet) -> list[tuple[str, str]]:
    return [
        ("Skills", str(sheet.skills)),
        ("Disadvantages", str(sheet.disadvantages)),
        ("Items", str(sheet.items)),
    ]


def briefing(knows: str, motive: str, sensitive: Sequence[str]) -> list[tuple[str, str]]:
    own = [entry for entry in sensitive if entry not in knows]
    parts = [
        ("Knows", quote(knows)),
        ("Ulterior motive", quote(motive)),
        ("Sensitive file", "\n".join(f"• {plain(entry)}" for entry in own)),
    ]
    return [part for part in parts if part[1]]


def whole_file(game: Game, agent: Agent) -> Notice:
    """Everything about the character, and nothing about whoever plays them."""
    sheet = game.need(SpySheet, agent.id)
    fields = [*traits(sheet), ("Cash", money(sheet.cash)), ("XP", str(sheet.xp))]
    fields += briefing(sheet.knows, sheet.motive, sheet.sensitive)
    if mission := assignments.current(game, agent):
        fields.append(("Mission", quote(mission.question)))
    return Notice(identity(sheet), agent.codename, fields)


def personal_file(sheet: SpySheet) -> list[tuple[str, str]]:
    """What a hack shows."""
    fields = [("Profession", plain(sheet.job))]
    if sheet.disadvantages.bad_cover:
        fields.append(("Government", plain(sheet.government)))
    return [*fields, ("Skills", str(sheet.skills)), ("Items", str(sheet.items))]
