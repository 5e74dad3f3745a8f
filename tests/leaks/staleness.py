"""Whether what a screen or a live card says is what it would say if it were drawn now."""

from difflib import unified_diff

from tests.leaks.deeds import TABLE, Press

SCREENS, GMS_SCREENS = ("sheet", "casebook", "play"), ("gm desk", "play")
# Each posts its game's live card afresh.
CARDS = {"danger": "danger card", "topsecret": "fight show", "spycraft": "fight show"}
_RECEIPT = ("✔️", "⚠️")


async def open_screens(person, random):
    """Two, since the bot keeps a person's newest three true. Returns their places."""
    places = []
    for command in GMS_SCREENS if person is person.troupe.gm else random.sample(SCREENS, 2):
        outcome = await person.do(command)
        places += [(person.id, each.id) for each in outcome.shown if _refresh_button(each)]
    return places


async def check_screens(person, places):
    """Returns how many it read. **Refresh** redraws the others too, so it reads them first."""
    world = person.troupe.world
    shown = [world.screen[each] for each in dict.fromkeys(places) if each in world.screen]
    screens = list(filter(_refresh_button, shown))
    for old in screens:
        await person.perform(Press(person.id, _refresh_button(old)["custom_id"], old))
        new = _lines(world.screen[person.id, old.id])
        _compare("screen", _without_receipt(_lines(old), len(new)), new)
    return len(screens)


async def check_cards(gm, ruleset):
    """Returns how many it read."""
    if ruleset not in CARDS:
        return 0
    at_table = {e.card: e for e in gm.troupe.world.screen.values() if e.to == TABLE and e.card}
    posted = [each for each in (await gm.do(CARDS[ruleset])).shown if each.to == TABLE]
    replaced = [at_table[e.card] for e in posted if e.card in at_table and not e.controls]
    fresh = [each for each in posted if each.controls and each.card not in at_table]
    if replaced and fresh:
        _compare("card", _lines(replaced[0]), _lines(fresh[0]))
    return bool(replaced and fresh)


def _refresh_button(message):
    found = (each for each in message.controls if each.get("label") == "Refresh")
    return next(found, None) if message.id else None


def _lines(message):
    labels = [each.get("label") or each.get("placeholder") for each in message.controls]
    options = [option["label"] for each in message.controls for option in each.get("options", ())]
    return [*filter(str.strip, message.text.splitlines()), str(labels), str(options)]


def _without_receipt(lines, length):
    """It stands under the title, and has as many lines as the screen has too many."""
    at = next((n for n, line in enumerate(lines[:3]) if line.startswith(_RECEIPT)), None)
    return lines if at is None else lines[:at] + lines[at + max(len(lines) - length, 0) :]


def _compare(what, old, new):
    differences = list(unified_diff(old, new, lineterm="", n=1))[2:]
    assert not differences, "\n".join([f"a {what} is out of date", *differences])
