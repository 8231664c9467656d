"""Encounters, the parts of their fights, and their steps."""

from collections.abc import Sequence
from typing import Any

from database import nights
from database.errors import PayloadError
from database.layout import ARCHIVE, ENCOUNTER, PART, STEP
from database.payloads import from_blob, from_text, to_blob, to_text
from database.statements import Sql, add_rows, change_row, column, next_id, put_rows, run, run_each, value

_DROP_PART = "DELETE FROM fight_part WHERE encounter_id = ? AND key = ?"
_STEPS = "SELECT body FROM step WHERE encounter_id = ? AND number BETWEEN ? AND ? ORDER BY number"


def everything(sql: Sql) -> list[dict[str, Any]]:
    return _listed(sql, "TRUE")


def at_hand(sql: Sql) -> list[dict[str, Any]]:
    """All but the chronicle, and of that the fight played last."""
    over = "status = 'finished' AND NOT deleted"
    latest = f"SELECT id FROM encounter WHERE {over} ORDER BY played_at DESC, id DESC LIMIT 1"
    return _listed(sql, f"NOT ({over}) OR id = ({latest})")


def _listed(sql: Sql, chosen: str) -> list[dict[str, Any]]:
    names = ENCOUNTER.columns
    found = run(sql, f"SELECT {', '.join(names)} FROM encounter WHERE {chosen} ORDER BY id")
    rows = (dict(zip(names, values, strict=True)) for values in found)
    return [row | {"deleted": bool(row["deleted"]), "lineup": from_text(row["lineup"])} for row in rows]


def _stored(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"lineup": to_text(fields["lineup"])} if "lineup" in fields else fields


def add(sql: Sql, id: int | None = None, **fields: Any) -> int:
    if id is None:
        id = next_id(sql, ENCOUNTER)
    add_rows(sql, ENCOUNTER, _stored(fields) | {"id": id})
    return id


def change(sql: Sql, id: int, **fields: Any) -> None:
    change_row(sql, ENCOUNTER, id, _stored(fields))


def parts(sql: Sql, id: int) -> dict[str, Any]:
    rows = run(sql, "SELECT key, body FROM fight_part WHERE encounter_id = ?", id)
    return {key: from_text(body) for key, body in rows}


def put_parts(sql: Sql, id: int, changed: dict[str, Any]) -> None:
    """A part of None is removed."""
    kept = {key: to_text(body) for key, body in changed.items() if body is not None}
    put_rows(sql, PART, *({"encounter_id": id, "key": key, "body": text} for key, text in kept.items()))
    run_each(sql, _DROP_PART, [(id, key) for key in changed if key not in kept])


def open_fight(sql: Sql, id: int, opening: dict[str, Any]) -> None:
    add_rows(sql, ARCHIVE, {"encounter_id": id, "opening": to_blob(opening)})
    put_parts(sql, id, opening)


def opening(sql: Sql, id: int) -> dict[str, Any]:
    parts: dict[str, Any] = from_blob(
        value(sql, "SELECT opening FROM archive WHERE encounter_id = ?", id) or b""
    )
    return parts


def set_search_key(sql: Sql, id: int, key: str) -> None:
    change_row(sql, ARCHIVE, id, {"search_key": key})


def search_keys(sql: Sql) -> dict[int, str]:
    return {id: key or "" for id, key in run(sql, "SELECT encounter_id, search_key FROM archive")}


def mentioning(sql: Sql, word: str) -> set[int]:
    return set(column(sql, "SELECT encounter_id FROM archive WHERE instr(search_key, ?) > 0", word))


def step_count(sql: Sql, id: int) -> int:
    """Those that can be redone included."""
    return int(value(sql, "SELECT max(number) FROM step WHERE encounter_id = ?", id) or 0)


def steps(sql: Sql, id: int, first: int, last: int) -> Sequence[Any]:
    found = [from_blob(body) for body in column(sql, _STEPS, id, first, last)]
    if len(found) != max(0, last - first + 1):
        raise PayloadError(f"steps {first} to {last} of encounter {id} are not all there")
    return found


def add_step(sql: Sql, id: int, number: int, body: Any) -> None:
    add_rows(sql, STEP, {"encounter_id": id, "number": number, "body": to_blob(body)})


def replace_steps(sql: Sql, id: int, first: int, bodies: Sequence[object]) -> None:
    numbered = enumerate(bodies, first)
    put_rows(sql, STEP, *({"encounter_id": id, "number": n, "body": to_blob(it)} for n, it in numbered))


def drop_steps_after(sql: Sql, id: int, number: int) -> None:
    run(sql, "DELETE FROM step WHERE encounter_id = ? AND number > ?", id, number)
    nights.forget_after(sql, id, number)
