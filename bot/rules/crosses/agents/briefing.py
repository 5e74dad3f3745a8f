"""The GM's briefing: what an agent knows, wants and hides."""

from bot.rules.crosses.sheet import (
    LONGEST_SECRET,
    MOST_SECRETS,
    SpySheet,
    active_sheet,
    managed_agent,
)
from bot.rules.crosses.views import files
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice, Question
from bot.rules.kernel.text import shorten


def brief(game: Game, codename: str) -> Form:
    return ask(game, managed_agent(game, codename)[0].id)


@button("crosses.brief")
def ask(game: Game, agent_id: str) -> Form:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    sheet = active_sheet(game, agent)
    hint = "One on each line. A hack may bring these out."
    questions = [
        Question("knows", "What they know", "", sheet.knows, required=False, long=True),
        Question("motive", "Their ulterior motive", "", sheet.motive, required=False, long=True),
        Question("sensitive", "Add to their sensitive file", hint, required=False, long=True),
    ]
    return Form(f"Briefing for {agent.codename}", questions, _save.of(agent_id))


@button("crosses.save-brief")
def _save(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent, filled = game.need(Agent, agent_id), game.filled
    sheet, lines = active_sheet(game, agent), filled.text("sensitive").splitlines()
    secrets = [secret for secret in map(game.sign, lines) if secret]
    if len(sheet.sensitive) + len(secrets) > MOST_SECRETS:
        raise Refusal(f"A sensitive file holds {MOST_SECRETS} entries at most.")
    knows = game.sign(filled.text("knows"), was=sheet.knows)
    send(game, agent, knows, game.sign(filled.text("motive"), was=sheet.motive), secrets)
    game.skip_log()
    return Notice(f"{agent.codename} is briefed.")


def send(game: Game, agent: Agent, knows: str, motive: str, secrets: list[str]) -> None:
    sheet = active_sheet(game, agent)
    sheet.knows, sheet.motive = knows, motive
    for secret in secrets:
        add_secret(sheet, secret)
    text = "For your eyes only. Whoever pries into your sensitive file has crossed you."
    game.tell(agent, Notice(text, "Your briefing", files.briefing(sheet)))


def add_secret(sheet: SpySheet, secret: str) -> None:
    sheet.sensitive = [*sheet.sensitive, shorten(secret, LONGEST_SECRET)][-MOST_SECRETS:]
