"""Handouts as goods. A unique one is an item; a copy of any can be a contract's reward."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.api import Agent, Arg, Copy, Game, Handout, Refusal, echo, fold, folder, handouts, making
from bot.rules.crosses.happenings import Read
from bot.rules.crosses.items.goods import Goods, read_goods
from bot.rules.crosses.models import Mission


def read(game: Game, typed: str, *, promises: bool = False) -> Goods:
    """Only a title that they have seen is known by itself, so a refusal tells them nothing new."""
    return read_goods(typed, _titles_seen(game, game.me), sign=game.sign, promises=promises)


def has_seen(game: Game, agent: Agent, goods: Goods) -> bool:
    """Every handout among them."""
    return set(map(fold, goods.papers)) <= set(map(fold, _titles_seen(game, agent)))


def _titles_seen(game: Game, agent: Agent) -> list[str]:
    seen = game.all(handouts.Passage, lambda passage: passage.target == agent.id)
    known = (game.get(Handout, passage.handout_id) for passage in seen)
    return [each.title for each in known if each]


def read_reward(game: Game, typed: str) -> Goods:
    """What the GM offers for a mission."""
    titles = [each.title for each in game.all(Handout, lambda each: not each.forger)]
    goods = read_goods(typed, titles, sign=game.sign, promises=True)
    for title in goods.papers:
        if not making.original_called(game, title):
            raise Refusal(f"You have no handout called {echo(title)}.")
    return goods


def things_of(game: Game, agent: Agent) -> list[Copy]:
    return game.all(Copy, lambda copy: copy.holder == agent.id and copy.unique)


def title_of(game: Game, copy: Copy) -> str:
    return folder.handout_of(game, copy).title


def lacks(game: Game, agent: Agent, goods: Goods) -> str:
    """The first of these known of which they do not hold the thing itself."""
    missing = (each for each in goods.papers if not folder.thing_called(game, agent.id, each))
    return next(missing, "")


def named_in(game: Game, agent: Agent, goods: Goods) -> list[Copy]:
    if title := lacks(game, agent, goods):
        raise Refusal(
            f"You hold no unique handout called {echo(title)}. `/handout give` passes on a copy."
        )
    return [c for each in goods.papers if (c := folder.thing_called(game, agent.id, each))]


def hand_over(game: Game, copies: Iterable[Copy], taker: Agent, way: handouts.Way) -> None:
    for copy in copies:
        text, giver = (
            folder.handout_of(game, copy).text,
            game.get(Agent, copy.holder or copy.left_by),
        )
        game.emit(Read(taker, text, giver, is_filed=True))
        game.tell(taker, replace(folder.move(game, copy, taker, way), title="Now in your folder"))


def pledge(game: Game, contract: Mission) -> None:
    """Into escrow: the thing itself if the client has it, or else a copy of their copy."""
    held = sorted(folder.held_by(game, contract.client).values(), key=lambda c: not c.unique)
    for title in contract.reward.papers:
        copy = next((each for each in held if fold(title_of(game, each)) == fold(title)), None)
        if copy is None:
            raise Refusal(f"Your folder holds no handout called {echo(title)}.")
        contract.escrow.append(folder.set_aside(game, copy).id)


def pay_out(game: Game, mission: Mission, winner: Agent) -> None:
    """A handout that the GM has since deleted or moved is not paid."""
    hand_over(game, _in_escrow(game, mission), winner, "trade")
    for title in () if mission.client else mission.reward.papers:
        if handout := making.original_called(game, title):
            folder.hand_out(game, handout, [winner])
            game.tell(winner, replace(folder.shown(handout), title="Now in your folder"))


def refund(game: Game, contract: Mission) -> None:
    for copy in _in_escrow(game, contract):
        if copy.unique:
            folder.move(game, copy, game.need(Agent, contract.client), "trade")
        else:
            game.remove(copy)


def _in_escrow(game: Game, mission: Mission) -> list[Copy]:
    return [copy for copy_id in mission.escrow if (copy := game.get(Copy, copy_id))]


Parcel = Annotated[Goods, Arg(200, read=read)]
Fee = Annotated[Goods, Arg(200, read=partial(read, promises=True))]  # a client's
Reward = Annotated[Goods, Arg(200, read=read_reward)]
