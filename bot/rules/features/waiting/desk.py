"""The GM's desk: a queue of what needs them, and the means to move each thing along."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from bot.rules.features.mail import writing
from bot.rules.features.mail.writing import Unanswered
from bot.rules.features.people import notes
from bot.rules.features.waiting import pending
from bot.rules.features.waiting.pending import Item, Presence
from bot.rules.kernel import prompts, shown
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
from bot.rules.kernel.state import entry_of
from bot.rules.kernel.text import QUOTE, count, one_line, plain, quote, shorten, timestamp

REFRESH = declare("desk")  # these read the outbox, so a cog answers them
FOCUS = declare("desk.focus")
OPEN = declare("desk.open")
NUDGE = declare("desk.remind")
TITLE = "The GM's desk"
_MOST_LINES = 12
_MOST_ANSWERS = 9
_LONGEST_CONTEXT = 900


def show(game: Game, undelivered: Mapping[str, int], focus: str = "") -> Notice:
    """`undelivered` counts waiting letters by destination. The buttons act on one item."""
    game.require_gm("use the desk")
    found = pending.items(game, pending.waits(game))
    needed = [item for item in found if item.needs_gm]
    in_time = [item for item in found if not item.needs_gm]
    fields = [
        ("Needs you", _lines(game, needed)),
        ("Within their time", _lines(game, in_time)),
        ("Undelivered", "\n".join(_undelivered(game, *each) for each in undelivered.items())),
        *game.rules.desk(game),
    ]
    controls: list[Button | Menu] = [Button("Refresh", REFRESH)]
    if queue := [*needed, *in_time]:
        chosen = next((item for item in queue if item.key == focus), queue[0])
        fields.append((f"The buttons are for {headline(game, chosen)}", _context(game, chosen)))
        fields += notes.beside(game, [chosen.actor_id, *(m.addressee for m in chosen.mail[:1])])
        controls = [*_controls(game, chosen), *controls]
    if len(queue) > 1:
        options = [Option(item.key, headline(game, item)) for item in queue[:MOST_OPTIONS]]
        controls.append(Menu("Turn to another", FOCUS, options))
    status = "" if game.campaign.status == "running" else f"The campaign is {game.campaign.status}."
    return Notice(
        status or ("" if queue else "Nothing waits for anyone."),
        TITLE,
        [(name, text) for name, text in fields if text],
        controls,
        in_place=True,
    )


def headline(game: Game, item: Item) -> str:
    name = "you" if item.actor_id == GM else game.name_of(item.actor_id)
    if item.mail:
        addressee = item.mail[0].addressee
        name += " (its last player, who has gone)" if item.mail[0].writer_has_gone else ""
        return f"{name}: mail to {'you' if addressee == GM else game.name_of(addressee)}"
    if item.wait is None:
        return f"{name}: gone quiet"
    agent = game.get(Agent, item.actor_id)
    note = {"npc": " (NPC)", "stalled": " (stalled)"}.get(item.sort, "")
    return f"{name}{' (away)' if agent and agent.away else note}: {shorten(item.wait.title, 70)}"


@button("desk.nudge")
def _nudge(game: Game, prompt_id: str, agent_id: str) -> Notice:
    _open_prompt(game, prompt_id)
    reply = NUDGE.of(prompt_id, agent_id).run(game)
    assert isinstance(reply, Notice)
    return reply


@button("desk.done")
def _done(game: Game, agent_id: str, addressee: str, newest: str) -> Notice:
    """Mail that came after the desk was drawn stays on it."""
    game.require_gm("use the desk")
    game.skip_log()
    if not addressee:
        game.need(Presence, agent_id).excused = True
        return Notice(f"{game.name_of(agent_id)} is off the desk until they next go quiet.")
    last = game.need(Unanswered, newest)
    for each in game.all(Unanswered, lambda m: (m.sender, m.addressee) == (agent_id, addressee)):
        if each.order <= last.order and each.writer_has_gone == last.writer_has_gone:
            game.remove(each)
    return Notice("Done, with no answer.")


@button("desk.approve-all")
def _approve_all(game: Game, first_id: str, last_id: str) -> Notice:
    """Only those that the desk showed."""
    first, last = _open_prompt(game, first_id), _open_prompt(game, last_id)
    titles = []
    for prompt in _alike(game, first):
        if prompt.order <= last.order and game.get(Prompt, prompt.id):
            prompts.answer(game, prompt.id, 0)
            titles.append(f"• {prompt.notice.title}")
    return Notice("\n".join(titles), f"Approved {count(len(titles), 'request')}")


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
    prompts.show_new_deadline(game, prompt)
    return Notice(f"The deadline is now {game.when(timer.due)}.")


@button("desk.expire")
def _expire(game: Game, prompt_id: str) -> Notice:
    prompt = _open_prompt(game, prompt_id)
    shown.check(game, replace(prompt.notice, controls=_prompt_controls(game, prompt)))
    prompts.expire(game, prompt.id)
    return Notice("Settled as if the time had run out.")


@button("desk.overrule")
def _overrule(game: Game, prompt_id: str, position: int) -> Reply:
    prompt = _open_prompt(game, prompt_id)
    screen = replace(prompt.notice, controls=_prompt_controls(game, prompt))
    shown.check(game, screen, _overruling(prompt))
    choice = prompt.overrules[position]
    prompts.close(game, prompt.id)
    return choice.call.run(game) or Notice(f"{choice.label}: done.")


def _overruling(prompt: Prompt) -> Notice:
    return replace(prompt.notice, fields=[(each.label, "") for each in prompt.overrules])


def _open_prompt(game: Game, prompt_id: str) -> Prompt:
    game.require_gm("use the desk")
    return game.need(Prompt, prompt_id)


def _alike(game: Game, prompt: Prompt) -> list[Prompt]:
    """The requests whose **Approve** does the same sort of thing."""

    def approval(each: Prompt) -> str | None:
        plain_yes = (c for c in each.choices[:1] if c.verdict == "approve" and not c.questions)
        return next((choice.call.name for choice in plain_yes), None)

    return game.all(Prompt, lambda each: approval(each) and approval(each) == approval(prompt))


def _lines(game: Game, items: Sequence[Item]) -> str:
    lines = []
    for item in items[:_MOST_LINES]:
        line = headline(game, item).removeprefix("you: ")
        if item.wait and item.wait.deadline:
            lines.append(f"• {line}, until {game.when(item.wait.deadline)}")
        else:
            lines.append(f"• {line}, since {_ago(game, item)}")
    more = len(items) - _MOST_LINES
    return "\n".join([*lines, f"…and {more} more"] if more > 0 else lines)


def _ago(game: Game, item: Item) -> str:
    return timestamp(game.real_now - (game.now - item.since), "R")


def _context(game: Game, item: Item) -> str:
    if item.mail:
        more = len(item.mail) - len(shown_mail := _shown_mail(item))
        rest = [f"…and {more} more, which will come next."] if more else []
        return "\n\n".join([*(quote(each.text) for each in shown_mail), *rest])
    if item.wait is None:
        return f"Their last move or mail was {_ago(game, item)}."
    prompt = game.get(Prompt, item.wait.key)
    if prompt is None:
        return item.wait.text or f"It has waited since {_ago(game, item)}."
    fields = [_excerpt(name, text, 150) for name, text in prompt.notice.fields]
    asked = "\n".join(filter(None, (shorten(prompt.notice.text, 500), *fields)))
    parts = (game.rules.behind(game, prompt), asked)  # apart, or two quotations would read as one
    others = [each for each in _alike(game, prompt) if each is not prompt]
    alike = "\n".join(_excerpt(f"• {e.notice.title}", e.notice.text, 80) for e in others[:8])
    text = shorten("\n\n".join(filter(None, parts)), _LONGEST_CONTEXT)
    return f"{text}\n**Like it:**\n{alike}" if alike else text


def _shown_mail(item: Item) -> list[Unanswered]:
    """The oldest, as many as fit. The buttons act on these alone."""
    lengths = accumulate(len(each.text) for each in item.mail)
    fitting = sum(length <= _LONGEST_CONTEXT for length in lengths)
    return list(item.mail[: max(fitting, 1)])


def _excerpt(name: str, text: str, limit: int) -> str:
    """Someone's words stay a quotation, which needs a line of its own."""
    if any(line.startswith(QUOTE) for line in text.splitlines()):
        return f"{name}:\n{shorten(text, limit)}"
    return f"{name}: {shorten(one_line(text), limit)}"


def _undelivered(game: Game, destination: str, number: int) -> str:
    kind, _, target = destination.partition(":")
    agents = game.all(Agent, lambda agent: str(agent.user_id) == target)
    places = {"gm": "the GM channel", "channel": f"<#{target}>", "user": f"<@{target}>"}
    return (
        f"• {count(number, 'message')} for {plain(agents[-1].codename) if agents else places[kind]}"
    )


def _controls(game: Game, item: Item) -> list[Button]:
    if item.mail:
        last = _shown_mail(item)[-1]
        done = Button("Done", _done.of(item.actor_id, last.addressee, last.id))
        call, acting_as = writing.reply.of(item.actor_id, entry_of(last)), last.addressee
        if acting_as == GM:
            call, acting_as = writing.for_its_player(call, game.need(Agent, item.actor_id)), ""
        return (
            [done] if last.writer_has_gone else [Button("Reply", call, "primary", acting_as), done]
        )
    if item.wait is None:
        write = Button("Reply", writing.reply.of(item.actor_id), "primary")
        return [write, Button("Done", _done.of(item.actor_id, "", ""))]
    acting_as = "" if item.actor_id == GM else item.actor_id
    prompt = game.get(Prompt, item.wait.key)
    offered = prompts.buttons(prompt) if prompt else item.wait.controls
    own = [replace(each, acting_as=acting_as) for each in offered if isinstance(each, Button)]
    found = own[:_MOST_ANSWERS]
    if item.sort in ("waiting", "stalled"):
        found.append(Button("Nudge", NUDGE.of(item.wait.key, item.actor_id)))
    return [*found, *_prompt_controls(game, prompt)] if prompt else found


def _prompt_controls(game: Game, prompt: Prompt) -> list[Button]:
    found = [
        Button(
            choice.label,
            shown.bind(_overrule.of(prompt.id, position), _overruling(prompt)),
            "danger",
        )
        for position, choice in enumerate(prompt.overrules[:5])
    ]
    if len(alike := _alike(game, prompt)[:9]) > 1 and prompt in alike:
        call = _approve_all.of(alike[0].id, alike[-1].id)
        found.append(Button(f"Approve all {len(alike)}", call, "success"))
    if prompts.deadline_of(game, prompt):
        found.append(Button("Extend", _ask_how_long.of(prompt.id)))
    if prompt.on_timeout:
        found.append(
            Button("Time is up", shown.bind(_expire.of(prompt.id), prompt.notice), "danger")
        )
    return found
