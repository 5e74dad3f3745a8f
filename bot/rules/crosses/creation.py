"""Creating an agent and having it approved."""

from dataclasses import replace

from bot.rules.core import prompts
from bot.rules.core.calls import button, step
from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Entity
from bot.rules.core.errors import Refusal
from bot.rules.core.game import Game
from bot.rules.core.notices import Button, Notice
from bot.rules.core.reading import pick
from bot.rules.crosses.sheet import Items, Skills, SpySheet, whole_file
from bot.rules.crosses.tables import CrossesTables


class Application(Entity):
    """An agent's sheet while it waits for the GM."""

    KIND = "crosses-application"
    prompt_id: str


def create(game: Game, government: str, profession: str, numbers: tuple[int, ...]) -> Notice:
    """`numbers` has either number of the combat, mind, hack and theft pairs."""
    _check_unsubmitted(game)
    tables = CrossesTables.of(game)
    job = pick(profession, tables.professions, "profession")
    required = tables.professions[job]
    combat, mind, hack, theft = (min(number, 9 - number) for number in numbers)
    sheet = SpySheet(
        id=game.me.id,
        government=pick(government, tables.governments, "government"),
        profession=job,
        combat_pair=combat,
        mind_pair=mind,
        hack_pair=hack,
        theft_pair=theft,
        skills=Skills.model_validate(required.skills),
        items=Items.model_validate(dict.fromkeys(required.items, 1)),
    )
    game.add(sheet)
    return replace(whole_file(game.me, sheet), controls=[Button("Submit", submit.of(), "success")])


@button("crosses.submit")
def submit(game: Game) -> Notice:
    _check_unsubmitted(game)
    agent = game.me
    sheet = game.need(SpySheet, agent.id)
    request = replace(whole_file(agent, sheet), title=f"{agent.codename} asks for approval")
    prompt = prompts.ask_approval(
        game, request, _judge.of(agent.id, True), _judge.of(agent.id, False)
    )
    game.add(Application(id=agent.id, prompt_id=prompt.id))
    game.skip_log()
    return Notice("Your agent is with the GM. I will DM you their answer.", in_place=True)


def withdraw(game: Game, agent: Agent) -> None:
    if application := game.get(Application, agent.id):
        prompts.close(game, application.prompt_id, "Withdrawn.")
        game.remove(application)


@step("crosses.judge-agent")
def _judge(game: Game, agent_id: str, approved: bool) -> Notice:
    agent = game.need(Agent, agent_id)
    game.remove(game.need(Application, agent_id))
    game.need(SpySheet, agent_id).approved = approved
    if approved:
        text = "You are in the field. Write to others with `/mail`, and strike with `/spy attack`."
    else:
        text = "The GM wants changes. Ask them here, then run `/spy create` again."
    verdict = f"{agent.codename} is {'approved' if approved else 'not approved'}"
    game.tell(agent, Notice(text, title=verdict))
    game.skip_log()
    return Notice(f"{verdict}.")


def _check_unsubmitted(game: Game) -> None:
    if game.get(Application, game.me.id):
        raise Refusal("Your agent is already with the GM.")
    if game.one(SpySheet, game.me.id).approved:
        raise Refusal("Your agent is approved, and their pairs are fixed. `/sheet` shows them.")
