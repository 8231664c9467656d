"""XLSX workbooks. Importing this module loads openpyxl, which is slow."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date, datetime, time, timedelta
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Progress, excerpt
from gm_assistant.formats.tables.cells import Day, Unworked, Written, choice_word
from gm_assistant.formats.tables.columns import Column
from gm_assistant.formats.tables.grid import MOST_COLUMNS, Grid, letter
from gm_assistant.text.catalog import tr

CELL_LENGTH = 32_767
_LAST_ROW = 1_048_576
# XML has no room for control characters; a workbook spells them _x0001_.
_UNFIT = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x((?![dD][89a-fA-F])[0-9A-Fa-f]{4})_")
# Strict Open XML is the same format under other names, which openpyxl does not know.
_STRICT = re.compile(rb"(?<=[\"'])http://purl\.oclc\.org/ooxml/(\w+)/")
_NO_RESULT = re.compile(rb"(?:</f>|<f\b[^<>]*/>)\s*(?:<v\s*/>|<v></v>)?\s*</c>")


def read(data: bytes, parts: Mapping[str, bytes], progress: Progress) -> list[Grid]:
    """One grid for each visible worksheet. `parts` is the workbook unpacked."""
    if any(_STRICT.search(part[:2000]) for part in parts.values()):
        data = _from_strict(parts)
    unworked = any(b"<f" in part and _NO_RESULT.search(part) for part in parts.values())
    total = sum(part.count(b"<row ") for part in parts.values())
    grids: list[Grid] = []
    with warnings.catch_warnings():
        # openpyxl warns of every feature of the workbook that it does not keep.
        warnings.simplefilter("ignore")
        formulas = _rows(data, results=False) if unworked else None
        for done, (title, number, cells) in enumerate(_rows(data, results=True)):
            if number == 1:
                grids.append(Grid(title))
            row = [_text(cell.value) for cell in cells]
            for index, written in enumerate(next(formulas)[2] if formulas else ()):
                if written.data_type == "f" and cells[index].value is None and cells[index].data_type == "n":
                    row[index] = Unworked(written.value)
            while row and not row[-1]:
                row.pop()
            grids[-1].add(number, row)
            if not done % 200:
                progress(min(done, total), total)
    for grid in grids:
        for row in grid.rows:
            row += [""] * (grid.width - len(row))
    return grids


def _from_strict(parts: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    return file.getvalue()


def _rows(data: bytes, *, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    try:
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        with closing(book):
            for page in book.worksheets:
                if page.sheet_state == "visible":
                    # Many programs state a wrong size, which would cut the table short.
                    page.reset_dimensions()
                    for number, cells in zip(range(1, _LAST_ROW + 1), page.iter_rows(), strict=False):
                        yield page.title, number, cells[: MOST_COLUMNS + 1]
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise BadFile(tr("importing.bad_workbook", cause=excerpt(str(error)))) from None


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return _SPELT.sub(lambda found: chr(int(found[1], 16)), value) if "_x" in value else value
    if isinstance(value, date | time | timedelta):
        return Day(value.date() if isinstance(value, datetime) and value.time() == time() else value)
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def write(
    title: str, columns: Sequence[Column], rows: Sequence[Sequence[Written]], progress: Progress
) -> bytes:
    """The first row holds the headings."""
    spelt = [[_spelt(value, row) for value in row] for row in rows]
    book = Workbook(write_only=True)
    page: Any = book.create_sheet(title)
    page.freeze_panes = "B2"
    for index, column in enumerate(columns):
        name = letter(index)
        longest = max(len(str(row[index] or "")) for row in rows[:200])
        page.column_dimensions[name].width = min(max(longest + 3, 8 if index else 22), 48)
        if column.kind != "number" or column.role == "pair" or column.capped_by:
            # So that Excel turns neither 8/12 into a date nor =1+1 into 2 when they are typed.
            page.column_dimensions[name].number_format = "@"
        if column.kind == "choice" and not column.many:
            listed = ",".join(choice_word(column.choices, choice) for choice in column.choices)
            if len(listed) < 250:
                menu = DataValidation("list", formula1=f'"{listed}"', sqref=f"{name}2:{name}{_LAST_ROW}")
                page.data_validations.append(menu)
    try:
        for number, row in enumerate(spelt):
            page.append([_cell(page, value, heading=not number) for value in row])
            if not number % 200:
                progress(number, len(rows))
    finally:
        # Saving is also what removes openpyxl's temporary file.
        book.save(file := io.BytesIO())
    return file.getvalue()


def _spelt(value: Written, row: Sequence[Written]) -> Written:
    if isinstance(value, str):
        value = _UNFIT.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if len(value) > CELL_LENGTH:
            raise BadFile(tr("exporting.long_cell", name=row[0], limit=CELL_LENGTH))
    return value


def _cell(page: Any, value: Written, *, heading: bool) -> Any:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(page, value)
    cell.data_type = "s"
    cell.number_format = "@"
    if heading:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E8E2D4")
    return cell
