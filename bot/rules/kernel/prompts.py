"""The one kind of waiting: who may answer, their choices, a deadline and what happens then."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field

from bot.rules.kernel import shown, timers
from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.calls import Call, button, step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Asked, DeadlinesMoved, Removed, on
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Notice, Question, Reply, Style
from bot.rules.kernel.text import plain
from bot.rules.kernel.timers import Timer

__all__ = [
    "Choice", "about", "answer", "ask", "buttons", "close", "close_about", "deadline_of", "expire",
    "hurry", "key_of", "redraw", "set_deadline",
]  # fmt: skip


@dataclass(frozen=True)
class Choice:
    """Its call runs with `game.me` as whoever answered. A refusal leaves the prompt open."""

    label: str
    call: Call
    style: Style = "secondary"
    questions: Sequence[Question] = ()  # asked first, in a form
    closes: bool = True
    verdict: Literal["", "approve", "reject"] = ""  # on a request to the GM


class Prompt(Entity):
    KIND = "prompt"
    who: list[str]  # agents' ids, or GM
    notice: Notice
    choices: list[Choice]
    on_timeout: Call | None = None
    overrules: list[Choice] = Field(default_factory=list)  # outcomes that a GM may force
    channel_id: int | None = None  # asked in public
    reminders: int = 0
    about: str = ""  # the entity that it closes with
    role: str = ""  # tells apart the prompts about one entity
    asker: str = ""  # the agent whose request it is
    discreet: bool = False  # asked in public, but a mention would give something away
    in_reply: bool = False  # see `Wait`
    if_away: timedelta | None = None  # its time while all whom it waits for are away
    full_due: datetime | None = None  # its deadline before their absence cut it short
    refusals: dict[str, str] = Field(default_factory=dict)  # by id: why it does not wait for them
    aside: Notice | None = None  # its copy by DM, for someone who may not read its channel
    reopened: list[str] = Field(default_factory=list)  # the cards that undoing has sent
    by_bot: Call | None = None  # how a question for the GM is settled where there is none


def ask(
    game: Game,
    who: Sequence[str],
    notice: Notice,
    choices: Sequence[Choice],
    *,
    within: timedelta | None = None,
    remind_after: timedelta | None = None,
    on_timeout: Call | None = None,
    overrules: Sequence[Choice] = (),
    channel_id: int | None = None,
    about: Entity | None = None,
    role: str = "",
    if_away: timedelta | None = None,
    discreet: bool = False,
    in_reply: bool = False,
    new_card: bool = False,
    by_bot: Call | None = None,
) -> Prompt:
    """Ask privately, or in a channel. `on_timeout` also runs when nobody is left to answer.

    It closes when the entity that it is `about` is removed. Say `new_card` if the notice's card
    has not been posted before: it can then notify, with no note beside it. Where the bot runs the
    game, a question for the GM runs `by_bot`, or else its first choice that asks nothing more.
    """
    prompt = Prompt(
        who=list(who),
        notice=notice,
        choices=list(choices),
        on_timeout=on_timeout,
        overrules=list(overrules),
        channel_id=channel_id,
        about=key_of(about) if about else "",
        role=role,
        if_away=if_away,
        discreet=discreet,
        in_reply=in_reply,
        by_bot=by_bot,
    )
    return put(game, prompt, within, remind_after, new_card=new_card)


def put(
    game: Game,
    prompt: Prompt,
    within: timedelta | None = None,
    remind_after: timedelta | None = None,
    *,
    new_card: bool = False,
) -> Prompt:
    game.add(prompt)
    if within is not None:
        set_deadline(game, prompt, within)
    if _is_unattended(game, prompt):
        _shorten(game, prompt)
    if remind_after is not None and not game.campaign.solo:
        due = game.now + remind_after
        timers.schedule(game, due, _remind.of(prompt.id), f"{prompt.id}:remind", deadline=False)
    _show(game, prompt, _open_look(game, prompt), mirrored=True, new_card=new_card)
    if prompt.who == [GM] and game.campaign.run_by_bot:
        timers.schedule(game, game.now, _rule_as_gm.of(prompt.id), deadline=False)
    game.emit(Asked(prompt))
    return prompt


@step("prompt.rule-as-gm")
def _rule_as_gm(game: Game, prompt_id: str) -> None:
    prompt = game.get(Prompt, prompt_id)
    if prompt is None or not game.campaign.run_by_bot:  # a person may have taken over since
        return
    usual = (each.call for each in prompt.choices if not each.questions)
    with game.seen_by(None, is_gm=True):
        close(game, prompt.id, "The bot ruled on this.")
        if call := prompt.by_bot or next(usual, prompt.on_timeout):
            call.run(game)
    _sound_verdict(game, prompt)


def key_of(subject: Entity) -> str:
    if not subject.id:
        raise ValueError(f"add the {subject.KIND} to the game before asking about it")
    return f"{subject.KIND}/{subject.id}"


def about(game: Game, subject: Entity, role: str | None = None) -> list[Prompt]:
    """The open prompts about it, in one role or in any."""
    key = key_of(subject)
    return game.all(Prompt, lambda each: each.about == key and role in (None, each.role))


def close_about(game: Game, subject: Entity, note: str = "", role: str | None = None) -> None:
    for prompt in about(game, subject, role):
        close(game, prompt.id, note)


@on(Removed)
def _close_with(game: Game, removed: Removed) -> None:
    if not isinstance(removed.entity, Prompt | Timer):
        close_about(game, removed.entity, removed.note)


def buttons(prompt: Prompt) -> list[Button]:
    seen = shown.stamp(subject_of(prompt))
    return [
        Button(choice.label, replace(press.of(prompt.id, position), seen=seen), choice.style)
        for position, choice in enumerate(prompt.choices)
    ]


def subject_of(prompt: Prompt) -> Notice:
    """What its buttons are bound to. Where several answer, one's answer must not stop another's."""
    return _with_choices(Notice() if prompt.who[1:] else prompt.aside or prompt.notice, prompt)


def _with_choices(asked: Notice, prompt: Prompt) -> Notice:
    return replace(asked, fields=[*asked.fields, *((each.label, "") for each in prompt.choices)])


def set_deadline(game: Game, prompt: Prompt, within: timedelta) -> None:
    if within and game.campaign.solo and not game.rules.counts_moves:
        return  # it would never come
    timers.schedule(game, game.now + within, expire.of(prompt.id), f"{prompt.id}:due")


def hurry(game: Game, prompt: Prompt) -> None:
    """Someone whom it waits for has gone away."""
    if _is_unattended(game, prompt):
        _shorten(game, prompt)
        show_new_deadline(game, prompt)


def unhurry(game: Game, prompt: Prompt) -> None:
    """Someone whom it waits for is back, so it has its first deadline again."""
    timer = deadline_of(game, prompt)
    if timer and prompt.full_due and timer.due < prompt.full_due:
        set_deadline(game, prompt, prompt.full_due - game.now)
        show_new_deadline(game, prompt)


def _is_unattended(game: Game, prompt: Prompt) -> bool:
    awaited = (game.peek_at(Agent, actor_id) for actor_id in prompt.who)
    return prompt.if_away is not None and all(agent and agent.away for agent in awaited)


def _shorten(game: Game, prompt: Prompt) -> None:
    timer = deadline_of(game, prompt)
    if timer and prompt.if_away is not None and game.now + prompt.if_away < timer.due:
        prompt.full_due = timer.due
        set_deadline(game, prompt, prompt.if_away)


def deadline_of(game: Game, prompt: Prompt) -> Timer | None:
    return game.get(Timer, f"{prompt.id}:due")


def timers_of(game: Game, prompt: Prompt) -> list[Timer]:
    return list(filter(None, (deadline_of(game, prompt), game.get(Timer, f"{prompt.id}:remind"))))


def redraw(game: Game, prompt: Prompt) -> None:
    """Edit the prompt's messages to match it."""
    _show_everywhere(game, prompt, _open_look(game, prompt))


def show_new_deadline(game: Game, prompt: Prompt) -> None:
    redraw(game, prompt)
    game.rules.on_new_deadline(game, prompt)


@on(DeadlinesMoved)
def _redraw_moved(game: Game, moved: DeadlinesMoved) -> None:
    for prompt in game.all(Prompt, lambda prompt: f"{prompt.id}:due" in moved.keys):
        show_new_deadline(game, prompt)


def redraw_all(game: Game, actor_ids: Collection[str]) -> None:
    """Show again what waits for these people, whose buttons may be gone."""
    for prompt in game.all(Prompt, lambda prompt: any(who in actor_ids for who in prompt.who)):
        redraw(game, prompt)


def close(game: Game, prompt_id: str, note: str = "") -> None:
    """Take the buttons away, leaving a note in their place. A closed prompt is left alone."""
    if prompt := game.get(Prompt, prompt_id):
        game.remove(prompt)
        for timer in timers_of(game, prompt):
            game.remove(timer)
        _show_everywhere(game, prompt, _closed_look(prompt, note))


def reopen(game: Game, prompt: Prompt) -> None:
    """An undo brought it back. An edit would notify nobody, so it comes as a new message."""
    show_new_deadline(game, prompt)
    if prompt.channel_id and prompt.notice.card:  # play goes on in that card, not in a copy
        pointer = Notice("Its card above has its buttons again.", prompt.notice.title)
        game.announce(_as_reopened(pointer, ""), prompt.channel_id)
        return
    prompt.reopened.append(card := f"{prompt.id}:{game.new_id()}")
    _show(game, prompt, _as_reopened(_open_look(game, prompt), card), mirrored=True)


def cards_of(prompt: Prompt) -> list[str]:
    """The cards of all the messages that show it."""
    copies = _copies(prompt, prompt.notice)
    return [prompt.notice.card or prompt.id, *(look.card for look in copies)]


def retire_copies(game: Game, prompt: Prompt, note: str) -> None:
    """An undo took it away. Its first message goes with the step that sent it."""
    for look in _copies(prompt, _closed_look(prompt, note)):
        _show(game, prompt, look, mirrored=False)


def take_buttons_from(game: Game, agent: Agent) -> None:
    """Their player is about to lose them, and will hear nothing more of what waits."""
    for prompt in game.all(Prompt, lambda each: agent.id in each.who and not each.channel_id):
        for card in cards_of(prompt) if agent.user_id and agent.status != "left" else ():
            closed = Notice("*No longer yours to answer.*", card=agent.own_card(card))
            game.tell_person(agent.user_id, closed, mirrored=False)


def excuse(game: Game, agent: Agent) -> None:
    """Stop waiting for an agent who is out of play, and withdraw their requests."""
    for prompt in game.all(Prompt, lambda prompt: prompt.asker == agent.id):
        close(game, prompt.id, "They are out of play.")
    for prompt in game.all(Prompt, lambda prompt: agent.id in prompt.who):
        if prompt.who == [agent.id]:
            expire(game, prompt.id)
        else:
            prompt.who.remove(agent.id)


def remind(game: Game, prompt: Prompt) -> None:
    """A new message with the same buttons, since an edit would notify nobody."""
    if prompt.channel_id is None:
        prompt.reminders += 1
        look = _as_reminder(prompt, _open_look(game, prompt), prompt.reminders)
        _show(game, prompt, look, mirrored=True)


@button("prompt.press")
def press(game: Game, prompt_id: str, position: int) -> Reply:
    prompt, choice = _claim(game, prompt_id, position)
    if choice.questions:
        send = shown.bind(answer.of(prompt.id, position), subject_of(prompt))
        return Form(choice.label, choice.questions, send)
    return answer(game, prompt_id, position)


@button("prompt.answer")
def answer(game: Game, prompt_id: str, position: int) -> Reply:
    prompt, choice = _claim(game, prompt_id, position)
    if entries_in(choice.label):  # Discord tells which label was pressed, but not whose it is
        game.deed = f"Pressed {plain(choice.label)}"
    if choice.closes:
        close(game, prompt.id, "" if prompt.channel_id else f"Answered: {choice.label}")
    reply = choice.call.run(game)
    _sound_verdict(game, prompt)
    return reply


def _sound_verdict(game: Game, prompt: Prompt) -> None:
    """Whoever asked has been waiting for it."""
    asker = game.peek_at(Agent, prompt.asker)
    if asker is None or asker.is_npc or asker.away:
        return
    if any(out.agent is asker and out.opens for out in game.outgoing):
        return  # it asks them something, and that sounds
    for position, out in enumerate(game.outgoing):
        if out.agent is asker and out.mirrored and not (out.opens or out.notice.card):
            game.outgoing[position] = replace(out, notifies=(asker.id,))
            return


@step("prompt.expire")
def expire(game: Game, prompt_id: str) -> None:
    if prompt := game.get(Prompt, prompt_id):
        close(game, prompt.id, "" if prompt.channel_id else "Closed without an answer.")
        if prompt.on_timeout:
            prompt.on_timeout.run(game)


@step("prompt.remind")
def _remind(game: Game, prompt_id: str) -> None:
    remind(game, game.need(Prompt, prompt_id))


def _claim(game: Game, prompt_id: str, position: int) -> tuple[Prompt, Choice]:
    prompt = game.get(Prompt, prompt_id)
    if prompt is None:
        raise Refusal("That has already been settled.")
    game.turn_to(prompt.who)
    if game.actor_id == GM and GM not in prompt.who:
        # At the table, a GM's press is for the one NPC who was asked.
        npcs = game.all(Agent, lambda agent: agent.is_npc and agent.id in prompt.who)
        game.agent = npcs[0] if len(npcs) == 1 else None
    if game.actor_id not in prompt.who:
        raise Refusal(prompt.refusals.get(game.actor_id, "That is not yours to answer."))
    screen = replace(prompt.aside or prompt.notice, controls=buttons(prompt))
    shown.check(game, screen, subject_of(prompt), _with_choices(Notice(), prompt))
    if not 0 <= position < len(prompt.choices):
        raise Refusal("That has already been settled.")
    return prompt, prompt.choices[position]


def _open_look(game: Game, prompt: Prompt) -> Notice:
    text = prompt.notice.text
    if timer := deadline_of(game, prompt):
        text += f"\n\nAnswer by {game.when(timer.due)}."
    return replace(prompt.notice, text=text, controls=[*buttons(prompt), *prompt.notice.controls])


def _closed_look(prompt: Prompt, note: str) -> Notice:
    text = f"{prompt.notice.text}\n\n*{note}*" if note else prompt.notice.text
    return replace(prompt.notice, text=text, controls=())


def _as_reopened(look: Notice, card: str) -> Notice:
    title = f"It is open again: {look.title}" if look.title else "It is open again"
    return replace(look, title=title, card=card)


def _as_reminder(prompt: Prompt, look: Notice, number: int) -> Notice:
    title = f"Reminder: {look.title}" if look.title else "Reminder"
    return replace(look, title=title, card=f"{prompt.id}:reminder-{number}")


def _show_everywhere(game: Game, prompt: Prompt, look: Notice) -> None:
    for each in (look, *_copies(prompt, look)):
        _show(game, prompt, each, mirrored=False)


def _copies(prompt: Prompt, look: Notice) -> list[Notice]:
    reminders = (_as_reminder(prompt, look, number + 1) for number in range(prompt.reminders))
    return [*reminders, *(_as_reopened(look, card) for card in prompt.reopened)]


def _show(
    game: Game, prompt: Prompt, look: Notice, *, mirrored: bool, new_card: bool = False
) -> None:
    # A game's own card may have been posted before, and an edit notifies nobody.
    is_new = new_card or look.card != prompt.notice.card or not look.card
    opens = prompt.id if mirrored and is_new else ""
    look = replace(look, card=look.card or prompt.id)
    if prompt.channel_id:
        game.announce(look, prompt.channel_id, opens=opens)
        return
    for actor_id in prompt.who:
        if actor_id == GM:
            game.tell_gms(look, opens=opens)
        else:
            game.tell(game.need(Agent, actor_id), look, mirrored=mirrored, opens=opens)
