"""Where the bot is the GM: its own events, what it does in a silence, and how it ends the game."""

from datetime import timedelta

from bot.api import GM, Game, Notice, Pace, Refusal, command, computer, move, on, pace, step
from bot.api import timers, without_gm
from bot.rules.danger import buttons, deck, opening, overrule
from bot.rules.danger.models import Chain, Link, Mission, MissionEnded, Reviewed
from bot.rules.danger.sheet import built_agents, in_play

_KEY = "danger-director"
_FEWEST_BETWEEN = 2  # of the agents' events, between two of the bot's
_SILENCE: dict[Pace, timedelta] = {"live": timedelta(minutes=10), "post": timedelta(days=2)}


def _silence(game: Game) -> timedelta:
    return _SILENCE[pace.chosen(game) or "live"]


def _agents_in(game: Game) -> list[str]:
    return [agent.codename for agent, sheet in built_agents(game, living=True) if sheet.insertion]


@on(Reviewed)
def _plan(game: Game, _: Reviewed) -> None:
    """It takes a turn after each round of events. In a silence it moves once, and then waits."""
    mission = game.one(Mission)
    if not game.campaign.run_by_bot or mission.over:
        return
    timers.cancel(game, _KEY)
    if game.first(Chain):
        return
    since = mission.events - mission.gm_event
    if mission.phase == "active" and since >= max(len(_agents_in(game)), _FEWEST_BETWEEN):
        computer.later(game, _act.of(), _KEY)
    elif not game.campaign.solo and (since or mission.phase == "overdrive" or not mission.events):
        computer.later(game, _act.of(), _KEY, _silence(game))


@step("danger.direct")
def _act(game: Game) -> None:
    mission = game.one(Mission)
    if not game.campaign.run_by_bot or game.first(Chain):
        return
    if mission.over:
        without_gm.finish(game)
    elif mission.phase == "active":
        _open(game)
    elif mission.winner != GM and in_play(game, mission.winner):
        late = f"{game.name_of(mission.winner)} has gone quiet, so I tell the final event."
        game.announce(Notice(late))
        text = deck.ending(game, success=True)
        opening.start(game, Link(who=mission.winner, text=text, score="style"), final=True)
    else:  # no successor came
        _abort(game)


def _open(game: Game) -> None:
    if agents := _agents_in(game):
        score, text = deck.twist(game, game.dice.choice(agents))
        opening.start(game, Link(who=GM, text=text, score=score))


def _check_may_ask(game: Game) -> None:
    if not game.campaign.run_by_bot:
        raise Refusal("This campaign has a GM, who opens their own events.")
    if opening.check_may_open(game).phase != "active":
        raise Refusal("The mission has its winner, and waits for its ending.")
    if not _agents_in(game):
        raise Refusal("Go in first, with `/danger insert`.")


@move(buttons.TROUBLE.call, by="agent", needs=_check_may_ask, label=buttons.TROUBLE.label, rank=23)
def ask_for_trouble(game: Game) -> None:
    """Have the bot open an event, which you may challenge"""
    _open(game)


@step(buttons.BOT_ABORTS)
def _abort(game: Game) -> None:
    overrule.fail(game, deck.ending(game, success=False))


@on(MissionEnded)
def _wind_up(game: Game, _: MissionEnded) -> None:
    """A table may want another mission, with the Bonds that it has made."""
    if game.campaign.solo:
        without_gm.finish(game)
    elif game.campaign.run_by_bot:
        computer.later(game, _act.of(), _KEY, _silence(game))
        text = (
            "Whoever made this campaign can deal another mission, and Bonds carry over. "
            f"Otherwise I end it and post the debrief {game.when(game.now + _silence(game))}."
        )
        end = command("End the campaign", "campaign end")
        game.announce(Notice(text, "One more?", controls=[buttons.DEAL, end]))
