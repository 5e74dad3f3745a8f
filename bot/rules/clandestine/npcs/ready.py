"""Characters whose dice can play: a newcomer's, and ready ones for players and NPCs."""

from typing import Annotated

from bot.api import Agent, Arg, Button, Game, Item, Notice, events, fold, move, on, pick, screen
from bot.api import step, tidy
from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.npcs.cast import Cast, Figures
from bot.rules.clandestine.rolls.dice import ForumDice
from bot.rules.clandestine.sheet import Character, sheet_of

_TRAITS = ("mortal", "supernatural", "assassin")
Name = Annotated[str, Arg.among(lambda _: list(Cast.shipped().characters), "ready character")]


@on(events.Joined)
def _give_starting_dice(game: Game, joined: events.Joined) -> None:
    """Not as the sheet's default, which is what characters from before had and must keep."""
    sheet_of(game, joined.agent.id).dice = Cast.shipped().starting_dice


@on(events.NewSeason)
def _start_afresh(game: Game, _: events.NewSeason) -> None:
    for agent in game.all(Agent, lambda a: a.in_play and not game.peek_at(Character, a.id)):
        sheet_of(game, agent.id).dice = Cast.shipped().starting_dice


def equip(game: Game, agent: Agent, figures: Figures) -> None:
    sheet = sheet_of(game, agent.id)
    figures.give_to(sheet)
    if agent.is_npc:
        sheet.temper = figures.temper
    if figures.assassin and not sheet.assassin:  # a suspension stands
        justice.rule_on_licence(game, agent.id, "register")


def _is_new(game: Game) -> bool:
    sheet = sheet_of(game, game.me.id)
    return not (sheet.xp or sheet.assassin)


@move("clandestine.ready", by="agent", when=_is_new, label="Ready characters", rank=19)
def offer(game: Game) -> Notice:
    """See the ready characters"""
    items = [
        Item(name, f"{each.about}\n-# {each}", [Button(f"Play the {name}", choose.of(name))])
        for name, each in Cast.shipped().characters.items()
    ]
    text = "You keep your codename. The Minister approves the dice, licence and purse in one go."
    return screen(offer.of(), f"Who is {game.me.codename}?", text, items)


@move("clandestine.choose-ready", by="agent", when=_is_new)
def choose(game: Game, name: Name) -> Notice:
    """Ask to be a ready character

    name: Which one
    """
    me, grant = game.me, _grant.of(game.me.id, name)
    if game.is_gm:
        return _grant(game, me.id, name)
    text = f"From {sheet_of(game, me.id).figures}, to **{Cast.shipped().characters[name]}**."
    request = Notice(text, f"{me.codename} asks to be the {name}")
    return requests.ask(game, me, requests.DICE, request, grant)


@step("clandestine.grant-ready")
def _grant(game: Game, agent_id: str, name: str) -> Notice:
    agent, ready = game.need(Agent, agent_id), Cast.shipped().characters[name]
    requests.withdraw(game, agent, requests.DICE)
    verdict = Notice(f"{ready.about}\n-# {ready}", f"{agent.codename} is the {name}")
    requests.answer(game, agent, verdict)
    equip(game, agent, ready)
    return verdict


def npc_roles(game: Game) -> list[str]:
    plain = ["mortal", "supernatural", "mortal assassin", "supernatural assassin"]
    return [*Cast.shipped().characters, *plain]


def ready_npc(game: Game, npc: Agent, role: str) -> str:
    """`role` is a ready character, or such as "supernatural assassin 2d50"."""
    sheet, cast = sheet_of(game, npc.id), Cast.shipped()
    if ready := next((e for name, e in cast.characters.items() if fold(name) == fold(role)), None):
        equip(game, npc, ready)
        return (
            f"{ready}. They answer for themselves, until you press **Take the wheel** in `/play`."
        )
    sheet.dice = cast.starting_dice
    for word in tidy(role).replace(",", " ").split():
        if dice := ForumDice.parse(word):
            sheet.dice = str(dice)
        elif (trait := pick(word, _TRAITS, "role")) != "mortal":
            setattr(sheet, trait, True)
    if sheet.assassin:
        justice.announce_licence(game, sheet)
    return f"{sheet.figures}{', a licensed assassin' if sheet.assassin else ''}."
