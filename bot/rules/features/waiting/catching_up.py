"""After an absence: what happened meanwhile, and who is waiting for an answer."""

from datetime import datetime, timedelta
from itertools import takewhile

from bot.rules.features.mail import threads, writing
from bot.rules.features.waiting.pending import ABSENCE, Presence
from bot.rules.kernel import prompts
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.memory import Memory, News
from bot.rules.kernel.notices import Button, Item, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.safety import Block
from bot.rules.kernel.text import QUOTE, plain, shorten, timestamp
from bot.rules.kernel.veil import entries_of, veiled

SESSION = "session:"  # begins the cards about a session, which are no part of the story
_SETTLING_IN = timedelta(days=1)  # for so long after an absence, its unanswered mail is shown
_LATEST = 40
_MOST_LINES, _MOST_PEOPLE = 8, 6


def recap(game: Game) -> str:
    """Until they next do something."""
    agent, since = game.agent, _absent_since(game)
    if not (agent and since and (listed := happened(game, agent, since))):
        return ""
    return f"**Since you were here, {timestamp(since, 'R')}**\n{listed}"


def news_for(game: Game, agent: Agent) -> list[Memory]:
    return game.look_up(News(agent.id, agent.user_id, agent.seat, _LATEST)) if agent.user_id else []


def happened(game: Game, agent: Agent, since: datetime, *, with_mail: bool = False) -> str:
    """The last of what they were told, or could read at the table, a line for each."""
    found = news_for(game, agent)
    asking = {card for prompt in game.peek(Prompt) for card in prompts.cards_of(prompt)}
    told = [each.told for each in found[::-1] if each.told and each.at > since]
    new = (e for e in told if e.card.partition("#")[0].partition("@")[0] not in asking)
    story = (e for e in new if (with_mail or not _is_mail(e)) and not e.card.startswith(SESSION))
    lines = list(dict.fromkeys(filter(None, map(_gist, story))))
    if any(each.by == agent.user_id for each in game.peek(Block)):
        # It quotes nobody, or a public post with no words here would show whom a block covers.
        lines = veiled(lines, entries_of(lines))
    earlier = ["…and more, in `/inbox`"] if lines[_MOST_LINES:] else []
    return "\n".join(f"• {line}" for line in [*earlier, *lines[-_MOST_LINES:]])


def unanswered(game: Game) -> list[Item]:
    """Those whose mail, since the absence began, is the last word."""
    agent, since = game.agent, _absent_since(game, _SETTLING_IN)
    if not (agent and agent.in_play and since and game.campaign.status != "ended"):
        return []
    items = []
    for partner, mail in threads.by_partner(agent, threads.of(game, agent, _LATEST)).items():
        new = list(takewhile(lambda e: e.sender != agent.id and e.sent_at > since, mail))
        writer = game.get(Agent, partner)
        if new and (writer is None or writer.in_play):
            more = f"\n-# The last of {len(new)}. The casebook has them all." if new[1:] else ""
            answer = Button("Reply", writing.reply.of(partner), "primary")
            name = f"{threads.name_of(game, partner)} is waiting for your answer"
            items.append(Item(name, threads.words_of(new[0], 200) + more, [answer]))
    return items[:_MOST_PEOPLE]


def _absent_since(game: Game, lately: timedelta = timedelta()) -> datetime | None:
    """When an absence began, if it has not ended or ended only `lately`."""
    seen = game.peek_at(Presence, game.agent.id) if game.agent else None
    if seen is None:
        return None
    if game.real_now - seen.last >= ABSENCE:
        return seen.last
    is_just_back = seen.absence and game.real_now - seen.absence[1] < lately
    return seen.absence[0] if seen.absence and is_just_back else None


def _is_mail(notice: Notice) -> bool:
    """From an agent. An announcement is news."""
    replies = (each.call for each in notice.controls if each.call.name == writing.reply.name)
    return any(call.args[0] != GM for call in replies)


def _gist(notice: Notice) -> str:
    own = next((line for line in notice.text.splitlines() if line.strip()), "")
    words = f"“{plain(shorten(own.removeprefix(QUOTE), 80))}”" if own.startswith(QUOTE) else ""
    if notice.title:
        return f"{notice.title}: {words}" if words else notice.title
    return words or (own if len(unsigned(own)) <= 160 else "")
