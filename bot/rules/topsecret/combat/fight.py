"""The Administrator's hand on a fight."""

from collections.abc import Sequence
from typing import Literal

from bot.api import Agent, Game, Notice, Refusal, board, combatants, effects, series, tracker
from bot.rules.topsecret.combat import conditions, ranges
from bot.rules.topsecret.combat.firefight import TRACKER
from bot.rules.topsecret.combat.stance import in_fight, stance_of
from bot.rules.topsecret.sheet import AgentSheet, sheet_of


def start(game: Game, codenames: str | None, name: str | None, *, far: bool) -> Notice:
    game.require_gm("start a fight")
    if codenames:
        return start_with(game, combatants.named(game, codenames), name or "", far=far)
    in_sight = [
        a for a in game.roster() if a.is_npc and not a.hidden and TRACKER.can_fight(game, a)
    ]
    cast = [npc for npc in in_sight if not sheet_of(game, npc).offstage]
    earlier = series(npc.codename for npc in in_sight if npc not in cast)
    if earlier and not cast and len(team(game)) < 2:
        raise Refusal(f"This scene has no NPCs. For {earlier}, name everyone in `agents`.")
    reply = start_with(game, [*team(game), *cast], name or "", far=far)
    return Notice(reply.text + (earlier and f"\nLeft out, as not of this scene: {earlier}."))


def team(game: Game) -> list[Agent]:
    return [agent for agent in game.roster() if not agent.is_npc and TRACKER.can_fight(game, agent)]


def start_with(
    game: Game, agents: Sequence[Agent], name: str, *, far: bool = False, default: str = "Combat"
) -> Notice:
    if len(agents) < 2:
        raise Refusal("A fight needs two. Bring in an NPC with `/topsecret npc`.")
    TRACKER.open(game, name, default=default)
    TRACKER.enter(game, agents)
    for agent in [agent for agent in agents if agent.is_npc] or agents:
        ranges.stand_off(game, agent, far=far)
    TRACKER.begin(game)
    game.skip_log()
    where = "The tracker is at the table. Yours, with the NPCs' figures, is in the GM channel."
    return Notice(where + _lying_in_wait(game, agents))


def add(game: Game, codenames: str, *, far: bool) -> Notice:
    game.require_gm("add to a fight")
    agents = combatants.named(game, codenames)
    if present := [agent.codename for agent in agents if in_fight(game, agent)]:
        raise Refusal(f"Already in the fight: {series(present)}.")
    TRACKER.enter(
        game, agents, lurking=False if all(tracker.lurks(game, a) for a in agents) else None
    )
    for agent in agents if far else ():
        ranges.stand_off(game, agent)
    TRACKER.redraw(game, public=any(in_fight(game, agent) for agent in agents))
    names = series(agent.codename for agent in agents)
    return Notice(f"Now in the fight: {names}.{_lying_in_wait(game, agents)}")


def remove(game: Game, codename: str) -> Notice:
    agent = _combatant(game, codename)
    if in_fight(game, agent):
        game.announce(Notice(f"**{tracker.public_name(game, agent)}** is out of the fight."))
    TRACKER.drop(game, agent)
    return Notice(f"{agent.codename} is out of the fight.")


def position(
    game: Game,
    codename: str,
    cover: Literal["none", "light cover", "cover"] | None,
    far: bool | None,
    points: int | None,
) -> Notice:
    """On a map, cover and range are rulings, which hold until they move."""
    agent = _combatant(game, codename)
    stance, on_map = stance_of(game, agent), board.shown(game) is not None
    if cover is not None:
        effects.take(game, agent, conditions.COVER)
        stance.cover = "" if on_map or cover == "none" else cover
        stance.ruled_cover = cover if on_map else ""
    if far is not None and on_map:
        stance.ruled_range = "far" if far else "close"
    elif far is not None:
        ranges.stand_off(game, agent, far=far)
    if points is not None:
        stance.spent = sheet_of(game, agent).reflex - points
    TRACKER.redraw(game, public=in_fight(game, agent))
    return Notice(TRACKER.gm_line(game, agent), agent.codename)


def end(game: Game) -> Notice:
    game.require_gm("end a fight")
    TRACKER.end(game)
    return Notice("The fight is over.")


def follow_edits(game: Game) -> None:
    """A new Reflex die is a new place in the order. The table has no hint of an unlisted NPC."""
    if fight := tracker.current(game):
        for change in game.changes():
            if change.kind == AgentSheet.KIND and change.before and fight.place_of(change.id):
                agent = game.need(Agent, change.id)
                reflex = sheet_of(game, agent).reflex
                if reflex != AgentSheet.model_validate_json(change.before).reflex:
                    TRACKER.join(game, agent, reflex)
        if unmasked := [npc for e in fight.lurkers if not (npc := game.need(Agent, e)).hidden]:
            TRACKER.enter(game, unmasked)
    unlisted = {npc.id for npc in game.all(Agent, lambda a: a.is_npc) if not in_fight(game, npc)}
    edited = (each.id for each in game.changes() if each.kind != tracker.Fight.KIND)
    TRACKER.redraw_play(game, public=any(each not in unlisted for each in edited))


def _lying_in_wait(game: Game, agents: Sequence[Agent]) -> str:
    names = series(agent.codename for agent in agents if tracker.lurks(game, agent))
    return names and f"\nLying in wait, until you press **Act now** on your tracker: {names}."


def _combatant(game: Game, codename: str) -> Agent:
    game.require_gm("change a fight")
    agent = game.find_agent(codename)
    if not (tracker.running(game).place_of(agent.id) or tracker.lurks(game, agent)):
        raise Refusal(f"{agent.codename} is not in this fight.")
    return agent
