"""From sheets to a table's rows, which are read back as the same sheets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gm_assistant.formats.tables import cells
from gm_assistant.formats.tables.cells import Written
from gm_assistant.formats.tables.columns import NEW_SHEET, Column, Columns, columns_of
from gm_assistant.formats.tables.grid import Grid
from gm_assistant.formats.tables.headings import claims
from gm_assistant.formats.tables.layout import keys_of, own_name
from gm_assistant.formats.tables.rows import is_total
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.core.sheet import Sheet

_ABSENT = object()
Dump = dict[str, Any]


class Laid(NamedTuple):
    columns: list[Column]
    rows: list[list[Written]]  # the headings first


def template(sheet_type: type[Sheet]) -> Laid:
    """Only the headings: every column but those that need a name of their own, and nested bonuses."""
    columns = columns_of(sheet_type)
    chosen = [it for it in columns.all if it.role in ("field", "entry") and len(it.path) < 3]
    return Laid(chosen, [[columns.heading(column) for column in chosen]])


def lay_out(sheet_type: type[Sheet], sheets: Sequence[Sheet], *, typed: bool) -> Laid:
    """A sheet takes as many rows as its longest list. `typed` is for files whose cells have types."""
    columns = columns_of(sheet_type)
    dumps = [sheet.model_dump(mode="json") for sheet in sheets]
    used = list(_used(columns, dumps))
    # A row would otherwise be read as more of the sheet above, or as a row of totals.
    marked = {at for at, (a, b) in enumerate(pairwise(sheets), 1) if fold(a.name) == fold(b.name)}
    marked |= {len(sheets) - 1} if sheets and is_total(sheets[-1].name) else set()
    lists = {column.path[0] for column, _ in used if column.role == "entry"}
    rows: list[list[Written]] = []
    for at, dump in enumerate(dumps):
        for depth in range(max([1, *(len(dump[field]) for field in lists)])):
            row = [_cell(column, name, dump, depth, typed) for column, name in used]
            if marked:
                row.append(cells.write(NEW_SHEET, True, typed=typed) if at in marked and not depth else None)
            rows.append(row)
    used += [(NEW_SHEET, "")] if marked else []
    return Laid([column for column, _ in used], [_headings(columns, used, rows, typed), *rows])


def _value(holder: Any, path: Sequence[str]) -> Any:
    for name in path:
        if holder is None:
            return _ABSENT
        holder = holder[name]
    return holder


def _used(columns: Columns, dumps: Sequence[Dump]) -> Iterator[tuple[Column, str]]:
    """The sheet's own numbers always; any other column only if somebody has something in it."""
    for column in columns.all:
        if column.role == "named":
            names = {name: 0 for dump in dumps for (field,) in column.paths for name in dump[field]}
            yield from ((column, name) for name in names)
        elif column.role in ("field", "entry"):
            entry = column.role == "entry"
            holders = (it for dump in dumps for it in dump[column.path[0]]) if entry else iter(dumps)
            values = (_value(holder, column.path[entry:]) for holder in holders)
            usual = list(column.default) if isinstance(column.default, tuple) else column.default
            always = column.required or (column.kind == "number" and len(column.path) == 1)
            # With no such column, a player character is read as rolling its own dice.
            always = always or (column.key == "own_dice" and any(dump["kind"] == "pc" for dump in dumps))
            # With no Count beside them, items are read as a list in one cell.
            shown = column.leads or column.path[1:] == ("count",)
            if always or any(it is not _ABSENT and (shown or it != usual) for it in values):
                yield column, ""


def _cell(column: Column, name: str, dump: Dump, depth: int, typed: bool) -> Written:
    if column.role == "entry":
        entries = dump[column.path[0]]
        value = _value(entries[depth], column.path[1:]) if depth < len(entries) else _ABSENT
    elif depth and column.key != "name":
        value = _ABSENT
    elif column.capped_by and name in dump[column.capped_by]:
        return cells.write_capped(dump[column.key].get(name), dump[column.capped_by][name], typed=typed)
    else:
        value = dump[column.key].get(name, _ABSENT) if name else _value(dump, column.path)
    return None if value is _ABSENT else cells.write(column, value, typed=typed)


def _headings(
    columns: Columns, used: Sequence[tuple[Column, str]], rows: Sequence[Sequence[Written]], typed: bool
) -> list[Written]:
    def full(column: Column, name: str) -> str:
        return cells.guarded(columns.heading(column) + (f": {name}" if name else ""), typed=typed)

    # An unknown column gets its old heading back, unless that would now be read as something else.
    headings = [
        cells.guarded(name, typed=typed)
        if column is columns.extra and own_name(columns, column, name) == name
        else full(column, name)
        for column, name in used
    ]
    formulas = [at for at, (column, _) in enumerate(used) if column.kind in ("formula", "amounts")]
    body = [[str(cell or "") if at in formulas else "" for at, cell in enumerate(row)] for row in rows]
    while True:
        keys = keys_of(columns, Grid(rows=[headings, *body], width=len(headings)), 0)
        contested = claims(columns, headings)
        fixed = [
            heading if key == column.key and at not in contested else full(column, name)
            for at, (heading, key, (column, name)) in enumerate(zip(headings, keys, used, strict=True))
        ]
        if fixed == headings:
            return [*headings]
        headings = fixed
