"""Whatever people press, and whoever dies meanwhile, play neither breaks nor hangs."""

import random
from contextlib import suppress

import pytest

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.attacks.launch import Plan
from bot.rules.clandestine.ministry import rulings
from bot.rules.clandestine.models import Attempt, Captivity, Contract, Transcript
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.sheet import Character
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel import moves, prompts
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.timers import Timer

PLAYERS = ("Heron", "Kestrel", "Owl", "Wren", "Rook")
EMPLOYER = "Secret"
STOPS_PLAY = ("aa duty", "minister stop")
ANSWERS = {
    **dict.fromkeys(["partner", "second_partner", "hits", "sides", "blocks", "page"], (None,)),
    "captive": (*PLAYERS, None, None, None),
    "dice": ("3d40",),
    "supernatural": (True,),
    "kind": ("aa", "ka"),
    "ruling": ("restore",),
    "length": ("1 hour",),
    "gold": (None, 5),
    "name": ("Keen blade",),
}


def assassins_all(seed, chance):
    table = Harness(RULESET, *PLAYERS, seed=seed, signs=True)
    table.npc(EMPLOYER)
    for name in PLAYERS:
        dice = f"{chance.randint(1, 5)}d{chance.randint(20, 100)}"
        licence = {"assassin": True, "registration": "R"}
        table.add(
            Character(id=table.agent(name).id, dice=dice, supernatural=True, gold=50, **licence)
        )
    return table


def press(table, chance):
    if open_now := table.all(Prompt):
        prompt = chance.choice(open_now)
        position, who = chance.randrange(len(prompt.choices)), chance.choice(prompt.who)
        person = GM if who == GM else table.get(Agent, who).codename
        table.act(person, lambda game: prompts.answer(game, prompt.id, position))


def press_late(table, chance):
    """Any button that they were lately sent, whatever has happened since."""
    who = chance.choice(PLAYERS)
    sent = [out.notice for out in table.said[-60:] if out.agent and out.agent.codename == who]
    calls = [each.call for notice in sent for each in notice.controls if each.call.name in STEPS]
    if calls:
        table.act(who, chance.choice(calls).run)


def meddle(table, chance):
    one, two, three = chance.sample(PLAYERS, 3)
    kind, team = chance.choice(["aa", "ka"]), [one, three][: chance.randint(1, 2)]
    if chance.random() < 0.3:
        everyone = [table.agent(name).user_id for name in PLAYERS]
        plan = Plan(kind, two, None, chance.choice([None, "Boo"]), [], everyone, everyone)
        with suppress(Refusal):
            table.act(GM, lambda game: rulings.issue(game, kind, EMPLOYER, two, *team))
        return table.act(one, lambda game: launch.attempt(game, plan))
    if chance.random() < 0.3:
        alive = "no" if chance.random() < 0.15 else "yes"
        return table.act(GM, lambda game: overrule.set_field(game, one, "alive", alive))
    return make_an_open_move(table, chance, chance.choice([one, one, GM]))


def make_an_open_move(table, chance, who):
    own = [
        each
        for each in table.act(who, moves.open_to)
        if each.name.split()[0] in ("aa", "ka", "minister") and each.name not in STOPS_PLAY
    ]
    if own:
        move = chance.choice(own)
        asked = [each for each in move.parameters if each.hint]
        typed = {each.key: chance.choice(ANSWERS.get(each.key, PLAYERS)) for each in asked}
        table.act(who, lambda game: move(game, **typed))


@pytest.mark.parametrize("seed", range(4))
def test_random_play(seed):
    chance = random.Random(seed)
    table, reached = assassins_all(seed, chance), set()
    for _ in range(1200):
        if chance.random() < 0.1:
            table.run_clock()  # a refusal here would leave something waiting for ever
        with suppress(Refusal):
            chance.choice([press, press, meddle, press_late])(table, chance)
        alive = {agent.id for agent in table.all(Agent) if agent.in_play}
        subjects = {prompt.about for prompt in table.all(Prompt)}
        assert all(table.get(KINDS[kind], key) for kind, key in (s.split("/") for s in subjects))
        for attempt in table.all(Attempt):
            assert prompts.key_of(attempt) in subjects
            assert alive >= set(attempt.engaged)
            reached.add((attempt.kind, bool(attempt.match)))
        for captivity in table.all(Captivity):
            assert alive >= set(captivity.talkers)
            assert captivity.offers.keys() == captivity.ransoms.keys()
    assert reached >= {("aa", False), ("aa", True), ("ka", False)}
    assert table.all(Transcript)
    while table.all(Timer):
        table.run_clock()
    assert not table.all(Attempt)
    assert not table.all(Captivity)
    open_still = {each.id for kind in (Prompt, Contract) for each in table.all(kind)}
    cards = {(out.agent and out.agent.id, out.notice.card): out for out in table.said}
    assert [
        out.notice.title
        for (reader, card), out in cards.items()
        if card
        and out.notice.controls
        and card not in open_still
        and (out.audience == "channel" or reader)
    ] == []
    for out in table.said:
        if out.audience == "channel" or out.notice.files:
            files = b"".join(file.data or b"" for file in out.notice.files)
            assert EMPLOYER not in f"{out.notice} {files}"
