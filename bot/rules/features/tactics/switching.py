"""`/fight auto`: handing NPCs to the bot, and taking them back."""

from typing import Annotated

from bot.rules.features.fights import autopilot, cards, combatants, temperaments
from bot.rules.features.fights.autopilot import Autopilot
from bot.rules.features.fights.fight import current, of
from bot.rules.features.tactics import tactician
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import series

_Temperament = Annotated[
    str,
    Arg(
        read=lambda _, typed: pick(typed, temperaments.known(), "temperament"),
        suggest=lambda _: [(f"{k}: {v.about}", k) for k, v in temperaments.known().items()],
    ),
]


@move("fight auto", by="gm", needs=tactician.needed)
def auto(
    game: Game,
    npcs: combatants.Several | None = None,
    on: bool = True,
    temperament: _Temperament = "",
) -> Notice:
    """Have the NPCs play by themselves, in fights, chases and hacks

    npcs: An NPC or a group; all of them if you leave it out
    on: False takes them back
    temperament: How they fight, such as guard, sniper or boss
    """
    named = [agent for agent in npcs or () if agent.is_npc]
    if npcs and not named:
        raise Refusal("Players play their own agents. Name an NPC or a group.")
    if temperament and not named:
        raise Refusal("Name who gets that temperament, in `npcs`.")
    for npc in named:
        temperaments.give(game, npc, temperament)
    if named:
        chosen, ids = game.one(Autopilot), [npc.id for npc in named]
        chosen.but = [e for e in chosen.but if e not in ids] + (
            ids if on != chosen.everyone else []
        )
    else:
        chosen = game.one(Autopilot)
        chosen.everyone, chosen.but = on, []
    _hand_over(game)
    who = series(f"{e.codename} ({temperaments.name_of(game, e)})" for e in named) or "the NPCs"
    if not on:
        return Notice(f"You play {who} again.")
    return Notice(
        f"I play {who} from now on, and the GM channel says why they do each thing. "
        "`/gm undo` takes a turn back, and `/fight auto on:False` takes them back."
    )


@button(autopilot.SWITCH)
def _switch(game: Game, on: bool) -> Notice:
    auto.admit(game)
    chosen = game.one(Autopilot)
    if chosen.everyone == on and not chosen.but:
        raise Refusal("I already play the NPCs." if on else "You already play the NPCs.")
    return auto(game, on=on)


def _hand_over(game: Game) -> None:
    """What waited for those whom the bot now plays takes its default, and their turn is played."""

    def is_theirs(prompt: Prompt) -> bool:
        npcs = (game.peek_at(Agent, each) for each in prompt.who)
        is_theirs_alone = all(npc and autopilot.plays(game, npc) for npc in npcs)
        return is_theirs_alone and tactician.of(game).concerns(prompt)

    for prompt in game.all(Prompt, is_theirs):
        prompts.expire(game, prompt.id)
    timers.cancel(game, autopilot.TIMER)
    if fight := current(game):
        if autopilot.runs_all(game):
            prompts.close_about(game, fight, "The bot will see to it.", cards.OFFER_TO_END)
        if not (fight.turn_open or prompts.about(game, fight)):
            of(game).carry_on(game)
        of(game).redraw(game, public=False)
