"""Rewrites the JSON in a campaign, for a migration that changes what a payload holds.

A migration works on plain data, never on the app's classes: those change again, and it must not.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

from database.payloads import from_blob, from_text, to_blob, to_text

# A JSON object. Fields at their default are left out of it.
Body = dict[str, Any]
Parts = dict[str, Body]
_Change = Mapping[str, list[Body | None]]
_PAGE = 500


def system() -> str | None:
    body = op.get_bind().scalar(sa.text("SELECT body FROM setting WHERE key = 'system'"))
    return str(from_text(body)) if body else None


def rewrite_sheets(change: Callable[[Body], Body]) -> None:
    """The roster's own. A combatant's copy is in its part, and a command's in its step's `direction`."""
    _rewrite_column("sheet", "id", lambda _, body: change(body))


def rewrite_book_entries(change: Callable[[str, Body], Body]) -> None:
    """`change` is given the shelf and the entry."""
    _rewrite_column("book_entry", "shelf", change)


def rewrite_settings(change: Callable[[str, Any], Any]) -> None:
    """`change` is given the key and the value."""
    _rewrite_column("setting", "key", change)


def rewrite_lineups(change: Callable[[list[Body]], list[Body]]) -> None:
    _rewrite_column("encounter", "id", lambda _, lineup: change(lineup), column="lineup")


def rewrite_fights(
    part: Callable[[str, Body], Body] = lambda key, body: body,
    step: Callable[[Body], Body] = lambda body: body,
) -> None:
    """Every fight: its opening, its present state, and both halves of every step, undone ones too.

    `part` is given a key (`table`, `rules` or `who:<id>`) and that part whole, though a step stores only
    the fields that it changed. `step` is given the rest of a step: `events`, `direction` and so on.
    """
    sql = op.get_bind()
    for id in sql.scalars(sa.text("SELECT encounter_id FROM archive")).all():
        which = {"id": id}
        old: Parts = from_blob(
            sql.execute(sa.text("SELECT opening FROM archive WHERE encounter_id = :id"), which).scalar_one()
        )
        new = {key: part(key, _copy(body)) for key, body in old.items()}
        sql.execute(
            sa.text("UPDATE archive SET opening = :opening WHERE encounter_id = :id"),
            which | {"opening": to_blob(new)},
        )
        for number, body in _steps(id):
            change = _replayed(body.pop("change"), old, new, part)
            sql.execute(
                sa.text("UPDATE step SET body = :body WHERE encounter_id = :id AND number = :number"),
                which | {"number": number, "body": to_blob(step(body) | {"change": change})},
            )
    _rewrite_column("fight_part", "key", part)


def _replayed(change: _Change, old: Parts, new: Parts, part: Callable[[str, Body], Body]) -> _Change:
    """Moves both the stored and the rewritten parts on by one step, and returns the step between those."""
    rewritten: dict[str, list[Body | None]] = {}
    for key, (was, became) in change.items():
        before = new.pop(key, None)
        whole = old.pop(key, {})
        if became is None:
            rewritten[key] = [before, None]
            continue
        old[key] = {field: value for field, value in whole.items() if field not in (was or {})} | became
        after = new[key] = part(key, _copy(old[key]))
        if before is None:
            rewritten[key] = [None, after]
        elif before != after:
            rewritten[key] = [_differing(before, after), _differing(after, before)]
    return rewritten


def _differing(body: Body, other: Body) -> Body:
    return {field: value for field, value in body.items() if field not in other or other[field] != value}


def _copy(body: Body) -> Body:
    """So that a migration may change what it is given in place."""
    copy: Body = from_text(to_text(body))
    return copy


def _steps(encounter: int) -> Iterator[tuple[int, Body]]:
    query = sa.text(
        "SELECT number, body FROM step WHERE encounter_id = :id AND number > :after"
        f" ORDER BY number LIMIT {_PAGE}"
    )
    number = 0
    while page := op.get_bind().execute(query, {"id": encounter, "after": number}).all():
        for number, blob in page:
            yield number, from_blob(blob)


def _rewrite_column(table: str, label: str, change: Callable[[Any, Any], Any], column: str = "body") -> None:
    sql = op.get_bind()
    for row, name, text in sql.execute(sa.text(f"SELECT rowid, {label}, {column} FROM {table}")).all():
        new = to_text(change(name, from_text(text)))
        if new != text:
            sql.execute(
                sa.text(f"UPDATE {table} SET {column} = :new WHERE rowid = :row"), {"new": new, "row": row}
            )
