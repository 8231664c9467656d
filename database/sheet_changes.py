"""The dated changes of sheets."""

from sqlalchemy import Connection, delete, func, select

from database.layout import SHEET_CHANGE
from database.payloads import from_text, to_text
from database.statements import upsert


def latest(sql: Connection, sheet_id: int, most: int | None) -> list[tuple[int, float, object]]:
    """Id, time and body of each, the newest first."""
    chosen = select(SHEET_CHANGE.c.id, SHEET_CHANGE.c.at, SHEET_CHANGE.c.body).where(
        SHEET_CHANGE.c.sheet_id == sheet_id
    )
    rows = sql.execute(chosen.order_by(SHEET_CHANGE.c.at.desc(), SHEET_CHANGE.c.id.desc()).limit(most))
    return [(id, at, from_text(body)) for id, at, body in rows]


def add(sql: Connection, sheet_id: int, at: float, body: object) -> int:
    id = int(sql.scalar(select(func.max(SHEET_CHANGE.c.id))) or 0) + 1
    sql.execute(upsert(SHEET_CHANGE), {"id": id, "sheet_id": sheet_id, "at": at, "body": to_text(body)})
    return id


def drop(sql: Connection, id: int) -> None:
    sql.execute(delete(SHEET_CHANGE).where(SHEET_CHANGE.c.id == id))
