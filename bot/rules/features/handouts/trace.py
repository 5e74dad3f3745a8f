"""How a handout travelled, for the GM and for the debrief."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from bot.rules.features.handouts import folder
from bot.rules.features.handouts.models import Handout, Passage
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.ruleset import Charted, Tie
from bot.rules.kernel.text import plain, quote, timestamp


@move("handout trace", by="gm", when=folder.every)
def _by_title(game: Game, handout: folder.Titled) -> Notice:
    """Draw how a handout travelled, and who forged it

    title: Which one
    """
    return show.rule(game, handout)


@move("handout.trace", by="gm")
def show(game: Game, handout: Annotated[Handout, Arg.stored(Handout)]) -> Charted:
    """Trace a handout"""
    original = game.need(Handout, handout.original_id)
    passages = game.all(Passage, prefix=f"{original.id}-")
    forgeries = game.all(Handout, lambda each: each.forged_from == original.id)
    names = {agent.id: agent.codename for agent in game.all(Agent)}
    ties = arrows(passages, forgeries, names)
    lines = [f"{told(tie)}, {timestamp(p.at)}" for tie, p in zip(ties, passages, strict=True)]
    fields = [(caption, quote(each.text)) for caption, each in versions(original, forgeries, names)]
    title = f"The way of {plain(original.title)}"
    return Charted("\n".join(lines) or "Nobody has had it yet.", title, fields, arrows=ties)


def arrows(
    passages: Iterable[Passage], forgeries: Iterable[Handout], names: Mapping[str, str]
) -> list[Tie]:
    """Numbered in order. One that carries a forgery also has that forgery's letter."""
    letters = {each.id: f" {_letter(place)}" for place, each in enumerate(forgeries)}
    return [
        Tie(
            names.get(each.source, GM),
            names.get(each.target, GM),
            each.way,
            f"{number}{letters.get(each.handout_id, '')}",
        )
        for number, each in enumerate(passages, 1)
    ]


def told(tie: Tie) -> str:
    number, _, letter = tie.label.partition(" ")
    forged = f" (forgery {letter})" if letter else ""
    return f"**{number}** {tie.source} → {tie.target}, by {tie.kind}{forged}"


def versions(
    original: Handout, forgeries: Iterable[Handout], names: Mapping[str, str]
) -> list[tuple[str, Handout]]:
    return [
        (f"The original: {plain(original.title)}", original),
        *(
            (f"Forgery {_letter(place)}, by {names[each.forger]}: {plain(each.title)}", each)
            for place, each in enumerate(forgeries)
        ),
    ]


def _letter(place: int) -> str:
    laps, position = divmod(place, 26)
    return f"{chr(ord('A') + position)}{laps or ''}"
