"""Maps, their pictures, and which encounter is set on which."""

import hashlib
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from database.layout import ENCOUNTER_MAP, MAP, MAP_PICTURE
from database.payloads import from_blob, from_text, to_blob, to_text
from database.statements import upsert

# SQLite copies a value whole, and a picture may be tens of megabytes.
_PIECE = 512 * 1024


class Listed(NamedTuple):
    id: str
    name: str
    deleted: bool


def listing(sql: Connection) -> list[Listed]:
    return [Listed(*row) for row in sql.execute(select(MAP.c.id, MAP.c.name, MAP.c.deleted))]


def body(sql: Connection, id: str) -> Any:
    blob = sql.scalar(select(MAP.c.body).where(MAP.c.id == id))
    return None if blob is None else from_blob(blob)


def put(sql: Connection, id: str, name: str, document: object) -> None:
    sql.execute(upsert(MAP), {"id": id, "name": name, "deleted": False, "body": to_blob(document)})


def set_deleted(sql: Connection, id: str, deleted: bool) -> None:
    sql.execute(update(MAP).where(MAP.c.id == id), {"deleted": deleted})


def add_picture(sql: Connection, image: bytes) -> None:
    """Under its SHA-256, and so only once."""
    digest = hashlib.sha256(image).hexdigest()
    if sql.scalar(select(MAP_PICTURE.c.number).where(MAP_PICTURE.c.digest == digest).limit(1)) is None:
        for number, start in enumerate(range(0, len(image), _PIECE)):
            sql.execute(
                insert(MAP_PICTURE),
                {"digest": digest, "number": number, "piece": image[start : start + _PIECE]},
            )


def picture(sql: Connection, digest: str) -> bytes | None:
    pieces = select(MAP_PICTURE.c.piece).where(MAP_PICTURE.c.digest == digest).order_by(MAP_PICTURE.c.number)
    return b"".join(sql.scalars(pieces)) or None


def staging(sql: Connection, encounter: int) -> Any:
    text = sql.scalar(select(ENCOUNTER_MAP.c.body).where(ENCOUNTER_MAP.c.encounter_id == encounter))
    return None if text is None else from_text(text)


def set_staging(sql: Connection, encounter: int, document: object) -> None:
    """None removes it."""
    if document is None:
        sql.execute(delete(ENCOUNTER_MAP).where(ENCOUNTER_MAP.c.encounter_id == encounter))
    else:
        sql.execute(upsert(ENCOUNTER_MAP), {"encounter_id": encounter, "body": to_text(document)})
