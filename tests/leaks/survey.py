"""Finds every text option and form field of a ruleset, each in a deed that the bot accepts."""

import re
from collections import deque
from dataclasses import dataclass

import discord

from tests.leaks.bad_text import LONGEST_OPTION
from tests.leaks.deeds import GM, GM_CHANNEL, TABLE, Command, Press, Submit, entries
from tests.leaks.length import LONG
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Saved
from tests.leaks.troupe import STRANGER, Troupe

MOVES = 3000 if LONG else 100
TRIES = MOVES // 8
# Their work is on the server itself, and `campaign create` has a test of its own.
NEED_A_SERVER = re.compile(
    r"campaign (create|import|table|delete)|gm (appoint|dismiss|mirror|substitute|checkup)"
)
LEFT_ALONE = ("mirror.", "debrief.publish", "forget", "delete")
# Ways to forms that chance seldom finds.
DETOURS = {"crosses": [("spy attack", {"kind": "hack", "target": "Owl", "number": 4})]}


@dataclass(frozen=True)
class Sample:
    merit: int  # 1 if the deed was accepted, and 2 if it was with this field filled in
    before: Saved
    deed: Command | Submit
    limit: int


class Survey(Troupe):
    def __init__(self, world, played, ruleset):
        super().__init__(world, [*played.users, STRANGER], strict=False)
        self.played, self.ruleset, self.fields = played, ruleset, {}
        self.moves = Moves(self, ruleset, ruleset, vocabulary(played))
        self.random = self.moves.random
        self._untried, self._known = deque(), set()
        for saved, deed in played.deeds:
            self._note(saved, deed, accepted=True)
            self._queue(saved.screen.values(), lambda saved=saved: saved)

    async def perform(self, deed):
        saved = self._lacks(deed) and self.world.save()
        outcome = await super().perform(deed)
        if saved:
            self._note(saved, deed, accepted=not outcome.refusal)
        self._queue(outcome.shown, self.world.save)
        return outcome

    async def explore(self):
        for command in self._commands():
            for person in (self.gm, self._someone(gm=False), self.people[self.played.users[0]]):
                await self._try_command(person, command, {}, 0)
            for attempt in range(TRIES):
                if self._lacks(Command(GM, command.qualified_name, {})):
                    await self._try_command(self._someone(gm=attempt % 2), command, {}, 0.3)
        for name, options in DETOURS.get(self.ruleset, ()):
            for _ in range(TRIES):
                await self._try_command(self._someone(gm=False), self.world.commands[name], options)
        for move in range(MOVES):
            if move % 25 == 0:
                await self._any_moment()
            await self.moves.move(self._someone(gm=move % 3 == 0))
        await self.gm.do("campaign end")
        await self.gm.press("Confirm")
        await self.gm.do("campaign debrief")
        while self._untried:
            await self._try_control(*self._untried.popleft())

    async def _try_command(self, person, command, options, share_of_optional=0):
        await self._any_moment()
        await self.moves.run(person, command, dict(options), share_of_optional)
        await self.moves.fill_any_form(person)

    async def _try_control(self, saved, message, control, values):
        whose = {TABLE: [GM, *self.people], GM_CHANNEL: [GM]}.get(message.to, [message.to])
        for person in (self.people.get(user, self.gm) for user in whose):
            await self.world.restore(saved)
            if not (await person.perform(Press(person.id, control, message, values))).refusal:
                await self.moves.fill_any_form(person)
                return

    def _queue(self, messages, save):
        """Each kind of control is tried once, from where it first appeared."""
        saved = None
        for message in messages:
            for control in message.controls:
                step = control["custom_id"].split("|")[2]
                for option in control.get("options", [control])[:10]:
                    kind = (step, re.sub(r"[\d:].*", "", option["label"])[:20])
                    if kind not in self._known and not step.startswith(LEFT_ALONE):
                        self._known.add(kind)
                        saved = saved or save()
                        values = (option["value"],) if "value" in option else ()
                        self._untried.append((saved, message, control["custom_id"], values))

    async def _any_moment(self):
        await self.world.restore(self.random.choice(self.played.moments))

    def _someone(self, gm):
        return self.gm if gm else self.people[self.random.choice(self.played.users[1:])]

    def text_options(self):
        deeds = (Command(GM, command.qualified_name, {}) for command in self._commands())
        return {option for deed in deeds for option in self._limits(deed)}

    def _commands(self):
        return [
            command
            for name, command in self.world.commands.items()
            if isinstance(command, discord.app_commands.Command)
            and getattr(command.binding, "ruleset", None) in (None, self.ruleset)
            and not NEED_A_SERVER.fullmatch(name)
        ]

    def _limits(self, deed):
        if isinstance(deed, Submit):
            asked = [entry for entry in entries(deed.form) if "style" in entry]
            step = deed.form["custom_id"].split("|")[2]
            name = f"{step} ({deed.form['title']})" if step == "prompt.answer" else step
            return {(name, entry["custom_id"]): entry["max_length"] for entry in asked}
        options = self.world.commands[deed.name].parameters if isinstance(deed, Command) else ()
        return {
            (f"/{deed.name}", option.display_name): option.max_value or LONGEST_OPTION
            for option in options
            if option.type.name == "string" and not option.choices
        }

    def _lacks(self, deed):
        return any(not (f in self.fields and self.fields[f].merit) for f in self._limits(deed))

    def _note(self, before, deed, *, accepted):
        for field, limit in self._limits(deed).items():
            merit = accepted + (accepted and field[1] in deed.options)
            if field not in self.fields or merit > self.fields[field].merit:
                self.fields[field] = Sample(merit, before, deed, limit)
