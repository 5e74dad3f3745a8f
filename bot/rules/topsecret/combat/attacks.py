"""Declaring an attack, by command or by form, for one combatant or for several NPCs."""

from collections.abc import Sequence
from typing import Annotated, Literal

from bot.api import MOST_OPTIONS, Agent, Arg, Form, Game, Notice, Option, Question, Refusal, Reply
from bot.api import button, combatants, move, tracker
from bot.rules.topsecret.combat import ranges, stance, turns, volleys, weapons
from bot.rules.topsecret.combat.ranges import Distance, Range
from bot.rules.topsecret.rolls import attempts, contests, dice, threads
from bot.rules.topsecret.sheet import AgentSheet, own_sheet, sheet_of
from bot.rules.topsecret.tables import TopSecretTables

Weapon = Annotated[str, Arg(suggest=lambda game: weapons.carried(own_sheet(game) or AgentSheet()))]
Protection = Literal["none", "light cover", "cover", "running", "evading"]


def can_oppose(game: Game) -> bool:
    return stance.can_act(game) and bool(stance.opponents(game))


def _is_open(game: Game) -> bool:
    is_in_it = stance.in_fight(game, game.me) or not tracker.current(game)
    return is_in_it and can_oppose(game) and not stance.is_subdued(game, game.me)


@move(
    "topsecret attack",
    call=turns.ATTACK_FORM,
    when=_is_open,
    label="Attack",
    rank=12,
    style="danger",
)
def attack(
    game: Game,
    target: stance.Target = "",
    weapon: Weapon = "",
    aim: bool | None = None,
    fortune: bool = False,
    range_: Distance | None = None,
    cover: Protection | None = None,
    free: bool = False,
    subdue: bool | None = None,
) -> Reply:
    """Shoot or strike someone. With no options, a form

    target: Whom you attack
    weapon: One of yours, or Unarmed; your best if left out
    aim: Aim first. An unaimed gun rolls one die size lower
    fortune: Spend Fortune to keep the higher of two attribute dice
    range: If the tracker or the map does not already say
    cover: What protects the target. From the GM, it overrules the map's walls too
    free: GM: out of turn, and for no action points
    subdue: Hand to hand, leave the loser alive. Your sheet remembers it
    acting_as: GM: who attacks; the NPC or group whose turn it is if left out
    """
    if not target:
        return turns.as_combatant(game, turns.ATTACK_FORM, _form, _volley_form.of)
    order = weapons.Order(weapon, aim, fortune, range_, cover, free, subdue)
    if free:
        game.require_gm("attack out of turn")
    elif game.agent is None and any(agent.is_npc for agent in stance.acting(game)):
        npcs = tracker.actors(game)
        if npcs[1:]:
            return volleys.attack(game, npcs, combatants.named(game, target), order)
        game.agent = npcs[0]
    attacker, defender = game.me, stance.find_opponent(game, target)
    if subdue is not None:
        sheet_of(game, attacker).subdues = subdue
    contest = weapons.prepare(game, defender, order)
    return turns.go_on(game, contests.declare(game, contest, threads.current(game)))


def target_question(game: Game, *, fighters_only: bool) -> Question:
    """The likeliest first: the other side, in the line of fire, and near."""
    known = [
        (name, agent, ranges.between(game, game.me, agent))
        for name, agent in stance.opponents(game).items()
        if not fighters_only or stance.in_fight(game, agent)
    ]
    if not known:
        raise Refusal(
            "There is nobody else here." + game.with_gm("The Administrator brings NPCs in.")
        )

    def unlikeliness(entry: tuple[str, Agent, Range]) -> tuple[bool, bool, bool, bool, int]:
        _, agent, apart = entry
        is_new = agent.id != stance.stance_of(game, game.me).target_id
        is_friend = is_new and agent.is_npc == game.me.is_npc
        return is_friend, not apart.is_clear, is_new, apart.is_far, apart.squares or 0

    known.sort(key=unlikeliness)
    likeliest = known[0][1] if fighters_only and not unlikeliness(known[0])[0] else None
    options = [
        Option(name, name, _as_a_target(game, agent, apart), agent is likeliest)
        for name, agent, apart in known[:MOST_OPTIONS]
    ]
    return Question("target", "Against whom", options=options)


def _as_a_target(game: Game, agent: Agent, apart: Range) -> str:
    shelter = stance.defence_die(game, apart.cover, *stance.protections(game, agent))
    protection = f"{shelter.label.lower()} d{shelter.sides}" if shelter else ""
    protection = protection if apart.is_clear else "no line of fire"
    return ", ".join(filter(None, (apart.distance, protection)))


def _form(game: Game) -> Form:
    sheet, fighting = sheet_of(game, game.me), tracker.current(game) is not None
    weapons.require_able(game)
    if fighting:
        tracker.of(game).require_turn(game, game.me)
    costs, aimed = TopSecretTables.of(game).costs, stance.stance_of(game, game.me).aimed
    ways: list[tuple[str, str, int]] = []
    for name, weapon in weapons.carried(sheet).items():
        if weapon and weapon.kind == "ranged":
            cost = costs.fire if aimed else costs.fire + costs.aim
            ways.append((f"aimed:{name}", f"{weapon.label}, aimed", cost))
            if not aimed:
                label = f"{name} d{dice.step_down(weapon.die)}, unaimed"
                ways.append((f"quick:{name}", label, costs.fire))
        else:
            ways.append((f"quick:{name}", weapon.label if weapon else name, costs.melee))
    left = stance.points_left(game, game.me)
    ways = [way for way in ways if not fighting or way[2] <= left]
    if not ways:
        raise Refusal(f"{game.me.codename} has {left} AP, too few for an attack.")
    options = [
        Option(value, f"{label} · {cost} AP" if fighting else label, chosen=value == ways[0][0])
        for value, label, cost in ways
    ]
    questions = [
        target_question(game, fighters_only=fighting),
        Question("weapon", "With what", options=options),
        *attempts.fortune_questions(sheet),
    ]
    if any(ranges.between(game, game.me, e).in_reach for e in stance.opponents(game).values()):
        ends = [
            Option("kill", "Kill", chosen=not sheet.subdues),
            Option("subdue", "Subdue", "They are left alive, and out of the fight", sheet.subdues),
        ]
        questions.append(Question("end", "To finish someone hand to hand", options=ends))
    call = stance.bind(game, _attack_from_form.of(), [game.me])
    return Form(f"{game.me.codename} attacks", questions, call)


@button("topsecret.attack")
def _attack_from_form(game: Game) -> Reply:
    turns.check(game, [game.me])
    if end := game.filled.text("end"):
        sheet_of(game, game.me).subdues = end == "subdue"
    manner, _colon, weapon = game.filled.text("weapon").partition(":")
    fortune = attempts.spends_fortune(game)
    return attack(game, game.filled.text("target"), weapon, manner == "aimed", fortune)


@button("topsecret.volley-form")
def _volley_form(game: Game, member_id: str) -> Form:
    npcs = turns.crew(game, member_id)
    others = sorted((e for e in stance.fighters(game) if e not in npcs), key=lambda e: e.is_npc)
    if not others:
        raise Refusal("There is nobody else in this fight.")
    whom = [Option(e.codename, e.codename, _exposure(game, npcs, e), not e.is_npc) for e in others]
    ways = [Option(key, *words, chosen=key == "once") for key, words in volleys.WAYS.items()]
    after = [Option("end", "Their turn ends", chosen=True), Option("stay", "They go on")]
    hint = "They spread out, nearest first"
    questions = [
        Question("target", "Against whom", hint, options=whom, most=len(whom)),
        Question("way", "How", options=ways),
        Question("then", "Then", options=after),
    ]
    title = f"{npcs[0].codename} attacks" if len(npcs) == 1 else f"{len(npcs)} NPCs attack"
    return Form(title, questions, stance.bind(game, _volley_from_form.of(member_id), npcs))


def _exposure(game: Game, npcs: Sequence[Agent], target: Agent) -> str:
    clear = [apart for npc in npcs if (apart := ranges.between(game, npc, target)).is_clear]
    close = sum(not apart.is_far for apart in clear)
    return f"{len(clear)} of them can fire, {close} at close range"


@button("topsecret.volley")
def _volley_from_form(game: Game, member_id: str) -> Notice:
    npcs, filled = turns.crew(game, member_id), game.filled
    turns.check(game, npcs)
    targets = [game.find_agent(codename) for codename in filled.picks("target")]
    ends_turn = filled.text("then") != "stay"
    way = filled.text("way") or "once"
    return volleys.attack(game, npcs, targets, weapons.Order(), way, ends_turn)
