"""`/campaign debrief`: the GM reads it, leaves things out, and publishes it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from bot.app import Spymaster
from bot.engine import audiences
from bot.engine.directory import Listing
from bot.history import declassifying, jobs, papers, search, steps
from bot.history.declassifying import Censor
from bot.history.jobs import Progress
from bot.history.timeline import Dossier
from bot.pictures import ties
from bot.rules.features.gm import debrief
from bot.rules.features.gm.debrief import Debrief
from bot.rules.features.handouts.models import Handout
from bot.rules.kernel import shown
from bot.rules.kernel.campaign import Agent, Room
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Button, File, Form, Notice, Question, Reply
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.text import plain
from bot.store.scratch import Spool
from cogs import files
from cogs.kit import long_work, typed
from cogs.kit.acting import Interaction, act, cause_of
from cogs.kit.play import in_its_campaign

LONG = 2000  # journal entries. A longer campaign is not drawn until the GM asks.


async def preview(interaction: Interaction, listing: Listing, draft: bool | None = None) -> Notice:
    def look(game: Game) -> tuple[str, int, int]:
        chosen = debrief.choices(game)
        return debrief.as_typed(game, chosen.left_out), chosen.editions, game.number

    left_out, editions, length = await act(interaction, look, listing)
    go = shown.bind(_publish.of(editions), Notice(left_out))
    controls = [Button("Edit", _edit.of()), Button("Publish", go, "danger")]
    notice = Notice(
        "**Edit** leaves entries out, and marks mail as lies.",
        "The debrief",
        [("Left out", plain(left_out) or "nothing")],
        controls,
    )
    if not (length <= LONG if draft is None else draft):
        return replace(notice, controls=[Button("Draw a draft", _draft.of(), "primary"), *controls])
    async with long_work.reading(interaction, listing, "/campaign debrief") as progress:
        bound = await _compile(interaction.client, listing, progress)
    lead = "Only you see this draft. Each entry has a reference beside its date."
    return files.with_files(
        replace(notice, text=f"{lead} {notice.text}"), listing, "debrief", bound
    )


@in_its_campaign("debrief.draft")
async def _draft(interaction: Interaction, listing: Listing) -> Reply:
    return await preview(interaction, listing, draft=True)


@in_its_campaign("debrief.edit")
async def _edit(interaction: Interaction, listing: Listing) -> Reply:
    def form(game: Game) -> Form:
        chosen = debrief.choices(game)
        asked = (
            (
                "left_out",
                "Leave out",
                "References, codenames or topics, with commas",
                chosen.left_out,
            ),
            ("lies", "Mark as lies", "The references of mail that was untrue", chosen.lies),
        )
        questions = [
            Question(key, label, hint, debrief.as_typed(game, marks), required=False, long=True)
            for key, label, hint, marks in asked
        ]
        return Form("Edit the debrief", questions, _save.of())

    return await act(interaction, form, listing)


@in_its_campaign("debrief.save")
async def _save(interaction: Interaction, listing: Listing) -> Reply:
    await act(interaction, debrief.choices, listing)
    answers = typed.texts(interaction)
    words = [fold(word) for text in answers.values() for word in re.findall(r"\w+", text)]
    references = await steps.known_references(interaction.client.database, listing.id, words)
    known = {*references, *map(fold, search.topics(listing.rules))}

    def save(game: Game) -> None:
        chosen = debrief.choices(game)
        chosen.left_out = debrief.read_marks(game, answers["left_out"], known)
        chosen.lies = debrief.read_marks(game, answers["lies"], references)
        game.skip_log()

    await act(interaction, save, listing, topic="final")
    return replace(await preview(interaction, listing), in_place=True)


@in_its_campaign("debrief.publish")
async def _publish(interaction: Interaction, listing: Listing, editions: int = 0) -> Reply:
    def check(game: Game) -> None:
        left_out = debrief.as_typed(game, debrief.choices(game).left_out)
        debrief.check_unpublished(game, editions)
        again = [Button("Draw a draft", _draft.of(), "primary")]
        screen = Notice(fields=[("Left out", plain(left_out) or "nothing")], controls=again)
        shown.check(game, screen, Notice(left_out))

    await act(interaction, debrief.choices, listing)
    async with long_work.reading(interaction, listing, "/campaign debrief") as progress:
        # Only now, since a second press has waited for the first.
        await act(interaction, check, listing)
        await publish(interaction.client, listing, progress, cause_of(interaction))
    return Notice("The debrief is on its way to the table.", in_place=True)


async def publish(bot: Spymaster, listing: Listing, progress: Progress, cause: Cause) -> None:
    def post(page: File, number: int, game: Game) -> None:
        game.allow("ended")
        game.one(Debrief).editions += number == len(bound)
        text = "Download this and open it in a browser to see what really happened."
        part = f", part {number} of {len(bound)}" if len(bound) > 1 else ""
        game.announce(
            Notice(text, f"{plain(game.campaign.name)}: declassified{part}", files=[page])
        )

    bound = await _compile(bot, listing, progress)
    pages = enumerate(files.named(listing, "debrief", bound, len(bound)), 1)
    async for number, page in jobs.each_of(pages):
        once = replace(cause, topic="final", source=cause.source if number == 1 else None)
        await bot.engine.act(listing.id, once, partial(post, page, number))


async def _compile(bot: Spymaster, listing: Listing, progress: Progress) -> Spool[File]:
    def gather(game: Game) -> _Choices:
        chosen = game.one(Debrief).model_copy(deep=True)
        agents = [agent.model_copy() for agent in game.all(Agent)]
        handouts = [each.model_copy() for each in game.all(Handout)]
        return _Choices(chosen, agents, game.rules.ties(game), handouts)

    choices = await bot.engine.act(listing.id, Cause("Debrief"), gather)
    rooms = await audiences.of_unrecorded(bot.database, listing, bot.engine.survey)

    def read() -> Dossier:
        with bot.database.snapshot() as snapshot:
            return _dossier(
                listing, steps.with_progress(snapshot, listing.id, progress), choices, rooms
            )

    page = replace(await jobs.in_thread(read, progress), channels=files.channel_names(bot, listing))
    return await files.bind(bot, listing, page, progress)


@dataclass(frozen=True)
class _Choices:
    debrief: Debrief
    agents: list[Agent]
    ties: list[Tie]
    handouts: list[Handout]


def _dossier(
    listing: Listing, past: Iterable[steps.Step], choices: _Choices, rooms: Mapping[int, Room]
) -> Dossier:
    chosen, rules = choices.debrief, listing.rules
    dates: list[datetime] = []  # of the first step and the last

    def dated(step: steps.Step) -> steps.Step:
        dates[step.number > chosen.first_entry :] = [step.at]
        return step

    past = map(dated, past)
    censor = Censor(past, chosen, rooms=rooms)
    cast = [agent for agent in choices.agents if agent.id not in chosen.left_out]
    unnamed = [agent.codename for agent in choices.agents if agent.id in chosen.left_out]
    exhibits = {
        "Who wrote to whom": declassifying.who_wrote_to_whom(censor.steps(), chosen, cast),
        "How things stood at the end": censor.ties(choices.ties, unnamed),
    }
    return Dossier(
        title=listing.name,
        subtitle=f"{rules.title}, {dates[0]:%d %b %Y} to {dates[-1]:%d %b %Y}",
        stamp="Declassified",
        items=censor,
        cast=cast,
        papers=list(papers.papers(censor.steps(), choices.handouts, cast, censor))
        if choices.handouts
        else [],
        figures=[
            (" · ".join([name, *ties.key_to(arrows)]), ties.draw([], arrows).data or b"")
            for name, arrows in exhibits.items()
            if arrows
        ],
    )
