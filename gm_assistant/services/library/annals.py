"""Each sheet's dated history. The roster writes here whatever changes a sheet, by any way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import Field, JsonValue

from database import sheet_changes
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.storage.store import Store

_UNDO_REACH = 20  # entries that an undo looks through for the one that it takes back


class Gain(Model):
    """What a fight's reward added to a counter."""

    counter: str
    amount: int
    fight: str
    token: str  # the reward's step has it too


class SheetChange(Model):
    """The fields that changed, whole."""

    before: dict[str, JsonValue] = Field(default_factory=dict)
    after: dict[str, JsonValue] = Field(default_factory=dict)
    gain: Gain | None = None


class Dated(NamedTuple):
    id: int
    sheet_id: int
    at: float
    change: SheetChange


class _Reason(NamedTuple):
    run: object = None
    gain: Gain | None = None
    undoing: bool = False
    unwritten: bool = False


class _Run(NamedTuple):
    run: object
    sheet_id: int
    before: Sheet
    entry: int | None


def change_between(before: Sheet, after: Sheet, gain: Gain | None = None) -> SheetChange:
    fields = {name for name in type(after).model_fields if getattr(before, name) != getattr(after, name)}
    old, new = (sheet.model_dump(mode="json", include=fields) for sheet in (before, after))
    return SheetChange(before=old, after=new, gain=gain)


class Annals:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._reason = _Reason()
        self._run: _Run | None = None

    def of(self, sheet_id: int, most: int | None = None) -> list[Dated]:
        """The newest first."""
        with self._store.reading() as sql:
            rows = sheet_changes.latest(sql, sheet_id, most)
            return [Dated(id, sheet_id, at, SheetChange.model_validate(body)) for id, at, body in rows]

    @contextmanager
    def writing(
        self, *, run: object = None, gain: Gain | None = None, undoing: bool = False, unwritten: bool = False
    ) -> Iterator[None]:
        """Saves of one `run` make one entry. An undo strikes out the entry that it takes back."""
        outer, self._reason = self._reason, _Reason(run, gain, undoing, unwritten)
        try:
            yield
        finally:
            self._reason = outer

    def note(self, sheet_id: int, before: Sheet, after: Sheet) -> None:
        reason, last = self._reason, self._run
        if reason.unwritten or (before == after and not reason.gain):
            return
        with self._store.writing() as sql:
            if last and reason.run is not None and (last.run, last.sheet_id) == (reason.run, sheet_id):
                before = last.before
                if last.entry is not None:
                    sheet_changes.drop(sql, last.entry)
            change, entry = change_between(before, after, reason.gain), None
            if reason.undoing and (undone := self._undone_by(sheet_id, change)):
                self.strike_out(undone)
            elif change.after or change.gain:
                entry = self.put(sheet_id, self._next_moment(sheet_id), change)
            self._store.remember(self, "_run", _Run(reason.run, sheet_id, before, entry))

    def put(self, sheet_id: int, at: float, change: SheetChange) -> int:
        with self._store.writing() as sql:
            self._store.remember(self, "_run", None)
            return sheet_changes.add(sql, sheet_id, at, change.model_dump(mode="json", exclude_defaults=True))

    def strike_out(self, entry: Dated) -> None:
        with self._store.writing() as sql:
            self._store.remember(self, "_run", None)
            sheet_changes.drop(sql, entry.id)

    def _next_moment(self, sheet_id: int) -> float:
        """In order, even if the computer's clock has gone back."""
        return max([time.time(), *(it.at + 0.001 for it in self.of(sheet_id, 1))])

    def _undone_by(self, sheet_id: int, undo: SheetChange) -> Dated | None:
        done = SheetChange(before=undo.after, after=undo.before)
        return next((it for it in self.of(sheet_id, _UNDO_REACH) if it.change == done), None)
