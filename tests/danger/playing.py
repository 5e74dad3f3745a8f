"""Short ways to play Danger Agents through Discord."""

import discord

from bot.demo.person import text_of

SIGNATURES = {"action": "Kicks doors", "gadgets": "Laser watch", "style": "Never blinks"}


async def build(player, scores="4 3 3", agency="The Circus"):
    await player.do("danger create")
    return await player.fill(agency=agency, scores=scores, **SIGNATURES)


async def mission(stage, *codenames, goal=50):
    """Agents of 4, 3 and 3, briefed and inserted."""
    players = await stage.campaign("danger", *codenames)
    await stage.gm.do("danger mission", title="Ice", briefing="Steal the core.", goal=goal)
    for player in players:
        await build(player)
        await player.do("danger insert", text="By parachute.")
    return players


async def edit(stage, agent, **fields):
    for field, value in fields.items():
        assert "→" in await stage.gm.do("gm set", agent=agent, field=field, value=str(value))


async def event(stage, player, *dice, score="action", text="I act.", keep=True, **options):
    stage.load_dice(*dice)
    await player.do("danger event", score=score, text=text, **options)
    if keep and player is not stage.gm:
        await player.press("Keep the dice")


async def bond(stage, player, target, kind, die):
    stage.load_dice(die)
    await player.do("danger bond", target=target, type=kind, outcome="Our eyes meet.")
    await player.press("Keep the dice")


async def challenge(stage, player, *dice, button="Challenge", keep=True, **answers):
    stage.load_dice(*dice)
    await player.press(button)
    if "type" not in answers:
        answers.setdefault("score", ["action"])
    await player.fill(**{"text": "But no.", **answers})
    if keep and player is not stage.gm:
        await player.press("Keep the dice")


async def spend(stage, player, button, *dice, **answers):
    stage.load_dice(*dice)
    await player.press(button)
    return await player.fill(**answers)


async def let_stand(stage):
    await stage.wait(seconds=61)


def public(stage):
    return [message for message in stage.gm.messages(stage.table) if not message.flags.ephemeral]


def cards(stage):
    """The events and Bonds at the table, without the notes that call people to them."""
    starts = ("Event ", "Bond: ", "The final event")
    found = (message for message in public(stage) if text_of(message).startswith(starts))
    return [message for message in found if "Play waits for you" not in text_of(message)]


def card(stage):
    return text_of(cards(stage)[-1])


def open_cards(stage):
    return sum("[Pass]" in text_of(message) for message in cards(stage))


async def press_on_card(stage, player, label):
    """For a form that outlasts the note: simcord cannot submit one whose message is gone."""
    return await player.press(label, cards(stage)[-1])


def board(stage):
    return [text for text in map(text_of, public(stage)) if text.startswith("Scoreboard")][-1]


def form(person):
    """The open form's entries, by key."""
    entries = (label["component"] for label in person.last.modal["components"])
    return {entry["custom_id"]: entry for entry in entries}


def offered(person, key):
    return [option["value"] for option in form(person)[key]["options"]]


def listed(person, key):
    """A menu's values, by what the person reads."""
    return {option["label"]: option["value"] for option in form(person)[key]["options"]}


async def forget(person):
    await person.do_in(person.dms, "campaign forget")
    assert "erased" in await person.press("Confirm")


async def undo(stage):
    await stage.gm.do("gm undo")
    assert "Undid" in await stage.gm.press("Confirm")


async def thread_for(stage, kind, *players):
    """They move to a new thread of the table."""
    thread = await stage.bot.get_channel(stage.table.id).create_thread(name="cellar", type=kind)
    for player in players:
        await thread.add_user(discord.Object(player.id))
    await stage.wait(seconds=1)
    (room,) = stage.table.threads
    for player in players:
        player.room = room
    return room
