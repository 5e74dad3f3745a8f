"""Someone on the simulated server: they do what a user can do, and read what a user can see."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, UserHandle
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.serializers import message_payload

from bot.post import references, render, screens

_HEADING = re.compile(r"^(?:### (.+)|\*\*([^*\n]+)\*\*(?:: |\n)|-# )", re.MULTILINE)


def controls_of(message: discord.Message) -> list[Any]:
    return list(render.controls_in(message.components))


def entries_of(form: dict[str, Any]) -> list[Any]:
    """A form's questions, without any text above them."""
    return [each["component"] for each in form["components"] if "component" in each]


def text_of(message: discord.Message) -> str:
    """Everything readable in a message of any kind. Buttons read `[label]`, menus `[label ▾]`.

    The line above the bot's embeds is left out where it only repeats them.
    """
    if message.flags.components_v2:
        return as_typed("\n".join(_laid_out(message.components)))
    content = references.without(message.content).replace("\n-# ", "\n— ")
    lines = [] if message.embeds and message.author.bot else [content]
    for embed in message.embeds:
        fields = [f"{field.name}: {field.value}" for field in embed.fields]
        title = title_of(content, embed) if len(message.embeds) == 1 else embed.title
        lines += [embed.author.name or "", title or "", embed.description or "", *fields]
        lines += [f"— {references.without(embed.footer.text)}"] if embed.footer.text else []
    lines += [f"📎 {attachment.filename}" for attachment in message.attachments]
    return as_typed("\n".join(filter(None, [*lines, _labels(controls_of(message))])))


def title_of(content: str, embed: discord.Embed) -> str:
    """A title is said once, and most often in the line above its embed."""
    line = re.sub(r"^(<@\d+> )*(\*\*)?(🔔 Needs you: )?|\*\*$", "", content)
    line = line.removeprefix(f"{embed.author.name}: ")
    below = f"{embed.author.name} {embed.description}".replace("**", "")
    return embed.title or ("" if below.startswith((line, f"None {line[:40]}")) else line)


def _turns_back(control: Any) -> bool:
    is_turning = render.mark_of(control.custom_id).startswith(screens.TURN)
    return is_turning and control.label == "Back"


def _labels(controls: Iterable[Any]) -> str:
    return " ".join(f"[{getattr(e, 'label', None) or f'{e.placeholder} ▾'}]" for e in controls)


def _laid_out(parts: Iterable[Any]) -> Iterator[str]:
    """A screen's title and items read as an embed's title and fields do."""
    for each in parts:
        if isinstance(each, discord.TextDisplay):
            yield _HEADING.sub(lambda m: m[1] or (f"{m[2]}: " if m[2] else ""), each.content)
        elif isinstance(each, discord.ActionRow):
            yield _labels(each.children)
        elif isinstance(each, discord.SectionComponent):
            yield from (*_laid_out(each.children), _labels([each.accessory]))
        elif isinstance(each, discord.MediaGalleryComponent | discord.FileComponent):
            for item in getattr(each, "items", [each]):
                yield f"📎 {item.media.url.partition('?')[0].rpartition('/')[2]}"
        else:
            yield from _laid_out(getattr(each, "children", ()))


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

    async def press(
        self, label: str, on: discord.Message | None = None, *, beside: str = ""
    ) -> str:
        """The newest button with that label that they can see, in any room, or behind **More**.

        Where a screen has several, `beside` is the name of the item that it belongs to.
        """
        message = on or await self._turn_to(f"[{label}]")
        actor = self.member if message.guild else self.user
        nth = text_of(message).partition(beside)[0].count(f"[{label}]") if beside else 0
        fitting = [e for e in controls_of(message) if getattr(e, "label", None) == label]
        which = {"custom_id": fitting[nth].custom_id} if fitting else {"label": label}
        return self._answer(await actor.click(message, **which))

    async def long_press(self, name: str, message: discord.Message) -> str:
        """simcord has this only for a member of a server, and mail comes by DM."""
        backend = self.member._env.backend
        room = next(each for each in self.rooms() if each.id == message.channel.id)
        stored = message_payload(backend, backend.get_message(room.id, message.id))
        known = self.member._resolve_root(name, discord.AppCommandType.message.value, self.room.id)
        data = {key: known[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(message.id), "resolved": {"messages": {str(message.id): stored}}}
        kind = discord.InteractionType.application_command.value
        result = await _dispatch_actor_interaction(self.viewer_in(room), kind, room, data)
        await self.member._env.settle()
        return self._answer(result)

    async def all_pages(self) -> str:
        """Their newest screen, with all that waits behind **More**."""
        await self._rewind()
        pages = [text_of(self._screen())]
        while "[More]" in pages[-1]:
            pages.append(await self.press("More", self._screen()))
        await self._rewind()
        return "\n".join(pages)

    def _screen(self) -> discord.Message:
        return self.find("[Refresh]")

    async def _rewind(self) -> None:
        while any(_turns_back(each) for each in controls_of(self._screen())):
            await self.press("Back", self._screen())

    async def _turn_to(self, text: str) -> discord.Message:
        """On their newest answer, if that is a screen with the text on another page."""
        newest = next((each for each in self.messages()[::-1] if each.flags.ephemeral), None)
        shown = text_of(newest) if newest else ""
        is_paged = newest and ("[More]" in shown or any(map(_turns_back, controls_of(newest))))
        if is_paged and text not in shown and text in await self.all_pages():
            while text not in text_of(self._screen()):
                await self.press("More", self._screen())
            return self._screen()
        return self.find(text)

    async def choose(self, label: str, *values: str) -> str:
        """From the newest menu with that label."""
        message = await self._turn_to(f"[{label} ▾]")
        (menu,) = (c for c in controls_of(message) if getattr(c, "placeholder", None) == label)
        actor = self.member if message.guild else self.user
        return self._answer(await actor.select(message, values, custom_id=menu.custom_id))

    async def fill(self, **answers: Any) -> str:
        """Submit the form that is open. Questions left out keep what the form shows."""
        assert self.last and self.last.modal, "no form is open"
        for entry in entries_of(self.last.modal):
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
            texts = (each.get("content", "") for each in result.modal["components"])
            return "\n".join(filter(None, (f"Form: {result.modal['title']}", *texts)))
        answers = [*filter(None, [result.response]), *result.followups]
        pressed = result._interaction.source_message_id
        if answers[1:] and answers[0].id == pressed and not answers[0].message.flags.ephemeral:
            del answers[0]  # the card took its new look, and the reply followed
        return "\n\n".join(text_of(answer.message) for answer in answers)
