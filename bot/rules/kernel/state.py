"""A campaign's entities in memory, and one action's changes to them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.memory import A, Query

__all__ = ["entry_of"]
E = TypeVar("E", bound=Entity)
ONLY = "only"  # the id of an entity of which a campaign has one
ANY = "*"  # in place of an id: the action searched the whole kind
ADDITIONS_PER_ACTION = 100_000


def entry_of(entity: Entity) -> int:
    """The journal entry that added it."""
    return entity.order // ADDITIONS_PER_ACTION


class Change(NamedTuple):
    kind: str
    id: str
    before: str | None  # JSON; None where the entity did not exist
    after: str | None


@dataclass
class NotLoaded(Exception):
    """The action needs records. The engine fetches them and runs it again."""

    kind: str
    prefix: str
    most: int | None = None  # only the newest


@dataclass
class NotLookedUp(Exception):
    """The action needs an answer from the store. The engine finds it and runs it again."""

    query: Query[Any]


def _ask_the_engine(query: Query[Any]) -> Any:
    raise NotLookedUp(query)


class State:
    """Each entity as stored and as a model. Between actions the two agree."""

    def __init__(self, rows: Iterable[tuple[str, str, str | None]] = ()) -> None:
        self.stored: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.live: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self.fetched: set[tuple[str, str]] = set()
        self.fetched_latest: set[tuple[str, str, int | None]] = set()
        self.answers: dict[Query[Any], Any] = {}
        self.answer: Callable[[Query[Any]], Any] = _ask_the_engine
        self.load(rows)

    def load(self, rows: Iterable[tuple[str, str, str | None]]) -> None:
        for kind, entity_id, body in rows:
            if body is None:
                self.stored[kind].pop(entity_id, None)
                self.live[kind].pop(entity_id, None)
            else:
                self.live[kind][entity_id] = entity = KINDS[kind].model_validate_json(body)
                # Not the body: it may leave out fields that have defaults, which is no change.
                self.stored[kind][entity_id] = entity.model_dump_json()

    def drop_records(self) -> None:
        for kind in [kind for kind in self.live if KINDS[kind].IS_RECORD]:
            del self.live[kind]
            self.stored.pop(kind, None)
        self.answers.clear()
        self.fetched.clear()
        self.fetched_latest.clear()


class Workspace:
    """Hands out entities to change in place, and remembers which, to save or restore just those."""

    def __init__(self, state: State, number: int, new_id: Callable[[], str]) -> None:
        self.new_id = new_id
        self._state = state
        self._order = number * ADDITIONS_PER_ACTION
        self._touched: dict[tuple[str, str], None] = {}
        self._sought: set[tuple[str, str]] = set()
        self._consulted: list[tuple[str, str]] = []
        self._defaults: dict[tuple[str, str], str] = {}
        self.dropped: dict[str, tuple[dict[str, Any], dict[str, str]]] = {}  # kinds, as they were

    def get(self, kind: type[E], entity_id: str) -> E | None:
        entity: E | None = self._shelf(kind, entity_id).get(entity_id)
        self._sought.add((kind.KIND, entity_id))
        if entity is not None:
            self._touched[kind.KIND, entity_id] = None
        return entity

    def need(self, kind: type[E], entity_id: str) -> E:
        entity = self.get(kind, entity_id)
        if entity is None:
            raise Refusal("That is no longer open.")
        return entity

    def all(
        self, kind: type[E], where: Callable[[E], object] | None = None, *, prefix: str = ""
    ) -> list[E]:
        """Oldest first. `where` only looks. For records, an id prefix limits what is fetched."""
        shelf: Iterable[E] = self._shelf(kind, prefix).values()
        found = list(filter(where, shelf))
        if prefix:
            found = [entity for entity in found if entity.id.startswith(prefix)]
        self._sought.add((kind.KIND, ANY))
        for entity in found:
            self._touched[kind.KIND, entity.id] = None
        return sorted(found, key=attrgetter("order"))

    def latest(self, kind: type[E], owner_id: str, most: int) -> list[E]:
        """The newest records whose ids begin with this one and a colon, oldest first."""
        wanted = (kind.KIND, f"{owner_id}:", most)
        if wanted not in self._state.fetched_latest and not self._is_fetched(*wanted[:2]):
            raise NotLoaded(*wanted)
        self._sought.add((kind.KIND, ANY))
        found = [each for each in self.peek(kind) if each.id.startswith(wanted[1])][-most:]
        self._touched |= dict.fromkeys((kind.KIND, each.id) for each in found)
        return found

    def look_up(self, query: Query[A]) -> A:
        answers = self._state.answers
        found: A = answers[query] if query in answers else self._state.answer(query)
        return found

    def peek(self, kind: type[E]) -> list[E]:
        """Oldest first, only to look at: nothing is remembered, so a change would be lost."""
        return sorted(self._state.live[kind.KIND].values(), key=attrgetter("order"))

    def peek_at(self, kind: type[E], entity_id: str) -> E | None:
        entity: E | None = self._state.live[kind.KIND].get(entity_id)
        return entity

    def first(self, kind: type[E], where: Callable[[E], object] | None = None) -> E | None:
        return next(iter(self.all(kind, where)), None)

    def one(self, kind: type[E], entity_id: str = ONLY) -> E:
        """The entity, or one of defaults, which is stored only if it is then changed."""
        entity = self.get(kind, entity_id)
        if entity is None:
            entity = self.add(kind(id=entity_id))
            self._defaults[kind.KIND, entity_id] = entity.model_dump_json()
        return entity

    def add(self, entity: E) -> E:
        """Add it, or replace the one with its id. Without an id it gets a random one."""
        entity.id = entity.id or self.new_id()
        self._order += 1
        entity.order = entity.order or self._order
        self._state.live[entity.KIND][entity.id] = entity
        self._touched[entity.KIND, entity.id] = None
        return entity

    def remove(self, entity: Entity) -> None:
        self._state.live[entity.KIND].pop(entity.id, None)
        self._touched[entity.KIND, entity.id] = None

    def drop_all(self, kind: type[Entity]) -> None:
        """Remove every record of a kind without reading them. No undo brings them back."""
        live, stored = self._state.live, self._state.stored
        self.dropped.setdefault(kind.KIND, (live.pop(kind.KIND, {}), stored.pop(kind.KIND, {})))

    def put_back(self, kind: type[Entity], entity_id: str, body: str | None) -> None:
        """Make it what it once was, with none of the consequences of adding or removing it."""
        self.get(kind, entity_id)
        self._state.live[kind.KIND].pop(entity_id, None)
        if body is not None:
            self.add(kind.model_validate_json(body))

    def changes(self) -> list[Change]:
        found = []
        for key in self._touched:
            kind, entity_id = key
            entity = self._state.live[kind].get(entity_id)
            before = self._state.stored[kind].get(entity_id)
            after = entity and entity.model_dump_json()
            if after == self._defaults.get(key):  # also where it was removed, and then looked at
                self._state.live[kind].pop(entity_id, None)
                after = None
            if after != before:
                found.append(Change(kind, entity_id, before, after))
        return found

    def consulted(self) -> list[tuple[str, str]]:
        """What the action saw or looked for, and so may depend on."""
        return self._consulted or sorted({*self._touched, *self._sought})

    def stop_consulting(self) -> None:
        """What follows is housekeeping, on which the action does not depend."""
        self._consulted = self.consulted()

    def roll_back(self) -> None:
        stored = self._state.stored
        while self.dropped:
            kind, (self._state.live[kind], stored[kind]) = self.dropped.popitem()
        self._state.load((kind, key, stored[kind].get(key)) for kind, key in self._touched)
        self._touched.clear()

    def savepoint(self) -> Callable[[], None]:
        """Returns a function that takes back what is changed from here on."""

        def body(kind: str, key: str) -> str | None:
            entity = self._state.live[kind].get(key)
            return entity.model_dump_json() if entity else None

        saved = {key: body(*key) for key in self._touched}

        def restore() -> None:
            for kind, key in list(self._touched):
                was = saved.get((kind, key), self._state.stored[kind].get(key))
                if was != body(kind, key):
                    self.put_back(KINDS[kind], key, was)

        return restore

    def _shelf(self, kind: type[Entity], prefix: str) -> dict[str, Any]:
        if kind.IS_RECORD and not self._is_fetched(kind.KIND, prefix):
            raise NotLoaded(kind.KIND, prefix)
        return self._state.live[kind.KIND]

    def _is_fetched(self, kind: str, prefix: str) -> bool:
        fetched = (kind == each and prefix.startswith(begun) for each, begun in self._state.fetched)
        return kind in self.dropped or any(fetched)
