"""Danger Agents is played in the open, but for what is narrated in a private thread."""

from tests.leaks.deeds import BACKROOM
from tests.leaks.secret import secret, use

RETOLD = (use("danger recap", by="c"), use("danger abort"), use("campaign dossier", by="c"))


@secret("danger", knowers="ab", players=3, room=BACKROOM, focus=RETOLD)
async def an_event_in_a_private_thread(cast, side):
    text = ("I pour the poison.", "I pour the brandy.")[side]
    await cast.a.do_in(BACKROOM, "danger event", score="action", text=text)
    await cast.gm.do("danger overrule settle")
