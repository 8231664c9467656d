"""The journal's pages, their pictures, and what was shown of them."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from database.layout import HANDOUT, PAGE, PICTURE
from database.statements import Sql, add_rows, change_row, column, next_id, run, value


class Listed(NamedTuple):
    id: int
    title: str
    day: str | None
    deleted: bool


class Shown(NamedTuple):
    title: str
    body: str


def listing(sql: Sql) -> list[Listed]:
    return _listed(sql, "ORDER BY id")


def listed(sql: Sql, id: int) -> Listed:
    (page,) = _listed(sql, "WHERE id = ?", id)
    return page


def _listed(sql: Sql, chosen: str, *values: object) -> list[Listed]:
    rows = run(sql, f"SELECT id, title, day, deleted FROM page {chosen}", *values)
    return [Listed(id, title, day, bool(deleted)) for id, title, day, deleted in rows]


def nights_with_notes(sql: Sql) -> set[int]:
    return set(column(sql, "SELECT id FROM page WHERE day IS NOT NULL AND body != ''"))


def body(sql: Sql, id: int) -> str:
    (text,) = column(sql, "SELECT body FROM page WHERE id = ?", id)
    return str(text)


def add(sql: Sql, title: str, text: str, day: str | None = None) -> int:
    id = next_id(sql, PAGE)
    add_rows(sql, PAGE, {"id": id, "title": title, "day": day, "body": text})
    return id


def night(sql: Sql, day: str) -> int:
    """That day's page, made or restored if need be."""
    found = next(iter(_listed(sql, "WHERE day = ?", day)), None)
    if found is None:
        return add(sql, "", "", day)
    if found.deleted:
        change(sql, found.id, deleted=False)
    return found.id


def change(sql: Sql, id: int, **fields: str | bool) -> None:
    change_row(sql, PAGE, id, fields)


def add_picture(sql: Sql, image: bytes) -> int:
    """The same picture gets the same id."""
    digest = hashlib.sha256(image).hexdigest()
    id: int | None = value(sql, "SELECT id FROM picture WHERE digest = ?", digest)
    if id is None:
        id = next_id(sql, PICTURE)
        add_rows(sql, PICTURE, {"id": id, "digest": digest, "image": image})
    return id


def picture(sql: Sql, id: int) -> bytes | None:
    image: bytes | None = value(sql, "SELECT image FROM picture WHERE id = ?", id)
    return image


def add_handout(sql: Sql, day: str, shown: Shown) -> int:
    id = next_id(sql, HANDOUT)
    add_rows(sql, HANDOUT, {"id": id, "day": day, **shown._asdict()})
    return id


def handout(sql: Sql, id: int) -> Shown | None:
    return next(iter(_shown(sql, "WHERE id = ?", id)), None)


def _shown(sql: Sql, chosen: str, *values: object) -> list[Shown]:
    return [Shown(*row) for row in run(sql, f"SELECT title, body FROM handout {chosen}", *values)]


def handouts(sql: Sql, day: str) -> Sequence[Shown]:
    """Each once, as it was last shown. A title stands for its page, unless several pages have it."""
    titles = Counter(page.title for page in listing(sql))
    last: dict[str | Shown, Shown] = {}
    for shown in _shown(sql, "WHERE day = ? ORDER BY id", day):
        last[shown.title if shown.title and titles[shown.title] < 2 else shown] = shown
    return list(last.values())


def forget_handout(sql: Sql, shown: Shown) -> None:
    """Every time that it was shown."""
    run(sql, "DELETE FROM handout WHERE title = ? AND body = ?", shown.title, shown.body)


def last_handout(sql: Sql) -> int:
    return next_id(sql, HANDOUT) - 1


def latest_handouts(sql: Sql, count: int) -> list[Shown]:
    """Of any night, the latest first. One that was shown twice counts once."""
    return _shown(sql, "GROUP BY title, body ORDER BY max(id) DESC LIMIT ?", count)
