"""One SQLite connection that notes the statements which change data."""

import os
import sqlite3
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from database.lineage import next_token

if TYPE_CHECKING:
    from sqlalchemy import Connection

# The SQL, and the parameters of each of its runs.
Statement = tuple[str, list[Any]]

BUSY_SECONDS = 3.0


class _Cursor(sqlite3.Cursor):
    connection: "Link"

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        super().execute(sql, parameters)
        if not sql.lstrip()[:6].upper().startswith(("SELECT", "PRAGMA")):
            self.connection.changes.append((sql, [parameters]))
        return self

    def executemany(self, sql: str, runs: Any, /) -> Self:
        runs = list(runs)
        waiting = iter(runs)
        try:
            super().executemany(sql, waiting)
        except sqlite3.Error:
            # The runs before the failed one stand, should the caller go on.
            runs = runs[: -len(list(waiting)) - 1]
            raise
        finally:
            if runs:
                self.connection.changes.append((sql, runs))
        return self


class Link(sqlite3.Connection):
    """Starts no transaction by itself. Only what goes through `sql` or a cursor is noted in `changes`."""

    def __init__(self, uri: str) -> None:
        super().__init__(uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        self.changes: list[Statement] = []
        self._joining = False
        self._sitting = os.urandom(6).hex()
        self.execute("PRAGMA foreign_keys=ON")

    @classmethod
    def to(cls, path: Path, mode: str = "rw") -> Self:
        """Mode `rw` never creates a file, and falls back to reading one that is write-protected."""
        # An empty authority keeps Windows network paths legal.
        address = path.absolute().as_uri().removeprefix("file:")
        return cls(f"file:{'' if address.startswith('///') else '//'}{address}?mode={mode}")

    @classmethod
    def scratch(cls) -> Self:
        """A nameless database: in memory up to 64 MiB, then in a temporary file that SQLite deletes."""
        link = cls("")
        link.execute("PRAGMA cache_size=-65536")
        return link

    @cached_property
    def sql(self) -> "Connection":
        """SQLAlchemy on top, for making the tables, for migrations, and for other programs."""
        from sqlalchemy import NullPool, create_engine

        self._joining = True
        try:
            return create_engine("sqlite://", creator=lambda: self, poolclass=NullPool).connect()
        finally:
            self._joining = False

    def joined(self) -> "Connection":
        """SQLAlchemy, told of the open transaction, so that a session on it does not commit that."""
        if not self.sql.in_transaction():
            self.sql.begin()
        return self.sql

    def rollback(self) -> None:
        # SQLAlchemy rolls back as it connects, which may be in the middle of a transaction.
        if not self._joining:
            super().rollback()

    def finish(self, *, keep: bool) -> None:
        """Ends the transaction, for SQLAlchemy too."""
        for level in filter(None, (self.__dict__.get("sql"), self)):
            (level.commit if keep else level.rollback)()

    def cursor(self, factory: Any = _Cursor) -> Any:
        return super().cursor(factory)

    def value(self, query: str) -> Any:
        rows = self.execute(query).fetchall()
        return rows[0][0] if rows else None

    def token(self) -> str:
        return str(self.value("SELECT token FROM revision"))

    def renew_token(self) -> str:
        token = next_token(self.token(), self._sitting)
        self.cursor().execute("UPDATE revision SET token = ?", (token,))
        return token

    def copy_to(self, target: sqlite3.Connection) -> None:
        # Python's backup() waits for ever on a locked source; a read of our own times out.
        self.execute("BEGIN")
        try:
            self.value("PRAGMA schema_version")
            self.backup(target)
        finally:
            self.rollback()

    def discard(self) -> None:
        """Closes, whatever state the disk is in."""
        sql = self.__dict__.pop("sql", None)
        with suppress(Exception):
            if sql is not None:
                sql.invalidate()
        with suppress(sqlite3.Error):
            self.close()
