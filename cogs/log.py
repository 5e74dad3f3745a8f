"""`/gm log` and `/gm see`: looking into the past, and over a player's shoulder."""

from dataclasses import replace
from itertools import islice
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from bot.engine.directory import Listing
from bot.history import search, steps
from bot.history.search import Query
from bot.history.steps import Step, text_of
from bot.history.timeline import OwnView
from bot.rules.features.people import roster
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import shorten, timestamp
from cogs import files
from cogs.kit import long_work
from cogs.kit.acting import Interaction, act
from cogs.kit.play import in_its_campaign

_LATEST_MESSAGES = 4
_searches: LRUCache[int, Query] = LRUCache(maxsize=200)  # too long for a button's id


async def find(
    interaction: Interaction,
    agent: str | None,
    kind: str | None,
    date: str | None,
    text: str | None,
    listing: Listing,
) -> Reply:
    zone = ZoneInfo(interaction.client.people[interaction.user.id].time_zone)

    def query(game: Game) -> Query:
        game.require_gm("read the log")
        return Query(
            game.find_agent(agent, anyone=True).id if agent else "",
            pick(kind, search.topics(game.rules), "kind of entry") if kind else "",
            search.read_day(date, game.real_now.astimezone(zone)) if date else None,
            text or "",
            zone,
        )

    _searches[interaction.id] = await act(interaction, query, listing)
    return await _page(interaction, listing, interaction.id, steps.NEWEST)


@in_its_campaign("log.older")
async def _page(interaction: Interaction, listing: Listing, search_id: int, before: int) -> Reply:
    await act(interaction, Game.require_gm, listing)
    if search_id not in _searches:
        raise Refusal("I no longer have that search. Run `/gm log` again.")
    found = await search.find(interaction.client.database, listing.id, _searches[search_id], before)
    shown = found[: search.PAGE]
    older = [Button("Older", _page.of(search_id, step.number)) for step in shown[-1:]]
    return Notice(
        "Newest first. The GM channel has each entry in full." if shown else "Nothing matches.",
        title="The log",
        fields=[_field(step) for step in shown],
        controls=older if len(found) > len(shown) else [],
        in_place=True,
    )


def _field(step: Step) -> tuple[str, str]:
    name = f"{step.row.name} · {step.story[0].reference}" + (" · undone" if step.row.undone else "")
    return name, f"{timestamp(step.at)}\n{shorten(step.text.strip(), 520)}"


async def see_as(interaction: Interaction, codename: str, listing: Listing) -> Reply:
    def player(game: Game) -> tuple[int, str]:
        game.require_gm("see as a player")
        agent = game.find_agent(codename, anyone=True)
        if agent.user_id is None or agent.status == "left":
            raise Refusal(f"No player is behind {agent.codename}. `/gm log` shows what they did.")
        return agent.user_id, agent.codename

    bot = interaction.client
    user_id, name = await act(interaction, player, listing)
    # The player's own commands are run, so that nothing of the GM's view can slip in.
    sheet, agents = await bot.engine.act(
        listing.id,
        Cause("/gm see", user_id=user_id, acting_as=name),
        lambda game: (roster.show_sheet(game, None), roster.show(game)),
    )
    async with long_work.reading(interaction, listing, "/gm see") as progress:
        view = await files.own_dossier(bot, listing, user_id, name, progress)
        bound = await files.bind(bot, listing, view, progress)
    assert isinstance(view.items, OwnView)
    latest = [
        (f"Seen {item.at:%d %b %H:%M} UTC", shorten(text_of(item.letters[0].notice), 400))
        for item in list(islice(reversed(view.items), _LATEST_MESSAGES))[::-1]
    ]
    seen = replace(
        sheet,
        title=f"As {name} sees it",
        fields=[*sheet.fields, ("Agents known", agents.text), *latest],
        controls=(),
    )
    return files.with_files(seen, listing, "view", bound)
