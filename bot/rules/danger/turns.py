"""Whose move it is after a roll: first the roller's, to spend, then the others', to challenge."""

from dataclasses import replace
from datetime import timedelta

from bot.api import GM, NOBODY, Agent, Button, Choice, Form, Game, Notice, Prompt, Refusal, button
from bot.api import events, move, on, prompts, reading, series, shown, step
from bot.rules.danger import bonds, buttons, card, dice, missions, opposition, rooms
from bot.rules.danger import scoreboard, settling, spending, terms
from bot.rules.danger.models import Chain, Habits, Link, open_chain
from bot.rules.danger.sheet import DangerSheet, built_agents, in_play
from bot.rules.danger.tables import DangerSettings

_MOST_NAMED = 8
_MOST_IN_TITLE = 3


def roll(game: Game, chain: Chain, link: Link, pool: int) -> None:
    """Add the link to the chain with its dice, and let its roller spend if they want to."""
    link.dice = game.dice.pool(pool, dice.SIX)
    is_new = not chain.links
    chain.links.append(link)
    chain.spending, chain.passed = not (link.clean and game.one(Habits, link.who).keeps), []
    if link.spends or link.signature:
        scoreboard.refresh(game)
    _new_turn(game, chain, new_card=is_new)


def your_roll(game: Game, chain: Chain) -> Notice:
    """Far from the card, it brings the card's buttons along."""
    advice = "Keep the dice or spend on them, on the card" if chain.spending else "The card is"
    controls = [] if _is_at_card(game, chain) else _own_buttons(game, chain)
    text = f"🎲 {card.roll(chain.last)}\n{advice} in {chain.place(game)}."
    return Notice(text, controls=controls)


def answer_if_away(game: Game, chain: Chain) -> Notice | None:
    """Beside the card, an answer would only push it off a phone's screen."""
    return None if _is_at_card(game, chain) else replace(your_roll(game, chain), in_place=True)


def hold_for(game: Game, chain: Chain, who: str) -> None:
    """Typing takes time. Each person's first look at the form keeps the window open for it."""
    prompt = _prompt(game, chain)
    if prompt is None or who in chain.writing:
        return
    chain.writing.append(who)
    chain.passed = [each for each in chain.passed if each != seat_of(game, who)]
    if _is_short_of_time(game, chain):
        prompts.set_deadline(game, prompt, _writing_time(game))
    game.skip_log()
    carry_on(game, chain)


def carry_on(game: Game, chain: Chain, *, new_card: bool = False) -> None:
    """Show the turn as it now stands, or move past it if there is nobody to wait for."""
    if chain.spending and not (spending.deeds(game, chain.last) and in_play(game, chain.last.who)):
        prompts.close_about(game, chain)
        chain.spending, chain.writing = False, []
    awaited = [chain.last.who] if chain.spending else _awaited(game, chain)
    if not awaited:
        _close_window(game, chain)
        return
    notice, choices = (
        _spending_turn(game, chain) if chain.spending else _challenge_turn(game, chain, awaited)
    )
    prompt = _prompt(game, chain) or prompts.ask(
        game,
        awaited,
        notice,
        choices,
        within=reading.span(game.one(DangerSettings).window),
        on_timeout=_keep.of() if chain.spending else _unchallenged.of(),
        overrules=[
            Choice("Settle it now", _unchallenged.of()),
            Choice("Strike it out", _struck_out.of()),
        ],
        channel_id=chain.channel_id,
        about=chain,
        # Someone who rolls while away is here for the moment, and may want to spend.
        if_away=_writing_time(game) if chain.spending else timedelta(),
        in_reply=chain.spending,
        new_card=new_card,
    )
    prompt.who, prompt.notice, prompt.choices = awaited, notice, choices
    prompt.refusals = _refusals(game, chain)
    # Play waits for those outside a private room too, and they must not be shown its card.
    prompt.aside = (
        card.bare(game, chain, _stakes(game, chain)) if chain.spending else terms.offer(game, chain)
    )
    prompts.redraw(game, prompt)


def _close_window(game: Game, chain: Chain) -> None:
    """As the GM, the bot has its say last, so that it never takes a challenge from a player."""
    if link := opposition.challenge(game, chain):
        roll(game, chain, link, chain.next_pool)
    else:
        settling.settle(game, chain)


def review(game: Game) -> None:
    """After a change from outside the roll: who may challenge it, and who leads."""
    if chain := game.first(Chain):
        carry_on(game, chain)
    missions.review(game)


def reconsider(game: Game, seat: str, *, passes: bool) -> None:
    """Their standing pass, or their time away, begins or ends in the middle of a window."""
    chain = game.first(Chain)
    if chain is None or chain.spending:
        return
    if passes:
        chain.writing = [who for who in chain.writing if seat_of(game, who) != seat]
    # Nothing settles during a pause. With nobody left, `if_away` ends the window afterwards.
    if game.campaign.status == "running" or _awaited(game, chain):
        carry_on(game, chain)


@on(events.Back)
def _wait_for_them_again(game: Game, back: events.Back) -> None:
    reconsider(game, back.agent.id, passes=False)


@move("danger card", label="Bring the card down", rank=24, needs=open_chain, acting_as=False)
def bring_down(game: Game) -> Notice:
    """Bring the open event's card down to the end of the channel"""
    chain = open_chain(game)
    moved = Notice("The card has moved down.", card.title(game, chain), card=chain.card)
    game.announce(moved, chain.channel_id)
    chain.card = game.new_id()
    carry_on(game, chain)
    game.skip_log()
    return Notice(f"The card is now the newest message in {chain.place(game)}.")


@step("danger.keep")
def _keep(game: Game) -> Notice | None:
    chain = open_chain(game)
    chain.spending = False
    _new_turn(game, chain)
    return answer_if_away(game, chain)


@step("danger.ask-spend")
def _ask_spend(game: Game, deed: str) -> Form:
    chain = open_chain(game)
    chosen = spending.possible(game, chain.last, deed)
    if _is_short_of_time(game, chain):
        hold_for(game, chain, chain.last.who)
    questions = spending.questions(game, chain.last, chosen)
    send = shown.bind(_spent.of(chain.id, deed), _purses(game, chain))
    return Form(spending.LABELS[chosen], questions, send)


@button("danger.spent")
def _spent(game: Game, chain_id: str, deed: str) -> Notice | None:
    chain = game.get(Chain, chain_id)
    if chain is None or not chain.spending:
        raise Refusal("Those dice were kept while you chose. You paid nothing.")
    if game.actor_id != chain.last.who:
        raise Refusal("That is not your roll.")
    shown.check(game, replace(_purses(game, chain), controls=_own_buttons(game, chain)))
    if game.filled.text("aside"):
        rooms.post_in(game, chain.channel_id)
    return _spend(game, deed)


@step("danger.spend")
def _spend(game: Game, deed: str) -> Notice | None:
    chain = open_chain(game)
    spending.spend(game, chain.last, deed)
    scoreboard.refresh(game)
    _new_turn(game, chain)
    return answer_if_away(game, chain)


@step("danger.pass")
def _pass(game: Game) -> Notice | None:
    chain = open_chain(game)
    chain.passed += _passers(game)
    game.skip_log()
    carry_on(game, chain)
    return None if _is_at_card(game, chain) else Notice("You let it stand.", in_place=True)


@step("danger.unchallenged")
def _unchallenged(game: Game) -> None:
    _close_window(game, open_chain(game))


@step("danger.strike")
def _struck_out(game: Game) -> Notice:
    return strike(game)


@move("danger overrule strike", by="gm", needs=open_chain)
def strike(game: Game) -> Notice:
    """Cancel the open event or Bond, and give back what was spent"""
    settling.strike(game, open_chain(game))
    missions.review(game)
    return Notice("Struck out. Whatever was spent on it is given back.")


def _prompt(game: Game, chain: Chain) -> Prompt | None:
    return next(iter(prompts.about(game, chain)), None)


def _own_buttons(game: Game, chain: Chain) -> list[Button]:
    prompt = _prompt(game, chain)
    return prompts.buttons(prompt) if prompt and chain.spending else []


def _writing_time(game: Game) -> timedelta:
    return reading.span(game.one(DangerSettings).writing_time)


def _is_short_of_time(game: Game, chain: Chain) -> bool:
    timers = (prompts.deadline_of(game, prompt) for prompt in prompts.about(game, chain))
    return any(timer and timer.due < game.now + _writing_time(game) for timer in timers)


def _is_at_card(game: Game, chain: Chain) -> bool:
    return game.cause.channel_id == chain.channel_id


def _new_turn(game: Game, chain: Chain, *, new_card: bool = False) -> None:
    """Under a new prompt, so that a press meant for the dice as they were does nothing."""
    prompts.close_about(game, chain)
    chain.writing = []
    game.skip_log()
    carry_on(game, chain, new_card=new_card)


def _spending_turn(game: Game, chain: Chain) -> tuple[Notice, list[Choice]]:
    choices = [Choice("Keep the dice", _keep.of(), "success")] + [
        Choice(spending.LABELS[deed], _ask_spend.of(deed), closes=False)
        for deed in spending.deeds(game, chain.last)
    ]
    heading = card.calling(game, chain, game.name_of(chain.last.who), "keep the dice?")
    return card.draw(game, chain, _stakes(game, chain), heading=heading), choices


def _stakes(game: Game, chain: Chain) -> str:
    name, sheet = game.name_of(chain.last.who), game.one(DangerSheet, chain.last.who)
    status = f"**{name}** may spend points on this roll, or keep it."
    if not chain.last.clean:
        status = f"It is going wrong. **{name}** may spend points to save it."
    if settling.is_fatal(game, chain.last):
        status += f" ☠️ **If it stays a complication, {name} dies.**"
    return f"{status}\n{scoreboard.scores_line(sheet)} · Bonds {sheet.bond_points}"


def _purses(game: Game, chain: Chain) -> Notice:
    """What a spend's form shows. It knows a Bond by its place among these."""
    held = [bonds.line(game, bond) for bond in game.one(DangerSheet, chain.last.who).bonds]
    return card.bare(game, chain, "\n".join([_stakes(game, chain), *held]))


def _challenge_turn(game: Game, chain: Chain, awaited: list[str]) -> tuple[Notice, list[Choice]]:
    lines, is_alone = [terms.summary(game, chain)], game.campaign.solo
    lines += [] if is_alone else [f"Waiting for {_names(game, awaited)}."]
    writing = [who for who in chain.writing if seat_of(game, who) in awaited]
    if writing and not is_alone:
        lines.append(f"✍️ Writing one: {_names(game, writing)}.")
    can_sign = any(terms.may_sign(game, chain, who) for who in _challengers(game, chain))
    offered = terms.offer(game, chain, *terms.challenge_buttons(chain, can_sign))
    heading = card.calling(game, chain, _names(game, awaited, _MOST_IN_TITLE), "any challenge?")
    notice = card.draw(game, chain, "\n".join(lines), heading=heading)
    notice = replace(
        notice, controls=[*offered.controls, *([] if is_alone else [buttons.ALWAYS_PASS])]
    )
    return notice, [Choice("Pass", _pass.of(), closes=False)]


def _challengers(game: Game, chain: Chain) -> list[str]:
    if not chain.last.clean:
        return []
    everyone = [agent.id for agent, _ in built_agents(game, living=True)]
    everyone += [] if game.campaign.run_by_bot else [GM]
    return [who for who in everyone if not terms.obstacle(game, chain, who)]


def _awaited(game: Game, chain: Chain) -> list[str]:
    """A standing pass gives way to a challenge that its holder has begun to write after all."""
    standing = {agent.id for agent in game.all(Agent, lambda agent: agent.away)}
    standing |= {habits.id for habits in game.all(Habits, lambda habits: habits.passes)}
    standing -= {seat_of(game, who) for who in chain.writing}
    seats = dict.fromkeys(seat_of(game, who) for who in _challengers(game, chain))
    return [seat for seat in seats if seat not in chain.passed and seat not in standing]


def _refusals(game: Game, chain: Chain) -> dict[str, str]:
    """For those who press **Pass** when the window is not waiting for them."""
    if chain.spending:
        return {}
    everyone = [*(agent.id for agent, _ in built_agents(game)), GM]
    reasons = {who: terms.obstacle(game, chain, who) for who in everyone}
    return {
        who: f"You need not pass. {reason}" if reason else "You have passed."
        for who, reason in reasons.items()
    }


def seat_of(game: Game, who: str) -> str:
    """The GM passes once, for themselves and all their NPCs."""
    return GM if who == GM or game.need(Agent, who).is_npc else who


def _passers(game: Game) -> list[str]:
    """A pass that names no character is for all of a person's."""
    own = [] if game.cause.acting_as else [agent.id for agent in game.own if agent.in_play]
    return own or [seat_of(game, game.actor_id)]


def _names(game: Game, people: list[str], most: int = _MOST_NAMED) -> str:
    names = [game.name_of(who) for who in people[:most]]
    more = len(people) - len(names)
    return series([*names, f"{more} more"] if more else names)


@move("danger pass", call=buttons.ALWAYS_PASS.call, when=lambda game: game.actor_id)
def always_pass(game: Game, always: bool = True) -> Notice:
    """Pass on every roll from now on, so that none waits for you

    always: False, to be asked again
    """
    seats = _passers(game)
    for seat in seats:
        game.one(Habits, seat).passes = always
    for seat in seats:
        reconsider(game, seat, passes=always)
    back = replace(pass_button(game, seats[0]), acting_as=NOBODY if seats[1:] else "")
    whose = f" That is for {game.names_of(seats)}." if game.plays_several else ""
    if not always:
        text = "Each roll that you can challenge waits for you again."
        return Notice(text + whose, "Your standing pass is over", controls=[back])
    text = (
        "No roll waits for you or mentions you. You may still challenge one that waits for "
        "someone else. `/play` has this button too."
    )
    return Notice(text + whose, "You always pass", controls=[back])


def pass_button(game: Game, seat: str) -> Button:
    return buttons.ASK_ME if game.one(Habits, seat).passes else buttons.ALWAYS_PASS
