"""The dated changes of sheets."""

from sqlalchemy import Connection, delete, func, select

from database.payloads import from_text, to_text
from database.statements import table_of, upsert
from database.tables import SheetChangeRow

_CHANGE = table_of(SheetChangeRow)


def latest(sql: Connection, sheet_id: int, most: int | None) -> list[tuple[int, float, object]]:
    """Id, time and body of each, the newest first."""
    chosen = select(_CHANGE.c.id, _CHANGE.c.at, _CHANGE.c.body).where(_CHANGE.c.sheet_id == sheet_id)
    rows = sql.execute(chosen.order_by(_CHANGE.c.at.desc(), _CHANGE.c.id.desc()).limit(most))
    return [(id, at, from_text(body)) for id, at, body in rows]


def add(sql: Connection, sheet_id: int, at: float, body: object) -> int:
    id = int(sql.scalar(select(func.max(_CHANGE.c.id))) or 0) + 1
    sql.execute(upsert(_CHANGE), {"id": id, "sheet_id": sheet_id, "at": at, "body": to_text(body)})
    return id


def drop(sql: Connection, id: int) -> None:
    sql.execute(delete(_CHANGE).where(_CHANGE.c.id == id))
