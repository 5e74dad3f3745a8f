"""`/spycraft dice`: choosing which rolls wait for one's action dice."""

from bot.api import Button, Game, Item, Notice, button, move, screen
from bot.rules.spycraft.rolls import pools, running, spending
from bot.rules.spycraft.values import Offers, capital

_MEANINGS: dict[Offers, str] = {
    "always": "whenever a die could change the roll, damage included",
    "close calls": "on a threat, a failure that one die could turn, or one against a secret DC",
    "threats": "only on a threat, or on the other side's error",
    "never": "only to save your life",
}


@move("spycraft dice", call=running.OFFERS)
def choose(game: Game, offers: Offers | None = None) -> Notice:
    """Choose which rolls wait for your action dice, and accept the rest in advance

    offers: When you are asked
    """
    holder = pools.holder(game, game.actor_id)
    if offers:
        spending.offers_keeper(game, holder).dice_offers = offers
        running.reconsider(game, holder)
    chosen = spending.offers_chosen_by(game, holder)
    items = [
        Item(f"▶️ {capital(name)}", f"{capital(meaning)}.")
        if name == chosen
        else Item(capital(name), f"{capital(meaning)}.", [Button(capital(name), _chosen.of(name))])
        for name, meaning in _MEANINGS.items()
    ]
    text = f"You have {pools.dice_count(pools.left(game, holder))}."
    return screen(running.OFFERS, "When a roll waits for your action dice", text, items)


@button("spycraft.offers-chosen")
def _chosen(game: Game, name: str) -> Notice:
    return choose(game, name)
