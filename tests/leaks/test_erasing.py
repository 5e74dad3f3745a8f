"""Players use each other's words and files, and one is forgotten: theirs go, and only theirs.

Most of what a person types gets a tag that nobody else types, so that words which a rule forgot
to sign are found. The rest is a phrase that everybody uses.
"""

import json
import re
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.history.erasing import removal
from bot.rules.features.mail import writing
from bot.rules.features.mail.cells import Cell
from bot.rules.kernel.authors import entries_in, without
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import File
from bot.rules.registry import RULESETS
from bot.store import statements
from tests.leaks.deeds import GM, Command, Say, Submit, entries
from tests.leaks.length import LONG
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import Troupe, rehearsal

pytestmark = pytest.mark.usefixtures("sandboxes")
SEEDS = range(40 if LONG else 3)
MOVES = 150
COMMON = ("Good morning", "Good morning, I have the documents.", "night ferry", "campaign")
SHARED_FILE = File.of("plan.png", b"a plan that everyone passes on")
TAG = re.compile(r"zq(\d+)x[a-z]+q", re.IGNORECASE)


class Tagging:
    """A world in which each text that is typed gets a tag, unless the rule then refuses it."""

    def __init__(self, sandbox, seed, share):
        self.sandbox, self.bot, self.commands = sandbox, sandbox.bot, sandbox.commands
        self.controls, self.loaded_dice = sandbox.controls, sandbox.loaded_dice
        self.open_moves = sandbox.open_moves
        self._random, self._share, self._numbers = Random(seed), share, count()

    async def perform(self, deed):
        if isinstance(deed, Say):
            return await self.sandbox.perform(
                replace(deed, text=self._tagged(deed.text, deed.user))
            )
        for key in self._typed(deed):
            given = self._tagged(deed.options[key], deed.user)
            if self._random.random() >= self._share:
                given = self._random.choice(COMMON)
            trial = replace(deed, options={**deed.options, key: given})
            deed = trial if await self._goes_through(trial) else deed
        return await self.sandbox.perform(deed)

    def _typed(self, deed):
        if isinstance(deed, Submit):
            free = [entry["custom_id"] for entry in entries(deed.form) if "style" in entry]
        elif isinstance(deed, Command):
            free = [p.display_name for p in self.commands[deed.name].parameters if not p.choices]
        else:
            return []
        return [key for key in free if isinstance(deed.options.get(key), str) and key != "codename"]

    def _tagged(self, text, user):
        letters = str(next(self._numbers)).translate(str.maketrans("0123456789", "abcdefghij"))
        return f"{text} zq0{user}x{letters}q"  # with the 0, it is not their account's number

    async def _goes_through(self, deed):
        saved, dice = self.sandbox.save(), list(self.loaded_dice)
        outcome = await self.sandbox.perform(deed)
        await self.sandbox.restore(saved)
        self.loaded_dice.extend(dice)
        return not outcome.refusal


async def texts(sandbox):
    """Every stored text by its place, and the bytes of every file."""
    found, key = {}, {"campaign_id": sandbox.listing.id}

    def visit(place, value):
        if isinstance(value, str) and value.startswith(("{", "[")) and value[1:2] in '"[]}':
            try:
                return visit(place, json.loads(value))
            except ValueError:
                pass
        if isinstance(value, dict) and "digest" in value:
            found[*place[:-1], value["digest"], *value.get("entries", ())] = value["name"]
        elif isinstance(value, dict):
            for position, (name, each) in enumerate(value.items()):
                found[*place, position, "key"] = name
                visit((*place, position), each)
        elif isinstance(value, list):
            for position, each in enumerate(value):
                visit((*place, position), each)
        elif isinstance(value, str):
            found[place] = value

    for row in await sandbox.database.read(statements.ALL_ENTITIES, **key):
        visit(("entity", row.kind, row.id), row.body)
    for row in await sandbox.database.read(statements.ALL_ENTRIES, **key):
        visit(("journal", row.number), [row.name, row.detail, row.words])
        for kind, entity_id, *versions in json.loads(row.changes):
            visit(("journal", row.number, kind, entity_id), versions)
    for row in await sandbox.database.read(statements.ALL_LETTERS, **key):
        visit(("letter", row.destination, row.id), row.body)
    files = await sandbox.database.read(statements.ALL_FILES, **key)
    return found, {row.digest: row.data for row in files}


async def pass_files_around(sandbox, users):
    for user in users:
        own = File.of(f"zq0{user}xfileq.png", f"zq0{user}xbytesq".encode())
        cause = Cause("/mail", user_id=user, signs=True)
        sandbox.begin()
        await sandbox.bot.engine.act(
            sandbox.listing.id,
            cause,
            lambda game, own=own: writing.send(game, ["GM"], COMMON[0], [SHARED_FILE, own]),
        )


def tags_in(stored, kind):
    held = (text for place, text in stored.items() if kind.KIND in place[:3])
    return {tag[0].lower() for text in held for tag in TAG.finditer(text)}


async def check_forgetting(sandbox, user):
    engine, campaign_id = sandbox.bot.engine, sandbox.listing.id
    journal = await sandbox.database.read(statements.ALL_ENTRIES, campaign_id=campaign_id)
    theirs = {row.number for row in journal if row.user_id == user}
    before, files_before = await texts(sandbox)
    in_codenames, in_cell_names = tags_in(before, Agent), tags_in(before, Cell)
    await removal.forget(engine, campaign_id, user)
    after, files = await texts(sandbox)

    stored = [*after.items(), *((key, data.decode("latin-1")) for key, data in files.items())]
    left = {
        place: text
        for place, text in stored
        for tag in TAG.finditer(text)
        if int(tag[1]) == user and tag[0].lower() not in in_codenames
    }
    for place, text in list(left.items()):  # whoever types a cell's name has typed it themself
        if place[::2] == ("journal", 1) and all(
            int(tag[1]) != user or tag[0].lower() in in_cell_names for tag in TAG.finditer(text)
        ):
            del left[place]
    assert not left, f"unsigned words of user {user}: {list(left.items())[:6]}"
    assert not [
        text for text in after.values() if entries_in(text) & theirs or f"<@{user}>" in text
    ]

    files_named = {text for place, text in before.items() if files_before.keys() & {*place}}
    for place, text in before.items():
        was_only_theirs = place[1] == f"user:{user}" or str(user) in place or f"<@{user}>" in text
        digest = next((part for part in place if part in files_before), None)
        if was_only_theirs:
            continue
        if digest is None:
            is_for_gms = place[0] == "letter" and place[1].startswith("gm:")
            marker = "—" if sandbox.listing.rules.anonymous and not is_for_gms else "(erased)"
            erased = [without(text, theirs, each) for each in (marker, "(erased)")]
            assert after[place] in erased[: 1 + (place[0] != "letter")] or text in files_named, (
                place
            )
        elif not theirs.intersection(place[place.index(digest) :]):
            assert after[place] == text and files[digest] == files_before[digest], place
    others = {
        tag[0]
        for place, text in before.items()
        for tag in TAG.finditer(without(text, theirs, ""))
        if int(tag[1]) != user and place[1] != f"user:{user}"
    }
    assert others <= {tag[0] for text in after.values() for tag in TAG.finditer(text)}
    passed_on_by = {p[-1] for p in before if SHARED_FILE.digest in p}
    assert (SHARED_FILE.digest in files) == bool(passed_on_by - theirs)


async def forget_each_and_play_on(sandbox, played, ruleset, seed):
    living = await sandbox.rule(
        lambda game: [a.user_id for a in game.all(Agent) if a.user_id and a.in_play]
    )
    await pass_files_around(sandbox, living)
    saved = sandbox.save()
    for user in [*living, GM]:
        await sandbox.restore(saved)
        await check_forgetting(sandbox, user)
        if user != GM:  # who is forgotten only after stepping down
            await play_at_random(
                Troupe(sandbox, played.users, strict=False), played, ruleset, seed, 25
            )
            await Troupe(sandbox).wait(days=8)


async def play_at_random(troupe, played, ruleset, seed, moves):
    mover, random = Moves(troupe, ruleset, seed, vocabulary(played)), Random(seed)
    for _ in range(moves):
        await mover.move(random.choice([troupe.gm, troupe.gm, *troupe.people.values()]))


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_after_the_demo_scene(ruleset):
    played, sandbox = await rehearsal(ruleset), await Sandbox.open()
    (start, _), *_ = deeds = played.deeds[played.first_joined :]
    await sandbox.restore(start)
    world = Tagging(sandbox, 0, share=1)
    for (_, deed), dice in zip(deeds, played.dice[played.first_joined :], strict=True):
        sandbox.loaded_dice.clear()
        sandbox.loaded_dice.extend(dice)
        await world.perform(deed)
    sandbox.loaded_dice.clear()
    await forget_each_and_play_on(sandbox, played, ruleset, 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_after_random_play(ruleset, seed):
    played, sandbox = await rehearsal(ruleset), await Sandbox.open()
    await sandbox.restore(Random(seed).choice(played.moments))
    troupe = Troupe(Tagging(sandbox, seed, share=0.7), played.users, strict=False)
    await play_at_random(troupe, played, ruleset, seed, MOVES)
    await forget_each_and_play_on(sandbox, played, ruleset, seed)
