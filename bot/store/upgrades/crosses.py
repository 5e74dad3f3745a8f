"""The older shapes of Crosses."""

import tomllib
from datetime import timedelta
from functools import lru_cache

from pydantic_core import to_jsonable_python

from bot.store.upgrades.shapes import Body, Past, Shapes

_HOLDERS = ("application", "claim", "mission", "trade", "wager")
# Requests whose subjects kept no note of them, by their first choice's step: kind and role.
_SUBJECTS = {
    "crosses.rule-cross": ("crosses-report", ""),
    "crosses.release": ("crosses-breach", ""),
    "crosses.sentence": ("agent", "sentence"),
}


@lru_cache(maxsize=4)
def _latest(past: Past, kind: str) -> dict[str, Body]:
    """By id. It is kept from before the state is rewritten."""
    return {body["id"]: body for body in past.versions(kind)}


def _request(body: Body, past: Past) -> list[tuple[str, Body]] | None:
    """It did not close with its subject, so it goes now if that is gone."""
    call = body["choices"][0]["call"] if body["choices"] else {"name": ""}
    if call["name"] in _SUBJECTS and not body.get("about"):
        (kind, role), key = _SUBJECTS[call["name"]], call["args"][0]
        if _exists(past, "prompt", body["id"]) and not _exists(past, kind, key):
            return []
        body["about"], body["role"] = f"{kind}/{key}", role
    return None


def _exists(past: Past, kind: str, key: str) -> bool:
    return any(
        past.rows("SELECT 1 FROM entity WHERE campaign_id = ? AND kind = ? AND id = ?", kind, key)
    )


def _agent(body: Body, past: Past) -> list[tuple[str, Body]] | None:
    """Absence was on the sheet, and leaving kept no account."""
    sheets, departures = _latest(past, "crosses-sheet"), _latest(past, "crosses-departure")
    if body["status"] == "active" and body["user_id"] and sheets.get(body["id"], {}).get("away"):
        body["away"] = True
    if body["status"] != "left" or not body["user_id"] or body["id"] in departures:
        return None
    lost = ["any mission, offer or trade that was open"]
    return [("agent", body), ("crosses-departure", {"id": body["id"], "lost": lost})]


def _sheet(body: Body, _past: Past) -> None:
    body.pop("away", None)


def _wager(body: Body, past: Past) -> None:
    """It kept neither its full deadline nor the Mafia's fee."""
    if not body.get("due"):
        *_, settings = {}, *past.versions("crosses-settings")
        allowed = timedelta(hours=settings.get("wager_hours", 48))
        body["due"] = to_jsonable_python(past.added_at(body) - past.time_paused + allowed)
    if body["by_mafia"] and not body.get("fee"):
        *_, house = {"toml": ""}, *past.versions("house-tables")
        body["fee"] = tomllib.loads(house["toml"]).get("mafia_fee", 3000)


SHAPES = Shapes(
    held={f"crosses-{kind}": {"prompt_id": ""} for kind in _HOLDERS},
    converters={
        "prompt": _request,
        "agent": _agent,
        "crosses-sheet": _sheet,
        "crosses-wager": _wager,
    },
    private=("/handler warn", "/handler xp"),
)
