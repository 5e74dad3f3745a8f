"""The tracker's two cards, and the buttons for a turn."""

from collections.abc import Iterator

from bot.rules.features.fights import autopilot, deadline, effects, temperaments
from bot.rules.features.fights.fight import Combatant, Fight, Thing, of, public_name, turn_key
from bot.rules.features.grid import board
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command
from bot.rules.kernel.notices import Button, Menu, Notice
from bot.rules.kernel.state import entry_of
from bot.rules.kernel.text import count, plain, series, shorten

__all__ = ["END_FIGHT", "turn_controls"]
END_TURN, BEGIN = declare("tracker.end-turn"), declare("tracker.begin")
END_FIGHT, STEP_BACK = declare("tracker.end-fight"), declare("tracker.step-back")
DELAY, READY = declare("tracker.delay"), declare("tracker.ready")
ACT_NOW, SHOW = declare("tracker.act-now"), declare("tracker.show")
CONCLUDE, GO_ON = declare("tracker.conclude"), declare("tracker.go-on")
FLEE, STAND_IN = declare("tracker.flee"), declare("tactics.stand-in")
OFFER_TO_END = "end"  # the role of that prompt
_ROOM = 3400  # for the rows, so that a full fight fits one embed
_LONGEST_ROW = 400
_MARKS = {"waiting": "▫️", "acting": "▶️", "done": "✔️"}


def card(game: Game, fight: Fight, *, for_gms: bool = False) -> Notice:
    rows = list(_rows(game, fight, for_gms))
    longest = min(_ROOM // max(len(rows), 1) - 1, _LONGEST_ROW)
    order = "\n".join(shorten(row, longest) for row in rows)
    due = deadline.due(game)
    until = f" The turn ends {game.when(due)}." if due else ""
    if deadline.is_stopped(game, fight):
        until = " If they have gone, **End turn** starts their clock."
    parts = (of(game).heading(game), order, status(game, fight, for_gms) + until)
    called = [] if for_gms else [agent.codename for agent in _called(game, fight)]
    title = [
        called and shorten(f"Your turn, {series(called)}", 120),
        plain(fight.name),
        fight.round and f"round {fight.round}",
    ]
    return Notice(
        "\n\n".join(part for part in parts if part),
        title=" · ".join(str(part) for part in title if part),
        controls=_controls(game, fight, for_gms),
        card=_key(fight, for_gms),
    )


def call_players(game: Game, fight: Fight) -> None:
    """The table's card comes down to them and mentions them, which spares a note of its own."""
    called = _called(game, fight)
    if not called or isinstance(game, autopilot.Rehearsal):
        return
    is_new = any(out.opens and out.notice.card == _key(fight, False) for out in game.outgoing)
    if not (is_new or entry_of(fight) == game.number):
        game.announce(Notice("-# The fight goes on below.", card=_key(fight, False)))
        fight.table_card = game.new_id()
    game.announce(card(game, fight), opens="\n".join(turn_key(fight, each.id) for each in called))


def retire(game: Game, fight: Fight, note: str, *, for_gms: bool) -> None:
    say = game.tell_gms if for_gms else game.announce
    say(Notice(note, title=plain(fight.name), card=_key(fight, for_gms)))


def _key(fight: Fight, for_gms: bool) -> str:
    return f"fight:{fight.card if for_gms else fight.table_card or fight.card}"


def _called(game: Game, fight: Fight) -> list[Agent]:
    players = (agent for each in fight.acting if not (agent := game.need(Agent, each)).is_npc)
    return [agent for agent in players if not autopilot.takes_turn(game, fight, agent)]


def status(game: Game, fight: Fight, for_gms: bool = False) -> str:
    if not fight.round:
        return "The GM begins once everyone has joined."
    agents = [game.need(Agent, agent_id) for agent_id in fight.acting]
    names = [agent.codename if for_gms else public_name(game, agent) for agent in agents]
    if names:
        return shorten(f"Now acting: {series(names)}{', together' if names[1:] else ''}.", 200)
    if prompts.about(game, fight, OFFER_TO_END):
        return "The GM decides whether the fight goes on."
    if autopilot.is_decided(game, fight):
        return "The fight is all but over."
    return "The next turn starts once the last one is settled."


def coming(game: Game, fight: Fight) -> str:
    """For a note at the foot of the table, where the tracker may be far up."""
    waiting = [each for each in fight.combatants if each.turn == "waiting"]
    names = [public_name(game, game.need(Agent, each.agent_id)) for each in waiting[:3]]
    return f"Next: {', '.join(names)}{'…' if waiting[3:] else '.'}" if names else ""


def end_turn_button(fight: Fight) -> Button:
    return Button("End turn", END_TURN.of(fight.moment), "primary")


def turn_controls(game: Game, fight: Fight) -> list[Button | Menu]:
    """All that someone can do in their turn."""
    without_gm = [
        Button("Fight for me", STAND_IN.of(fight.moment), "success"),
        Button("Flee", FLEE.of(fight.moment)),
    ]
    return [
        *of(game).controls(game),
        *board.buttons(game),
        end_turn_button(fight),
        Button("Delay", DELAY.of(fight.moment)),
        Button("Ready", READY.of(fight.moment)),
        *(without_gm if game.campaign.run_by_bot else []),
    ]


def _controls(game: Game, fight: Fight, for_gms: bool) -> list[Button | Menu]:
    if fight.round:
        found = turn_controls(game, fight)
    else:
        found = [*of(game).controls(game), Button("Begin", BEGIN.of(fight.card), "success")]
    if any(each.readied for each in fight.combatants) or (for_gms and fight.lurkers):
        found.append(Button("Act now", ACT_NOW.of(), "success"))
    if for_gms:
        asked = ("targets", "~name", "modifier", "to", "rounds")
        found.append(command("Effect", "fight effect", *asked))
        found += [Button("Step back", STEP_BACK.of(fight.moment))] if fight.round else []
        is_on = autopilot.runs_all(game)
        label = "Take the NPCs back" if is_on else "Let the NPCs play"
        found.append(Button(label, autopilot.SWITCH.of(not is_on), lower=True))
        found.append(Button("End fight", END_FIGHT.of(fight.card), "danger"))
    return found


def _rows(game: Game, fight: Fight, for_gms: bool) -> Iterator[str]:
    things = [each for each in fight.things if for_gms or not each.secret]
    yield from (_thing(fight, each) for each in things if not fight.place_of(each.lapse.before))
    for place in fight.combatants:
        yield from (_thing(fight, each) for each in things if each.lapse.before == place.agent_id)
        yield _row(game, fight, place, for_gms)
    for agent in (game.need(Agent, each) for each in fight.lurkers if for_gms):
        at = board.square_of(game, agent)
        yield f"🕶️ **{agent.codename}** · lies in wait{f' at {at}' if at else ''}, unlisted"


def _thing(fight: Fight, thing: Thing) -> str:
    left = fight.rounds_left(thing.lapse)
    notes = [count(left, "round") if left else "", "secret" if thing.secret else ""]
    return " · ".join([f"⏱️ **{plain(thing.name)}**", *filter(None, notes)])


def _row(game: Game, fight: Fight, place: Combatant, for_gms: bool) -> str:
    agent, tracker = game.need(Agent, place.agent_id), of(game)
    name = f"**{public_name(game, agent)}**"
    if for_gms and agent.hidden:
        name = f"**{agent.codename}** as {public_name(game, agent)}"
    if is_open := for_gms or not agent.is_npc:
        name += f" ({place.initiative})"
    at = board.square_of(game, agent) if for_gms or board.is_seen(game, agent) else None
    is_auto = for_gms and autopilot.plays(game, agent)
    parts = (
        f"{_MARKS[place.turn]} {name}",
        tracker.gm_line(game, agent) if for_gms else tracker.line(game, agent),
        effects.described(game, agent, figures=is_open),
        place.readied and (f"ready: {plain(place.readied)}" if for_gms else "ready"),
        "fleeing" if agent.id in fight.fleeing else "",
        f"at {at}" if at else "",
        f"🤖 {temperaments.name_of(game, agent)}" if is_auto else "",
    )
    return " · ".join(filter(None, parts))
