"""`/roll`, `/odds` and saved rolls, as people use them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from bot.rules.dice import effort
from bot.rules.dice.figures import Figures
from bot.rules.dice.notation import LONGEST, Notation, parse
from bot.rules.dice.rolling import roll_all
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.chance import Roll
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice, Slow
from bot.rules.kernel.reading import fold, pick, tidy
from bot.rules.kernel.text import percent, plain, shorten

MOST_SAVED = 25
LONGEST_NAME = 32
_LONGEST_WORKING = 3500


class SavedRolls(Entity):
    """One person's, under their Discord ID."""

    KIND = "saved-rolls"
    by_name: dict[str, str] = Field(default_factory=dict)


def saved(game: Game) -> dict[str, str]:
    return game.one(SavedRolls, str(game.cause.user_id)).by_name


def figures_of(game: Game) -> Figures:
    agent = game.agent
    if agent is None:
        return Figures()
    return Figures(partial(game.rules.figures, game, agent), game.rules.usual_die)


def as_dice(game: Game, typed: str) -> str:
    """With this person's saved rolls and figures written out."""
    written_out = figures_of(game).written_out
    return written_out(expand(typed, saved(game), written_out))


def expand(typed: str, by_name: dict[str, str], written_out: Callable[[str], str] = str) -> str:
    """A saved roll's name stands for its dice, at the start: "sneak + 2"."""
    name, rest = re.split(r"(?=[-+*/]|$| (?:adv|dis))", tidy(typed[: LONGEST + 1]), maxsplit=1)
    for candidate, more in ((typed, ""), (name, rest)):
        for known, dice in by_name.items():
            if fold(known) == fold(candidate):
                notation = parse(written_out(dice))
                if notation.more:
                    return dice + more
                return f"{notation.text}{more} # {notation.label or known}"
    return typed


def show_roll(
    typed: str, label: str | None, roll: Roll, sign: Callable[[str], str] = str
) -> Notice:
    notation = parse(typed)
    room = _LONGEST_WORKING // sum(each.repeats for each in notation.rolls)
    lines = []
    for each in notation.rolls:
        name = f"{plain(sign(each.label))}: " if notation.more and each.label else ""
        for result in roll_all(each, roll):
            working = result.working if len(result.working) <= room else "(too many dice to list)"
            lines.append(f"{name}{working} = **{result.total:,}**")
    name = sign(shorten(label or ("" if notation.more else notation.label), 100))
    dice = "; ".join(each.text for each in notation.rolls)
    title = f"{name}: {dice}" if name else dice
    return Notice("\n".join([*lines, *_notes(notation)]), title=f"🎲 {plain(title)}")


def _notes(notation: Notation) -> list[str]:
    return list(dict.fromkeys(f"*{note}*" for each in notation.rolls for note in each.notes))


def roll(game: Game, typed: str, label: str | None, secret: bool, save_as: str | None) -> Notice:
    game.allow("paused")
    dice = as_dice(game, typed)
    if save_as:  # a figure is saved by its name, so that the roll follows the sheet
        _save(game, save_as, expand(typed, saved(game), figures_of(game).written_out))
    result = show_roll(dice, label, game.dice.roll, game.sign)
    if secret or game.cause.channel_id is None:
        game.log(Notice(result.text, title=f"{result.title} (secret)"))
    game.skip_log()
    return result


@move("rolls", paused=True, acting_as=False)
def list_saved(game: Game, forget: Annotated[str, Arg(6000, suggest=saved)] = "") -> Notice:
    """List your saved rolls

    forget: One to delete
    """
    by_name = saved(game)
    if forget:
        del by_name[pick(forget, by_name, "saved roll")]
    lines = [f"• **{plain(name)}**: {plain(dice)}" for name, dice in by_name.items()]
    hint = "Save one with `/roll dice save_as`, then roll it by name."
    return Notice("\n".join([*map(game.sign, lines), hint]), title="Your saved rolls")


def show_odds(typed: str, at_least: int | None) -> Slow:
    notation = parse(typed)
    effort.check(*(each.tree for each in notation.rolls))
    return Slow(partial(_work_out_odds, notation, at_least))


def _work_out_odds(notation: Notation, at_least: int | None) -> Notice:
    lines = []
    for each in notation.rolls:
        lines += [f"**{plain(each.text)}**"] if notation.more else []
        lines += _odds_of(each, at_least)
    dice = "; ".join(each.text for each in notation.rolls)
    return Notice("\n".join([*lines, *_notes(notation)]), title=f"Odds of {plain(dice)}")


def _odds_of(notation: Notation, at_least: int | None) -> list[str]:
    from bot.rules.dice import odds  # icepool is loaded on first use

    die = odds.distribution(notation.tree)
    lines = []
    if at_least is not None:
        chance = odds.chance_of_at_least(die, at_least)
        lines.append(f"At least {at_least:,}: **{percent(chance)}**")
        if notation.repeats > 1:
            once = percent(1 - (1 - chance) ** notation.repeats)
            lines[0] += f" on each roll, and {once} for at least one of the {notation.repeats}"
    lines.append(f"Average {float(die.mean()):,.2f}, lowest {die.min_outcome():,}")
    return lines


def _save(game: Game, typed_name: str, dice: str) -> None:
    name, by_name = tidy(typed_name).lower(), saved(game)
    if not re.fullmatch(rf"[^\W\d_][\w ']{{0,{LONGEST_NAME - 1}}}", name):
        raise Refusal(
            f"A name starts with a letter, and has up to {LONGEST_NAME} letters and digits."
        )
    if re.match(r"d ?(\d|f$)", name):
        raise Refusal(f"{plain(name)} reads as dice. Choose another name.")
    name = next((known for known in by_name if fold(known) == fold(name)), name)
    if name not in by_name and len(by_name) >= MOST_SAVED:
        raise Refusal(f"You can save {MOST_SAVED} rolls. Forget one with `/rolls`.")
    parse(figures_of(game).written_out(dice))
    by_name[name] = dice
