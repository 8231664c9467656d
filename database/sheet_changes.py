"""The dated changes of sheets."""

from database.layout import SHEET_CHANGE
from database.payloads import from_text, to_text
from database.statements import Sql, add_rows, next_id, run


def latest(sql: Sql, sheet_id: int, most: int | None) -> list[tuple[int, float, object]]:
    """Id, time and body of each, the newest first."""
    query = "SELECT id, at, body FROM sheet_change WHERE sheet_id = ? ORDER BY at DESC, id DESC LIMIT ?"
    rows = run(sql, query, sheet_id, -1 if most is None else most)
    return [(id, at, from_text(body)) for id, at, body in rows]


def add(sql: Sql, sheet_id: int, at: float, body: object) -> int:
    id = next_id(sql, SHEET_CHANGE)
    add_rows(sql, SHEET_CHANGE, {"id": id, "sheet_id": sheet_id, "at": at, "body": to_text(body)})
    return id


def drop(sql: Sql, id: int) -> None:
    run(sql, "DELETE FROM sheet_change WHERE id = ?", id)
