"""Both sides of a stakeout: staying unseen, and seeing something. The checks are secret."""

from collections.abc import Iterator
from dataclasses import replace

from bot.api import GM, Agent, Button, Choice, Game, Notice, Refusal, Tie, button, fold, move, plain
from bot.api import Item, casebook, shown
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.models import Stakeout
from bot.rules.spycraft.rolls import actions, checks, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.rolls.gm_questions import ask_gm, entered, number
from bot.rules.spycraft.sheet import able_sheet, sheet_of
from bot.rules.spycraft.skills import findings
from bot.rules.spycraft.skills.checking import Rival, skill_check
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.tables import Stakeout as StakeoutTable
from bot.rules.spycraft.values import NewName

_IN_POSITION = "You are in position. Whether they noticed you is for the GM to know."


def difficulty(table: StakeoutTable, day: int) -> int:
    return table.dc + table.per_day * (day - 1)


@move(
    "spycraft stakeout",
    needs=able_sheet,
    when=rounds.is_at_leisure,
    label="Stakeout",
    rank=17,
    asks=("target", "place"),
)
def begin(game: Game, target: Rival | None = None, place: NewName = "") -> Notice:
    """Set up a stakeout, or watch for another day

    target: Whom you watch
    place: Or where you watch
    """
    if bool(target) == bool(place):
        raise Refusal("Name someone in `target`, or somewhere in `place`: one of the two.")
    me = game.me.id
    for known in game.all(Stakeout, lambda each: each.watcher == me):
        if known.target == target.id if target else fold(known.place) == fold(place):
            return watch(game, known.target)
    key = target.id if target else game.new_id()
    stakeout = game.add(Stakeout(id=f"{me}:{key}", watcher=me, target=key, place=place))
    if target:
        return _hide(game, stakeout)
    action = _begin(game, stakeout)
    action.if_called_off = _refused.of(stakeout.id)
    action.then(_ask_about_place.of(stakeout.id))
    running.run(game, action)
    return Notice("I have asked the GM about the place, and will DM you.", action.title)


def ties(game: Game) -> Iterator[Tie]:
    for each in game.all(Stakeout):
        label = f"stakeout, {'compromised' if each.noticed else 'unnoticed'}"
        yield Tie(game.name_of(each.watcher), each.watched(game), "stakeout", label, Stakeout.TOPIC)


def in_casebook(game: Game, agent: Agent) -> list[Item]:
    """Whether they were noticed shows only once they know it."""
    items = []
    for each in game.all(Stakeout, lambda each: each.watcher == agent.id):
        known = _exposure(each) if each.aware else "You do not know if they have noticed you."
        name = f"Stakeout on {plain(each.watched(game))}"
        items.append(Item(name, f"{_day(each).text} {known}", _next_steps(each)))
    return items


def _exposure(stakeout: Stakeout) -> str:
    return "They have **noticed you**." if stakeout.noticed else "They have **not noticed** you."


def _begin(game: Game, stakeout: Stakeout, day: str = "", *, secret: bool = True) -> Action:
    title = f"stakeout on {plain(stakeout.place) or game.name_of(stakeout.target)}{day}"
    return actions.begin(
        game, title, public=False, secret=secret, job="stakeout", topic=Stakeout.TOPIC
    )


@stage("stakeout-place")
def _ask_about_place(game: Game, action: Action, stakeout_id: str) -> Ask:
    guarded = gm_questions.form(
        "It has lookouts",
        _placed.of(stakeout_id, True),
        number("lookouts", "Their Search or Notice bonus"),
        number("concealment", "Their Blend bonus, once they know", 0),
    )
    unguarded = Choice("Nobody looks out", _placed.of(stakeout_id, False))
    return ask_gm(action, "Could anyone there notice them?", guarded, unguarded)


@stage("stakeout-placed")
def _placed(game: Game, action: Action, stakeout_id: str, guarded: bool) -> None:
    stakeout = game.get(Stakeout, stakeout_id)
    if stakeout is None:
        action.say("The mission has changed, so the stakeout is off.")
        return
    if guarded:
        stakeout.lookouts = entered(game, "lookouts", "Their bonus", -99)
        stakeout.concealment = entered(game, "concealment", "Their bonus", -99)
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
    able_sheet(game)
    action = _begin(game, stakeout)
    _throw_to_hide(game, action, stakeout)
    running.run(game, action)
    return Notice(_IN_POSITION, action.title, controls=_next_steps(stakeout))


def _throw_to_hide(game: Game, action: Action, stakeout: Stakeout) -> None:
    tables = SpycraftTables.of(game)
    own = skill_check(tables, sheet_of(game, stakeout.watcher), "Blend", "Stakeout")
    if stakeout.place:
        theirs = _place_check(stakeout, "Lookouts", stakeout.lookouts or 0)
    else:
        sheet = sheet_of(game, stakeout.target)
        looking = ("Search", "Perception") if sheet.watchful else ("Notice", "Awareness")
        theirs = skill_check(tables, sheet, *looking)
    for check in (own, theirs):
        check.stands = check.error_judged = True  # a wait would give the roll away
    action.throw(own, theirs, then=_hidden.of(stakeout.id))


def _concealment(game: Game, stakeout: Stakeout) -> Check:
    if stakeout.place:
        return _place_check(stakeout, "Blend", stakeout.concealment)
    tables, theirs = SpycraftTables.of(game), sheet_of(game, stakeout.target)
    best = max(("Blend", "Sleight of Hand"), key=lambda skill: theirs.bonus(tables, skill))
    return skill_check(tables, theirs, best)


@stage("stakeout-hidden")
def _hidden(game: Game, action: Action, stakeout_id: str) -> None:
    stakeout = game.need(Stakeout, stakeout_id)
    stakeout.noticed = not action.check.succeeded
    stakeout.aware = stakeout.may_disguise = False
    action.say(f"The stakeout is **{'compromised' if stakeout.noticed else 'unnoticed'}**.")


@button("spycraft.watch")
def watch(game: Game, target_id: str) -> Notice:
    stakeout, tables = _own(game, target_id), SpycraftTables.of(game)
    _require_same_day(game, stakeout)
    sheet = able_sheet(game)
    stakeout.days += 1
    action = _begin(game, stakeout, f", day {stakeout.days}", secret=not stakeout.aware)
    dc = difficulty(tables.stakeout, stakeout.days)
    if stakeout.noticed:
        cover = _concealment(game, stakeout)
        checks.roll_dice(game, cover)
        action.say("", gm=actions.describe(game, action, cover, for_gm=True))
        dc = max(dc, cover.total)
    check = skill_check(tables, sheet, "Notice", "Stakeout", dc=dc)
    check.dc_secret, check.blind_offer = stakeout.noticed, True
    check.error_judged = action.secret
    action.throw(check, then=_watched.of(stakeout.id))
    answer = running.run(game, action)
    return Notice(answer.text, answer.title, controls=_next_steps(stakeout))


@stage("stakeout-watched")
def _watched(game: Game, action: Action, stakeout_id: str) -> None:
    check, stakeout = action.check, game.get(Stakeout, stakeout_id)
    action.say("Something important is spotted." if check.succeeded else "Nothing is spotted.")
    if check.succeeded:
        findings.ask(game, action, "stakeout", stakeout)
    if not (stakeout and check.threat):
        return
    stakeout.aware = True
    stakeout.may_disguise = stakeout.noticed and (check.critical or stakeout.may_disguise)
    watcher, watched = game.need(Agent, stakeout.watcher), stakeout.watched(game)
    day = f"Watching {watched}, day {stakeout.days}"
    casebook.learn(game, watcher, day, _exposure(stakeout), "Your stakeout", [watched])
    text, steps = f"{_exposure(stakeout)} You now roll openly.", _next_steps(stakeout)
    notice = Notice(text, action.title, controls=steps, cover=action.cover)
    game.tell(watcher, notice)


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
