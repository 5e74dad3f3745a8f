"""Choosing asset cards, and describing new ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import ValidationError

from bot.api import MOST_OPTIONS, Arg, Button, Form, Game, Menu, Notice, Option, Question, Refusal
from bot.api import button, fold, listed, move, one_line, plain, screen, series, shown, unsigned
from bot.rules.topsecret import tables
from bot.rules.topsecret.agents import changes
from bot.rules.topsecret.models import Request
from bot.rules.topsecret.rolls.dice import SIDES
from bot.rules.topsecret.sheet import asset_lines, own_sheet, players, sheet_of, told_apart
from bot.rules.topsecret.tables import Asset, TopSecretTables, find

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
    own = own_sheet(game)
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


def offer(game: Game, receipt: str = "", *, in_place: bool = False) -> Notice:
    carried, held = sheet_of(game, game.me).kit(), holders(game)
    options = [
        Option(
            card.name,
            card.label
            + (f" ({holder} has it)" if (holder := held.get(unsigned(card.name))) else ""),
            f"{card.uses}: {card.text}",
            chosen=card in carried,
        )
        for card in on_offer(game)[:MOST_OPTIONS]
    ]
    call = shown.bind(_choose_from_menu.of(), _carried(game))
    controls: list[Button | Menu] = [
        Menu("Choose your assets", call, options, 0, _allowance(game)),
        Button("Describe your own", describe.of()),
    ]
    parts = (receipt and f"✔️ {receipt}", asset_lines(carried), changes.pending(game, game.me))
    text = "\n\n".join(filter(None, parts))
    shelf = screen(choose.of(), f"{game.me.codename}'s assets", text, (), controls)
    return replace(shelf, in_place=in_place)


def _named(game: Game, typed: str) -> list[str]:
    spellings = {fold(asset.name): asset.name for asset in on_offer(game)}
    return listed(typed, lambda name: spellings.get(fold(name)))


Cards = Annotated[
    list[str], Arg(400, read=_named, suggest=lambda g: [e.name for e in on_offer(g)], several=True)
]


@move("topsecret assets", call="topsecret.assets", when=on_offer, label="Assets", rank=40)
def choose(game: Game, cards: Cards | None = None) -> Notice:
    """Choose your three assets, or describe a new one

    cards: Their names, with commas between; leave it out for a menu
    """
    if cards is None:
        return offer(game)
    found = (find(name, on_offer(game), "asset") for name in cards)
    wanted = list({asset.name: asset for asset in found}.values())
    return _ask_for(game, wanted, clashes(game, wanted))


@button("topsecret.describe-asset")
def describe(game: Game) -> Form:
    carried = _expected(game)
    kinds = [Option(kind, label, chosen=kind == "tool") for kind, label in _KINDS.items()]
    questions = [
        Question("name", "Name", "Shown to whoever sees you roll it", limit=tables.LONGEST_NAME),
        Question("text", "What it does", required=False, limit=100),
        Question("kind", "Kind", options=kinds),
        Question("die", "Die", options=[Option(f"d{n}", f"d{n}", chosen=n == 6) for n in SIDES]),
    ]
    if carried:
        options = [Option(asset.name, asset.label) for asset in carried]
        full = len(carried) >= _allowance(game)
        questions.append(Question("replaces", "In place of", required=full, options=options))
    return Form("Describe an asset", questions, _described.of())


def _carried(game: Game) -> Notice:
    return Notice(asset_lines(sheet_of(game, game.me).kit()))


def _allowance(game: Game) -> int:
    """Whatever the Administrator has handed out beyond three may be kept."""
    return (
        tables.MOST_ASSETS
        if game.is_gm
        else max(tables.ASSETS_EACH, len(sheet_of(game, game.me).assets))
    )


def _expected(game: Game) -> list[Asset]:
    """What the agent will carry if their open request is approved."""
    request = game.get(Request, game.me.id)
    return told_apart((request and request.assets) or sheet_of(game, game.me).assets)


def _ask_for(game: Game, wanted: list[Asset], reasons: Sequence[str]) -> Notice:
    if len(wanted) > _allowance(game):
        names = series(plain(asset.name) for asset in wanted)
        raise Refusal(f"{game.me.codename} can carry {_allowance(game)} assets. Drop from {names}.")
    waiting = changes.propose(game, None, wanted, reasons)
    return offer(game, "" if waiting else "Saved.", in_place=True)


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
