"""Sheets, their portraits, and the entries of the Skillbook and the Grimoire."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from database.layout import BOOK, PORTRAIT, SHEET
from database.payloads import from_text, to_text
from database.statements import (
    Sql,
    add_rows,
    change_row,
    column,
    each_row,
    marks,
    next_id,
    put_rows,
    run,
    run_each,
    value,
)


class Listed(NamedTuple):
    id: int
    name: str
    kind: str
    search_key: str


def listing(sql: Sql, *, deleted: bool = False) -> Sequence[Any]:
    rows = run(sql, "SELECT id, name, kind, search_key FROM sheet WHERE deleted = ?", deleted)
    return list(map(Listed._make, rows))


def bodies(sql: Sql, ids: Sequence[int]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    for start in range(0, len(ids), 500):
        some = ids[start : start + 500]
        rows = run(sql, f"SELECT id, body FROM sheet WHERE id IN ({marks(some)})", *some)
        found |= {id: from_text(body) for id, body in rows}
    return found


def add(sql: Sql, rows: Sequence[dict[str, Any]]) -> list[int]:
    first = next_id(sql, SHEET)
    numbered = [row | {"id": id, "body": to_text(row["body"])} for id, row in enumerate(rows, first)]
    add_rows(sql, SHEET, *numbered)
    return list(range(first, first + len(rows)))


def put(sql: Sql, id: int, row: dict[str, Any]) -> None:
    change_row(sql, SHEET, id, row | {"body": to_text(row["body"])})


def set_deleted(sql: Sql, ids: Sequence[int], deleted: bool) -> None:
    run_each(sql, "UPDATE sheet SET deleted = ? WHERE id = ?", [(deleted, id) for id in ids])


def portrait(sql: Sql, id: int) -> bytes | None:
    image: bytes | None = value(sql, "SELECT image FROM portrait WHERE sheet_id = ?", id)
    return image


def set_portrait(sql: Sql, id: int, image: bytes | None) -> None:
    if image is None:
        run(sql, "DELETE FROM portrait WHERE sheet_id = ?", id)
    else:
        put_rows(sql, PORTRAIT, {"sheet_id": id, "image": image})


def shelf(sql: Sql, name: str) -> list[Any]:
    return [from_text(body) for body in column(sql, "SELECT body FROM book_entry WHERE shelf = ?", name)]


def shelve(sql: Sql, shelf: str, name: str, body: Any) -> None:
    """None takes the entry off the shelf."""
    if body is None:
        run(sql, "DELETE FROM book_entry WHERE shelf = ? AND name = ?", shelf, name)
    else:
        put_rows(sql, BOOK, {"shelf": shelf, "name": name, "body": to_text(body)})


def matching(sql: Sql, matches: Callable[[str], bool]) -> list[int]:
    """The sheets, not deleted, whose JSON text matches. Far quicker than reading each as a sheet."""
    bodies = each_row(sql, "SELECT id, body FROM sheet WHERE NOT deleted")
    return [id for id, body in bodies if matches(body)]
