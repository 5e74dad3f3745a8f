"""Blocks, reports, and who has asked for a pause."""

from bot.rules.kernel.campaign import Agent
from bot.rules.registry import RULESETS
from tests.leaks.deeds import GM
from tests.leaks.secret import Reveal, secret, use
from tests.leaks.secrets_of_all import LOOKS
from tests.leaks.troupe import NEWCOMER

WRITES = (
    use("mail", to="{a}", by="b"),
    use("cell create", members="{a}", by="b"),
    use("cell list", by="b"),
    use("casebook", by="b"),
    *LOOKS,
)
ANSWERED = Reveal("whoever got the invitation says yes", shows="(?s)New in ")


@secret(*RULESETS, knowers="a", reveals=(ANSWERED,), focus=WRITES)
async def a_block(cast, side):
    if side == 0:
        await cast.a.do("safety block", agent=cast.b.name)
    await cast.b.do("mail", to=cast.a.name, text="You again.")


@secret(*RULESETS, knowers="a", focus=WRITES)
async def a_report(cast, side):
    await cast.b.do("mail", to=cast.a.name, text="You again.")
    if side == 0:
        await cast.a.press("Report abuse")
        await cast.a.fill(text="Rude.")
        await cast.a.do("safety report", text="Unfair.", agent="GM")


@secret("crosses", "danger", knowers="ac", players=3, focus=LOOKS)
async def who_asked_for_a_pause(cast, side):
    await (cast.a, cast.c)[side].do("safety pause")


@secret("crosses", focus=(use("safety unblock", agent="Rook", by="a"), *LOOKS))
async def whether_a_blocked_codename_is_an_npc(cast, side):
    """Rook is the GM's, or a newcomer's until the deeds are done."""

    def hand_to(user_id):
        def hand(game):
            rook = game.first(Agent, lambda agent: agent.codename == "Rook")
            rook.user_id, rook.consented_at = user_id, game.real_now

        return cast.rule(hand)

    await cast.gm.do("gm npc", codename="Rook")
    await hand_to((None, NEWCOMER)[side])
    writer = cast.actor((GM, NEWCOMER)[side])
    await writer.do("mail", to=cast.a.name, text="Before.", acting_as="Rook")
    await cast.a.press("Report abuse")
    await cast.a.fill(text="Rude.")
    await cast.a.press("Block Rook")
    await writer.do("mail", to=cast.a.name, text="After.", acting_as="Rook")
    await cast.gm.do("mail", to=cast.a.name, text="From the GM.")
    await cast.a.do("safety report", text="Still rude.", agent="Rook")
    await cast.a.do("casebook")
    await hand_to(None)
