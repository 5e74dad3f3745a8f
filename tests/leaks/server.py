"""A sandbox's private rooms, and what befalls them. There, the real courier delivers."""

from functools import partial
from types import SimpleNamespace

import discord

from bot.engine.destinations import Destination, Kind
from bot.engine.letters import random_id
from bot.history import transfer
from bot.history.erasing import removal
from bot.history.jobs import Progress
from bot.post.courier import Courier
from bot.post.wording import Links
from bot.rules.features.gm import importing, lifecycle
from bot.rules.features.mail import delivery
from bot.rules.kernel.campaign import Room
from bot.rules.kernel.game import Cause
from bot.store import statements
from tests.leaks import stand_ins
from tests.leaks.deeds import ANNEX, BACKROOM, GM, GM_CHANNEL, GUILD, TABLE, Command, Press
from tests.leaks.stand_ins import ROOM, Table, Thread


def _error(kind, status, code):
    return kind(SimpleNamespace(status=status, reason=""), {"code": code, "message": ""})


class Server:
    """It is also the client and the services that a courier needs."""

    def __init__(self, sandbox):
        self.is_eventful = False  # a private room has been opened
        self.client = self.wakeups = self
        self.user, self.links, self.presses = None, Links(), {}
        self._sandbox = sandbox
        self._rooms = {TABLE: ROOM, ANNEX: Table(ANNEX, ROOM.guild)}
        self._archived, self._failing = set(), set()

    @property
    def engine(self):
        return self._sandbox.bot.engine

    async def open_room(self, room_id, readers):
        await self.note_delivered()
        self._rooms[room_id] = (Thread if room_id == BACKROOM else Table)(
            room_id, ROOM.guild, readers
        )
        self.is_eventful = True

    def open_to(self, user):
        return [key for key, room in self._rooms.items() if user in (room.readers or [user])]

    def room_of(self, deed):
        wanted = deed.on.to if isinstance(deed, Press) else getattr(deed, "room", 0)
        return self._rooms.get(wanted) or self._rooms.get(self._sandbox.listing.table_id, ROOM)

    async def survey(self, listing, channel_id):
        room = self._rooms.get(channel_id)
        if room and room.readers:
            return Room(
                readers=[each for each in listing.players if each in room.readers], private=True
            )
        return room and Room()

    async def suffer(self, what):
        private = [key for key, room in self._rooms.items() if room.readers]
        act = partial(self.engine.act, self._sandbox.listing.id)
        if what == "delete":
            self._rooms = {key: room for key, room in self._rooms.items() if key not in private}
            await act(Cause("Deleted"), partial(delivery.redraw_rooms, is_gone=private.count))
        elif what == "archive":
            self._archived.update(private)
        elif what == "fail a send":
            self._failing.update(private)
        elif what == "move the table":
            await act(Cause("Moved", user_id=GM), partial(lifecycle.move_table, channel_id=ANNEX))
        elif what == "import":
            await self._import()
        else:
            await act(Cause("Ended", user_id=GM), lifecycle.end)
            await self._sandbox.perform(Command(GM, "campaign debrief", {}))
            shown = self._sandbox.controls(GM)  # the desk's card may come after the draft
            message, control = [each for each in shown if each[1].get("label") == "Publish"][-1]
            await self._sandbox.perform(Press(GM, control["custom_id"], message))

    async def deliver(self):
        for _ in ("the rooms", "the table, with what was forwarded"):
            for (destination,) in await self.engine.database.read(statements.WAITING_DESTINATIONS):
                if Destination(destination).kind is Kind.CHANNEL:
                    await Courier(self, destination).run()

    async def note_delivered(self):
        """The sandbox itself has shown all that still waits."""
        database = self.engine.database
        for (destination,) in await database.read(statements.WAITING_DESTINATIONS):
            rows = await database.read(statements.WAITING, destination=destination, most=10**6)
            sent = [
                (statements.MARK_LETTER, {"letter_id": row.id, "state": "sent"}) for row in rows
            ]
            await database.commit(sent)

    async def _import(self):
        engine, old = self.engine, self._sandbox.listing
        home = transfer.Home(random_id(), ANNEX, set(old.players))
        packed, arriving = (
            await transfer.pack(engine, old, Progress(), whole=True),
            transfer.Arrival(home.campaign_id),
        )
        await arriving.take_in(engine.database, packed, Progress())
        past = arriving.past(home.present)
        settle_in = partial(
            importing.settle_in,
            guild_id=GUILD,
            table_id=ANNEX,
            gm_id=GM,
            gm_channel_id=GM_CHANNEL,
            present=home.present,
            exported_at=arriving.heading.exported_at,
            rooms=arriving.rooms,
        )
        await removal.delete_campaign(engine, old.id)
        self._sandbox.screen.clear()
        await engine.adopt(home.campaign_id, past, Cause("Imported"), settle_in)

    # What the courier calls

    async def sleep(self, _key, _seconds):
        """No time passes between tries."""

    def get_channel(self, channel_id):
        return None if channel_id in self._archived else self._rooms.get(channel_id)

    def get_partial_messageable(self, channel_id):
        async def post(*, files=(), attachments=(), nonce=None, message_id=None, **message):
            if channel_id not in self._rooms:
                raise _error(discord.NotFound, 404, 10003)
            if channel_id in self._failing:
                self._failing.remove(channel_id)
                raise _error(discord.DiscordServerError, 503, 0)
            message_id = message_id or int.from_bytes(nonce.encode()) >> 2
            shown = stand_ins.shown(channel_id, files=[*files, *attachments], **message)
            self._sandbox.show(shown, place=(channel_id, message_id))
            return SimpleNamespace(id=message_id, embeds=message["embeds"], content="")

        async def delete(message_id):
            self._sandbox.screen.pop((channel_id, message_id), None)

        async def history(**_):
            return
            yield

        return SimpleNamespace(
            id=channel_id,
            send=post,
            history=history,
            get_partial_message=lambda key: SimpleNamespace(
                edit=partial(post, message_id=key), delete=partial(delete, key)
            ),
        )
