"""`/spycraft dice`: choosing which rolls wait for one's action dice."""

from dataclasses import replace

from bot.api import Button, Game, Notice, button, pick
from bot.rules.spycraft.rolls import offers, pools, running
from bot.rules.spycraft.values import Offers, capital

_MEANINGS: dict[Offers, str] = {
    "always": "whenever a die could change the roll, damage included",
    "close calls": "on a threat, a failure that one die could turn, or one against a secret DC",
    "threats": "only on a threat, or on the other side's error",
    "never": "only to save your life",
}


def choose(game: Game, wanted: Offers | None) -> Notice:
    holder = pools.holder(game, game.actor_id)
    if wanted:
        offers.keeper(game, holder).dice_offers = wanted
        running.reconsider(game, holder)
    chosen = offers.chosen_by(game, holder)
    lines = [
        f"{'▶️' if name == chosen else '▫️'} **{capital(name)}**: {meaning}."
        for name, meaning in _MEANINGS.items()
    ]
    lines.append(f"\nYou have {pools.dice_count(pools.left(game, holder))}.")
    controls = [Button(capital(name), _chosen.of(name)) for name in _MEANINGS if name != chosen]
    return Notice("\n".join(lines), "When a roll waits for your action dice", controls=controls)


@button(running.OFFERS)
def _show(game: Game) -> Notice:
    return choose(game, None)


@button("spycraft.offers-chosen")
def _chosen(game: Game, name: str) -> Notice:
    by_name = {str(each): each for each in _MEANINGS}
    return replace(choose(game, by_name[pick(name, by_name, "choice")]), in_place=True)
