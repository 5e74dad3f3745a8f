"""Asking the Minister about one character, as for dice. Of each sort, one request is open."""

from typing import Annotated

from bot.api import Agent, Arg, Call, Game, Notice, Prompt, Reply, approvals, move, step
from bot.rules.clandestine.rolls.dice import ForumDice
from bot.rules.clandestine.sheet import Character, sheet_of

SORTS = DICE, LICENCE, RESURRECTION, OFFENCE = "dice", "a licence", "resurrection", "offence"
Dice = Annotated[ForumDice, Arg(100, read=lambda _, typed: ForumDice.read(typed))]


def ask(game: Game, agent: Agent, sort: str, notice: Notice, grant: Call) -> Notice:
    """Asking for the same again changes nothing."""
    earlier = approvals.pending(game, agent, sort)
    if earlier is None or earlier.choices[0].call != grant:
        reject = _reject.of(agent.id, sort)
        approvals.ask(game, agent, notice, approve=grant, reject=reject, role=sort)
    game.can_flood = True
    return Notice("Your request is with the Minister. I will DM you the answer.")


def withdraw(game: Game, agent: Agent, *sorts: str) -> None:
    for sort in sorts:
        approvals.withdraw(game, agent, sort, "No longer open.")


def withdraw_granted(game: Game) -> None:
    """After `/gm set`, which can give what was asked for."""
    for request in game.all(Prompt, lambda each: each.role in (LICENCE, RESURRECTION)):
        agent = game.need(Agent, request.asker)
        if agent.in_play if request.role == RESURRECTION else sheet_of(game, agent.id).licensed:
            withdraw(game, agent, request.role)


def answer(game: Game, agent: Agent, verdict: Notice) -> Notice:
    game.tell(agent, verdict)
    game.skip_log()
    return verdict


@step("clandestine.reject-petition")
def _reject(game: Game, agent_id: str, sort: str) -> Notice:
    text = f"The Minister has refused your request for {sort}."
    answer(game, game.need(Agent, agent_id), Notice(text, "Request refused"))
    return Notice("Refused.")


@move(
    "aa character",
    by="agent",
    label="Ask for dice",
    rank=20,
    asks=("dice", "supernatural"),
    shows=lambda game: vars(sheet_of(game, game.me.id)),
    call="clandestine.character",
)
def ask_for_dice(game: Game, dice: Dice | None = None, supernatural: bool | None = None) -> Reply:
    """Ask the Minister for your forum dice

    dice (Your forum dice): From 1d20 to 5d100
    supernatural: Whether you are more than mortal
    """
    if dice is None and supernatural is None:
        return ask_for_dice.of().run(game)
    me, sheet = game.me, sheet_of(game, game.me.id)
    supernatural = sheet.supernatural if supernatural is None else supernatural
    wanted = Character(dice=str(dice or sheet.dice), supernatural=supernatural)
    grant = _grant_dice.of(me.id, wanted.dice, supernatural)
    if game.is_gm:
        return grant.run(game)
    text = f"From {sheet.figures}, to **{wanted.figures}**."
    return ask(game, me, DICE, Notice(text, f"{me.codename} asks for dice"), grant)


@step("clandestine.grant-dice")
def _grant_dice(game: Game, agent_id: str, wanted: str, supernatural: bool) -> Notice:
    agent, sheet = game.need(Agent, agent_id), sheet_of(game, agent_id)
    withdraw(game, agent, DICE)
    sheet.dice, sheet.supernatural = wanted, supernatural
    return answer(game, agent, Notice(f"{agent.codename} is now {sheet.figures}.", "Dice approved"))
