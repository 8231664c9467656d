"""Statements that several tables need."""

from collections.abc import Sequence
from functools import cache
from sqlite3 import Cursor
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects.sqlite import Insert, insert


def table_of(model: Any) -> Table:
    table: Table = model.__table__
    return table


def run(sql: Connection, statement: str, *runs: Sequence[object]) -> Cursor:
    """For the start and every key, where SQLAlchemy would take longer over a statement than SQLite does."""
    cursor: Cursor = sql.connection.cursor()  # type: ignore[assignment]
    return (
        cursor.execute(statement, runs[0] if runs else ())
        if len(runs) < 2
        else cursor.executemany(statement, runs)
    )


@cache
def upsert(table: Table) -> Insert:
    statement = insert(table)
    others = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)
