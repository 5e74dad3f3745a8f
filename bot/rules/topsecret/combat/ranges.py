"""What lies between two people: range, line of fire and cover, with a map or without."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.api import Agent, Bearing, Game, board, count, series, sight, terrain, tracker
from bot.rules.topsecret.combat.stance import fighters, in_fight, stance_of
from bot.rules.topsecret.tables import TopSecretSettings

Distance = Literal["close", "far"]
_COVER = {terrain.Cover.NONE: "", terrain.Cover.LIGHT: "light cover", terrain.Cover.HEAVY: "cover"}


@dataclass(frozen=True)
class Range:
    is_far: bool
    in_reach: bool  # for hand to hand
    is_clear: bool = True  # there is a line of fire
    cover: str = ""  # that the ground gives the target
    squares: int | None = None

    def ruled(self, distance: str | None, cover: str | None) -> "Range":
        """By the Administrator. To name the cover is to rule that there is a line of fire."""
        found = replace(self, is_clear=True, cover=cover) if cover else self
        if distance:
            found = replace(found, is_far=distance == "far", in_reach=distance == "close")
        return found

    @property
    def distance(self) -> str:
        band = "far" if self.is_far else "close"
        return band if self.squares is None else f"{count(self.squares, 'square')}, {band}"


def of_bearing(game: Game, bearing: Bearing) -> Range:
    return Range(
        bearing.squares > game.one(TopSecretSettings).far_squares,
        bearing.squares <= 1 and bearing.is_clear,
        bearing.is_clear,
        _COVER[bearing.cover],
        bearing.squares,
    )


def between(game: Game, agent: Agent, target: Agent) -> Range:
    """Someone unseen is far wherever they stand, so that no attack can feel them out."""
    if not sight.is_on_map(game, agent):
        is_far = spot_of(game, agent) != spot_of(game, target)
        return Range(is_far, not is_far)
    bearing = sight.bearing(game, agent, target)
    found = of_bearing(game, bearing) if bearing else Range(True, False, is_clear=target.hidden)
    own, theirs = stance_of(game, agent), stance_of(game, target)
    return found.ruled(theirs.ruled_range or own.ruled_range, theirs.ruled_cover)


def are_far_apart(game: Game, one: Agent, other: Agent) -> bool:
    return between(game, one, other).is_far


def spot_of(game: Game, agent: Agent) -> str:
    """With no map, those who share one are close. Most share the empty one."""
    stance = stance_of(game, agent)
    return (stance.spot or agent.id) if stance.far else ""


def stand_off(game: Game, agent: Agent, *, far: bool = True) -> None:
    """Far from everyone, or back among those who never left."""
    stance = stance_of(game, agent)
    stance.far, stance.spot = far, game.new_id() if far else ""


def close_in(game: Game, agent: Agent, target: Agent) -> None:
    stance, spot = stance_of(game, agent), spot_of(game, target)
    stance.far, stance.spot = bool(spot), spot


def notes(game: Game, agent: Agent) -> list[str]:
    """How they stand, in public words."""
    stance = stance_of(game, agent)
    found = [stance.cover and f"in {stance.cover}", stance.gait, "aiming" if stance.aimed else ""]
    if board.shown(game):
        rulings = (stance.ruled_range, stance.ruled_cover.replace("none", "in the open"))
        found += [f"ruled {ruling}" for ruling in rulings if ruling]
    elif stance.far:
        others = fighters(game) if in_fight(game, agent) else []
        near = [a for a in others if a is not agent and not are_far_apart(game, agent, a)]
        names = series(tracker.public_name(game, each) for each in near)
        found.append(f"far, with {names}" if near else "far")
    return list(filter(None, found))
