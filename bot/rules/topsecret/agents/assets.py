"""Choosing asset cards, and describing new ones."""

from collections.abc import Sequence

from pydantic import ValidationError

from bot.api import MOST_OPTIONS, Button, Form, Game, Menu, Notice, Option, Question, Refusal
from bot.api import button, fold, listed, one_line, plain, series, shown, unsigned
from bot.rules.topsecret.agents import changes
from bot.rules.topsecret.models import Request
from bot.rules.topsecret.rolls.dice import SIDES
from bot.rules.topsecret.sheet import (
    AgentSheet,
    asset_label,
    asset_lines,
    asset_uses,
    players,
    sheet_of,
    told_apart,
)
from bot.rules.topsecret.tables import (
    ASSETS_EACH,
    LONGEST_NAME,
    MOST_ASSETS,
    Asset,
    TopSecretTables,
    find,
)

_KINDS = {"tool": "A tool, contact or talent", "ranged": "A gun", "melee": "A melee weapon"}


def on_offer(game: Game) -> list[Asset]:
    """What the agent carries, then the other cards."""
    cards = {fold(asset.name): asset for asset in sheet_of(game, game.me).kit()}
    for card in TopSecretTables.of(game).assets:
        cards.setdefault(fold(card.name), card)
    return list(cards.values())


def holders(game: Game) -> dict[str, str]:
    """Which other player has each card. There is one of each, and NPCs take none."""
    held = {
        unsigned(asset.name): agent.codename
        for agent in players(game)
        for asset in sheet_of(game, agent).assets
    }
    own = game.get(AgentSheet, game.me.id)
    for asset in own.assets if own else ():
        held.pop(unsigned(asset.name), None)
    return held


def clashes(game: Game, wanted: Sequence[Asset]) -> list[str]:
    held = holders(game)
    return [
        f"{holder} has the {plain(asset.name)} card"
        for asset in wanted
        if (holder := held.get(unsigned(asset.name)))
    ]


@button("topsecret.assets")
def offer(game: Game, news: str = "") -> Notice:
    carried, held = sheet_of(game, game.me).kit(), holders(game)
    options = [
        Option(
            card.name,
            _label(card, held.get(unsigned(card.name))),
            f"{asset_uses(card)}: {card.text}",
            chosen=card in carried,
        )
        for card in on_offer(game)[:MOST_OPTIONS]
    ]
    call = shown.bind(_choose_from_menu.of(), _carried(game))
    return Notice(
        f"{asset_lines(carried)}\n\n{news}".strip(),
        f"{game.me.codename}'s assets",
        controls=[
            Menu("Choose your assets", call, options, 0, _allowance(game)),
            Button("Describe your own", describe.of()),
        ],
        in_place=bool(news),
    )


def named(game: Game, typed: str) -> list[str]:
    """The names in a typed list of assets."""
    spellings = {fold(asset.name): asset.name for asset in on_offer(game)}
    return listed(typed, lambda name: spellings.get(fold(name)))


def choose(game: Game, names: Sequence[str]) -> Notice:
    found = (find(name, on_offer(game), "asset") for name in names)
    wanted = list({asset.name: asset for asset in found}.values())
    return _ask_for(game, wanted, clashes(game, wanted))


@button("topsecret.describe-asset")
def describe(game: Game) -> Form:
    carried = {asset.name: asset for asset in _expected(game)}
    questions = [
        Question("name", "Name", "Shown to whoever sees you roll it", limit=LONGEST_NAME),
        Question("text", "What it does", required=False, limit=100),
        Question(
            "kind", "Kind", options=[Option(k, v, chosen=k == "tool") for k, v in _KINDS.items()]
        ),
        Question("die", "Die", options=[Option(f"d{n}", f"d{n}", chosen=n == 6) for n in SIDES]),
    ]
    if carried:
        options = [Option(name, asset_label(asset)) for name, asset in carried.items()]
        full = len(carried) >= _allowance(game)
        questions.append(Question("replaces", "In place of", required=full, options=options))
    return Form("Describe an asset", questions, _described.of())


def _carried(game: Game) -> Notice:
    return Notice(asset_lines(sheet_of(game, game.me).kit()))


def _label(card: Asset, holder: str | None) -> str:
    return f"{asset_label(card)} ({holder} has it)" if holder else asset_label(card)


def _allowance(game: Game) -> int:
    """Whatever the Administrator has handed out beyond three may be kept."""
    return MOST_ASSETS if game.is_gm else max(ASSETS_EACH, len(sheet_of(game, game.me).assets))


def _expected(game: Game) -> list[Asset]:
    """What the agent will carry if their open request is approved."""
    request = game.get(Request, game.me.id)
    return told_apart((request and request.assets) or sheet_of(game, game.me).assets)


def _ask_for(game: Game, wanted: list[Asset], reasons: Sequence[str]) -> Notice:
    if len(wanted) > _allowance(game):
        names = series(plain(asset.name) for asset in wanted)
        raise Refusal(f"{game.me.codename} can carry {_allowance(game)} assets. Drop from {names}.")
    return offer(game, changes.propose(game, None, wanted, reasons) or "Saved.")


@button("topsecret.choose-assets")
def _choose_from_menu(game: Game) -> Notice:
    shown.check(game, offer(game), _carried(game))
    return choose(game, game.filled.picks())


@button("topsecret.asset-described")
def _described(game: Game) -> Notice:
    typed = {key: game.sign(one_line(game.filled.text(key))) for key in ("name", "text")}
    typed |= {key: game.filled.text(key) for key in ("kind", "die")}
    try:
        asset = Asset.model_validate(typed)
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise Refusal(f"That will not do: {problem}.") from None
    replaced = {fold(asset.name), fold(game.filled.text("replaces"))}
    kept = [each for each in _expected(game) if fold(each.name) not in replaced]
    return _ask_for(game, [*kept, asset], [f"{plain(asset.name)} is not on a card"])
