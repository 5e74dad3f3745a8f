"""`/campaign debrief`: the GM reads it, leaves things out, and publishes it."""

from dataclasses import replace
from functools import partial

from bot.engine.directory import Listing
from bot.history import search, steps, timeline
from bot.history.timeline import Dossier
from bot.pictures import ties
from bot.rules.features import debrief
from bot.rules.features.debrief import Debrief
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Form, Notice, Question, Reply
from bot.rules.kernel.reading import fold
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.text import count, plain
from bot.rules.registry import RULESETS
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
            Button("Edit", Call("debrief.edit")),
            Button("Publish", Call("debrief.publish"), "danger"),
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
        return Form("Edit the debrief", questions, Call("debrief.save"))

    return await act(interaction, form, listing)


@in_its_campaign("debrief.save")
async def _save(interaction: Interaction, listing: Listing) -> Reply:
    await act(interaction, debrief.choices, listing)
    past = await steps.oldest_first(interaction.client.database, listing.id)
    references = await slowly(lambda: {e.letter.reference for step in past for e in step.letters})
    known = {*references, *map(fold, search.topics(RULESETS[listing.ruleset]))}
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
    def gather(game: Game) -> tuple[Debrief, list[Agent], list[Tie]]:
        chosen = debrief.choices(game).model_copy(deep=True)
        cast = [a.model_copy() for a in game.all(Agent) if a.id not in chosen.left_out]
        unnamed = {
            *chosen.left_out,
            *(a.codename for a in game.all(Agent) if a.id in chosen.left_out),
        }
        standing = [
            t for t in game.rules.ties(game) if not unnamed & {t.source, t.target, t.kind.lower()}
        ]
        return chosen, cast, standing

    chosen, cast, standing = await act(interaction, gather, listing)
    past = await steps.oldest_first(interaction.client.database, listing.id)
    page = await slowly(partial(_dossier, listing, past, chosen, cast, standing))
    page = await files.illustrated(interaction.client, listing, page)
    return await files.rendered(listing, page, "html", "debrief"), len(page.items)


def _dossier(
    listing: Listing,
    past: list[steps.Step],
    chosen: Debrief,
    cast: list[Agent],
    standing: list[Tie],
) -> Dossier:
    shown = timeline.declassified(past, chosen)
    exhibits = {
        "Who wrote to whom": timeline.who_wrote_to_whom(shown, chosen, cast),
        "How things stood at the end": standing,
    }
    dates = f"{past[0].at:%d %b %Y} to {past[-1].at:%d %b %Y}"
    return Dossier(
        title=listing.name,
        subtitle=f"{RULESETS[listing.ruleset].title}, {dates}",
        stamp="Declassified",
        items=timeline.timeline(shown, chosen),
        cast=cast,
        figures=[
            (name, ties.draw([], arrows).data or b"") for name, arrows in exhibits.items() if arrows
        ],
    )
