"""Statements that several tables need.

They go straight to SQLite: loading SQLAlchemy would be a quarter of the app's start.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from sqlite3 import Cursor
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from database.layout import Table
from database.link import Link

if TYPE_CHECKING:
    import sqlalchemy
    from sqlalchemy.dialects.sqlite import Insert

# What `reading` and `writing` give, or what `read` and `write` do.
Sql: TypeAlias = "Link | sqlalchemy.Connection"
Row = Mapping[str, object]


def _cursor(sql: Sql) -> Cursor:
    return cast(Cursor, (sql if isinstance(sql, Link) else sql.connection).cursor())


def run(sql: Sql, statement: str, *values: object) -> list[Any]:
    """All the rows, so that no read is left open."""
    return _cursor(sql).execute(statement, values).fetchall()


def run_each(sql: Sql, statement: str, runs: Sequence[Sequence[object]]) -> None:
    if runs:
        _cursor(sql).executemany(statement, runs)


def each_row(sql: Sql, query: str) -> Cursor:
    """For more than should be in memory at once."""
    return _cursor(sql).execute(query)


def column(sql: Sql, query: str, *values: object) -> list[Any]:
    return [row[0] for row in run(sql, query, *values)]


def value(sql: Sql, query: str, *values: object) -> Any:
    """None if there is no row."""
    return next(iter(column(sql, query, *values)), None)


def next_id(sql: Sql, table: Table) -> int:
    return int(value(sql, f"SELECT max(id) FROM {table.name}") or 0) + 1


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def add_rows(sql: Sql, table: Table, *rows: Row) -> None:
    _insert(sql, table, rows, replacing=False)


def put_rows(sql: Sql, table: Table, *rows: Row) -> None:
    """Each takes the place of the one with its key."""
    _insert(sql, table, rows, replacing=True)


def change_row(sql: Sql, table: Table, id: object, fields: Row) -> None:
    run(sql, _update_text(table, tuple(fields)), *fields.values(), id)


def _insert(sql: Sql, table: Table, rows: Sequence[Row], *, replacing: bool) -> None:
    if rows:
        names = tuple({**table.defaults, **rows[0]})
        runs = [[row[name] if name in row else table.defaults[name] for name in names] for row in rows]
        run_each(sql, _insert_text(table, names, replacing), runs)


# Every step runs the same few statements.
@cache
def _insert_text(table: Table, names: tuple[str, ...], replacing: bool) -> str:
    text = f"INSERT INTO {table.name} ({_names(table, names)}) VALUES ({marks(names)})"
    if not replacing:
        return text
    others = ", ".join(f'"{name}" = excluded."{name}"' for name in table.columns if name not in table.key)
    return f"{text} ON CONFLICT ({_names(table, table.key)}) DO UPDATE SET {others}"


@cache
def _update_text(table: Table, names: tuple[str, ...]) -> str:
    (key,) = table.key
    return f'UPDATE {table.name} SET ({_names(table, names)}) = ({marks(names)}) WHERE "{key}" = ?'


def _names(table: Table, names: Iterable[str]) -> str:
    """Only the table's own names get into a statement."""
    if unknown := set(names).difference(table.columns):
        raise KeyError(f"{table.name} has no column {min(unknown)}")
    return ", ".join(f'"{name}"' for name in names)


def table_of(model: Any) -> "sqlalchemy.Table":
    table: sqlalchemy.Table = model.__table__
    return table


@cache
def upsert(table: "sqlalchemy.Table") -> "Insert":
    from sqlalchemy.dialects.sqlite import insert

    statement = insert(table)
    others = {it.name: statement.excluded[it.name] for it in table.c if not it.primary_key}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)
