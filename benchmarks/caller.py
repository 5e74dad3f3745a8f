"""Runs the real bot's commands as if from a DM, and keeps nothing of their answers but sizes."""

from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import discord

from bot.app import Spymaster

_ids = count(2 * 10**18)


class _Options(SimpleNamespace):
    def __getattr__(self, name: str) -> None:
        return None

    def __iter__(self) -> Any:
        return iter(vars(self).items())


class Call:
    """An interaction, which is its own `response` and `followup`."""

    guild = guild_id = channel = channel_id = message = None
    filesize_limit = 20 * 2**20

    def __init__(self, bot: Spymaster, user_id: int, saves_to: Path | None = None) -> None:
        self.client, self.user, self.id = bot, SimpleNamespace(id=user_id), next(_ids)
        self.response = self.followup = self
        self.extras: dict[str, Any] = {}
        self.data: dict[str, Any] = {}
        self.command: Any = None
        self.namespace, self.type = _Options(), discord.InteractionType.application_command
        self.said, self.buttons = "", dict[str, str]()
        self.uploads: list[int] = []
        self._saves_to, self._is_done = saves_to, False

    async def run(self, name: str, **options: Any) -> "Call":
        (self.command,) = (e for e in self.client.tree.walk_commands() if e.qualified_name == name)
        self.namespace = _Options(**options)
        given = {e.name: options.get(e.display_name, e.default) for e in self.command.parameters}
        await self.command.callback(self.command.binding, self, **given)
        return self

    async def press(self, label: str) -> "Call":
        pressed = Call(self.client, self.user.id)
        pressed.type = discord.InteractionType.component
        pressed.data = {"custom_id": self.buttons[label]}
        controls: Any = self.client.get_cog("Controls")
        await controls.on_interaction(pressed)
        return pressed

    def is_done(self) -> bool:
        return self._is_done

    async def defer(self, **_how: Any) -> None:
        self._is_done = True

    async def edit_original_response(self, attachments: Any = None, **message: Any) -> Any:
        return None if attachments is None else await self.send(files=attachments, **message)

    async def send(self, *, view: Any, files: Any, **message: Any) -> Any:
        self._is_done = True
        embeds = [each.to_dict() for each in message.get("embeds", ())]
        self.said += str([message.get("content"), embeds, view.to_components()])
        buttons = (each for each in view.walk_children() if isinstance(each, discord.ui.Button))
        self.buttons |= {str(each.label): str(each.custom_id) for each in buttons}
        for file in files:
            self.uploads.append(len(data := file.fp.read()))
            if self._saves_to:
                (self._saves_to / file.filename).write_bytes(data)
        return SimpleNamespace(id=0, message_id=0, edit=self.edit_original_response)

    send_message = send
