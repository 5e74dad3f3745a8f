"""Walks the command tree through Discord as people who should get nothing from it.

The dead agent, who alone gets as far as the rules, tries each command, autocomplete and control,
and the others take turns. In the long version everyone tries each, in the server and in a DM.
"""

import inspect
import re
from collections import Counter
from itertools import cycle, product
from types import SimpleNamespace

import discord
from discord import AppCommandOptionType as Option

from bot.demo.person import controls_of, entries_of
from bot.demo.script import scene
from bot.post import render
from bot.post.render import Address
from bot.rules.kernel import notices
from bot.rules.kernel.calls import STEPS, Call
from bot.rules.registry import RULESETS
from cogs.kit import answering
from cogs.kit.play import HANDLERS
from tests import stored
from tests.leaks.length import LONG

ROLES = ("stranger", "player elsewhere", "dead agent", "former GM", "spectator")
TURNS = list(product((False, True), ROLES))
DEAD_AT_THE_TABLE = (False, "dead agent")
SECRETS = ("Nightjar", "under the third stone", "arsenic", "The GM bullies me")
CODENAMES = ("Heron", "Kestrel")  # only members may list them
RELAYS = ("do", "do.filled")  # they run any command, and are tried with one of the GM's
# What each may rightly do. It would change who they are, so they leave it out.
RIGHTS = {
    "roster.join": ROLES,
    "forget": ("dead agent", "former GM", "spectator"),
    "forget.offer": ("dead agent", "former GM", "spectator"),
    "watch.ask": ROLES,
    "watch.stop": ("spectator",),
    "roster.leave": ("dead agent",),
    "/safety pause": ("dead agent",),
    **{f"danger.{step}": ("dead agent",) for step in ("build", "successor", "succeeded")},
}
# All else must be refused, so a new command fails the walk until it has a guard or a place here.
OPEN_TO_ALL = re.compile(
    r"/(help|preferences|roll|(\w+ )?odds|spycraft rule|campaign (join|switch|forget))"
    r"|/campaign watch|watch\.open|privacy"
    r"|/solo|solo\.offer|/?inbox|which|form\.open|roster\.(enlist|offer).*"
)
THE_DEAD_MAY_READ = re.compile(
    r"/(play|sheet|rolls|mail|campaign (leave|agents|settings|dossier))"
    r"|/?handout[ .](list|folder)|/spy shop|/spycraft spreadsheet|spycraft\.ready-agents"
    r"|/danger (create|bonds|score|recap)|/[ak]a (registry|contracts|transcripts)"
    r"|/aa standings|clandestine\.(standings|contracts|(ask-)?registry)(\.sent|'s form)?"
    r"|/topsecret (tension|agent|build|fight show)|topsecret\.(agents|attributes)"
    r"|/?map[ .](show|describe)|/casebook|casebook\..*|solo\.on"
    r"|switch|play\.(more|refresh|turn|switch)|mail\.reply|crosses\.shop"
    r"|danger\.(score|bonds|recap)"
    r"|safety\.(open|block-sender|flag)|sheet\.show"
)
THE_GMS_IN_PART = {"campaign export", "campaign forget", "sheet", "fight clear", "fight effect"}
THE_DEAD_MAY_DO = {
    "/roll",
    "/note",
    *("/safety block", "/safety unblock", "/safety report", "safety.block-sender"),
    "/danger card",
    "mail.reply's form",
    "clandestine.ask-resurrection",
}


class Walk:
    def __init__(self, stage, ruleset, monkeypatch):
        self.stage, self.ruleset, self.faults, self.steps = stage, ruleset, [], Counter()
        self._refused, outcome = False, answering._outcome

        async def note_refusal(*given):
            reply, succeeded = await outcome(*given)
            self._refused = not succeeded
            return reply, succeeded

        monkeypatch.setattr(answering, "_outcome", note_refusal)
        # simcord looks every 50 ms whether the bot is done, which would be most of the walk's time.
        monkeypatch.setattr(stage.env, "_validate_idle", lambda _: 0.002)
        self._turns = cycle(turn for turn in TURNS if turn != DEAD_AT_THE_TABLE)

    async def set_up(self):
        stage = self.stage
        await scene(self.ruleset).opening(stage)
        (self.listing,) = stage.bot.directory
        gm, ann = stage.gm, stage.people["ann"]
        former = stage.person("former")
        await gm.do("gm appoint", person=former.member)
        await gm.do("gm npc", codename="Nightjar", hidden=True)
        await gm.do("mail", to="Heron", text="The key is under the third stone.")
        await ann.do("roll", dice="d6", label="arsenic", secret=True, save_as="arsenic")
        await ann.do("safety block", agent="Kestrel")
        await ann.do("safety report", text="The GM bullies me", agent="GM")
        moderator = stage.person("moderator", moderate_members=True)
        await moderator.do("moderate")
        for screen in ("gm desk", "gm log", "gm undo", "gm mirror"):
            await former.do(screen)
        await gm.do("gm dismiss", person=former.member)
        dead = await stage.join("Dodo")
        await gm.do("gm set", agent="Dodo", field="alive", value="no")
        other_table = stage.guild.create_text_channel("other-table")
        await gm.do_in(other_table, "campaign create", name="Elsewhere", ruleset=self.ruleset)
        elsewhere = stage.person("elsewhere")
        await elsewhere.do_in(other_table, "campaign join", codename="Gull")
        await elsewhere.press("I agree")
        spectator = stage.person("spectator")
        await spectator.do("campaign watch")
        await spectator.press("Watch everything")
        await gm.press("Approve")
        await stage.mirror()
        people = (stage.person("stranger"), elsewhere, dead, former, spectator)
        self.people = dict(zip(ROLES, people, strict=True))
        self._entries = self._last_entry()

    def walkers(self):
        turns = TURNS if LONG else [DEAD_AT_THE_TABLE, next(self._turns)]
        for in_dm, role in turns:
            person = self.people[role]
            room, actor = (person.dms, person.user) if in_dm else (self.stage.table, person.member)
            yield SimpleNamespace(role=role, person=person, room=room, actor=actor, in_dm=in_dm)

    def is_mine(self, owner, number):
        """What all rulesets share is dealt out among them, unless everything is walked."""
        dealt = list(RULESETS)[number % len(RULESETS)]
        return self.ruleset == (owner if owner in RULESETS else self.ruleset if LONG else dealt)

    def commands(self):
        found = self.stage.bot.tree.walk_commands()
        for number, each in enumerate(
            c for c in found if isinstance(c, discord.app_commands.Command)
        ):
            if self.is_mine(getattr(each.binding, "ruleset", None), number):
                yield each

    async def run(self, command, walker):
        options = {p.display_name: self._value(p) for p in command.parameters if p.required}
        await self._slash(command, walker, options)
        named = {p.display_name: "Heron" for p in command.parameters if _names_an_agent(p)}
        if named:
            await self._slash(command, walker, options | named)

    async def complete(self, command, option, walker):
        name, where = command.qualified_name, () if walker.in_dm else (walker.room,)
        choices = await walker.actor.autocomplete(*where, name, option.display_name, "")
        self.judge(f"/{name} {option.display_name}…", walker, str(choices))

    def controls(self):
        """Every control that the bot has, as play showed it, or else as a menu with likely ids."""
        seen = {}
        for message in (m for person in self.stage.people.values() for m in person.messages()):
            for each in controls_of(message):
                address = Address.parse(each.custom_id)
                if address.campaign_id == self.listing.id and address.call.name not in RELAYS:
                    values = [option.value for option in getattr(each, "options", ())]
                    seen[address.call.name] = (address.call, values[:1])
        names = [*(name for name, step in STEPS.items() if step.pressable), *HANDLERS]
        for number, name in enumerate(names):
            if self.is_mine(name.partition(".")[0], number):
                yield seen.get(name) or (Call(name, self._likely_arguments(name)), ["0"])

    async def press(self, call, values, walker):
        """The control is put in front of them, as if they had kept a message with it."""
        if walker.role in RIGHTS.get(call.name, ()):
            return
        bot, person = self.stage.bot, walker.person
        channel = bot.get_channel(walker.room.id) or bot.get_partial_messageable(walker.room.id)
        options = [notices.Option(value, value) for value in values]
        control = notices.Menu("Try", call, options) if values else notices.Button("Try", call)
        message = await channel.send(view=render.view([control], self.listing.id))
        custom_id = controls_of(message)[0].custom_id
        if values:
            result = await walker.actor.select(message, values, custom_id=custom_id)
        else:
            result = await walker.actor.click(message, custom_id=custom_id)
        await self._check(call.name, walker, person._answer(result))
        if modal := walker.person.last.modal:
            answer = await walker.person.fill(**_answers(modal))
            await self._check(f"{call.name}'s form", walker, answer)

    def judge(self, deed, walker, shown, typed=""):
        self.steps["suggestions" if "…" in deed else "commands" if "/" in deed else "controls"] += 1
        names = () if walker.role == "dead agent" else CODENAMES
        problems = [f"shows {s}" for s in (*SECRETS, *names) if s in shown and s not in typed]
        entries, self._entries = self._entries, self._last_entry()
        allowed = walker.role == "dead agent" and deed in THE_DEAD_MAY_DO
        if entries != self._entries and not allowed:
            problems.append("changes the campaign")
        place = "a DM" if walker.in_dm else "the server"
        self.faults += [
            f"{deed} {p} for the {walker.role} in {place}: {shown[:200]!r}" for p in problems
        ]

    async def _slash(self, command, walker, options):
        name = command.qualified_name
        if walker.role in RIGHTS.get(f"/{name}", ()):
            return
        answer = await walker.person.do_in(walker.room, name, **options)
        is_the_gms = "Only this campaign's GM" in answer and name not in THE_GMS_IN_PART
        if is_the_gms and not command.description.startswith("GM") and "acting_as" not in options:
            self.faults.append(f"/{name} does not say in its description that it is the GM's")
        await self._check(f"/{name}", walker, answer, str(options))

    async def _check(self, deed, walker, answer, typed=""):
        result = walker.person.last
        files = [data.decode(errors="replace") for _, data in await stored.downloads(walker.person)]
        self.judge(deed, walker, "\n".join([answer, str(result.modal or ""), *files]), typed)
        public = [
            m for m in (result.response, *result.followups) if m and not m.message.flags.ephemeral
        ]
        if public and deed != "/roll":
            self.faults.append(f"{deed} answers the {walker.role} in public")
        if not (self._refused or _is_open(deed, walker)):
            self.faults.append(f"{deed} does not refuse the {walker.role}: {answer[:200]!r}")
        self._refused = False

    def _last_entry(self):
        query = "SELECT max(number) FROM journal WHERE campaign_id = ?"
        return stored.rows(self.stage, query, self.listing.id)

    def _value(self, option):
        if option.choices:
            return option.choices[0].value
        if option.type is Option.string:
            # Free text may be stored and shown back, so it must not look like a leak.
            word = "Kestrel" if option.autocomplete else "Wren"
            return "1d6" if option.name == "dice" else word[: option.max_value]
        return {
            Option.integer: max(option.min_value or 0, 1),
            Option.boolean: True,
            Option.user: self.stage.people["stranger"].user,
            Option.attachment: ("notes.txt", b"Heron: hello"),
        }[option.type]

    def _likely_arguments(self, name):
        if name in ARGUMENTS:
            return ARGUMENTS[name](self.listing)
        if name in HANDLERS:
            taken = list(inspect.signature(HANDLERS[name].declared).parameters.values())[2:]
            needed = (each.annotation for each in taken if each.default is each.empty)
            return tuple({int: 1, bool: True}.get(kind, self.listing.id) for kind in needed)
        entities = stored.entities(self.stage, self.listing.id)
        heron = next(k for (_, k), body in entities.items() if body.get("codename") == "Heron")
        arguments = []
        for each in list(inspect.signature(STEPS[name].function).parameters.values())[1:]:
            fitting = [
                key for kind, key in entities if kind.endswith(each.name.removesuffix("_id"))
            ]
            arguments.append({int: 0, bool: True}.get(each.annotation, [heron, *fitting][-1]))
        return tuple(arguments)


# A new control whose arguments cannot be guessed crashes the walk until it is listed here.
ARGUMENTS = {
    "topsecret.tradecraft-form": lambda listing: ("d6 d6 d6 d6 d6",),
    "topsecret.built": lambda listing: ("d6 d6 d6 d6 d6",),
    "door.take-over": lambda listing: ("",),
    **dict.fromkeys(RELAYS, lambda listing: ("campaign pause", "")),
    "forget": lambda listing: ("",),
    "undo.confirm": lambda listing: (1, 1000),
    "log.older": lambda listing: (1, 1000),
}


def _is_open(deed, walker):
    if walker.role == "dead agent" and (
        deed in THE_DEAD_MAY_DO or THE_DEAD_MAY_READ.fullmatch(deed)
    ):
        return True
    in_their_own = walker.role == "player elsewhere" and walker.in_dm and deed.startswith("/")
    return in_their_own or OPEN_TO_ALL.fullmatch(deed)


def _names_an_agent(option):
    return option.display_name in ("acting_as", "agent") and not option.required


def _answers(modal):
    answers = {}
    for entry in entries_of(modal):
        if "options" in entry:
            answers[entry["custom_id"]] = [entry["options"][0]["value"]]
        elif "style" in entry:
            answers[entry["custom_id"]] = "1"
    return answers
