"""Maps, their pictures, and which encounter is set on which."""

import hashlib
from typing import Any, NamedTuple

from database.layout import ENCOUNTER_MAP, MAP, MAP_PICTURE
from database.payloads import from_blob, from_text, to_blob, to_text
from database.statements import Sql, add_rows, change_row, column, put_rows, run, value

# SQLite copies a value whole, and a picture may be tens of megabytes.
_PIECE = 512 * 1024


class Listed(NamedTuple):
    id: str
    name: str
    deleted: bool


def listing(sql: Sql) -> list[Listed]:
    rows = run(sql, "SELECT id, name, deleted FROM map")
    return [Listed(id, name, bool(deleted)) for id, name, deleted in rows]


def body(sql: Sql, id: str) -> Any:
    blob = value(sql, "SELECT body FROM map WHERE id = ?", id)
    return None if blob is None else from_blob(blob)


def put(sql: Sql, id: str, name: str, document: object) -> None:
    put_rows(sql, MAP, {"id": id, "name": name, "deleted": False, "body": to_blob(document)})


def set_deleted(sql: Sql, id: str, deleted: bool) -> None:
    change_row(sql, MAP, id, {"deleted": deleted})


def add_picture(sql: Sql, image: bytes) -> None:
    """Under its SHA-256, and so only once."""
    digest = hashlib.sha256(image).hexdigest()
    if not run(sql, "SELECT 1 FROM map_picture WHERE digest = ? LIMIT 1", digest):
        for number, start in enumerate(range(0, len(image), _PIECE)):
            piece = image[start : start + _PIECE]
            add_rows(sql, MAP_PICTURE, {"digest": digest, "number": number, "piece": piece})


def picture(sql: Sql, digest: str) -> bytes | None:
    pieces = column(sql, "SELECT piece FROM map_picture WHERE digest = ? ORDER BY number", digest)
    return b"".join(pieces) or None


def staging(sql: Sql, encounter: int) -> Any:
    text = value(sql, "SELECT body FROM encounter_map WHERE encounter_id = ?", encounter)
    return None if text is None else from_text(text)


def set_staging(sql: Sql, encounter: int, document: object) -> None:
    """None removes it."""
    if document is None:
        run(sql, "DELETE FROM encounter_map WHERE encounter_id = ?", encounter)
    else:
        put_rows(sql, ENCOUNTER_MAP, {"encounter_id": encounter, "body": to_text(document)})
