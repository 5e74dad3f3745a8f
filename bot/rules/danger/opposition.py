"""The bot's challenges, where it is the GM. It reads the dice, and never anyone's narration."""

from bot.api import GM, Game
from bot.rules.danger import bonds, deck, terms
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Chain, Link
from bot.rules.danger.sheet import DangerSheet
from bot.rules.danger.tables import DangerTables


def challenge(game: Game, chain: Chain) -> Link | None:
    """Once the players have let a roll stand. It is bound by all that binds a GM."""
    if not (game.campaign.run_by_bot and chain.last.clean) or terms.obstacle(game, chain, GM):
        return None
    daring = Deck.shipped().daring.get(chain.next_pool, 0)
    if not daring or game.dice.roll(100) > daring:
        return None
    if chain.bond is None:
        score, text = deck.twist(game, game.name_of(chain.last.who))
        return Link(who=GM, text=text, score=score)
    holder = chain.links[0].who
    emptied = bonds.find(game, game.one(DangerSheet, holder), chain.bond)
    barred = {bonds.key(chain.last.bond_type), bonds.key(emptied.type if emptied else "")}
    types = [each for each in DangerTables.of(game).bond_types if bonds.key(each) not in barred]
    if not types:
        return None
    text = deck.bond_twist(game, game.name_of(holder))
    return Link(who=GM, text=text, bond_type=game.dice.choice(types))
