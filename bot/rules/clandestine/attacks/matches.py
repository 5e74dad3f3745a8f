"""The death match, the Sequestor Match and the Release Match, turn by turn on one card."""

from dataclasses import replace

from bot.api import Agent, Button, Choice, Game, Notice, Refusal, button, count, prompts, shown
from bot.api import step
from bot.rules.clandestine.attacks import attempts, endings
from bot.rules.clandestine.attacks.attempts import STATEMENT
from bot.rules.clandestine.models import Attempt, Match
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.sheet import answers_alone, characters_of, sheet_of, tell_each
from bot.rules.clandestine.tables import ClandestineTables, away_time

MOST_ROUNDS = 300  # enhancers can leave both sides unable to score


def begin(game: Game, attempt: Attempt) -> None:
    rules, name = ClandestineTables.of(game).rolls, attempts.match_name(attempt)
    match = attempt.match = Match(attackers=list(attempt.assassins), defender=attempt.defender)
    attempt.recent = []
    if attempt.kind == "aa":
        match.attack = attempt.wounds.get(match.defender, 0)
        carried = f", with {count(match.attack, 'hit')} carried over" if match.attack else ""
        attempts.note(game, attempt, f"{name} to {rules.death_match_hits}{carried}.")
    else:
        attempts.note(game, attempt, f"{name} of {count(rules.sequestor_rounds, 'round')}.")
    text = (
        f"Take your turns on the card in {rooms.where(game, attempt.room_id)}, or press "
        "**Automatic** there to have them rolled for you."
    )
    if not game.campaign.solo:
        tell_each(game, match.fighters, Notice(text, f"{name} begins"))
    _go_on(game, attempt, match)


def _go_on(game: Game, attempt: Attempt, match: Match) -> None:
    """Play the automatic turns, up to the end or to a turn that someone must take."""
    game.skip_log()
    rules = ClandestineTables.of(game).rolls
    last_round = MOST_ROUNDS if attempt.kind == "aa" else rules.sequestor_rounds
    while True:
        if match.turn == len(match.fighters):
            match.round, match.turn = match.round + 1, 0
        if attempt.kind == "aa" and max(match.attack, match.defence) >= rules.death_match_hits:
            return endings.death_match_won(game, attempt, match, match.attack > match.defence)
        if match.round > last_round:
            if attempt.kind == "aa":
                return attempts.call_off(game, attempt, f"nobody won in {last_round} rounds")
            return endings.rounds_fought(game, attempt, match, match.attack > match.defence)
        fighter = game.need(Agent, match.fighters[match.turn])
        is_rolled_for = fighter.id in match.automatic or answers_alone(game, fighter.id)
        if fighter.in_play and not (fighter.away or is_rolled_for):
            return _ask(game, attempt, match)
        _blow(game, attempt, match)


def _blow(game: Game, attempt: Attempt, match: Match) -> None:
    fighter = match.fighters[match.turn]
    # A statement written for a strike that never came opens their first blow.
    attempts.narrate(game, attempt, fighter, attempt.statements.pop(fighter, ""))
    defending = fighter == match.defender
    opponents = match.attackers if defending else [match.defender]
    rolled = sheet_of(game, fighter).forum_dice
    _, dealt, working = attempts.roll_blow(game, attempt, rolled, fighter, *opponents)
    if defending:
        match.defence += dealt
    else:
        match.attack += dealt
    score = f"{match.attack}–{match.defence}"
    blow = f"lands {count(dealt, 'hit')}" if dealt else "misses"
    story = f"Round {match.round}: {game.name_of(fighter)} {blow}."
    attempts.note(game, attempt, story, f"{working} ({score})")
    match.turn += 1


def _ask(game: Game, attempt: Attempt, match: Match) -> None:
    fighter, attack = match.fighters[match.turn], _attack.of(attempt.id)
    choices = [
        Choice("Attack", attack, "primary"),
        Choice("Narrate and attack", attack, questions=[STATEMENT]),
    ]
    if attempt.kind == "aa" and fighter == match.defender:
        choices.append(Choice("Flee", _warn.of(attempt.id), "danger", closes=False))
    elif attempt.kind == "aa":
        choices.append(Choice("Flee", _break_off.of(attempt.id), "danger"))
    look = attempts.card(game, attempt, f"Round {match.round}: **{game.name_of(fighter)}** to act.")
    controls = [Button("Automatic", _hand_over.of(attempt.id))]
    if match.automatic:
        controls.append(Button("Back to my turns", take_over.of(attempt.id)))
    prompts.ask(
        game,
        [fighter],
        replace(look, controls=controls),
        choices,
        within=attempts.turn_time(game),
        on_timeout=_miss_turn.of(attempt.id),
        overrules=attempts.overrules(attempt),
        channel_id=attempt.room_id,
        about=attempt,
        if_away=away_time(game),
    )


def _current(game: Game, attempt_id: str) -> tuple[Attempt, Match, str]:
    attempt = game.need(Attempt, attempt_id)
    if attempt.match is None:
        raise Refusal("That match has not begun.")
    return attempt, attempt.match, attempt.match.fighters[attempt.match.turn]


@step("clandestine.attack")
def _attack(game: Game, attempt_id: str) -> None:
    attempt, match, fighter = _current(game, attempt_id)
    match.idle = [each for each in match.idle if each != fighter]
    attempts.narrate(game, attempt, fighter, attempts.statement(game))
    _blow(game, attempt, match)
    _go_on(game, attempt, match)


@step("clandestine.miss-turn")
def _miss_turn(game: Game, attempt_id: str) -> None:
    """After two in a row, the others wait for them no longer."""
    attempt, match, fighter = _current(game, attempt_id)
    (match.automatic if fighter in match.idle else match.idle).append(fighter)
    _blow(game, attempt, match)
    _go_on(game, attempt, match)


@step("clandestine.automatic")
def _go_automatic(game: Game, attempt_id: str) -> None:
    attempt, match, fighter = _current(game, attempt_id)
    match.automatic.append(fighter)
    prompts.close_about(game, attempt)
    _go_on(game, attempt, match)


@button("clandestine.hand-over")
def _hand_over(game: Game, attempt_id: str) -> Notice | None:
    """In turn or out of it."""
    attempt, match, fighter = _current(game, attempt_id)
    game.turn_to([fighter])
    own = _own(game, match.fighters)
    if not own:
        raise Refusal("You are not in this match.")
    if fighter in own:
        _go_automatic(game, attempt_id)
        return None
    match.automatic += [each for each in own if each not in match.automatic]
    game.skip_log()
    return Notice(
        "I will roll your turns.", controls=[Button("Back to my turns", take_over.of(attempt.id))]
    )


@button("clandestine.take-over")
def take_over(game: Game, attempt_id: str) -> Notice:
    _, match, _ = _current(game, attempt_id)
    own = _own(game, match.automatic)
    if not own:
        raise Refusal("Your turns in this match are not automatic.")
    match.automatic = [each for each in match.automatic if each not in own]
    match.idle = [each for each in match.idle if each not in own]
    game.skip_log()
    return Notice("I will wait for you at your next turn.")


def _own(game: Game, fighters: list[str]) -> list[str]:
    """The one who acts or, since a card in a room is for nobody in particular, any of theirs."""
    game.turn_to(fighters)
    acting = [game.agent] if game.agent else characters_of(game, game.cause.user_id)
    return [each.id for each in acting if each.id in fighters]


@step("clandestine.break-off")
def _break_off(game: Game, attempt_id: str) -> None:
    attempt, match, fighter = _current(game, attempt_id)
    escaped, roll = attempts.roll_standard(game, ClandestineTables.of(game).rolls.flee_hits)
    result = "flees" if escaped else "fails to flee, and loses the turn"
    attempts.note(game, attempt, f"Round {match.round}: {game.name_of(fighter)} {result}.", roll)
    game.skip_log()
    if escaped:
        endings.broke_off(game, attempt, match, fighter)
    else:
        match.turn += 1
    if match.attackers:
        _go_on(game, attempt, match)


@step("clandestine.warn-of-flight")
def _warn(game: Game, attempt_id: str) -> Notice:
    attempt, match, _ = _current(game, attempt_id)
    warning = Notice(
        f"It stands {match.attack}–{match.defence}. A defender who flees a death match is **ruled "
        "dead**, with no roll. To fight on, press **Attack** on the card instead.",
        title="Flee and die?",
        controls=[Button("Flee and die", _forfeit.of(attempt.id, match.round), "danger")],
    )
    return shown.bound(warning)


@button("clandestine.forfeit")
def _forfeit(game: Game, attempt_id: str, round_asked: int) -> Notice:
    attempt, match, fighter = _current(game, attempt_id)
    game.turn_to([fighter])
    if not game.me.id == fighter == match.defender or match.round != round_asked:
        raise Refusal("That turn has passed.")
    shown.check(game, _warn(game, attempt_id))
    line = attempts.note(game, attempt, f"{game.name_of(fighter)} flees, and forfeits the match.")
    game.skip_log()
    endings.death_match_won(game, attempt, match, True)
    return Notice(line, in_place=True)
