"""An agent: pick a ready one or build one, and see their player mat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Button, Form, Game, Notice, Option, Question, Refusal, button
from bot.api import Item, declare, effects, move, one_line, plain, roster, screen, series, shorten
from bot.api import shown
from bot.rules.topsecret import tables
from bot.rules.topsecret.agents import assets, changes
from bot.rules.topsecret.combat import attacks, ranges, stance
from bot.rules.topsecret.rolls import dice, tasks
from bot.rules.topsecret.sheet import (
    AgentSheet,
    asset_lines,
    dice_fields,
    has_dice,
    players,
    sheet_of,
)
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, Profile, TopSecretTables

_READY = Arg.among(
    lambda g: {e.name: e for e in TopSecretTables.of(g).agents}, "ready agent", option="name"
)


READIED = declare("topsecret.readied")  # it answers with the team's open choice, if there is one


def offer(game: Game) -> Notice:
    items = [
        Item(
            _heading(game, each),
            _summary(each),
            [Button(each.name, shown.bind(_pick_at.of(n), _entry(each)), "primary")],
        )
        for n, each in enumerate(TopSecretTables.of(game).agents)
    ]
    text = "Press one to play them under your codename, or build your own. Bigger dice are better."
    return screen(pick_ready.of(), "Choose your agent", text, items, [build.button()])


@move("topsecret agent", call="topsecret.agents", when=lambda g: g.me, label="Change agent")
def pick_ready(game: Game, ready: Annotated[tables.ReadyAgent, _READY] | None = None) -> Notice:
    """Pick a ready agent, or build your own

    name: A ready agent; leave it out to see them all
    """
    return offer(game) if ready is None else _outcome(game, become(game, ready))


def become(game: Game, ready: tables.ReadyAgent) -> str:
    """Returns what to tell them, if they must wait for the Administrator."""
    profile = Profile(**{field: getattr(ready, field) for field in Profile.model_fields})
    kit = [card for card in TopSecretTables.of(game).assets if card.name in ready.assets]
    held, clashes = assets.holders(game), assets.clashes(game, kit)
    if game.campaign.run_by_bot:  # cards may be shared
        return changes.propose(game, profile, kit, [])
    # They can start at once with the cards that are free.
    waiting = changes.propose(game, profile, [a for a in kit if a.name not in held], [])
    return changes.propose(game, None, kit, clashes) if clashes else waiting


def free(game: Game) -> list[tables.ReadyAgent]:
    """The ready agents whom nobody plays or, if there are none, all of them."""
    ready = TopSecretTables.of(game).agents
    return [each for each in ready if not _takers(game, each)] or ready


def introduction(game: Game, ready: tables.ReadyAgent) -> Notice:
    """For someone who was dealt their agent."""
    title = f"You are {game.me.codename}, {plain(ready.name)}"
    return Notice(_summary(ready), title, controls=[pick_ready.button()])


def show(game: Game, agent: Agent) -> Notice:
    """Their sheet or, until they have dice, the ready agents."""
    if not has_dice(game, agent):
        return offer(game)
    sheet = sheet_of(game, agent)
    condition = sheet.condition() if agent.status != "dead" else "☠️ Dead"
    points = f"AP {stance.points_left(game, agent)}/{sheet.reflex}"
    subdue = Button(
        "Fight to kill" if sheet.subdues else "Fight to subdue", _subdue.of(not sheet.subdues)
    )
    notes = [*ranges.notes(game, agent), effects.described(game, agent), "subdues" * sheet.subdues]
    state = " · ".join([condition, points, *filter(None, notes)])
    attributes, tradecraft = dice_fields(sheet)
    items = [
        Item(*attributes),
        Item(*tradecraft, [tasks.roll.button()] * agent.in_play),
        Item("Assets", asset_lines(sheet.assets), [assets.choose.button()] * agent.in_play),
    ]
    more = [attacks.attack.button(), pick_ready.button(), subdue] * agent.in_play
    text = f"{plain(sheet.role)}\n{state}\n\n{changes.pending(game, agent)}".strip()
    return screen(roster.show_sheet.of(), agent.codename, text, items, more)


@button("topsecret.subdue")
def _subdue(game: Game, subdues: bool) -> Notice:
    sheet_of(game, game.me).subdues = subdues
    return replace(show(game, game.me), in_place=True)


@move(
    "topsecret build",
    call="topsecret.build",
    by="agent",
    when=lambda game: not has_dice(game, game.me),
    label="Build my own",
)
def build(game: Game) -> Form:
    """Choose your agent's dice yourself"""
    questions = _dice_questions(game, ATTRIBUTES, TopSecretTables.of(game).budget.attributes)
    return Form("Attributes (1 of 2)", questions, _attributes_chosen.of())


def over_budget(profile: Profile, budget: tables.Budget) -> list[str]:
    reasons = []
    for what, names, most in (
        ("attributes", ATTRIBUTES, budget.attributes),
        ("tradecrafts", TRADECRAFTS, budget.tradecrafts),
    ):
        if (total := sum(map(profile.die, names))) > most:
            reasons.append(f"the {what} add up to {total} sides, over {most}")
    if max(map(profile.die, (*ATTRIBUTES, *TRADECRAFTS))) > budget.largest:
        reasons.append(f"a die is larger than d{budget.largest}")
    return reasons


def _takers(game: Game, ready: tables.ReadyAgent) -> list[str]:
    """A player has them if the sheet has their role or, where they have none, their dice."""
    marks = ["role"] if ready.role else Profile.model_fields
    return [
        agent.codename
        for agent in players(game)
        if all(getattr(sheet_of(game, agent), mark) == getattr(ready, mark) for mark in marks)
    ]


def _heading(game: Game, ready: tables.ReadyAgent) -> str:
    takers = shorten(series(_takers(game, ready)), 200)
    return plain(ready.name) + (takers and f" (taken by {takers})")


def _summary(ready: tables.ReadyAgent) -> str:
    kit = series(map(plain, ready.assets))
    dice_lines = (f"-# {ready.dice_line(names)}" for names in (ATTRIBUTES, TRADECRAFTS))
    return "\n".join(filter(None, (plain(ready.role), kit and f"Carries: {kit}.", *dice_lines)))


def _entry(ready: tables.ReadyAgent) -> Notice:
    return Notice(_summary(ready), ready.name)


def _outcome(game: Game, waiting: str) -> Notice:
    if not has_dice(game, game.me):
        return Notice(waiting, in_place=True)
    if isinstance(choice := READIED.run(game), Notice) and not game.campaign.solo:
        return choice
    return replace(show(game, game.me), in_place=True)


def _dice_questions(game: Game, names: Sequence[str], most: int) -> list[Question]:
    now = game.get(AgentSheet, game.me.id) or Profile()
    hints = {
        names[0]: f"These {len(names)} dice may add up to {most} sides. More needs approval.",
        "Pulse": "Also your hit points",
        "Reflex": "Also your action points, and your place in a fight",
    }
    return [
        Question(
            name.lower(),
            name,
            hints.get(name, ""),
            options=[Option(f"d{n}", f"d{n}", chosen=n == now.die(name)) for n in dice.SIDES],
        )
        for name in names
    ]


def _profile(game: Game, attributes: str) -> Profile:
    chosen = dict(zip(ATTRIBUTES, attributes.split(), strict=False))
    chosen |= {name: game.filled.text(name.lower()) or "d6" for name in TRADECRAFTS}
    fields = {name.lower(): die for name, die in chosen.items()}
    role = game.sign(one_line(game.filled.text("role"))[:100])
    return Profile.model_validate({**fields, "role": role})


@button("topsecret.pick")
def _pick_at(game: Game, position: int) -> Notice:
    ready = TopSecretTables.of(game).agents
    if position >= len(ready):
        raise Refusal("That agent is no longer on offer. See `/topsecret agent`.")
    shown.check(game, offer(game), _entry(ready[position]))
    return pick_ready(game, ready[position])


@button("topsecret.attributes")
def _attributes_chosen(game: Game) -> Notice:
    attributes = " ".join(game.filled.text(name.lower()) for name in ATTRIBUTES)
    profile = _profile(game, attributes)
    most = TopSecretTables.of(game).budget.attributes
    return Notice(
        f"{profile.dice_line(ATTRIBUTES)}\n{sum(map(profile.die, ATTRIBUTES))} sides of {most}.",
        "Attributes",
        controls=[
            Button("Next: tradecraft", _ask_tradecraft.of(attributes), "primary"),
            Button("Start again", build.of()),
        ],
        in_place=True,
    )


@button("topsecret.tradecraft-form")
def _ask_tradecraft(game: Game, attributes: str) -> Form:
    questions = _dice_questions(game, TRADECRAFTS, TopSecretTables.of(game).budget.tradecrafts)
    role = Question("role", "Who are you, in a line?", required=False, limit=100)
    return Form("Tradecraft (2 of 2)", [*questions, role], _built.of(attributes))


@button("topsecret.built")
def _built(game: Game, attributes: str) -> Notice:
    profile = _profile(game, attributes)
    reasons = over_budget(profile, TopSecretTables.of(game).budget)
    waiting = changes.propose(game, profile, None, reasons)
    if waiting or sheet_of(game, game.me).assets:
        return _outcome(game, waiting)
    READIED.run(game)
    return assets.offer(game, "Your dice are saved. Now choose three assets.", in_place=True)
