"""What legwork turns up. The GM words it, and it goes to the agent's DMs and casebook."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from bot.api import GM, Agent, Arg, Button, ById, Game, Notice, casebook, move, plain, quote
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.rolls.actions import Action

Legwork: TypeAlias = Literal["research", "stakeout", "canvass", "code-breaking"]


def tell(
    game: Game, agent: Agent, work: Legwork, found: str, subject: str, about: Sequence[str] = ()
) -> None:
    """`found` is the GM's words, and `subject` what the agent was looking into."""
    title = f"Your {work}"
    text = f"{quote(found)}\n-# It is in your `/casebook`."
    game.tell(agent, Notice(text, title), sender=GM)
    casebook.learn(game, agent, subject or title, quote(found), title, about)


def ask(game: Game, action: Action, work: Legwork, stakeout: Stakeout | None = None) -> None:
    """Nothing waits for the answer: a wait would tell a player that a secret roll went well."""
    agent = game.need(Agent, action.owner)
    if not (agent.is_npc or game.campaign.run_by_bot):
        call = report.of(agent.id, work, stakeout.target if stakeout else None)
        notice = Notice(
            f"{agent.codename} has found something out. Say what, and it goes in their casebook.",
            action.title,
            controls=[Button("Tell them what", call, "primary")],
        )
        game.tell_gms(notice, needs_them=True)


@move("spycraft.finding", by="gm", when=lambda _: False, private=True, asks=("found",))
def report(
    game: Game,
    agent: ById,
    work: Legwork,
    target: str = "",
    found: Annotated[str, Arg.confided(2000)] = "",
) -> Notice:
    """Tell them what they found

    found (What they learn): Only they read it
    """
    if not found:
        return Notice("Nothing was sent.")
    stakeout = game.get(Stakeout, f"{agent.id}:{target}") if target else None
    watched = [stakeout.watched(game)] if stakeout else []
    tell(game, agent, work, found, "".join(f"Watching {each}" for each in watched), watched)
    game.skip_log()
    return Notice(f"{plain(agent.codename)} has it, by DM and in their casebook.")
