"""Sheets, their portraits, and the entries of the Skillbook and the Grimoire."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from database.layout import BOOK, PORTRAIT, SHEET
from database.payloads import from_text, to_text
from database.statements import upsert


def listing(sql: Connection, *, deleted: bool = False) -> Sequence[Any]:
    """Id, name, kind and search key of each sheet."""
    columns = SHEET.c.id, SHEET.c.name, SHEET.c.kind, SHEET.c.search_key
    return sql.execute(select(*columns).where(SHEET.c.deleted == deleted)).all()


def bodies(sql: Connection, ids: Sequence[int]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for start in range(0, len(ids), 500):
        chosen = select(SHEET.c.id, SHEET.c.body).where(SHEET.c.id.in_(ids[start : start + 500]))
        found |= {id: from_text(body) for id, body in sql.execute(chosen)}
    return found


def add(sql: Connection, rows: Sequence[dict[str, Any]]) -> list[int]:
    first = (sql.scalar(select(func.max(SHEET.c.id))) or 0) + 1
    if rows:
        numbered = [row | {"id": id, "body": to_text(row["body"])} for id, row in enumerate(rows, first)]
        sql.execute(insert(SHEET), numbered)
    return list(range(first, first + len(rows)))


def put(sql: Connection, id: int, row: dict[str, Any]) -> None:
    sql.execute(update(SHEET).where(SHEET.c.id == id), row | {"body": to_text(row["body"])})


def set_deleted(sql: Connection, ids: Sequence[int], deleted: bool) -> None:
    for start in range(0, len(ids), 500):
        sql.execute(update(SHEET).where(SHEET.c.id.in_(ids[start : start + 500])), {"deleted": deleted})


def portrait(sql: Connection, id: int) -> bytes | None:
    image: bytes | None = sql.scalar(select(PORTRAIT.c.image).where(PORTRAIT.c.sheet_id == id))
    return image


def set_portrait(sql: Connection, id: int, image: bytes | None) -> None:
    if image is None:
        sql.execute(delete(PORTRAIT).where(PORTRAIT.c.sheet_id == id))
    else:
        sql.execute(upsert(PORTRAIT), {"sheet_id": id, "image": image})


def shelf(sql: Connection, name: str) -> list[Any]:
    return [from_text(body) for body in sql.scalars(select(BOOK.c.body).where(BOOK.c.shelf == name))]


def shelve(sql: Connection, shelf: str, name: str, body: Any) -> None:
    """None takes the entry off the shelf."""
    if body is None:
        sql.execute(delete(BOOK).where(BOOK.c.shelf == shelf, BOOK.c.name == name))
    else:
        sql.execute(upsert(BOOK), {"shelf": shelf, "name": name, "body": to_text(body)})


def matching(sql: Connection, matches: Callable[[str], bool]) -> list[int]:
    """The sheets, not deleted, whose JSON text matches. Far quicker than reading each as a sheet."""
    bodies = sql.execute(select(SHEET.c.id, SHEET.c.body).where(~SHEET.c.deleted))
    return [id for id, body in bodies if matches(body)]
