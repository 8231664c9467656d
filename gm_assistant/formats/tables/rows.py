"""From a table's rows to sheets. A repeated or empty name continues the row above."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from gm_assistant.formats.reading import CellAt, Found, Progress, Reading, Remark, check_count, excerpt
from gm_assistant.formats.tables import cells
from gm_assistant.formats.tables.cells import BadCell, Value, text_of
from gm_assistant.formats.tables.columns import NEW_SHEET, Column, all_words, columns_of, plain
from gm_assistant.formats.tables.layout import STRAY, Table, own_name
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import fold
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, problems_of


class _Bound(NamedTuple):
    """A column of the file, and what it is read as."""

    at: int
    column: Column
    heading: str
    name: str  # its key, for a `named` column
    slot: int  # which entry of its row it fills, as in "Skill 1, Rank 1, Skill 2, Rank 2"


def is_total(name: str) -> bool:
    return plain(name) in map(plain, all_words("total"))


def read_tables(system: System, tables: Sequence[Table], progress: Progress) -> Reading:
    reading = Reading(system)
    readers = []
    for index, table in enumerate(tables):
        if table.included:
            readers.append(_Reader(reading, table, index, titled=len(tables) > 1))
        else:
            reading.remarks.append(Remark(tr("importing.page_left_out", title=table.grid.title)))
    groups: list[tuple[_Reader, list[int]]] = []
    for reader in readers:
        for rows in reader.groups() if reader.has_required() else ():
            groups.append((reader, rows))
            check_count(len(groups))
    for done, (reader, rows) in enumerate(groups):
        if not done % 200:
            progress(done, len(groups))
        _Character(reader, rows).read()
    return reading


class _Reader:
    def __init__(self, reading: Reading, table: Table, index: int, *, titled: bool) -> None:
        self.reading, self.table, self.grid = reading, table, table.grid
        self._index, self._titled = index, titled
        self.columns = columns_of(reading.system.ruleset.sheet_type)
        self.bound = list(self._bind())
        self.strays = [at for at, key in enumerate(table.keys) if key == STRAY]
        self.given = frozenset(path for it in self.bound for path in it.column.paths)
        self.at = {it.column: it.at for it in reversed(self.bound)}
        for it in self.bound:
            # "Spell: speed" was meant for the rules, unlike "Hair colour".
            holder = self.columns.exact.get(plain(it.heading).partition(" ")[0])
            if it.column is self.columns.extra and holder and holder.names_entry:
                self.remark(tr("importing.unknown_part"), table.header or 0, it.at)

    def _bind(self) -> Iterator[_Bound]:
        known = [
            (at, self.columns.by_key[key])
            for at, key in enumerate(self.table.keys)
            if key in self.columns.by_key
        ]
        names: set[tuple[Column, str]] = set()
        for at, column in known:
            heading = self.table.heading(at)
            name, slot = "", 0
            if column.role == "named":
                name = own_name(self.columns, column, heading)[: limits.NAME_LENGTH]
                if (column, name) in names:
                    name = f"{name[:-6] if len(name) > 190 else name} ({at + 1})"
                names.add((column, name))
            elif column.role == "entry":
                fellows = [(place, it) for place, it in known if it.path[0] == column.path[0]]
                leaders = [place for place, it in fellows if it.names_entry]
                before = [place for place in leaders if place <= at]
                after = [place for place in leaders if place >= at]
                # The name stands first in each run of columns, or last in each.
                slot = before[-1] if fellows[0][1].names_entry else (after or before[-1:] or [0])[0]
            yield _Bound(at, column, heading, name, slot)

    def remark(self, message: str, row: int, at: int | None, who: str = "", *, fault: bool = False) -> None:
        place = tr("importing.row", row=self.grid.numbers[row])
        if at is not None:
            place += f", {excerpt(self.table.heading(at), 30)}"
        if self._titled:
            place = f"{self.grid.title}, {place}"
        cell = CellAt(self._index, row, self.at.get(self.columns.name, 0) if at is None else at)
        self.reading.remarks.append(Remark(message, place, excerpt(who), fault, cell))

    def has_required(self) -> bool:
        missing = [self.columns.heading(it) for it in self.columns.required if it.path not in self.given]
        if missing:
            place = self.grid.title if self._titled else ""
            message = tr("importing.no_column", columns=", ".join(missing))
            self.reading.remarks.append(Remark(message, place, fault=True))
        return not missing

    def text(self, row: int, column: Column) -> str:
        return text_of(self.grid.cell(row, self.at[column])) if column in self.at else ""

    def groups(self) -> Iterator[list[int]]:
        """The rows of each character."""
        header, rows = self.table.header, self.grid.rows
        group: list[int] = []
        last = ""
        for row in range(0 if header is None else header + 1, len(rows)):
            if header is not None and rows[row] == rows[header]:
                continue
            name, marked = self.text(row, self.columns.name), self._is_marked(row)
            if not marked and row == len(rows) - 1 and fold(name) != last and is_total(name):
                self.remark(tr("importing.totals"), row, None)
                continue
            if group and not marked and fold(name) in ("", last):
                differing = self._differing(group[0], row)
                if differing is None:
                    group.append(row)
                    continue
                if name:
                    self.remark(tr("importing.namesake"), row, self.at[differing], name)
            if group:
                yield group
            group, last = [row], fold(name)
        if group:
            yield group

    def _is_marked(self, row: int) -> bool:
        return self.text(row, NEW_SHEET) != "" and not cells.choice_of(("no",), self.text(row, NEW_SHEET))

    def _differing(self, first: int, row: int) -> Column | None:
        """A required number, such as life, that shows the row to be somebody else."""
        for column in self.columns.required:
            if column.kind == "number":
                numbers = (
                    {cells.whole(self.text(it, column)) for it in (row, first)}
                    if self.text(row, column)
                    else set()
                )
                if len(numbers - {None}) > 1:
                    return column
        return None


class _Character:
    def __init__(self, reader: _Reader, rows: list[int]) -> None:
        self._reader, self._rows = reader, rows
        self._name = reader.text(rows[0], reader.columns.name)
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
        entries: dict[tuple[str, int], tuple[dict[str, Any], Place]] = {}
        for bound in reader.bound:
            at, column = bound.at, bound.column
            if at >= len(written) or not written[at] or column is NEW_SHEET:
                continue
            if column is reader.columns.name and row != self._rows[0]:
                continue
            try:
                value = cells.read(column, written[at])
            except BadCell as error:
                self._fault(str(error), row, at)
                continue
            if value is None:
                continue
            self._note(value, row, bound)
            if column.role == "entry":
                if (key := (column.path[0], bound.slot)) not in entries:
                    listed = self._fields.setdefault(key[0], [])
                    listed.append({})
                    entries[key] = listed[-1], (key[0], len(listed) - 1)
                self._put(*entries[key], column.path[1:], value.parts[0], row, bound)
            else:
                for path, part in zip(column.paths, value.parts, strict=True):
                    self._put(self._fields, (), (*path, bound.name) if bound.name else path, part, row, bound)
        for (field, _), (entry, _) in entries.items():
            leader = reader.columns.by_key.get(f"{field}.name")
            if leader and "name" not in entry:
                entry["name"] = reader.columns.heading(leader)
                reader.remark(
                    tr("importing.nameless", name=entry["name"]), row, reader.at.get(leader), self._name
                )

    def _note(self, value: Value, row: int, bound: _Bound) -> None:
        if value.doubt:
            self._reader.remark(value.doubt, row, bound.at, self._name)
        if value.keep:
            self._kept.append(f"{bound.heading}: {text_of(self._reader.grid.cell(row, bound.at))}")

    def _put(
        self, holder: dict[str, Any], place: Place, path: tuple[str, ...], value: Any, row: int, bound: _Bound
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
        elif column.kind == "text":
            holder[path[-1]] = f"{earlier}{' ' if path[-1] == 'name' else chr(10)}{value}"
        else:
            self._fault(tr("importing.two_values", first=earlier, second=value), row, bound.at)
