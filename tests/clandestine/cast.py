"""A campaign to play in. Faces on a d20 score 0 hits up to 14, 1 from 15 and 2 at 20."""

from dataclasses import dataclass
from datetime import timedelta

from bot.demo.person import Person, controls_of, text_of
from bot.demo.stage import Stage
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.prompts import Prompt
from tests.stored import downloads, entities

BLIND = (3, 14)
ALERT = (15, 2)  # enough for an AA only
SHARP = (20, 15)  # enough for a KA too


@dataclass
class Cast:
    """Heron (2d50) is the assassin, Kestrel (2d90, so 14 hits) the target, Owl the employer."""

    stage: Stage
    gm: Person
    heron: Person
    kestrel: Person
    owl: Person

    async def edit(self, agent, **fields):
        for field, value in fields.items():
            await self.gm.do("gm set", agent=agent, field=field, value=value)

    async def add(self, codename, **fields):
        person = await self.stage.join(codename)
        await self.edit(codename, **fields)
        return person

    async def issue(self, kind, assassin="Heron", target="Kestrel", **team):
        return await self.gm.do(
            "minister contract", kind=kind, employer="Owl", target=target, assassin=assassin, **team
        )

    async def guard(self, **fields):
        rook = await self.add("Rook", **fields)
        await self.kestrel.do("aa bodyguard", guard="Rook")
        await rook.press("Accept")
        return rook

    async def roll(self, person, label, *faces):
        self.stage.load_dice(*faces)
        return await person.press(label)

    async def ambush(self, kind, *faces, roller=None):
        """From a fresh contract to the perception roll, and the strike if it follows at once."""
        await self.issue(kind)
        await self.heron.do(f"{kind} attempt", statement="*steps from the shadows*")
        return await self.roll(roller or self.kestrel, "Roll perception", *faces)

    async def capture(self):
        await self.ambush("ka", *BLIND, 45, 45)

    @property
    def table(self):
        """What everyone can read there."""
        public = (m for m in self.owl.messages(self.stage.table) if not m.flags.ephemeral)
        return "\n\n".join(map(text_of, public))

    def after(self, **length):
        """The timestamp that a message shows for a time so far from now."""
        return f"<t:{int((self.stage.env.now() + timedelta(**length)).timestamp())}:f>"

    def stored(self, kind):
        found = entities(self.stage, next(iter(self.stage.bot.directory)).id)
        return [kind.model_validate(body) for (each, _), body in found.items() if each == kind.KIND]

    def choices(self, who):
        """The labels of all that waits for them."""
        key = next((each.id for each in self.stored(Agent) if each.codename == who), who)
        return [
            e.label for prompt in self.stored(Prompt) if key in prompt.who for e in prompt.choices
        ]

    def buttons(self, person, *rooms):
        """The labels of all that they can press."""
        controls = (each for message in person.messages(*rooms) for each in controls_of(message))
        return {getattr(each, "label", None) for each in controls}

    async def is_dead(self, codename):
        return "Dead." in await self.gm.do("sheet", agent=codename)


async def attached(person, text):
    """The files of the newest message with this text, by name."""
    return {each.filename: (await each.read()).decode() for each in person.find(text).attachments}


async def transcript(person, title="Transcript:"):
    (text,) = (await attached(person, title)).values()
    return text


def speech(name, lines, scene=""):
    return [f"{name} line {number} {scene}".strip() for number in range(1, lines + 1)]


def saved_log(scene, target_lines=15, own_lines=10):
    rows = [f"Kestrel: {line}" for line in speech("k", target_lines, scene)]
    rows += [f"Heron: {line}" for line in speech("h", own_lines, scene)]
    return ("log.txt", "\n".join(rows).encode())


async def upload_three(heron, scene="a"):
    for day in (1, 2, 3):
        file = saved_log(f"{scene}{day}")
        await heron.do("aa log", target="Kestrel", file=file, day=f"2020-03-0{day}")
        await heron.press("Keep")


async def end_campaign(gm):
    await gm.do("campaign end")
    await gm.press("Confirm")


async def debrief(gm, reader, **edits):
    """The page that a player gets once the campaign has ended."""
    await end_campaign(gm)
    await gm.do("campaign debrief")
    if edits:
        await gm.press("Edit")
        await gm.fill(**edits)
    await gm.press("Publish")
    return (await reader.find("declassified").attachments[0].read()).decode()


async def dossier(person):
    await person.do("campaign dossier", format="text")
    ((_, data),) = await downloads(person)
    return data.decode()


async def forget(person):
    await person.do("campaign forget")
    return await person.press("Confirm")
