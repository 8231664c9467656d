"""The state that every system's fight has."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, product
from string import ascii_uppercase
from typing import Any, Generic, NamedTuple, TypeVar

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import UnknownName
from gm_assistant.rules.core.model import State
from gm_assistant.rules.core.sheet import HouseRules, Sheet


@dataclass(frozen=True, kw_only=True)
class Combatant(State):
    # The name that it joined under. Commands use it, and it outlives a change of `name`.
    id: str
    name: str
    number: int  # its key, in the order of joining
    side: str
    life: int
    # A wounded one's life, while a lower maximum hides the wound. 0 if none does.
    life_before_cap: int = 0
    sheet: Sheet
    sheet_id: int | None = None
    own_dice: bool = False
    gm_only: bool = False
    counters: dict[str, int] = field(default_factory=dict)

    @property
    def standing(self) -> bool:
        return self.life > 0


C = TypeVar("C", bound=Combatant)


@dataclass(frozen=True, kw_only=True)
class Fight(State, Generic[C]):
    rules: HouseRules
    who: dict[str, C] = field(default_factory=dict)  # in the order of joining; never changed in place
    round: int = 0
    turn: str = ""
    joined: int = 0
    gone: tuple[str, ...] = ()
    over: bool = False
    winner: str = ""

    def get(self, id: str) -> C:
        try:
            return self.who[id]
        except KeyError:
            raise UnknownName(id) from None

    def present(self, ids: Collection[str]) -> list[C]:
        return [self.who[id] for id in ids if id in self.who]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(one.side for one in self.who.values()))

    def standing_sides(self) -> set[str]:
        return {one.side for one in self.who.values() if one.life}

    def taken_names(self) -> set[str]:
        return {*self.who, *self.gone, *(one.name for one in self.who.values())}


class Entrant(NamedTuple):
    """Someone about to join. `start` holds any combatant fields that do not start fresh."""

    id: str
    sheet: Sheet
    side: str
    sheet_id: int | None = None
    start: dict[str, Any] | None = None


def fresh_names(name: str, how_many: int, taken: Collection[str], *, gm_only: bool = False) -> list[str]:
    """Bandit, or Bandit 1 to 5. Hidden copies get letters, so that players see no gap in the numbers."""
    stem = name[: limits.NAME_LENGTH - 6]
    if how_many == 1 and name not in taken and f"{stem} 1" not in taken:
        return [name]
    marks: Iterator[object] = count(2 if name in taken else 1)
    if gm_only:
        marks = ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))
    free = (numbered for mark in marks if (numbered := f"{stem} {mark}") not in taken)
    return [next(free) for _ in range(how_many)]
