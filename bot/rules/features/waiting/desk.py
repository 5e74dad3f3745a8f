"""The GM's desk: a queue of what needs them, and the means to move each thing along."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.rules.features.mail import threads, writing
from bot.rules.features.mail.writing import Unanswered
from bot.rules.features.people import notes
from bot.rules.features.waiting import pending
from bot.rules.features.waiting.pending import Presence, Task
from bot.rules.kernel import prompts, shown
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.memory import Undelivered
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import (
    MOST_OPTIONS,
    Button,
    Form,
    Item,
    Menu,
    Notice,
    Option,
    Question,
    Reply,
    screen,
)
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.reading import span
from bot.rules.kernel.ruleset import Charted
from bot.rules.kernel.state import entry_of
from bot.rules.kernel.text import QUOTE, count, plain, quote, shorten, timestamp

NUDGE = declare("desk.remind")
TITLE = "The GM's desk"
_MOST_OPENABLE = 4
_MOST_LINES = 12
_ONE_LINE = 34  # characters
_MOST_ANSWERS = 9
_LONGEST_CONTEXT = 900
_AT_A_GLANCE = 200  # characters of an overview, or of a request that is approved with others
_THREAD = 4


@move("gm desk", by="gm", call="desk.open")
def show(game: Game, focus: str = "") -> Notice:
    """What needs you now, and who is holding up play"""
    found = pending.items(game, pending.waits(game))
    queue = sorted(found, key=lambda task: not task.needs_gm)
    chosen = next((task for task in queue if task.key == focus), next(iter(queue), None))
    lead, items = Item("Nothing waits for anyone"), []
    if chosen:
        lead = Item(headline(game, chosen), _context(game, chosen), _controls(game, chosen))
        about = [chosen.actor_id, *(each.addressee for each in chosen.mail[:1])]
        items = [Item(*each) for each in (*_earlier(game, chosen), *notes.beside(game, about))]
    due = [task for task in queue if task is not chosen and task.needs_gm]
    in_time = [task for task in queue if task is not chosen and not task.needs_gm]
    items += [
        Item(headline(game, task), f"-# {_timing(game, task)}", [Button("Open", show.of(task.key))])
        for task in due[:_MOST_OPENABLE]
    ]
    backlog, later = game.look_up(Undelivered()), [*due[_MOST_OPENABLE:], *in_time]
    summary = [
        ("After those", _lines(game, due[_MOST_OPENABLE:])),
        ("Within their time", _lines(game, in_time)),
        ("Undelivered", "\n".join(_undelivered(game, *each) for each in backlog.letters.items())),
    ]
    overview = game.rules.desk(game)
    is_folded = chosen and sum(len(unsigned(text)) for _, text in overview) > _AT_A_GLANCE
    summary += () if is_folded else overview  # or it pushes the task off a phone's screen
    items += [Item(name, text) for name, text in summary if text]
    options = [Option(task.key, headline(game, task)) for task in later[:MOST_OPTIONS]]
    controls: list[Button | Menu] = [Menu("Turn to another", _turn.of(), options)] if later else []
    controls += [Button("Overview", _overview.of())] if is_folded else []
    controls += [Button("Ties", _ties.of())] if game.rules.ties(game) else []
    text = "\n".join(filter(None, (backlog.warning, standstill(game), lead.text)))
    again = show.of(chosen.key) if chosen and chosen.key == focus else show.of()
    return replace(
        screen(again, lead.name, text, items, controls, first=lead.controls), cover=TITLE
    )


@button("desk.focus")
def _turn(game: Game) -> Notice:
    return show(game, game.filled.text())


@move("desk.overview", by="gm")
def _overview(game: Game) -> Notice:
    """See how the campaign stands"""
    items = [Item(name, text) for name, text in game.rules.desk(game) if text]
    return screen(_overview.of(), "How the campaign stands", "", items)


@move("desk.ties", by="gm")
def _ties(game: Game) -> Notice:
    """Draw the ties"""
    arrows = game.rules.ties(game)
    return Charted("" if arrows else "None yet.", "Who is tied to whom", arrows=arrows)


def button_for(game: Game) -> Button:
    is_needed = any(task.needs_gm for task in pending.items(game, pending.waits(game)))
    return Button("Open the desk", show.of(), "primary" if is_needed else "secondary")


def standstill(game: Game) -> str:
    told = {"paused": "The campaign is paused.", "ended": "The campaign has ended."}
    return told.get(game.campaign.status, "")


def headline(game: Game, item: Task) -> str:
    name = "" if item.actor_id == GM else game.name_of(item.actor_id)
    if item.mail:
        addressee = item.mail[0].addressee
        name += "'s last player, who has gone," if item.mail[0].writer_has_gone else ""
        return f"{name} is waiting for {'you' if addressee == GM else game.name_of(addressee)}"
    if item.wait is None:
        return f"{name} has gone quiet"
    agent = game.get(Agent, item.actor_id)
    title = shorten(item.wait.title.removeprefix(f"{name}: ").removeprefix(f"{name}, "), 70)
    note = {"npc": " (NPC)", "stalled": " (stalled)"}.get(item.sort, "")
    return f"{name}{' (away)' if agent and agent.away else note}: {title}" if name else title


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
    """The requests whose **Approve** does the same sort of thing, if the desk shows them whole."""

    def approval(each: Prompt) -> str | None:
        plain_yes = (c for c in each.choices[:1] if c.verdict == "approve" and not c.questions)
        return next((choice.call.name for choice in plain_yes), None)

    def is_plain(each: Prompt) -> bool:
        is_short = len(unsigned(_asked(each))) <= _AT_A_GLANCE
        return is_short and not (each.notice.files or game.rules.behind(game, each))

    found = game.all(Prompt, lambda each: approval(each) and approval(each) == approval(prompt))
    return list(filter(is_plain, found))[:_MOST_ANSWERS] if is_plain(prompt) else []


def _asked(prompt: Prompt) -> str:
    fields = (_labelled(name, text) for name, text in prompt.notice.fields)
    return "\n".join(filter(None, (prompt.notice.text, *fields)))


def _lines(game: Game, items: Sequence[Task]) -> str:
    """One line of a phone for each. The menu has their whole headlines."""
    lines = [f"• {shorten(headline(game, each), _ONE_LINE)}" for each in items[:_MOST_LINES]]
    more = len(items) - _MOST_LINES
    return "\n".join([*lines, f"…and {more} more"] if more > 0 else lines)


def _timing(game: Game, item: Task) -> str:
    lead = "Needs you" if item.needs_gm else "Within their time"
    if item.wait and item.wait.deadline:
        return f"{lead}, until {game.when(item.wait.deadline)}"
    return f"{lead}, since {_ago(game, item)}"


def _ago(game: Game, item: Task) -> str:
    return timestamp(game.real_now - (game.now - item.since), "R")


def _context(game: Game, item: Task) -> str:
    if item.mail:
        more = len(item.mail) - len(shown_mail := _shown_mail(item))
        rest = [f"…and {more} more, which will come next."] if more else []
        whole = ((writing.mail_behind(game, each), each.text) for each in shown_mail)
        return "\n\n".join(
            [*(threads.words_of(m) if m else quote(text) for m, text in whole), *rest]
        )
    if item.wait is None:
        return f"Their last move or mail was {_ago(game, item)}."
    prompt, small = game.get(Prompt, item.wait.key), f"-# {_timing(game, item)}"
    if prompt is None:
        return f"{item.wait.text}\n{small}".strip()
    others = [each for each in _alike(game, prompt) if each is not prompt]
    alike = "\n".join(_labelled(f"• {each.notice.title}", _asked(each)) for each in others)
    # Apart, or two quotations would read as one.
    parts = (game.rules.behind(game, prompt), _asked(prompt), alike and f"**Like it:**\n{alike}")
    return "\n\n".join(filter(None, parts)) + f"\n{small}"


def _earlier(game: Game, item: Task) -> list[tuple[str, str]]:
    """The thread so far, before the mail that waits."""
    if not item.mail:
        return []
    sender, first = game.need(Agent, item.actor_id), item.mail[0]
    thread = threads.of(game, sender, len(item.mail) + _THREAD, first.addressee)
    before = [each for each in thread if entry_of(each) < entry_of(first)]
    return [("Before that", threads.transcript(game, before, 300))] if before else []


def _shown_mail(item: Task) -> list[Unanswered]:
    """The oldest, as many as fit. The buttons act on these alone."""
    lengths = accumulate(len(each.text) for each in item.mail)
    fitting = sum(length <= _LONGEST_CONTEXT for length in lengths)
    return list(item.mail[: max(fitting, 1)])


def _labelled(name: str, text: str) -> str:
    """Someone's words stay a quotation, which needs a line of its own."""
    return f"{name}:\n{text}" if "\n" in text or text.startswith(QUOTE) else f"{name}: {text}"


def _undelivered(game: Game, destination: str, number: int) -> str:
    kind, _, target = destination.partition(":")
    agents = game.all(Agent, lambda agent: str(agent.user_id) == target)
    places = {"gm": "the GM channel", "channel": f"<#{target}>", "user": f"<@{target}>"}
    return (
        f"• {count(number, 'message')} for {plain(agents[-1].codename) if agents else places[kind]}"
    )


def _controls(game: Game, item: Task) -> list[Button]:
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
    if len(alike := _alike(game, prompt)) > 1 and prompt in alike:
        call = _approve_all.of(alike[0].id, alike[-1].id)
        found.append(Button(f"Approve all {len(alike)}", call, "success"))
    if prompts.deadline_of(game, prompt):
        found.append(Button("Extend", _ask_how_long.of(prompt.id)))
    if prompt.on_timeout:
        found.append(
            Button("Time is up", shown.bind(_expire.of(prompt.id), prompt.notice), "danger")
        )
    return found
