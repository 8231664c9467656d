"""The list of encounters: prepared, running and finished."""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

from pydantic import Field

from database import encounters
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused
from gm_assistant.rules.core.model import Count, Model, Name, Positive
from gm_assistant.rules.core.ruleset import too_many_combatants
from gm_assistant.services.storage.store import Store
from gm_assistant.text.collation import searchable, unaccented

Status = Literal["prepared", "running", "finished", "party"]
_PARTY_ID = 0  # so that the GM's encounters count from 1


class Group(Model):
    """Some copies of one sheet, on one side."""

    sheet_id: Count
    side: Name
    count: Positive = 1
    gm_only: bool = False
    start: dict[str, object] = Field(default_factory=dict)
    round: Count = 0  # in which it comes as a wave; 0 is there from the start

    def as_wave(self, place: int) -> "Group":
        """Its members remember their place in the line-up, which is how the wave is known to have come."""
        return self.but(start=self.start | {"wave": place})


class Encounter(Model):
    id: int
    name: str
    status: Status
    deleted: bool = False
    cursor: int = 0
    played_at: float = 0
    notes: str = ""
    lineup: tuple[Group, ...] = ()


class EncounterFields(TypedDict, total=False):
    name: str
    status: Status
    deleted: bool
    cursor: int
    played_at: float
    notes: str
    lineup: tuple[Group, ...]


class Encounters:
    def __init__(self, store: Store) -> None:
        self._store = store
        with store.reading() as sql:
            self._at_hand = {row["id"]: Encounter.model_validate(row) for row in encounters.at_hand(sql)}
        # The rest of the finished fights. One that changes is at hand from then on.
        self._older: dict[int, Encounter] | None = None
        if not store.file.was_sealed:
            self._read_older()  # so that a damaged one is refused now

    def _read_older(self) -> dict[int, Encounter]:
        if self._older is None:
            with self._store.reading() as sql:
                rows = (row for row in encounters.everything(sql) if row["id"] not in self._at_hand)
                self._older = {row["id"]: Encounter.model_validate(row) for row in rows}
        return self._older

    def __getitem__(self, id: int) -> Encounter:
        return self._at_hand.get(id) or self._read_older()[id]

    def __contains__(self, id: object) -> bool:
        if not isinstance(id, int):
            return False
        return not self._at_hand[id].deleted if id in self._at_hand else id in self._read_older()

    def of(self, *statuses: Status) -> list[Encounter]:
        among = self._read_older() | self._at_hand if "finished" in statuses else self._at_hand
        found = [it for it in among.values() if it.status in statuses and not it.deleted]
        return sorted(found, key=lambda it: it.id)

    def deleted(self) -> list[Encounter]:
        return sorted((it for it in self._at_hand.values() if it.deleted), key=lambda it: it.id)

    def last_played(self) -> Encounter | None:
        begun = (
            it for it in self._at_hand.values() if it.status in ("running", "finished") and not it.deleted
        )
        return max(begun, key=lambda it: (it.played_at, it.id), default=None)

    def next_moment(self, now: float) -> float:
        """Later than every fight's `played_at`, even if the computer's clock has gone back."""
        return max(now, max(it.played_at for it in self._at_hand.values()) + 0.001)

    def add(self, name: str, lineup: Sequence[Group] = (), status: Status = "prepared") -> int:
        with self._store.writing() as sql:
            id = encounters.add(sql, _PARTY_ID if status == "party" else None, name=name, status=status)
            self._store.remember(
                self, "_at_hand", self._at_hand | {id: Encounter(id=id, name=name, status=status)}
            )
            self.set_lineup(id, lineup)
        return id

    def set_lineup(self, id: int, lineup: Sequence[Group]) -> None:
        if sum(group.count for group in lineup) > limits.COMBATANTS:
            raise Refused([too_many_combatants()])
        self.change(id, lineup=tuple(lineup))

    def change(self, id: int, **fields: Unpack[EncounterFields]) -> None:
        stored: dict[str, object] = dict(fields)
        if "lineup" in fields:
            stored["lineup"] = [
                group.model_dump(mode="json", exclude_defaults=True) for group in fields["lineup"]
            ]
        changed = self[id].model_copy(update=fields)
        with self._store.writing() as sql:
            if changed.deleted:
                # Any of the older ones may be the last played now.
                self._store.remember(self, "_at_hand", self._read_older() | self._at_hand)
            encounters.change(sql, id, **stored)
            self._store.remember(self, "_at_hand", self._at_hand | {id: changed})

    def delete(self, id: int) -> None:
        self.change(id, deleted=True)

    def restore(self, id: int) -> None:
        self.change(id, deleted=False)

    def chronicle(self, text: str = "") -> list[Encounter]:
        """Finished fights, the latest first, whose name, notes or log hold every word."""
        found = sorted(self.of("finished"), key=lambda it: -it.played_at)
        if not (words := searchable(text).split()):
            return found
        with self._store.reading() as sql:
            logs = encounters.search_keys(sql)

        def holds(it: Encounter) -> bool:
            about, log = searchable(f"{it.name}\n{it.notes}"), unaccented(logs.get(it.id, ""))
            return all(word in about or word in log for word in words)

        return list(filter(holds, found))
