"""The parts of `/gm` that prepare a story and cast it: its file, NPCs and substitutes."""

from dataclasses import replace
from functools import partial

import discord

from bot.engine import sent
from bot.engine.directory import Listing
from bot.history import story_file
from bot.post import members
from bot.rules.features.gm import story, substitutes
from bot.rules.features.mail import speech
from bot.rules.features.people import joining, notes, roster
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice, Reply
from cogs import files
from cogs.kit import typed
from cogs.kit.acting import Interaction, act, cause_of, slowly
from cogs.kit.play import in_its_campaign
from cogs.speech import attached_portrait


async def save_or_load(interaction: Interaction, listing: Listing) -> Reply:
    await act(interaction, Game.require_gm, listing)
    for upload in (await typed.filled(interaction)).files:
        found = await slowly(partial(story_file.unpack, upload.data or b""))
        clean = await slowly(partial(story_file.cleaned_files, found))
        return await act(interaction, partial(story_file.load, found=found, files=clean), listing)
    values, digests = story_file.values_of(await act(interaction, story.save, listing))
    read = partial(interaction.client.engine.read_file, listing.id)
    attached: dict[str, bytes] = {}
    for digest in digests:
        if sum(map(len, attached.values())) <= story_file.LARGEST:  # past that it is refused
            attached[digest] = await read(File("", digest))
    data = await slowly(partial(story_file.pack, values, attached))
    lines = await act(interaction, story.left_out, listing)
    return Notice(
        "Your handouts, NPCs, timed news and prepared play, with nothing of the players. "
        "Any GM can load it by attaching it to `/gm story`.",
        "The story",
        [("Left out, since it is for this campaign's people", "\n".join(lines))] if lines else [],
        files=[File.of(files.file_name(listing, "story.json"), data)],
    )


async def create_npc(
    interaction: Interaction, codename: str, hidden: bool, role: str, note: str, listing: Listing
) -> Reply:
    await act(interaction, lambda game: game.require_gm("create an NPC"), listing)
    portrait = await attached_portrait(interaction)

    def create(game: Game) -> Notice:
        reply = roster.create_npc(game, codename, hidden, role)
        npc = game.find_agent(codename)
        if note:
            notes.add(game, npc, game.sign(note))
        if portrait:
            speech.set_portrait(game, npc, portrait)
        return reply

    return await act(interaction, create, listing)


async def offer_agent(
    interaction: Interaction, codename: str, person: discord.User, listing: Listing
) -> Reply:
    await act(interaction, lambda game: game.require_gm("bring in a substitute"), listing)
    member = await members.find(interaction.client, listing.guild_id, person.id)
    if member is None or member.bot:
        raise Refusal("A substitute must be a person in the campaign's server.")
    return await act(interaction, lambda g: substitutes.offer(g, codename, person.id), listing)


@in_its_campaign(joining.TAKE_OVER)
async def _take_over(interaction: Interaction, listing: Listing, agent_id: str) -> Reply:
    bot, user_id = interaction.client, interaction.user.id
    guest = bool(await members.find(bot, listing.guild_id, user_id))
    agent = await act(
        interaction, lambda g: substitutes.offered(g, agent_id).model_copy(), listing, guest=guest
    )
    cause = replace(cause_of(interaction), guest=guest)
    take_over = partial(substitutes.take_over, agent_id=agent_id)
    async with bot.engine.alone(listing.id):
        history = await sent.bequeathing(bot.database, listing.id, agent, user_id)
        return await bot.engine.act(listing.id, cause, take_over, history)
