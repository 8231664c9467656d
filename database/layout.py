"""The tables as statements name them: keys, columns and defaults.

`tables.py` defines them, and a test holds this to it. Taking them from there would load SQLModel at
every start.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    key: tuple[str, ...]
    columns: tuple[str, ...]  # the key's among them
    defaults: dict[str, object]


TABLES: list[Table] = []


def _table(name: str, key: str, others: str = "", **defaults: object) -> Table:
    TABLES.append(Table(name, tuple(key.split()), (*key.split(), *others.split(), *defaults), defaults))
    return TABLES[-1]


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
