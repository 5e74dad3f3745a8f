"""A press lends its answer to the courier, which edits the pressed card with it.

Discord does not count an answer against a channel's rate. The courier still takes the letter from
the store and marks it, so order and recovery are those of any other edit.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord

log = logging.getLogger(__name__)
_ALREADY_ANSWERED = 40060
_ANSWERED = "answered"  # in `extras`: Discord took an answer, though discord.py never heard so
_PATIENCE_SECONDS = 0.3  # for a courier with nothing else to do first


def is_answered(interaction: discord.Interaction[Any]) -> bool:
    return interaction.response.is_done() or _ANSWERED in interaction.extras


class Press:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._answering = asyncio.Lock()
        self._may_go_on = asyncio.Event()
        self.is_taken = False

    async def await_courier(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._may_go_on.wait()

    def stop_waiting(self) -> None:
        self._may_go_on.set()

    async def edit(self, files: Sequence[discord.File], shown: dict[str, Any]) -> bool:
        """Whether Discord has taken it."""
        self.is_taken = True
        self.stop_waiting()
        try:
            async with self._answering:
                if not (files or is_answered(self._interaction)):  # an upload may take too long
                    await self._interaction.response.edit_message(attachments=[], **shown)
                    return True
            await self.acknowledge()
            await self._interaction.edit_original_response(attachments=files, **shown)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.info("A press could not edit its card: %s", error)
            return False
        return True

    async def acknowledge(self) -> None:
        """Afterwards it can still edit its card, and any reply must be a follow-up."""
        async with self._answering:
            try:
                if not is_answered(self._interaction):
                    await self._interaction.response.defer()
            except discord.HTTPException as error:
                if error.code != _ALREADY_ANSWERED:
                    raise
                self._interaction.extras[_ANSWERED] = True
