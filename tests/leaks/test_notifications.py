"""Over random play: each wait that opens notifies those it waits for, and nothing else sounds.

What waits is read from the stored prompts, fights and games, and not from what notifies.
"""

import re
from collections import Counter
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest

from bot.engine.bursts import GAP
from bot.rules.crosses.cases import loaded
from bot.rules.features.fights import autopilot
from bot.rules.features.fights.tracker import Fight
from bot.rules.features.mail.cells import Cell
from bot.rules.features.waiting import desk, notifying
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Cause
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.prompts import Prompt
from bot.rules.registry import RULESETS
from tests.leaks.deeds import GM, GM_CHANNEL, TABLE, Press, Wait
from tests.leaks.length import LONG
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import Troupe, rehearsal

pytestmark = pytest.mark.usefixtures("sandboxes")
SEEDS, MOVES = range(40 if LONG else 3), 200
NEWS = (
    "Welcome back",
    "Your agent",
    "From the GM",
    *("The GM has answered", "Your research", "The GM calls for", "You are a passenger"),
    *("Your wager is settled", "Your job is over", "New intelligence", "Warning"),
    *("You have been robbed", "You are confused"),
    "A new scene",
    "The GM has ruled",  # on a walk that the map stopped
    "Sealed news",
    "Someone is closing in",
    "Your character is dead",
)  # what a player must hear of, though nothing new waits


def look(game):
    agents = {agent.id: agent for agent in game.all(Agent)}
    waits = {(prompt.id, who) for prompt in game.all(Prompt) for who in prompt.who}
    waits |= {
        (("turn", fight.order, fight.round), who)
        for fight in game.all(Fight)
        for who in fight.acting
        if not autopilot.takes_turn(game, fight, agents[who])
    }
    waits |= {(wait.key, who) for wait in game.rules.waits(game) for who in wait.who}
    return SimpleNamespace(
        waits=waits,
        letters={
            **{(m.id, to): (m.sender, to) for m in game.all(Mail) for to in m.recipients},
            **{(c.id, to): (None, to) for c in game.all(Cell) for to in c.invited},
        },
        sources={k for k, agent in agents.items() if _answers_later(game, agent)},
        user={key: agent.user_id or GM for key, agent in agents.items()} | {"GM": GM},
        away={agent.user_id for agent in agents.values() if agent.away},
        askers={prompt.id: prompt.asker for prompt in game.all(Prompt)},
    )


def _answers_later(game, agent):
    """The GM hears of mail to such an NPC when its reply is drafted, or not at all."""
    return game.rules.key == "crosses" and loaded.mode_of(game, agent) != "hand"


def _is_called_to_the_table(deed, outcome):
    """They pressed in a DM, and play now waits for them somewhere else."""
    in_dm = isinstance(deed, Press) and deed.on.to == deed.user
    return in_dm and all(each.silent for each in outcome.shown if each.to == deed.user)


class Listening:
    """A world that checks who is notified by each deed."""

    def __init__(self, sandbox):
        self.sandbox, self.bot, self.commands = sandbox, sandbox.bot, sandbox.commands
        self.controls, self.loaded_dice = sandbox.controls, sandbox.loaded_dice
        self.open_moves, self._written_at = sandbox.open_moves, {}
        self.counts, self._gm_mentioned_at = Counter(), None

    async def perform(self, deed):
        if not isinstance(deed, Wait):
            return await self._checked(deed)
        until = self.sandbox.now + deed.span
        while (due := self.sandbox.listing.next_due) and due <= until:
            await self._checked(Wait(max(due - self.sandbox.now, timedelta())))
        return await self._checked(Wait(until - self.sandbox.now))

    async def _checked(self, deed):
        before = await self._look()
        outcome = await self.sandbox.perform(deed)
        after = await self._look()
        heard = Counter(user for each in outcome.shown for user in self._sounds_for(each))
        opened = Counter(after.user[who] for _, who in after.waits - before.waits)
        new = [after.letters[key] for key in after.letters.keys() - before.letters.keys()]
        written = Counter(after.user[to] for _, to in new)
        now, earlier = self.sandbox.now, self._written_at
        # An invitation stores no sender, so any earlier letter may have begun its burst.
        fresh = {
            after.user[to]
            for sender, to in new
            if to not in after.sources
            and not any(
                reader == to and (writer == sender or not (writer and sender)) and now - at < GAP
                for (writer, reader), at in earlier.items()
            )
        }
        earlier.update(dict.fromkeys(new, now))
        judged = Counter(
            after.user[who] for key, who in before.askers.items() if who and key not in after.askers
        )
        where = f"{deed}: {[(each.to, each.line) for each in outcome.shown if not each.silent]}"

        in_burst = (
            self._gm_mentioned_at and self.sandbox.now - self._gm_mentioned_at < notifying.BURST
        )
        for user in {*opened, *fresh} - {deed.user, *after.away}:
            assert heard[user] or (user == GM and in_burst), f"{user} was not told of {where}"
            self.counts["waits and mail notified"] += 1
        may_remind = isinstance(deed, Wait) or desk.NUDGE.name in getattr(deed, "custom_id", "")
        for user, times in heard.items():
            reminded = sum(after.user[who] == user for _, who in after.waits) if may_remind else 0
            news = sum(each.line.startswith(NEWS) for each in outcome.shown if each.to == user)
            if user == GM:  # also of a stall or a silence
                assert isinstance(deed, Wait) or opened[GM] or written[GM] or after.away, where
                assert times <= 1 or opened[GM] > 1, where
            else:
                assert times <= opened[user] + written[user] + judged[user] + reminded + news, where
            assert user != deed.user or _is_called_to_the_table(deed, outcome), where
            assert may_remind or user not in after.away, where
        if any(each.pings for each in outcome.shown if each.to == GM_CHANNEL):
            self._gm_mentioned_at = self.sandbox.now
        self.counts["silent messages"] += sum(each.silent for each in outcome.shown)
        return outcome

    @staticmethod
    def _sounds_for(shown):
        if shown.silent:
            assert not shown.pings
            return ()
        assert re.sub(r"<@\d+>", "", shown.line).strip(), f"a blank notification: {shown}"
        return shown.pings if shown.to in (TABLE, GM_CHANNEL) else (shown.to,)

    async def _look(self):
        return await self.bot.engine.act(self.sandbox.listing.id, Cause("Look", user_id=GM), look)


async def listen(ruleset, seed):
    played, sandbox, random = await rehearsal(ruleset), await Sandbox.open(), Random(seed)
    await sandbox.restore(random.choice(played.moments))
    sandbox.begin()
    world = Listening(sandbox)
    world._gm_mentioned_at = sandbox.now  # the scene may just have mentioned them
    troupe = Troupe(world, played.users, strict=False)
    mover = Moves(troupe, ruleset, seed, vocabulary(played))
    for _ in range(MOVES):
        await mover.move(random.choice([troupe.gm, *troupe.people.values()]))
    return world.counts


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_exactly_those_who_are_needed_are_notified(ruleset, seed):
    counts = await listen(ruleset, seed)
    print(ruleset, seed, dict(counts))
    assert counts["silent messages"]


@pytest.mark.parametrize(
    ("name", "fault"),
    [("_is_expected", lambda *_: False), ("_just_acted", lambda *_: False)],
    ids=["nobody is told", "whoever acted is told"],
)
async def test_a_planted_fault_is_found(monkeypatch, name, fault):
    await rehearsal("spycraft")
    monkeypatch.setattr(notifying, name, fault)
    with pytest.raises(AssertionError):
        for seed in range(5):
            await listen("spycraft", seed)
