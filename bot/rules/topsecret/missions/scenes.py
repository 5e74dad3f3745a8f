"""Starting a scene or a mission: a ready one, one that is dealt, or the Administrator's own."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from bot.api import ONLY, Arg, Button, Game, Menu, Notice, Refusal, Roll, fold, missions, move, pick
from bot.api import Dice, prompts, shown, step, tracker
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.missions import dealing
from bot.rules.topsecret.missions.director import PLAY_ON
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.tables import Mission, Part, TopSecretTables

SOLO_STARTS = {
    "A scene": "about 15 minutes",
    "A mission": "three parts, in about an hour",
    "A dealt scene": "put together from parts, and never quite the same",
}
Kind = Literal["scene", "mission"]


def _on_shelf(kind: str) -> Arg:
    return Arg(suggest=lambda game: [each.name for each in missions.shelf(game, kind)])


SceneName = Annotated[missions.Title, _on_shelf("scene")]
MissionName = Annotated[missions.Title, _on_shelf("mission")]
_starts = partial(
    move,
    by="lead",
    when=lambda game: game.is_gm and not (game.get(Operation, ONLY) or tracker.current(game)),
    asks=("~name", "briefing", "heal"),
)


@_starts("topsecret scene", label="Your own scene", rank=26)
def start_scene(
    game: Game, name: SceneName = "", briefing: missions.Prose = "", heal: bool = True
) -> Notice:
    """Start a short scene, with fresh Fortune

    name: A ready scene, or any name for your own
    briefing: What the table is told
    heal: Restore hit points too (yes unless you say no)
    """
    return _start(game, "scene", name, briefing, heal)


@_starts("topsecret mission", label="Your own mission", rank=27)
def start_mission(
    game: Game, name: MissionName = "", briefing: missions.Prose = "", heal: bool = True
) -> Notice:
    """Start a mission, with one Fortune for the whole of it

    name: A ready mission, or any name for your own
    briefing: What the table is told
    heal: Restore hit points too (yes unless you say no)
    """
    return _start(game, "mission", name, briefing, heal)


@move("topsecret drafts", by="gm", when=lambda g: not tracker.current(g), label="Drafts", rank=28)
def drafts(game: Game) -> Notice:
    """Write scenes and missions of your own, with their cast, checks, map and endings"""
    return missions.show_drafts(game)


def _start(game: Game, kind: Kind, name: str, briefing: str, heal: bool) -> Notice:
    if not name:
        if briefing:
            raise Refusal(f"Give your {kind} a `name` too.")
        if game.is_gm and (running := game.get(Operation, ONLY)):
            return missions.card(game, running)
        own = f", or give a `name` and a `briefing` for a {kind} of your own" * game.is_gm
        controls: list[Button | Menu] = [*missions.menus(game), deal_button(game, kind)]
        return Notice(f"Choose one{own}.", f"Start a {kind}", controls=controls)
    shelf = missions.shelf(game, kind)
    name = name if game.is_gm else pick(name, (each.name for each in shelf), kind)
    card = next((each for each in shelf if fold(each.name) == fold(name)), None)
    mission = card or Mission(name=name, parts=[Part(name=name)])
    mission = mission.model_copy(update={"briefing": briefing or mission.briefing})
    operation = missions.begin(game, mission, kind, heals=heal)
    if card:
        return missions.begun(game, operation)
    whose = f"**{operation.title}** has begun as a {kind} of your own."
    return Notice(f"{whose} Your card is in the GM channel.")


def deal_button(game: Game, kind: Kind) -> Button:
    return Button(f"Deal a new {kind}", shown.bind(_deal.of(kind), missions.under_way(game)))


@move("topsecret.deal", by="lead")
def _deal(game: Game, kind: Kind) -> Notice:
    """Deal a scene or a mission"""
    return missions.start_once(game, _dealt(game, game.dice.roll, kind), kind)


@move(PLAY_ON, by="agent", when=lambda g: g.campaign.run_by_bot and not g.get(Operation, ONLY))
def play_on(game: Game, kind: Kind) -> Notice:
    """Play one that this table has not seen"""
    if not game.campaign.run_by_bot:
        raise Refusal("The Administrator starts the next one.")
    if running := game.get(Operation, ONLY):
        raise Refusal(f"{running.title} is under way. `/play` shows what you can do.")
    return missions.begun(game, missions.begin(game, _unseen(game, game.dice.roll, kind), kind))


def start_solo(game: Game, choice: str, seed: str) -> Notice:
    roll = (Dice(seed, 0) if seed else game.dice).roll
    kind: Kind = "mission" if choice == "A mission" else "scene"
    mission = (_dealt if choice == "A dealt scene" else _unseen)(game, roll, kind)
    ready = creation.free(game)
    creation.become(game, chosen := ready[roll(len(ready)) - 1])
    missions.begin(game, mission, kind)
    return creation.introduction(game, chosen)


@step(creation.READIED)
def _with_the_first_choice(game: Game) -> Notice | None:
    """Where the bot runs the game, the first agent to be ready starts the first scene."""
    is_new = not (game.get(Operation, ONLY) or game.first(missions.Report))
    if game.campaign.run_by_bot and is_new and game.campaign.status == "running":
        missions.begin(game, _unseen(game, game.dice.roll, "scene"), "scene")
    for prompt in missions.admit(game, game.me):
        controls = [*prompts.buttons(prompt), *prompt.notice.controls]
        return replace(prompt.notice, controls=controls, in_place=True)
    return None


def _unseen(game: Game, roll: Roll, kind: Kind) -> Mission:
    seen = {fold(report.name) for report in game.all(missions.Report)}
    fresh = [each for each in missions.shelf(game, kind) if fold(each.name) not in seen]
    return fresh[roll(len(fresh)) - 1] if fresh else _dealt(game, roll, kind)


def _dealt(game: Game, roll: Roll, kind: Kind) -> Mission:
    return dealing.deal(TopSecretTables.of(game), roll, kind)
