"""The one message that an event lives in."""

from collections.abc import Sequence

from bot.api import Button, Game, Notice, count, one_line, plain, quote, series, shorten, unsigned
from bot.rules.danger import dice
from bot.rules.danger.models import LONGEST_NARRATION, Chain, Link, Spend
from bot.rules.danger.sheet import called
from bot.rules.danger.sheet import DangerSheet, subject

_ROOM = 3900  # of an embed's 4,096 characters; the deadline takes the rest
_SPENDS_SHOWN = 4
_STEP = 250


def draw(
    game: Game, chain: Chain, status: str, controls: Sequence[Button] = (), heading: str = ""
) -> Notice:
    """In a long chain the oldest links shrink, then go. The recap keeps them whole."""
    blocks = [_block(game, chain, place) for place in range(len(chain.links))]
    room = _ROOM - len(status)
    for place in range(len(blocks) - 1):
        if _length(blocks) > room:
            blocks[place] = _block(game, chain, place, brief=True)
    while len(blocks) > 1 and _length(blocks) > room:
        del blocks[0]
    most = LONGEST_NARRATION
    while _length(blocks) > room and most > _STEP:  # a text of many short lines grows when quoted
        most -= _STEP
        blocks = [_block(game, chain, len(chain.links) - 1, most=most)]
    if gone := len(chain.links) - len(blocks):
        blocks.insert(0, f"*{count(gone, 'earlier roll')} will be in* `/danger recap`")
    text = "\n\n".join([*blocks, status])
    return Notice(text, heading or title(game, chain), controls=controls, card=chain.card)


def bare(game: Game, chain: Chain, terms: str = "") -> Notice:
    """The roll as anyone may see it, in its room or not. Buttons are bound to this."""
    spent = f"{count(len(chain.last.spends), 'point')} spent" if chain.last.spends else ""
    lines = (last_roll(game, chain), spent and f"*{spent} on it.*", terms)
    return Notice("\n".join(filter(None, lines)), f"{title(game, chain)} · roll {len(chain.links)}")


def calling(game: Game, chain: Chain, movers: str, question: str) -> str:
    """A title that says whose move it is, since a lock screen shows nothing else."""
    if chain.bond:
        return f"{title(game, chain)} · {movers}: {question}"
    return f"{title(game, chain, movers)} · {question}"


def title(game: Game, chain: Chain, name: str = "") -> str:
    name = name or called(game, chain.links[0].who)
    if chain.bond:
        return f"Bond: {name} and {plain(chain.bond.name(game))}"
    return f"The final event: {name}" if chain.final else f"Event {chain.number}: {name}"


def roll(link: Link) -> str:
    """The dice, and what they mean."""
    shown = dice.shown(link.dice, ignore_matches=link.signature)
    if not link.clean:
        pairs = series(f"{face}s" for face in dice.matches(link.dice))
        return f"{shown} — a complication: the {pairs} match"
    notes = [count(link.sixes, "six", "sixes")] if link.sixes else []
    notes += ["the Signature ignores matches"] if dice.matches(link.dice) else []
    return f"{shown} — {', '.join(['clean', *notes])}"


def last_roll(game: Game, chain: Chain) -> str:
    """Without its narration, which may have been told in a private room."""
    return f"{subject(game, chain.last.who)} rolled {roll(chain.last)}."


def spending(game: Game, spend: Spend) -> str:
    """Unescaped, since the recap's file uses it too."""
    source = f"Bond point ({spend.bond.name(game)})" if spend.bond else str(spend.score).title()
    deed = {
        "add": f"added a {spend.after}",
        "reroll": f"rerolled a {spend.before} into a {spend.after}",
        "remove": f"removed a {spend.before}",
        "challenge": "paid to challenge",
    }[spend.deed]
    return f"−1 {source}, {deed}"


def _block(
    game: Game, chain: Chain, place: int, *, brief: bool = False, most: int = LONGEST_NARRATION
) -> str:
    link = chain.links[place]
    heading = f"**{subject(game, link.who)}** {'challenges' if place else 'opens'}"
    if link.score is None:
        heading += f" with **{plain(link.bond_type)}**"
    elif link.signature:
        wording = game.one(DangerSheet, link.who).signature(link.score)
        heading += f" with their {link.score.title()} **Signature**, “{plain(wording)}”"
    else:
        heading += f" with {link.score.title()}"
    if brief:
        return f"{heading}\n{quote(shorten(one_line(link.text), 80))}"
    lines = [heading, quote(shorten(link.text, most)) + "\n"]
    if len(link.spends) > _SPENDS_SHOWN:
        lines.append(f"*{count(len(link.spends) - _SPENDS_SHOWN, 'point')} spent, and then:*")
    for spend in link.spends[-_SPENDS_SHOWN:]:
        lines.append(f"*{plain(spending(game, spend))}*")
        lines += [quote(one_line(spend.aside)) + "\n"] if spend.aside else []
    return "\n".join([*lines, f"🎲 {roll(link)}"])


def _length(blocks: Sequence[str]) -> int:
    return sum(len(unsigned(block)) + 2 for block in blocks)
