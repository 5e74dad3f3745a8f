"""Enhancers: the Minister defines and grants them, and a character keeps one ready."""

from collections import Counter
from typing import Annotated

from bot.api import Arg, Game, Notice, Other, Refusal, fold, move, pick, plain, tidy, unsigned
from bot.api import Button, Item, button, screen, shown
from bot.rules.clandestine.models import Armoury, HouseEnhancer
from bot.rules.clandestine.sheet import Character, sheet_of, tell_each
from bot.rules.clandestine.tables import MOST_ENHANCERS, ClandestineTables, Enhancer

NONE = "none"


def catalogue(game: Game) -> dict[str, Enhancer]:
    entries = list(ClandestineTables.of(game).enhancers.items())
    entries += [(name, made.effect) for name, made in _house(game).items()]
    return dict({fold(name): (name, effect) for name, effect in entries}.values())


def owned(game: Game, sheet: Character) -> list[str]:
    held = {fold(name) for name in (*sheet.enhancers, sheet.enhancer)}
    held |= {fold(name) for name, made in _house(game).items() if sheet.id in made.holders}
    return [name for name in catalogue(game) if fold(name) in held]


def known(game: Game) -> dict[str, Enhancer]:
    """One that the Minister made for a player is no other player's to know of."""
    own = owned(game, sheet_of(game, game.agent.id)) if game.agent else []
    theirs = set(map(fold, [*ClandestineTables.of(game).enhancers, *own]))
    return {
        name: effect
        for name, effect in catalogue(game).items()
        if game.is_gm or fold(name) in theirs
    }


def ready_one(game: Game, agent_id: str) -> tuple[str, Enhancer] | None:
    wanted = fold(_ready_name(game, sheet_of(game, agent_id)))
    return next((entry for entry in catalogue(game).items() if fold(entry[0]) == wanted), None)


def check(game: Game, sheet: Character) -> None:
    """Spell a GM's new entries as the catalogue does. Names that it has lost may stay."""
    old = sheet_of(game, sheet.id)
    kept = {fold(name): name for name in (old.enhancer, *old.enhancers) if name}

    def spelled(name: str) -> str:
        return name and (kept.get(fold(name)) or pick(name, catalogue(game), "enhancer"))

    sheet.enhancers = list(dict.fromkeys(map(spelled, sheet.enhancers)))
    sheet.enhancer = spelled(sheet.enhancer)
    if fold(sheet.enhancer) in {*map(fold, old.enhancers)} - {*map(fold, sheet.enhancers)}:
        sheet.enhancer = ""
    _list_bearer(game, sheet)


def describe(game: Game, sheet: Character) -> str:
    effects, ready = catalogue(game), fold(_ready_name(game, sheet))
    return "\n".join(
        f"{plain(name)}{' (**ready**)' if fold(name) == ready else ''}: {effects[name]}"
        for name in owned(game, sheet)
    )


def _own(game: Game) -> list[str]:
    if own := owned(game, sheet_of(game, game.me.id)):
        return own
    raise Refusal("You have no enhancer. The Minister grants them.")


Own = Annotated[str, Arg.among(lambda game: [*_own(game), NONE], "enhancer of yours")]


@move("aa enhancer", by="agent", needs=_own, label="Ready an enhancer", rank=33, asks=("name",))
def make_ready(game: Game, name: Own = "") -> Notice:
    """See your enhancers, and choose the one that you keep ready

    name: The one to use from now on, or "none"
    """
    sheet = sheet_of(game, game.me.id)
    if name:
        sheet.enhancers, sheet.enhancer = _own(game), "" if name == NONE else name
        _list_bearer(game, sheet)
    return listing(game)


@button("clandestine.enhancers")
def listing(game: Game) -> Notice:
    effects, ready = catalogue(game), fold(_ready_name(game, sheet_of(game, game.me.id)))
    items = []
    for place, name in enumerate(_own(game)):
        is_ready = fold(name) == ready
        call = shown.bind(_ready.of(place, not is_ready), Notice(name))
        text = f"{effects[name]}{' (**ready**)' * is_ready}"
        items.append(Item(plain(name), text, [Button("Put away" if is_ready else "Ready", call)]))
    hint = "An attempt uses the one that is ready when perception is rolled."
    return screen(listing.of(), "Your enhancers", hint, items)


@button("clandestine.ready-enhancer")
def _ready(game: Game, place: int, is_wanted: bool) -> Notice:
    name = "".join(_own(game)[place : place + 1])
    shown.check(game, listing(game), Notice(name))
    return make_ready.rule(game, name if is_wanted else NONE)


@move(
    "minister enhancer",
    by="gm",
    label="Enhancer",
    rank=25,
    asks=("name", "give_to", "hits", "sides", "blocks"),
)
def define(
    game: Game,
    name: Annotated[str, Arg(suggest=known, free=True)],
    give_to: Other | None = None,
    hits: Annotated[int, Arg.between(0, 25)] | None = None,
    sides: Annotated[int, Arg.between(0, 80)] | None = None,
    blocks: Annotated[int, Arg.between(0, 25)] | None = None,
) -> Notice:
    """Define an enhancer, give one to a character, or both

    name: A known enhancer, or a new one with its effect
    give_to: Who gets it
    hits: Hits that it adds to a roll that hit
    sides: Sides that it adds to its bearer's dice
    blocks: Hits that it takes off each roll against its bearer
    """
    if (hits, sides, blocks) == (None, None, None):
        name = pick(name, catalogue(game), "enhancer")
    else:
        effect = Enhancer(hits=hits or 0, sides=sides or 0, blocks=blocks or 0)
        stored = next((each for each in catalogue(game) if fold(each) == fold(name)), "")
        name = stored or game.sign(tidy(name))
        if fold(name) in ("", NONE) or len(unsigned(name)) > 40:
            raise Refusal("An enhancer's name has 1 to 40 characters, and is not “none”.")
        if made := _house(game).get(name):
            made.effect = effect
        else:
            game.one(Armoury).made.append(HouseEnhancer(name=name, effect=effect))
        if len(catalogue(game)) > MOST_ENHANCERS:
            raise Refusal(f"A campaign has {MOST_ENHANCERS} enhancers at most.")
    text = f"**{plain(name)}**: {catalogue(game)[name]}."
    if give_to is None:
        return Notice(text, title="Enhancer")
    sheet = sheet_of(game, give_to.id)
    sheet.enhancers = list(dict.fromkeys([*owned(game, sheet), name]))[-MOST_ENHANCERS:]
    sheet.enhancer = _ready_name(game, sheet) or name
    _list_bearer(game, sheet)
    hint = "`/aa enhancer` chooses the one that you keep ready."
    tell_each(game, [give_to.id], Notice(f"{text}\n{hint}", title="You have a new enhancer"))
    return Notice(f"{text}\n{give_to.codename} now has it.", title="Enhancer")


def _house(game: Game) -> dict[str, HouseEnhancer]:
    """By name, with a number where erasing has made names alike."""
    made = game.one(Armoury).made
    named = Counter(fold(each.name) for each in made)
    return {
        each.name if named[fold(each.name)] == 1 else f"{each.name} {number}": each
        for number, each in enumerate(made, 1)
    }


def _ready_name(game: Game, sheet: Character) -> str:
    listed = (name for name, made in _house(game).items() if sheet.id in made.readied_by)
    return next(listed, sheet.enhancer)


def _list_bearer(game: Game, sheet: Character) -> None:
    """After a change to the sheet. A name that could mean several leaves their lists alone."""
    ready = {fold(sheet.enhancer)}
    held = {*map(fold, sheet.enhancers), *ready}
    for name, made in _house(game).items():
        for bearers, named in ((made.holders, held), (made.readied_by, ready)):
            if fold(name) in named and sheet.id not in bearers:
                bearers.append(sheet.id)
            elif sheet.id in bearers and not named & {fold(name), fold(made.name)}:
                bearers.remove(sheet.id)
