"""What the GM has set aside for those who win an encounter."""

from sqlalchemy import Connection, select

from database.payloads import from_text, to_text
from database.statements import table_of, upsert
from database.tables import RewardRow

_REWARD = table_of(RewardRow)


def get(sql: Connection, encounter_id: int) -> object:
    return from_text(sql.scalar(select(_REWARD.c.body).where(_REWARD.c.encounter_id == encounter_id)) or "{}")


def put(sql: Connection, encounter_id: int, body: object) -> None:
    sql.execute(upsert(_REWARD), {"encounter_id": encounter_id, "body": to_text(body)})
