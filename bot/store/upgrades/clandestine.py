"""The older shapes of Clandestine Arts."""

from datetime import UTC, datetime

from bot.rules.kernel.reading import fold
from bot.store.upgrades.shapes import Body, Past, Shapes

# Release 1 tied these to their agent by a record of its own. By the step of their first choice:
_SORTS = {
    "clandestine.grant-dice": "dice",
    "clandestine.licence": "a licence",
    "clandestine.resurrect": "resurrection",
    "clandestine.execute": "offence",
    "clandestine.undo-killing": "offence",
}


def _request(body: Body, past: Past) -> None:
    for call in [] if body.get("about") else [each["call"] for each in body["choices"][:1]]:
        if call["name"] == "clandestine.guard":
            body["about"] = f"clandestine-protection/{call['args'][0]}"
        elif sort := _SORTS.get(call["name"]):
            body["about"], body["role"] = f"agent/{call['args'][0]}", sort
            body["asker"] = "" if sort == "offence" else call["args"][0]


def _protection(body: Body, _past: Past) -> None:
    if body.pop("prompt_id", ""):
        body["asked"] = True


def _armoury(body: Body, _past: Past) -> None:
    remade = {fold(each["name"]) for each in body.get("made", ())}
    for name, effect in body.pop("enhancers", {}).items():
        if fold(name) not in remade:
            body.setdefault("made", []).append({"name": name, "effect": effect})


def _captivity(body: Body, past: Past) -> None:
    if not body.get("since"):  # nothing that was posted before the upgrade is an escape
        ((last,),) = past.rows("SELECT max(at) FROM journal WHERE campaign_id = ?")
        body["since"] = datetime.fromtimestamp(last, UTC)
    for proposer, gold in body.get("ransoms", {}).items():
        offer = {"card": "", "text": f"{gold:,} gp.", "readers": []}
        body.setdefault("offers", {}).setdefault(proposer, offer)


def _log(body: Body, _past: Past) -> None:
    """Release 2 counted proxied lines that nobody had vouched for."""
    for log in body.get("logs", [body]):  # a draft holds several
        if log.pop("unconfirmed", 0):
            log["verified"] = False


def _settings(body: Body, _past: Past) -> None:
    """Release 2 stored a 0 that nobody chose. A GM's own 0 is told from it by having a pace."""
    if body.get("presence_minutes") == 0 and not body.get("pace"):
        del body["presence_minutes"]


SHAPES = Shapes(
    held={
        "clandestine-attempt": {"prompt_ids": ""},
        "clandestine-contract": {"prompt_ids": ""},
        "clandestine-closed-contract": {"prompt_ids": ""},
        "clandestine-captivity": {"match_prompt": "match", "extension_prompt": "extension"},
    },
    converters={
        "prompt": _request,
        "clandestine-petition": lambda _body, _past: [],
        "clandestine-protection": _protection,
        "clandestine-armoury": _armoury,
        "clandestine-captivity": _captivity,
        "clandestine-log": _log,
        "clandestine-draft": _log,
        "clandestine-settings": _settings,
    },
    private=("/minister lift", "/minister room", "Pressed Send back"),
)
