"""Gifts and trades. They carry no message, which would slip past taps and Loud mouth."""

from dataclasses import replace
from datetime import timedelta

from bot.api import Agent, Button, Choice, Entity, Game, Notice, Refusal, button, characters, money
from bot.api import move, prompts, step
from bot.rules.crosses.happenings import Paid
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.sheet import Rival, SpySheet, in_field, own_sheet
from bot.rules.crosses.tables import CrossesSettings

_MOST_OPEN = 10
_EXAMPLE = "such as `$2,000, wire tap`"


class Trade(Entity):
    """Nothing moves until it is accepted, so an offer is no place to hide things from a thief."""

    KIND = "crosses-trade"
    TOPIC = "money"
    proposer: str
    partner: str
    gives: Goods
    gets: Goods
    card: str = ""  # its proposer's receipt


def _can_give(game: Game) -> bool:
    sheet = own_sheet(game)
    things = sheet.items.held() or papers.things_of(game, game.me)
    is_frozen = purse.being_robbed(game, game.me)
    return bool(in_field(game) and (sheet.cash or (things and not is_frozen)))


@move("spy give", by="agent", needs=own_sheet, when=_can_give, floods=True)
def give(game: Game, agent: Rival, what: papers.Parcel) -> Notice:
    """Give cash or items to another agent

    agent: Who gets it
    what: Such as $2,000, a wire tap or a unique handout
    """
    if what.empty:
        raise Refusal(f"Say what you give, {_EXAMPLE}.")
    purse.spend(game, game.me, what, f"Gift to {agent.codename}")
    arrived = purse.earn(game, agent, what, f"Gift from {game.me.codename}")
    papers.hand_over(game, papers.named_in(game, game.me, what), agent, "gift")
    characters.flag(game, [game.me, agent], f"A gift of {what}")
    deed = f"gave {what} to {agent.codename}"
    assignments.note_errand(game, deed)
    game.tell(agent, Notice(f"You receive {arrived}.", f"A gift from {game.me.codename}"))
    game.emit(Paid(game.me, agent, what.cash))
    return Notice(f"You {deed}, and have {money(own_sheet(game).cash)} left.")


def _has_room(game: Game) -> None:
    proposer = own_sheet(game).id
    if len(game.all(Trade, lambda each: each.proposer == proposer)) >= _MOST_OPEN:
        raise Refusal(f"You have {_MOST_OPEN} trades open. Withdraw one, or wait for an answer.")


@move("spy trade", by="agent", needs=_has_room, when=_can_give, floods=True)
def propose(game: Game, agent: Rival, give: papers.Parcel, get: papers.Parcel) -> Notice:
    """Offer a swap that happens whole or not at all

    agent: Who you deal with
    give: Such as $2,000, a wire tap or a unique handout
    get: What you want for it
    """
    partner, proposer = agent, game.me  # whether the partner owns it is theirs to reveal
    trade = Trade(proposer=proposer.id, partner=partner.id, gives=give, gets=get)
    if trade.gives.empty or trade.gets.empty:
        raise Refusal(f"A trade has two sides, {_EXAMPLE}. For a gift, use `/spy give`.")
    if not trade.gives.held_by(own_sheet(game)):
        raise Refusal(f"You do not have {trade.gives}.")
    papers.named_in(game, proposer, trade.gives)
    game.add(trade).card = game.new_id()
    characters.flag(game, [proposer, partner], "A trade")
    terms = f"You get **{trade.gives}**, and give **{trade.gets}**."
    choices = [
        Choice("Accept", _accept.of(trade.id), "success"),
        Choice("Decline", _off.of(trade.id)),
    ]
    if not papers.has_seen(game, partner, trade.gets):  # a made-up title could be any message
        terms = f"They offer **{trade.gives}**, but ask for a handout that you have never had."
        choices = choices[1:]
    prompts.ask(
        game,
        [partner.id],
        Notice(terms, f"{proposer.codename} offers a trade"),
        choices,
        within=timedelta(hours=game.one(CrossesSettings).offer_hours),
        on_timeout=_off.of(trade.id),
        about=trade,
    )
    receipt = _receipt(game, trade)
    game.tell(proposer, receipt, mirrored=False)
    return replace(receipt, card="")


def withdraw_all(game: Game, agent: Agent) -> None:
    for trade in game.all(Trade, lambda trade: trade.proposer == agent.id):
        _close(game, trade, "Withdrawn.")


def _receipt(game: Game, trade: Trade, outcome: str = "") -> Notice:
    terms = f"You give **{trade.gives}**, and get **{trade.gets}**."
    return Notice(
        f"{terms}\n\n*{outcome}*" if outcome else terms,
        f"Trade offered to {game.name_of(trade.partner)}",
        controls=[] if outcome else [Button("Withdraw", _withdraw.of(trade.id))],
        card=trade.card,
    )


def _close(game: Game, trade: Trade, outcome: str) -> None:
    game.remove(trade, outcome)
    if trade.card:
        game.tell(game.need(Agent, trade.proposer), _receipt(game, trade, outcome), mirrored=False)


@button("crosses.withdraw-trade")
def _withdraw(game: Game, trade_id: str) -> Notice:
    trade = game.need(Trade, trade_id)
    if trade.proposer != game.me.id:
        raise Refusal("That is no longer open.")
    _close(game, trade, "Withdrawn.")
    return Notice("Withdrawn.", in_place=True)


@step("crosses.trade")
def _accept(game: Game, trade_id: str) -> Notice:
    trade = game.need(Trade, trade_id)
    proposer, partner = game.need(Agent, trade.proposer), game.me
    # The partner's side is checked first: a refusal must not test the proposer's pockets for free.
    purse.check_spend(game, partner, trade.gets)
    asked = papers.named_in(game, partner, trade.gets)
    frozen = (trade.gives.items or trade.gives.papers) and purse.being_robbed(game, proposer)
    is_gone = papers.lacks(game, proposer, trade.gives)
    if frozen or is_gone or not trade.gives.held_by(game.need(SpySheet, proposer.id)):
        _close(game, trade, "It fell through.")
        text = f"{partner.codename} accepted, but you could not hand over {trade.gives}."
        game.tell(proposer, Notice(text, "Trade off"))
        return Notice(f"{proposer.codename} could not go through with it.", "Trade off")
    _close(game, trade, "Accepted.")
    papers.hand_over(game, papers.named_in(game, proposer, trade.gives), partner, "trade")
    papers.hand_over(game, asked, proposer, "trade")
    sides = ((proposer, partner, trade.gives), (partner, proposer, trade.gets))
    for giver, taker, goods in sides:
        purse.spend(game, giver, goods, f"Trade with {taker.codename}")
    for giver, taker, goods in sides:
        arrived = purse.earn(game, taker, goods, f"Trade with {giver.codename}")
        game.tell(taker, Notice(f"You receive {arrived}.", f"Traded with {giver.codename}"))
    return Notice("It is a deal.")


@step("crosses.trade-off")
def _off(game: Game, trade_id: str) -> None:
    trade = game.need(Trade, trade_id)
    _close(game, trade, "Not taken.")
    text = f"{game.name_of(trade.partner)} did not take {trade.gives} for {trade.gets}."
    game.tell(game.need(Agent, trade.proposer), Notice(text, "Trade off"))
