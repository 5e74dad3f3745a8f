"""Random play in a sandbox, steered towards the moves that could touch a secret."""

from datetime import timedelta

from tests.leaks.deeds import Press, Wait, entries
from tests.random_play import LEFT_ALONE, RandomPlay

PROBES = (
    *("play", "away", "inbox", "help", "rolls", "campaign agents", "campaign dossier"),
    *("campaign join", "campaign settings", "campaign export"),
    *("handout list", "handout give", "handout collect", "cell list", "say"),
    *("casebook", "note"),
)
WAITS = (1, 6, 11, 61, 1500, 3000)


class Moves(RandomPlay):
    def __init__(self, troupe, ruleset, seed, words):
        """`words` are worth typing in the option that each is listed under; "" is any."""
        super().__init__(troupe, ruleset, seed)
        self.commands += [each for each in troupe.bot.tree.walk_commands() if _probes(each)]
        self.words = words

    async def move(self, person):
        person.last = None
        chance = self.random.random()
        if chance < 0.05:
            await person.perform(Wait(timedelta(minutes=self.random.choice(WAITS))))
        elif chance > 0.55 or not await self._press(person):
            await self._command(person)
        await self.fill_any_form(person)

    async def _press(self, person):
        offered = [
            (message, control)
            for message, control in self.stage.world.controls(person.id)
            if not control["custom_id"].split("|")[2].startswith(LEFT_ALONE)
        ]
        if not offered:
            return False
        recent = offered[-self.random.choice((4, 12, 40)) :]
        message, control = self.random.choice(recent)
        options = [option["value"] for option in control.get("options", ())]
        values = options and self.random.sample(options, max(control["min_values"], 1))
        await person.perform(Press(person.id, control["custom_id"], message, tuple(values)))
        return True

    async def _command(self, person):
        await self.run(person, await self._any_command(person), {}, 0.3)

    async def _open_to(self, person):
        return await self.stage.world.open_moves(person.id)

    async def try_out(self, person, name, fixed):
        await self.run(person, self.stage.world.commands[name], dict(fixed), 0 if fixed else 0.3)
        await self.fill_any_form(person)

    async def fill_any_form(self, person):
        if person.last and person.last.modal:
            await self._fill(person)

    async def run(self, person, command, options, share_of_optional):
        for option in command.parameters:
            name, share = option.display_name, share_of_optional
            if name == "acting_as":
                share = 0.7 if person is self.stage.gm else 0.01
            wanted = option.required or self.random.random() < share
            if option.type in self.FILLABLE and name not in options and wanted:
                options[name] = await self._value(person, command, option, dict(options))
        return await person.do(command.qualified_name, **options)

    async def _value(self, person, command, option, so_far):
        if option.type.name == "string" and not option.choices:
            known, chance = self.words.get(option.display_name), self.random.random()
            if chance < 0.15 and self.words.get(""):
                return self.random.choice(self.words[""])[: option.max_value]
            if known and chance < (0.3 if option.autocomplete else 0.8):
                return self.random.choice(known)[: option.max_value]
        return await super()._value(person, command, option, so_far)

    async def _fill(self, person):
        answers = {}
        for entry in entries(person.last.modal):
            key = entry["custom_id"]
            if "options" in entry:
                answers[key] = [self.random.choice(entry["options"])["value"]]
            elif "style" in entry and entry["required"] and not entry.get("value"):
                known = self.words.get(key) or [self._words(1, None)]
                answers[key] = self.random.choice(known)[: entry["max_length"]]
        await person.fill(**answers)


def _probes(command):
    return command.qualified_name in PROBES


def vocabulary(rehearsal):
    """What the demo's players typed under each name, and some words for the names that it lacks."""
    words = {
        **{name: ["$500", "wire tap", "computer"] for name in ("what", "give", "get", "reward")},
        **{name: ["2 hours", "3 days"] for name in ("time", "length")},
        "dice": ["2d6", "2d20", "d8"],
        "amount": ["100", "3"],
        "codename": ["Wren"],
        "layout": ["@@..o. @.#+#. ......"],
        **{name: ["C1", "E3"] for name in ("at", "square", "around")},
        "area": ["E1-F3"],
    }
    for _, deed in rehearsal.deeds:
        for name, value in getattr(deed, "options", {}).items():
            if isinstance(value, str) and value not in words.setdefault(name, []):
                words[name].append(value)
    return words
