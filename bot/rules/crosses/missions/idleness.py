"""A player with no work waits for the GM, so that is on the GM's desk."""

from bot.api import GM, Agent, Button, Form, Game, Notice, Wait, button
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Duty, Mission
from bot.rules.crosses.scenario import dealing, drafts
from bot.rules.crosses.sheet import SpySheet


def waits(game: Game) -> list[Wait]:
    busy = {mission.holder for mission in game.peek(Mission) if mission.stage != "review"}
    sheets = {sheet.id: sheet for sheet in game.peek(SpySheet) if sheet.approved}
    return [
        _wait(game, agent, sheets[agent.id])
        for agent in game.peek(Agent)
        if agent.in_play and agent.id in sheets
        if not (agent.is_npc or agent.away or agent.id in busy)
        if _is_on_call(game, sheets[agent.id])
    ]


def _is_on_call(game: Game, sheet: SpySheet) -> bool:
    """Until the GM has begun a story, nobody expects a mission."""
    if duty := game.peek_at(Duty, sheet.id):
        return duty.on_call
    return drafts.has_briefed(game, sheet) or dealing.has_begun(game)


def _wait(game: Game, agent: Agent, sheet: SpySheet) -> Wait:
    is_briefed = drafts.has_briefed(game, sheet)
    controls = [
        *dealing.work_for(game, agent, is_briefed=is_briefed),
        Button("Write a mission", _write.of(agent.id), "primary"),
        *([] if is_briefed else [Button("Brief", briefing.ask.of(agent.id))]),
        Button("No work for now", _rest.of(agent.id)),
    ]
    text = f"{agent.codename} has no work on offer{'' if is_briefed else ', and no briefing'}."
    return Wait(f"idle-{agent.id}", [GM], f"{agent.codename} needs a mission", controls, text=text)


@button("crosses.write-mission")
def _write(game: Game, agent_id: str) -> Form:
    game.require_gm()
    return Form(f"A mission for {game.name_of(agent_id)}", offers.QUESTIONS, _assign.of(agent_id))


@button("crosses.assign")
def _assign(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    text = game.filled.text
    return offers.assign(
        game,
        game.name_of(agent_id),
        text("question"),
        text("reward"),
        answer=text("answer"),
        time=text("time"),
        target=text("target"),
    )


@button("crosses.rest")
def _rest(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    name = game.name_of(agent_id)
    game.add(game.get(Duty, agent_id) or Duty(id=agent_id)).on_call = False
    game.skip_log()
    return Notice(f"{name} stays off the desk until you next offer them a mission.")
