"""The tables as statements name them: keys, columns and defaults.

`tables.py` defines them, and a test holds this to it. Taking them from there would load SQLModel's ORM at
every start, which is a seventh of the wait.
"""

from sqlalchemy import Boolean, Column, MetaData, Table

METADATA = MetaData()


def _table(name: str, key: str, others: str = "", **defaults: object) -> Table:
    table = Table(name, METADATA)
    for column in (*key.split(), *others.split()):
        table.append_column(Column(column, primary_key=column in key.split()))
    for column, default in defaults.items():
        table.append_column(Column(column, Boolean if isinstance(default, bool) else None, default=default))
    return table


SETTING = _table("setting", "key", "body")
SHEET = _table("sheet", "id", "name kind search_key body", deleted=False)
PORTRAIT = _table("portrait", "sheet_id", "image")
BOOK = _table("book_entry", "shelf name", "body")
ENCOUNTER = _table(
    "encounter", "id", "name status", deleted=False, cursor=0, played_at=0, notes="", lineup="[]"
)
ARCHIVE = _table("archive", "encounter_id", "opening", search_key="")
PART = _table("fight_part", "encounter_id key", "body")
STEP = _table("step", "encounter_id number", "body")
PAGE = _table("page", "id", "title day body", deleted=False)
PICTURE = _table("picture", "id", "digest image")
HANDOUT = _table("handout", "id", "day title body")
STINT = _table("stint", "id", "encounter_id first day", guessed=False)
REWARD = _table("reward", "encounter_id", "body")
SHEET_CHANGE = _table("sheet_change", "id", "sheet_id at body")
MAP = _table("map", "id", "name body", deleted=False)
MAP_PICTURE = _table("map_picture", "digest number", "piece")
ENCOUNTER_MAP = _table("encounter_map", "encounter_id", "body")
REVISION = _table("revision", "token")
