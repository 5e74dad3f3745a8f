"""Running a rule for an interaction."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

import discord
from cachetools import LRUCache

from bot.engine.directory import Listing
from bot.pictures import ties
from bot.post.render import Address
from bot.rules.features.maps.views import Illustrated
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import Call, fits, name_of
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import NeedsAgreement, Refusal, UnknownName
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import (
    MOST_OPTIONS,
    Button,
    File,
    Notice,
    Reply,
    Slow,
)
from bot.rules.kernel.ruleset import Charted
from cogs.kit import finding, typed
from cogs.kit.acting import Interaction, act, for_their_agent, slowly
from cogs.kit.answering import OPEN_FORM, answer, ready, refused, waiting_forms

T = TypeVar("T")
Work: TypeAlias = Callable[[Listing], Awaitable[Reply]]
P = ParamSpec("P")

HANDLERS: dict[str, "Handler"] = {}
_awaiting_campaign: LRUCache[tuple[int, int], tuple[Work, bool]] = LRUCache(maxsize=500)
_awaiting_agreement: LRUCache[tuple[int, int], tuple[Interaction, Work]] = LRUCache(maxsize=500)
_awaiting_name: LRUCache[tuple[int, int], tuple[Interaction, Work, UnknownName]] = LRUCache(500)


@dataclass(frozen=True)
class Handled(Generic[P, T]):
    """A function that answers a control. `of` gives the call for a button."""

    name: str
    function: Callable[P, T]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.function(*args, **kwargs)

    def of(self, *args: str | int | bool | None) -> Call:
        return Call(self.name, args)


@dataclass(frozen=True)
class Handler:
    run: Callable[..., Awaitable[None]]  # with the interaction, the address and its arguments
    declared: Callable[..., object]  # whose signature says which arguments it takes

    def takes(self, args: Sequence[object]) -> bool:
        return fits(self.declared, None, None, *args)


def handler(
    name: str | Call,
) -> Callable[[Callable[P, Awaitable[None]]], Handled[P, Awaitable[None]]]:
    """For a control that needs Discord or the store, which no rule may touch.

    It gets the interaction, the control's address, and then the control's arguments.
    """

    def register(function: Callable[P, Awaitable[None]]) -> Handled[P, Awaitable[None]]:
        bare = getattr(function, "function", function)
        HANDLERS[name_of(name)] = Handler(bare, bare)
        return Handled(name_of(name), bare)

    return register


def in_its_campaign(
    name: str | Call,
) -> Callable[[Callable[P, Awaitable[Reply]]], Handled[P, Awaitable[Reply]]]:
    """A handler that gets the control's campaign and arguments, and returns its reply."""

    def register(function: Callable[P, Awaitable[Reply]]) -> Handled[P, Awaitable[Reply]]:
        run: Callable[..., Awaitable[Reply]] = getattr(function, "function", function)

        async def handle(interaction: Interaction, address: Address, *args: object) -> None:
            listing = interaction.client.directory.get(address.campaign_id)
            gone = Refusal("That campaign no longer exists.")
            work = run(interaction, listing, *args) if listing else refused(gone)
            await answer(interaction, work, listing)

        HANDLERS[name_of(name)] = Handler(handle, run)
        return Handled(name_of(name), run)

    return register


async def play(interaction: Interaction, action: Callable[[Game], Reply]) -> None:
    """Find the campaign, run the action for this person, and show them its reply in private."""
    await in_campaign(interaction, partial(run_rule, interaction, action))


async def in_campaign(
    interaction: Interaction,
    work: Work,
    *,
    among: Callable[[Interaction], list[Listing]] = finding.candidates,
    public: bool = False,
) -> None:
    work = partial(asking_first, interaction, work)
    try:
        found = among(interaction)
    except Refusal as refusal:
        await answer(interaction, refused(refusal))
        return
    if len(found) == 1:
        await answer(interaction, work(found[0]), found[0], public=public)
        return
    _awaiting_campaign[interaction.user.id, interaction.id] = work, public
    buttons = campaign_buttons(interaction.client, found, _campaign_chosen.name, interaction.id)
    text = "`/campaign switch` saves you this question."
    await answer(interaction, ready(Notice(text, "Which campaign is that for?", controls=buttons)))


async def asking_first(interaction: Interaction, work: Work, listing: Listing) -> Reply:
    """Work that needs their agreement, or the name that they meant, is kept to run again."""
    try:
        return await work(listing)
    except NeedsAgreement as need:
        _awaiting_agreement[interaction.user.id, interaction.id] = interaction, work
        go_on = Button(need.label, _agreed.of(interaction.id), "primary")
        raise need.showing(Notice("Nothing has been sent yet.", controls=[go_on])) from None
    except UnknownName as unknown:
        if not (unknown.can_retry and unknown.guesses):
            raise
        _awaiting_name[interaction.user.id, interaction.id] = interaction, work, unknown
        numbered = enumerate(unknown.guesses)
        guesses = [Button(name, _meant.of(interaction.id, n), "primary") for n, name in numbered]
        raise Refusal(unknown.asked).showing(Notice(controls=guesses)) from None


def campaign_buttons(
    bot: discord.Client, listings: Sequence[Listing], name: str, *args: int
) -> list[Button]:
    names = [listing.name for listing in listings]
    return [
        Button(
            listing.name if names.count(listing.name) == 1 else finding.label(bot, listing),
            Call(name, (listing.id, *args)),
            "primary",
        )
        for listing in listings[:MOST_OPTIONS]
    ]


async def run_rule(
    interaction: Interaction, action: Callable[[Game], Reply], listing: Listing, **cause: Any
) -> Reply:
    filled = await typed.filled(interaction)
    reply = await act(
        interaction, partial(for_their_agent, action), listing, filled=filled, **cause
    )
    return await pictured(interaction, listing, reply)


async def pictured(interaction: Interaction, listing: Listing, reply: Reply) -> Reply:
    """A reply that shows a map or arrows gets its picture."""
    if isinstance(reply, Charted) and reply.arrows:
        return Slow(partial(ties.illustrate, reply, reply.arrows))
    if not (isinstance(reply, Illustrated) and (view := reply.view)):
        return reply
    engine = interaction.client.engine
    backdrop = await engine.read_file(listing.id, view.backdrop) if view.backdrop else b""

    def draw() -> File:
        from bot.pictures import maps  # Pillow is loaded on first use

        return maps.draw(view, backdrop)

    picture = await slowly(draw)
    return replace(reply, files=[picture], picture=picture.name, view=None)


@handler("which")
async def _campaign_chosen(
    interaction: Interaction, _: Address, campaign_id: str, asked_by: int
) -> None:
    listing = interaction.client.directory.get(campaign_id)
    waiting = _awaiting_campaign.pop((interaction.user.id, asked_by), None)
    if waiting and listing:
        work, public = waiting
        await answer(interaction, work(listing), listing, public=public)
    else:
        await answer(interaction, ready(Notice("That question is closed. Run the command again.")))


@in_its_campaign("agree")
async def _agreed(interaction: Interaction, listing: Listing, asked_by: int = 0) -> Reply:
    waiting = _awaiting_agreement.pop((interaction.user.id, asked_by), None)
    if waiting is None:
        raise Refusal("That question is closed. If it was not sent, please send it again.")
    first, work = waiting
    first.extras[typed.AGREED] = True
    return await _again(interaction, first, work, listing)


@in_its_campaign("meant")
async def _meant(interaction: Interaction, listing: Listing, asked_by: int, guess: int) -> Reply:
    waiting = _awaiting_name.pop((interaction.user.id, asked_by), None)
    if waiting is None:
        raise Refusal("That question is closed. If nothing came of it, please try again.")
    first, work, unknown = waiting
    chosen = unknown.typed, unsigned(unknown.guesses[guess])
    first.extras[typed.MEANT] = (*first.extras.get(typed.MEANT, ()), chosen)
    return await _again(interaction, first, work, listing)


async def _again(press: Interaction, first: Interaction, work: Work, listing: Listing) -> Reply:
    first.extras[typed.RETRY] = press.id
    reply = await asking_first(first, work, listing) or Notice("Done.")
    return replace(reply, in_place=True) if isinstance(reply, Notice) else reply


@handler(OPEN_FORM)
async def _open_form(interaction: Interaction, address: Address, asked_by: int) -> None:
    form = waiting_forms.get((interaction.user.id, asked_by))
    closed = Notice("That form is closed. Start again from `/play`.")
    await answer(
        interaction, ready(form or closed), interaction.client.directory.get(address.campaign_id)
    )
