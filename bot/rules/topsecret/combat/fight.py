"""Top Secret on the shared tracker, and the Administrator's hand on a fight."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.features import tracker
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Menu, Notice
from bot.rules.kernel.text import series
from bot.rules.topsecret.combat import turns, wounds
from bot.rules.topsecret.combat.stance import in_fight, points_left, stance_of
from bot.rules.topsecret.models import Stance
from bot.rules.topsecret.rolls import tension
from bot.rules.topsecret.rolls.called import named_agents
from bot.rules.topsecret.sheet import players, sheet_of


class Firefight(tracker.Tracker):
    ties_act_together = True

    def line(self, game: Game, agent: Agent) -> str:
        if not agent.is_npc:
            return self.gm_line(game, agent)
        sheet = sheet_of(game, agent)
        health = "wounded" if sheet.hp < sheet.pulse else "unhurt"
        return " · ".join([health, *stance_of(game, agent).notes()])

    def gm_line(self, game: Game, agent: Agent) -> str:
        figures = [f"AP {points_left(game, agent)}", sheet_of(game, agent).condition()]
        return " · ".join([*figures, *stance_of(game, agent).notes()])

    def heading(self, game: Game) -> str:
        return tension.gauge(game)

    def controls(self, game: Game) -> Sequence[Button | Menu]:
        return turns.controls(game)

    def on_round(self, game: Game) -> None:
        for stance in game.all(Stance):
            stance.spent = 0

    def on_turn(self, game: Game, agent: Agent) -> None:
        stance_of(game, agent).gait = ""
        if agent.is_npc:  # a player is mentioned at the table
            turn = Notice(sheet_of(game, agent).condition(), f"Your turn, {agent.codename}")
            key = tracker.turn_key(tracker.running(game), agent.id)
            game.tell(agent, turns.panel(game, agent, turn), opens=key)

    def after_turn(self, game: Game) -> None:
        wounds.settle(game)

    def is_held(self, game: Game) -> bool:
        return wounds.anything_pending(game)

    def on_end(self, game: Game) -> None:
        for stance in game.all(Stance):
            game.remove(stance)
        wounds.settle(game)


TRACKER = Firefight("topsecret")


def start(game: Game, codenames: str | None, name: str | None, *, far: bool) -> Notice:
    game.require_gm("start a fight")
    if codenames:
        return start_with(game, named_agents(game, codenames), name or "", far=far)
    in_sight = [agent for agent in game.roster() if agent.is_npc and not agent.hidden]
    return start_with(game, [*players(game), *in_sight], name or "", far=far)


def start_with(
    game: Game, agents: Sequence[Agent], name: str, *, far: bool = False, default: str = "Combat"
) -> Notice:
    if len(agents) < 2:
        raise Refusal("A fight needs two. Bring in an NPC with `/topsecret npc`.")
    TRACKER.open(game, name, default=default)
    _enter(game, agents, far=False)
    for agent in [agent for agent in agents if agent.is_npc] or agents:
        stance_of(game, agent).far = far
    TRACKER.begin(game)
    game.skip_log()
    return Notice(
        "The tracker is at the table. Yours, with the NPCs' figures, is in the GM channel."
    )


def add(game: Game, codenames: str, *, far: bool) -> Notice:
    game.require_gm("add to a fight")
    agents = named_agents(game, codenames)
    if not agents:
        raise Refusal("Name who joins the fight.")
    if present := [agent.codename for agent in agents if in_fight(game, agent)]:
        raise Refusal(f"Already in the fight: {series(present)}.")
    _enter(game, agents, far=far)
    TRACKER.redraw(game)
    return Notice(f"Now in the fight: {series(agent.codename for agent in agents)}.")


def remove(game: Game, codename: str) -> Notice:
    agent = _combatant(game, codename)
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
    agent = _combatant(game, codename)
    stance = stance_of(game, agent)
    if cover is not None:
        stance.cover = "" if cover == "none" else cover
    if far is not None:
        stance.far = far
    if points is not None:
        stance.spent = sheet_of(game, agent).reflex - points
    TRACKER.redraw(game)
    return Notice(TRACKER.gm_line(game, agent), agent.codename)


def show(game: Game) -> Notice:
    """The Administrator brings the tracker down. A player gets a private look."""
    fight = tracker.running(game)
    if not game.is_gm:
        return TRACKER.card(game, fight)
    TRACKER.repost(game)
    game.skip_log()
    return Notice("The tracker is at the bottom of the table again.")


def end(game: Game) -> Notice:
    game.require_gm("end a fight")
    TRACKER.end(game)
    return Notice("The fight is over.")


def follow_edits(game: Game) -> None:
    if fight := tracker.current(game):
        for agent in [game.need(Agent, each.agent_id) for each in fight.combatants]:
            TRACKER.join(game, agent, sheet_of(game, agent).reflex)


def _enter(game: Game, agents: Sequence[Agent], *, far: bool) -> None:
    for agent in agents:
        sheet = sheet_of(game, agent)
        sheet.committed = True
        game.add(Stance(id=agent.id, far=far))
        TRACKER.join(game, agent, sheet.reflex)


def _combatant(game: Game, codename: str) -> Agent:
    game.require_gm("change a fight")
    agent = game.find_agent(codename)
    if not tracker.running(game).place_of(agent.id):
        raise Refusal(f"{agent.codename} is not in this fight.")
    return agent
