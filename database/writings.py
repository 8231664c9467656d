"""All that the GM has written, as it is stored, for the search to index."""

from collections.abc import Sequence

from sqlalchemy import Connection


def revision(sql: Connection) -> str:
    return str(sql.exec_driver_sql("SELECT token FROM revision").scalar())


def sheets(sql: Connection) -> Sequence[tuple[int, str]]:
    return sql.exec_driver_sql("SELECT id, body FROM sheet WHERE NOT deleted ORDER BY id").all()


def book_entries(sql: Connection) -> Sequence[tuple[str, str, str]]:
    return sql.exec_driver_sql("SELECT shelf, name, body FROM book_entry").all()


def pages(sql: Connection) -> Sequence[tuple[int, str, str | None, str]]:
    query = "SELECT id, title, day, body FROM page WHERE NOT deleted ORDER BY id"
    return sql.exec_driver_sql(query).all()


def rewards(sql: Connection) -> dict[int, str]:
    return dict(sql.exec_driver_sql("SELECT encounter_id, body FROM reward").all())


def log_words(sql: Connection, encounter_id: int) -> str:
    """Every word of a log, as noted when its fight ended."""
    query = "SELECT search_key FROM archive WHERE encounter_id = ?"
    return str(sql.exec_driver_sql(query, (encounter_id,)).scalar() or "")


def steps_mark(sql: Connection, encounter_id: int, first: int, last: int) -> int:
    query = "SELECT body FROM step WHERE encounter_id = ? AND number BETWEEN ? AND ? ORDER BY number"
    return hash(tuple(sql.exec_driver_sql(query, (encounter_id, first, last)).scalars()))
