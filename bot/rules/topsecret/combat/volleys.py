"""Several NPCs attacking in one step, with one question for the defenders and one report."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.api import Agent, Choice, Game, Notice, Refusal, combatants, count, moving, prompts, series
from bot.api import board, shorten, sight, step, tracker
from bot.rules.topsecret.combat import ranges, stance, turns, weapons, wounds
from bot.rules.topsecret.combat.weapons import Order
from bot.rules.topsecret.models import Contest, Volley
from bot.rules.topsecret.rolls import contests, tension, threads
from bot.rules.topsecret.rolls.contests import Exchange
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretSettings, TopSecretTables

WAYS = {
    "once": ("One attack each", "With their best weapon, aimed if they have the points"),
    "often": ("As many as their points allow", "With their best weapon, unaimed"),
    "melee": ("Hand to hand", "One blow each"),
    "subdue": ("Hand to hand, to subdue", "One blow each, which leaves the loser alive"),
}
_MOST_ATTACKS = 4  # of one NPC in one step
_MOST_WITH_WORKING = 12  # attacks on the table's card; the Administrator's log always has it


def attack(
    game: Game,
    npcs: Sequence[Agent],
    targets: Sequence[Agent],
    order: Order,
    way: str = "once",
    ends_turn: bool = True,
) -> Notice:
    """They spread over the targets, each taking the nearest that the fewest have taken."""
    for npc in npcs:
        contests.require_none_waiting(game, npc.id)
    volley = Volley(id=game.new_id(), title="", thread_id=threads.current(game))
    excuses: dict[str, str] = {}  # by the id of an NPC who cannot attack at all
    moves = [line for npc in npcs if (line := _move_up(game, npc, targets, order, way))]
    for npc in npcs:
        for number in range(_MOST_ATTACKS if way == "often" else 1):
            try:
                ranked = _spread(game, volley, npc, targets)
                _declare(game, volley, npc, ranked, _order(game, npc, order, way))
            except Refusal as refusal:
                if not number:
                    excuses[npc.id] = str(refusal)
                break
    if not _contests(game, volley):
        if not moves:
            raise Refusal(next(iter(excuses.values())))
        return turns.go_on(game, Notice("\n".join([*moves, *excuses.values()])), npcs)
    idle = [npc for npc in npcs if npc.id in excuses]
    volley.title = _title(game, volley)
    game.add(volley)
    lines = [*moves, _ask_or_roll(game, volley), *excuses.values()]
    reply = Notice("\n".join(lines), volley.title, in_place=True)
    if not ends_turn:
        return turns.go_on(game, reply, npcs)
    if standing := [npc for npc in stance.acting(game) if npc in npcs and npc not in idle]:
        tracker.of(game).finish_turn(game, standing)
    return turns.go_on(game, reply, idle) if idle else reply


def as_planned(game: Game, attacks: Sequence[tuple[Agent, Sequence[Agent], Order]]) -> None:
    """Each NPC at the first of its own targets whom it can reach."""
    volley = Volley(id=game.new_id(), title="")
    for npc, targets, order in attacks:
        with suppress(Refusal):
            _declare(game, volley, npc, targets, order)
    if not _contests(game, volley):
        raise Refusal("None of them has an attack.")
    volley.title = _title(game, volley)
    _ask_or_roll(game, game.add(volley))


def _move_up(game: Game, npc: Agent, targets: Sequence[Agent], order: Order, way: str) -> str:
    """One who can reach nobody walks towards the nearest, until they can or must stop to attack."""
    costs, sheet = TopSecretTables.of(game).costs, sheet_of(game, npc)
    shoots = way in ("once", "often") and bool(sheet.carried("ranged")) and not order.subdue
    others = [each for each in targets if each is not npc and sight.bearing(game, npc, each)]

    def can_reach() -> bool:
        found = (ranges.between(game, npc, e).ruled(order.range, order.cover) for e in others)
        return any(each.is_clear if shoots else each.in_reach for each in found)

    if not others or can_reach():
        return ""
    nearest = min(others, key=lambda each: ranges.between(game, npc, each).squares or 0)
    start, step_ = board.square_of(game, npc), TopSecretTables.of(game).movement.move
    kept = costs.fire if shoots else costs.melee
    with game.seen_by(npc, is_gm=True), suppress(Refusal):
        while stance.points_left(game, npc) - costs.move >= kept and not can_reach():
            moving.go(game, f"towards {nearest.codename}", step_)
    end = board.square_of(game, npc)
    return f"{npc.codename} moves up from {start} to **{end}**." if end != start else ""


def behind(game: Game, volley: Volley) -> str:
    """For the desk: who attacks whom, by their true names."""
    titles = (contests.title(game, each, for_gms=True) for each in _contests(game, volley))
    return shorten(", ".join(titles), 500)


def redraw(game: Game) -> None:
    """The question follows those who answer, fall or leave."""
    for volley in game.all(Volley):
        for prompt in prompts.about(game, volley):
            asked = [each for each in prompt.who if game.need(Agent, each).in_play]
            if (question := _question(game, volley, asked)).text != prompt.notice.text:
                prompt.notice = question
                prompts.redraw(game, prompt)


def _order(game: Game, npc: Agent, order: Order, way: str) -> Order:
    costs, sheet = TopSecretTables.of(game).costs, sheet_of(game, npc)
    if way in ("melee", "subdue"):
        order = Order(weapons.blade_or_fists(sheet), subdue=way == "subdue")
    if order.subdue is not None:
        sheet.subdues = order.subdue
    can_aim = way == "once" and stance.points_left(game, npc) >= costs.aim + costs.fire
    aim = can_aim if order.aim is None else order.aim
    return replace(order, aim=aim, fortune=order.fortune and sheet.fortune > 0)


def _spread(game: Game, volley: Volley, npc: Agent, targets: Sequence[Agent]) -> list[Agent]:
    taken = Counter(each.defence.agent_id for each in _contests(game, volley))

    def unlikeliness(target: Agent) -> tuple[int, bool, int]:
        apart = ranges.between(game, npc, target)
        return taken[target.id], apart.is_far, apart.squares or 0

    return sorted((each for each in targets if each is not npc), key=unlikeliness)


def _declare(
    game: Game, volley: Volley, npc: Agent, targets: Sequence[Agent], order: Order
) -> None:
    """Against the first whom they can reach."""
    refusals = []
    with game.seen_by(npc, is_gm=True):
        for target in targets:
            try:
                contest = weapons.prepare(game, target, order)
            except Refusal as refusal:
                refusals.append(str(refusal))
            else:
                contest.thread_id, contest.volley_id = volley.thread_id, volley.id
                game.add(contest).together = stance.is_shared_turn(game)
                return
    reason = refusals[0] if refusals else "They cannot attack themselves."
    raise Refusal(reason if npc.codename in reason else f"{npc.codename}: {reason}")


def _contests(game: Game, volley: Volley) -> list[Contest]:
    return game.all(Contest, lambda each: each.volley_id == volley.id)


def _defenders(game: Game, volley: Volley) -> list[Agent]:
    ids = dict.fromkeys(each.defence.agent_id for each in _contests(game, volley))
    return [game.need(Agent, each) for each in ids]


def _title(game: Game, volley: Volley) -> str:
    ids = dict.fromkeys(each.attack.agent_id for each in _contests(game, volley))
    names = Counter(
        (not npc.hidden and combatants.group_name(game, npc)) or tracker.public_name(game, npc)
        for npc in (game.need(Agent, each) for each in ids)
    )
    listed = series(f"{name} ×{number}" if number > 1 else name for name, number in names.items())
    return f"{shorten(listed, 200)} attack{'' if len(ids) > 1 else 's'}"


def _ask_or_roll(game: Game, volley: Volley) -> str:
    """Only a player with Fortune has anything to decide."""
    defenders = _defenders(game, volley)
    asked = [agent.id for agent in defenders if not agent.is_npc and sheet_of(game, agent).fortune]
    if not asked:
        return _resolve(game, volley.id).text
    choices = [
        Choice("Defend", _defend.of(volley.id, False), "primary", closes=False),
        Choice("Defend with Fortune", _defend.of(volley.id, True), "success", closes=False),
    ]
    prompts.ask(
        game,
        asked,
        _question(game, volley, asked),
        choices,
        within=game.one(TopSecretSettings).patience,
        on_timeout=_resolve.of(volley.id),
        overrules=[
            Choice("Roll now", _resolve.of(volley.id)),
            Choice("Call it off", _call_off.of(volley.id)),
        ],
        channel_id=volley.thread_id or game.campaign.table_id,
        about=volley,
        if_away=threads.IF_AWAY,
        new_card=True,
    )
    tracker.of(game).redraw(game)
    return f"The dice wait for {game.names_of(asked)}, {threads.place(volley.thread_id)}."


def _question(game: Game, volley: Volley, asked: Sequence[str]) -> Notice:
    defenders = (game.need(Agent, each.defence.agent_id) for each in _contests(game, volley))
    faced = Counter(tracker.public_name(game, agent) for agent in defenders)
    lines = [f"**{name}** faces {count(number, 'attack')}." for name, number in faced.items()]
    lines.append(f"\nWaiting for {game.names_of(asked)}. Fortune helps against the first attack.")
    return Notice("\n".join(lines), volley.title, card=volley.id)


@step("topsecret.defend-volley")
def _defend(game: Game, volley_id: str, fortune: bool) -> Notice:
    volley, me = game.need(Volley, volley_id), game.me
    if fortune and not sheet_of(game, me).fortune:
        raise Refusal("That Fortune is already spent. Press **Defend**.")
    for contest in [each for each in _contests(game, volley) if each.defence.agent_id == me.id][:1]:
        contest.defence.fortune = fortune
    (prompt,) = prompts.about(game, volley)
    prompt.who.remove(me.id)
    if not prompt.who:
        return wounds.with_next_escape(game, Notice(_faced_by(game, me, _roll(game, volley))))
    prompt.refusals[me.id] = "You have answered. The dice wait for the others."
    prompts.hurry(game, prompt)
    redraw(game)
    return Notice("You are ready. The dice wait for the others.")


@step("topsecret.call-off-volley")
def _call_off(game: Game, volley_id: str) -> None:
    volley = game.need(Volley, volley_id)
    ruling = Notice("Called off, by the Administrator's ruling.", volley.title, card=volley.id)
    for defender in _defenders(game, volley):
        threads.tell_outsider(game, defender, volley.thread_id, ruling)
    for entity in (*_contests(game, volley), volley):
        game.remove(entity)
    game.announce(ruling, volley.thread_id)
    wounds.settle(game)


@step("topsecret.roll-volley")
def _resolve(game: Game, volley_id: str) -> Notice:
    exchanges = _roll(game, game.need(Volley, volley_id))
    return Notice("\n".join(_line(game, each, for_gms=True) for each in exchanges))


def _roll(game: Game, volley: Volley) -> list[Exchange]:
    defenders, before = _defenders(game, volley), tension.level(game)
    exchanges = [contests.throw(game, contest) for contest in _contests(game, volley)]
    game.remove(volley)
    public, whole = (
        Notice(_report(game, exchanges, before, for_gms=each), volley.title)
        for each in (False, True)
    )
    public = replace(public, card=volley.id)
    game.announce(public, volley.thread_id)
    for defender in defenders:
        part = Notice(_faced_by(game, defender, exchanges), volley.title, card=volley.id)
        threads.tell_outsider(game, defender, volley.thread_id, part)
    game.log(whole)
    escapes: dict[str, Notice] = {}
    hits = filter(None, (contests.wound_of(each.contest, each.harm, public) for each in exchanges))
    for wound in sorted(hits, key=lambda each: -each.damage):  # Fortune is offered for the worst
        victim = game.need(Agent, game.add(wound).agent_id)
        if sheet_of(game, victim).fortune:  # each has a card of their own, for its buttons
            own = Notice(title=f"{tracker.public_name(game, victim)} is hit", card=wound.id)
            wound.report = escapes.setdefault(victim.id, own)
    wounds.settle(game)
    return exchanges


def _faced_by(game: Game, defender: Agent, exchanges: Sequence[Exchange]) -> str:
    own = (each for each in exchanges if each.contest.defence.agent_id == defender.id)
    return "\n".join(_line(game, each, for_gms=False) for each in own) or "The dice are rolled."


def _line(game: Game, exchange: Exchange, *, for_gms: bool) -> str:
    title = contests.title(game, exchange.contest, for_gms=for_gms)
    return f"{title}: {contests.verdict(game, exchange, for_gms=for_gms)}"


def _report(game: Game, exchanges: Sequence[Exchange], tension_was: int, *, for_gms: bool) -> str:
    lines = []
    for exchange in exchanges:
        lines.append(_line(game, exchange, for_gms=for_gms))
        for rolled in exchange.rolls:
            agent = game.need(Agent, rolled.attempt.agent_id)
            if for_gms or not (agent.is_npc or len(exchanges) > _MOST_WITH_WORKING):
                lines.append(f"-# {agent.codename}: {' · '.join(rolled.working().splitlines())}")
    return "\n".join([*lines, "", tension.gauge(game, tension_was)]).strip()
