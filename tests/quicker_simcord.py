"""Spares simcord, whose version is pinned, from copying and parsing the same payloads again."""

import pickle
from types import SimpleNamespace

from simcord import builders, components, gateway, results
from simcord.backend.serializers import message_payload
from simcord.http import router


def install():
    results.deepcopy = components.deepcopy = _copied
    gateway.copy = router.copy = SimpleNamespace(deepcopy=_copied)
    builders.to_discord_message = _parsed_once


def _copied(payload):
    return pickle.loads(pickle.dumps(payload))


def _parsed_once(env, message):
    """An edit changes the payload, and a restart the bot."""
    parsed = vars(env.bot).setdefault("parsed_messages", {})
    key = pickle.dumps(message_payload(env.backend, message))
    if key not in parsed:
        parsed[key] = results.to_discord_message(env, message)
    return parsed[key]
