"""The public registry, each character's own sheet, and asking for dice."""

from bot.rules.clandestine import (
    captives,
    dice,
    duty,
    enhancers,
    guards,
    limits,
    petitions,
    rooms,
)
from bot.rules.clandestine.dice import ForumDice
from bot.rules.clandestine.sheet import Character, sheet_of
from bot.rules.clandestine.tables import ClandestineTables
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice, Option, Question, Reply
from bot.rules.kernel.text import plain


def show(game: Game, visible_rooms: set[int]) -> Notice:
    """Bodyguards, enhancers, purses and contracts are nobody else's business."""
    lines = []
    for agent in game.roster():
        sheet = sheet_of(game, agent.id)
        notes = [sheet.dice, sheet.nature]
        notes += [f"assassin {_licence(sheet)}"] if sheet.assassin else []
        notes += [f"on duty {duty.until(game, agent.id)}"] if sheet.on_duty else []
        lines.append(f"• **{agent.codename}**: {', '.join(notes)}")
    tagged = {room: tag for room, tag in rooms.tags(game).items() if room in visible_rooms}
    fields = [
        (name, " ".join(f"<#{room}>" for room, tag in tagged.items() if tag == wanted))
        for name, wanted in (("Member rooms", "member"), ("Private rooms", "private"))
        if wanted in tagged.values()
    ]
    return Notice("\n".join(lines) or "Nobody has joined yet.", "The registry", fields)


def whole_sheet(game: Game, agent: Agent) -> Notice:
    sheet, tables = sheet_of(game, agent.id), ClandestineTables.of(game)
    kill, subdue = (dice.hits_needed(tables, kind, sheet.forum_dice) for kind in ("aa", "ka"))
    protections = (guards.describe(game, each) for each in guards.involving(game, agent.id))
    fields = [
        ("Forum dice", f"{sheet.dice}, {sheet.nature}"),
        ("Hits to fall", f"{kill} kill, {subdue} subdue"),
        ("Licence", _licence(sheet) if sheet.assassin else "None"),
        ("XP", f"{sheet.xp:,}"),
        ("Gold", f"{sheet.gold:,} gp"),
        ("Enhancers", enhancers.describe(game, sheet)),
        ("Bodyguards", "\n".join(protections)),
        ("Clocks", "\n".join(_clocks(game, agent, sheet))),
    ]
    state = "" if agent.in_play else "Dead." if agent.status == "dead" else "Left the campaign."
    return Notice(state, agent.codename, [field for field in fields if field[1]])


def _licence(sheet: Character) -> str:
    return plain(sheet.registration) + (" (suspended)" if sheet.suspended else "")


def _clocks(game: Game, agent: Agent, sheet: Character) -> list[str]:
    lines = [f"On duty {duty.until(game, agent.id)}"] if sheet.on_duty else []
    if held := captives.holding(game, agent.id):
        lines.append(f"Held by {game.names_of(held.kidnappers)} until {game.when(held.until)}")
    for bar in rooms.bars_on(game, agent.id):
        lines.append(f"Barred from <#{bar.room_id}> until {game.when(bar.until)}")
    for each in limits.running(game):
        until = game.when(each.until)
        if each.assassin == agent.id:
            lines.append(f"No {each.kind.upper()} on {game.name_of(each.target)} until {until}")
        elif each.target == agent.id and not each.assassin:
            lines.append(f"Safe from kidnapping until {until}")
    return lines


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
    return petitions.ask(game, me, "dice", request, _grant_dice.of(me.id, wanted, supernatural))


@button("clandestine.character-form")
def _dice_from_form(game: Game) -> Reply:
    return ask_for_dice(game, game.filled.text("dice"), game.filled.text("nature") != "mortal")


@step("clandestine.grant-dice")
def _grant_dice(game: Game, agent_id: str, wanted: str, supernatural: bool) -> Notice:
    agent, sheet = game.need(Agent, agent_id), sheet_of(game, agent_id)
    petitions.withdraw(game, agent, "dice")
    sheet.dice, sheet.supernatural = wanted, supernatural
    notice = Notice(f"{agent.codename} is now {sheet.dice}, {sheet.nature}.", "Dice approved")
    game.tell(agent, notice)
    game.skip_log()
    return notice
