"""What an opening and a challenge both ask: a score or a Signature, and a narration."""

from collections.abc import Sequence

from bot.rules.danger.models import LONGEST_NARRATION, Link
from bot.rules.danger.sheet import Score, own_sheet, read_score, why_no_signature
from bot.rules.danger.tables import LONGEST_NAME
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Option, Question
from bot.rules.kernel.reading import written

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
    options = [Option(*entry, chosen=entry[0] == chosen or len(entries) == 1) for entry in entries]
    hint = "A Signature ignores matches, and works once." if signed else ""
    return Question("score", "Which score?" if plain else "Which Signature?", hint, options=options)


def narration(label: str, hint: str, default: str = "") -> Question:
    return Question("text", label, hint, default, long=True, limit=LONGEST_NARRATION)


def type_question(label: str, hint: str, default: str = "") -> Question:
    return Question("type", label, hint, default, limit=LONGEST_NAME)


def read_narration(typed: str) -> str:
    return written(typed, "What happens", LONGEST_NARRATION)


def declare(game: Game, basis: str, text: str, *, zero_will_do: bool, was: str = "") -> Link:
    """A link that rests on a score. It uses up the Signature, if it names one."""
    score, signed = read_score(basis.removeprefix(SIGNED)), basis.startswith(SIGNED)
    text = game.sign(read_narration(text), was)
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
