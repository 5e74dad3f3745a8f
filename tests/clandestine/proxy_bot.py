"""A stand-in for Tupperbox and PluralKit. It needs no Spymaster, so it works in an outage too."""


class ProxyBot:
    """It posts `prefix:text` again by webhook under a character's name, and deletes the original.

    A message with several prefixed lines becomes several posts.
    """

    def __init__(self, stage):
        self.stage = stage
        self._characters = {}
        self._webhooks = {}
        self._last = None

    def register(self, person, prefix, name):
        self._characters[person.id, prefix] = (name, f"portrait{len(self._characters)}")

    async def send(self, person, room, text, *, deletes_first=False):
        await self.replace(await person.member.send(room, text), deletes_first=deletes_first)

    async def replace(self, original, *, deletes_first=False):
        stored = self.stage.env.backend.get_message(original.channel.id, original.id)
        self._replace(stored, deletes_first)
        await self.stage.wait(seconds=0.01)

    async def flood(self, messages):
        """Many people write at once, each a (person, room, text), and the proxy bot lags behind."""
        create = self.stage.env.backend.create_message
        for original in [create(room.id, person.id, text) for person, room, text in messages]:
            self._replace(original, deletes_first=False)
        await self.stage.wait(seconds=0.01)

    async def delete(self, room):
        """Its last post."""
        self.stage.env.backend.delete_message(room.id, self._last.id)
        await self.stage.wait(seconds=0.01)

    async def rename(self, room, name, *, deletes_first=False):
        """It makes its last post again, under another name."""
        old = self._last
        if deletes_first:
            await self.delete(room)
        self.post(room.id, old.content, name)
        if not deletes_first:
            self.stage.env.backend.delete_message(room.id, old.id)
        await self.stage.wait(seconds=0.01)

    def _replace(self, original, deletes_first):
        posts = []
        for line in original.content.splitlines():
            prefix, _, rest = line.partition(":")
            if character := self._characters.get((original.author_id, prefix)):
                posts.append([character, rest.strip()])
            elif posts:
                posts[-1][1] += f"\n{line}"
        delete = self.stage.env.backend.delete_message
        if posts and deletes_first:
            delete(original.channel_id, original.id)
        for character, text in posts:
            self.post(original.channel_id, text, *character)
        if posts and not deletes_first:
            delete(original.channel_id, original.id)

    def post(self, room_id, text, name, portrait=None):
        """A thread uses its channel's webhook. simcord gives a webhook only one portrait."""
        backend = self.stage.env.backend
        room = backend.get_channel(room_id)
        home = room.parent_id if room.is_thread else room.id
        if (hook := self._webhooks.get((home, portrait))) is None:
            hook = backend.create_webhook(home, "Proxy", self.stage.gm.id).id
            self._webhooks[home, portrait], backend.users[hook].avatar = hook, portrait
        self._last = backend.create_message(room_id, hook, text, webhook_id=hook, author_name=name)
