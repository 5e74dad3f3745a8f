"""Someone on the simulated server: they do what a user can do, and read what a user can see."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, UserHandle


def controls_of(message: discord.Message) -> list[Any]:
    return [child for row in message.components for child in getattr(row, "children", ())]


def text_of(message: discord.Message) -> str:
    """Everything readable in a message. Buttons read `[label]`, and menus `[label ▾]`.

    The line above the bot's embeds only repeats them, so it is left out.
    """
    lines: list[str | None] = [] if message.embeds and message.author.bot else [message.content]
    for embed in message.embeds:
        fields = [f"{field.name}: {field.value}" for field in embed.fields]
        lines += [embed.author.name, embed.title, embed.description, *fields]
        lines.append(embed.footer.text and f"— {embed.footer.text}")
    lines += [f"📎 {attachment.filename}" for attachment in message.attachments]
    labels = [
        getattr(each, "label", None) or f"{each.placeholder} ▾" for each in controls_of(message)
    ]
    lines.append(" ".join(f"[{label}]" for label in labels))
    return as_typed("\n".join(filter(None, lines)))


def as_typed(text: str) -> str:
    """A command's link as the command, and a mention without the name beside it."""
    text = re.sub(
        r"</([a-z -]+):\d+>(?: `([^`]+)`)?",
        lambda m: f"`/{' '.join(filter(None, m.groups()))}`",
        text,
    )
    return re.sub(r" \(@\u200b[^)]*\)", "", text)


class Person:
    """Each deed returns the text of the bot's answer to it."""

    def __init__(self, member: MemberActor, room: ChannelHandle) -> None:
        self.member = member
        self.user = member.user
        self.id = member.id
        self.name = member.name
        self.room = room  # where they type commands
        self.last: InteractionResult | None = None
        self._pinged: set[int] = set()
        self._read: dict[int, str] = {}

    @property
    def dms(self) -> ChannelHandle:
        return self.user.dm_channel

    async def do(self, command: str, /, **options: Any) -> str:
        return await self.do_in(self.room, command, **options)

    async def do_in(self, room: ChannelHandle, command: str, /, **options: Any) -> str:
        if room.guild is None:
            return self._answer(await self.user.slash(command, **options))
        return self._answer(await self.member.slash(room, command, **options))

    async def suggestions(
        self, command: str, option: str, typed: str = "", /, **filled: Any
    ) -> list[str]:
        choices = await self.member.autocomplete(self.room, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def press(self, label: str, on: discord.Message | None = None) -> str:
        """The newest button with that label that they can see, in any room."""
        message = on or self.find(f"[{label}]")
        actor = self.member if message.guild else self.user
        return self._answer(await actor.click(message, label=label))

    async def choose(self, label: str, *values: str) -> str:
        """From the newest menu with that label."""
        message = self.find(f"[{label} ▾]")
        (menu,) = (c for c in controls_of(message) if getattr(c, "placeholder", None) == label)
        actor = self.member if message.guild else self.user
        return self._answer(await actor.select(message, values, custom_id=menu.custom_id))

    async def fill(self, **answers: Any) -> str:
        """Submit the form that is open. Questions left out keep what the form shows."""
        assert self.last and self.last.modal, "no form is open"
        for entry in (label["component"] for label in self.last.modal["components"]):
            chosen = [each["value"] for each in entry.get("options", ()) if each.get("default")]
            if shown := entry.get("value") or chosen:
                answers.setdefault(entry["custom_id"], shown)
        actor = self.member if self.last._interaction.guild_id else self.user
        return self._answer(await actor.submit_modal(self.last, answers))

    def messages(self, *rooms: ChannelHandle) -> list[discord.Message]:
        """Oldest first, from these rooms or from all that they can open."""
        return sorted(self._messages(rooms or self.rooms()), key=lambda message: message.id)

    def rooms(self) -> list[ChannelHandle]:
        env, guild = self.member._env, self.member.guild
        # simcord lists a server's channels by name, and two may share one.
        stored = (env.backend.channels[key] for key in env.backend.guilds[guild.id].channel_ids)
        channels = [ChannelHandle(env, guild, each) for each in stored]
        return [self.dms, *channels, *(thread for each in channels for thread in each.threads)]

    def viewer_in(self, room: ChannelHandle) -> MemberActor | UserHandle:
        return self.member if room.guild else self.user

    def reads(self, *rooms: ChannelHandle) -> str:
        return "\n\n".join(map(text_of, self.messages(*rooms)))

    def news(self, *rooms: ChannelHandle) -> str:
        """What is new or edited since they last looked."""
        now = {message.id: text_of(message) for message in self.messages(*rooms)}
        fresh = [text for key, text in now.items() if self._read.get(key) != text]
        self._read.update(now)
        return "\n\n".join(fresh)

    def pings(self) -> list[discord.Message]:
        """What has made their phone sound since they last asked: a mention, or a loud DM."""
        loud = (m for m in self.messages() if m.author.bot and not m.flags.suppress_notifications)
        found = [m for m in loud if m.id not in self._pinged and self._was_for_them(m)]
        self._pinged.update(message.id for message in found)
        return found

    def _was_for_them(self, message: discord.Message) -> bool:
        stored = self.member._env.backend.messages[message.channel.id][message.id]
        return message.guild is None or self.id in stored.ping_user_ids

    def find(self, text: str) -> discord.Message:
        """The newest message that they can see with this text in it."""
        for message in reversed(self.messages()):
            if text in text_of(message):
                return message
        raise LookupError(
            f"{self.name} sees no {text!r}. The last they saw:\n{self.reads()[-1500:]}"
        )

    def _messages(self, rooms: Any) -> Iterator[discord.Message]:
        for room in rooms:
            with suppress(simcord.SetupError):  # they cannot open it
                yield from room.history(viewer=self.viewer_in(room))

    def _answer(self, result: InteractionResult) -> str:
        assert result.acknowledged, "the bot did not answer"
        self.last = result
        if result.modal:
            return f"Form: {result.modal['title']}"
        answers = filter(None, [result.response, *result.followups])
        return "\n\n".join(text_of(answer.message) for answer in answers)
