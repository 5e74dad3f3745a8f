"""What an NPC of the case knew outlives them, so that no case depends on one staying alive."""

from collections import defaultdict

from bot.api import Agent, Game, fold, shorten
from bot.rules.crosses.cases import clock, knowledge, loaded
from bot.rules.crosses.cases.shape import LONGEST_TITLE
from bot.rules.crosses.intelligence.database import Entry


def settle(game: Game, agent: Agent) -> None:
    case, role = loaded.case(game), loaded.role_of(game, agent)
    if game.campaign.solo and not agent.is_npc:
        clock.close_soon(game, None)
    by_subject: defaultdict[str, list[str]] = defaultdict(list)
    for fact in case.facts if case and role else ():
        if fact.holder == role and fact.opens != "confusion":
            by_subject[fact.subject].append(fact.text)
    for subject, texts in by_subject.items():
        title = shorten(knowledge.papers_title(agent, subject), LONGEST_TITLE)
        if fold(title) not in (fold(each.title) for each in game.all(Entry)):
            game.add(Entry(title=title, keywords=(subject,), text="\n\n".join(texts)))
