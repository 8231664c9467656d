"""From a table's rows to sheets. A repeated or empty name continues the row above."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from gm_assistant.formats.reading import Found, Progress, Reading, Remark, check_count, excerpt
from gm_assistant.formats.tables import cells
from gm_assistant.formats.tables.cells import BadCell, Value, text_of
from gm_assistant.formats.tables.columns import NEW_SHEET
from gm_assistant.formats.tables.layout import Table
from gm_assistant.formats.tables.reader import Bound, TableReader
from gm_assistant.formats.tables.reader import is_total as is_total
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.pairs import read_amounts
from gm_assistant.text.problems import Place, problems_of

_Entries = dict[tuple[str, int], tuple[dict[str, Any], Place]]


def read_tables(system: System, tables: Sequence[Table], progress: Progress) -> Reading:
    reading = Reading(system)
    readers = []
    for index, table in enumerate(tables):
        if table.included:
            readers.append(TableReader(reading, table, index, titled=len(tables) > 1))
        else:
            reading.remarks.append(Remark(tr("importing.page_left_out", title=table.grid.title)))
    groups: list[tuple[TableReader, list[int]]] = []
    for reader in readers:
        for rows in reader.groups() if reader.has_required() else ():
            groups.append((reader, rows))
            check_count(len(groups))
    for done, (reader, rows) in enumerate(groups):
        if not done % 200:
            progress(done, len(groups))
        _Character(reader, rows).read()
    return reading


class _Character:
    def __init__(self, reader: TableReader, rows: list[int]) -> None:
        self._reader, self._rows = reader, rows
        self._name = reader.name(rows[0])
        self._fields: dict[str, Any] = {}
        self._origins: dict[Place, tuple[int, int]] = {}
        self._kept: list[str] = []
        self._faults: set[tuple[int, int | None]] = set()

    def read(self) -> None:
        reader, first = self._reader, self._rows[0]
        filled = [cell for cell in reader.grid.rows[first] if cell.strip()]
        if len(self._rows) == len(filled) == 1:
            reader.remark(tr("importing.lone_cell", cell=excerpt(filled[0])), first, None)
            return
        for row in self._rows:
            self._read_row(row)
        self._fill_gaps()
        if self._kept:
            self._fields["notes"] = "\n".join(filter(None, (self._fields.get("notes"), *self._kept)))
        if self._fields.get("kind") == "pc" and ("own_dice",) not in reader.given:
            self._fields["own_dice"] = True  # as on a sheet written in the app
        try:
            sheet = reader.reading.system.ruleset.sheet_type.model_validate(self._fields)
        except ValidationError as error:
            for place, message in problems_of(error):
                self._invalid(place, message)
            return
        if not self._faults:
            reader.reading.found.append(Found(sheet, reader.given))

    def _fill_gaps(self) -> None:
        reader, first = self._reader, self._rows[0]
        for column in (reader.columns.name, reader.columns.by_key["life"]):
            at = None if column.key in self._fields else reader.spare(first, column.key)
            if at is not None and not self._faults:
                self._read_cell(first, Bound(at, column, reader.table.heading(at), "", 0), {})
                message = tr("importing.taken_from", heading=excerpt(reader.table.heading(at), 30))
                reader.remark(
                    message, first, reader.at[column], self._name, changes_number=column.key == "life"
                )
        for it in reader.defaulted:
            empty = [path[0] for path in it.column.paths if path[0] not in self._fields]
            if len(empty) == len(it.column.paths) and (first, it.at) not in self._faults:
                usual = "/".join(str(reader.columns.by_key[key].default) for key in empty)
                reader.remark(
                    tr("importing.blank", number=usual), first, it.at, self._name, changes_number=True
                )

    def _fault(self, message: str, row: int, at: int | None) -> None:
        if at is None or (row, at) not in self._faults:
            self._faults.add((row, at))
            self._reader.remark(message, row, at, self._name, fault=True)

    def _invalid(self, place: Place, message: str) -> None:
        reader = self._reader
        origin = next(
            filter(None, (self._origins.get(place[:size]) for size in range(len(place), 0, -1))), None
        )
        if origin:
            cell = excerpt(text_of(reader.grid.cell(*origin)))
            self._fault(tr("importing.bad_value", cell=cell, cause=message), *origin)
        else:
            at = next((it.at for it in reader.bound if place in it.column.paths), None)
            self._fault(message, self._rows[0], at)

    def _read_row(self, row: int) -> None:
        reader = self._reader
        written = reader.grid.rows[row]
        if stray := [at for at in reader.strays if reader.grid.cell(row, at).strip()]:
            self._fault(tr("importing.stray"), row, stray[0])
        entries: _Entries = {}
        for bound in reader.bound:
            at, column = bound.at, bound.column
            if at >= len(written) or not written[at] or column is NEW_SHEET:
                continue
            if column is reader.columns.name and row != self._rows[0]:
                continue
            self._read_cell(row, bound, entries)
        for (field, _), (entry, _) in entries.items():
            leader = reader.columns.by_key.get(f"{field}.name")
            if leader and "name" not in entry:
                entry["name"] = reader.columns.heading(leader)
                reader.remark(
                    tr("importing.nameless", name=entry["name"]), row, reader.at.get(leader), self._name
                )

    def _read_cell(self, row: int, bound: Bound, entries: _Entries) -> None:
        at, column = bound.at, bound.column
        try:
            value = (cells.read_life if column.key == "life" else cells.read)(
                column, self._reader.grid.cell(row, at)
            )
        except BadCell as error:
            self._fault(str(error), row, at)
            return
        if value is None:
            return
        self._note(value, row, bound)
        if column in self._reader.listing:
            self._put_listed(value.parts[0], row, bound)
        elif column.role == "entry":
            if (key := (column.path[0], bound.slot)) not in entries:
                listed = self._fields.setdefault(key[0], [])
                listed.append({})
                entries[key] = listed[-1], (key[0], len(listed) - 1)
            self._put(*entries[key], column.path[1:], value.parts[0], row, bound)
        else:
            for path, part in zip(column.paths, value.parts, strict=True):
                self._put(self._fields, (), (*path, bound.name) if bound.name else path, part, row, bound)

    def _put_listed(self, text: str, row: int, bound: Bound) -> None:
        amounts = read_amounts(text) if text.strip("-–—") else {}
        if amounts is None:
            message = f"{tr('importing.not_listed', cell=excerpt(text))} {tr('importing.kept_in_notes')}"
            self._note(Value((), message, keep=True), row, bound)
        field = bound.column.path[0]
        listed = self._fields.setdefault(field, [])
        for name, count in (amounts or {}).items():
            if (entry := {"name": name, "count": count}) not in listed:
                self._origins[field, len(listed)] = row, bound.at
                listed.append(entry)

    def _note(self, value: Value, row: int, bound: Bound) -> None:
        if value.doubt:
            counts = bound.column.kind in ("number", "formula")
            self._reader.remark(value.doubt, row, bound.at, self._name, changes_number=counts)
        if value.keep:
            self._kept.append(f"{bound.heading}: {text_of(self._reader.grid.cell(row, bound.at))}")

    def _put(
        self, holder: dict[str, Any], place: Place, path: tuple[str, ...], value: Any, row: int, bound: Bound
    ) -> None:
        column = bound.column
        if value is None and column.kind != "json":
            return
        for name in path[:-1]:
            holder = holder.setdefault(name, {})
        earlier = holder.setdefault(path[-1], value)
        self._origins.setdefault((*place, *path), (row, bound.at))
        if earlier == value:
            return
        if column.many:
            holder[path[-1]] = earlier + [item for item in value if item not in earlier]
        elif column.kind == "choices" and earlier.keys().isdisjoint(value):
            holder[path[-1]] = earlier | value
        elif column.kind == "text":
            holder[path[-1]] = f"{earlier}{' ' if path[-1] == 'name' else chr(10)}{value}"
            if self._origins[(*place, *path)][0] != row:
                message = tr("importing.both_kept", first=excerpt(earlier, 30), second=excerpt(value, 30))
                self._reader.remark(message, row, bound.at, self._name)
        else:
            self._fault(tr("importing.two_values", first=earlier, second=value), row, bound.at)
