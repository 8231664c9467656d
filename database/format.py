"""What makes a file a campaign: its marks, its tables, and the checks that tell a wrong file."""

import os
import stat
from pathlib import Path

from database.diagnosis import diagnosed
from database.errors import StorageError
from database.layout import REVISION, SETTING, TABLES
from database.link import Link
from database.statements import add_rows

APPLICATION_ID = int.from_bytes(b"GMAs")
# The number of the last migration. A change to any payload raises it, as one to a table does.
VERSION = 2

_MAGIC = b"SQLite format 3\0"
_HEADER_SIZE = 100


def new_campaign(settings: dict[str, str]) -> Link:
    from database.tables import RevisionRow  # slow to import, and needed only here

    link = Link.scratch()
    link.execute(f"PRAGMA application_id={APPLICATION_ID}")
    link.execute(f"PRAGMA user_version={VERSION}")
    RevisionRow.metadata.create_all(link.sql, checkfirst=False)
    link.sql.commit()
    add_rows(link, REVISION, {"token": os.urandom(8).hex()})
    add_rows(link, SETTING, *({"key": key, "body": body} for key, body in settings.items()))
    return link


def version_of(link: Link) -> int:
    return int(link.value("PRAGMA user_version"))


def is_outdated(link: Link) -> bool:
    return version_of(link) < VERSION


def check_header(path: Path) -> bytes:
    """Refuses others' files without SQLite, which would replay their journals and leave its own."""
    with diagnosed(path):
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise StorageError("not_a_database", path)
            with path.open("rb") as file:
                header = file.read(_HEADER_SIZE)
        except (FileNotFoundError, NotADirectoryError):
            raise StorageError("missing", path) from None
        except PermissionError as error:
            raise StorageError("io", path, str(error)) from error
    ours = int.from_bytes(header[68:72]) == APPLICATION_ID
    if not header:
        raise StorageError("empty", path)
    if not _MAGIC.startswith(header[: len(_MAGIC)]):
        raise StorageError("damaged" if ours else "not_a_database", path)
    if len(header) < _HEADER_SIZE:
        raise StorageError("cut_off", path)
    if not ours:
        raise StorageError("foreign", path)
    return header


def open_checked(path: Path, mode: str = "rw", *, sealed: bool = False) -> Link:
    """Opens a sound campaign of this or an older format. A crash's journal is rolled back.

    A `sealed` one of this format is not read through: the caller must do that before it writes.
    """
    header = check_header(path)
    # With a journal beside it, the header may belong to a transaction that never ended.
    if int.from_bytes(header[60:64]) > VERSION and not os.path.exists(f"{os.path.realpath(path)}-journal"):
        raise StorageError("newer", path)
    with diagnosed(path):
        link = Link.to(path, mode)
    try:
        with diagnosed(path):
            _check_contents(link, path, sealed)
    except StorageError as error:
        link.discard()
        if error.cause == "damaged" and _is_cut_off(path):
            raise StorageError("cut_off", path, error.detail) from error
        raise
    return link


def _check_contents(link: Link, path: Path, sealed: bool) -> None:
    link.execute("BEGIN")
    try:
        version = version_of(link)
        if version > VERSION:
            raise StorageError("newer", path)
        verdict = "ok" if sealed and version == VERSION else link.value("PRAGMA quick_check(1)")
        # SQLite pads a short last page with zeros, and may see nothing wrong.
        short = link.value("PRAGMA page_count") * link.value("PRAGMA page_size") > path.stat().st_size
        if verdict != "ok" or version < 1 or (short and link.value("PRAGMA journal_mode") != "wal"):
            raise StorageError("damaged", path, "" if verdict == "ok" else str(verdict))
        if version == VERSION:
            for table in TABLES:
                columns = ", ".join(f"t.[{column}]" for column in table.columns)
                link.execute(f"SELECT {columns} FROM [{table.name}] AS t LIMIT 0")
        if link.value("SELECT count(*) FROM revision") != 1:
            raise StorageError("damaged", path, "revision")
    except UnicodeDecodeError as error:
        # SQLite's own message quotes the damaged schema.
        raise StorageError("damaged", path, str(error)) from error
    link.rollback()


def _is_cut_off(path: Path) -> bool:
    header = check_header(path)
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    with diagnosed(path):
        return path.stat().st_size < pages * (65536 if page_size == 1 else page_size)
