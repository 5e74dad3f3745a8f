"""What a card shows after one undo on top of another."""

from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice, expire


async def test_a_second_undo_takes_back_what_the_first_one_drew(stage):
    await stage.campaign("danger", "Heron")
    (campaign,) = stage.bot.directory

    def ask(game):
        question = Notice("Which way?", card="shared")
        prompts.ask(
            game, [GM], question, [Choice("Left", expire.of(""))], channel_id=stage.table.id
        )

    for rule in (lambda game: game.announce(Notice("A fork.", card="shared")), ask):
        with stage.env.time_context():
            await stage.bot.engine.act(campaign.id, Cause("Ruled", user_id=stage.gm.id), rule)
        await stage.restart()  # simcord waits only for deliveries that it saw begin
    await stage.gm.press("Left")
    for reads, not_there in (("Which way?", "A fork."), ("A fork.", "[Left]")):
        await stage.gm.do("gm undo")
        await stage.gm.press("Confirm")
        assert reads in stage.gm.reads(stage.table)
        assert not_there not in stage.gm.reads(stage.table)
