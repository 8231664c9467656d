"""A table's cells as text, and the delimited files that hold them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.tables.cells import Written
from gm_assistant.formats.tables.separator import list_separator
from gm_assistant.text.catalog import tr

MOST_ROWS = 500_000
MOST_CELLS = 10_000_000
MOST_COLUMNS = 2_000
DELIMITERS = "\t;,|"
_FENCE = re.compile(r"\s*```\w*\s*")


@dataclass
class Grid:
    """Empty rows are left out; `numbers` keeps each row's number in the file."""

    title: str = ""
    rows: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    width: int = 0  # up to the last cell that holds anything

    def add(self, number: int, row: list[str]) -> None:
        if not "".join(row).strip():
            return
        self.rows.append(row)
        self.numbers.append(number)
        if "".join(row[self.width :]).strip():
            self.width = max(at for at, cell in enumerate(row, 1) if cell.strip())
        count = len(self.rows)
        if count > MOST_ROWS or self.width > MOST_COLUMNS or count * self.width > MOST_CELLS:
            raise BadFile(
                tr("importing.table_too_large", rows=MOST_ROWS, columns=MOST_COLUMNS, cells=MOST_CELLS)
            )

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    def put(self, row: int, column: int, text: str) -> None:
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text


def letter(column: int) -> str:
    """A, B, … Z, AA: a column as a spreadsheet names it."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def first_rows(text: str, delimiter: str, count: int) -> list[list[str]]:
    """A rough reading of the top of the file, by which to tell the delimiter."""
    try:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter, skipinitialspace=True)
        return list(islice(filter(any, rows), count))
    except csv.Error:
        return []


def parse(text: str, delimiter: str) -> Grid:
    grid = Grid()
    for number, row in enumerate(_rows(text, delimiter), 1):
        if len(row) != 1 or not _FENCE.fullmatch(row[0]):
            grid.add(number, row)
    return grid


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            taken.append(line)
            yield line

    number = 1
    try:
        for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if len(taken) > 1:
                # A quote that is never closed would swallow the rows below it without a word.
                list(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
            taken.clear()
            yield row
            number += 1
    except csv.Error:
        raise BadFile(
            tr("importing.open_quote" if len(taken) > 1 else "importing.long_cell", row=number)
        ) from None


def delimited(rows: Iterable[Sequence[Written]], *, tabs: bool = False) -> bytes:
    """As Excel opens it: with a BOM, and with the system's list separator."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter="\t" if tabs else list_separator()).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
