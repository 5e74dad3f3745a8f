"""Reading a time zone, as a place with its summer time."""

from functools import cache
from zoneinfo import available_timezones

from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, pick

# The zones of these names never change their clocks, or do not exist. People mean the place.
PLACES = {
    name: place
    for place, names in {
        "America/New_York": "EST EDT ET Eastern",
        "America/Chicago": "CST CDT CT Central",
        "America/Denver": "MST MDT MT Mountain",
        "America/Los_Angeles": "PST PDT PT Pacific",
        "Pacific/Honolulu": "HST",
        "Europe/London": "GMT BST",
        "Europe/Lisbon": "WET WEST",
        "Europe/Paris": "CET CEST MET",
        "Europe/Athens": "EET EEST",
        "Australia/Sydney": "AEST AEDT",
        "Asia/Tokyo": "JST",
        "Asia/Seoul": "KST",
    }.items()
    for name in names.split()
}


@cache
def suggestions() -> list[str | tuple[str, str]]:
    return [*((f"{name}: {place}", place) for name, place in PLACES.items()), *_zones()]


def read(typed: str) -> str:
    """A city's name will do, where one zone has it."""
    if place := {fold(name): place for name, place in PLACES.items()}.get(fold(typed)):
        return place
    cities = [zone for zone in _zones() if fold(zone.split("/")[-1]) == fold(typed)]
    if len(cities) == 1:
        return cities[0]
    if any(map(str.isdigit, typed)):  # an offset knows no summer time
        raise Refusal("Give your time zone by a city, such as Europe/London or New York.")
    return pick(typed, _zones(), "time zone")


@cache
def _zones() -> list[str]:
    places = (zone for zone in available_timezones() if not zone.startswith("Etc/"))
    return sorted({*places} - {*PLACES})
