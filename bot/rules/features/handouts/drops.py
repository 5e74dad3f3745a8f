"""Dead drops: a handout under a passphrase, for whoever knows it. No mail is sent."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from bot.rules.features.handouts import folder
from bot.rules.features.handouts.models import Copy, Guesses, Handout
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import ERASED
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import plain

LONGEST_PASSPHRASE = 100
SHORTEST_PASSPHRASE = 4  # letters and digits, which are all that count
MOST_DROPS = 20  # of one agent, at a time
GUESSES_AN_HOUR = 10
Passphrase = Annotated[str, Arg.line(LONGEST_PASSPHRASE)]


@move("handout drop", by="agent", when=folder.titles)
def _leave_by_title(game: Game, copy: folder.Own, passphrase: Passphrase) -> Notice:
    """Leave a handout in a dead drop, for whoever knows the passphrase

    title: Which one
    passphrase: Four letters or more
    """
    return leave.rule(game, copy, passphrase)


@move("handout.drop-form")
def leave(game: Game, copy: folder.Held, passphrase: Passphrase) -> Notice:
    """Leave it in a dead drop

    passphrase: Letter case and punctuation do not count
    """
    # Drops may share a passphrase, since a refusal would give one away.
    if not _is_usable(passphrase):
        raise Refusal(f"Choose a passphrase of {SHORTEST_PASSPHRASE} letters or more.")
    if len(game.all(Copy, lambda e: e.passphrase and e.left_by == copy.holder)) >= MOST_DROPS:
        raise Refusal(f"You have {MOST_DROPS} dead drops waiting, which is the most.")
    if copy.unique:
        game.rules.check_parting(game, game.me)
    left = folder.set_aside(game, copy)
    left.passphrase = passphrase
    notice = Notice(
        f"The first to give “{plain(left.passphrase)}” to `/handout collect` takes it, "
        "and that can be you. You are not told when it goes.",
        f"{plain(folder.handout_of(game, left).title)} is in a dead drop",
    )
    game.tell(game.me, notice)
    game.topics.add(Handout.TOPIC)
    game.skip_log()
    return notice


@move("handout collect", by="agent")
def collect(game: Game, passphrase: Passphrase) -> Notice:
    """Empty a dead drop

    passphrase: Letter case and punctuation do not count
    """
    me, guesses = game.me, game.one(Guesses, game.me.id)
    recent = [at for at in guesses.at if game.now - at < timedelta(hours=1)]
    if len(recent) >= GUESSES_AN_HOUR:
        again = game.when(recent[0] + timedelta(hours=1))
        raise Refusal(f"You have tried {GUESSES_AN_HOUR} passphrases. Try again {again}.")
    game.topics.add(Handout.TOPIC)
    found = game.all(
        Copy, lambda e: _is_usable(e.passphrase) and fold(e.passphrase) == fold(passphrase)
    )
    if not found:
        guesses.at = [*recent, game.now]
        return Notice("You find nothing.")
    for copy in found:
        game.tell(me, replace(folder.move(game, copy, me, "drop"), title="From a dead drop"))
    return Notice("You empty the drop. What it held is in your DMs, and in `/handout list`.")


def _is_usable(passphrase: str) -> bool:
    """Anyone could guess what an erased one has become."""
    return len(fold(passphrase)) >= SHORTEST_PASSPHRASE and fold(passphrase) != fold(ERASED)
