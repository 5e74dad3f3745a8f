"""Times every declared move: `python -m tests.timing [seed [game ...]]`.

Each game gets a new process, warmed as the bot warms itself, so first uses count. A time is the
CPU of all threads from an interaction until its answer, in the sandbox of the twin games.
"""

import asyncio
import gc
import json
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from random import Random
from time import process_time
from unittest.mock import patch

from bot import warming
from bot.history import index
from bot.pictures import chart, maps, ties
from bot.post.render import Address
from bot.rules.features.mail import writing
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.moves import MOVES, Move
from bot.rules.registry import RULESETS, SHIPPED
from tests.leaks.botrun import MODES, played_by_the_bot
from tests.leaks.deeds import GM, Autocomplete, Command, Press, Shown, Submit
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox, sandboxed
from tests.leaks.troupe import Troupe, rehearsal
from tests.random_play import LEFT_ALONE

PLAYERS, NPCS, MAILS = 60, 30, 1500  # ten times a usual campaign
MOMENTS = 10
MOST_TRIES = 4  # of one move by one route, until it is not refused
DEEPEST = 4  # presses in a row
_OF_COGS = ("roll", "inbox", "help", "gm desk", "gm log", "gm undo", "campaign agents")
_LONG_JOBS = (
    "debrief",
    "export",
    "dossier",
    "campaign forget",
    "gm see",
    "campaign delete",
    "fight.rate",
)
_MOST_QUESTIONS = 5  # of a form
_SHOWN = 30


class Stopwatch:
    def __init__(self):
        self.size = "new"
        self.slowest = defaultdict(float)  # by size, name and route
        self.begun, self.made = defaultdict(set), defaultdict(set)  # the moves, by size
        self.tries, self.done = Counter(), set()
        self._moves = []

    def start(self):
        interact, make = Sandbox._interact, Move._make

        def making(move, *given):
            self.begun[self.size].add(move.name)
            self._moves.append(move.name)
            return make(move, *given)

        async def timed(sandbox, deed):
            self._moves, started = [], process_time()
            await interact(sandbox, deed)
            seconds, key = process_time() - started, (self.size, *_name_and_route(deed))
            self.slowest[key] = max(self.slowest[key], seconds)
            if not sandbox.outcome.refusal:
                self.made[self.size].update(self._moves)

        patch.object(Move, "_make", making).start()
        patch.object(Sandbox, "_interact", timed).start()

    async def attempt(self, key, deed, person):
        """Whether it was still wanted, and went through."""
        if any(job in key[0] for job in _LONG_JOBS):
            return False
        key = self.size, *key
        if key in self.done or self.tries[key] == MOST_TRIES:
            return False
        self.tries[key] += 1
        await deed()
        if not person.last.refusal:
            self.done.add(key)
        return key in self.done


def _name_and_route(deed):
    if isinstance(deed, Command | Autocomplete):
        return f"/{deed.name}", "command" if isinstance(deed, Command) else "suggestions"
    is_form = isinstance(deed, Submit)
    return _name_of(deed.form["custom_id"] if is_form else deed.custom_id), (
        "form" if is_form else "button"
    )


def _name_of(custom_id):
    call = Address.parse(custom_id).call
    return f"/{call.args[0]}" if call.name in ("do", "do.filled") else call.name


class Tour:
    """From one moment of a game: each open move, and each control that comes of it."""

    def __init__(self, watch, world, ruleset, users, words, seed):
        self.watch, self.world, self.rules = watch, world, RULESETS[ruleset]
        self.troupe = Troupe(world, users, strict=False)
        self.mover = Moves(self.troupe, ruleset, seed, words)

    async def of(self, moment):
        people = [self.troupe.gm, *self.troupe.people.values()]
        for person in self.mover.random.sample(people, len(people)):
            await self.world.restore(moment)
            shown = self.world.controls(person.id)
            names = await self.world.open_moves(person.id)
            for name in (*sorted(names), *(_OF_COGS if names else ())):
                if name in self.world.commands:
                    await self._follow(moment, person, (name, "command"), self._command, name)
                if name in MOVES and len(MOVES[name]._asked(0)) <= _MOST_QUESTIONS:
                    await self._follow(moment, person, (name, "button"), self._button, name)
            await self._press_all(moment, person, shown, DEEPEST)

    async def of_the_closed(self, moment):
        """The GM may act for anyone, and a refusal takes time too."""
        for name, move in MOVES.items():
            if self.rules.owns(move.rule) and move.is_command:
                await self._follow(moment, self.troupe.gm, (name, "command"), self._command, name)

    async def _follow(self, moment, person, key, deed, *given, depth=DEEPEST):
        async def from_that_moment():
            await self.world.restore(moment)
            await deed(person, *given)
            for _ in range(DEEPEST):
                await self.mover.fill_any_form(person)

        if await self.watch.attempt(key, from_that_moment, person) and depth:
            shown = [(m, c) for m in person.last.shown for c in m.controls]
            after = self.world.save()
            for each in (self.troupe.gm, *self.troupe.people.values()):
                theirs = [(m, c) for m, c in shown if m.to == each.id or m.to < GM]
                await self._press_all(after, each, theirs, depth - 1)

    async def _press_all(self, moment, person, shown, depth):
        for message, control in shown:
            name = _name_of(control["custom_id"])
            if not name.startswith(LEFT_ALONE):
                key = name, "press"
                await self._follow(moment, person, key, self._press, message, control, depth=depth)

    async def _command(self, person, name):
        await self.mover.run(person, self.world.commands[name], {}, 0.3)

    async def _button(self, person, name):
        address = Address(self.world.listing.id, "", MOVES[name].button("Go").call)
        screen = Shown(person.id, ephemeral=True, id=(0, 0))
        await person.perform(Press(person.id, str(address), screen))

    async def _press(self, person, message, control):
        options = [option["value"] for option in control.get("options", ())]
        values = options and self.mover.random.sample(options, max(control["min_values"], 1))
        await person.perform(Press(person.id, control["custom_id"], message, tuple(values)))


async def enlarged(world, moment, users, random):
    await world.restore(moment)

    async def act(user, action):
        world.begin()
        with suppress(Refusal):
            cause = Cause("Crowd", user_id=user, guest=True, signs=True, late=True)
            return await world.bot.engine.act(world.listing.id, cause, action)

    def take_a_sheet(game, name):
        agent = game.find_agent(name)
        ready = [game.get(game.rules.sheet, e.id) for e in game.all(Agent) if e.user_id in users]
        for sheet in [*filter(None, ready)][-1:]:
            game.add(sheet.model_copy(update={"id": agent.id}, deep=True))

    crowd = {GM + 100 + n: f"Extra {n}" for n in range(PLAYERS - len(users))}
    for user, name in crowd.items():
        await act(user, partial(roster.join, codename=name))
        await act(GM, partial(take_a_sheet, name=name))
    for number in range(NPCS):
        await act(GM, partial(roster.add_npc, codename=f"Guard {number}"))
        await act(GM, partial(take_a_sheet, name=f"Guard {number}"))
    names = await act(GM, lambda game: [e.codename for e in game.all(Agent) if e.in_play])
    sent = 0
    for number in range(MAILS):  # half of them to or from those who are timed
        sender = random.choice(users if number % 4 == 0 else [*crowd])
        to = random.choice([*names[: len(users)], "GM"] if number % 4 == 1 else names)
        mail = partial(writing.write, to=to, text=f"The courier takes ferry {number}.")
        sent += bool(await act(sender, mail))
    assert len(names) > 0.9 * (PLAYERS + NPCS) and sent > 0.8 * MAILS  # the dead send none
    world._letters.clear()
    await index.catch_up(world.bot.engine, world.listing.id)
    return world.save()


async def time_game(ruleset, seed):
    watch, random, world = Stopwatch(), Random(seed), await Sandbox.open()
    for work in warming.begin([ruleset]):
        work.result()
    gc.freeze()
    watch.start()
    world.reseed(seed)
    played = await rehearsal(ruleset)
    words = vocabulary(played)
    for each in [played, *[await played_by_the_bot(*mode) for mode in MODES if ruleset in mode]]:
        gc.freeze()  # what was recorded is not the bot's to collect
        tour = Tour(watch, world, ruleset, each.users, words, seed)
        for moment in random.sample(each.moments, min(MOMENTS, len(each.moments))):
            await tour.of(moment)
    if ruleset == "crosses":
        watch.size = "12 players"
        for number in range(20):
            await world.restore(played.moments[0])
            level = ("easy", "fair", "hard")[number % 3]
            options = {"seed": f"{seed}{number}", "players": 12, "difficulty": level}
            assert not (await world.perform(Command(GM, "handler case", options))).refusal
    watch.size, tour = "large", Tour(watch, world, ruleset, played.users, words, seed)
    for moment in (played.moments[len(played.moments) // 2], played.moments[-1]):
        large = await enlarged(world, moment, played.users, random)
        gc.freeze()
        for _ in range(2):
            await tour.of(large)
    await tour.of_the_closed(large)
    return {
        "times": [[seconds, ruleset, *key] for key, seconds in watch.slowest.items()],
        "begun": {size: sorted(names) for size, names in watch.begun.items()},
        "made": {size: sorted(names) for size, names in watch.made.items()},
    }


def in_this_process(ruleset, seed):
    real = (ties, "draw", ties.draw), (maps, "draw", maps.draw), (chart, "chances", chart.chances)
    with sandboxed():
        for each in real:
            setattr(*each)
        print(json.dumps(asyncio.run(time_game(ruleset, seed))))


def report(seed="0", *games):
    program = "import sys; from tests import timing; timing.in_this_process(*sys.argv[1:])"
    found = [
        json.loads(subprocess.check_output([sys.executable, "-c", program, game, seed]))
        for game in games or SHIPPED
    ]

    def moves(how, *sizes):
        return {name for each in found for size in sizes for name in each[how][size]}

    RULESETS.load_all()
    made, begun = moves("made", "new", "large"), moves("begun", "new", "large")
    print(f"Of {len(MOVES)} moves, {len(made)} were made, {len(moves('made', 'large'))} when large")
    print("Only refused:", ", ".join(sorted(begun - made)))
    print("Not reached:", ", ".join(sorted(MOVES.keys() - begun)))
    times = sorted((row for each in found for row in each["times"]), reverse=True)
    print(f"{len({row[3] for row in times})} commands and controls were timed. The slowest:")
    for seconds, *what in [*times[:_SHOWN], *(row for row in times if "12 players" in row)]:
        print(f"{seconds * 1000:5.0f} ms  {', '.join(what)}")


if __name__ == "__main__":
    report(*sys.argv[1:])
