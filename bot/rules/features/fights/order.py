"""Changing who acts when: setting a place, delaying, readying, stepping back, and things."""

from typing import Annotated

from bot.rules.features.fights import cards, combatants, presses, tracker
from bot.rules.features.fights.fight import (
    MOST_COMBATANTS,
    MOST_ROUNDS,
    Combatant,
    Fight,
    Lapse,
    Thing,
    actors,
    current,
    of,
    running,
)
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Form, Notice, Option, Question, Reply
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import count, plain, series

__all__ = ["show"]
LONGEST_TRIGGER = 100
LONGEST_THING = 40
MOST_THINGS = 10


def entries(game: Game) -> list[str]:
    fight = current(game)
    things = [each.name for each in fight.things] if fight and game.is_gm else []
    return [*things, *combatants.suggestions(game)]


def _yet_to_act(game: Game) -> list[str]:
    waiting = (each.agent_id for each in running(game).combatants if each.turn == "waiting")
    return [tracker.public_name(game, game.need(Agent, each)) for each in waiting]


Entries = Annotated[str, Arg(suggest=entries, several=True)]
Rounds = Annotated[int, Arg.between(1, MOST_ROUNDS)]
Trigger = Annotated[str, Arg.confided(LONGEST_TRIGGER, one_line=True)]


@move("fight order", by="gm", needs=running)
def set_position(
    game: Game, agent: Entries, position: Annotated[int, Arg.between(1, MOST_COMBATANTS)]
) -> Notice:
    """Move someone to another place in the order

    agent: A codename, a group or a thing
    position: 1 is first
    """
    # A group moves as one. Nobody gains or loses a turn in this round.
    fight = running(game)
    thing = next((each for each in fight.things if fold(each.name) == fold(agent)), None)
    moving = [] if thing else _places(fight, combatants.named(game, agent))
    rest = [each for each in fight.combatants if each not in moving]
    ahead_of = fight.group_of(rest[position - 1])[0] if position <= len(rest) else None
    if thing:
        left = fight.rounds_left(thing.lapse)
        thing.lapse.before = ahead_of.agent_id if ahead_of else ""
        if left and thing.lapse.round:
            thing.lapse.round += left - (fight.rounds_left(thing.lapse) or 0)
    else:
        of(game).move(game, moving, ahead_of)
    of(game).redraw(game, public=not (thing and thing.secret))
    name = plain(thing.name) if thing else _names(game, moving)
    where = f"before {game.name_of(ahead_of.agent_id)}" if ahead_of else "last"
    return Notice(f"Now {where} in the order: {name}.")


@move("fight delay", needs=running)
def delay(game: Game, after: Annotated[str, Arg(suggest=_yet_to_act)] = "") -> Notice:
    """Take your turn later in the round, and keep that place

    after: Whom you wait for; everyone if you leave it out
    """
    fight, places = running(game), _acting(game)
    waiting = [each for each in fight.combatants if each.turn == "waiting"]
    if not waiting:
        raise Refusal("Nobody is left to wait for in this round. **Ready** holds an action.")
    leader = fight.place_of(tracker.find_target(game, after).id) if after else waiting[-1]
    if leader not in waiting or leader is None:
        raise Refusal("Name someone who has yet to act in this round.")
    last = of(game).sharing_a_turn(fight, leader)[-1]
    behind = fight.combatants[fight.combatants.index(last) + 1 :]
    of(game).move(game, places, next((each for each in behind if each not in places), None))
    name = tracker.public_name(game, game.need(Agent, last.agent_id))
    reply = Notice(f"{_names(game, places)} will act after {name}.")
    of(game).postpone(game, places)
    return reply


@move("fight ready", needs=running)
def ready(game: Game, trigger: Trigger) -> Notice:
    """End your turn, and hold an action until something happens

    trigger: What you wait for; only the GM reads it
    """
    places = _acting(game)
    for place in places:
        place.readied = trigger
    reply = Notice(
        f"Waiting for: {plain(trigger)}\nWhen it happens, press **Act now**.",
        f"{_names(game, places)}: ready",
        controls=[Button("Act now", cards.ACT_NOW.of(), "success")],
    )
    of(game).finish_turn(game, [game.need(Agent, each.agent_id) for each in places])
    return reply


@move("fight now", call=cards.ACT_NOW, needs=running)
def act_now(game: Game) -> Notice:
    """Take the action that you hold, ahead of whoever is acting

    acting_as: GM: who acts, such as an NPC who lies in wait
    """
    fight = running(game)
    if not fight.round:
        raise Refusal("The fight has not begun.")
    able = [each.agent_id for each in fight.combatants if each.readied] + fight.lurkers
    game.turn_to(able)
    if game.agent is None:
        npcs = [npc for each in able if (npc := game.need(Agent, each)).is_npc]
        by_group = {combatants.group_name(game, npc) or npc.id: npc for npc in npcs[::-1]}
        leaders = list(by_group.values())[::-1][:MOST_OPTIONS]
        if leaders[1:]:
            offered = [Button(n.codename, cards.ACT_NOW.of(), "primary", n.id) for n in leaders]
            return Notice(title="Who acts now?", controls=offered)
        game.agent = leaders[0] if leaders else None
    if game.agent is None or game.me.id not in able:
        raise Refusal("No action is held. **Ready** holds one, in your own turn.")
    places = spring(game, game.me)
    if places[1:]:
        game.agent = None  # the buttons are the whole group's
    names = _names(game, places)
    return Notice(title=f"Now acting: {names}", controls=cards.turn_controls(game, fight))


def spring(game: Game, agent: Agent) -> list[Combatant]:
    """The turn of a lurker, or of someone who is ready, begins at once."""
    fight, group = running(game), combatants.group_name(game, agent)
    if agent.id in fight.lurkers:
        hiding = [game.need(Agent, each) for each in fight.lurkers]
        agents = [
            e for e in hiding if e is agent or (group and combatants.group_name(game, e) == group)
        ]
        of(game).enter(game, agents, lurking=False, at_once=True)
        return _places(fight, agents)
    places = [each for each in _places(fight, [agent]) if each.readied]
    of(game).interrupt(game, places)
    return places


@move("fight back", by="gm", needs=running)
def step_back(game: Game) -> Notice:
    """Give the turn back to whoever had it last"""
    fight = running(game)
    done = [each for each in fight.combatants if each.turn == "done"]
    if not done and fight.round < 2:
        raise Refusal("This is the first turn of the fight.")
    sharing = of(game).sharing_a_turn(fight, (done or fight.combatants)[-1])
    for place in fight.combatants:
        if place.turn == "acting" and not (done and place in sharing):
            place.turn, place.resumes = "waiting", True
        if not done:
            place.turn = "done"
    fight.round -= not done
    of(game).resume(game, sharing)
    return Notice(f"Back to {_names(game, sharing)}, in round {fight.round}.")


@move("fight thing", by="gm", needs=running)
def add_thing(
    game: Game,
    name: Annotated[str, Arg.line(LONGEST_THING)],
    rounds: Rounds | None = None,
    secret: bool = False,
) -> Notice:
    """Put a thing in the order, such as a bomb's timer

    name: What it is
    rounds: Until its time is up
    secret: Show it only on your tracker
    """
    fight = running(game)
    if not fold(name) or game.named(name):
        raise Refusal("Give it a name of its own, with a letter or a digit.")
    replaced = [each for each in fight.things if fold(each.name) == fold(name)]
    fight.things = [each for each in fight.things if each not in replaced]
    if len(fight.things) >= MOST_THINGS:
        raise Refusal(f"A fight holds {MOST_THINGS} things at most. `/fight clear` removes one.")
    lapse: Lapse = fight.lapse_in(rounds)
    fight.things.append(Thing(name=name, lapse=lapse, secret=secret))
    of(game).redraw(game, public=not secret or any(not each.secret for each in replaced))
    ends = f" I will tell you when its time is up, in {count(rounds, 'round')}." if rounds else ""
    return Notice(f"**{plain(name)}** is on {'your' if secret else 'the'} tracker.{ends}")


@move("fight show", call=cards.SHOW, acting_as=False, needs=running)
def show(game: Game) -> Notice:
    """Bring up the tracker and its buttons"""
    if game.is_gm and game.agent is None:
        of(game).repost(game)
        game.skip_log()
    is_gms = game.is_gm and (game.agent is None or game.agent.is_npc)
    return cards.card(game, running(game), for_gms=is_gms)


def _places(fight: Fight, agents: list[Agent]) -> list[Combatant]:
    """In their order, each with their group."""
    found = [place for agent in agents if (place := fight.place_of(agent.id))]
    if not found:
        raise Refusal(f"{series(agent.codename for agent in agents)}: not in the order.")
    return [each for each in fight.combatants if any(each in fight.group_of(e) for e in found)]


def _acting(game: Game) -> list[Combatant]:
    fight, agents = running(game), actors(game)
    of(game).require_turn(game, agents[0])
    return [each for each in _places(fight, agents) if each.turn == "acting"]


def _names(game: Game, places: list[Combatant]) -> str:
    return game.names_of(each.agent_id for each in places)


@button(cards.DELAY)
def _press_delay(game: Game, moment: str) -> Reply:
    fight = presses.at_moment(game, moment)
    _acting(game)
    waiting = [each for each in fight.combatants if each.turn == "waiting"]
    lasts = [each for each in waiting if of(game).sharing_a_turn(fight, each)[-1] is each]
    if not lasts[1:]:
        return delay(game)
    names = [tracker.public_name(game, game.need(Agent, each.agent_id)) for each in lasts]
    options = [Option(name, name, chosen=name == names[0]) for name in names]
    return Form("Delay", [Question("after", "Act after", options=options)], _delayed.of(moment))


@button("tracker.delayed")
def _delayed(game: Game, moment: str) -> Notice:
    presses.at_moment(game, moment)
    return delay(game, game.filled.text("after"))


@button(cards.READY)
def _press_ready(game: Game, moment: str) -> Form:
    presses.at_moment(game, moment)
    _acting(game)
    hint = "This ends your turn." + game.with_gm("Only the GM reads it.")
    question = Question("trigger", "What do you wait for?", hint, limit=LONGEST_TRIGGER)
    return Form("Ready an action", [question], _readied.of(moment))


@button("tracker.readied")
def _readied(game: Game, moment: str) -> Notice:
    presses.at_moment(game, moment)
    return ready(game, game.filled.text("trigger"))


@button(cards.STEP_BACK)
def _press_step_back(game: Game, moment: str) -> Notice:
    game.require_gm("step back")
    presses.at_moment(game, moment)
    return step_back(game)
