"""A campaign's named values."""

from typing import Any

from database.layout import SETTING
from database.payloads import from_text, to_text
from database.statements import Sql, put_rows, run


def everything(sql: Sql) -> dict[str, Any]:
    return {key: from_text(body) for key, body in run(sql, "SELECT key, body FROM setting")}


def put(sql: Sql, key: str, value: Any) -> None:
    """None removes the setting."""
    if value is None:
        run(sql, "DELETE FROM setting WHERE key = ?", key)
    else:
        put_rows(sql, SETTING, {"key": key, "body": to_text(value)})
