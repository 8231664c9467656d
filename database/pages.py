"""The journal's pages, their pictures, and what was shown of them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from database.layout import HANDOUT, PAGE, PICTURE


class Listed(NamedTuple):
    id: int
    title: str
    day: str | None
    deleted: bool


class Shown(NamedTuple):
    title: str
    body: str


def listing(sql: Connection) -> list[Listed]:
    rows = sql.execute(select(PAGE.c.id, PAGE.c.title, PAGE.c.day, PAGE.c.deleted).order_by(PAGE.c.id))
    return [Listed(*row) for row in rows]


def listed(sql: Connection, id: int) -> Listed:
    columns = PAGE.c.id, PAGE.c.title, PAGE.c.day, PAGE.c.deleted
    return Listed(*sql.execute(select(*columns).where(PAGE.c.id == id)).one())


def nights_with_notes(sql: Connection) -> set[int]:
    return set(sql.scalars(select(PAGE.c.id).where(PAGE.c.day.is_not(None), PAGE.c.body != "")))


def body(sql: Connection, id: int) -> str:
    return str(sql.execute(select(PAGE.c.body).where(PAGE.c.id == id)).scalar_one())


def add(sql: Connection, title: str, text: str, day: str | None = None) -> int:
    id = (sql.scalar(select(func.max(PAGE.c.id))) or 0) + 1
    sql.execute(insert(PAGE), {"id": id, "title": title, "day": day, "deleted": False, "body": text})
    return id


def night(sql: Connection, day: str) -> int:
    """That day's page, made or restored if need be."""
    found = sql.execute(select(PAGE.c.id, PAGE.c.deleted).where(PAGE.c.day == day)).first()
    if found is None:
        return add(sql, "", "", day)
    if found.deleted:
        change(sql, found.id, deleted=False)
    return int(found.id)


def change(sql: Connection, id: int, **fields: str | bool) -> None:
    sql.execute(update(PAGE).where(PAGE.c.id == id), fields)


def add_picture(sql: Connection, image: bytes) -> int:
    """The same picture gets the same id."""
    digest = hashlib.sha256(image).hexdigest()
    id: int | None = sql.scalar(select(PICTURE.c.id).where(PICTURE.c.digest == digest))
    if id is None:
        id = (sql.scalar(select(func.max(PICTURE.c.id))) or 0) + 1
        sql.execute(insert(PICTURE), {"id": id, "digest": digest, "image": image})
    return id


def picture(sql: Connection, id: int) -> bytes | None:
    image: bytes | None = sql.scalar(select(PICTURE.c.image).where(PICTURE.c.id == id))
    return image


def add_handout(sql: Connection, day: str, shown: Shown) -> int:
    id = last_handout(sql) + 1
    sql.execute(insert(HANDOUT), {"id": id, "day": day, **shown._asdict()})
    return id


def handout(sql: Connection, id: int) -> Shown | None:
    row = sql.execute(select(HANDOUT.c.title, HANDOUT.c.body).where(HANDOUT.c.id == id)).first()
    return Shown(*row) if row else None


def handouts(sql: Connection, day: str) -> Sequence[Shown]:
    """Each once, as it was last shown. A title stands for its page, unless several pages have it."""
    chosen = select(HANDOUT.c.title, HANDOUT.c.body).where(HANDOUT.c.day == day).order_by(HANDOUT.c.id)
    titles = Counter(page.title for page in listing(sql))
    last: dict[str | Shown, Shown] = {}
    for shown in (Shown(*row) for row in sql.execute(chosen)):
        last[shown.title if shown.title and titles[shown.title] < 2 else shown] = shown
    return list(last.values())


def forget_handout(sql: Connection, shown: Shown) -> None:
    """Every time that it was shown."""
    sql.execute(delete(HANDOUT).where(HANDOUT.c.title == shown.title, HANDOUT.c.body == shown.body))


def last_handout(sql: Connection) -> int:
    return sql.scalar(select(func.max(HANDOUT.c.id))) or 0


def latest_handouts(sql: Connection, count: int) -> list[Shown]:
    """Of any night, the latest first. One that was shown twice counts once."""
    same = HANDOUT.c.title, HANDOUT.c.body
    chosen = select(*same).group_by(*same).order_by(func.max(HANDOUT.c.id).desc()).limit(count)
    return [Shown(*row) for row in sql.execute(chosen)]
