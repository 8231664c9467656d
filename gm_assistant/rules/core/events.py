"""What happened, and why a step cannot be taken. Both are data; `gm_assistant.text` words them.

A value is a number, the user's text, a `Combatant`, a `Total`, a `Word`, a `Clock`, or a list of them.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Word(NamedTuple):
    """A value that is itself a phrase, and so is translated."""

    key: str
    values: dict[str, Any] | None = None


class Clock(NamedTuple):
    seconds: int


class Event(NamedTuple):
    key: str
    rule: str
    values: dict[str, Any]


class Reason(NamedTuple):
    key: str
    rule: str
    values: dict[str, Any]
    forcible: bool = True


def because(key: str, rule: str, /, **values: object) -> Reason:
    """A broken rule, which the GM may overrule."""
    return Reason(key, rule, values)


def meaningless(key: str, rule: str = "GM-1", /, **values: object) -> Reason:
    """A fault that no force gets past."""
    return Reason(key, rule, values, forcible=False)


class Refused(Exception):
    def __init__(self, reasons: Iterable[Reason]) -> None:
        self.reasons = tuple(reasons)
        super().__init__(", ".join(f"{reason.rule} {reason.key}" for reason in self.reasons))

    @property
    def forcible(self) -> bool:
        return all(reason.forcible for reason in self.reasons)


class UnknownName(Refused):
    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__([meaningless("refusal.unknown_name", name=name)])
