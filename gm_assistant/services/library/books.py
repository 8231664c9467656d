"""The campaign's Skillbook and Grimoire: entries that any sheet can take a copy of."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from database import sheets
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.storage.store import Store
from gm_assistant.text.collation import natural


class Learnt(NamedTuple):
    shelf: str
    entry: Any


class Books:
    def __init__(
        self, store: Store, shelves: dict[str, type[Model]], stock: dict[str, type[Model]] | None = None
    ) -> None:
        self._store = store
        self.shelves = shelves
        self.kinds = shelves | (stock or {})

    def entries(self, shelf: str) -> list[Any]:
        with self._store.reading() as sql:
            found: list[Any] = [self.kinds[shelf].model_validate(body) for body in sheets.shelf(sql, shelf)]
        return sorted(found, key=lambda entry: natural(entry.name))

    def put(self, shelf: str, entry: Any) -> None:
        with self._store.writing() as sql:
            sheets.shelve(sql, shelf, entry.name, entry.model_dump(mode="json", exclude_defaults=True))

    def remove(self, shelf: str, name: str) -> None:
        with self._store.writing() as sql:
            sheets.shelve(sql, shelf, name, None)

    def learn_from(self, written: Iterable[Sheet]) -> list[Learnt]:
        """Take in every entry of these sheets whose name the books lack."""
        written, learnt = list(written), []
        with self._store.writing():
            for shelf in self.shelves:
                known = {entry.name for entry in self.entries(shelf)}
                for entry in (entry for sheet in written for entry in getattr(sheet, shelf)):
                    if entry.name not in known:
                        known.add(entry.name)
                        self.put(shelf, entry)
                        learnt.append(Learnt(shelf, entry))
        return learnt

    def learn_more(self, sheet: Sheet, earlier: Iterable[Learnt]) -> list[Learnt]:
        """From a sheet that was left half written. What the GM has edited in the books since is kept."""
        learnt = []
        with self._store.writing():
            for shelf, old in earlier:
                new = next((it for it in getattr(sheet, shelf) if it.name == old.name), None)
                if new and old in self.entries(shelf):
                    self.put(shelf, new)
                    learnt.append(Learnt(shelf, new))
            return learnt + self.learn_from([sheet])
