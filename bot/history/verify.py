"""Recomputing every roll of an export from its revealed seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.history.archive import Record
from bot.rules.kernel.chance import Seal, fair_draw, fingerprint

_MOST_SIDES = 2**64


@dataclass(frozen=True)
class Verdict:
    checked: int
    unchecked: int  # their seed is still secret
    problems: list[str]


def verify(record: Record, revealed: Sequence[str] = ()) -> Verdict:
    """`revealed` holds seeds that were published after the export was made."""
    known = {fingerprint(seed): seed for seed in revealed}
    seals = [
        s.model_copy(update={"seed": s.seed or known.get(s.fingerprint, "")}) for s in record.seals
    ]
    problems = [
        f"The seed {seal.seed} does not have the published hash {seal.fingerprint}."
        for seal in seals
        if seal.seed and fingerprint(seal.seed) != seal.fingerprint
    ]
    problems += [
        f"The seed {seed} belongs to no hash in this export."
        for digest, seed in known.items()
        if digest not in {seal.fingerprint for seal in seals}
    ]
    problems += _gaps(record)
    checked = unchecked = 0
    for entry in record.journal:
        for position, sides, face in entry.dice:
            if not (seed := _seed_at(seals, position)):
                unchecked += 1
                continue
            checked += 1
            true_face = fair_draw(seed, position, sides) if 0 < sides < _MOST_SIDES else None
            if face != true_face:
                problems.append(
                    f"Roll {position} (entry {entry.number}) was altered: "
                    f"the export says {face} on a d{sides}, and the seed gives {true_face}."
                )
    return Verdict(checked, unchecked, problems)


def _seed_at(seals: list[Seal], position: int) -> str:
    return next((seal.seed for seal in reversed(seals) if seal.first_position <= position), "")


def _gaps(record: Record) -> Iterator[str]:
    expected = 0
    for place, entry in enumerate(record.journal):
        previous = record.journal[place - 1].number if place else 0
        if entry.number != previous + 1:
            yield f"The journal goes from entry {previous} to entry {entry.number}."
        for throw in entry.dice:
            if throw.position < expected:
                yield f"Roll {throw.position} (entry {entry.number}) is repeated or out of order."
            yield from _dropped(expected, throw.position, f"at entry {entry.number}")
            expected = max(expected, throw.position + 1)
        yield from _dropped(expected, entry.next_position, f"at entry {entry.number}")
        expected = max(expected, entry.next_position)
    yield from _dropped(expected, record.dice_thrown, "at the end")


def _dropped(first: int, next_found: int, where: str) -> Iterator[str]:
    if next_found == first + 1:
        yield f"Roll {first} was dropped, {where}."
    elif next_found > first:
        yield f"Rolls {first} to {next_found - 1} were dropped, {where}."
