"""Putting effects on people and taking them off."""

from typing import Annotated, Literal

from bot.rules.features.fights import combatants, effects
from bot.rules.features.fights.effects import (
    LARGEST_MODIFIER,
    LONGEST_NAME,
    MOST_EFFECTS,
    Condition,
)
from bot.rules.features.fights.fight import current, of
from bot.rules.features.fights.order import Entries, Rounds
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, pick, written
from bot.rules.kernel.text import count, echo, one_line, plain, series, shorten

EVERY_ROLL = "rolls"


def suggestions(game: Game) -> list[tuple[str, str]]:
    """Each ready effect with what it does, and its name."""
    return [
        (f"{each.name}: {'; '.join(filter(None, (each.figures, each.about)))}", each.name)
        for each in of(game).conditions(game)
        if game.is_gm or each.own
    ]


def _placed(game: Game) -> list[str]:
    agents = game.roster() if game.is_gm else [game.me]
    placed = [each.name for agent in agents for each in effects.placed(game, agent)]
    states = [each for agent in agents if game.is_gm for each in of(game).states(game, agent)]
    return [*placed, *states]


@move("fight effect", acting_as=False, needs=of)
def apply(
    game: Game,
    targets: combatants.Several,
    name: Annotated[str, Arg(suggest=suggestions)],
    modifier: Annotated[int, Arg.between(-LARGEST_MODIFIER, LARGEST_MODIFIER)] | None = None,
    to: Literal["attack", "defense", "checks", "saves", "damage", "armor", "rolls"] | None = None,
    rounds: Rounds | None = None,
) -> Notice:
    """Put cover, armor, a condition or an effect of your own on someone

    targets: Codenames, a group, agents, NPCs or everyone
    name: A ready effect, or any name with a modifier
    modifier: Such as -2; a ready effect has its own
    to: What it modifies; every roll if you leave it out
    rounds: How long it lasts; until the fight ends if you leave it out
    """
    agents, condition = targets, _condition(game, name, modifier, to)
    if not (condition.own and modifier is None and agents == [game.agent]):
        game.require_gm("put that effect on anyone")
    for agent in agents:
        effects.put(game, agent, condition, rounds)
        if len(effects.placed(game, agent)) > MOST_EFFECTS:
            raise Refusal(f"{agent.codename} has {MOST_EFFECTS} effects, the most there can be.")
    does = condition.figures or plain(condition.about) or "a label, which changes no roll"
    length = f", for {count(rounds, 'round')}" if rounds else ""
    line = f"**{plain(condition.name)}**: {does}{length}."
    _tell(game, agents, line)
    for agent in agents:
        of(game).after_effect(game, agent)
    return Notice(line, _title(agents))


@move("fight clear", acting_as=False, needs=of)
def clear(game: Game, targets: Entries, name: Annotated[str, Arg(suggest=_placed)] = "") -> Notice:
    """Leave your cover or, as the GM, end any effect or take a thing off the tracker

    targets: Who has it, or the thing
    name: The effect; all of theirs if you leave it out
    """
    fight = current(game)
    things = [e for e in fight.things if fold(e.name) == fold(targets)] if fight else []
    if fight and things and game.is_gm:
        fight.things.remove(things[0])
        of(game).redraw(game, public=not things[0].secret)
        return Notice(f"{plain(things[0].name)} is off the tracker.")
    agents = combatants.named(game, targets)
    if agents != [game.agent]:
        game.require_gm("take an effect off anyone")
    states = {agent.id: of(game).states(game, agent) if game.is_gm else () for agent in agents}
    known = [effect.name for agent in agents for effect in effects.placed(game, agent)]
    known += [state for each in states.values() for state in each]
    if not known:
        raise Refusal(f"No effect was put on {_title(agents)}.")
    name = name and pick(name, known, "effect on them")
    taken = {agent.id: effects.take(game, agent, name) for agent in agents}
    if not all(effect.own for each in taken.values() for effect in each):
        game.require_gm("take that effect off")
    for agent in agents:
        ended = [state for state in states[agent.id] if not name or fold(state) == fold(name)]
        for state in ended:
            of(game).end_state(game, agent, state)
        if gone := dict.fromkeys([*(effect.name for effect in taken[agent.id]), *ended]):
            _tell(game, [agent], f"No longer {series(map(plain, gone))}.")
    return Notice(f"{plain(name) if name else 'Every effect'} has ended.", _title(agents))


def _condition(game: Game, name: str, modifier: int | None, to: str | None) -> Condition:
    known = effects.ready(game, name)
    if modifier is None and to:
        raise Refusal(f"Give the `modifier` that {echo(name)} adds to {to}, such as -2.")
    family = (each for each in of(game).conditions(game) if each.kind == fold(name))
    if modifier is None and (usual_one := known or next(family, None)):
        return usual_one  # a family's name, such as "cover", means its first
    shown = known.name if known else game.sign(one_line(written(name, "The name", LONGEST_NAME)))
    if not fold(shown):
        raise Refusal("An effect's name has a letter or a digit.")
    usual = [touch for touch in effects.TOUCHES if known and known.on(touch)]
    rolls = [touch for touch in of(game).rolled if touch in of(game).touches]
    if to and to != EVERY_ROLL:
        touched = [pick(to, of(game).touches, f"part of {game.rules.title}")]
    else:
        touched = [*(rolls if to or not usual else usual)]
    kept = {k: v for k, v in known or () if k not in effects.TOUCHES}
    kept |= {"only": {}} if to else {}
    figures = dict.fromkeys(touched, modifier or 0)
    return Condition.model_validate({**kept, "name": shown, **figures, "own": False})


def _title(agents: list[Agent]) -> str:
    return shorten(series(agent.codename for agent in agents), 200)


def _tell(game: Game, agents: list[Agent], line: str) -> None:
    """The tracker tells those who are on it."""
    fight = current(game)
    listed = [agent for agent in agents if fight and fight.place_of(agent.id)]
    for agent in agents:
        if not (agent in listed or agent.is_npc or agent is game.agent):
            game.tell(agent, Notice(line, f"An effect on {agent.codename}"))
    of(game).redraw(game, public=bool(listed))
