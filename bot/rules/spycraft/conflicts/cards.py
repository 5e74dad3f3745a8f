"""What drivers, hackers and passengers are shown in a round."""

from bot.api import GM, Agent, Button, Game, Notice, plain, series
from bot.rules.spycraft.conflicts import rides
from bot.rules.spycraft.conflicts.models import PREDATOR, PREY, Conflict, Side
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.rolls.actions import SMALL
from bot.rules.spycraft.tables import Advantage
from bot.rules.spycraft.values import signed


def track(conflict: Conflict) -> str:
    marks = "".join("◆" if n == conflict.lead else "·" for n in range(conflict.escape + 1))
    distance = f", {conflict.lead * conflict.feet:,} ft." if conflict.feet else ""
    return f"`0 {marks} {conflict.escape}` **Lead {conflict.lead}**{distance}"


def effect(advantage: Advantage) -> str:
    parts = [
        f"{advantage.lead} lead" if advantage.lead else "",
        f"{signed(advantage.edge)} next round" if advantage.edge else "",
        plain(advantage.text).rstrip("."),
    ]
    return f"{plain(advantage.name)} ({', '.join(filter(None, parts))})"


def strategy_card(game: Game, conflict: Conflict, place: int) -> Notice:
    side = conflict.sides[place]
    text = f"{track(conflict)}\nYou win at lead {0 if place == PREDATOR else conflict.escape}."
    fields = [
        (
            plain(name),
            f"{signed(each.bonus)} if they choose {plain(each.counters)}.\n"
            f"A win offers {series(map(effect, each.advantages))}.",
        )
        for name, each in side.strategies.items()
    ]
    controls = deeds(conflict, side.check.roller)
    if controls and side.check.untrained and pools.holder(game, side.check.roller) == GM:
        cap = f", and capped at {side.check.cap}" if side.check.cap else ""
        text += f"\n**{game.name_of(side.check.roller)} is untrained in {side.check.label}{cap}.**"
        controls.insert(0, Button("Give a skill", rides.SKILL.of(conflict.id), "danger"))
    title = f"{conflict.opening.title}, round {conflict.round}: your strategy"
    if room_of(game, conflict, side):
        text = (
            f"**{game.name_of(side.check.roller)}**, choose. Nobody sees which you press.\n{text}"
        )
        controls, card = _open_deeds(game, conflict, place), _card_of(conflict, place)
        return Notice(text, title, fields, controls, card=card)
    cover = "" if conflict.opening.public else "Choose your strategy"
    return Notice(text, title, fields, controls, cover=cover)


def room_of(game: Game, conflict: Conflict, side: Side) -> int | None:
    """A player chooses where the conflict is told, if they can read it there."""
    opening, roller = conflict.opening, side.check.roller
    is_there = opening.public and pools.holder(game, roller) != GM and opening.seen_by(game, roller)
    return (opening.thread_id or game.campaign.table_id) if is_there else None


def _card_of(conflict: Conflict, place: int) -> str:
    return f"{conflict.id}:{conflict.round}:{place}"


def _open_deeds(game: Game, conflict: Conflict, place: int) -> list[Button]:
    """For all aboard. Everyone reads them, so they are the same whatever the vehicle hides."""
    if conflict.kind != "chase":
        return []
    ride = conflict.sides[place].ride
    has_company = any(not game.need(Agent, each).hidden for each in ride.passengers)
    return rides.open_deeds(ride, conflict.id, fleeing=place == PREY, has_company=has_company)


def show_sealed(game: Game, conflict: Conflict, *, is_open: bool) -> None:
    """A card in a room shrinks to a line. It keeps its deeds for as long as the round is open."""
    for place, side in enumerate(conflict.sides):
        if side.sealed and (room := room_of(game, conflict, side)):
            line = (
                f"{SMALL}{game.name_of(side.check.roller)} has chosen for round {conflict.round}."
            )
            controls = _open_deeds(game, conflict, place) if is_open else []
            game.announce(Notice(line, controls=controls, card=_card_of(conflict, place)), room)


def deeds(conflict: Conflict, agent_id: str) -> list[Button]:
    for place, side in enumerate(conflict.sides):
        if conflict.kind == "chase" and agent_id in side.aboard:
            driving = agent_id == side.check.roller
            return rides.deeds(side.ride, conflict.id, driving=driving, fleeing=place == PREY)
    return []


def tell_passenger(game: Game, conflict: Conflict, agent_id: str, *, boards: bool) -> None:
    """The round does not wait for them, so only getting aboard makes a sound."""
    text = f"{track(conflict)}\nYou can do one thing in each round."
    title = f"You are a passenger: {conflict.opening.title}, round {conflict.round}"
    controls = deeds(conflict, agent_id)
    notice = Notice(text, title, controls=controls, card=f"{conflict.id}:{agent_id}")
    game.tell(game.need(Agent, agent_id), notice, sounds=boards)


def close_card(game: Game, conflict: Conflict, agent_id: str, why: str) -> None:
    notice = Notice(why, conflict.opening.title, card=f"{conflict.id}:{agent_id}")
    game.tell(game.need(Agent, agent_id), notice, mirrored=False)
