"""The GM's briefing: what an agent knows, wants and hides."""

from typing import Annotated

from bot.api import Agent, Arg, Game, Notice, Refusal, Reply, move, shorten
from bot.rules.crosses.sheet import LONGEST_SECRET, Managed, active_sheet, in_field, never
from bot.rules.crosses.views import files

_MOST_SECRETS = 500
Typed = Annotated[str, Arg.prose(1500)]
Text = Annotated[str, Arg.prose(LONGEST_SECRET)]  # a form takes more than a command


@move("handler brief", by="gm", when=in_field, label="New briefing", rank=14)
def brief(
    game: Game, agent: Managed, knows: Typed = "", motive: Typed = "", sensitive: Typed = ""
) -> Reply:
    """Write what an agent knows, wants and hides

    agent: Whom you brief; with nothing else, a form opens
    knows: What they know
    motive: Their ulterior motive
    sensitive: An entry to add to their sensitive file
    """
    if not (knows or motive or sensitive):
        return write.of(agent.id).run(game)
    sheet = active_sheet(game, agent)
    return write.rule(game, agent, knows or sheet.knows, motive or sheet.motive, sensitive)


@move(
    "crosses.brief",
    by="gm",
    when=never,
    title=lambda _, agent: f"Briefing for {agent.codename}",
    shows=lambda game, agent: active_sheet(game, agent).model_dump(include={"knows", "motive"}),
)
def write(
    game: Game, agent: Managed, knows: Text = "", motive: Text = "", sensitive: Text = ""
) -> Notice:
    """Brief an agent

    knows (What they know): For their eyes only
    motive (Their ulterior motive): A hack may bring it out
    sensitive (Add to their sensitive file): One on each line. A hack may bring these out.
    """
    secrets = [secret for secret in map(game.sign, sensitive.splitlines()) if secret]
    if secrets and len(active_sheet(game, agent).sensitive) + len(secrets) > _MOST_SECRETS:
        raise Refusal(f"A briefing fills a sensitive file to {_MOST_SECRETS} entries at most.")
    game.skip_log()
    return send(game, agent, knows, motive, secrets)


def send(game: Game, agent: Agent, knows: str, motive: str, secrets: list[str]) -> Notice:
    sheet = active_sheet(game, agent)
    sheet.knows, sheet.motive = knows, motive
    sheet.sensitive += [shorten(secret, LONGEST_SECRET) for secret in secrets]
    text = "For your eyes only. Whoever pries into your sensitive file has crossed you."
    game.tell(agent, Notice(text, "Your briefing", files.briefing(knows, motive, sheet.sensitive)))
    return Notice(f"{agent.codename} is briefed.")
