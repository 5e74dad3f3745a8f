"""What a roll does to the sheet and the tension. Heron's Nerve + TECH is d8 + d10 + d4."""

from bot.rules.topsecret.rolls import tasks, tension


def oppose(table, who, target, *dice, **options):
    """The sides of the dice that it threw."""
    table.load_dice(*dice)
    table.act(who, lambda game: tasks.opposed(game, target, "Nerve", "TECH", **options))
    return [each.sides for each in table.last.dice.thrown]


def test_a_blowback_raises_tension_and_impairs_one_roll(table):
    assert table.roll("Heron", 1, 8, 4) == (13, 13)
    assert (table.tension, table.sheet("Heron").impaired) == (14, True)
    assert table.roll("Heron", 8, 3, 6, 4) == (13, 14)
    assert (table.tension, table.sheet("Heron").impaired) == (14, False)
    assert table.roll("Heron", 8, 2, 2, 2) == (14, 14)
    assert table.tension == 13


def test_each_burst_of_a_chain_lowers_the_tension(table):
    table.configure(burst_once=False)
    table.gm(tension.show, 18)
    assert table.roll("Heron", 8, 8, 8, 1, 1, 1) == (27, 18)
    assert table.tension == 15


def test_with_the_track_off_every_task_needs_13(table):
    table.gm(tension.show, 16)
    table.configure(tension=False)
    table.said.clear()
    assert table.roll("Heron", 1, 1, 1) == (3, 13)
    assert "▱" not in table.read()
    table.configure(tension=True)
    assert table.roll("Kestrel", 2, 2, 2) == (6, 16) and "▱" in table.read()


def test_the_gm_can_choose_how_an_npc_resists(table):
    table.configure(npcs_ask=True)
    table.npc("Porter")
    assert oppose(table, "Heron", "Porter") == []
    table.load_dice(2, 2, 2, 1, 3, 1, 1)
    table.press("Porter", "Defend with Fortune")
    assert "6 against 5" in table.logged() and table.sheet("Porter").fortune == 0
