"""A table's columns bound to fields, and its rows grouped by character."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gm_assistant.formats.reading import CellAt, Reading, Remark, excerpt
from gm_assistant.formats.tables import cells
from gm_assistant.formats.tables.cells import text_of
from gm_assistant.formats.tables.columns import NEW_SHEET, Column, all_words, columns_of, plain
from gm_assistant.formats.tables.guesses import Rivals
from gm_assistant.formats.tables.layout import STRAY, Table, own_name
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import fold
from gm_assistant.text.catalog import tr


class Bound(NamedTuple):
    """A column of the file, and what it is read as."""

    at: int
    column: Column
    heading: str
    name: str  # its key, for a `named` column
    slot: int  # which entry of its row it fills, as in "Skill 1, Rank 1, Skill 2, Rank 2"


def is_total(name: str) -> bool:
    return plain(name) in map(plain, all_words("total"))


class TableReader:
    def __init__(self, reading: Reading, table: Table, index: int, *, titled: bool) -> None:
        self.reading, self.table, self.grid = reading, table, table.grid
        self._index, self._titled = index, titled
        self.columns = columns_of(reading.system.ruleset.sheet_type)
        self.bound = list(self._bind())
        self.strays = [at for at, key in enumerate(table.keys) if key == STRAY]
        self.given = frozenset(path for it in self.bound for path in it.column.paths)
        self.at = {it.column: it.at for it in reversed(self.bound)}
        # An empty Armor is plainly 0, but an empty Level is not plainly 40.
        self.defaulted = [it for it in self.bound if it.column.role == "pair" or it.column.has_usual_number]
        rivals = Rivals(self.columns, table)
        self._spare = {key: rivals.of(key) for key in ("name", "life")}
        self._leaders = [it for it in self.bound if it.column.names_entry]
        lists = Counter(column.path[0] for column in self.at if column.role == "entry")
        # An Items column with no other beside it holds a list: "potion x3, rope".
        self.listing = {
            it.column
            for it in self._leaders
            if lists[it.column.path[0]] == 1 and f"{it.column.path[0]}.count" in self.columns.by_key
        }
        self.given |= {(column.path[0], "count") for column in self.listing}
        for guess in rivals.guesses():
            self.remark(guess.message, guess.row, guess.column, changes_number=guess.changes_number)
        for it in self.bound:
            # "Spell: speed" was meant for the rules, unlike "Hair colour".
            holder = self.columns.exact.get(plain(it.heading).partition(" ")[0])
            if it.column is self.columns.extra and holder and holder.names_entry:
                self.remark(tr("importing.unknown_part"), table.header or 0, it.at)

    def _bind(self) -> Iterator[Bound]:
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
            yield Bound(at, column, heading, name, slot)

    def remark(
        self,
        message: str,
        row: int,
        at: int | None,
        who: str = "",
        *,
        fault: bool = False,
        changes_number: bool = False,
    ) -> None:
        place = tr("importing.row", row=self.grid.numbers[row])
        if at is not None:
            place += f", {excerpt(self.table.heading(at), 30)}"
        if self._titled:
            place = f"{self.grid.title}, {place}"
        cell = CellAt(self._index, row, self.at.get(self.columns.name, 0) if at is None else at)
        self.reading.remarks.append(Remark(message, place, excerpt(who), fault, cell, changes_number))

    def has_required(self) -> bool:
        missing = [self.columns.heading(it) for it in self.columns.required if it.path not in self.given]
        if missing:
            place = self.grid.title if self._titled else ""
            message = tr("importing.no_column", columns=", ".join(missing))
            self.reading.remarks.append(Remark(message, place, fault=True))
        return not missing

    def text(self, row: int, column: Column) -> str:
        return text_of(self.grid.cell(row, self.at[column])) if column in self.at else ""

    def spare(self, row: int, key: str) -> int | None:
        """The column that stands in for an empty name or life, as Monster does for Name."""
        return next((at for at in self._spare[key] if text_of(self.grid.cell(row, at))), None)

    def name(self, row: int) -> str:
        name = self.text(row, self.columns.name)
        if (
            not name
            and self.text(row, self.columns.by_key["life"])
            and (at := self.spare(row, "name")) is not None
        ):
            return text_of(self.grid.cell(row, at))
        return name

    def groups(self) -> Iterator[list[int]]:
        """The rows of each character."""
        header, rows = self.table.header, self.grid.rows
        group: list[int] = []
        last = ""
        for row in range(0 if header is None else header + 1, len(rows)):
            if header is not None and rows[row] == rows[header]:
                continue
            name, marked = self.name(row), self._is_marked(row)
            if not marked and row == len(rows) - 1 and fold(name) != last and self._is_totals(row):
                self.remark(tr("importing.totals"), row, None)
                continue
            if group and not marked and fold(name) in ("", last):
                if name and rows[row] == rows[group[0]]:
                    self.remark(tr("importing.repeated_row"), row, None, name)
                    continue
                differing = self._differing(group[0], row)
                if differing is None and name:
                    differing = self._conflicting(group[0], row)
                if differing is None:
                    group.append(row)
                    continue
                if name:
                    self.remark(tr("importing.namesake"), row, differing, name)
            if group:
                yield group
            group, last = [row], fold(name)
        if group:
            yield group

    def _is_totals(self, row: int) -> bool:
        """The word may stand in the first column, where that is not the names'."""
        return is_total(self.text(row, self.columns.name) or text_of(self.grid.cell(row, 0)))

    def _is_marked(self, row: int) -> bool:
        return self.text(row, NEW_SHEET) != "" and not cells.choice_of(("no",), self.text(row, NEW_SHEET))

    def _differing(self, first: int, row: int) -> int | None:
        """A required number, such as life, that shows the row to be somebody else."""
        for column in self.columns.required:
            if column.kind == "number":
                numbers = (
                    {cells.whole(self.text(it, column)) for it in (row, first)}
                    if self.text(row, column)
                    else set()
                )
                if len(numbers - {None}) > 1:
                    return self.at[column]
        return None

    def _conflicting(self, first: int, row: int) -> int | None:
        """Any other cell that shows it, in a row that has all that a sheet needs."""
        if not all(self.text(row, it) for it in self.columns.required if it is not self.columns.name):
            return None

        def said(row: int, at: int) -> int | str:
            text = text_of(self.grid.cell(row, at))
            return fold(text) if (number := cells.whole(text)) is None else number

        # Beside a further Skill or spell, a text may well be about that.
        goes_on = any(said(row, it.at) not in ("", said(first, it.at)) for it in self._leaders)
        for it in self.bound:
            if it.column.role == "entry" and (goes_on or it.column.leads):
                continue
            if goes_on and (it.column.many or it.column.kind != "number"):
                continue
            if len({said(first, it.at), said(row, it.at)} - {""}) > 1:
                return it.at
        return None
