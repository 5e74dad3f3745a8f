"""Conversations: an agent's mail, by the person at the other end."""

from collections.abc import Iterable

from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.memory import Recall
from bot.rules.kernel.text import plain, quote, series, shorten

__all__ = ["of"]


def of(game: Game, agent: Agent, most: int, partner: str = "") -> list[Mail]:
    """Newest first. The GM also reads what a substitute may not."""
    since = None if game.is_gm else agent.taken_over_at
    query = Recall(agent.id, most, only="mail", partner=partner, private_since=since)
    return [each.mail for each in game.look_up(query) if each.mail]


def by_partner(agent: Agent, mail: Iterable[Mail]) -> dict[str, list[Mail]]:
    """In the order given. Mail to several is in the conversation with each."""
    found: dict[str, list[Mail]] = {}
    for each in mail:
        for partner in each.recipients if each.sender == agent.id else [each.sender]:
            found.setdefault(partner, []).append(each)
    return found


def words_of(mail: Mail, longest: int = 0) -> str:
    """As a quotation, with what came with it."""
    carried = [plain(file.name) for file in mail.files]
    carried += [plain(mail.enclosed.title)] if mail.enclosed else []
    text = quote(shorten(mail.text, longest) if longest else mail.text)
    return (
        "\n".join(filter(None, (text, f"With {series(carried)}." if carried else "")))
        or "*(empty)*"
    )


def transcript(game: Game, newest_first: Iterable[Mail], longest: int) -> str:
    lines = (f"**{name_of(game, e.sender)}**\n{words_of(e, longest)}" for e in newest_first)
    return "\n".join(list(lines)[::-1])


def name_of(game: Game, actor_id: str) -> str:
    return "The GM" if actor_id == GM else game.name_of(actor_id)
