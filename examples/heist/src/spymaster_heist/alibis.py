"""A story that the GM approves saves its teller from one alarm."""

from typing import Annotated

from bot.api import Agent, Arg, Game, Notice, approvals, move, step, text

from spymaster_heist.sheet import LONGEST_ALIBI, Thief

Story = Annotated[str, Arg.prose(LONGEST_ALIBI)]


@move("heist alibi", by="agent", label="Offer an alibi")
def offer(game: Game, story: Story) -> Notice:
    """Offer the GM a story that saves you from one alarm

    story: Where you say you were
    """
    me = game.me
    request = Notice(text.quote(story), f"{me.codename} offers an alibi")
    approvals.ask(game, me, request, approve=_approve.of(me.id, story), reject=_reject.of(me.id))
    return Notice("The GM will judge your alibi.")


@step("heist.approve-alibi")
def _approve(game: Game, who: str, story: str) -> None:
    game.one(Thief, who).alibi = story
    game.tell(game.need(Agent, who), Notice(text.quote(story), "Your alibi will hold, once"))


@step("heist.reject-alibi")
def _reject(game: Game, who: str) -> None:
    game.tell(game.need(Agent, who), Notice("Try another with `/heist alibi`.", "Alibi rejected"))
