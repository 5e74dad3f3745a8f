"""Discord's JSON, with only the fields that discord.py needs."""

import json

import discord
from aiohttp import web

from bot.app import PERMISSIONS
from bot.demo.person import title_of
from tests.loss import clock

BOT = {"id": "10", "username": "Spymaster", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION_ID = "20"
EPHEMERAL = 64
_OPTION_TYPES = {str: 3, int: 4, dict: 11}


def respond(body, status=200, headers=None):
    # discord.py reads JSON only from a content type with no charset.
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


def error(status, code=0):
    return respond({"message": f"Error {status}", "code": code}, status)


def application(flags, is_public, owner):
    details = dict.fromkeys(("name", "description", "verify_key"), "")
    public = {"bot_public": is_public, "bot_require_code_grant": False, "icon": None}
    return {"id": APPLICATION_ID, "owner": owner, "flags": flags, **details, **public}


def user(user_id, name):
    return {"id": user_id, "username": name, "discriminator": "0", "avatar": None}


def member(account):
    return {"user": account, "roles": [], "joined_at": None, "flags": 0}


def guild(guild_id, accounts, channels):
    """Its first account owns it, and everyone has the permissions that the bot asks for."""
    everyone = {"id": guild_id, "name": "@everyone", "permissions": str(PERMISSIONS.value)}
    return {
        "id": guild_id,
        "name": "Safe House",
        "unavailable": False,
        "owner_id": accounts[0]["id"],
        "roles": [everyone],
        "members": [member(account) for account in (*accounts, BOT)],
        "member_count": len(accounts) + 1,
        "channels": channels,
        "threads": [],
    }


def as_announced(whole):
    """GUILD_CREATE lists no member but the bot, and no thread that is archived or shut to it."""
    active = [each for each in whole["threads"] if not each["thread_metadata"]["archived"]]
    return {**whole, "members": [member(BOT)], "threads": active}


def private_thread(thread_id, parent, name):
    place = {"id": thread_id, "guild_id": parent["guild_id"], "parent_id": parent["id"], "type": 12}
    state = {"archived": False, "locked": False, "auto_archive_duration": 60}
    state["archive_timestamp"] = clock.now().isoformat()
    counts = {"message_count": 0, "member_count": 0, "owner_id": BOT["id"]}
    return {**place, **counts, "name": name, "thread_metadata": state}


def text_channel(channel_id, guild_id, name, overwrites=()):
    place = {"id": channel_id, "guild_id": guild_id, "type": 0, "position": 0}
    return {**place, "name": name, "permission_overwrites": list(overwrites)}


def message(message_id, channel, author, body):
    return {
        "id": message_id,
        "channel_id": channel["id"],
        **({"guild_id": channel["guild_id"]} if "guild_id" in channel else {}),
        "author": author,
        "type": 0,
        "timestamp": clock.now().isoformat(),
        "edited_timestamp": None,
        "content": body.get("content") or "",
        "flags": body.get("flags", 0),
        **{key: body.get(key) or [] for key in ("embeds", "components", "attachments")},
        **{key: [] for key in ("mentions", "mention_roles")},
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
    }


def interaction(interaction_id, account, channel, kind, data):
    if "guild_id" in channel:
        permissions = str(discord.Permissions(manage_guild=True).value)
        who = {
            "guild_id": channel["guild_id"],
            "member": {**member(account), "permissions": permissions},
        }
    else:
        who = {"user": account}
    return {
        "id": interaction_id,
        "token": interaction_id,
        "application_id": APPLICATION_ID,
        "version": 1,
        "attachment_size_limit": 20 * 2**20,
        "channel": channel,
        "type": kind,
        "data": data,
        **who,
    }


def command(name, values):
    top, _, sub = name.partition(" ")
    files = {each["id"]: each for each in values.values() if isinstance(each, dict)}
    options = [
        {
            "name": key,
            "type": _OPTION_TYPES[type(v)],
            "value": v["id"] if isinstance(v, dict) else v,
        }
        for key, v in values.items()
    ]
    if sub:
        options = [{"name": sub, "type": 1, "options": options}]
    return {
        "id": "30",
        "name": top,
        "type": 1,
        "options": options,
        "resolved": {"attachments": files},
    }


def text_of(body):
    """What a person reads, which is also what counts towards the embeds' limit."""
    parts = [body.get("content")]
    if embeds := body.get("embeds"):
        is_untitled = not (embeds[1:] or embeds[0].get("title"))
        parts = [title_of(parts[0] or "", discord.Embed.from_dict(embeds[0]))] * is_untitled
    parts += [each.get("content") for each in parts_of(body)]
    for embed in body.get("embeds") or []:
        parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        parts += [field[key] for field in embed.get("fields", []) for key in ("name", "value")]
        parts.append(embed.get("footer", {}).get("text"))
    return list(filter(None, parts))


def buttons(body):
    return [each for each in parts_of(body) if "custom_id" in each]


def parts_of(body):
    return _parts(body.get("components") or [])


def _parts(components):
    for each in components:
        yield each
        yield from _parts([*each.get("components", ()), *filter(None, [each.get("accessory")])])
