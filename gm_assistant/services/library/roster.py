"""The campaign's sheets."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from database import sheets
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.storage.store import Store
from gm_assistant.text.collation import in_order, searchable, unaccented
from gm_assistant.text.keyboard import on_other_layout

if TYPE_CHECKING:
    from gm_assistant.services.library.annals import Annals


class RosterEntry(NamedTuple):
    id: int
    name: str
    kind: str
    key: str  # name and tags, folded; if they have accents, then again without them


def _row(sheet: Sheet) -> dict[str, object]:
    key = fold("\n".join((sheet.name, *sheet.tags)))
    body = sheet.model_dump(mode="json", exclude_defaults=True)
    return {"name": sheet.name, "kind": sheet.kind, "search_key": key, "body": body}


@lru_cache(maxsize=2 * limits.SHEETS)  # the roster is listed anew after each edit
def _keys(stored: str) -> tuple[str, str]:
    """For sorting and for searching. Names that differ only in accents keep a steady order."""
    bare = unaccented(stored)
    return f"{in_order(bare)}\0{stored}", stored if bare == stored else f"{stored}\n{bare}"


class Roster:
    def __init__(
        self, store: Store, sheet_type: type[Sheet], on_change: Callable[[Sequence[int]], None]
    ) -> None:
        """`on_change` hears, inside the transaction, of new player characters and any other change."""
        self._store = store
        self._sheet_type = sheet_type
        self._on_change = on_change
        self._portraits: dict[int, bytes | None] = {}
        self._entries: list[RosterEntry] | None = None
        self._last_search: tuple[list[RosterEntry], str, list[RosterEntry]] = [], "", []

    @cached_property
    def annals(self) -> "Annals":
        from gm_assistant.services.library.annals import Annals

        return Annals(self._store)

    def entries(self) -> list[RosterEntry]:
        """In alphabetical order, in any alphabet, and numbers by their size."""
        if self._entries is None:
            self._entries = self._listing(deleted=False)
        return self._entries

    def deleted(self) -> list[RosterEntry]:
        return self._listing(deleted=True)

    def named_ids(self) -> set[int]:
        """The sheets of particular people: not templates, and not deleted."""
        return {entry.id for entry in self.entries() if entry.kind != "template"}

    def search(self, text: str, kind: str | None = None) -> list[RosterEntry]:
        """Those whose name or tags hold every word; failing that, as typed on the other layout."""
        for typed in (text, on_other_layout(text)):
            found = self._holding(searchable(typed))
            if kind:
                found = [entry for entry in found if entry.kind == kind]
            if found:
                break
        return found

    def _holding(self, text: str) -> list[RosterEntry]:
        """One more letter can only narrow the last search, so it looks through that alone."""
        everyone = self.entries()
        listed, before, found = self._last_search
        if listed is not everyone or not text.startswith(before):
            found = everyone
        for word in text.split():
            found = [entry for entry in found if word in entry.key]
        if found:
            self._last_search = everyone, text, found
        return found

    def get(self, id: int) -> Sheet:
        """A deleted sheet too, so that deleting breaks no encounter."""
        return self.get_many([id])[id]

    def get_many(self, ids: Sequence[int]) -> dict[int, Sheet]:
        with self._store.reading() as sql:
            bodies = sheets.bodies(sql, ids)
            return {id: self._sheet_type.model_validate(bodies[id]) for id in ids}

    def add(self, sheet: Sheet) -> int:
        return self.add_many([sheet])[0]

    def add_many(self, new: Sequence[Sheet]) -> list[int]:
        self._make_room(len(new))
        with self._store.writing() as sql:
            ids = sheets.add(sql, [_row(sheet) for sheet in new])
            self._forget()
            self._on_change([id for id, sheet in zip(ids, new, strict=True) if sheet.kind == "pc"])
        return ids

    def save(self, id: int, sheet: Sheet) -> None:
        self.save_many({id: sheet})

    def save_many(self, changed: dict[int, Sheet]) -> None:
        with self._store.writing() as sql:
            before = self.get_many(list(changed))
            for id, sheet in changed.items():
                self.annals.note(id, before[id], sheet)
                sheets.put(sql, id, _row(sheet))
                self.set_draft(id, None)
            self._forget()
            self._on_change(list(changed))

    def duplicate(self, id: int) -> int:
        sheet = self.get(id)
        (name,) = fresh_names(sheet.name, 1, {sheet.name, *(entry.name for entry in self.entries())})
        with self._store.writing():
            copy = self.add(sheet.but(name=name))
            self.set_portrait(copy, self.portrait(id))
        return copy

    def delete(self, *ids: int) -> None:
        with self._store.writing() as sql:
            sheets.set_deleted(sql, ids, True)
            self._forget()
            self._on_change(ids)

    def restore(self, *ids: int) -> None:
        self._make_room(len(ids))
        with self._store.writing() as sql:
            sheets.set_deleted(sql, ids, False)
            self._forget()
            self._on_change(ids)

    def portrait(self, id: int) -> bytes | None:
        with self._store.reading() as sql:
            return sheets.portrait(sql, id)

    def kept_portrait(self, id: int) -> bytes | None:
        """For a view that is made at every step: the file is read once."""
        if id not in self._portraits:
            if len(self._portraits) > limits.COMBATANTS:
                self._portraits.clear()
            self._portraits[id] = self.portrait(id)
        return self._portraits[id]

    def set_portrait(self, id: int, image: bytes | None) -> None:
        if image and len(image) > limits.PORTRAIT_BYTES:
            raise Refused(
                [meaningless("refusal.portrait_too_large", "", limit=limits.PORTRAIT_BYTES // 2**20)]
            )
        with self._store.writing() as sql:
            sheets.set_portrait(sql, id, image)
            self._portraits.pop(id, None)
            self._store.on_failure(self._portraits.clear)

    def draft(self, id: int) -> dict[str, object] | None:
        """The sheet as it was left in the editor, if some value in it is not valid yet."""
        draft: dict[str, object] | None = self._store.setting(f"draft:{id}")
        return draft

    def set_draft(self, id: int, draft: dict[str, object] | None) -> None:
        self._store.set(f"draft:{id}", draft)

    def _listing(self, *, deleted: bool) -> list[RosterEntry]:
        with self._store.reading() as sql:
            rows = [
                (_keys(key), id, name, kind) for id, name, kind, key in sheets.listing(sql, deleted=deleted)
            ]
        rows.sort(key=lambda row: row[0][0])
        return [RosterEntry(id, name, kind, keys[1]) for keys, id, name, kind in rows]

    def _forget(self) -> None:
        self._entries = None
        self._store.on_failure(lambda: setattr(self, "_entries", None))

    def _make_room(self, more: int) -> None:
        if len(self.entries()) + more > limits.SHEETS:
            raise Refused([meaningless("refusal.too_many_sheets", "", limit=limits.SHEETS)])
