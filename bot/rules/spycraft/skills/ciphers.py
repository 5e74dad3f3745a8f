"""Developing a code, and breaking one."""

from bot.api import Game, Notice, fold, plain
from bot.rules.spycraft.models import Code, Decipherment
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import given_name


def develop(game: Game, typed: str, modifier: int) -> Notice:
    name, sheet = game.sign(given_name(typed, "A code's name")), checking.able_sheet(game)
    check = checking.skill_check(SpycraftTables.of(game), sheet, "Science", "Mathematics")
    check.add("modifier", modifier)
    action = actions.begin(game, "developing a code", job="cipher")
    action.throw(check, then=_developed.of(name))
    return running.run(game, action)


@stage("code-developed")
def _developed(game: Game, action: Action, name: str) -> None:
    if action.check.fumble:
        action.say(f"“{plain(name)}” is worthless.")
        return
    code = _code_named(game, name) or game.add(Code(name=name))
    code.strength = action.check.total
    action.say(f"“{plain(name)}” is ready. The GM is offered this result as the DC to break it.")


def decipher(game: Game, typed: str, modifier: int) -> Notice:
    name = game.sign(given_name(typed, "A code's name"))
    checking.able_sheet(game)
    action = actions.begin(game, "deciphering", job="cipher")
    action.say(f"Working on “{plain(name)}”.")
    action.then(_attempt.of(name, modifier))
    return running.run(game, action)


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
        questions = (
            gm_questions.number("dc", "DC", code.strength if code else None),
            gm_questions.number("needed", "Successes"),
        )
        entry = gm_questions.form("Enter the numbers", _measured.of(name, modifier), *questions)
        return gm_questions.ask_gm(
            action, "Give this complex check's DC and length (p. 111).", entry
        )
    tables, sheet = SpycraftTables.of(game), sheet_of(game, action.owner)
    check = checking.skill_check(tables, sheet, "Analysis", "Decipher", dc=work.dc)
    check.dc_secret = True
    check.add("modifier", modifier)
    action.throw(check, then=_judged.of(name))
    return None


@stage("decipher-measured")
def _measured(game: Game, action: Action, name: str, modifier: int) -> None:
    dc, needed = (
        gm_questions.entered(game, "dc", "The DC"),
        gm_questions.entered(game, "needed", "Successes"),
    )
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
