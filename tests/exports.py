"""A short campaign's export, whole in memory."""

import json
from collections import defaultdict
from types import SimpleNamespace

from bot.history import archive
from bot.history.archive import Entry, Heading, Sent, Stored
from bot.rules.kernel.notices import File


def unpack(parts):
    """Its heading's fields, with `journal`, `entities` by kind, `letters` and `files`."""
    found = defaultdict(list)
    for each in archive.contents(archive.in_order(parts, bytes)):
        found[type(each)].append(each)
    entities = defaultdict(list)
    for kind, body in found[Stored]:
        entities[kind].append(json.loads(body))
    return SimpleNamespace(
        **dict(found[Heading][0]),
        journal=found[Entry],
        entities=entities,
        letters=found[Sent],
        files={each.digest: each.data for each in found[File]},
    )
