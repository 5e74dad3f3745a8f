"""A harasser tries every open move on someone who has blocked them, in every game.

All that the harasser types is tagged, so a new move that forgets to sign its words is found.
"""

import re
from random import Random

import pytest

from bot.engine.blocking import Veil
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.moves import MOVES
from bot.rules.registry import RULESETS
from tests.leaks.deeds import GM_CHANNEL, TABLE
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox, sandboxed
from tests.leaks.troupe import Troupe, rehearsal

pytestmark = pytest.mark.long
INSULT = "Zqvile"
MOMENTS = 4  # of each game's demo scene
AIMED = ("to", "target", "agent", "members", "with", "contractor", "victim", "opponent")
NAMES = ("codename", "dice")  # a block cannot hide the one, and the other takes no words
LOOKS = ("play", "inbox", "sheet", "casebook", "handout list", "cell list", "campaign agents")
STOPS_PLAY = ("safety ", "campaign ", "away")


class Harasser(Moves):
    victim = ""

    async def _value(self, person, command, option, so_far):
        name = option.display_name
        if name in AIMED and option.autocomplete:
            return self.victim
        is_free = option.type.name == "string" and not (option.choices or option.autocomplete)
        if is_free and name not in NAMES and self.random.random() < 0.8:
            return self._words(1, option.max_value)
        return await super()._value(person, command, option, so_far)

    async def _fill(self, person):
        self.words = {key: [self.victim] for key in AIMED} | {"codename": ["Wren"]}
        await super()._fill(person)

    def _words(self, shortest, longest):
        tag = f"{INSULT}{self.random.randrange(10**5):05}"
        return f"{tag} and\n{tag}".ljust(shortest or 1)[:longest]


async def harass(ruleset, seed, *, blocks):
    """Returns what reached the victim in private, what reached the GM, and the moves tried."""
    played, world, random = await rehearsal(ruleset), await Sandbox.open(), Random(seed)
    await world.restore(played.moments[seed * (len(played.moments) - 1) // MOMENTS])
    agents = await world.rule(lambda game: game.all(Agent, lambda a: a.in_play and a.user_id))
    bully, victim = random.sample(agents, 2)
    troupe = Troupe(world, played.users, strict=False)
    him, her, gm = troupe.people[bully.user_id], troupe.people[victim.user_id], troupe.gm
    await gm.do("handout create", title="Ledger", text="Figures")
    await gm.do("handout give", title="Ledger", to=bully.codename)
    await gm.do("handout create", title="Key", unique=True)
    await gm.do("handout give", title="Key", to=bully.codename)
    await her.do("cell create", name="Ring", members=bully.codename)
    await him.press("Join the cell")
    if blocks:
        assert not (await her.do("safety block", agent=bully.codename)).refusal
    harasser = Harasser(troupe, ruleset, seed, vocabulary(played))
    harasser.victim, others = victim.codename, Moves(troupe, ruleset, seed, vocabulary(played))
    await him.do("handout read", title="Key")  # chance seldom finds a note on a unique one
    await him.press("Pass it on")
    await him.fill(to=victim.codename, text=f"{INSULT}0")
    names = {name for name in await world.open_moves(him.id) if MOVES[name].is_command}
    names = sorted(name for name in names if not name.startswith(STOPS_PLAY))
    for name in random.sample(names, len(names)):
        for share in (0, 1):
            command = world.commands[name]
            if all(p.type in harasser.FILLABLE for p in command.parameters if p.required):
                await harasser.run(him, command, {}, share)
                await harasser.fill_any_form(him)
        for mover, person in ((harasser, him), (others, gm), (others, her)):
            await mover._press(person)
            await mover.fill_any_form(person)
    await troupe.wait(hours=49)
    for name in LOOKS:
        await her.do(name)
        await others._press(her)
    await her.do("casebook", search="e")
    to_her, to_the_gm, posted = (_tagged(world.history, to) for to in (her.id, GM_CHANNEL, TABLE))
    dossier = _tagged((await her.do("campaign dossier", format="text")).shown, her.id)
    return [*to_her.values(), *(dossier.keys() - posted.keys())], to_the_gm, names


def _tagged(messages, to):
    """Each tag, with the words around it."""
    texts = (re.sub(r"'custom_id': '[^']*'", "", each.whole) for each in messages if each.to == to)
    found = (each for text in texts for each in re.finditer(rf"(?i){INSULT}\d*", text))
    return {e[0]: e.string[max(e.start() - 300, 0) : e.end() + 200] for e in found}


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_no_word_of_a_blocked_harasser_gets_through(ruleset):
    tried = set()
    with sandboxed():
        for seed in range(MOMENTS):
            to_her, to_the_gm, names = await harass(ruleset, seed, blocks=True)
            assert not to_her, f"seed {seed}: {to_her[0]}"
            assert to_the_gm
            tried.update(names)
        unblocked, *_ = await harass(ruleset, MOMENTS - 1, blocks=False)
    print(f"{ruleset}: {len(tried)} commands; with no block, {len(unblocked)} insults get through")
    assert unblocked


async def test_a_route_that_ignores_blocks_is_found(monkeypatch):
    async def nothing_is_hidden(*_, **__):
        return set()

    monkeypatch.setattr(Veil, "_hidden", nothing_is_hidden)
    with sandboxed():
        found, *_ = await harass("crosses", 1, blocks=True)
    assert found
