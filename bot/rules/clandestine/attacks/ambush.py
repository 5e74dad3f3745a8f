"""From the perception roll to the last strike, in an AA and in a KA."""

from datetime import timedelta

from bot.api import Choice, Game, Notice, count, step
from bot.rules.clandestine.attacks import attempts, endings, matches
from bot.rules.clandestine.attacks.attempts import STATEMENT
from bot.rules.clandestine.models import Attempt
from bot.rules.clandestine.rolls import dice
from bot.rules.clandestine.rolls.odds import House
from bot.rules.clandestine.sheet import sheet_of, tell_each
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, in_words

_RULED = "by the Minister's ruling"


def begin(game: Game, attempt: Attempt) -> None:
    chosen = game.one(ClandestineSettings).perception_minutes
    minutes = chosen or ClandestineTables.of(game).clocks.perception_minutes
    target, roller = game.name_of(attempt.target), game.name_of(attempt.defender)
    clock = "" if game.campaign.solo else f" {roller} has {in_words(minutes)} to roll perception."
    attempts.note(game, attempt, f"Something moves behind {target}.{clock}")
    needed = count(House.of(game, attempt.kind).perception_hits, "hit")
    hunter = "An assassin" if attempt.kind == "aa" else "A kidnapper"
    text = (
        f"{hunter} is closing in on {f'your ward, {target}' if attempt.guard else 'you'}. "
        f"You need {needed} on 2d20 to notice them. If you stay silent, I roll for you."
    )
    if attempt.is_mock:
        text += "\nThis is a mock war: nobody will really die."
    if attempt.guard:
        warning = f"{hunter} is closing in on you in <#{attempt.room_id}>. {roller} rolls for you."
        notice = Notice(
            warning, attempts.title(game, attempt), cover="Someone is closing in on you"
        )
        tell_each(game, [attempt.target], notice, [attempt.target])
    roll = [Choice("Roll perception", _perceive.of(attempt.id), "primary")]
    forced = [
        Choice("Noticed", _perceive.of(attempt.id, True)),
        Choice("Unnoticed", _perceive.of(attempt.id, False)),
    ]
    within = timedelta(minutes=minutes)
    attempts.ask(game, attempt, "roll perception", text, roll, within=within, forced_rolls=forced)


@step("clandestine.perceive")
def _perceive(game: Game, attempt_id: str, ruled: bool | None = None) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    needed, roller = House.of(game, attempt.kind).perception_hits, game.name_of(attempt.defender)
    lines = []
    for assassin in attempt.assassins:
        noticed, roll = attempts.roll_standard(game, needed) if ruled is None else (ruled, _RULED)
        if noticed:
            attempt.seen.append(assassin)
        result = f"notices {game.name_of(assassin)}" if noticed else "notices nothing"
        lines.append(attempts.note(game, attempt, f"{roller} {result}.", f"Perception {roll}."))
    attempt.known = list(attempt.seen)
    if not attempt.seen:
        attempt.guard = ""
    attempts.arm(game, attempt, attempt.defender)
    attempt.strikers = [each for each in attempt.assassins if each not in attempt.seen]
    _go_on(game, attempt)
    return Notice("\n".join(lines))


def _victim(attempt: Attempt) -> str:
    """Whoever the bodyguard did not see gets past them."""
    return attempt.defender if attempt.response else attempt.target


def _needed(game: Game, attempt: Attempt) -> int:
    victim = sheet_of(game, _victim(attempt)).forum_dice
    return dice.hits_needed(ClandestineTables.of(game), attempt.kind, victim)


def _go_on(game: Game, attempt: Attempt) -> None:
    game.skip_log()
    victim = _victim(attempt)
    if gone := [each for each in attempt.gone if each in attempt.known]:
        attempts.call_off(game, attempt, f"{game.names_of(gone)} cannot go on")
    elif attempt.strikers and attempt.strikers[0] in attempt.gone:
        attempts.await_nobody(game, attempt)
    elif attempt.strikers and attempt.strikers[0] in attempt.statements:
        _strike(game, attempt.id)
    elif attempt.strikers:
        _ask_to_strike(game, attempt)
    elif attempt.wounds.get(victim, 0) >= _needed(game, attempt):
        endings.struck_down(game, attempt, victim)
    elif attempt.kind == "aa":
        _offer_choices(game, attempt)
    elif attempt.seen and not attempt.response:
        _offer_kidnap_choices(game, attempt)
    else:
        endings.slipped_away(game, attempt)


def _ask_to_strike(game: Game, attempt: Attempt) -> None:
    striker, victim = attempt.strikers[0], game.name_of(_victim(attempt))
    verb, aim = ("Strike", "kill") if attempt.kind == "aa" else ("Subdue", "subdue")
    situation = {
        "": "You are unseen.",
        "dodge": f"{victim} saw you, and will try to dodge.",
        "flee": f"{victim} is running.",
    }[attempt.response]
    roll = _strike.of(attempt.id)
    text = f"{situation} It takes {count(_needed(game, attempt), 'hit')} to {aim} {victim}."
    narrated = Choice(f"{verb} with a statement", roll, questions=[STATEMENT])
    choices = [Choice(verb, roll, "danger"), narrated]
    attempts.ask(game, attempt, "your move", text, choices, striker=striker)


@step("clandestine.strike")
def _strike(game: Game, attempt_id: str) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    striker, victim = attempt.strikers.pop(0), _victim(attempt)
    if striker not in attempt.known:
        attempt.known.append(striker)
    attempts.show_enhancer(game, attempt, striker)
    statement = attempt.statements.pop(striker, "") or attempts.statement(game)
    attempts.narrate(game, attempt, striker, statement)
    rolled = sheet_of(game, striker).forum_dice.pair
    faces, dealt, working = attempts.roll_blow(game, attempt, rolled, striker, victim)
    deed = "strikes at" if attempt.kind == "aa" else "tries to subdue"
    blow = f"{game.name_of(striker)} {deed} {game.name_of(victim)}"
    line = attempts.note(game, attempt, f"{blow}.", f"{working}.")
    if attempt.response == "dodge":
        _ask_to_dodge(game, attempt, line, max(faces), dealt)
    else:
        _wound(game, attempt, dealt)
        _go_on(game, attempt)
    return Notice(line)


def _wound(game: Game, attempt: Attempt, dealt: int) -> str:
    victim = _victim(attempt)
    taken = attempt.wounds[victim] = attempt.wounds.get(victim, 0) + dealt
    limit = f"{_needed(game, attempt)} to {'kill' if attempt.kind == 'aa' else 'subdue'}"
    text = f"{game.name_of(victim)} has taken {count(taken, 'hit')} ({limit})."
    return attempts.note(game, attempt, text)


def _ask_to_dodge(game: Game, attempt: Attempt, strike: str, highest: int, dealt: int) -> None:
    needed = highest + ClandestineTables.of(game).rolls.dodge_margin
    roll = _dodge.of(attempt.id, highest, dealt)
    text = f"{strike}\nOne of your two dice must show {needed} or more."
    choices = [
        Choice("Roll the dodge", roll, "primary"),
        Choice("Dodge with a statement", roll, questions=[STATEMENT]),
    ]
    forced = [
        Choice("Dodged", _dodge.of(attempt.id, highest, dealt, True)),
        Choice("Not dodged", _dodge.of(attempt.id, highest, dealt, False)),
    ]
    attempts.ask(game, attempt, "dodge", text, choices, forced_rolls=forced)


@step("clandestine.dodge")
def _dodge(
    game: Game, attempt_id: str, highest: int, dealt: int, ruled: bool | None = None
) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    defender = attempt.defender
    attempts.narrate(game, attempt, defender, attempts.statement(game))
    dodged, how, working = ruled, f", {_RULED}", ""
    if ruled is None:
        rolled = sheet_of(game, defender).forum_dice.pair.enhanced(attempt.enhancer(defender))
        faces = game.dice.pool(*rolled)
        dodged = dice.is_dodged(ClandestineTables.of(game), [highest], faces)
        how, working = "", f"{dice.shown(rolled, faces)} against {highest}."
    result = f"{game.name_of(defender)} {'dodges' if dodged else 'fails to dodge'}"
    lines = [attempts.note(game, attempt, f"{result}{how}.", working)]
    if not dodged:
        lines.append(_wound(game, attempt, dealt))
    _go_on(game, attempt)
    return Notice("\n".join(lines))


def _situation(game: Game, attempt: Attempt) -> str:
    taken = attempt.wounds.get(attempt.defender, 0)
    hurt = f" You have taken {count(taken, 'hit')}." if taken else ""
    ward = f", in place of {game.name_of(attempt.target)}" if attempt.guard else ""
    return f"You face **{game.names_of(attempt.known)}**{ward}.{hurt}"


def _offer_choices(game: Game, attempt: Attempt) -> None:
    tables = ClandestineTables.of(game)
    may_dodge = bool(attempt.seen) and not attempt.response
    flee = Choice("Flee", _flee.of(attempt.id), "primary")
    choices = [Choice("Fight", _fight.of(attempt.id), "danger"), flee]
    lines = [
        _situation(game, attempt),
        f"**Fight**: a death match to {tables.rolls.death_match_hits} hits. The loser dies.",
        f"**Flee**: you get away{' with your ward' if attempt.guard else ''}, but may not return "
        f"to the room for {count(tables.clocks.barred_hours, 'hour')}. Silence means this.",
    ]
    if may_dodge:
        choices.insert(1, Choice("Dodge", _brace.of(attempt.id)))
        lines.insert(
            2,
            f"**Dodge**: they strike, and miss if your best die beats theirs by "
            f"{tables.rolls.dodge_margin}. Otherwise you take every hit.",
        )
    question = "fight, dodge or flee?" if may_dodge else "fight or flee?"
    attempts.ask(game, attempt, question, "\n".join(lines), choices, default=flee)


def _offer_kidnap_choices(game: Game, attempt: Attempt) -> None:
    rounds = ClandestineTables.of(game).rolls.sequestor_rounds
    fight = Choice("Fight", _fight.of(attempt.id), "danger")
    match = f"**Fight**: a Sequestor Match of {rounds} rounds, in which nobody dies."
    if attempt.guard:
        other = Choice("Stand aside", _stand_aside.of(attempt.id))
        text = (
            f"{match} Your ward escapes, whoever wins. Silence means this.\n"
            "**Stand aside**: your ward is warned, and must fight or flee alone."
        )
    else:
        other = Choice("Flee", _flee.of(attempt.id), "primary")
        text = (
            f"{match} If you lose, you are their captive.\n**Flee**: they get one roll to subdue "
            f"you, which needs {count(_needed(game, attempt), 'hit')}. Silence means this."
        )
    question, text = f"fight or {other.label.lower()}?", f"{_situation(game, attempt)}\n{text}"
    default = fight if attempt.guard else other
    attempts.ask(game, attempt, question, text, [fight, other], default=default)


@step("clandestine.brace")
def _brace(game: Game, attempt_id: str) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    attempt.response, attempt.strikers = "dodge", list(attempt.seen)
    line = attempts.note(game, attempt, f"{game.name_of(attempt.defender)} waits to dodge.")
    _go_on(game, attempt)
    return Notice(line)


@step("clandestine.flee")
def _flee(game: Game, attempt_id: str) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    line = attempts.note(game, attempt, f"{game.name_of(attempt.defender)} runs.")
    game.skip_log()
    if attempt.kind == "aa":
        endings.fled(game, attempt)
    else:
        attempt.response, attempt.strikers = "flee", list(attempt.seen)
        _go_on(game, attempt)
    return Notice(line)


@step("clandestine.stand-aside")
def _stand_aside(game: Game, attempt_id: str) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    line = attempts.note(game, attempt, f"{game.name_of(attempt.guard)} stands aside.")
    attempt.enhancers.pop(attempt.guard, None)
    attempt.guard = ""
    attempts.arm(game, attempt, attempt.target)
    _go_on(game, attempt)
    return Notice(line)


@step("clandestine.fight")
def _fight(game: Game, attempt_id: str) -> Notice:
    attempt = game.need(Attempt, attempt_id)
    escape = f", and {game.name_of(attempt.target)} escapes" if attempt.guard else ""
    line = attempts.note(game, attempt, f"{game.name_of(attempt.defender)} fights{escape}.")
    attempts.show(game, attempt, "The match follows below.")
    matches.begin(game, attempt)
    return Notice(line)
