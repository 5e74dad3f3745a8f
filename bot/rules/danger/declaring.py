"""What an opening and a challenge both ask: a score or a Signature, a narration, and what then."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import GM, Game, Option, Question, Refusal, percent, written
from bot.rules.danger import deck, dice
from bot.rules.danger.models import LONGEST_NARRATION, Habits, Link
from bot.rules.danger.sheet import SCORES, Score, own_sheet, read_score
from bot.rules.danger.signatures import why_no_signature

SIGNED = "signature:"  # before a score, in a form's answer


def score_question(
    game: Game, plain: Sequence[Score], signed: Sequence[Score] = (), chosen: str = ""
) -> Question:
    if game.actor_id == GM:
        entries = [(str(score), score.title(), "") for score in plain]
    else:
        sheet = own_sheet(game)
        entries = [(s, s.title(), f"{sheet.level(s)} of {sheet.top(s)} left") for s in plain]
        entries += [(SIGNED + s, f"{s.title()} Signature", sheet.signature(s)) for s in signed]
        if game.campaign.run_by_bot and plain:  # so that the form can be sent as it opens
            chosen = chosen or max(plain, key=sheet.level)
    options = [Option(*entry, chosen=entry[0] == chosen or len(entries) == 1) for entry in entries]
    hint = "A Signature ignores matches, and works once." if signed else ""
    return Question("score", "Which score?" if plain else "Which Signature?", hint, options=options)


def narration(game: Game, label: str, hint: str, default: str = "") -> Question:
    asked = Question("text", label, hint, default, long=True, limit=LONGEST_NARRATION)
    return optional_for_bot(game, asked)


def optional_for_bot(game: Game, question: Question) -> Question:
    if not game.campaign.run_by_bot:
        return question
    return replace(question, hint=f"{question.hint} Leave it empty, and I tell it.", required=False)


def is_deadly(game: Game, pool: int, cost: int = 0) -> bool:
    """Whether this roll can kill whoever makes it, once they have paid for it."""
    if game.actor_id == GM or pool == 1:
        return False
    return sum(map(own_sheet(game).level, SCORES)) <= cost


def with_warning(game: Game, question: Question, pool: int, cost: int = 0) -> Question:
    if not is_deadly(game, pool, cost):
        return question
    why = "You pay your last score point" if cost else "All your scores are at zero"
    hint = f"{why}, and {dice.pool_of(pool)} fail {percent(dice.complication(pool))} of the time."
    return replace(question, label="☠️ What happens? A complication kills you", hint=hint)


def keep_questions(game: Game) -> list[Question]:
    """The GM has nothing to spend."""
    if game.actor_id == GM:
        return []
    keeps = game.one(Habits, game.actor_id).keeps
    options = [
        Option("yes", "Keep clean dice at once", "A complication still waits for you", keeps),
        Option("no", "Let me look, and perhaps spend", chosen=not keeps),
    ]
    hint = "I remember your choice."
    return [Question("keep", "After the roll", hint, required=False, options=options)]


def note_keeping(game: Game, keeps: bool | None = None) -> None:
    """As a command's option says, or else the form. With neither, their habit stays."""
    if keeps is None and game.filled.text("keep"):
        keeps = game.filled.text("keep") == "yes"
    if keeps is not None and game.actor_id != GM:
        game.one(Habits, game.actor_id).keeps = keeps


def narrated(game: Game, typed: str, was: str = "", score: Score | None = None) -> str:
    """A Bond has no score."""
    if not typed and game.campaign.run_by_bot:
        return deck.deed(game, score) if score else deck.bond_scene(game)
    return game.sign(written(typed, "What happens", LONGEST_NARRATION), was)


def declare(game: Game, basis: str, text: str, *, zero_will_do: bool, was: str = "") -> Link:
    """A link that rests on a score. It uses up the Signature, if it names one."""
    score, signed = read_score(basis.removeprefix(SIGNED)), basis.startswith(SIGNED)
    text = narrated(game, text, was, score)
    link = Link(who=game.actor_id, text=text, score=score, signature=signed)
    if link.who == GM:
        if signed:
            raise Refusal("The GM has no Signatures.")
        return link
    sheet = own_sheet(game)
    if not (zero_will_do or sheet.level(score)):
        raise Refusal(f"Your {score.title()} is at zero, so it can only make a free challenge.")
    if signed:
        if reason := why_no_signature(game, sheet):
            raise Refusal(reason)
        if score in sheet.used_signatures:
            raise Refusal(f"You have already used your {score.title()} Signature.")
        sheet.used_signatures = [*dict.fromkeys(sheet.used_signatures), score]
    return link
