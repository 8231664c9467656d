"""All that the GM has written, as it is stored, for the search to index."""

from collections.abc import Sequence

from database.statements import Sql, column, run, value


def revision(sql: Sql) -> str:
    return str(value(sql, "SELECT token FROM revision"))


def sheets(sql: Sql) -> Sequence[tuple[int, str]]:
    return run(sql, "SELECT id, body FROM sheet WHERE NOT deleted ORDER BY id")


def book_entries(sql: Sql) -> Sequence[tuple[str, str, str]]:
    return run(sql, "SELECT shelf, name, body FROM book_entry")


def pages(sql: Sql) -> Sequence[tuple[int, str, str | None, str]]:
    query = "SELECT id, title, day, body FROM page WHERE NOT deleted ORDER BY id"
    return run(sql, query)


def rewards(sql: Sql) -> dict[int, str]:
    return dict(run(sql, "SELECT encounter_id, body FROM reward"))


def log_words(sql: Sql, encounter_id: int) -> str:
    """Every word of a log, as noted when its fight ended."""
    query = "SELECT search_key FROM archive WHERE encounter_id = ?"
    return str(value(sql, query, encounter_id) or "")


def steps_mark(sql: Sql, encounter_id: int, first: int, last: int) -> int:
    query = "SELECT body FROM step WHERE encounter_id = ? AND number BETWEEN ? AND ? ORDER BY number"
    return hash(tuple(column(sql, query, encounter_id, first, last)))
