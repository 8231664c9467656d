"""A campaign's named values."""

from typing import Any

from sqlalchemy import Connection, delete

from database.layout import SETTING
from database.payloads import from_text, to_text
from database.statements import run, upsert


def everything(sql: Connection) -> dict[str, Any]:
    return {key: from_text(body) for key, body in run(sql, "SELECT key, body FROM setting")}


def put(sql: Connection, key: str, value: Any) -> None:
    """None removes the setting."""
    if value is None:
        sql.execute(delete(SETTING).where(SETTING.c.key == key))
    else:
        sql.execute(upsert(SETTING), {"key": key, "body": to_text(value)})
