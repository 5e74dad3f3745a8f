"""Where a roll is played: at the table, in the thread or private room where it was made, or by DM.

A player who may not read that place gets their own part of a roll by DM, without anything that
was typed there.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.api import PRIVATE, Agent, Call, Choice, Game, Notice, Prompt, Room, campaign, prompts
from bot.rules.topsecret.models import Played
from bot.rules.topsecret.tables import TopSecretSettings

IF_AWAY = timedelta(minutes=1)  # in which the Administrator may still answer for them
BY_DM = -1  # in place of a room: only those in the roll and the GM hear of it
Cards = tuple[Notice, Notice]  # the second is for an outsider, and holds nothing that was typed


def current(game: Game) -> int | None:
    """Where this person acts, if not at the table. A GM runs the table from anywhere."""
    if game.table_id != game.campaign.table_id:
        return game.table_id
    in_dm = game.cause.user_id is not None and game.cause.channel_id is None
    return BY_DM if (in_dm or game.cause.in_private) and not game.is_gm else None


def of_roll(game: Game) -> int | None:
    """A roll that a GM types in private stays there too, unless that is the GM channel."""
    cause, gm_channel = game.cause, game.one(campaign.Mirror).channel_id
    at_desk = gm_channel and gm_channel in (cause.channel_id, cause.parent_id)
    return current(game) or (BY_DM if cause.in_private and not at_desk else None)


def place(thread_id: int | None) -> str:
    return "by DM" if thread_id == BY_DM else "here" if thread_id else "at the table"


def readers(thread_id: int | None) -> str:
    """For the hint of a form that is played there."""
    if thread_id == BY_DM:
        return "Only you and the GM read this"
    return f"Everyone {place(thread_id)} reads this"


def announce(game: Game, notice: Notice, thread_id: int | None) -> None:
    """By DM there is no room to tell: everyone is an outsider."""
    if thread_id == BY_DM:
        game.topics.add(PRIVATE)
    else:
        game.announce(notice, thread_id)


def ask(
    game: Game,
    agent: Agent,
    about: Played,
    cards: Cards,
    choices: Sequence[Choice],
    overrules: Sequence[Choice],
    on_timeout: Call | None = None,  # by default, the first choice
) -> None:
    """A player is asked where the roll is played, and an NPC in the GM channel."""
    notice, for_outsider = cards
    in_a_room = not (agent.is_npc or about.thread_id == BY_DM)
    if about.thread_id == BY_DM:
        game.topics.add(PRIVATE)
        notice = notice if agent.is_npc else replace(for_outsider, card=about.id)
    prompt = prompts.ask(
        game,
        [agent.id],
        notice,
        choices,
        within=game.one(TopSecretSettings).patience,
        on_timeout=on_timeout or choices[0].call,
        overrules=overrules,
        channel_id=(about.thread_id or game.campaign.table_id) if in_a_room else None,
        about=about,
        if_away=IF_AWAY,
        in_reply=in_a_room and _is_outsider(game, agent, about.thread_id),
        new_card=notice.card == about.id,
    )
    _copy_aside(game, agent, about, prompt, for_outsider)


def reword(game: Game, agent: Agent, about: Played, cards: Cards) -> None:
    """Edit what was asked, if it reads differently now."""
    notice, for_outsider = cards
    text = for_outsider.text if about.thread_id == BY_DM and not agent.is_npc else notice.text
    for prompt in prompts.about(game, about):
        if prompt.notice.text != text:
            prompt.notice = replace(prompt.notice, text=text)
            prompts.redraw(game, prompt)
            _copy_aside(game, agent, about, prompt, for_outsider)


def _copy_aside(game: Game, agent: Agent, about: Played, prompt: Prompt, notice: Notice) -> None:
    if prompt.channel_id and _is_outsider(game, agent, about.thread_id):
        prompt.aside = replace(notice, card=about.id)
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
    """Whether it is a player who is not known to read that place."""
    is_there = (game.cause.user_id, game.cause.channel_id) == (agent.user_id, thread_id)
    if not thread_id or agent.is_npc or is_there:
        return False
    room = game.get(Room, str(thread_id))
    return room is None or (room.readers is not None and agent.user_id not in room.readers)
