"""How an attempt ends: who dies, who is taken, who earns what, and who must wait."""

from datetime import timedelta

from bot.api import Agent, Game, Notice, step
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import MOCK, Attempt, Captivity, Contract, Match
from bot.rules.clandestine.protections import limits, rooms
from bot.rules.clandestine.sheet import MOST, report_same_player, sheet_of, tell_each
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables


def struck_down(game: Game, attempt: Attempt, victim: str) -> None:
    if attempt.kind == "ka":
        _capture(game, attempt, f"{game.name_of(victim)} is subdued and taken captive.")
        return
    if len(attempt.assassins) == 1:
        xp = game.one(ClandestineSettings).solo_kill_xp
        working = ""
    else:
        rate, total = ClandestineTables.of(game).xp.mass_attempt, sum(attempt.wounds.values())
        xp, working = rate * total, f"{rate} × {total}"
    _kill(game, attempt, [victim], "", _award(game, attempt, attempt.assassins, xp, working))


def fled(game: Game, attempt: Attempt) -> None:
    runners = list(dict.fromkeys([attempt.defender, attempt.target]))
    outcome = f"The attempt fails: {game.names_of(runners)} got away."
    more, room_id = "", attempt.forum_id or attempt.room_id
    for runner in [] if attempt.is_mock else runners:
        until = game.when(rooms.bar(game, runner, room_id))
        room = rooms.named(game, room_id)
        more = f"{game.names_of(runners)} may not return to {room} before {until}."
    attempts.finish(game, attempt, outcome, more)


def slipped_away(game: Game, attempt: Attempt) -> None:
    _kidnap_failed(game, attempt, f"{game.name_of(attempt.target)} is not subdued, and goes free.")


def broke_off(game: Game, attempt: Attempt, match: Match, assassin: str) -> None:
    match.attackers.remove(assassin)
    text = _make_wait(game, attempt, [assassin])
    if match.attackers:
        tell_each(game, [assassin], Notice(text, title="You got away"))
    else:
        outcome = f"The attempt fails: {game.names_of(attempt.assassins)} fled the match."
        attempts.finish(game, attempt, outcome, text)


def death_match_won(game: Game, attempt: Attempt, match: Match, by_assassins: bool) -> None:
    winners, losers = match.attackers, [match.defender]
    won, lost = match.attack, match.defence
    if not by_assassins:
        winners, losers, won, lost = losers, winners, lost, won
    rate, spread = ClandestineTables.of(game).xp.death_match, max(won - lost, 0)
    reward = _award(game, attempt, winners, rate * spread, f"{rate} × {spread}")
    _kill(game, attempt, losers, f"The match ends {won}–{lost}. ", reward)


def rounds_fought(game: Game, attempt: Attempt, match: Match, lost: bool) -> None:
    """A Sequestor or Release Match, as it went for the defender. A tie is no loss."""
    defender, lead = game.name_of(match.defender), match.attack - match.defence
    rate, spread = ClandestineTables.of(game).xp.sequestor_match, max(lead if lost else -lead, 0)
    winners = match.attackers if lost else [match.defender]
    reward = _award(game, attempt, winners, rate * spread, f"{rate} × {spread}")
    verdict = "loses" if lost else "wins" if lead else "ties"
    result = f"{defender} {verdict} {match.defence}–{match.attack}"
    if attempt.captivity_id:
        attempts.finish(
            game, attempt, f"{result}, and {'stays captive' if lost else 'goes free'}.{reward}"
        )
        captivity = game.need(Captivity, attempt.captivity_id)
        captives.note(game, captivity, f"Release Match: {result}.")
        if not lost:
            captives.free(game, captivity, f"{defender} is free, after a Release Match.")
    elif attempt.guard:
        _kidnap_failed(
            game, attempt, f"{result}. {game.name_of(attempt.target)} is long gone.{reward}"
        )
    elif lost:
        _capture(game, attempt, f"{result}, and is taken captive.{reward}")
    else:
        _kidnap_failed(game, attempt, f"{result}, and goes free.{reward}")


@step(attempts.FORCE_ENDING)
def _decide(game: Game, attempt_id: str, for_assassins: bool) -> None:
    attempt = game.need(Attempt, attempt_id)
    side = "attack" if for_assassins else "defence"
    attempts.note(game, attempt, f"The Minister rules for the {side}.")
    if attempt.match is None:
        attempt.known = list(attempt.assassins)  # as a strike would have given them away
        struck_down(game, attempt, attempt.target)
    elif attempt.kind == "aa":
        death_match_won(game, attempt, attempt.match, for_assassins)
    else:
        rounds_fought(game, attempt, attempt.match, for_assassins)


def _award(game: Game, attempt: Attempt, winners: list[str], xp: int, working: str) -> str:
    """Shared, and rounded down. A mock war pays nothing, or friends could farm it."""
    share = xp // len(winners)
    if attempt.is_mock or not share:
        return ""
    deed = f"{share:,} XP from the {attempts.title(game, attempt)}"
    report_same_player(game, [*attempt.assassins, attempt.target, attempt.guard], deed)
    for winner in winners:
        sheet = sheet_of(game, winner)
        sheet.xp = min(sheet.xp + share, MOST)
    if len(winners) > 1:
        return f" {game.names_of(winners)} earn {share:,} XP each ({working} ÷ {len(winners)})."
    return f" {game.names_of(winners)} earns {share:,} XP{f' ({working})' if working else ''}."


def _kill(game: Game, attempt: Attempt, victims: list[str], score: str, reward: str) -> None:
    who = game.names_of(victims)
    if attempt.is_mock:
        attempts.finish(game, attempt, f"{score}{who} would be dead, but this is a mock war.")
        return
    escape = f" {game.name_of(attempt.target)} got away." if victims == [attempt.guard] else ""
    outcome = f"{score}{who} {'are' if victims[1:] else 'is'} dead.{escape}{reward}"
    attempts.finish(game, attempt, outcome)
    if attempt.target in victims:
        _fulfil(game, attempt, f"Fulfilled: {who} is dead.")
    for victim in victims:
        justice.die(game, game.need(Agent, victim))


def _fulfil(game: Game, attempt: Attempt, outcome: str) -> None:
    if contract := game.get(Contract, attempt.contract_id):
        contracts.close(game, contract, outcome)


def _capture(game: Game, attempt: Attempt, outcome: str) -> None:
    attempts.finish(game, attempt, outcome)
    _fulfil(game, attempt, f"Fulfilled: {game.name_of(attempt.target)} was taken captive.")
    captives.take(game, attempt)


def _kidnap_failed(game: Game, attempt: Attempt, outcome: str) -> None:
    attempts.finish(game, attempt, outcome, _make_wait(game, attempt, attempt.assassins))


def _make_wait(game: Game, attempt: Attempt, assassins: list[str]) -> str:
    wait = timedelta(hours=ClandestineTables.of(game).clocks.retry_hours)
    kind = MOCK if attempt.is_mock else attempt.kind
    until = max(limits.start(game, kind, attempt.target, wait, each) for each in assassins)
    return f"{game.names_of(assassins)} may not try again before {game.when(until)}."
