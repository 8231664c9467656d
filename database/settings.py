"""A campaign's named values."""

from typing import Any

from sqlalchemy import Connection, delete, select

from database.payloads import from_text, to_text
from database.statements import table_of, upsert
from database.tables import Setting

_SETTING = table_of(Setting)


def everything(sql: Connection) -> dict[str, Any]:
    return {key: from_text(body) for key, body in sql.execute(select(_SETTING.c.key, _SETTING.c.body))}


def put(sql: Connection, key: str, value: Any) -> None:
    """None removes the setting."""
    if value is None:
        sql.execute(delete(_SETTING).where(_SETTING.c.key == key))
    else:
        sql.execute(upsert(_SETTING), {"key": key, "body": to_text(value)})
