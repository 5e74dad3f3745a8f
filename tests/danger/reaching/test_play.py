"""`/play` is the only command that anyone needs."""

import re

import pytest

from bot.demo.person import text_of
from bot.rules.danger.ruleset import RULESET
from tests.danger.playing import SIGNATURES, build, card, edit, event, mission, spend

# Each command, and the button of `/play` that does the same.
BUTTONS = {
    "create": "Build your agent",
    "mission": "Brief a mission",
    "insert": "Insert your agent",
    "event": "New event",
    "challenge": "Challenge",
    "pass": "Always pass",
    "bond": "New Bond",
    "bonds": "Bonds",
    "score": "Scoreboard",
    "buy": "Buy 1 Action for 5",
    "card": "Bring the card down",
    "final": "Final event",
    "abort": "Narrate the failure",
    "recap": "Recap",
    "odds": "Odds",
    "overrule settle": "Settle the roll",
    "overrule strike": "Strike the roll out",
    "overrule points": "Set your points",
    "overrule winner": "Name the winner",
}


async def move(person, label, **answers):
    """Press it on a fresh `/play`, and fill in its form."""
    await person.do("play")
    assert f"[{label}]" in await person.all_pages()
    reply = await person.press(label)
    return await person.fill(**answers) if answers else reply


def danger_commands(stage):
    found = stage.bot.tree.get_command("danger").walk_commands()
    return [each for each in found if not hasattr(each, "commands")]


async def test_two_missions_from_play_alone_use_every_command(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    gm, pressed = stage.gm, set()

    async def go(person, label, *dice, **answers):
        pressed.add(label)
        stage.load_dice(*dice)
        return await move(person, label, **answers)

    for player in (heron, kestrel):
        await go(player, "Build your agent", agency="Circus", scores="433", **SIGNATURES)
    await go(gm, "Brief a mission", title="Ice", briefing="Steal the core.", goal="9")
    await go(heron, "Insert your agent", insertion="By air.")
    await go(heron, "New Bond", 3, known=["Kestrel"], type="rival", text="Lisbon.")
    await go(heron, "Keep the dice")
    await go(kestrel, "Challenge", 5, 5, insertion="By sea.", type="lover", text="The balcony.")
    await go(kestrel, "Keep the dice")
    assert "Kestrel: **rival** · 5 points" in await go(kestrel, "Bonds")

    await go(heron, "New event", 6, score=["style"], text="I bow.")
    for _ in range(4):
        await go(heron, "Add a die", 6, pay=["action"])
    await go(heron, "Keep the dice")
    await go(kestrel, "Bring the card down")
    await go(kestrel, "Always pass")
    assert "Action 0/4 · Gadgets 3/3 · Style 3/3 · 5 mission points" in await heron.do("play")
    await go(heron, "Buy 1 Action for 5")
    assert "**Heron: 0**" in await go(kestrel, "Scoreboard")
    assert "37.0%" in await go(kestrel, "Odds", dice="3")

    await go(kestrel, "Ask me again")
    await go(gm, "New event", 6, score=["action"], text="Alarms.")
    assert "Struck out" in await go(gm, "Strike the roll out")
    await go(gm, "Name the winner", agent=["Kestrel"])
    await go(kestrel, "Final event", 2, score=["style"], text="Mine.")
    await go(gm, "Settle the roll")
    assert "Mission complete: Ice" in await go(heron, "Recap")

    await go(gm, "Ready-made mission", title=["The Midnight Express"])
    if not gm.last.modal:
        await gm.press("Continue")
    await gm.fill(goal="5")
    await go(gm, "Set your points", points="5")
    await go(gm, "Narrate the failure", text="The train is empty.")
    assert "Mission aborted: The Midnight Express" in heron.reads(stage.table)
    assert "Mission complete: Ice" in await go(heron, "Earlier mission", mission="1")

    names = {each.qualified_name.removeprefix("danger ") for each in danger_commands(stage)}
    assert names == BUTTONS.keys() and pressed >= {*BUTTONS.values()}


async def test_play_offers_only_what_can_be_done_now(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await edit(stage, "Kestrel", action=0, gadgets=0, style=0)
    assert "Heron: say what happens next\n[New event]" in await heron.do("play")
    assert "\n[New Bond] [Scoreboard]" in await kestrel.do("play")
    await event(stage, heron, 6, keep=False)
    assert "\n[Keep the dice] [Add a die]" in await heron.do("play")
    assert "\n[Bring the card down] [Scoreboard]" in await kestrel.do("play")
    await edit(stage, "Kestrel", style=1)
    await heron.press("Keep the dice")
    assert "[Challenge]" in await kestrel.do("play")
    assert "[Challenge]" not in await stage.gm.do("play")  # it costs a point


async def test_the_gm_makes_and_plays_an_npc_from_play(stage):
    await mission(stage, "Heron")
    gm = stage.gm
    await move(gm, "New NPC", codename="Null")
    await move(gm, "Play Null")
    await gm.press("Build your agent")
    await gm.fill(agency="Zero", scores="334", **SIGNATURES)
    await move(gm, "Play Null")
    await gm.press("New event")
    await gm.fill(insertion="I own the place.", score=["style"], text="Guards!")
    assert "**Null** opens with Style" in card(stage)
    await spend(stage, gm, "Add a die", 6)
    assert "−1 Style, added a 6" in card(stage)
    await move(gm, "Edit a sheet", agent=["Null"], field="style", value="1")
    assert "Style 1/4" in card(stage)


async def test_a_player_who_rejoins_is_shown_their_moves(stage):
    heron, _ = await mission(stage, "Heron", "Kestrel")
    await heron.do("campaign leave")
    await heron.press("Leave")
    await heron.do("campaign join", codename="Heron")
    welcome = await heron.press("I agree")
    assert "Action 4/4" in welcome and "[New event]" in welcome


async def test_gm_commands_say_so_and_the_players_help_names_none(stage):
    await stage.campaign("danger")
    for_gm = {c.qualified_name for c in danger_commands(stage) if c.description.startswith("GM: ")}
    assert for_gm == {f"danger {n}" for n in BUTTONS if re.match("mission|abort|overrule", n)}
    assert RULESET.player_help.startswith("`/play`")
    assert not any(name in RULESET.player_help for name in for_gm)


async def test_with_two_waits_play_shows_both(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    await stage.gm.do("danger mission", briefing="Steal the core.")
    for player in (heron, kestrel):
        await build(player)
    await move(heron, "New Bond", insertion="By air.", target="Q", type="rival", text="Lisbon.")
    await heron.press("Keep the dice")
    shown = await kestrel.do("play")
    assert shown.index("[Pass]") < shown.index("Tell how your agent") < shown.index("[Insert your")


@pytest.mark.parametrize("in_dms", [True, False])
async def test_one_screen_of_play_spends_twice_and_keeps(stage, in_dms):
    heron, _ = await mission(stage, "Heron", "Kestrel")
    heron.room = heron.dms if in_dms else stage.table
    await event(stage, heron, 2, keep=False)
    await heron.do("play")
    screen = heron.last.response.message.id

    def now():
        return next(message for message in heron.messages() if message.id == screen)

    for die in (3, 6):
        stage.load_dice(die)
        await heron.press("Add a die", now())
        await heron.fill()
        assert f"`{die}`" in text_of(now())
    await heron.press("Keep the dice", now())
    assert "Any challenge?" in card(stage) and "[Keep the dice]" not in text_of(now())


async def test_a_pass_on_the_play_screen_is_answered_there(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel")
    await event(stage, heron, 2)
    await kestrel.do("play")
    shown = await kestrel.press("Pass", kestrel.last.response.message)
    assert "Kestrel: nothing waits for you" in shown and "[Pass]" not in shown
    assert "Waiting for the GM." in card(stage)


async def test_mail_and_the_casebook_sit_a_level_down(stage):
    (heron,) = await mission(stage, "Heron")
    first, whole = await heron.do("play"), await heron.all_pages()
    for label in ("[Mail]", "[Casebook]", "[Cells]", "[Handouts]"):
        assert label in whole and label not in first


async def test_the_sheet_sells_a_point_beside_its_score_and_stays_true(stage):
    (heron,) = await mission(stage, "Heron")
    await edit(stage, "Heron", gadgets=2, mission_points=6)
    assert "Gadgets 2/3: “Laser watch”\n[Buy 1 Gadgets for 5]" in await heron.do("sheet")
    shown = await heron.press("Buy 1 Gadgets for 5")
    assert "Gadgets 3/3" in shown and "Mission points: 1" in shown and "[Buy" not in shown
