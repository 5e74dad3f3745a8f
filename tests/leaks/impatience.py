"""Impatient play: every control pressed twice, late, and after the game has moved under it.

A failure carries the deeds that led to it.
"""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

from bot.post.render import Address
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.prompts import Prompt
from bot.store import statements
from tests.leaks import staleness
from tests.leaks.deeds import Press, Submit
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import Refused, Troupe, rehearsal

LEFT_ALONE = ("mirror.", "debrief.", "forget", "delete", "campaign.end", "checkup.", "solo.")
# What begins a new scene in each game, or ends the one in play.
SCENES = {
    "crosses": ("handler close", {"agent": "Heron", "ending": "cancel"}),
    "clandestine": ("minister stop", {"agent": "Kestrel"}),
    "danger": ("danger mission", {"title": "Another", "goal": 5}),
    "topsecret": ("topsecret scene", {"name": "Night Train"}),
    "spycraft": ("control mission", {"moment": "start"}),
}


class Impatience(Troupe):
    def __init__(self, world, played, ruleset, seed, repeatable):
        super().__init__(world, played.users, strict=False)
        self.played, self.ruleset, self.repeatable = played, ruleset, repeatable
        self.random, self.trace = Random(seed), []
        self.mover = Moves(self, ruleset, seed, vocabulary(played))
        self.tried, self.faults, self.counts = set(), {}, Counter()

    @classmethod
    async def of(cls, ruleset, seed, repeatable):
        return cls(await Sandbox.open(), await rehearsal(ruleset), ruleset, seed, repeatable)

    async def perform(self, deed):
        self.trace.append(deed)
        return await super().perform(deed)

    async def walk(self, moments, moves, until=None):
        """From moments of the demo scene, on through random play. Each kind of control once."""
        everyone = [self.gm, *self.people.values()]
        for saved in self.random.sample(
            self.played.moments, min(moments, len(self.played.moments))
        ):
            await self.world.restore(saved)
            self.trace = [f"moment {self.played.moments.index(saved)} of the demo scene"]
            for _ in range(moves):
                here, trace = self.world.save(), list(self.trace)
                for person in everyone:
                    for press in self._untried(person):
                        await self._try(here, trace, person, press)
                        if until and until in str(self.faults):
                            return
                await self.world.restore(here)
                self.trace = trace
                await self.mover.move(self.random.choice(everyone))

    def _untried(self, person):
        for message, control in self.world.controls(person.id):
            if _may_press(control):
                press = _press(person, message, control)
                if (kind := (person is self.gm, _kind(press))) not in self.tried:
                    self.tried.add(kind)
                    yield press

    async def _try(self, saved, trace, person, press):
        for way in (
            self._twice,
            self._late,
            self._after_undo,
            self._after_leaving,
            self._new_scene,
            self._with_screens_open,
        ):
            await self.world.restore(saved)
            self.trace = list(trace)
            try:
                await way(person, press)
                await self._check_cards()
            except (AssertionError, Refusal) as fault:  # nobody may be refused their leave
                deeds = "\n".join(f"  {each}" for each in self.trace if not hasattr(each, "typed"))
                name = f"{_kind(press)}, {way.__name__.strip('_')}: {fault}".partition("\n")[0]
                self.faults.setdefault(name, f"{fault}\n{deeds}")
            self.counts[way.__name__.strip("_")] += 1

    async def _use(self, person, press):
        """With any form that it opens. Returns the last deed."""
        for deed in (partial(person.perform, press), partial(self.mover.fill_any_form, person)):
            before = await self._play_state()
            await deed()
            is_free = not person.last.refusal or before == await self._play_state()
            assert is_free, "it charged for nothing"
        return self.trace[-1]

    async def _twice(self, person, press):
        before = await self._play_state()
        last = await self._use(person, press)
        once = await self._play_state()
        if once != before and isinstance(last, Press | Submit):
            await person.perform(last)
            may_repeat = isinstance(last, Submit) or self.repeatable.fullmatch(_kind(press))
            assert may_repeat or once == await self._play_state(), "it acted twice"

    async def _late(self, person, press):
        await self.wait(days=9)
        await self._use(person, press)

    async def _after_undo(self, person, press):
        for _ in ("what came before it", "itself"):
            await self.gm.do("gm undo")
            with suppress(Refused):
                await self.gm.press("Confirm")
            await self._check_cards()
            await self._use(person, press)

    async def _after_leaving(self, person, press):
        leaver = self.random.choice(self.played.users[1:]) if person is self.gm else person.id
        own = await self.world.rule(
            lambda g: g.all(Agent, lambda a: a.user_id == leaver and a.in_play)
        )
        for agent in own[:1]:
            for step in (roster.leave.of(), roster.join.of(agent.codename)):
                self.trace.append(f"{agent.codename}: {step.name}")
                cause = Cause("Pressed", user_id=leaver, guest=True)
                await self.world.act(cause, step.run)
                if await self.world.rule(lambda game, key=agent.id: game.need(Agent, key).died):
                    break  # walking out of a match can be fatal
            await self._use(person, press)

    async def _new_scene(self, person, press):
        if scene := SCENES.get(self.ruleset):
            await self.mover.try_out(self.gm, *scene)
            await self._use(person, press)

    async def _with_screens_open(self, person, press):
        """It, and then any control of those screens."""
        places = [*await staleness.open_screens(person, self.random), (person.id, press.on.id)]
        for _ in range(2):
            await self._use(person, press)
            self.counts["screens read"] += await staleness.check_screens(person, places)
            offered = [
                _press(person, message, control)
                for message, control in self.world.controls(person.id)
                if (message.to, message.id) in places and _may_press(control)
            ]
            if not offered:
                break
            press = self.random.choice(offered)
        self.counts["cards read"] += await staleness.check_cards(self.gm, self.ruleset)

    async def _play_state(self):
        rows = await self.world.database.read(
            statements.ALL_ENTITIES, campaign_id=self.world.listing.id
        )
        return [tuple(row) for row in rows if not KINDS[row.kind].HOUSEKEEPING]

    async def _check_cards(self):
        """A lasting message offers no answer to a question that is closed."""
        open_ids = await self.world.rule(lambda game: {each.id for each in game.peek(Prompt)})
        for message in self.world.screen.values():
            for control in () if message.ephemeral else message.controls:
                if _name(control["custom_id"]) == "prompt.press":
                    is_open = _arguments(control["custom_id"])[0] in open_ids
                    assert is_open, f"a card still offers {control['label']}"


def _may_press(control):
    return not _name(control["custom_id"]).startswith(LEFT_ALONE)


def _press(person, message, control):
    values = tuple(each["value"] for each in control.get("options", ()))
    return Press(person.id, control["custom_id"], message, values[: control.get("min_values") or 1])


def _name(custom_id):
    return custom_id.split("|")[2]


def _arguments(custom_id):
    return Address.parse(custom_id).call.args


def _kind(press):
    """Its call or command, and for a prompt or a command the first word of its label."""
    (control,) = (each for each in press.on.controls if each["custom_id"] == press.custom_id)
    label = "".join(filter(str.isalpha, control.get("label", "").partition(" ")[0]))
    name = _name(press.custom_id)
    if name == "do":
        return f"{_arguments(press.custom_id)[0]} {label}"
    return f"{name} {label}" if name == "prompt.press" else name
