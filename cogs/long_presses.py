"""What a long press on a message offers: Reply, Note, and whatever a game adds."""

from collections.abc import Collection
from functools import partial

import discord
from discord import app_commands

from bot.engine import sent
from bot.engine.destinations import Destination
from bot.engine.pages import flattened
from bot.post.render import Address
from bot.rules.features.casebook import entries
from bot.rules.features.mail import cells, writing
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import written
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.text import quote, shorten
from cogs import checkup, controls, relay
from cogs.kit import finding, typed
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer, ready, refused
from cogs.kit.base import Cog
from cogs.kit.play import in_campaign, run_rule


class LongPresses(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Note", callback=_note))
        self.bot.tree.add_command(_for_button("Reply", (cells.WRITE.name, writing.reply.name)))

    def add_game(self, rules: Ruleset) -> None:
        for name, call in rules.long_presses.items():
            self.bot.tree.add_command(_for_button(name, [call]), override=True)


def _for_button(name: str, calls: Collection[str]) -> app_commands.ContextMenu:
    """It presses that button of the message, so it can do nothing that the button cannot."""

    async def press(interaction: Interaction, message: discord.Message) -> None:
        interaction.extras[typed.TARGET] = message
        is_ours = message.author == interaction.client.user
        found = (Address.parse(each.custom_id) for each in typed.controls(interaction) if is_ours)
        fitting = [each for each in found if each and each.call.name in calls]
        if not fitting and (report := checkup.after_long_press(interaction.user.id)):
            await answer(interaction, ready(report))
        elif not fitting:
            problem = f"**{name}** works on a mail that has that button, and this has none."
            await answer(interaction, refused(Refusal(problem)))
        elif message.embeds[1:]:
            await answer(interaction, refused(Refusal("That holds several. Use its buttons.")))
        else:
            await controls.press(interaction, fitting[0])

    return app_commands.ContextMenu(name=name, callback=press)


async def _note(interaction: Interaction, message: discord.Message) -> None:
    """A letter of the campaign is kept as it was stored, so that its words keep their authors."""
    bot = interaction.client
    interaction.extras[typed.TARGET] = message
    place = Destination.channel(message.channel.id)
    place = place if interaction.guild_id else Destination.user(interaction.user.id)
    letters = [e for e in await sent.in_message(bot.database, place, message.id) if e.tells][-1:]
    own = [
        e
        for e in bot.directory.of_user(interaction.user.id)
        if letters and e.id == letters[0].campaign_id
    ]

    def keep(game: Game) -> Notice:
        if own:
            game.turn_to([letters[0].reader])
            return entries.keep(game, flattened(letters[0].notice), letters[0].notice.title)
        words = written(_words_of(message), "A note")
        return entries.keep(
            game, f"{quote(game.confide(shorten(words, entries.LONGEST_NOTE)))}\n{message.jump_url}"
        )

    among = (lambda _: own) if own else finding.candidates
    await in_campaign(interaction, partial(run_rule, interaction, keep), among=among)


def _words_of(message: discord.Message) -> str:
    shown = (text for embed in message.embeds for text in relay.texts_in(embed))
    return "\n".join(filter(None, (message.content, *shown)))
