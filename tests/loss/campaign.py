"""People who play Crosses through the stand-in, and a record of all that they tried."""

import re
from dataclasses import dataclass, field

from tests.loss.host import PATIENCE, until
from tests.loss.stand_in import shapes

CODENAMES = ("Heron", "Kestrel", "Owl", "Wren", "Swift", "Crane", "Rook", "Finch")
COMMAND, PRESS = 2, 3
_OWED = (  # where the bot is the GM, the copies are sealed
    "SELECT 1 FROM letter WHERE state = 'waiting' AND destination NOT IN "
    "(SELECT 'gm:' || id FROM campaign WHERE json_extract(listing, '$.run_by_bot')) LIMIT 1"
)


@dataclass
class Deed:
    kind: str  # mail, say, dm, gift, purchase, wager, click, block or unblock
    by: str
    id: str  # of its interaction or DM. Ids rise with time.
    to: list[str] = field(default_factory=list)
    tag: str = ""  # a word found in no other message
    has_file: bool = False
    dollars: int = 0
    pressed: str = ""  # the id of a click's message


class Campaign:
    def __init__(self, host, players, cash):
        self.host, self.world, self.cash = host, host.discord.world, cash
        self.players = CODENAMES[:players]
        self.accounts = {name: self.world.add_user(name.lower()) for name in ("GM", *self.players)}
        self.guild = self.world.add_guild(list(self.accounts.values()))
        self.table = self.world.add_channel(self.guild["id"], "table")
        self.deeds = []

    @classmethod
    async def begin(cls, host, players, cash=100_000_000):
        """Each is a thief with one computer and this much cash."""
        self = cls(host, players, cash)
        await self.ask("GM", "campaign create", name="Cold Harbour", ruleset="crosses")
        await self.ask("GM", "campaign settings", setting="attack_cooldown_hours", value="0")
        for name in self.players:
            await self._enlist(name)
        return self

    @property
    def gm_channel(self):
        return self.guild["channels"][-1]

    def dms(self, name):
        return self.world.dms[self.accounts[name]["id"]]

    def shown(self, channel):
        return self.world.shown[channel["id"]]

    def answer(self, interaction_id):
        message = self.world.answers.get(interaction_id)
        return "\n".join(shapes.text_of(message)) if message else None

    def with_button(self, channel, label):
        held = self.world.messages[channel["id"]].values()
        return [m for m in held if any(each.get("label") == label for each in shapes.buttons(m))]

    async def ask(self, name, command, /, **options):
        return await self._answered(self._command(name, command, **options))

    async def pockets(self, name):
        """Cash and computers, as their sheet shows them."""
        sheet = "\n".join(shapes.text_of(await self.ask(name, "sheet")))
        cash = re.search(r"\bCash\W+\$([\d,]+)", sheet)[1]
        computers = re.search(r"Computer(?: ×([\d,]+))?", sheet)
        number = int((computers[1] or "1").replace(",", "")) if computers else 0
        return int(cash.replace(",", "")), number

    async def settle(self, patience=PATIENCE):
        """Whether the bot got through all DMs and letters, with nobody prodding it."""
        last_dms = {deed.by: int(deed.id) for deed in self.deeds if deed.kind == "dm"}

        def is_done():
            read = dict(self.host.query("SELECT user_id, read_up_to FROM person"))
            return all(
                read.get(int(self.accounts[name]["id"]), 0) >= last
                for name, last in last_dms.items()
            ) and not self.host.query(_OWED)

        return await until(is_done, patience, every=0.1)

    def mail(self, by, to, padding=0):
        tag = self._tag()
        sent = self._command(by, "mail", to=", ".join(to), text=tag + " on" * padding)
        return self._did("mail", by, sent, to=to, tag=tag)

    def dm(self, by, *, has_file=False):
        tag = self._tag()
        files = [tag.encode()] if has_file else []
        message = self.world.post(self.dms(by), self.accounts[by], {"content": tag}, files)
        return self._did("dm", by, message["id"], tag=tag, has_file=has_file)

    def say(self, by):
        tag = self._tag()
        return self._did("say", by, self._command(by, "say", text=tag), tag=tag)

    def give(self, by, to):
        """No two gifts are of the same sum."""
        dollars = len(self.deeds) + 1
        sent = self._command(by, "spy give", agent=to, what=f"${dollars}")
        return self._did("gift", by, sent, to=[to], dollars=dollars)

    def buy(self, by):
        sent = self._command(by, "spy buy", item="computer")
        return self._did("purchase", by, sent, dollars=1000)

    def wager(self, by, to, number=0):
        options = {"kind": "theft", "target": to, "number": number, "item": "computer"}
        return self._did("wager", by, self._command(by, "spy attack", **options), to=[to])

    def click(self, by, message, label):
        return self._did("click", by, self.click_on(by, message, label), pressed=message["id"])

    def block(self, by, whom, kind="block"):
        return self._did(kind, by, self._command(by, f"safety {kind}", agent=whom), to=[whom])

    def _tag(self):
        return f"word{self.world.new_id()}"

    def _did(self, *details, **more):
        self.deeds.append(Deed(*details, **more))
        return self.deeds[-1]

    def command_in(self, room, name, command, /, **options):
        data = shapes.command(command, options)
        return self.world.interact(self.accounts[name], room, COMMAND, data)

    def _command(self, name, command, /, **options):
        return self.command_in(self.table, name, command, **options)

    def click_on(self, name, message, label):
        button = next(each for each in shapes.buttons(message) if each.get("label") == label)
        data = {"component_type": 2, "custom_id": button["custom_id"]}
        channel = self.world.channels.get(message["channel_id"], self.table)
        return self.world.interact(self.accounts[name], channel, PRESS, data, message=message)

    async def _answered(self, interaction_id):
        answers = self.world.answers
        assert await until(lambda: interaction_id in answers), "".join(self.host.log[-30:])
        return answers[interaction_id]

    async def join(self, name):
        offer = await self.ask(name, "campaign join", codename=name)
        return await self.press(name, offer, "I agree")

    async def press(self, name, message, label):
        return await self._answered(self.click_on(name, message, label))

    async def _enlist(self, name):
        await self.join(name)
        pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
        draft = await self.ask(name, "spy create", government="french", profession="thief", **pairs)
        await self._answered(self.click_on(name, draft, "Submit"))
        assert await until(lambda: self.with_button(self.gm_channel, "Approve"))
        (request,) = self.with_button(self.gm_channel, "Approve")
        await self._answered(self.click_on("GM", request, "Approve"))
        await self.ask("GM", "gm set", agent=name, field="cash", value=str(self.cash))
        assert await until(lambda: not self.with_button(self.gm_channel, "Approve"))
