"""People in a sandbox, with the demo's interface, so that its scenes and random play run here."""

from datetime import timedelta
from types import SimpleNamespace

from bot.demo.script import scene
from bot.rules.features.gm import succession
from tests.leaks.deeds import GM, TABLE, Autocomplete, Command, Press, Say, Submit, Wait
from tests.leaks.sandbox import Sandbox

STRANGER, FORMER_GM = GM + 1, GM + 2
NEWCOMER = GM + 3  # who plays only while a secret is planted


class Refused(Exception):
    """A scripted deed did not go through."""


class Actor:
    def __init__(self, troupe, user):
        self.troupe, self.id, self.last = troupe, user, None
        self.member = SimpleNamespace(send=lambda _room, text: self.perform(Say(user, text)))

    async def perform(self, deed):
        self.pressed = getattr(deed, "on", None)
        self.last = await self.troupe.perform(deed)
        return self.last

    async def do(self, command, /, **options):
        return await self.perform(Command(self.id, command, options))

    async def do_in(self, room, command, /, **options):
        return await self.perform(Command(self.id, command, options, room=room))

    async def suggestions(self, command, option, typed="", /, **filled):
        deed = Autocomplete(self.id, command, filled, option, typed)
        return (await self.troupe.perform(deed)).choices

    async def press(self, label, *values):
        for message, control in reversed(self.troupe.world.controls(self.id)):
            if label in (control.get("label"), control.get("placeholder")):
                return await self.perform(Press(self.id, control["custom_id"], message, values))
        for message, control in self.troupe.world.controls(self.id)[-12:]:
            if control.get("label") == "More" and message.id == self.last_screen():
                await self.perform(Press(self.id, control["custom_id"], message, ()))
                return await self.press(label, *values)
        raise Refused(f"no [{label}]")

    def last_screen(self):
        return next((each.id for each in self.last.shown if each.id), None) if self.last else None

    choose = press

    async def fill(self, **answers):
        return await self.perform(Submit(self.id, self.last.modal, answers, self.pressed))


class Troupe:
    """Its world is a sandbox, or twins. A strict one raises refusals."""

    table = TABLE

    def __init__(self, world, users=(), *, strict=True):
        self.world, self.strict = world, strict
        self.people = {user: Actor(self, user) for user in users}
        self.gm = Actor(self, GM)

    @property
    def bot(self):
        return self.world.bot

    def actor(self, user):
        return Actor(self, user)

    async def perform(self, deed):
        outcome = await self.world.perform(deed)
        if self.strict and outcome.refusal:
            raise Refused(f"{deed}: {outcome.refusal}")
        return outcome

    def load_dice(self, *faces):
        self.world.loaded_dice.extend(faces)

    async def wait(self, **span):
        await self.perform(Wait(timedelta(**span)))


class Rehearsal(Troupe):
    """Plays a demo scene, with a dead agent and a former GM, and keeps each moment of it."""

    def __init__(self, world):
        super().__init__(world)
        self.deeds = []  # each with the game as it stood before
        self.dice = []  # those that were loaded for each

    async def perform(self, deed):
        self.deeds.append((self.world.save(), deed))
        self.dice.append(list(self.world.loaded_dice))
        return await super().perform(deed)

    async def campaign(self, ruleset, name="Cold Harbour"):
        await self.world.found(ruleset, name)
        self.people["gm"] = self.gm
        await self.world.rule(lambda game: succession.appoint(game, FORMER_GM))
        await self.world.rule(lambda game: succession.dismiss_gm(game, FORMER_GM))
        await self.join("Dodo", "dead")
        await self.gm.do("gm set", agent="Dodo", field="alive", value="no")
        self.first_joined = len(self.deeds)

    async def join(self, codename, name):
        person = self.people[name] = self.actor(GM + 10 + len(self.people))
        await person.do("campaign join", codename=codename)
        await person.press("I agree")
        self.all_joined = len(self.deeds)
        return person

    async def restart(self):
        await self.world.restore(self.world.save())


_REHEARSALS = {}


async def rehearsal(ruleset):
    """The demo scene, played once. Its `moments` are the game at each step once all are in."""
    if ruleset not in _REHEARSALS:
        played = Rehearsal(await Sandbox.open())
        await scene(ruleset).opening(played)
        await scene(ruleset).ending(played)
        played.moments = [saved for saved, _ in played.deeds[played.all_joined :]]
        played.moments.append(played.world.save())
        played.users = [person.id for person in played.people.values() if person.id != GM]
        _REHEARSALS[ruleset] = played
    return _REHEARSALS[ruleset]
