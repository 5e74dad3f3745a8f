"""Asking the Minister for forum dice and a nature."""

from bot.api import Agent, Form, Game, Notice, Option, Question, Reply, button, pick, step, tidy
from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.rolls.dice import ForumDice
from bot.rules.clandestine.sheet import sheet_of


@button("clandestine.character")
def ask_for_dice(game: Game, typed: str | None = None, supernatural: bool | None = None) -> Reply:
    me, sheet = game.me, sheet_of(game, game.me.id)
    if typed is None and supernatural is None:
        natures = ("mortal", "supernatural")
        options = [Option(each, each.capitalize(), chosen=each == sheet.nature) for each in natures]
        questions = [
            Question("dice", "Your forum dice", "From 1d20 to 5d100", sheet.dice, limit=20),
            Question("nature", "Your nature", options=options),
        ]
        return Form("Your character", questions, _dice_from_form.of())
    wanted = str(ForumDice.read(typed or sheet.dice))
    supernatural = sheet.supernatural if supernatural is None else supernatural
    if game.is_gm:
        return _grant_dice(game, me.id, wanted, supernatural)
    request = Notice(
        f"From {sheet.dice}, {sheet.nature}, to **{wanted}, "
        f"{'supernatural' if supernatural else 'mortal'}**.",
        title=f"{me.codename} asks for dice",
    )
    return requests.ask(game, me, "dice", request, _grant_dice.of(me.id, wanted, supernatural))


@button("clandestine.character-form")
def _dice_from_form(game: Game) -> Reply:
    return ask_for_dice(game, game.filled.text("dice"), game.filled.text("nature") != "mortal")


@step("clandestine.grant-dice")
def _grant_dice(game: Game, agent_id: str, wanted: str, supernatural: bool) -> Notice:
    agent, sheet = game.need(Agent, agent_id), sheet_of(game, agent_id)
    requests.withdraw(game, agent, "dice")
    sheet.dice, sheet.supernatural = wanted, supernatural
    notice = Notice(f"{agent.codename} is now {sheet.dice}, {sheet.nature}.", "Dice approved")
    game.tell(agent, notice)
    game.skip_log()
    return notice


def ready_npc(game: Game, npc: Agent, role: str) -> str:
    """`role` is such as "supernatural assassin 2d50"."""
    sheet = sheet_of(game, npc.id)
    for word in tidy(role).replace(",", " ").split():
        if dice := ForumDice.parse(word):
            sheet.dice = str(dice)
        elif (trait := pick(word, ("mortal", "supernatural", "assassin"), "role")) != "mortal":
            setattr(sheet, trait, True)
    if sheet.assassin:
        justice.announce_licence(game, sheet)
    return f"{sheet.dice}, {sheet.nature}{', a licensed assassin' if sheet.assassin else ''}."
