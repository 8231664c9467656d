"""What was done to the sheets since the campaign was opened, to be undone and redone in order."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.library.annals import Dated, change_between
from gm_assistant.services.library.roster import Roster
from gm_assistant.services.storage.store import Store
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place

MOST_EDITS = 500


class Written(NamedTuple):
    sheet: Sheet
    draft: dict[str, object] | None = None


class Edit:
    sheet_id: int | None = None  # None for one that concerns many sheets
    place: Place = ()

    def undo(self, roster: Roster) -> None:
        raise NotImplementedError

    def redo(self, roster: Roster) -> None:
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError


@dataclass
class Rewritten(Edit):
    before: Written
    after: Written
    sheet_id: int = 0
    place: Place = ()
    run: object = None

    def undo(self, roster: Roster) -> None:
        self._turn(roster, self.after, self.before)

    def redo(self, roster: Roster) -> None:
        self._turn(roster, self.before, self.after)

    def words(self) -> str:
        return tr("roster.did_edit", name=self.before.sheet.name)

    def _turn(self, roster: Roster, old: Written, new: Written) -> None:
        """Only the fields of this edit, so that what was changed elsewhere meanwhile stays."""
        fields = {
            name: getattr(new.sheet, name)
            for name in type(new.sheet).model_fields
            if getattr(new.sheet, name) != getattr(old.sheet, name)
        }
        if fields:
            present = roster.get(self.sheet_id)
            turned = present.but(**fields)
            if any(getattr(present, name) != getattr(old.sheet, name) for name in fields):
                from gm_assistant.services.library.sheet_changes import without

                # Such as experience given since: another entry of the same field stays too.
                with suppress(Refused):
                    turned = without(change_between(new.sheet, old.sheet), present, {})
            roster.save(self.sheet_id, turned)
        roster.set_draft(self.sheet_id, new.draft)


@dataclass
class Pictured(Edit):
    name: str
    before: bytes | None
    after: bytes | None
    sheet_id: int = 0

    def undo(self, roster: Roster) -> None:
        roster.set_portrait(self.sheet_id, self.before)

    def redo(self, roster: Roster) -> None:
        roster.set_portrait(self.sheet_id, self.after)

    def words(self) -> str:
        return tr("roster.did_portrait", name=self.name)


@dataclass
class Listed(Edit):
    """A sheet came into the roster, or was deleted from it."""

    name: str
    came: bool
    sheet_id: int = 0

    def undo(self, roster: Roster) -> None:
        (roster.delete if self.came else roster.restore)(self.sheet_id)

    def redo(self, roster: Roster) -> None:
        (roster.restore if self.came else roster.delete)(self.sheet_id)

    def words(self) -> str:
        return tr("roster.did_add" if self.came else "roster.did_delete", name=self.name)


@dataclass
class TakenBack(Edit):
    """An entry of the dated history was struck out, and the sheet put back."""

    entry: Dated
    rewritten: Rewritten
    sheet_id: int = 0

    def undo(self, roster: Roster) -> None:
        with roster.annals.writing(unwritten=True):
            self.rewritten.undo(roster)
        roster.annals.put(self.sheet_id, self.entry.at, self.entry.change)

    def redo(self, roster: Roster) -> None:
        with roster.annals.writing(unwritten=True):
            self.rewritten.redo(roster)
        for dated in roster.annals.of(self.sheet_id):
            if dated.at == self.entry.at:
                roster.annals.strike_out(dated)

    def words(self) -> str:
        from gm_assistant.services.library.sheet_changes import change_text

        return tr("annals.did_take_back", change=change_text(self.entry.change))


class SheetHistory:
    """Each method is one transaction. If that fails, the history too is as it was."""

    def __init__(
        self, store: Store, roster: Roster, counters_now: Callable[[int], Mapping[str, int]]
    ) -> None:
        self._store = store
        self._counters_now = counters_now
        self._roster = roster
        self.done: tuple[Edit, ...] = ()
        self.undone: tuple[Edit, ...] = ()

    def write(self, id: int, written: Written, place: Place = (), run: object = None) -> None:
        """Writes that follow one another with the same `run` are one edit."""
        roster = self._roster
        before = Written(roster.get(id), roster.draft(id))
        if written == before:
            return
        with self._store.writing(), roster.annals.writing(run=run):
            if written.sheet != before.sheet:
                roster.save(id, written.sheet)
            roster.set_draft(id, written.draft)
            edit, last = Rewritten(before, written, id, place, run), self.done[-1] if self.done else None
            if run is not None and isinstance(last, Rewritten) and (last.sheet_id, last.run) == (id, run):
                self._keep(self.done[:-1], ())
                edit = replace(last, after=written)
            if edit.before != edit.after:
                self.note(edit)

    def take_back(self, entry: Dated) -> None:
        """One entry of the dated history, of any age. What was changed since stays."""
        from gm_assistant.services.library.sheet_changes import without

        id = entry.sheet_id
        if self._roster.draft(id):
            raise Refused([meaningless("annals.has_draft", "")])
        sheet = self._roster.get(id)
        restored = without(entry.change, sheet, self._counters_now(id))
        self._do(TakenBack(entry, Rewritten(Written(sheet), Written(restored), id), id))

    def set_portrait(self, id: int, image: bytes | None) -> None:
        self._do(Pictured(self._name(id), self._roster.portrait(id), image, id))

    def add(self, make: Callable[[], int]) -> int:
        """`make` puts a new sheet into the roster, and gives its id."""
        with self._store.writing():
            id = make()
            self.note(Listed(self._name(id), True, id))
        return id

    def delete(self, id: int) -> None:
        self._do(Listed(self._name(id), False, id))

    def restore(self, id: int) -> None:
        self._do(Listed(self._name(id), True, id))

    def note(self, edit: Edit) -> None:
        """An edit that has just been made."""
        self._keep((*self.done, edit)[-MOST_EDITS:], ())

    def undo(self) -> None:
        if self.done:
            with self._store.writing(), self._roster.annals.writing(undoing=True):
                self.done[-1].undo(self._roster)
                self._keep(self.done[:-1], (*self.undone, self.done[-1]))

    def redo(self) -> None:
        if self.undone:
            with self._store.writing():
                self.undone[-1].redo(self._roster)
                self._keep((*self.done, self.undone[-1]), self.undone[:-1])

    def _do(self, edit: Edit) -> None:
        with self._store.writing():
            edit.redo(self._roster)
            self.note(edit)

    def _keep(self, done: tuple[Edit, ...], undone: tuple[Edit, ...]) -> None:
        with self._store.writing():
            self._store.remember(self, "done", done)
            self._store.remember(self, "undone", undone)

    def _name(self, id: int) -> str:
        sheet: Sheet = self._roster.get(id)
        return sheet.name
