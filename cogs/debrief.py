"""`/campaign debrief`: the GM reads it, leaves things out, and publishes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.engine import audiences
from bot.engine.directory import Listing
from bot.history import declassifying, papers, search, steps, timeline
from bot.history.declassifying import Censor
from bot.history.timeline import Dossier
from bot.history.tracing import names_of_the_game
from bot.pictures import ties
from bot.rules.features import debrief
from bot.rules.features.debrief import Debrief
from bot.rules.features.handouts.models import Handout
from bot.rules.kernel.campaign import Agent, Room
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Form, Notice, Question, Reply
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import HouseTables, Tie
from bot.rules.kernel.text import count, plain
from cogs import files
from cogs.kit import typed
from cogs.kit.answering import Interaction, slowly
from cogs.kit.play import act, in_its_campaign


async def preview(interaction: Interaction, listing: Listing) -> Notice:
    page, entries = await _compile(interaction, listing)
    left_out = await act(
        interaction, lambda g: debrief.as_typed(g, debrief.choices(g).left_out), listing
    )
    return Notice(
        f"Only you see this draft, of {count(entries, 'entry', 'entries')}. Each has a reference "
        "beside its date. **Edit** leaves entries out, and marks mail as lies.",
        title="The debrief",
        fields=[("Left out", plain(left_out) or "nothing")],
        files=[page],
        controls=[
            Button("Edit", _edit.of()),
            Button("Publish", _publish.of(), "danger"),
        ],
    )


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
    past = await steps.oldest_first(interaction.client.database, listing.id)
    references = await slowly(lambda: {e.letter.reference for step in past for e in step.letters})
    known = {*references, *map(fold, search.topics(listing.rules))}
    answers = typed.texts(interaction)

    def save(game: Game) -> None:
        chosen = debrief.choices(game)
        chosen.left_out = debrief.read_marks(game, answers["left_out"], known)
        chosen.lies = debrief.read_marks(game, answers["lies"], references)
        game.skip_log()

    await act(interaction, save, listing, topic="final")
    return replace(await preview(interaction, listing), in_place=True)


@in_its_campaign("debrief.publish")
async def _publish(interaction: Interaction, listing: Listing) -> Reply:
    page, _ = await _compile(interaction, listing)

    def publish(game: Game) -> Notice:
        debrief.choices(game)
        text = "Download this and open it in a browser to see what really happened."
        game.announce(Notice(text, f"{plain(game.campaign.name)}: declassified", files=[page]))
        return Notice("The debrief is on its way to the table.", in_place=True)

    return await act(interaction, publish, listing, topic="final")


async def _compile(interaction: Interaction, listing: Listing) -> tuple[File, int]:
    def gather(game: Game) -> _Choices:
        chosen = debrief.choices(game).model_copy(deep=True)
        agents = [agent.model_copy() for agent in game.all(Agent)]
        tables = game.all(HouseTables)
        stored = [(each.KIND, each.id, each.model_dump_json()) for each in (*agents, *tables)]
        handouts = [each.model_copy() for each in game.all(Handout)]
        names = names_of_the_game(game.rules, stored)
        return _Choices(chosen, agents, game.rules.ties(game), names, handouts)

    bot = interaction.client
    choices = await act(interaction, gather, listing)
    past = await steps.oldest_first(bot.database, listing.id)
    rooms = await audiences.of_unrecorded(bot.database, listing, bot.engine.survey)
    page = await slowly(partial(_dossier, listing, past, choices, rooms))
    page = await files.illustrated(bot, listing, page)
    file = await files.rendered(listing, page, "html", "debrief")
    return replace(file, entries=await slowly(partial(timeline.entries_quoted, page))), len(
        page.items
    )


@dataclass(frozen=True)
class _Choices:
    debrief: Debrief
    agents: list[Agent]
    ties: list[Tie]
    names: set[str]
    handouts: list[Handout]


def _dossier(
    listing: Listing, past: list[steps.Step], choices: _Choices, rooms: Mapping[int, Room]
) -> Dossier:
    chosen, rules = choices.debrief, listing.rules
    censor = Censor(past, chosen, names=choices.names, confidential=rules.confidential, rooms=rooms)
    shown = censor.steps()
    cast = [agent for agent in choices.agents if agent.id not in chosen.left_out]
    unnamed = [agent.codename for agent in choices.agents if agent.id in chosen.left_out]
    exhibits = {
        "Who wrote to whom": declassifying.who_wrote_to_whom(shown, chosen, cast),
        "How things stood at the end": censor.ties(choices.ties, unnamed),
    }
    return Dossier(
        title=listing.name,
        subtitle=f"{rules.title}, {past[0].at:%d %b %Y} to {past[-1].at:%d %b %Y}",
        stamp="Declassified",
        items=declassifying.timeline(shown, chosen),
        cast=cast,
        papers=list(papers.papers(shown, choices.handouts, cast, censor)),
        figures=[
            (" · ".join([name, *ties.key_to(arrows)]), ties.draw([], arrows).data or b"")
            for name, arrows in exhibits.items()
            if arrows
        ],
    )
