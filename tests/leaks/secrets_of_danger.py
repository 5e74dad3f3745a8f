"""Danger Agents is played in the open, but for what is narrated in a private room."""

from tests.leaks.deeds import BACKROOM, CELLAR
from tests.leaks.secret import secret, use

RETOLD = (use("danger recap", by="c"), use("danger abort"), use("campaign dossier", by="c"))


@secret("danger", knowers="ab", players=3, room=BACKROOM, focus=RETOLD)
async def an_event_in_a_private_thread(cast, side):
    text = ("I pour the poison.", "I pour the brandy.")[side]
    await cast.a.do_in(BACKROOM, "danger event", score="action", text=text)
    await cast.gm.do("danger overrule settle")


@secret("danger", knowers="ab", players=3, room=CELLAR, focus=RETOLD)
async def an_open_event_in_a_private_channel(cast, side):
    text = ("I pour the poison.", "I pour the brandy.")[side]
    cast.load_dice(6)
    await cast.a.do_in(CELLAR, "danger event", score="action", text=text, keep=True)
    await cast.b.press("Pass")  # the outsider is left alone to answer


@secret("danger", knowers="ab", players=3, room=BACKROOM, focus=RETOLD)
async def what_the_bot_challenges_in_a_private_thread(cast, side):
    """Its twist, and whether it makes one, tell nothing of the narration."""
    await cast.rule(lambda game: setattr(game.campaign, "run_by_bot", True))
    text = ("I pour the poison.", "I pour the brandy.")[side]
    cast.load_dice(2, 1)
    await cast.a.do_in(BACKROOM, "danger event", score="action", text=text, keep=True)
    for player in (cast.b, cast.c):
        await player.press("Pass")
    await cast.rule(lambda game: setattr(game.campaign, "run_by_bot", False))
