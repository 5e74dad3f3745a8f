"""A campaign that the bot runs, in a sandbox. It has no scene, so its players feel their way."""

from functools import partial

from bot.rules.registry import RULESETS
from tests.leaks.deeds import GM, Press
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import Rehearsal, rehearsal

FOUNDER = GM  # who leads a table without playing, and may know no more than anyone
MODES = [
    *((key, "bot") for key, rules in RULESETS.items() if rules.plays_without_gm),
    *((key, "solo") for key, rules in RULESETS.items() if rules.solo_starts),
]
_STEPS = 40
_PLAYED = {}


async def played_by_the_bot(ruleset, mode):
    """Like `rehearsal`. A solo game's moments come from each of its starts."""
    if (ruleset, mode) not in _PLAYED:
        played, words = Rehearsal(await Sandbox.open()), vocabulary(await rehearsal(ruleset))
        played.strict, played.moments, played.words = False, [], words
        empty, starts = played.world.save(), list(RULESETS[ruleset].solo_starts)
        for start in starts if mode == "solo" else [None]:
            await played.world.restore(empty)
            players = await _found(played, ruleset, start)
            mover = Moves(played, ruleset, start, words)
            for step in range(_STEPS):
                await take_the_next_step(mover, players[step % len(players)])
                if played.world.listing.live:
                    played.moments.append(played.world.save())
        played.users = [person.id for person in played.people.values()]
        _PLAYED[ruleset, mode] = played
    return _PLAYED[ruleset, mode]


async def _found(played, ruleset, solo_start):
    if solo_start:
        played.people["ann"] = played.actor(GM + 10)
        await played.world.found_without_gm(ruleset, GM + 10, solo_start)
        return [played.people["ann"]]
    await played.world.found_without_gm(ruleset, FOUNDER)
    joined = [await played.join(name, name) for name in ("Heron", "Kestrel", "Owl")]
    return [*joined, played.gm]


async def take_the_next_step(mover, person):
    """One of the buttons that `/play` sets first."""
    outcome = await person.do("play")
    offered = [
        partial(Press, person.id, control["custom_id"], message)
        for message in outcome.shown
        for control in message.controls
        if message.to == person.id and _is_a_step(control)
    ]
    if offered:
        await person.perform(mover.random.choice(offered[:2])())
        await mover.fill_any_form(person)


def _is_a_step(control):
    step = control["custom_id"].split("|")[2]
    return "options" not in control and not step.startswith(("roster.", "solo.", "campaign."))
