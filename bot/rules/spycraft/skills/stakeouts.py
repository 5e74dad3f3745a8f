"""Both sides of a stakeout: staying unseen, and seeing something. The checks are secret."""

from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.tables import Stakeout as StakeoutTable


def difficulty(table: StakeoutTable, day: int) -> int:
    return table.dc + table.per_day * (day - 1)


def stake_out(game: Game, codename: str) -> Notice:
    """The first time sets it up. Each later time watches for a day."""
    target = checking.other_agent(game, codename)
    if game.get(Stakeout, f"{game.me.id}:{target.id}"):
        return watch(game, target.id)
    stakeout = Stakeout(id=f"{game.me.id}:{target.id}", watcher=game.me.id, target=target.id)
    return _hide(game, game.add(stakeout))


def _own(game: Game, target_id: str) -> Stakeout:
    return game.need(Stakeout, f"{game.me.id}:{target_id}")


def _hide(game: Game, stakeout: Stakeout) -> Notice:
    tables, theirs = SpycraftTables.of(game), sheet_of(game, stakeout.target)
    looking = ("Search", "Perception") if theirs.watchful else ("Notice", "Awareness")
    checks = [
        checking.skill_check(tables, checking.able_sheet(game), "Blend", "Stakeout"),
        checking.skill_check(tables, theirs, *looking),
    ]
    for check in checks:
        check.stands = check.error_judged = True  # a wait would give the roll away
    name = game.name_of(stakeout.target)
    action = actions.begin(
        game, f"stakeout on {name}", secret=True, job="stakeout", topic=Stakeout.TOPIC
    )
    action.throw(*checks, then=_hidden.of(stakeout.id))
    running.run(game, action)
    text = "You are in position. Whether they noticed you is for the GM to know."
    return Notice(text, action.title, controls=_next_steps(stakeout))


@stage("stakeout-hidden")
def _hidden(game: Game, action: Action, stakeout_id: str) -> None:
    stakeout = game.need(Stakeout, stakeout_id)
    stakeout.noticed = not action.check.succeeded
    stakeout.aware = stakeout.may_disguise = False
    action.say(f"The stakeout is **{'compromised' if stakeout.noticed else 'unnoticed'}**.")


@button("spycraft.watch")
def watch(game: Game, target_id: str) -> Notice:
    stakeout, tables = _own(game, target_id), SpycraftTables.of(game)
    sheet = checking.able_sheet(game)
    stakeout.days += 1
    action = actions.begin(
        game,
        f"stakeout on {game.name_of(target_id)}, day {stakeout.days}",
        public=False,
        secret=not stakeout.aware,
        job="stakeout",
        topic=Stakeout.TOPIC,
    )
    dc = difficulty(tables.stakeout, stakeout.days)
    if stakeout.noticed:
        theirs = sheet_of(game, target_id)
        best = max(("Blend", "Sleight of Hand"), key=lambda skill: theirs.bonus(tables, skill))
        cover = checking.skill_check(tables, theirs, best)
        cover.faces = [game.dice.roll(20)]
        action.say("", gm=actions.describe(game, action, cover, for_gm=True))
        dc = max(dc, cover.total)
    check = checking.skill_check(tables, sheet, "Notice", "Stakeout", dc=dc)
    check.dc_secret, check.blind_offer = stakeout.noticed, True
    check.error_judged = action.secret
    action.throw(check, then=_watched.of(stakeout.id))
    answer = running.run(game, action)
    return Notice(answer.text, answer.title, controls=_next_steps(stakeout))


@stage("stakeout-watched")
def _watched(game: Game, action: Action, stakeout_id: str) -> None:
    check, stakeout = action.check, game.get(Stakeout, stakeout_id)
    action.say("Something important is spotted." if check.succeeded else "Nothing is spotted.")
    if not (stakeout and check.threat):
        return
    stakeout.aware = True
    stakeout.may_disguise = stakeout.noticed and (check.critical or stakeout.may_disguise)
    text = "They have **noticed you**." if stakeout.noticed else "They have **not noticed** you."
    text, steps = f"{text} You now roll openly.", _next_steps(stakeout)
    notice = Notice(text, action.title, controls=steps, cover=action.cover)
    game.tell(game.need(Agent, stakeout.watcher), notice)


@button("spycraft.disguise-stakeout")
def _disguise(game: Game, target_id: str) -> Notice:
    stakeout = _own(game, target_id)
    if not stakeout.may_disguise:
        raise Refusal("Only a critical success on a watch lets you disguise the stakeout again.")
    return _hide(game, stakeout)


@button("spycraft.rest-stakeout")
def _take_a_day_off(game: Game, target_id: str) -> Notice:
    stakeout = _own(game, target_id)
    stakeout.days = 0
    return Notice("You let a day go by. Your next watch is day 1.", controls=_next_steps(stakeout))


def _next_steps(stakeout: Stakeout) -> list[Button]:
    steps = [Button("Watch for a day", watch.of(stakeout.target), "primary")]
    if stakeout.days:
        steps.append(Button("Take a day off", _take_a_day_off.of(stakeout.target)))
    if stakeout.may_disguise:
        steps.append(Button("Disguise it again", _disguise.of(stakeout.target), "success"))
    return steps
