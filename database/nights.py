"""Which steps were played on which game night."""

from typing import NamedTuple

from database import pages
from database.layout import STINT
from database.statements import Sql, add_rows, column, run

# A stint ends where the next one of its encounter begins, or at the cursor.
_IN_FORCE = """
    SELECT s.encounter_id, s.first, min(e.cursor, coalesce(
        (SELECT min(n.first) - 1 FROM stint AS n WHERE n.encounter_id = s.encounter_id AND n.first > s.first),
        e.cursor)), s.guessed
    FROM stint AS s JOIN encounter AS e ON e.id = s.encounter_id
    WHERE s.day = ? AND s.first <= e.cursor AND NOT e.deleted ORDER BY s.id
"""


class Stint(NamedTuple):
    encounter_id: int
    first: int
    last: int
    guessed: bool


def note_step(sql: Sql, encounter_id: int, number: int, day: str) -> None:
    """Writes only for the first step of a stint."""
    last = run(sql, "SELECT encounter_id, day FROM stint ORDER BY id DESC LIMIT 1")
    if last != [(encounter_id, day)]:
        add_rows(sql, STINT, {"encounter_id": encounter_id, "first": number, "day": day})
        pages.night(sql, day)


def forget_after(sql: Sql, encounter_id: int, number: int) -> None:
    run(sql, "DELETE FROM stint WHERE encounter_id = ? AND first > ?", encounter_id, number)


def stints(sql: Sql, day: str) -> list[Stint]:
    """In the order of play, without what is undone or deleted."""
    rows = run(sql, _IN_FORCE, day)
    return [Stint(id, first, last, bool(guessed)) for id, first, last, guessed in rows]


def nights_of(sql: Sql, encounter_id: int) -> list[tuple[int, int]]:
    """The first step of each of its stints, and the page of that night unless it is deleted."""
    query = (
        "SELECT first, page.id FROM stint JOIN page USING (day)"
        " WHERE encounter_id = ? AND NOT deleted ORDER BY first"
    )
    return run(sql, query, encounter_id)


def days_played(sql: Sql) -> set[str]:
    query = (
        "SELECT day FROM stint JOIN encounter AS e ON e.id = encounter_id"
        " WHERE first <= e.cursor AND NOT e.deleted UNION SELECT day FROM handout"
    )
    return set(column(sql, query))
