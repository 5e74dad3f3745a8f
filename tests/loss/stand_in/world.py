"""What the stand-in holds: servers, channels, messages, files and answers to interactions."""

import re
from collections import defaultdict
from dataclasses import dataclass

import discord

from tests.loss import clock
from tests.loss.stand_in import shapes
from tests.loss.stand_in.gateway import Gateway


@dataclass(frozen=True)
class Showing:
    """A message of the bot's as it was posted, or as an edit left it."""

    text: str
    footers: list[str]
    files: list[bytes]
    is_edit: bool
    message_id: str
    at: float


class World:
    def __init__(self):
        self.address = ""
        self.guilds = {}
        self.gateway = Gateway(self.guilds)
        self.channels = {}
        self.dms = {}  # by user
        self.messages = defaultdict(dict)  # by channel, then by id
        self.shown = defaultdict(list)  # by channel
        self.answers = {}  # by interaction
        self.rooms = {}  # where each was made
        self.pressed = {}  # the message, if it is no private answer
        self.began = {}  # who made each, and when
        self.answered_at = defaultdict(list)
        self.redrawn_at = defaultdict(list)
        self.deleted_at = {}  # by message
        self.all_answers = defaultdict(list)
        self.uploads = defaultdict(list)  # the files of its follow-ups
        self.files = {}
        self.thread_members = {}
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(clock.now()))
        return str(self._last_id)

    def add_user(self, name):
        account = shapes.user(self.new_id(), name)
        channel = {"id": self.new_id(), "type": 1, "recipients": [account]}
        self.dms[account["id"]] = self.channels[channel["id"]] = channel
        return account

    def add_guild(self, accounts):
        guild = shapes.guild(self.new_id(), accounts, [])
        self.guilds[guild["id"]] = guild
        self.gateway.emit("GUILD_CREATE", shapes.as_announced(guild))
        return guild

    def add_channel(self, guild_id, name, overwrites=(), **more):
        channel = shapes.text_channel(self.new_id(), guild_id, name, overwrites) | more
        self.channels[channel["id"]] = channel
        self.guilds[guild_id]["channels"].append(channel)
        self.gateway.emit("CHANNEL_CREATE", channel)
        return channel

    def add_thread(self, parent, name, accounts, *, with_the_bot=True):
        thread = shapes.private_thread(self.new_id(), parent, name)
        self.channels[thread["id"]] = thread
        self.thread_members[thread["id"]] = list(accounts)
        if with_the_bot:
            self.mention_the_bot(thread)
        return thread

    def mention_the_bot(self, thread):
        """Only now does it hear of a private thread."""
        self.thread_members[thread["id"]].append(shapes.BOT)
        self.guilds[thread["guild_id"]]["threads"].append(thread)
        self.gateway.emit("THREAD_CREATE", thread)

    def is_shut_to_the_bot(self, channel_id):
        return shapes.BOT not in self.thread_members.get(channel_id, [shapes.BOT])

    def set_archived(self, channel, archived):
        """Whether that changed it. Only a thread can be archived."""
        state = channel.get("thread_metadata", {"archived": archived})
        if state["archived"] == archived:
            return False
        state["archived"] = archived
        self.gateway.emit("THREAD_UPDATE", channel)
        return True

    def add_file(self, data, name="note.txt", **more):
        file_id = self.new_id()
        self.files[file_id] = data
        link = f"http://{self.address}/cdn/{file_id}"
        links = {"url": link, "proxy_url": link}
        return {"id": file_id, "filename": name, "size": len(data), **links, **more}

    def post(self, channel, author, body, files=(), **more):
        self.set_archived(channel, False)
        attachments = [self.add_file(data) for data in files]
        for embed in body.get("embeds") or ():  # a file that it shows is no attachment
            for picture in filter(None, map(embed.get, ("image", "thumbnail"))):
                picture["url"] = attachments.pop(0)["url"]
        message = shapes.message(
            self.new_id(), channel, author, {**body, "attachments": attachments}
        )
        message |= more
        self.messages[channel["id"]][message["id"]] = message
        if author.get("bot"):
            self._show(message, files, is_edit=False)
        self.gateway.emit("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, files):
        message.update({key: body[key] or [] for key in ("embeds", "components") if key in body})
        message["content"] = body.get("content", message["content"]) or ""
        self._show(message, files, is_edit=True)
        self.gateway.emit("MESSAGE_UPDATE", message)
        return message

    def interact(self, account, channel, kind, data, **more):
        self.set_archived(channel, False)
        event = {**shapes.interaction(self.new_id(), account, channel, kind, data), **more}
        self.rooms[event["id"]], self.began[event["id"]] = channel, (account["id"], clock.seconds())
        if (pressed := more.get("message")) and not pressed["flags"] & shapes.EPHEMERAL:
            self.pressed[event["id"]] = pressed
        self.gateway.emit("INTERACTION_CREATE", event)
        return event["id"]

    def _show(self, message, files, *, is_edit):
        footers = [embed.get("footer", {}).get("text", "") for embed in message["embeds"]]
        footers = footers or re.findall(r"\n-# (.*)$", message.get("content") or "")
        text = "\n".join(shapes.text_of(message))
        showing = Showing(text, footers, list(files), is_edit, message["id"], clock.seconds())
        self.shown[message["channel_id"]].append(showing)
