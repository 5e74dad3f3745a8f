"""Whose move it is after a roll: first the roller's, to spend, then the others', to challenge."""

from datetime import timedelta

from bot.rules.danger.agents.signatures import signatures_ready, why_no_signature
from bot.rules.danger.events import dice, settling, spending
from bot.rules.danger.mission import overdrive
from bot.rules.danger.models import MOST_LINKS, Chain, Habits, Link, Mission
from bot.rules.danger.sheet import DangerSheet, built_agents, glance, in_play
from bot.rules.danger.tables import DangerSettings
from bot.rules.danger.views import buttons, card, scoreboard
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import Call, button, step
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice
from bot.rules.kernel.prompts import Choice, Prompt
from bot.rules.kernel.reading import span
from bot.rules.kernel.text import series

_MOST_NAMED = 8


def open_chain(game: Game) -> Chain:
    chain = game.first(Chain)
    if chain is None:
        raise Refusal("No event is open. Start one with `/danger event`.")
    return chain


def roll(game: Game, chain: Chain, link: Link, pool: int) -> None:
    """Add the link to the chain with its dice, and let its roller spend if they want to."""
    link.dice = game.dice.pool(pool, dice.SIX)
    chain.links.append(link)
    habits = game.get(Habits, link.who)
    chain.spending, chain.passed = not (link.clean and habits and habits.keeps), []
    _new_turn(game, chain)


def your_roll(game: Game, chain: Chain) -> Notice:
    """Far from the card, it brings the card's buttons along."""
    prompt = _prompt(game, chain) if chain.spending else None
    advice = "Keep the dice or spend on them, on the card" if prompt else "The card is"
    controls = prompts.buttons(prompt) if prompt and not _is_at_card(game, chain) else []
    return Notice(
        f"🎲 {card.roll(chain.last)}\n{advice} in {chain.place(game)}.", controls=controls
    )


def answer_if_away(game: Game, chain: Chain) -> Notice | None:
    """Beside the card, an answer would only push it off a phone's screen."""
    return None if _is_at_card(game, chain) else your_roll(game, chain)


def price(game: Game, chain: Chain, who: str) -> int:
    """In score points, to challenge the standing roll."""
    mission = game.one(Mission)
    if mission.privileged(who):
        return 0
    return int(bool(chain.last.sixes) or mission.privileged(chain.last.who))


def obstacle(game: Game, chain: Chain, who: str) -> str:
    """Why they cannot challenge the standing roll, if they cannot."""
    if who == chain.last.who:
        return "You cannot challenge your own roll."
    if len(chain.links) >= MOST_LINKS:
        return f"A chain ends after {MOST_LINKS} rolls."
    if who == GM:
        if chain.last.signature:
            return "Only a Signature can challenge a Signature, and the GM has none."
        return "That costs a score point, and the GM has none." if price(game, chain, GM) else ""
    sheet, cost = game.one(DangerSheet, who), price(game, chain, who)
    if chain.last.signature and (reason := why_no_signature(game, sheet)):
        return f"Only a Signature can challenge a Signature. {reason}"
    if cost and not sheet.scores_left():
        return "That costs a score point, and all your scores are at zero."
    return why_no_signature(game, sheet, paid=bool(cost)) if chain.last.signature else ""


def may_sign(game: Game, chain: Chain, who: str) -> bool:
    """Whether they have a Signature with which to challenge."""
    if who == GM or chain.bond:
        return False
    return bool(signatures_ready(game, glance(game, who), paid=bool(price(game, chain, who))))


def hold_for(game: Game, chain: Chain, who: str) -> None:
    """Typing takes time. Each person's first look at the form keeps the window open for it."""
    prompt = _prompt(game, chain)
    if prompt is None or who in chain.writing:
        return
    chain.writing.append(who)
    chain.passed = [each for each in chain.passed if each != seat_of(game, who)]
    if _is_short_of_time(game, prompt):
        prompts.set_deadline(game, prompt, span(game.one(DangerSettings).writing_time))
    game.skip_log()
    carry_on(game, chain)


def carry_on(game: Game, chain: Chain) -> None:
    """Show the turn as it now stands, or move past it if there is nobody to wait for."""
    if chain.spending and not (spending.deeds(game, chain.last) and in_play(game, chain.last.who)):
        prompts.close_about(game, chain)
        chain.spending, chain.writing = False, []
    awaited = [chain.last.who] if chain.spending else _awaited(game, chain)
    if not awaited:
        settling.settle(game, chain)
        return
    notice, choices, on_timeout = (
        _spending_turn(game, chain) if chain.spending else _challenge_turn(game, chain, awaited)
    )
    if prompt := _prompt(game, chain):
        prompt.who, prompt.notice, prompt.choices = awaited, notice, choices
        prompt.refusals = _refusals(game, chain)
        prompts.redraw(game, prompt)
        return
    settings = game.one(DangerSettings)
    prompt = prompts.ask(
        game,
        awaited,
        notice,
        choices,
        within=span(settings.window),
        on_timeout=on_timeout,
        overrules=[
            Choice("Settle it now", _unchallenged.of()),
            Choice("Strike it out", strike.of()),
        ],
        channel_id=chain.channel_id,
        about=chain,
        # Someone who rolls while away is here for the moment, and may want to spend.
        if_away=span(settings.writing_time) if chain.spending else timedelta(),
        in_reply=chain.spending,
    )
    prompt.refusals = _refusals(game, chain)


def review(game: Game) -> None:
    """After a change from outside the roll: who may challenge it, and who leads."""
    if chain := game.first(Chain):
        carry_on(game, chain)
    overdrive.review(game)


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


def bring_down(game: Game) -> Notice:
    """Post the card anew, for when talk has pushed it out of sight."""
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
    prompt, chosen = _prompt(game, chain), spending.possible(game, chain.last, deed)
    assert prompt
    if _is_short_of_time(game, prompt):
        hold_for(game, chain, chain.last.who)
    questions = spending.questions(game, chain.last, chosen)
    return Form(spending.LABELS[chosen], questions, _spent.of(prompt.id, deed))


@button("danger.spent")
def _spent(game: Game, prompt_id: str, deed: str) -> Notice | None:
    prompt = game.get(Prompt, prompt_id)
    if prompt is None:
        raise Refusal("Those dice were kept or changed while you chose. You paid nothing.")
    chain = open_chain(game)
    if not chain.spending or game.actor_id != chain.last.who:
        raise Refusal("That is not your roll.")
    return _spend(game, deed)


@step("danger.spend")
def _spend(game: Game, deed: str) -> Notice | None:
    chain = open_chain(game)
    spending.spend(game, chain.last, deed)
    _new_turn(game, chain)
    return answer_if_away(game, chain)


@step("danger.pass")
def _pass(game: Game) -> Notice | None:
    chain = open_chain(game)
    chain.passed += passers(game)
    game.skip_log()
    carry_on(game, chain)
    return None if _is_at_card(game, chain) else Notice("You let it stand.")


@step("danger.unchallenged")
def _unchallenged(game: Game) -> None:
    settling.settle(game, open_chain(game))


@step("danger.strike")
def strike(game: Game) -> Notice:
    game.require_gm("strike an event out")
    settling.strike(game, open_chain(game))
    overdrive.review(game)
    return Notice("Struck out. Whatever was spent on it is given back.")


def _prompt(game: Game, chain: Chain) -> Prompt | None:
    return next(iter(prompts.about(game, chain)), None)


def _is_short_of_time(game: Game, prompt: Prompt) -> bool:
    timer = prompts.deadline_of(game, prompt)
    return bool(timer and timer.due < game.now + span(game.one(DangerSettings).writing_time))


def _is_at_card(game: Game, chain: Chain) -> bool:
    return game.cause.channel_id == chain.channel_id


def _new_turn(game: Game, chain: Chain) -> None:
    """Under a new prompt, so that a press meant for the dice as they were does nothing."""
    prompts.close_about(game, chain)
    chain.writing = []
    game.skip_log()
    scoreboard.refresh(game)
    carry_on(game, chain)


def _spending_turn(game: Game, chain: Chain) -> tuple[Notice, list[Choice], Call]:
    link, name = chain.last, game.name_of(chain.last.who)
    sheet = game.one(DangerSheet, link.who)
    status = f"**{name}** may spend points on this roll, or keep it."
    if settling.is_fatal(game, link):
        status += f" ☠️ **If it stays a complication, {name} dies.**"
    status += f"\n{scoreboard.scores_line(sheet)} · Bonds {sheet.bond_points}"
    choices = [Choice("Keep the dice", _keep.of(), "success")] + [
        Choice(spending.LABELS[deed], _ask_spend.of(deed), closes=False)
        for deed in spending.deeds(game, link)
    ]
    return card.draw(game, chain, status, call="keep the dice?"), choices, _keep.of()


def _challenge_turn(
    game: Game, chain: Chain, awaited: list[str]
) -> tuple[Notice, list[Choice], Call]:
    mission = game.one(Mission)
    cost = "costs a score point" if price(game, chain, GM) else "is free"
    if chain.last.sixes and chain.last.who != mission.winner and mission.privileged(mission.winner):
        cost += f" (free for {game.name_of(mission.winner)})"
    pool = dice.pool_of(dice.challenge_pool(len(chain.last.dice)))
    needs = "needs a Signature, " if chain.last.signature else ""
    lines = [f"**Any challenge?** It {needs}{cost} and rolls {pool}."]
    lines.append(f"Waiting for {_names(game, awaited)}.")
    if writing := [who for who in chain.writing if seat_of(game, who) in awaited]:
        lines.append(f"✍️ Writing one: {_names(game, writing)}.")
    controls = [] if chain.last.signature else [buttons.CHALLENGE]
    if any(may_sign(game, chain, who) for who in _challengers(game, chain)):
        controls.append(buttons.SIGNATURE)
    controls.append(buttons.ALWAYS_PASS)
    notice = card.draw(game, chain, "\n".join(lines), controls, call="any challenge?")
    return notice, [Choice("Pass", _pass.of(), closes=False)], _unchallenged.of()


def _challengers(game: Game, chain: Chain) -> list[str]:
    if not chain.last.clean:
        return []
    everyone = [*(agent.id for agent, _ in built_agents(game) if agent.in_play), GM]
    return [who for who in everyone if not obstacle(game, chain, who)]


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
    reasons = {who: obstacle(game, chain, who) for who in everyone}
    return {
        who: f"You need not pass. {reason}" if reason else "You have passed."
        for who, reason in reasons.items()
    }


def seat_of(game: Game, who: str) -> str:
    """The GM passes once, for themselves and all their NPCs."""
    return GM if who == GM or game.need(Agent, who).is_npc else who


def passers(game: Game) -> list[str]:
    """A pass that names no character is for all of a person's."""
    own = [] if game.cause.acting_as else [agent.id for agent in game.own if agent.in_play]
    return own or [seat_of(game, game.actor_id)]


def _names(game: Game, people: list[str]) -> str:
    names = [game.name_of(who) for who in people[:_MOST_NAMED]]
    more = len(people) - len(names)
    return series([*names, f"{more} more"] if more else names)
