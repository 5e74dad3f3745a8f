"""An agent's screen of the case, and following a lead from it."""

from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Button, Game, Item, Notice, Refusal, Reply, button, command
from bot.api import move, plain, prompts, quote, screen, shorten, writing
from bot.rules.crosses import happenings
from bot.rules.crosses.cases import knowledge, leads, loaded, work
from bot.rules.crosses.cases.leads import Bargain
from bot.rules.crosses.cases.shape import Evidence, Fact
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.items import gear, trades
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.sheet import Rival, in_field, never, own_sheet
from bot.rules.crosses.views import people

_MOST_LEADS = 12
OPEN = "What can you tell me?"


def _subjects(game: Game) -> list[str]:
    return [lead.about for lead in knowledge.of(game, game.agent).leads[::-1]] if game.agent else []


Subject = Annotated[str, Arg(200, suggest=_subjects, free=True)]


@move("spy ask", by="agent", needs=own_sheet, when=in_field, floods=True)
def ask(game: Game, agent: Rival, about: Subject = "") -> Notice:
    """Ask someone what they know, by mail

    agent: Whom you ask
    about: A name, a place or a thing; leave it out to ask what they can tell you
    """
    return write(game, agent, f"What do you know about {about.rstrip('?.')}?" if about else OPEN)


def write(game: Game, agent: Agent, text: str) -> Notice:
    """A Loud mouth is overheard by someone, as their mail must be."""
    to = [agent.id]
    if game.rules.fewest_recipients(game, game.me) > 1:
        others = [each for each in game.listed() if each not in (agent, game.me)]
        to += [game.dice.choice(others).id] if others else []
    return writing.send(game, to, text)


def _is_on_the_case(game: Game) -> bool:
    return bool(knowledge.of(game, game.me).leads) and not loaded.progress(game).is_over


@move(
    leads.SHOW,
    by="agent",
    needs=own_sheet,
    when=_is_on_the_case,
    label="The case",
    style="primary",
    rank=1,
)
def show(game: Game) -> Notice:
    """See your question, your clues and your leads"""
    me, case = game.me, loaded.case(game)
    if case is None:
        raise Refusal("No case is in play.")
    if loaded.progress(game).is_over:
        return screen(
            show.of(), plain(case.title), "The case is closed.", (), [_clues.button("My clues")]
        )
    mission = assignments.current(game, me)
    job, cards = loaded.job_of(game, mission), prompts.about(game, mission) if mission else []
    items = [
        Item(
            f"{game.name_of(bargain.npc)} has terms for {plain(fact.subject)}",
            controls=[leads.to_settle(bargain, fact)],
        )
        for bargain, fact in leads.bargains(game, me)
    ]
    for lead in knowledge.open_leads(game, me)[:_MOST_LEADS]:
        verb = "Ask" if loaded.cast_as(game, lead.ask) else "Search"
        go = Button(verb, leads.FOLLOW.of(knowledge.key_of(game, lead)))
        items.append(Item(plain(leads.name_of(game, lead)), controls=[go]))
    lines = [quote(mission.question)] if mission else ["You have no question to answer just now."]
    lines += [f"One of: {plain(', '.join(job.names))}."] if job and mission and mission.main else []
    lines.append(f"-# {work.standing(game, me)}")
    controls = [
        _clues.button("My clues"),
        people.show.button(),
        *([_wait.button("Wait")] if game.campaign.solo else []),
        command("All my moves", "play"),
    ]
    answer = [each for card in cards for each in prompts.buttons(card)][:1]
    first = [*answer, *controls[:1]]
    return screen(show.of(), plain(case.title), "\n".join(lines), items, controls[1:], first=first)


@move("crosses.clues", by="agent", when=never)
def _clues(game: Game) -> Notice:
    """Read your clues"""
    found = knowledge.evidence(game, game.me)
    items = [Item(plain(each.title), quote(each.text)) for each in found]
    text = "" if items else "None yet. Follow a lead."
    return screen(_clues.of(), "Your clues, as you found them", text, items)


@move("crosses.wait", by="agent", when=lambda game: game.campaign.solo)
def _wait(game: Game) -> Notice:
    """Let a move pass"""
    if not game.campaign.solo:
        raise Refusal("Time passes by itself here.")
    happenings.spend_move(game)
    return Notice("You wait, and listen.")


@button(leads.FOLLOW)
def follow(game: Game, key: str) -> Reply:
    found = (e for e in knowledge.open_leads(game, game.me) if knowledge.key_of(game, e) == key)
    if (lead := next(found, None)) is None:
        raise Refusal("You are past that lead. These are open.").showing(show(game))
    if npc := loaded.cast_as(game, lead.ask):
        sent = ask(game, npc.codename, lead.about)
        return None if game.campaign.solo else sent
    if not own_sheet(game).items.computer:
        raise Refusal("You need a computer to search.").showing(gear.offer(game, "computer"))
    result = database.search(game, knowledge.query_for(game, lead))
    if not game.campaign.solo or game.me.is_npc:
        return result
    game.tell(game.me, result)  # so that the newest message always has the next step
    return None


def _own_bargain(game: Game, key: str) -> tuple[Bargain, Fact]:
    for bargain, fact in leads.bargains(game, game.me):
        if bargain.id == key:
            return bargain, fact
    raise Refusal("That is settled.")


@button(leads.PAY)
def pay(game: Game, key: str) -> Reply:
    bargain, fact = _own_bargain(game, key)
    game.remove(bargain)  # and added again, since a gift goes to the newest of equal prices
    game.add(bargain.model_copy(update={"order": 0}))
    owed = Goods(cash=leads.owed(bargain, fact))
    return replace(trades.give(game, game.name_of(bargain.npc), owed), uses_up=leads.PAY.name)


def tradable(game: Game) -> dict[str, Evidence]:
    """Their newest clues, by title, but for those that came from someone who wants a trade."""
    traders = {fact.holder for _, fact in leads.bargains(game, game.me) if fact.opens == "trade"}
    every = knowledge.evidence(game, game.me)[::-1]
    found = [each for each in every if not (isinstance(each, Fact) and each.holder in traders)]
    if not found:
        raise Refusal("You have no clue to trade yet. Follow another lead first.")
    return {shorten(each.title, 80): each for each in found[:24]}


@move(leads.TRADE, by="agent", needs=tradable, when=never, title=lambda *_: "Trade a clue")
def trade(game: Game, key: str, clue: Annotated[Evidence, Arg.among(tradable, "clue")]) -> Notice:
    """Trade a clue

    clue (Which clue do you tell them?): They may pass it on to a rival
    """
    bargain, _ = _own_bargain(game, key)
    return write(game, game.need(Agent, bargain.npc), clue.text)
