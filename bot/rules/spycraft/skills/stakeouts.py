"""Both sides of a stakeout: staying unseen, and seeing something. The checks are secret."""

from dataclasses import replace

from bot.api import GM, Agent, Button, Choice, Game, Notice, Refusal, button, fold, plain, shown
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.rolls import actions, casting, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.tables import Stakeout as StakeoutTable
from bot.rules.spycraft.values import given_name

_IN_POSITION = "You are in position. Whether they noticed you is for the GM to know."


def difficulty(table: StakeoutTable, day: int) -> int:
    return table.dc + table.per_day * (day - 1)


def stake_out(game: Game, codename: str) -> Notice:
    """The first time sets it up. Each later time watches for a day."""
    target = checking.other_agent(game, codename)
    if game.get(Stakeout, f"{game.me.id}:{target.id}"):
        return watch(game, target.id)
    stakeout = Stakeout(id=f"{game.me.id}:{target.id}", watcher=game.me.id, target=target.id)
    return _hide(game, game.add(stakeout))


def begin(game: Game, codename: str | None, place: str | None) -> Notice:
    if codename and not place:
        return stake_out(game, codename)
    if codename or not place:
        raise Refusal("Name someone in `target`, or somewhere in `place`: one of the two.")
    name, me = game.sign(given_name(place, "A place's name")), checking.able_sheet(game).id
    if known := game.first(Stakeout, lambda s: s.watcher == me and fold(s.place) == fold(name)):
        return watch(game, known.target)
    key = game.new_id()
    stakeout = game.add(Stakeout(id=f"{me}:{key}", watcher=me, target=key, place=name))
    action = _setting_up(game, stakeout)
    action.if_called_off = _refused.of(stakeout.id)
    action.then(_ask_about_place.of(stakeout.id))
    running.run(game, action)
    return Notice("I have asked the GM about the place, and will DM you.", action.title)


def subject(game: Game, stakeout: Stakeout) -> str:
    return stakeout.place or game.name_of(stakeout.target)


def _title(game: Game, stakeout: Stakeout) -> str:
    return f"stakeout on {plain(stakeout.place) or game.name_of(stakeout.target)}"


def _setting_up(game: Game, stakeout: Stakeout) -> Action:
    title = _title(game, stakeout)
    return actions.begin(game, title, secret=True, job="stakeout", topic=Stakeout.TOPIC)


@stage("stakeout-place")
def _ask_about_place(game: Game, action: Action, stakeout_id: str) -> Ask:
    guarded = gm_questions.form(
        "It has lookouts",
        _placed.of(stakeout_id, True),
        gm_questions.number("lookouts", "Their Search or Notice bonus"),
        gm_questions.number("concealment", "Their Blend bonus, once they know", 0),
    )
    unguarded = Choice("Nobody looks out", _placed.of(stakeout_id, False))
    return gm_questions.ask_gm(action, "Could anyone there notice them?", guarded, unguarded)


@stage("stakeout-placed")
def _placed(game: Game, action: Action, stakeout_id: str, guarded: bool) -> None:
    stakeout = game.get(Stakeout, stakeout_id)
    if stakeout is None:
        action.say("The mission has changed, so the stakeout is off.")
        return
    if guarded:
        stakeout.lookouts = gm_questions.entered(game, "lookouts", "Their bonus", -99)
        stakeout.concealment = gm_questions.entered(game, "concealment", "Their bonus", -99)
        _throw_to_hide(game, action, stakeout)
    action.if_called_off = None
    notice = Notice(_IN_POSITION, action.title, controls=_next_steps(stakeout), cover=action.cover)
    game.tell(game.need(Agent, stakeout.watcher), notice)


@stage("stakeout-refused")
def _refused(game: Game, action: Action, stakeout_id: str) -> None:
    if stakeout := game.get(Stakeout, stakeout_id):
        game.remove(stakeout)
    notice = Notice("The stakeout is off.", action.title, cover=action.cover)
    game.tell(game.need(Agent, action.owner), notice)


def _place_check(stakeout: Stakeout, label: str, bonus: int) -> Check:
    check = Check(roller=GM, machine=stakeout.place, label=label)
    check.add("", bonus)
    return check


def _own(game: Game, target_id: str) -> Stakeout:
    return game.need(Stakeout, f"{game.me.id}:{target_id}")


def _hide(game: Game, stakeout: Stakeout) -> Notice:
    checking.able_sheet(game)
    action = _setting_up(game, stakeout)
    _throw_to_hide(game, action, stakeout)
    running.run(game, action)
    return Notice(_IN_POSITION, action.title, controls=_next_steps(stakeout))


def _throw_to_hide(game: Game, action: Action, stakeout: Stakeout) -> None:
    tables = SpycraftTables.of(game)
    own = checking.skill_check(tables, sheet_of(game, stakeout.watcher), "Blend", "Stakeout")
    if stakeout.place:
        theirs = _place_check(stakeout, "Lookouts", stakeout.lookouts or 0)
    else:
        sheet = sheet_of(game, stakeout.target)
        looking = ("Search", "Perception") if sheet.watchful else ("Notice", "Awareness")
        theirs = checking.skill_check(tables, sheet, *looking)
    for check in (own, theirs):
        check.stands = check.error_judged = True  # a wait would give the roll away
    action.throw(own, theirs, then=_hidden.of(stakeout.id))


def _concealment(game: Game, stakeout: Stakeout) -> Check:
    if stakeout.place:
        return _place_check(stakeout, "Blend", stakeout.concealment)
    tables, theirs = SpycraftTables.of(game), sheet_of(game, stakeout.target)
    best = max(("Blend", "Sleight of Hand"), key=lambda skill: theirs.bonus(tables, skill))
    return checking.skill_check(tables, theirs, best)


@stage("stakeout-hidden")
def _hidden(game: Game, action: Action, stakeout_id: str) -> None:
    stakeout = game.need(Stakeout, stakeout_id)
    stakeout.noticed = not action.check.succeeded
    stakeout.aware = stakeout.may_disguise = False
    action.say(f"The stakeout is **{'compromised' if stakeout.noticed else 'unnoticed'}**.")


@button("spycraft.watch")
def watch(game: Game, target_id: str, days: int | None = None) -> Notice:
    stakeout, tables = _own(game, target_id), SpycraftTables.of(game)
    _require_same_day(game, stakeout)
    sheet = checking.able_sheet(game)
    stakeout.days += 1
    action = actions.begin(
        game,
        f"{_title(game, stakeout)}, day {stakeout.days}",
        public=False,
        secret=not stakeout.aware,
        job="stakeout",
        topic=Stakeout.TOPIC,
    )
    dc = difficulty(tables.stakeout, stakeout.days)
    if stakeout.noticed:
        cover = _concealment(game, stakeout)
        casting.cast(game, cover)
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
    _require_same_day(game, stakeout)
    stakeout.days = 0
    return Notice("You let a day go by. Your next watch is day 1.", controls=_next_steps(stakeout))


def _day(stakeout: Stakeout) -> Notice:
    return Notice(f"Your next watch is day {stakeout.days + 1}.")


def _require_same_day(game: Game, stakeout: Stakeout) -> None:
    shown.check(game, replace(_day(stakeout), controls=_next_steps(stakeout)))


def _next_steps(stakeout: Stakeout) -> list[Button]:
    day = _day(stakeout)
    steps = [Button("Watch for a day", shown.bind(watch.of(stakeout.target), day), "primary")]
    if stakeout.days:
        steps.append(Button("Take a day off", shown.bind(_take_a_day_off.of(stakeout.target), day)))
    if stakeout.may_disguise:
        steps.append(Button("Disguise it again", _disguise.of(stakeout.target), "success"))
    return steps
