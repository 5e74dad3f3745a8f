"""Asking the GM for a verdict: one open request about a thing, until it is judged or withdrawn."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.kernel import prompts
from bot.rules.kernel.calls import Call, step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice, Option, Question, Reply
from bot.rules.kernel.prompts import Choice, Prompt
from bot.rules.kernel.reading import written
from bot.rules.kernel.text import quote

__all__ = ["WITHDRAWN", "ask", "pending", "withdraw"]
LONGEST_REASON = 900
WITHDRAWN = "Withdrawn."


def ask(
    game: Game,
    about: Entity,
    notice: Notice,
    *,
    approve: Call | None,
    reject: Call | None,
    more: Sequence[Choice] = (),
    role: str = "",
    asker: Agent | None = None,
    by_bot: Call | None = None,
) -> Prompt:
    """It replaces an open request about the same thing in the same role.

    The verdict's call does the rest, and tells whoever asked: by default, the agent who acts.
    The request closes when the thing is removed, or when its asker leaves play. With no GM, the
    bot runs `by_bot`, or else approves.
    """
    withdraw(game, about, role, "Replaced by a newer request.")
    choices = [
        *([Choice("Approve", approve, "success", verdict="approve")] if approve else []),
        *([Choice("Reject", reject, "danger", verdict="reject")] if reject else []),
        *more,
    ]
    asker, prompt_id = asker or game.agent, game.new_id()
    if asker and not asker.is_npc:
        choices.append(_with_a_reason(prompt_id, choices))
    game.skip_log()
    asked = Prompt(id=prompt_id, who=[GM], notice=notice, choices=choices, by_bot=by_bot)
    asked.about, asked.role = prompts.key_of(about), role
    asked.asker = asker.id if asker else ""
    return prompts.put(game, asked)


def pending(game: Game, about: Entity, role: str = "") -> Prompt | None:
    return next((each for each in prompts.about(game, about, role) if each.who == [GM]), None)


def withdraw(game: Game, about: Entity, role: str = "", note: str = WITHDRAWN) -> None:
    if request := pending(game, about, role):
        prompts.close(game, request.id, note)


def _with_a_reason(prompt_id: str, choices: Sequence[Choice]) -> Choice:
    verdicts = [
        Option(str(position), choice.label, chosen=choice.verdict == "reject")
        for position, choice in enumerate(choices)
        if not choice.questions
    ]
    questions = [
        Question("verdict", "Your verdict", options=verdicts),
        Question("reason", "Why?", "Only whoever asked reads it", long=True, limit=LONGEST_REASON),
    ]
    return Choice("With a reason", _explained.of(prompt_id), questions=questions, closes=False)


@step("approval.explained")
def _explained(game: Game, prompt_id: str) -> Reply:
    asker = game.need(Agent, game.need(Prompt, prompt_id).asker)
    reason = quote(game.confide(written(game.filled.text("reason"), "The reason", LONGEST_REASON)))
    reply = prompts.answer(game, prompt_id, game.filled.number("verdict", "The verdict"))
    for position, told in reversed(list(enumerate(game.outgoing))):
        if told.agent is asker and not told.notice.card:
            fields = [*told.notice.fields, ("The GM's reason", reason)]
            game.outgoing[position] = replace(told, notice=replace(told.notice, fields=fields))
            break
    else:
        game.tell(asker, Notice(reason, "The GM's reason"))
    return reply
