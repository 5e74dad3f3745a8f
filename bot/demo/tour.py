"""A tour of the demo: its stops, and which of them are done."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from simcord import ChannelHandle

from bot.demo.person import Person
from bot.demo.stage import Stage


@dataclass(frozen=True)
class Stop:
    who: str
    room: Literal["dms", "table", "gm"]
    scene: str  # what is going on
    notice: str  # what to notice afterwards
    sees: str  # what the room shows by then, whatever the dice do
    press: str = ""  # a button's label, or a command to type. With neither, looking is enough

    def place(self, stage: Stage) -> tuple[Person, ChannelHandle]:
        person = stage.people[self.who]
        if self.room == "dms":
            return person, person.dms
        mirrors = [
            each.mirror.channel_id for each in stage.bot.directory.in_channel(stage.table.id)
        ]
        wanted = mirrors[0] if mirrors and self.room == "gm" else stage.table.id
        return person, next((each for each in person.rooms() if each.id == wanted), person.dms)


class Tour:
    def __init__(self, stops: Sequence[Stop]) -> None:
        self.stops = stops
        self.position = -1  # of the stop that is open
        self.done: set[int] = set()
        self._seen_before = 0

    @property
    def stop(self) -> Stop | None:
        return self.stops[self.position] if self.position >= 0 else None

    def go_to(self, position: int, stage: Stage) -> tuple[Person, ChannelHandle]:
        self.position, stop = position, self.stops[position]
        self._seen_before = self._times_seen(stop, stage) if stop.press else 0
        return stop.place(stage)

    def tick(self, stage: Stage) -> None:
        if self.stop and self._times_seen(self.stop, stage) > self._seen_before:
            self.done.add(self.position)

    def has_strayed(self, stage: Stage) -> bool:
        """Whether play went another way, so that this stop can no longer be done."""
        stop = self.stop
        if stop is None or self.position in self.done or stop.press.startswith("/"):
            return False
        person, room = stop.place(stage)
        return f"[{stop.press}]" not in person.reads(room)

    @staticmethod
    def _times_seen(stop: Stop, stage: Stage) -> int:
        person, room = stop.place(stage)
        return person.reads(room).count(stop.sees)
