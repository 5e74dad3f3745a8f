"""The GM's desk: what waits for whom, and the means to move it along."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.rules.kernel import prompts
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import (
    MOST_OPTIONS,
    Button,
    Form,
    Menu,
    Notice,
    Option,
    Question,
    Reply,
)
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.reading import span
from bot.rules.kernel.text import count, one_line, plain, shorten

REFRESH = declare("desk")  # these two read the outbox, so a cog answers them
FOCUS = declare("desk.focus")
_MOST_LINES = 12
_MOST_ANSWERS = 10


@dataclass(frozen=True)
class _Wait:
    prompt: Prompt
    actor_id: str
    name: str
    is_gms: bool

    @property
    def key(self) -> str:
        return f"{self.prompt.id}:{self.actor_id}"

    @property
    def subject(self) -> str:
        notice = self.prompt.notice
        return shorten(notice.title or one_line(notice.text), 70)


def show(game: Game, undelivered: Mapping[str, int], focus: str = "") -> Notice:
    """`undelivered` counts waiting letters by destination. The buttons act on one wait."""
    game.require_gm("use the desk")
    waits = _waits(game)
    fields = [
        ("Needs you", _lines(game, [wait for wait in waits if wait.is_gms])),
        ("Holding up play", _lines(game, [wait for wait in waits if not wait.is_gms])),
        ("Undelivered", "\n".join(_undelivered(game, *each) for each in undelivered.items())),
        *game.rules.desk(game),
    ]
    controls: list[Button | Menu] = [Button("Refresh", REFRESH)]
    if waits:
        chosen = next((wait for wait in waits if wait.key == focus), waits[0])
        heading = f"The buttons are for {chosen.name}: {chosen.subject}"
        fields.append((heading, shorten(chosen.prompt.notice.text, 700)))
        controls = [*_controls(game, chosen), *controls]
    if len(waits) > 1:
        options = [
            Option(wait.key, f"{wait.name}: {wait.subject}") for wait in waits[:MOST_OPTIONS]
        ]
        controls.append(Menu("Turn to another", FOCUS, options))
    status = "" if game.campaign.status == "running" else f"The campaign is {game.campaign.status}."
    return Notice(
        status or ("" if waits else "Nothing waits for anyone."),
        "The GM's desk",
        [(name, text) for name, text in fields if text],
        controls,
        in_place=True,
    )


@button("desk.nudge")
def _nudge(game: Game, prompt_id: str, agent_id: str) -> Notice:
    prompt, agent = _open_prompt(game, prompt_id), game.need(Agent, agent_id)
    if prompt.channel_id:
        text = f"Play waits for you in <#{prompt.channel_id}>."
        game.tell(agent, Notice(text, "A reminder from the GM"))
    else:
        prompts.remind(game, prompt)
    game.skip_log()
    return Notice(f"I have reminded {agent.codename}.")


@button("desk.extend")
def _ask_how_long(game: Game, prompt_id: str) -> Form:
    _open_prompt(game, prompt_id)
    question = Question(
        "time", "How much longer?", "Such as 10 minutes or 2 days", "1 day", limit=40
    )
    return Form("Extend the deadline", [question], _extend.of(prompt_id))


@button("desk.extend-by")
def _extend(game: Game, prompt_id: str) -> Notice:
    prompt = _open_prompt(game, prompt_id)
    timer = prompts.deadline_of(game, prompt)
    if timer is None:
        raise Refusal("That has no deadline.")
    timer.due += span(game.filled.text("time"))
    prompts.redraw(game, prompt)
    return Notice(f"The deadline is now {game.when(timer.due)}.")


@button("desk.expire")
def _expire(game: Game, prompt_id: str) -> Notice:
    prompts.expire(game, _open_prompt(game, prompt_id).id)
    return Notice("Settled as if the time had run out.")


@button("desk.overrule")
def _overrule(game: Game, prompt_id: str, position: int) -> Reply:
    prompt = _open_prompt(game, prompt_id)
    choice = prompt.overrules[position]
    prompts.close(game, prompt.id)
    return choice.call.run(game) or Notice(f"{choice.label}: done.")


def _open_prompt(game: Game, prompt_id: str) -> Prompt:
    game.require_gm("use the desk")
    return game.need(Prompt, prompt_id)


def _waits(game: Game) -> list[_Wait]:
    """The GM's own first, then by deadline."""
    found = []
    for prompt in game.all(Prompt):
        for actor_id in prompt.who:
            agent = game.get(Agent, actor_id)
            name = "you" if agent is None else agent.codename + (" (NPC)" if agent.is_npc else "")
            found.append(_Wait(prompt, actor_id, name, agent is None or agent.is_npc))

    def time_left(wait: _Wait) -> timedelta:
        timer = prompts.deadline_of(game, wait.prompt)
        return timer.due - game.now if timer else timedelta.max

    return sorted(found, key=lambda wait: (not wait.is_gms, time_left(wait)))


def _lines(game: Game, waits: list[_Wait]) -> str:
    lines = []
    for wait in waits[:_MOST_LINES]:
        timer = prompts.deadline_of(game, wait.prompt)
        who = "" if wait.actor_id == GM else f"**{wait.name}**: "
        lines.append(
            f"• {who}{wait.subject}" + (f", until {game.when(timer.due)}" if timer else "")
        )
    more = len(waits) - _MOST_LINES
    return "\n".join([*lines, f"…and {more} more"] if more > 0 else lines)


def _undelivered(game: Game, destination: str, number: int) -> str:
    kind, _, target = destination.partition(":")
    agents = game.all(Agent, lambda agent: str(agent.user_id) == target)
    places = {"gm": "the GM channel", "channel": f"<#{target}>", "user": f"<@{target}>"}
    return (
        f"• {count(number, 'message')} for {plain(agents[-1].codename) if agents else places[kind]}"
    )


def _controls(game: Game, wait: _Wait) -> list[Button]:
    prompt = wait.prompt
    acting_as = "" if wait.actor_id == GM else wait.actor_id
    answers = [replace(each, acting_as=acting_as) for each in prompts.buttons(prompt)]
    forced = [
        Button(choice.label, _overrule.of(prompt.id, position), "danger")
        for position, choice in enumerate(prompt.overrules)
    ]
    found = [*answers[:_MOST_ANSWERS], *forced[:5]]
    if not wait.is_gms:
        found.append(Button("Nudge", _nudge.of(prompt.id, wait.actor_id)))
    if prompts.deadline_of(game, prompt):
        found.append(Button("Extend", _ask_how_long.of(prompt.id)))
    if prompt.on_timeout:
        found.append(Button("Time is up", _expire.of(prompt.id), "danger"))
    return found
