"""`/play` in Crosses."""

import pytest

from bot.client import create_bot
from bot.post.render import LONGEST_ID, Address
from bot.rules.crosses.agents import builder
from bot.rules.crosses.cases import beginning
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.missions import offers
from bot.rules.features.waiting import play_screen
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.moves import FREE, RUN
from bot.rules.kernel.notices import Button, Notice
from tests.crosses.playing import gm_set

# Commands whose screen or form is a button of its own.
SAME_AS = {
    "spy create": "Build my agent",
    "spy answer": "Answer",
    "spy shop": "Shop",
    "handler starter": "Story guide",
    "spy mission": "Work",
    "spy ledger": "Money",
    "spy orders": "Standing orders",
}
SCREENS = ("Attack", "Work", "Money", "Training", "Rulings", "NPCs", "People")


def reachable(table, who):
    found = list(table.act(who, play_screen.show).controls)
    for screen in [each for each in found if each.label in SCREENS]:
        found += table.act(who, screen.call.run).controls
    return found


def labels(table, who):
    return [each.label for each in reachable(table, who)]


def equip_for_everything(table):
    for field in ("computer", "wire_tap", "xp", "over_cautious"):
        gm_set(table, "Heron", field, "1")
    gm_set(table, "Heron", "mafia_connection", "yes")
    table.act(GM, beginning.load_starter)
    table.act(GM, lambda game: tally.adjust(game, "Owl", "Heron", 6))
    table.act(GM, lambda game: offers.assign(game, "Heron", "Who?", "$1"))
    table.press("Heron", "Accept")


async def test_every_command_can_be_reached_with_all_that_it_needs(table, tmp_path):
    bot = create_bot(tmp_path / "unused.db", games="crosses")
    await bot.add_cogs()
    commands = {each.qualified_name: each for each in bot.tree.walk_commands()}
    controls = reachable(table, GM)
    equip_for_everything(table)
    table.join("Wren")
    controls += [each for who in ("Heron", "Wren", GM) for each in reachable(table, who)]
    assert "More" not in [each.label for each in controls]
    reached = {name for name, label in SAME_AS.items() if label in [c.label for c in controls]}
    for call in (each.call for each in controls if each.call.name == RUN.name):
        name, options = call.args
        given = {each.partition("=")[0].lstrip(FREE) for each in options.split(",") if each}
        takes = {each.display_name: each.required for each in commands[name].parameters}
        assert {key for key, required in takes.items() if required} <= given <= set(takes), name
        assert len(str(Address("x" * 8, "x" * 8, call))) + len(".filled") <= LONGEST_ID
        reached.add(name)
    own = {name for name in commands if name.startswith(("spy ", "handler "))}
    assert own - reached == set()
    for name in own:
        assert commands[name].description.startswith("GM: ") == name.startswith("handler"), name


def test_moves_fit_the_moment(table):
    def own_moves(who):
        return [each.label for each in table.act(who, play_screen.show).controls]

    table.join("Wren")
    assert own_moves("Wren")[0] == "Build my agent"
    table.act("Wren", lambda game: builder.create(game, "French", "thief", 0, 0, 0, 0))
    assert own_moves("Wren")[0] == "Finish my agent"
    assert {"A new case", "Load the starter campaign"} <= set(labels(table, GM)[:4])
    earned = {"Search", "Use an item", "Training", "Kill with 9", "Hack with 0", "Send the Mafia"}
    assert not earned & set(labels(table, "Heron"))
    equip_for_everything(table)
    assert earned <= set(labels(table, "Heron"))
    assert own_moves("Heron")[:3] == ["Answer", "Pay an expense", "Attack"]
    assert "Load the starter campaign" not in labels(table, GM)


@pytest.mark.parametrize("screen", ["Rulings", "NPCs"])
def test_the_gms_screens_are_closed_to_players(table, screen):
    (button,) = (each for each in reachable(table, GM) if each.label == screen)
    assert isinstance(button, Button) and isinstance(table.act(GM, button.call.run), Notice)
    with pytest.raises(Refusal, match="GM"):
        table.act("Heron", button.call.run)


async def move(person, *labels, **answers):
    """From `/play`, through these buttons, to a form if there are answers."""
    reply = await person.do("play")
    for label in labels:
        reply = await person.press(label)
    return await person.fill(**answers) if answers else reply


async def test_a_whole_game_from_play(stage):
    heron, owl = await stage.campaign("crosses", "Heron", "Owl")
    gm = stage.gm
    await move(gm, "Load the starter campaign")
    for player, job in ((heron, "assassin"), (owl, "hacker")):
        await move(player, "Build my agent", government=["British"], profession=[job])
        await player.press("Pairs", player.last.response.message)
        await player.fill(**{pair: ["0"] for pair in ("combat", "mind", "hack", "theft")})
        await move(player, "Finish my agent", "Submit")
        await move(gm, "Open the desk", "Approve")
        await move(gm, "Open the desk", "Deal a briefing and a mission")
        await move(player, "Accept")
    assert "Joren Tael" in await move(owl, "Search", query="Petrel")
    await move(owl, "Work", "Steal a mission", agent=["Heron"], answer="Joren Tael")
    await stage.wait(minutes=31)
    assert "0 XP · no mission" in await move(heron)
    await move(gm, "Open the desk", "No work for now")

    await move(gm, "NPCs", "New NPC", codename="Viper")
    await move(gm, "NPCs")
    (menu,) = gm.last.response.message.components[0].children
    (viper,) = (each.value for each in menu.options if each.label == "Viper")
    await gm.choose("Play an NPC", viper)
    assert "[Rebuild]" in await gm.all_pages()
    await gm.press("Mail")
    await gm.fill(to=["Heron"], text="It was Owl.")
    assert "Mail from Viper" in heron.news()

    await move(heron, "Report a cross", offender=["Owl"], level="5")
    await move(gm, "Open the desk", "Approve")
    assert "you may strike Owl" in await move(heron)
    await move(heron, "Attack", "Kill with 9", target=["Owl"])
    await move(owl, "0")  # 9 + Assassin 3
    assert "[Start over]" in await move(owl)
    assert "Owl is dead" in heron.news()
    await move(gm, "End the campaign", "Confirm")
    assert "[Dossier]" in await move(heron)
    seen_by_all = stage.person("bystander").reads()
    assert "Night Ferry" in seen_by_all
    assert not any(name in seen_by_all for name in ("Heron", "Owl", "Viper"))
