"""What the GM has set aside for those who win an encounter."""

from database.layout import REWARD
from database.payloads import from_text, to_text
from database.statements import Sql, put_rows, value


def get(sql: Sql, encounter_id: int) -> object:
    return from_text(value(sql, "SELECT body FROM reward WHERE encounter_id = ?", encounter_id) or "{}")


def put(sql: Sql, encounter_id: int, body: object) -> None:
    put_rows(sql, REWARD, {"encounter_id": encounter_id, "body": to_text(body)})
