"""Plays any ruleset at random through Discord, from its commands and the buttons on screen."""

import random

import discord
from discord import AppCommandOptionType as Option

from bot.demo.person import controls_of, entries_of
from bot.rules.features.fights.fight import TRACKERS
from bot.rules.kernel.game import Cause
from bot.rules.kernel.moves import MOVES, open_to

SHARED = ("mail", "roll", "sheet")
WITH_A_TRACKER = ("fight ", "map ")
LEFT_ALONE = ("undo.", "roster.", "mirror.", "campaign.", "inbox", "safety.")
WORDS = (
    "1",
    "2",
    "3",
    "10",
    "d8",
    "2d6",
    "3 days",
    "Up the drainpipe",
    "@everyone **x**",
    "שלום 🙂",
)


async def open_moves(bot, user_id):
    def names(game):
        return {each.name for each in open_to(game)} if game.is_gm or game.agent else set()

    cause = Cause("Looked", user_id=user_id, guest=True)
    return await bot.engine.act(next(iter(bot.directory)).id, cause, names)


class RandomPlay:
    def __init__(self, stage, ruleset, seed):
        self.stage = stage
        self.random = random.Random(seed)
        self.commands = [
            command
            for command in stage.bot.tree.walk_commands()
            if isinstance(command, discord.app_commands.Command)
            and (
                command.qualified_name in SHARED
                or getattr(command.binding, "ruleset", 0) == ruleset
                or (ruleset in TRACKERS and command.qualified_name.startswith(WITH_A_TRACKER))
            )
            and not any(p.required and p.type not in self.FILLABLE for p in command.parameters)
        ]

    FILLABLE = (Option.string, Option.integer, Option.boolean)

    async def move(self):
        person = self.random.choice([*self.stage.people.values(), self.stage.gm])
        person.last = None
        chance = self.random.random()
        if chance < 0.04:
            await self.stage.wait(minutes=self.random.choice([2, 30, 1500]))
        elif chance > 0.5 or not await self._press(person):
            await self._command(person)
        if person.last and person.last.modal:
            await self._fill(person)

    async def _press(self, person):
        shown = [
            (message, control)
            for message in person.messages()
            for control in controls_of(message)
            if not control.disabled and not control.custom_id.split("|")[2].startswith(LEFT_ALONE)
        ]
        if not shown:
            return False
        message, control = self.random.choice(shown[-12:])
        actor = person.member if message.guild else person.user
        if isinstance(control, discord.Button):
            person.last = await actor.click(message, custom_id=control.custom_id)
        else:
            values = self.random.sample(
                [o.value for o in control.options], max(control.min_values, 1)
            )
            person.last = await actor.select(message, values, custom_id=control.custom_id)
        assert person.last.acknowledged
        return True

    async def _command(self, person):
        command = await self._any_command(person)
        options = {}
        for option in command.parameters:
            if option.type in self.FILLABLE and (option.required or self.random.random() < 0.3):
                options[option.display_name] = await self._value(person, command, option, options)
        if person is not self.stage.gm:
            options.pop("acting_as", None)
        await person.do(command.qualified_name, **options)

    async def _any_command(self, person):
        """Mostly one of their open moves. The rest are probes, or the GM acting for someone."""
        if self.random.random() < (0.5 if person is self.stage.gm else 0.25):
            return self.random.choice(self.commands)
        closed = MOVES.keys() - await self._open_to(person)
        return self.random.choice([e for e in self.commands if e.qualified_name not in closed])

    async def _open_to(self, person):
        return await open_moves(self.stage.bot, person.id)

    async def _value(self, person, command, option, so_far):
        if option.choices:
            return self.random.choice(option.choices).value
        if option.type is Option.boolean:
            return self.random.random() < 0.5
        if option.type is Option.integer:
            low = option.min_value if option.min_value is not None else 0
            high = option.max_value if option.max_value is not None else 10**9
            return self.random.randint(max(low, min(high, 0)), min(high, max(low, 0) + 9))
        offered = option.autocomplete and await person.suggestions(
            command.qualified_name, option.display_name, **so_far
        )
        return (
            self.random.choice(offered)
            if offered
            else self._words(option.min_value, option.max_value)
        )

    async def _fill(self, person):
        answers = {}
        for entry in entries_of(person.last.modal):
            if "options" in entry:
                answers[entry["custom_id"]] = [self.random.choice(entry["options"])["value"]]
            elif "style" in entry and entry["required"] and not entry.get("value"):
                answers[entry["custom_id"]] = self._words(1, entry["max_length"])
            elif "style" not in entry and entry.get("required"):
                answers[entry["custom_id"]] = [("notes.txt", b"Heron: hello")]
        await person.fill(**answers)

    def _words(self, shortest, longest):
        return self.random.choice(WORDS).ljust(shortest or 1, "x")[: longest or None]
