"""Encounters, the parts of their fights, and their steps."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from database import nights
from database.errors import PayloadError
from database.layout import ARCHIVE, ENCOUNTER, STEP
from database.payloads import from_blob, from_text, to_blob, to_text
from database.statements import run, upsert

_ADD_STEP = "INSERT INTO step (encounter_id, number, body) VALUES (?, ?, ?)"
_PUT_PART = (
    "INSERT INTO fight_part (encounter_id, key, body) VALUES (?, ?, ?) "
    "ON CONFLICT (encounter_id, key) DO UPDATE SET body = excluded.body"
)
_DROP_PART = "DELETE FROM fight_part WHERE encounter_id = ? AND key = ?"
_STEPS = "SELECT body FROM step WHERE encounter_id = ? AND number BETWEEN ? AND ? ORDER BY number"


def everything(sql: Connection) -> list[dict[str, Any]]:
    return _listed(sql, "TRUE")


def at_hand(sql: Connection) -> list[dict[str, Any]]:
    """All but the chronicle, and of that the fight played last."""
    over = "status = 'finished' AND NOT deleted"
    latest = f"SELECT id FROM encounter WHERE {over} ORDER BY played_at DESC, id DESC LIMIT 1"
    return _listed(sql, f"NOT ({over}) OR id = ({latest})")


def _listed(sql: Connection, chosen: str) -> list[dict[str, Any]]:
    names = ENCOUNTER.c.keys()
    found = run(sql, f"SELECT {', '.join(names)} FROM encounter WHERE {chosen} ORDER BY id").fetchall()
    rows = (dict(zip(names, values, strict=True)) for values in found)
    return [row | {"deleted": bool(row["deleted"]), "lineup": from_text(row["lineup"])} for row in rows]


def _stored(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"lineup": to_text(fields["lineup"])} if "lineup" in fields else fields


def add(sql: Connection, id: int | None = None, **fields: Any) -> int:
    if id is None:
        id = (sql.scalar(select(func.max(ENCOUNTER.c.id))) or 0) + 1
    sql.execute(insert(ENCOUNTER), _stored(fields) | {"id": id})
    return id


def change(sql: Connection, id: int, **fields: Any) -> None:
    stored = _stored(fields)
    columns = ", ".join(f'"{ENCOUNTER.c[name].name}" = ?' for name in stored)
    run(sql, f"UPDATE encounter SET {columns} WHERE id = ?", (*stored.values(), id))


def parts(sql: Connection, id: int) -> dict[str, Any]:
    rows = run(sql, "SELECT key, body FROM fight_part WHERE encounter_id = ?", (id,)).fetchall()
    return {key: from_text(body) for key, body in rows}


def put_parts(sql: Connection, id: int, changed: dict[str, Any]) -> None:
    """A part of None is removed."""
    kept = [(id, key, to_text(body)) for key, body in changed.items() if body is not None]
    dropped = [(id, key) for key, body in changed.items() if body is None]
    if kept:
        run(sql, _PUT_PART, *kept)
    if dropped:
        run(sql, _DROP_PART, *dropped)


def open_fight(sql: Connection, id: int, opening: dict[str, Any]) -> None:
    sql.execute(insert(ARCHIVE), {"encounter_id": id, "opening": to_blob(opening)})
    put_parts(sql, id, opening)


def opening(sql: Connection, id: int) -> dict[str, Any]:
    parts: dict[str, Any] = from_blob(
        sql.scalar(select(ARCHIVE.c.opening).where(ARCHIVE.c.encounter_id == id)) or b""
    )
    return parts


def set_search_key(sql: Connection, id: int, key: str) -> None:
    sql.execute(update(ARCHIVE).where(ARCHIVE.c.encounter_id == id), {"search_key": key})


def search_keys(sql: Connection) -> dict[int, str]:
    return {id: key or "" for id, key in sql.execute(select(ARCHIVE.c.encounter_id, ARCHIVE.c.search_key))}


def mentioning(sql: Connection, word: str) -> set[int]:
    return set(sql.scalars(select(ARCHIVE.c.encounter_id).where(func.instr(ARCHIVE.c.search_key, word) > 0)))


def step_count(sql: Connection, id: int) -> int:
    """Those that can be redone included."""
    ((last,),) = run(sql, "SELECT max(number) FROM step WHERE encounter_id = ?", (id,)).fetchall()
    return int(last or 0)


def steps(sql: Connection, id: int, first: int, last: int) -> Sequence[Any]:
    found = [from_blob(body) for (body,) in run(sql, _STEPS, (id, first, last)).fetchall()]
    if len(found) != max(0, last - first + 1):
        raise PayloadError(f"steps {first} to {last} of encounter {id} are not all there")
    return found


def add_step(sql: Connection, id: int, number: int, body: Any) -> None:
    run(sql, _ADD_STEP, (id, number, to_blob(body)))


def replace_steps(sql: Connection, id: int, first: int, bodies: Sequence[object]) -> None:
    numbered = enumerate(bodies, first)
    sql.execute(upsert(STEP), [{"encounter_id": id, "number": n, "body": to_blob(it)} for n, it in numbered])


def drop_steps_after(sql: Connection, id: int, number: int) -> None:
    sql.execute(delete(STEP).where(STEP.c.encounter_id == id, STEP.c.number > number))
    nights.forget_after(sql, id, number)
