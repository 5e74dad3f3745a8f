"""`/gm undo`: shows what it would mean, then does it."""

from bot.engine.directory import Listing
from bot.history import changes, undo
from bot.history.steps import Step
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Button, Menu, Notice, Option, Reply
from bot.rules.kernel.text import count, series, timestamp
from cogs.kit import typed
from cogs.kit.acting import Interaction, act, cause_of
from cogs.kit.play import in_its_campaign

_MOST_LINES = 15


async def latest(interaction: Interaction, how_many: int, listing: Listing) -> Reply:
    recent = await _recent(interaction, listing)
    chosen = undo.undoable(recent)[:how_many]
    if not chosen:
        raise Refusal("There is nothing left to undo.")
    return await _preview(interaction, listing, recent, chosen[-1].number, chosen[0].number)


@in_its_campaign("undo.pick")
async def _picked(interaction: Interaction, listing: Listing) -> Reply:
    number = (await typed.filled(interaction)).number("", "The step")
    return await _preview(interaction, listing, await _recent(interaction, listing), number, number)


@in_its_campaign("undo.confirm")
async def _confirmed(interaction: Interaction, listing: Listing, first: int, last: int) -> Reply:
    await act(interaction, Game.require_gm, listing)
    return await undo.carry_out(
        interaction.client.engine, listing.id, cause_of(interaction), first, last
    )


async def _recent(interaction: Interaction, listing: Listing) -> list[Step]:
    await act(interaction, lambda game: game.require_gm("undo"), listing)
    if not listing.live:
        raise Refusal("This campaign has ended.")
    return await undo.recent_steps(interaction.client.engine, listing.id)


async def _preview(
    interaction: Interaction, listing: Listing, recent: list[Step], first: int, last: int
) -> Reply:
    plan = undo.plan(recent, first, last)

    def preview(game: Game) -> Notice:
        undo.check_independent(game, plan)
        steps = [
            f"• {timestamp(step.at, 't')} {undo.describe(game, step)}" for step in plan.targets
        ]
        reverted = changes.reverting(game, [c for step in plan.targets for c in undo.of_play(step)])
        if len(reverted) > _MOST_LINES:
            reverted[_MOST_LINES:] = [f"…and {len(reverted) - _MOST_LINES} more"]
        told = undo.already_told(game, plan.targets)
        options = [
            Option(str(step.number), undo.describe(game, step), f"{step.at:%d %b %H:%M} UTC")
            for step in undo.worth_offering(recent, MOST_OPTIONS)
        ]
        return Notice(
            "\n".join(steps),
            title=f"Undo {count(len(steps), 'step')}?",
            fields=[
                (
                    "What goes back",
                    "\n".join(reverted) or "Only messages. Dice are never rolled back.",
                ),
                (
                    "Already told",
                    f"{series(told)}, who will get a correction." if told else "Nobody.",
                ),
            ],
            controls=[
                Button("Confirm", _confirmed.of(first, last), "danger"),
                Menu("Undo an earlier step instead", _picked.of(), options),
            ],
            in_place=True,
        )

    return await act(interaction, preview, listing)
