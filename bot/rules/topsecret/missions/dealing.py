"""Further scenes and missions, dealt from the deck of the tables.

A scene is a way into a site, a prize to take from a foe, and a twist on the way out. A mission
follows a trail first, and meets its twist in a place of its own.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from bot.api import Roll, fold, missions
from bot.rules.topsecret.tables import LONGEST_NAME, Approach, Foe, Mission, Site, TopSecretTables

T = TypeVar("T")
_JOB, _OUT = "job", "out"  # beats
_PRIZE, _SEEN = "prize", "seen"  # marks
_BLANK = re.compile(r"\{(what|who|where)\}")


def deal(tables: TopSecretTables, roll: Roll, kind: str) -> Mission:
    deck = tables.deck or TopSecretTables.shipped().deck
    assert deck

    def draw(cards: Sequence[T]) -> T:
        return cards[roll(len(cards)) - 1]

    site, prize, foe = draw(deck.sites), draw(deck.prizes), draw(deck.foes)
    twist = draw(deck.twists)
    job = _stage(tables, site, foe, site.name)
    job["briefing"] = site.briefing
    job["won"] = {"text": "The way is clear, and nobody can have missed the noise.", "to": _JOB}
    job["won"]["marks"] = [_SEEN]
    job["checks"] = [*_beat(site.checks, "", _JOB), *_beat(prize.checks, _JOB, _OUT, _PRIZE)]
    briefing = f"{prize.why} {{who}} has {{what}} at {{where}}. Bring it back."
    if kind == "scene":
        parts = [job]
        for check in job["checks"]:
            for outcome in (check["success"], check["failure"]):
                outcome["text"] += f"\n{twist.briefing}" if outcome["to"] == _OUT else ""
        job["checks"] += _beat(twist.checks, _OUT, "end")
    else:
        others = [each for each in deck.sites if each is not site]
        first = draw(others)
        last = draw([each for each in others if each is not first])
        trail = draw(deck.trails)
        lead, flight = _stage(tables, first, foe, trail.name), _stage(tables, last, foe, twist.name)
        lead["briefing"] = f"It starts at {first.where}. {trail.briefing}"
        lead["checks"] = _beat(trail.checks, "", "next")
        lead["won"] = {"text": "One of them would rather talk.", "to": "next"}
        lead["won"]["clue"] = "{who} keeps {what} at {where}."
        flight["briefing"] = f"The handover is at {last.where}. {twist.briefing}"
        flight["checks"] = _beat(twist.checks, "", "end")
        job["checks"] = [*_beat(site.checks, "", _JOB), *_beat(prize.checks, _JOB, "next", _PRIZE)]
        parts = [lead, job, flight]
        briefing = f"{prize.why} {{who}} has {{what}}. Find out where, and bring it back."
    for check in job["checks"]:
        check["success"]["text"] += " Now for {what}." * (check["beat"] == "")
    job["otherwise"] = {"text": "Time has run out, and you leave with empty hands.", "to": "end"}
    kept = [_PRIZE, "not dropped"]
    known = "But {who} knows your faces now, and has a long memory."
    whole: dict[str, Any] = {
        "name": f"{prize.name}, {site.name}"[:LONGEST_NAME],
        "briefing": briefing,
        "notes": f"The twist on the way out: {twist.briefing}",
        "parts": parts,
        "endings": [
            {"name": "Without a trace", "needs": [*kept, f"not {_SEEN}"], "epilogue": prize.won},
            {"name": "Known faces", "result": "partial", "needs": kept},
            {"name": "Empty hands", "result": "failure", "epilogue": prize.lost},
        ],
    }
    whole["endings"][1]["epilogue"] = f"{prize.won} {known}"
    words = {"what": prize.what, "who": foe.who, "where": site.where}
    return Mission.model_validate(_filled(whole, lambda found: words[found[1]]))


def _stage(tables: TopSecretTables, site: Site, foe: Foe, name: str) -> dict[str, Any]:
    """The foe's people stand where the map's own cast would."""
    ground = next((each for each in tables.parts if fold(each.name) == fold(site.ground)), None)
    squares = [each.at for each in ground.cast if each.hostile] if ground else []
    cast = [
        missions.CastMember(**{**dict(member), "at": at})
        for member, at in zip(foe.cast, [*squares, *[""] * len(foe.cast)], strict=False)
    ]
    plan = ground and ground.map and ground.map.model_copy(update={"name": name})
    return {"name": name, "cast": cast, "map": plan}


def _beat(checks: Sequence[Approach], beat: str, to: str, mark: str = "") -> list[dict[str, Any]]:
    """A success leads on, and so does a failure that starts a fight or leaves a mark."""
    found: list[dict[str, Any]] = [check.model_dump() | {"beat": beat} for check in checks]
    for check in found:
        success, failure = check["success"], check["failure"]
        success |= {"to": to, "marks": [*success["marks"], *filter(None, [mark])]}
        if failure["fight"] or failure["marks"]:
            failure["to"] = to
    return found


def _filled(value: Any, word: Callable[[re.Match[str]], str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, word) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, word) for each in value]
    if not isinstance(value, str):
        return value
    filled = _BLANK.sub(word, value)
    return (
        re.sub(r"(^|[.!?]\s)(the|an?) ", lambda e: f"{e[1]}{e[2].capitalize()} ", filled)
        if filled != value
        else value
    )
