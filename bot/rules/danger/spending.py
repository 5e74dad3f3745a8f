"""Spending score and Bond points on your own roll."""

from bot.api import GM, MOST_OPTIONS, Game, Option, Question, Refusal, count
from bot.rules.danger import dice
from bot.rules.danger.models import LONGEST_ASIDE, MOST_SPENDS, Deed, Link, Spend
from bot.rules.danger.sheet import SCORES, Bond, DangerSheet

LABELS: dict[Deed, str] = {"add": "Add a die", "reroll": "Reroll a die", "remove": "Remove a die"}


def deeds(game: Game, link: Link) -> list[Deed]:
    """What its roller can still do to this roll."""
    if link.who == GM or len(link.spends) >= MOST_SPENDS:
        return []
    sheet = game.one(DangerSheet, link.who)
    if not (sheet.scores_left() or sheet.bond_points):
        return []
    barred = {"add": len(link.dice) >= dice.MOST_DICE, "remove": len(link.dice) == 1}
    return [deed for deed in LABELS if not barred.get(deed)]


def possible(game: Game, link: Link, wanted: str) -> Deed:
    deed = next((deed for deed in deeds(game, link) if deed == wanted), None)
    if deed is None:
        raise Refusal("You can no longer do that to this roll.")
    return deed


def questions(game: Game, link: Link, deed: Deed) -> list[Question]:
    sheet = game.one(DangerSheet, link.who)
    asked = []
    if deed != "add":
        likeliest = min(dice.matches(link.dice) or link.dice)
        faces = [Option(str(n), f"A {n}", chosen=n == likeliest) for n in sorted(set(link.dice))]
        asked.append(Question("die", "Which die", options=faces))
    scores = sheet.scores_left()
    usual = link.score if link.score in scores else max(scores, key=sheet.level, default=None)
    purses = [
        Option(score, score.title(), f"{sheet.level(score)} left", chosen=score == usual)
        for score in scores
    ]
    for purse, bond in _bond_purses(sheet).items():
        left = f"{bond.type}, {count(bond.points, 'point')} left"
        purses.append(Option(purse, f"Bond with {bond.name(game)}", left))
    hint = "A complication kills an agent whose scores are all zero."
    asked.append(Question("pay", "Pay one point from", hint, options=purses[:MOST_OPTIONS]))
    if sheet.bond_points:
        label = "If it is a Bond, how does it come in?"
        asked.append(Question("aside", label, required=False, limit=LONGEST_ASIDE))
    return asked


def spend(game: Game, link: Link, wanted: str) -> None:
    """Do it as the submitted form says."""
    deed = possible(game, link, wanted)
    made = Spend(deed=deed, aside=game.sign(game.filled.text("aside")[:LONGEST_ASIDE]))
    _pay(game.one(DangerSheet, link.who), made, game.filled.text("pay"))
    if deed != "add":
        made.before = game.filled.number("die", "The die")
        if made.before not in link.dice:
            raise Refusal(f"No die of this roll shows {made.before}.")
        link.dice.remove(made.before)
    if deed != "remove":
        made.after = game.dice.roll(dice.SIX)
        link.dice.append(made.after)
    link.spends.append(made)


def _pay(sheet: DangerSheet, made: Spend, purse: str) -> None:
    made.score = next((score for score in SCORES if score == purse), None)
    if made.score:
        sheet.lower(made.score)
    elif bond := _bond_purses(sheet).get(purse):
        bond.points -= 1
        made.bond = bond.character
    else:
        raise Refusal("Choose a score or a Bond that still has a point.")


def _bond_purses(sheet: DangerSheet) -> dict[str, Bond]:
    """By their places on the sheet, since a name in a stored option could not be erased."""
    return {f"bond-{place}": bond for place, bond in enumerate(sheet.bonds, 1) if bond.points}
