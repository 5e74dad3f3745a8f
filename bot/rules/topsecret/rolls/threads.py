"""Where a roll is played: at the table, or in the thread of it in which it was made.

A thread may be private. A player who may not read it gets their own part of a roll by DM,
without anything that was typed there.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.rules.kernel import prompts
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Agent, Room
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice, Prompt
from bot.rules.topsecret.tables import TopSecretSettings

IF_AWAY = timedelta(minutes=1)  # in which the Administrator may still answer for them


def current(game: Game) -> int | None:
    """The thread in which this person acts."""
    return None if game.table_id == game.campaign.table_id else game.table_id


def place(thread_id: int | None) -> str:
    return "in this thread" if thread_id else "at the table"


def ask(
    game: Game,
    agent: Agent,
    about: Entity,
    notice: Notice,
    choices: Sequence[Choice],
    *,
    thread_id: int | None,
    for_outsider: Notice,
    on_timeout: Call,
    overrules: Sequence[Choice],
) -> None:
    """A player is asked where the roll is played, and an NPC in the GM channel."""
    prompt = prompts.ask(
        game,
        [agent.id],
        notice,
        choices,
        within=game.one(TopSecretSettings).patience,
        on_timeout=on_timeout,
        overrules=overrules,
        channel_id=None if agent.is_npc else thread_id or game.campaign.table_id,
        about=about,
        if_away=IF_AWAY,
        in_reply=_is_outsider(game, agent, thread_id),
        new_card=notice.card == about.id,
    )
    _copy_for_outsider(game, agent, about, prompt, thread_id, for_outsider)


def reword(
    game: Game,
    agent: Agent,
    about: Entity,
    notice: Notice,
    *,
    thread_id: int | None,
    for_outsider: Notice,
) -> None:
    """Edit what was asked, if it reads differently now."""
    for prompt in prompts.about(game, about):
        if prompt.notice.text != notice.text:
            prompt.notice = replace(prompt.notice, text=notice.text)
            prompts.redraw(game, prompt)
            _copy_for_outsider(game, agent, about, prompt, thread_id, for_outsider)


def _copy_for_outsider(
    game: Game,
    agent: Agent,
    about: Entity,
    prompt: Prompt,
    thread_id: int | None,
    for_outsider: Notice,
) -> None:
    if _is_outsider(game, agent, thread_id):
        prompt.aside = replace(for_outsider, card=about.id)
        show_aside(game, prompt)


def show_aside(game: Game, prompt: Prompt) -> None:
    if prompt.aside and (timer := prompts.deadline_of(game, prompt)):
        text = f"{prompt.aside.text}\n\nAnswer by {game.when(timer.due)}."
        copy = replace(prompt.aside, text=text, controls=prompts.buttons(prompt))
        game.tell(game.need(Agent, prompt.who[0]), copy)


def tell_outsider(game: Game, agent: Agent, thread_id: int | None, notice: Notice) -> None:
    if _is_outsider(game, agent, thread_id):
        game.tell(agent, notice)


def _is_outsider(game: Game, agent: Agent, thread_id: int | None) -> bool:
    return bool(thread_id and not (agent.is_npc or _is_known_to_read(game, agent, thread_id)))


def _is_known_to_read(game: Game, agent: Agent, thread_id: int) -> bool:
    if (game.cause.user_id, game.cause.channel_id) == (agent.user_id, thread_id):
        return True
    room = game.get(Room, str(thread_id))
    return room is not None and (room.readers is None or agent.user_id in room.readers)
