"""What becomes of a forgotten person's agents: new codenames, and a bar that still holds."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from bot.rules.features.gm import watching
from bot.rules.features.handouts.models import Copy, Handout
from bot.rules.features.mail import delivery
from bot.rules.features.people import joining
from bot.rules.kernel import accounts
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.events import Renamed
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.kernel.text import series

_NOBODY = "someone"  # in place of a codename that was only asked for


def prepare(
    game: Game, user_id: int, of_agents: Mapping[str, str], asked_for: Collection[str]
) -> dict[str, str]:
    """Returns the codenames that they chose, each with what is to stand in its place."""
    joining.withdraw(game, user_id)
    watching.drop(game, {user_id})
    theirs = game.all(Agent, lambda agent: agent.user_id == user_id)
    for agent in (each for each in theirs if each.barred):
        agent.barred_account = accounts.sealed(user_id, game.new_id() + game.new_id())
    if game.rules.anonymous:  # an emptied forgery beside its original would give itself away
        forgers = {*of_agents, *(agent.id for agent in theirs)}
        forged = {each.id for each in game.all(Handout, lambda each: each.forger in forgers)}
        for copy in game.all(Copy, lambda copy: copy.handout_id in forged):
            game.remove(copy)
    replaced = dict.fromkeys(asked_for, _NOBODY)
    for agent in game.all(Agent, lambda agent: agent.id in of_agents):
        typed = of_agents[agent.id]
        if agent.codename == typed:
            agent.codename = next(_free_codenames(game))
            game.emit(Renamed(agent, typed))
        replaced[typed] = agent.codename
    in_use = {fold(agent.codename) for agent in game.all(Agent)}
    return {
        old: new
        for old, new in replaced.items()
        if fold(old) not in in_use and not _is_a_word_of_the_game(game, old)
    }


def report(game: Game, agent_ids: Sequence[str]) -> None:
    agents = [game.need(Agent, agent_id) for agent_id in agent_ids]
    names = series(agent.codename for agent in agents)
    text = "Someone with no agent has been forgotten."
    if agents:
        text = f"A player has been forgotten. You now play {names}."
    if any(agent.barred for agent in agents):
        text += " You had removed them, and they still cannot join."
    game.tell_gms(Notice(text))
    delivery.show_requests_again(game)


def _free_codenames(game: Game) -> Iterator[str]:
    taken = {fold(agent.codename) for agent in game.all(Agent)}
    names = shipped_text("codenames.txt").split()
    for lap in count(1):
        numbered = (f"{name} {lap}" if lap > 1 else name for name in names)
        yield from (name for name in numbered if fold(name) not in taken)


def _is_a_word_of_the_game(game: Game, codename: str) -> bool:
    """Replacing "French" or "Computer" everywhere would spoil the sheets that hold it."""
    tables = shipped_text(game.rules.tables.FILE, game.rules.tables.PACKAGE)
    word = re.escape(codename)
    return len(codename) < 3 or bool(re.search(rf'"{word}"|\b{word}(?= *=|\])', tables, re.I))
