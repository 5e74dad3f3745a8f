"""Where the bot runs the campaign: random play, outsiders, and twin games."""

from random import Random

import pytest
from discord.app_commands import Command

from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import MOVES
from bot.rules.kernel.prompts import Prompt
from tests.leaks.bad_text import problems
from tests.leaks.botrun import FOUNDER, MODES, played_by_the_bot, take_the_next_step
from tests.leaks.catalogue import WITHOUT_GM
from tests.leaks.deeds import GM_CHANNEL, Press
from tests.leaks.length import LONG
from tests.leaks.moves import Moves
from tests.leaks.sandbox import Sandbox
from tests.leaks.survey import NEED_A_SERVER
from tests.leaks.troupe import STRANGER, Troupe
from tests.leaks.twins import play_pair

pytestmark = pytest.mark.usefixtures("sandboxes")
each_mode = pytest.mark.parametrize(("ruleset", "mode"), MODES)
SECRET = "arsenic"
OWN_AFFAIRS = ("roll", "preferences", "campaign watch")  # which a stranger's may change


async def begin(ruleset, mode, seed):
    played, sandbox = await played_by_the_bot(ruleset, mode), await Sandbox.open()
    await sandbox.restore(Random(seed).choice(played.moments))
    troupe = Troupe(sandbox, [*played.users, STRANGER], strict=False)
    return troupe, Moves(troupe, ruleset, seed, played.words)


@each_mode
@pytest.mark.parametrize("seed", range(40 if LONG else 2))
async def test_random_play_never_crashes_or_waits_for_a_gm(ruleset, mode, seed):
    troupe, mover = await begin(ruleset, mode, seed)
    players, changes = [each for each in troupe.people.values() if each.id != STRANGER], 0
    for _ in range(100):
        person, commits = mover.random.choice(players), troupe.world.database.commits
        await (
            take_the_next_step(mover, person) if mover.random.random() < 0.4 else mover.move(person)
        )
        changes += troupe.world.database.commits > commits
        assert not await troupe.world.rule(asked_of_the_gm)
    assert changes > 5
    assert not [each for message in troupe.world.history for each in problems(message)]


def asked_of_the_gm(game):
    is_running = game.campaign.status == "running"
    return [each.notice.title for each in game.peek(Prompt) if each.who == [GM] and is_running]


async def faults_of_outsiders(ruleset, mode):
    """A stranger and the founder try every command, and every control that a player has."""
    troupe, mover = await begin(ruleset, mode, 0)
    world, player, faults = troupe.world, next(iter(troupe.people.values())), []
    await player.do("note", text=SECRET)
    await player.do("roll", dice="d6", label=SECRET, secret=True)
    for screen in ("play", "casebook"):
        await player.do(screen)
    assert SECRET in str([each for each in world.history if each.to == GM_CHANNEL])
    saved, theirs = world.save(), world.controls(player.id)
    name = await world.rule(lambda game: game.first(Agent, lambda a: a.user_id).codename)

    def judge(person, deed, *, may_change):
        if SECRET in str([each for each in world.history if each.to != GM_CHANNEL]):
            faults.append(f"{deed} shows the secret to {person.id}")
        if world.outcome.changed and not may_change:
            faults.append(f"{deed} changes the campaign for {person.id}")

    for person in (troupe.people[STRANGER], troupe.actor(FOUNDER)):
        leads = person.id == FOUNDER and mode == "bot"
        for key, command in world.commands.items():
            if isinstance(command, Command) and not NEED_A_SERVER.fullmatch(key):
                if getattr(command.binding, "ruleset", None) not in (None, ruleset):
                    continue
                await world.restore(saved)
                known = {each.display_name for each in command.parameters}
                await mover.run(
                    person, command, dict.fromkeys(known & {"acting_as", "agent"}, name), 0
                )
                is_gms = key in MOVES and MOVES[key].by == "gm"
                judge(person, key, may_change=key in OWN_AFFAIRS or (leads and not is_gms))
        for message, control in theirs:
            if message.to == player.id:
                await world.restore(saved)
                values = tuple(each["value"] for each in control.get("options", ())[:1])
                await person.perform(Press(person.id, control["custom_id"], message, values))
                judge(person, control["custom_id"], may_change=leads)
    return "\n".join(faults)


@each_mode
async def test_neither_a_stranger_nor_the_founder_gets_what_a_gm_would(ruleset, mode):
    assert not await faults_of_outsiders(ruleset, mode)


async def test_a_founder_who_counts_as_a_gm_is_found(monkeypatch):
    await played_by_the_bot("danger", "bot")
    monkeypatch.setattr(Game, "require_gm", lambda *_: None)
    assert f"gm log shows the secret to {FOUNDER}" in await faults_of_outsiders("danger", "bot")


@pytest.mark.parametrize("case", WITHOUT_GM, ids=lambda case: f"{case[0]}-{case[2]}-{case[1].name}")
async def test_no_secret_shows(case):
    ruleset, secret, mode = case
    pairs = [await play_pair(ruleset, secret, seed, gm=mode) for seed in range(3)]
    assert any(pairs), "it cannot be planted"
