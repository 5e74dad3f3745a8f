"""Running an action: roll, wait for whoever may spend a die, apply the consequence, show it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.api import GM, PRIVATE, Agent, Button, Call, Choice, Game, Notice, Prompt, Refusal
from bot.api import approvals, button, declare, on, prompts, shown, step, tracker
from bot.rules.spycraft.combat import stand_in
from bot.rules.spycraft.models import COMBAT, IF_AWAY, SpycraftSettings
from bot.rules.spycraft.rolls import checks, gm_questions, pools, spending
from bot.rules.spycraft.rolls.actions import SMALL, Action, Ask, card, describe, perform
from bot.rules.spycraft.rolls.checks import Check, weigh

OFFERS = declare("spycraft.offers")
_MOST_BUTTONS = 20  # for single rolls, on the card of a called check


def run(game: Game, action: Action) -> Notice:
    """Play it as far as it goes, and tell whoever began it where to look."""
    proceed(game, action)
    game.skip_log()
    if action.secret and not game.is_gm:
        return Notice("Rolled in secret. The GM has the result.", action.title)
    waiting = _prompt(game, action)
    if game.campaign.solo:  # its card is in the same DMs
        return Notice("Its card waits for you." if waiting else f"{action.title}: done.")
    ending = f"{'It goes on' if waiting else 'See the card'} {_place(game, action)}."
    if waiting and waiting.who == [GM] and not waiting.channel_id:
        ending = "A question waits in the GM channel." if game.is_gm else "I have asked the GM."
    lines = card(game, action, for_gm=game.is_gm).text.splitlines()
    first = next((n for n, line in enumerate(lines) if line.startswith("**")), 0)
    detail = [line for line in lines[first + 1 : first + 2] if line.startswith(SMALL)]
    first_roll = "\n".join([*lines[first : first + 1], *detail])
    controls = [Button("Withdraw", _withdraw.of(action.id))] if waiting and waiting.asker else []
    return Notice(f"{first_roll}\n*{ending}*", action.title, controls=controls)


def run_for_gm(game: Game, action: Action) -> Notice:
    """As `run`, with the whole card for a reply."""
    proceed(game, action)
    game.skip_log()
    where = f"See the card {_place(game, action)}"
    where = "Only the GM channel has this" if action.secret else where
    return Notice(f"{card(game, action, for_gm=True).text}\n*{where}.*".strip(), action.title)


def _place(game: Game, action: Action) -> str:
    if action.public:
        return f"in <#{action.thread_id}>" if action.thread_id else "at the table"
    return "in the GM channel" if game.is_gm else "in your DMs"


def proceed(game: Game, action: Action, question: Ask | None = None) -> None:
    game.topics.add(action.logged_as)
    if action.viewers:
        game.topics.add(PRIVATE)
    while question or action.queue or not action.settled:
        is_asked = question and not stand_in.passes(game, action, question)
        if question and is_asked and any(_can_answer(game, each) for each in question.who):
            _wait(game, action, question)
            _let_the_fight_go_on(game, action)
            return
        if question:
            question = perform(game, action, question.otherwise)
        elif action.settled:
            question = perform(game, action, action.queue.pop(0))
        else:
            question = _settle(game, action)
    game.remove(action)
    _show(game, action)
    if action.secret or action.gm_lines != action.lines:
        game.tell_gms(replace(card(game, action, for_gm=True), card=f"{action.id}:end"))
    for call in action.afterwards:
        call.run(game)
    _let_the_fight_go_on(game, action)


def _let_the_fight_go_on(game: Game, action: Action) -> None:
    """The next turn may have waited for it."""
    fight = action.public and action.logged_as == COMBAT and tracker.current(game)
    if fight and not fight.turn_open:
        tracker.of(game).carry_on(game)


def accept(game: Game, action: Action) -> None:
    """Its owner is offered no more dice on it."""
    action.accepted = True
    if waits_for_its_owner(game, action):
        _go_on(game, action)


def waits_for_its_owner(game: Game, action: Action) -> bool:
    """To spend a die on it, or not."""
    return _offered_to(game, action, pools.holder(game, action.owner)) is not None


def reconsider(game: Game, holder_id: str) -> None:
    """Let their open rolls go on, where they no longer want to be asked."""
    for action in game.all(Action):
        check = game.get(Action, action.id) and _offered_to(game, action, holder_id)
        if check and not spending.is_wanted(game, action, check):
            _go_on(game, action)


def _offered_to(game: Game, action: Action, holder_id: str) -> Check | None:
    prompt = _prompt(game, action)
    if not (prompt and holder_id in prompt.who):
        return None
    if prompt.on_timeout == _resuming(action, spending.accept_all.of()):
        return next((check for check in action.checks if check.roller == holder_id), None)
    return _deciding(action, prompt.on_timeout)


def _go_on(game: Game, action: Action) -> None:
    if not action.called:
        prompts.close_about(game, action)
    proceed(game, action)


def abandon(game: Game, action: Action, why: str) -> None:
    """End an action that waits. One that is being played just now is left to finish."""
    if _prompt(game, action):
        call_off(game, action, why)


def call_off(game: Game, action: Action, why: str) -> None:
    prompts.close_about(game, action)
    proceed(game, action, perform(game, action, gm_questions.call_off.of(why)))


@button("spycraft.withdraw")
def _withdraw(game: Game, action_id: str) -> Notice:
    action = game.need(Action, action_id)
    request = approvals.pending(game, action)
    if not (request and request.asker == game.me.id):
        raise Refusal("That has already been settled.")
    approvals.withdraw(game, action)
    call_off(game, action, approvals.WITHDRAWN)
    game.skip_log()
    return Notice(approvals.WITHDRAWN, action.title, in_place=True)


def _prompt(game: Game, action: Action) -> Prompt | None:
    return next(iter(prompts.about(game, action)), None)


def _can_answer(game: Game, holder_id: str) -> bool:
    return holder_id == GM or game.need(Agent, holder_id).in_play


def _settle(game: Game, action: Action) -> Ask | None:
    if question := gm_questions.fill_in(game, action):
        return question
    for check in action.checks:
        checks.roll_dice(game, check)
        if action.public and not action.seen_by(game, pools.holder(game, check.roller)):
            action.viewers.append(check.roller)  # they cannot open its room
    if action.sides:
        weigh(*action.sides)
    for check in action.checks[1:] if action.opposed else []:
        weigh(check, action.check.model_copy())  # one roll can beat some and lose to others
    if question := spending.next_decision(game, action):
        return question
    action.settled = True
    for check in action.checks:
        whole = describe(game, action, check, for_gm=True)
        action.say(describe(game, action, check, for_gm=False), gm=whole)
    return None


def _show(game: Game, action: Action, footer: str = "", *, but: list[str] | None = None) -> None:
    notice = card(game, action, footer=footer)
    if action.public:
        game.announce(notice, action.thread_id)
    _show_viewers(game, action, notice, but)


def _show_viewers(game: Game, action: Action, notice: Notice, but: list[str] | None = None) -> None:
    for viewer in action.viewers:
        if viewer not in (but or []):
            game.tell(game.need(Agent, viewer), notice)


def _wait(game: Game, action: Action, question: Ask) -> None:
    who, settings = list(question.who), game.one(SpycraftSettings)
    room = action.thread_id or game.campaign.table_id
    channel_id = room if action.public and not question.aside else None
    if action.gm_stands_in and who == [action.owner] and not question.aside:
        who.append(GM)
    in_gm_channel = who == [GM] and not channel_id
    notice = _asking(game, action, question, in_gm_channel=in_gm_channel)
    if channel_id:
        _show_viewers(game, action, card(game, action, footer=question.text))
    if open_prompt := action.called and _prompt(game, action):
        if question.together:
            _narrow(game, action, open_prompt, question, notice)
            return
        prompts.close(game, open_prompt.id)
    if not channel_id:
        waiting = "*Waiting for the GM.*" if in_gm_channel else "*Waiting for an answer.*"
        _show(game, action, waiting, but=[] if question.aside else who)
    choices = _choices(action, question)
    is_new, action.unposted = action.unposted, False
    action.with_gm = bool(question.aside) and in_gm_channel
    if question.verdict:
        asker = game.need(Agent, action.owner)
        prompt = approvals.ask(
            game, action, notice, approve=None, reject=None, more=choices, asker=asker
        )
    else:
        time = settings.roll_time if question.quick else settings.choice_time
        prompt = prompts.ask(
            game,
            who,
            notice,
            choices,
            within=None if action.with_gm else time,  # a GM who looks something up is not timed
            channel_id=channel_id,
            about=action,
            if_away=IF_AWAY,
            new_card=is_new,
        )
    prompt.on_timeout = _resuming(action, question.otherwise)
    prompt.overrules = _resumed_by(action, spending.rulings(game, action))


def _asking(game: Game, action: Action, question: Ask, *, in_gm_channel: bool) -> Notice:
    notice = card(game, action, for_gm=in_gm_channel, footer=question.text)
    if question.aside:
        text = notice.text if in_gm_channel else question.text
        notice = Notice(text, question.aside, cover=notice.cover)
    elif question.together:
        notice = replace(notice, controls=_called_buttons(game, action))
    elif action.public:
        notice = replace(notice, controls=_pointman_buttons(game, action, question))
    if question.quick:
        notice = replace(notice, controls=[*notice.controls, Button("Ask me less", OFFERS)])
    return notice


@on(pools.Changed)
def _on_dice_changed(game: Game, _: pools.Changed) -> None:
    recount(game)


def recount(game: Game) -> None:
    """Each roll that waits for a die shows how many there now are. None is played on from here."""
    for action in game.all(Action, lambda each: not each.settled):
        prompt = _prompt(game, action)
        if not (prompt and GM not in prompt.who[:1] and (offer := _offer(game, action, prompt))):
            continue
        notice, choices = _asking(game, action, offer, in_gm_channel=False), _choices(action, offer)
        if (notice.text, [*notice.controls]) != (prompt.notice.text, [*prompt.notice.controls]):
            prompt.notice, prompt.choices = notice, choices
            prompts.redraw(game, prompt)
            _show_viewers(game, action, card(game, action, footer=offer.text), but=prompt.who)


def _offer(game: Game, action: Action, prompt: Prompt) -> Ask | None:
    """The offer of dice that this prompt makes, as it would be made now."""
    if prompt.on_timeout == _resuming(action, spending.accept_all.of()):
        return spending.offer_to_all(game, action) or spending.nothing_left(game, prompt.who, None)
    check = _deciding(action, prompt.on_timeout)
    if check is None or not action.seen_by(game, check.roller):
        return None
    position = action.checks.index(check)
    offer = spending.offer_dice(game, action, check, position)
    return offer or spending.nothing_left(game, [check.roller], position)


def _narrow(game: Game, action: Action, prompt: Prompt, question: Ask, notice: Notice) -> None:
    """The same prompt waits for the rest, so they keep their deadline and are told only once."""
    prompt.who, prompt.notice = list(question.who), notice
    prompt.choices = _choices(action, question)
    prompt.overrules = _resumed_by(action, spending.rulings(game, action))
    prompts.redraw(game, prompt)
    prompts.hurry(game, prompt)


def _choices(action: Action, question: Ask) -> list[Choice]:
    resumed = _resumed_by(action, question.choices)
    return [replace(each, closes=False) for each in resumed] if question.together else resumed


def _resumed_by(action: Action, choices: Sequence[Choice]) -> list[Choice]:
    return [replace(choice, call=_resuming(action, choice.call)) for choice in choices]


def _resuming(action: Action, call: Call) -> Call:
    return _resume.of(action.id, call.name, *call.args)


@step("spycraft.resume")
def _resume(game: Game, action_id: str, stage_name: str, *args: Any) -> None:
    action = game.need(Action, action_id)
    game.skip_log()
    was_with_gm = action.with_gm
    if game.cause.user_id is None:
        action.say("*Time ran out for an answer.*")
    proceed(game, action, perform(game, action, Call(stage_name, args)))
    if was_with_gm and action.job and not (action.secret or _prompt(game, action)):
        _tell_of_answer(game, action)


def _tell_of_answer(game: Game, action: Action) -> None:
    """An errand may have waited for days, and its card is only edited."""
    owner = game.need(Agent, action.owner)
    hears = any(out.agent is owner and (out.opens or out.notifies) for out in game.outgoing)
    if not (hears or owner.is_npc or action.gm_stands_in):
        room = action.thread_id or game.campaign.table_id
        text = f"{action.title}. See its card {f'in <#{room}>' if action.public else 'above'}."
        game.tell(owner, Notice(text, "The GM has answered"), sounds=True)


def _deciding(action: Action, accept: Call | None) -> Check | None:
    """The check whose roller is being offered dice, if that is the question."""
    for position, check in enumerate(action.checks):
        call = spending.accept.of(position)
        if accept in (call, _resuming(action, call)):
            return check
    return None


def _pointman_buttons(game: Game, action: Action, question: Ask) -> list[Button]:
    check = _deciding(action, question.otherwise)
    if not (check and spending.helpers(game, action, check)):
        return []
    uses = {"boost": check.worth_boosting, "activate": spending.may_activate(check)}
    position, roll = action.checks.index(check), _as_shown(game, action, check)
    return [
        Button(f"Pointman: {use}", shown.bind(_help.of(action.id, use != "boost", position), roll))
        for use, fits in uses.items()
        if fits
    ]


def _called_buttons(game: Game, action: Action) -> list[Button]:
    again, helping = [], []
    for check in spending.undecided(game, action):
        name, roll = game.name_of(check.roller), _as_shown(game, action, check)
        position = action.checks.index(check)
        if check.boosts and check.worth_boosting and pools.left(game, check.roller):
            call = _boost_again.of(action.id, position)
            again.append(Button(f"Boost again: {name}", shown.bind(call, roll)))
        if spending.helpers(game, action, check):
            call = _help.of(action.id, spending.may_activate(check), position)
            helping.append(Button(f"Pointman: help {name}", shown.bind(call, roll)))
    return [*again, *helping][:_MOST_BUTTONS]


def _as_shown(game: Game, action: Action, check: Check) -> Notice:
    """In a called check, one roller's die leaves the others' buttons good."""
    line = describe(game, action, check, for_gm=False)
    return Notice(line, "" if action.called else card(game, action).text)


def _pressed_for(game: Game, action: Action, position: int | None) -> Check:
    """The roll that waits, as its card now stands."""
    waiting = _prompt(game, action)
    check = _deciding(action, waiting.on_timeout if waiting else None)
    if position is not None and action.called:
        asked = action.checks[position : position + 1]
        check = next((each for each in spending.undecided(game, action) if each in asked), None)
    if not (waiting and check):
        raise Refusal("That has already been settled.")
    if not action.seen_by(game, pools.holder(game, game.actor_id)):
        raise Refusal("That is not yours to answer.")
    shown.check(game, waiting.notice, _as_shown(game, action, check))
    return check


@button("spycraft.boost-again")
def _boost_again(game: Game, action_id: str, position: int) -> None:
    action = game.need(Action, action_id)
    game.turn_to([each.roller for each in action.checks[position : position + 1]])
    check = _pressed_for(game, action, position)
    if game.actor_id != check.roller:
        raise Refusal("That is not yours to answer.")
    if not check.worth_boosting:
        raise Refusal("That has already been settled.")
    spending.note_tap(game, action, "Boost again")
    spending.boost(game, action, check, check.roller)
    game.skip_log()
    _go_on(game, action)


@button("spycraft.help")
def _help(game: Game, action_id: str, activates: bool, position: int | None = None) -> None:
    action = game.need(Action, action_id)
    check = _pressed_for(game, action, position)
    if not (spending.may_activate(check) if activates else check.worth_boosting):
        raise Refusal("That has already been settled.")
    if game.actor_id not in spending.helpers(game, action, check):
        raise Refusal("That is for a Pointman with a die to spare, in contact with another agent.")
    spending.note_tap(game, action, f"Pointman {position if action.called else ''}")
    if activates:
        spending.activate(game, check, game.actor_id)
        action.say(f"{game.me.codename} spends a die on the threat.")
    else:
        spending.boost(game, action, check, game.actor_id)
    game.skip_log()
    _go_on(game, action)
