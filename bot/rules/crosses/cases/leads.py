"""The buttons that take an agent to their next lead."""

from bot.api import Agent, Button, Entity, Game, declare, money, shorten
from bot.rules.crosses.cases import knowledge, loaded
from bot.rules.crosses.cases.shape import Fact, Lead

# These make moves whose own answers carry the buttons.
FOLLOW, SHOW = declare("crosses.follow"), declare("crosses.leads")
PAY, TRADE = declare("crosses.pay-source"), declare("crosses.trade-clue")
THE_CASE = Button("The case", SHOW, "primary")
_ON_A_MESSAGE = 3


class Bargain(Entity):
    """An NPC has named their terms for a fact."""

    KIND = "crosses-bargain"
    npc: str
    asker: str
    fact: str  # its handle
    paid: int = 0
    is_settled: bool = False


def fact_of(game: Game, bargain: Bargain) -> Fact | None:
    """None if the GM has taken it out of the case since."""
    case = loaded.case(game)
    return (
        next((each for each in case.facts if each.handle == bargain.fact), None) if case else None
    )


def bargains(game: Game, agent: Agent) -> list[tuple[Bargain, Fact]]:
    """Newest first. A player's are those with NPCs who are known as such."""
    return [
        (each, fact)
        for each in game.peek(Bargain)[::-1]
        if each.asker == agent.id and not each.is_settled
        if (npc := game.need(Agent, each.npc)).in_play
        if agent.is_npc or loaded.is_overt(game, npc)
        if (fact := fact_of(game, each)) and fact.key not in knowledge.of(game, agent).tells
    ]


def owed(bargain: Bargain, fact: Fact) -> int:
    """A dollar at least, should the GM have lowered the price."""
    return max(1, fact.price - bargain.paid)


def to_settle(bargain: Bargain, fact: Fact) -> Button:
    if fact.opens == "trade":
        return Button("Trade a clue", TRADE.of(bargain.id), "success")
    return Button(f"Pay {money(owed(bargain, fact))}", PAY.of(bargain.id), "success")


def name_of(game: Game, lead: Lead) -> str:
    npc = loaded.cast_as(game, lead.ask)
    if npc:
        return f"Ask {npc.codename} about {lead.about}"
    return f"Look up {knowledge.query_for(game, lead)}"


def buttons(game: Game, agent: Agent, writer: Agent | None = None) -> list[Button]:
    """For the foot of a message: any terms that its writer has named, and the next leads."""
    if agent.is_npc or not knowledge.of(game, agent).leads or loaded.progress(game).is_over:
        return []
    terms = [to_settle(*e) for e in bargains(game, agent) if writer and e[0].npc == writer.id][:1]
    nearest = [
        Button(shorten(name_of(game, lead), 80), FOLLOW.of(knowledge.key_of(game, lead)))
        for lead in knowledge.open_leads(game, agent)
    ]
    return [*[*terms, *nearest][:_ON_A_MESSAGE], THE_CASE]
