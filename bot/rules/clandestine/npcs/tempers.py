"""NPCs who answer for themselves. They know the registry, their own sheet and whom they saw."""

from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Annotated

from bot.api import Agent, Arg, Game, Notice, Prompt, Refusal, computer, events, move, on, prompts
from bot.api import step

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.models import Attempt, Captivity, Demanded, Protection
from bot.rules.clandestine.rolls import dice
from bot.rules.clandestine.sheet import Temper, answers_alone, sheet_of
from bot.rules.clandestine.tables import ClandestineTables

# The least that its dice must score, against what it faces, for it to fight.
_NERVE: dict[Temper, float] = {"timid": 2.0, "bold": 0.6, "loyal": 0.5}
_TEMPERS = {
    "timid": "Timid: runs, unless far stronger",
    "bold": "Bold: fights, or dodges if outmatched",
    "loyal": "Loyal: guards whoever asks, and fights for them",
}


@on(events.Asked)
def _take_up(game: Game, asked: events.Asked) -> None:
    prompt = asked.prompt
    is_its_affair = prompt.about.partition("/")[0] in (Attempt.KIND, Protection.KIND)
    if is_its_affair and len(prompt.who) == 1 and answers_alone(game, prompt.who[0]):
        computer.answer_later(game, prompt, _answer.of(prompt.id))


@step("clandestine.npc-answers")
def _answer(game: Game, prompt_id: str) -> None:
    prompt = game.get(Prompt, prompt_id)
    if prompt is None or not answers_alone(game, prompt.who[0]):
        return
    npc, steps = game.need(Agent, prompt.who[0]), [each.call.name for each in prompt.choices]
    wanted, why = _choose(game, npc, prompt, steps)
    position = next((steps.index(each) for each in wanted if each in steps), 0)
    computer.make(game, npc, prompts.answer.of(prompt.id, position).run, why)


def _choose(game: Game, npc: Agent, prompt: Prompt, steps: list[str]) -> tuple[list[str], str]:
    """The steps that it would take, best first, and why. With none, it takes the first."""
    temper = sheet_of(game, npc.id).temper
    attempt = game.first(Attempt, lambda each: prompts.key_of(each) == prompt.about)
    if attempt is None:  # whom else it guards is a secret, and so plays no part
        if temper == "loyal":
            return [], "It is loyal, and guards whoever asks."
        return ["clandestine.unguard"], f"It is {temper}, and no bodyguard."
    if "clandestine.fight" not in steps:
        return [], ""
    own, theirs = _strength(game, [npc.id]), _strength(game, attempt.known)
    goal = ClandestineTables.of(game).rolls.death_match_hits
    left = max(1 - attempt.wounds.get(npc.id, 0) / goal, 0) if attempt.kind == "aa" else 1
    odds = f"It is {temper}, and scores about {own:.0f} hits a round against {theirs:.0f}."
    is_wary = temper == "bold" and own < theirs and "clandestine.brace" in steps
    if is_wary and game.dice.roll(2) == 1:
        return ["clandestine.brace"], odds
    shields_ward = attempt.guard and attempt.kind == "ka"  # who then escapes, whoever wins
    if shields_ward or own * left >= _NERVE[temper] * theirs:
        return ["clandestine.fight"], odds
    return ["clandestine.brace"] * (temper == "bold") + ["clandestine.flee"], odds


def _strength(game: Game, agent_ids: Sequence[str]) -> float:
    """Hits in a round, on average."""
    tables, pools = ClandestineTables.of(game), (sheet_of(game, e).forum_dice for e in agent_ids)
    return sum(
        number * mean(dice.hits(tables, [face]) for face in range(1, sides + 1))
        for number, sides in pools
    )


@on(Demanded)
def _hear_demand(game: Game, demand: Demanded) -> None:
    if answers_alone(game, demand.captivity.captive):
        computer.later(game, _bargain.of(demand.captivity.id, demand.kidnapper))


@step("clandestine.npc-bargains")
def _bargain(game: Game, captivity_id: str, kidnapper: str) -> None:
    held = game.get(Captivity, captivity_id)
    if not (held and (gold := held.ransoms.get(kidnapper)) and answers_alone(game, held.captive)):
        return
    npc, purse = game.need(Agent, held.captive), sheet_of(game, held.captive).gold
    deed = (ransom.settle if gold <= purse else ransom.turn_down).of(held.id, kidnapper, gold).run
    if 0 < purse < gold:
        text = "I have not got it. Take what I have."
        deed = partial(ransom.say, captivity=held, text=text, gold=purse)
    computer.make(game, npc, deed, f"It has {purse:,} gp.")


def _check_npc(game: Game) -> None:
    game.require_gm("say who plays an NPC")
    if not game.me.is_npc:
        raise Refusal("That is for an NPC.")


@move("clandestine.temper", by="agent", needs=_check_npc, label="Let them answer", rank=18)
def set_temper(game: Game, temper: Annotated[str, Arg(choices=_TEMPERS)]) -> Notice:
    """Have this NPC answer attempts for themselves

    temper: How they take an attack
    """
    sheet_of(game, game.me.id).temper = next(each for each in _NERVE if each == temper)
    for prompt in game.all(Prompt, lambda each: game.me.id in each.who):
        _take_up(game, events.Asked(prompt))
    return Notice(f"{game.me.codename} is {temper}, and answers without you.")


@move(
    "clandestine.wheel",
    by="agent",
    needs=_check_npc,
    when=lambda game: answers_alone(game, game.me.id),
    label="Take the wheel",
    rank=17,
)
def take_the_wheel(game: Game) -> Notice:
    """Answer for this NPC yourself"""
    sheet_of(game, game.me.id).temper = ""
    return Notice(f"{game.me.codename}'s choices come to you again.")
