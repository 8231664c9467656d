"""Events as they are stored: plain JSON, in no language."""

from typing import Any, TypedDict

from gm_assistant.rules.core.dice import Term, Total, Worked
from gm_assistant.rules.core.events import Clock, Event, Reason, Word
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.terms import UnderTotal


class Record(TypedDict):
    key: str
    rule: str
    values: dict[str, Any]


def plain_term(term: Term) -> list[Any]:
    """Label, value and name; and for one that was worked out, the terms of each operand."""
    if isinstance(term, Worked):
        return [*term, [list(map(plain_term, operand)) for operand in term.operands]]
    return list(term)


def term_of(stored: list[Any]) -> Term:
    if len(stored) == 3:
        return Term(*stored)
    return Worked.of(stored[0], stored[1], tuple(tuple(map(term_of, operand)) for operand in stored[3]))


def plain(value: Any) -> Any:
    if isinstance(value, Combatant):
        secret = {"gm_only": True} if value.gm_only else {}
        return {"who": value.id, "name": value.name, "side": value.side, **secret}
    if isinstance(value, Total):
        under = {"rolled": value.rolled} if isinstance(value, UnderTotal) else {}
        return {"total": value.value, "terms": list(map(plain_term, value.terms)), **under}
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
