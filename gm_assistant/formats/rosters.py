"""Telling what kind of roster a file is, by its content rather than its name, and reading it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from gm_assistant.formats import code_pages, roster_toml
from gm_assistant.formats.files import BadFile, Decoded, decoded, is_zip, read_bytes, too_large, unzip
from gm_assistant.formats.reading import Progress, Reading, Remark, other_system, system_title, unwatched
from gm_assistant.formats.tables import grid, layout
from gm_assistant.formats.tables.layout import Table
from gm_assistant.formats.tables.rows import read_tables
from gm_assistant.rules.core import limits
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
BATTLESCRIBE_SUFFIXES = (".gst", ".cat", ".ros", ".gstz", ".catz", ".rosz")
SUFFIXES = (*TABLE_SUFFIXES, *BATTLESCRIBE_SUFFIXES, ".toml", ".zip")

_XML = re.compile(r"\s*<(?:[?!]|html|table|gameSystem|catalogue|roster)", re.IGNORECASE)
_TOML = re.compile(r"""(?:[ \t]*(?:#[^\n]*)?\r?\n)*[ \t]*(?:system\s*=\s*["']|\[\[characters]])""")
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "importing.old_excel",
    b"SQLite format 3": "importing.database",
    b"%PDF": "importing.not_a_roster",
    b"\x89PNG": "importing.not_a_roster",
    b"\xff\xd8\xff": "importing.not_a_roster",
}


@dataclass
class Source:
    """A file as read. Its `tables`, if it has any, can be corrected and read again."""

    reading: Reading
    tables: list[Table]
    path: Path | None = None
    encoding: str | None = None  # of a text that is not plainly Unicode, guessed or given
    doubts: list[Remark] = field(default_factory=list)  # about the whole file, so no correction ends them

    def read_again(self, progress: Progress = unwatched) -> None:
        self.reading = _explained(read_tables(self.reading.system, self.tables, progress))
        self.reading.remarks[:0] = self.doubts

    def doubt(self, remark: Remark) -> None:
        self.doubts.append(remark)
        self.reading.remarks.insert(0, remark)


def encoding_title(encoding: str) -> str:
    page = code_pages.PAGES.get(encoding)
    return f"{tr(f'importing.script_{page.script}')} ({page.title})" if page else encoding


def open_file(
    path: Path, wanted: System | None = None, progress: Progress = unwatched, *, encoding: str | None = None
) -> Source:
    """Raises `BadFile`, also for a roster of another system than the one wanted."""
    data = read_bytes(path)
    if is_zip(data):
        parts = unzip(data)
        if any(name.startswith("xl/") for name in parts):
            from gm_assistant.formats.tables import workbook

            return _of_grids(workbook.read(data, parts, progress), wanted, progress)
        if "content.xml" in parts:
            raise BadFile(tr("importing.old_excel"))
        return _of_battlescribe(parts, path, wanted)
    for start, phrase in _FOREIGN.items():
        if data.startswith(start):
            raise BadFile(tr(phrase))
    text = decoded(data, encoding)
    source = open_text(text.text, wanted, progress, path)
    source.path, source.encoding = path, text.page.encoding if text.page else None
    if message := _encoding_doubt(text):
        source.doubt(Remark(message))
    return source


def _encoding_doubt(text: Decoded) -> str:
    if text.page is None:
        return ""
    title = encoding_title(text.page.encoding)
    if text.page.doubt:
        word, rival, other = text.page.doubt
        return tr(
            "importing.encoding_doubt", encoding=title, word=word, rival=encoding_title(rival), other=other
        )
    return tr("importing.encoding_unfit", encoding=title) if "\ufffd" in text.text else ""


def open_text(
    text: str, wanted: System | None = None, progress: Progress = unwatched, path: Path | None = None
) -> Source:
    if len(text) > limits.FILE_BYTES:
        raise too_large()
    suffix, top = path.suffix.lower() if path else "", text[:4096]
    if not text.strip():
        raise BadFile(tr("importing.empty"))
    if len(re.findall("[\0-\x08\x0e-\x1a]", top)) > 8 + len(top) / 20:
        raise BadFile(tr("importing.not_a_roster"))
    if _XML.match(top) or suffix in BATTLESCRIBE_SUFFIXES:
        return _of_battlescribe(text, path, wanted)
    if suffix == ".toml" or _TOML.match(top):
        return _checked(roster_toml.read(text, progress), wanted)
    return _of_grids([grid.parse(text, layout.delimiter_of(text))], wanted, progress)


def _of_grids(pages: list[grid.Grid], wanted: System | None, progress: Progress) -> Source:
    pages = [page for page in pages if page.rows]
    if not pages:
        raise BadFile(tr("importing.empty"))
    system = layout.system_of(pages, wanted)
    source = Source(Reading(system), layout.tables_of(pages, system))
    source.read_again(progress)
    if wanted is None and (rival := layout.rival_of(pages, system)):
        message = tr("importing.system_doubt", system=system_title(system), rival=system_title(rival))
        source.doubt(Remark(message, changes_number=True))
    return source


def _of_battlescribe(content: str | dict[str, bytes], path: Path | None, wanted: System | None) -> Source:
    from gm_assistant.formats.battlescribe import characters, library

    return _checked(characters.read(library.load(content, path)), wanted)


def _checked(reading: Reading, wanted: System | None) -> Source:
    if wanted and wanted.name != reading.system.name:
        raise other_system(wanted, reading.system)
    return Source(_explained(reading), [])


def _explained(reading: Reading) -> Reading:
    if not reading.found and not reading.faults:
        reading.remarks.append(Remark(tr("importing.nobody")))
    return reading
