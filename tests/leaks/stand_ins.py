"""As little of Discord as the cogs touch: one server, its rooms, and an interaction."""

from functools import partial
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile, is_zipfile

import discord
from discord import ComponentType, InteractionType

from bot.demo.person import title_of
from bot.post import references, render
from tests.leaks.deeds import GUILD, TABLE, Autocomplete, Press, Shown, Submit, entries


def member(user_id):
    return SimpleNamespace(id=user_id, name=f"user{user_id}", global_name="", nick="", bot=False)


class Table(discord.abc.GuildChannel):
    """An open channel, unless it has `readers`."""

    def __init__(self, channel_id=TABLE, guild=None, readers=None):
        self.id, self.name, self.readers = channel_id, f"room-{channel_id}", readers
        self.guild = guild or SimpleNamespace(
            id=GUILD,
            threads=[],
            channels=[self],
            get_member=member,
            get_thread=bool,
            get_channel={TABLE: self}.get,
            get_channel_or_thread={TABLE: self}.get,
            me=member(0),
            default_role=discord.Object(GUILD),
        )

    def __str__(self):
        return self.name

    @property
    def overwrites(self):
        shut = discord.PermissionOverwrite(view_channel=False)
        return {} if self.readers is None else {self.guild.default_role: shut}

    def permissions_for(self, person):
        may_read = self.readers is None or person.id in (0, *self.readers)
        return discord.Permissions.all() if may_read else discord.Permissions.none()


class Thread(discord.Thread):
    """A private one, under the table."""

    def __init__(self, thread_id, guild, readers):
        self.id, self.name, self.readers = thread_id, f"room-{thread_id}", readers
        self.guild, self.parent_id = guild, TABLE

    def is_private(self):
        return True

    def permissions_for(self, _person):
        return discord.Permissions.all()

    async def fetch_members(self):
        return list(map(member, self.readers))

    async def history(self, **_):
        for reader in self.readers:
            yield SimpleNamespace(author=member(reader), webhook_id=None, is_system=bool)


ROOM = Table()


def shown(to, *, view, allowed_mentions, content="", embeds=(), files=(), **how):
    contents = tuple((file.filename, file.description, _content(file.fp)) for file in files)
    pings = tuple(user.id for user in allowed_mentions.users or ())
    if isinstance(view, discord.ui.LayoutView):
        texts = [e.content for e in view.walk_children() if isinstance(e, discord.ui.TextDisplay)]
        controls = [each.to_component_dict() for each in render.controls_in(view.children)]
        rows = [{"type": 1, "components": [each]} for each in controls]
        text = {"description": "\n".join(texts)}
        return Shown(to, text, rows, contents, layout=view.to_components(), pings=pings, **how)
    embed = embeds[0].to_dict() if embeds else {"description": references.without(content)}
    if footer := embed.get("footer"):
        footer["text"] = references.without(footer["text"])
    embed.pop("timestamp", None)  # it depends on the real clock
    if embeds and (title := title_of(content, embeds[0])):
        embed["title"] = title
    line = references.without(content)
    return Shown(to, embed, view.to_components(), contents, line=line, pings=pings, **how)


def _content(stream: BytesIO):
    if not is_zipfile(stream):
        return stream.getvalue().decode(errors="backslashreplace")
    with ZipFile(stream) as packed:  # without the time of day, which a workbook holds
        return str({n: packed.read(n) for n in packed.namelist() if n != "docProps/core.xml"})


class Namespace:
    def __init__(self, options):
        self.__dict__.update(options)

    def __getattr__(self, name):
        return None

    def __iter__(self):
        return iter(self.__dict__.items())


class Interaction:
    """It is its own `response` and `followup`."""

    permissions = discord.Permissions.none()

    def __init__(self, bot, deed, number, command, show, room=ROOM):
        plays_solo = any(each.solo for each in bot.directory.of_user(deed.user))
        in_dm = getattr(deed, "in_dm", False) or plays_solo
        self.client, self.id, self.user, self.command = bot, number, member(deed.user), command
        self.namespace = Namespace(deed.options if command else {})
        self.type, self.data, self.message = InteractionType.application_command, {}, None
        if isinstance(deed, Autocomplete):
            self.type = InteractionType.autocomplete
        elif isinstance(deed, Press):
            in_dm = plays_solo or (deed.on.to == deed.user and not deed.on.ephemeral)
            self.type = InteractionType.component
            self.data = {"custom_id": deed.custom_id, "values": list(deed.values)}
        elif isinstance(deed, Submit):
            self.type, self.data = InteractionType.modal_submit, _form_data(deed)
        if on := getattr(deed, "on", None):
            self.message = SimpleNamespace(
                components=list(map(discord.ActionRow, on.rows)),
                flags=SimpleNamespace(ephemeral=on.ephemeral, components_v2=bool(on.layout)),
                embeds=[discord.Embed.from_dict(on.embed)],
                content=on.line,
                id=on.id,
                edit=self._reset_menu,
            )
        self._answers = []
        self.channel, self.channel_id = (None, deed.user) if in_dm else (room, room.id)
        self.guild, self.guild_id = (None, None) if in_dm else (ROOM.guild, GUILD)
        self.extras = {}
        self.response = self.followup = self
        self._deed, self._show, self._done, self._in_dm = deed, show, False, in_dm

    async def _reset_menu(self, **_how):
        """Nobody sees that."""

    def is_done(self):
        return self._done

    async def defer(self, ephemeral=True, **_how):
        self._done, self._is_private = True, ephemeral

    async def send_message(self, *, ephemeral, wait=True, **message):
        self._done = True
        to = self.user.id if ephemeral or self._in_dm else self.channel_id
        self._answers.append(key := (self.id, len(self._answers)))
        self._show(shown(to, ephemeral=ephemeral, id=key, **message), (to, key))
        return SimpleNamespace(id=key, message_id=key, edit=partial(self._edit, key))

    async def _edit(self, key, attachments=(), **message):
        self._show(
            shown(self.user.id, ephemeral=True, id=key, files=attachments, **message),
            (self.user.id, key),
        )
        return SimpleNamespace(id=key)

    send = send_message

    async def edit_message(self, *as_followup, **message):
        if not as_followup:
            self._done = True
            self._answers.append(self.message.id)
        if set(message) != {"view"}:  # that alone only resets a menu
            await self._edit(self.message.id, **message)

    async def edit_original_response(self, attachments=(), **message):
        if self._answers:
            return await self._edit(self._answers[0], attachments, **message)
        return await self.send_message(files=attachments, ephemeral=self._is_private, **message)

    async def send_modal(self, modal):
        self._done = True
        self._show(Shown(self.user.id, form=modal.to_dict()))


def _form_data(deed):
    answered = []
    for entry in entries(deed.form):
        key, kind = entry["custom_id"], entry["type"]
        if kind == ComponentType.text_input.value:
            answer = {"value": deed.options.get(key, entry.get("value"))}
        else:
            chosen = [each["value"] for each in entry.get("options", ()) if each.get("default")]
            answer = {"values": deed.options.get(key, chosen)}
        answered.append({"component": {"type": kind, "custom_id": key, **answer}})
    return {"custom_id": deed.form["custom_id"], "components": answered}
