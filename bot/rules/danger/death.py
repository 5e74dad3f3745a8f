"""An agent's death, and their successor."""

from typing import Annotated

from bot.api import Agent, Arg, Button, Game, Notice, Refusal, characters, count, move, roster
from bot.rules.danger import buttons
from bot.rules.danger.models import Beat, Mission, Succession, remember
from bot.rules.danger.sheet import DangerSheet, built_agents, glance, in_play


def mourn(game: Game, agent: Agent) -> None:
    sheet = game.one(DangerSheet, agent.id)
    if agent.hidden or not sheet.agency:
        return
    sheet.replaced = False
    if not game.one(Mission).over:
        remember(game, Beat(kind="death", who=agent.id))
    if not agent.is_npc:
        points = count(sheet.bequest, "mission point")
        text = f"Your next agent starts with {points}: half of {sheet.mission_points}."
        card = game.add(Succession(id=agent.id, card=game.new_id())).card
        notice = Notice(text, _title(agent), controls=[buttons.SUCCESSOR], card=card)
        # A winner is told by the wait for their successor.
        game.tell(agent, notice, sounds=not game.one(Mission).privileged(agent.id))


def heir_of(game: Game, dead: Agent) -> Agent | None:
    """Whom their player named, or else brought in after the death: never a fellow character."""
    succession = game.peek_at(Succession, dead.id)
    named = succession and game.peek_at(Agent, succession.heir)
    if named and (named.in_play or glance(game, named.id).agency):
        return named
    since, taken = (succession or dead).order, {each.heir for each in game.peek(Succession)}
    newcomers = (
        agent
        for agent in game.peek(Agent)
        if agent.user_id == dead.user_id and agent.in_play and not agent.is_npc
        if agent.order > since and agent.id not in taken and not glance(game, agent.id).agency
    )
    return next(newcomers, None)


def unreplaced(game: Game) -> list[str]:
    """This person's dead, for whom they may still bring in a successor."""
    dead = (agent for agent in game.own if game.peek_at(Succession, agent.id))
    return [agent.id for agent in dead if not (agent.in_play or heir_of(game, agent))]


def _form_title(game: Game) -> str:
    """The form is for whichever of this person's characters is dead, and opens for no other."""
    game.turn_to(unreplaced(game))
    _the_dead(game)
    return "Your next agent"


def _the_dead(game: Game) -> Agent:
    dead = game.agent
    if dead is None or dead.is_npc:
        raise Refusal("Only a player's agent has a successor. The GM makes NPCs with `/gm npc`.")
    characters.check_room(game, dead.user_id)
    if dead.in_play:
        raise Refusal(f"{dead.codename} is alive, and needs no successor.")
    if heir := heir_of(game, dead):
        raise Refusal(f"{dead.codename} already has a successor: {heir.codename}.")
    return dead


@move(
    buttons.SUCCESSOR.call,
    label="New agent",
    style="primary",
    rank=5,
    when=_the_dead,
    title=_form_title,
)
def succeed(game: Game, codename: Annotated[str, Arg(roster.LONGEST_CODENAME)]) -> Notice:
    """Bring in a dead agent's successor

    codename (Their codename): What the table calls them
    """
    dead = _the_dead(game)
    game.agent = roster.add_successor(game, dead, codename)
    game.one(Succession, dead.id).heir = game.agent.id
    return game.rules.first_step(game, game.agent)


def inherit(game: Game, agent: Agent, sheet: DangerSheet) -> str:
    """Before their first build, whether they came by the successor's button or by joining."""
    estates = [
        (dead, estate)
        for dead, estate in built_agents(game)
        if (dead.status == "dead" or dead.died) and heir_of(game, dead) is agent
    ]
    if sheet.agency or not estates:
        return ""
    dead, estate = min(estates, key=lambda each: each[1].replaced)
    succession, mission = game.one(Succession, dead.id), game.one(Mission)
    succession.heir = agent.id
    _amend(game, succession, f"{agent.codename} has taken over.")
    if estate.replaced:
        return ""
    sheet.mission_points = estate.bequest
    estate.mission_points, estate.replaced = 0, True
    if mission.privileged(dead.id):
        mission.winner = agent.id
    points = count(sheet.mission_points, "mission point")
    return f"Takes over from {dead.codename}, with {points}.\n"


def forfeit(game: Game, sheet: DangerSheet) -> None:
    """A new mission leaves nothing to inherit."""
    if (succession := game.get(Succession, sheet.id)) and not sheet.replaced:
        text = "A new mission has begun, so your next agent starts with no mission points."
        _amend(game, succession, text, buttons.SUCCESSOR)
    sheet.replaced = True


def note_revivals(game: Game) -> None:
    for succession in game.all(Succession, lambda each: in_play(game, each.id)):
        _amend(game, succession, "The GM has brought them back.")
        game.remove(succession)


def _amend(game: Game, succession: Succession, text: str, *controls: Button) -> None:
    agent = game.need(Agent, succession.id)
    if succession.card:  # whoever died unbuilt was sent none
        notice = Notice(text, _title(agent), controls=controls, card=succession.card)
        game.tell(agent, notice, mirrored=False)


def _title(agent: Agent) -> str:
    return f"Your agent {agent.codename} is {'alive' if agent.in_play else 'dead'}"
