"""The journal's part of format 2: its tables, and game nights for steps that carry no time."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

from database.payloads import from_blob

# An encounter, its first step, and the time that stands for all of them.
_Stint = tuple[int, int, float]


def upgrade() -> None:
    op.create_table(
        "page",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("day", sa.String, index=True, unique=True),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "picture",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("digest", sa.String, nullable=False, index=True, unique=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "handout",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("day", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_table(
        "stint",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("encounter_id", sa.Integer, sa.ForeignKey("encounter.id"), nullable=False, index=True),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("day", sa.String, nullable=False),
        sa.Column("guessed", sa.Boolean, nullable=False),
    )
    _guess_nights()


def _guess_nights() -> None:
    sql = op.get_bind()
    for id, first, moment in _stints(sql):
        day = (datetime.fromtimestamp(max(moment, 200_000)) - timedelta(hours=6)).date().isoformat()
        sql.exec_driver_sql(
            "INSERT INTO stint (encounter_id, first, day, guessed) VALUES (?, ?, ?, 1)", (id, first, day)
        )
    sql.exec_driver_sql(
        "INSERT INTO page (title, day, deleted, body) SELECT DISTINCT '', day, 0, '' FROM stint ORDER BY day"
    )


def _stints(sql: sa.Connection) -> list[_Stint]:
    """A fight goes by when it was last played, and the party's steps follow the fight before them."""
    started = sql.exec_driver_sql(
        "SELECT id, status, played_at FROM encounter WHERE id IN (SELECT encounter_id FROM step)"
    ).all()
    fights = {id: played_at for id, status, played_at in started if status != "party"}
    found = [(played_at, 0, id, 1) for id, played_at in fights.items()]
    for id, status, played_at in started:
        if status != "party":
            continue
        stretches = _stretches(sql, id)
        for place, (first, after) in enumerate(stretches, 1):
            if place == len(stretches) and not _ends_on_a_homecoming(sql, id):
                found.append((played_at, 1, id, first))
            elif after in fights:
                found.append((fights[after], 1, id, first))
            else:
                found.append((min(fights.values(), default=played_at), -1, id, first))
    return [(id, first, moment) for moment, _, id, first in sorted(found)]


def _stretches(sql: sa.Connection, party: int) -> list[tuple[int, int | None]]:
    """The first of the GM's own steps after each homecoming, and the fight that the party came from."""
    found: dict[int | None, int] = {}
    after = None
    steps = "SELECT number, body FROM step WHERE encounter_id = ? ORDER BY number"
    for number, blob in sql.exec_driver_sql(steps, (party,)):
        step = from_blob(blob)
        if link := step.get("link"):
            after = link["encounter"]
        elif "automatic" not in step["direction"]:
            found.setdefault(after, number)
    return [(first, after) for after, first in found.items()]


def _ends_on_a_homecoming(sql: sa.Connection, party: int) -> bool:
    """If so, the party's own time is that fight's, and says nothing of the steps before it."""
    steps = "SELECT body FROM step WHERE encounter_id = ? ORDER BY number DESC"
    for blob in sql.exec_driver_sql(steps, (party,)).scalars().all():
        step = from_blob(blob)
        if "automatic" not in step["direction"]:
            return bool(step.get("link"))
    return False
