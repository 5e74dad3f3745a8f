"""Missions with nothing prepared: a dealt briefing, and a goal for the time that the table has."""

from dataclasses import replace
from typing import Annotated

from bot.api import Arg, Button, Call, Game, Item, Notice, Refusal, count, move, quote, screen
from bot.api import shown
from bot.rules.danger import buttons, deck, missions
from bot.rules.danger.deck import Briefing, Deck, Discards
from bot.rules.danger.models import Mission
from bot.rules.danger.tables import DangerSettings

Seed = Annotated[str, Arg(24)]


def post(game: Game, goal: int, seed: str = "") -> None:
    dealt = _dealt(game, seed or deck.new_seed(game))
    deck.discard(game, dealt.parts)
    missions.current_or_next(game).parts = dealt.parts
    missions.put(game, dealt.title, dealt.text, goal)


def post_if_needed(game: Game) -> None:
    """Where the bot runs the game, the first agent need not wait for the founder."""
    if game.campaign.run_by_bot and not game.one(Mission).briefing:
        post(game, game.one(DangerSettings).goal)


def _dealt(game: Game, seed: str) -> Briefing:
    return deck.deal(seed, game.one(Discards).recent)


def _check_unbriefed(game: Game) -> None:
    if not missions.is_unbriefed(game):
        raise Refusal(f"{game.one(Mission).heading} is under way. Finish it first.")


@move(
    buttons.DEAL.call,
    by="lead",
    needs=_check_unbriefed,
    label=buttons.DEAL.label,
    style="primary",
    rank=11,
)
def offer(game: Game) -> Notice:
    """Deal a mission"""
    game.skip_log()
    return _preview.rule(game, deck.new_seed(game))


@move("danger.dealt", by="lead", needs=_check_unbriefed, when=lambda _: False)
def _preview(game: Game, seed: Seed) -> Notice:
    """Read a dealt mission"""
    dealt = _dealt(game, seed)
    lengths = [
        Item(name, f"a goal of {goal}", [Button(name, _accepting(game, seed, name), "primary")])
        for name, goal in Deck.shipped().lengths.items()
    ]
    text = f"{quote(dealt.text)}\n\n**How long do you want to play?** Choosing posts it."
    another = replace(buttons.DEAL, label="Deal another", style="secondary")
    return screen(_preview.of(seed), dealt.title, text, lengths, [another])


def _accepting(game: Game, seed: str, length: str) -> Call:
    return shown.bind(_accept.of(seed, length), Notice(_dealt(game, seed).text))


@move("danger.accept", by="lead", needs=_check_unbriefed, when=lambda _: False)
def _accept(game: Game, seed: Seed, goal: missions.Length) -> Notice:
    """Post a dealt mission"""
    shown.check(game, _preview.rule(game, seed), Notice(_dealt(game, seed).text))
    post(game, goal, seed)
    return replace(_posted(game), controls=[buttons.SCORE], in_place=True)


def length_buttons() -> list[Button]:
    return [Button(name, set_length.of(name)) for name in Deck.shipped().lengths]


@move("danger.length", by="lead", when=lambda game: game.campaign.run_by_bot)
def set_length(game: Game, goal: missions.Length) -> Notice:
    """Choose how long the mission lasts

    goal (How long do you want to play?): It sets the goal
    """
    mission = game.one(Mission)
    if missions.is_unbriefed(game):
        post(game, goal)
    elif mission.phase == "overdrive":
        raise Refusal("The mission has its winner, so it is too late to change its length.")
    else:
        missions.put(game, mission.title, mission.briefing, goal, mission.signature_points)
    return _posted(game)


def _posted(game: Game) -> Notice:
    mission = game.one(Mission)
    goal = count(mission.target(game), "mission point")
    return Notice(f"**{mission.heading}** is at the table. It ends at {goal}.")
