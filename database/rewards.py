"""What the GM has set aside for those who win an encounter."""

from sqlalchemy import Connection, select

from database.layout import REWARD
from database.payloads import from_text, to_text
from database.statements import upsert


def get(sql: Connection, encounter_id: int) -> object:
    return from_text(sql.scalar(select(REWARD.c.body).where(REWARD.c.encounter_id == encounter_id)) or "{}")


def put(sql: Connection, encounter_id: int, body: object) -> None:
    sql.execute(upsert(REWARD), {"encounter_id": encounter_id, "body": to_text(body)})
