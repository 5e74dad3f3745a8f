"""The GM's briefing: what an agent knows, wants and hides."""

from bot.api import Agent, Form, Game, Notice, Question, Refusal, button, shorten
from bot.rules.crosses.sheet import (
    LONGEST_SECRET,
    SpySheet,
    active_sheet,
    managed_agent,
)
from bot.rules.crosses.views import files

_MOST_SECRETS = 500


def brief(
    game: Game,
    codename: str,
    knows: str | None = None,
    motive: str | None = None,
    sensitive: str | None = None,
) -> Form | Notice:
    """With none of the three, it asks for them in a form."""
    agent, sheet = managed_agent(game, codename)
    if not (knows or motive or sensitive):
        return ask(game, agent.id)
    return _write(game, agent, knows or sheet.knows, motive or sheet.motive, sensitive or "")


def questions(knows: str, motive: str, sensitive: str = "") -> list[Question]:
    hint = "One on each line. A hack may bring these out."
    return [
        Question("knows", "What they know", "", knows, required=False, long=True),
        Question("motive", "Their ulterior motive", "", motive, required=False, long=True),
        Question("sensitive", "Add to their sensitive file", hint, sensitive, False, long=True),
    ]


@button("crosses.brief")
def ask(game: Game, agent_id: str) -> Form:
    game.require_gm()
    agent = game.need(Agent, agent_id)
    sheet = active_sheet(game, agent)
    asked = questions(sheet.knows, sheet.motive)
    return Form(f"Briefing for {agent.codename}", asked, _save.of(agent_id))


@button("crosses.save-brief")
def _save(game: Game, agent_id: str) -> Notice:
    game.require_gm()
    agent, text = game.need(Agent, agent_id), game.filled.text
    return _write(game, agent, text("knows"), text("motive"), text("sensitive"))


def _write(game: Game, agent: Agent, knows: str, motive: str, sensitive: str) -> Notice:
    sheet = active_sheet(game, agent)
    secrets = [secret for secret in map(game.sign, sensitive.splitlines()) if secret]
    if secrets and len(sheet.sensitive) + len(secrets) > _MOST_SECRETS:
        raise Refusal(f"A briefing fills a sensitive file to {_MOST_SECRETS} entries at most.")
    send(game, agent, game.sign(knows, sheet.knows), game.sign(motive, sheet.motive), secrets)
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
    sheet.sensitive.append(shorten(secret, LONGEST_SECRET))
