"""Events as they are stored: plain JSON, in no language."""

from typing import Any, TypedDict

from gm_assistant.rules.core.dice import Total
from gm_assistant.rules.core.events import Clock, Event, Reason, Word
from gm_assistant.rules.core.fight import Combatant


class Record(TypedDict):
    key: str
    rule: str
    values: dict[str, Any]


def plain(value: Any) -> Any:
    if isinstance(value, Combatant):
        secret = {"gm_only": True} if value.gm_only else {}
        return {"who": value.id, "name": value.name, "side": value.side, **secret}
    if isinstance(value, Total):
        return {"total": value.value, "terms": [list(term) for term in value.terms]}
    if isinstance(value, Word | Reason):
        return {"word": value.key, "values": plain_values(value.values or {})}
    if isinstance(value, Clock):
        return {"seconds": value.seconds}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def plain_values(values: dict[str, Any]) -> dict[str, Any]:
    return {name: plain(value) for name, value in values.items()}


def record_of(event: Event) -> Record:
    return {"key": event.key, "rule": event.rule, "values": plain_values(event.values)}
