"""Developing a code, and breaking one."""

from typing import Literal

from bot.api import Agent, Game, Item, Notice, fold, move, plain
from bot.rules.spycraft.models import Code, Decipherment
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.gm_questions import ask_gm, entered, number
from bot.rules.spycraft.sheet import able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills import findings
from bot.rules.spycraft.skills.checking import skill_check
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Modifier, NewName


@move("spycraft cipher", needs=able_sheet)
def cipher(
    game: Game, task: Literal["decipher", "develop"], name: NewName, modifier: Modifier = 0
) -> Notice:
    """Develop or decipher a code

    task: What you do
    name: What the code is called
    modifier: Any other bonus or penalty
    """
    if task == "develop":
        tables, sheet = SpycraftTables.of(game), own_sheet(game)
        check = skill_check(tables, sheet, "Science", "Mathematics", modifier=modifier)
        action = actions.begin(game, "developing a code", job="cipher")
        action.throw(check, then=_developed.of(name))
    else:
        action = actions.begin(game, "deciphering", job="cipher")
        action.say(f"Working on “{plain(name)}”.")
        action.then(_attempt.of(name, modifier))
    return running.run(game, action)


@stage("code-developed")
def _developed(game: Game, action: Action, name: str) -> None:
    if action.check.fumble:
        action.say(f"“{plain(name)}” is worthless.")
        return
    code = _code_named(game, name) or game.add(Code(name=name))
    code.strength = action.check.total
    action.say(f"“{plain(name)}” is ready. The GM is offered this result as the DC to break it.")


def in_casebook(game: Game, agent: Agent) -> list[Item]:
    return [
        Item(f"Breaking “{plain(work.name)}”", f"Successes: {work.successes} of {work.needed}.")
        for work in game.all(Decipherment, lambda work: work.agent == agent.id)
    ]


def _code_named(game: Game, name: str) -> Code | None:
    return game.first(Code, lambda code: fold(code.name) == fold(name))


def _work_on(game: Game, action: Action, name: str) -> Decipherment | None:
    return game.first(
        Decipherment, lambda work: work.agent == action.owner and fold(work.name) == fold(name)
    )


@stage("decipher")
def _attempt(game: Game, action: Action, name: str, modifier: int) -> Ask | None:
    work = _work_on(game, action, name)
    if work is None:
        # The GM is asked even about a known code, or the answer would show that it exists.
        code = _code_named(game, name)
        strength = code.strength if code else None
        dc, needed = number("dc", "DC", strength), number("needed", "Successes")
        entry = gm_questions.form("Enter the numbers", _measured.of(name, modifier), dc, needed)
        return ask_gm(action, "Give this complex check's DC and length (p. 111).", entry)
    tables, sheet = SpycraftTables.of(game), sheet_of(game, action.owner)
    check = skill_check(tables, sheet, "Analysis", "Decipher", dc=work.dc, modifier=modifier)
    check.dc_secret = True
    action.throw(check, then=_judged.of(name))
    return None


@stage("decipher-measured")
def _measured(game: Game, action: Action, name: str, modifier: int) -> None:
    dc, needed = entered(game, "dc", "The DC"), entered(game, "needed", "Successes")
    game.add(Decipherment(agent=action.owner, name=name, dc=dc, needed=needed))
    action.then(_attempt.of(name, modifier))


@stage("decipher-judged")
def _judged(game: Game, action: Action, name: str) -> None:
    if work := _work_on(game, action, name):
        work.successes += action.check.succeeded
        action.say(f"Successes: **{work.successes} of {work.needed}**.")
        if work.successes >= work.needed:
            game.remove(work)
            action.say("**The code is broken.** The GM will say what it hid.")
            findings.ask(game, action, "code-breaking")
