"""Private places on the simulated server."""

import discord
from simcord import ChannelHandle
from simcord.enums import ChannelType


def private_channel(stage, name, *people):
    shut, let_in = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    insiders = [stage.bot.user, *(person.member for person in people)]
    overwrites = {stage.guild.default_role: shut, **dict.fromkeys(insiders, let_in)}
    return stage.guild.create_text_channel(name, overwrites=overwrites)


def thread(stage, name, *people, parent=None):
    """Private, if it is for some people."""
    backend, kind = (
        stage.env.backend,
        ChannelType.PRIVATE_THREAD if people else ChannelType.PUBLIC_THREAD,
    )
    made = backend.create_thread((parent or stage.table).id, name, stage.bot.user.id, type=kind)
    for person in people:
        backend.add_thread_member(made.id, person.id)
    return ChannelHandle(stage.env, stage.guild, made)


async def archive(stage, room):
    metadata = {"archived": True, "archive_timestamp": stage.env.now().isoformat()}
    stage.env.backend.edit_channel(room.id, {}, thread_metadata=metadata)
    await stage.wait(seconds=0.01)


async def delete(stage, room):
    stage.env.backend.delete_channel(room.id)
    await stage.wait(seconds=0.01)
