"""The state that every system's fight has."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Annotated, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import UnknownName
from gm_assistant.rules.core.fog import NO_FOG, Fog
from gm_assistant.rules.core.geometry.layout import BattleMap, Spot
from gm_assistant.rules.core.model import State
from gm_assistant.rules.core.sheet import HouseRules, Sheet

# Stored apart from the rest of a fight, whose schema need not spend start-up time on it.
OWN_PART = GetPydanticSchema(lambda *_: core_schema.any_schema())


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
    away: Literal["", "fled", "surrendered"] = ""  # still on the list, but out of the fight (GM-9)
    wave: int = 0  # for one who came in a wave, their group's place in the line-up, from 1
    counters: dict[str, int] = field(default_factory=dict)
    at: Spot | None = None  # the centre of its base on the map

    @property
    def standing(self) -> bool:
        """Still in the fight: neither down nor away."""
        return self.life > 0 and not self.away

    def refitted_from(self, before: Self) -> Self:
        """For a system to follow an edit of the sheet in its own fields. `before` has the old sheet."""
        return self

    def gain_from(self, healing: int) -> int:
        """The life that so much healing would really give (GM-2)."""
        return max(0, min(healing, self.sheet.life - self.life))


C = TypeVar("C", bound=Combatant)
# Covariant, since `who` is never changed in place.
C_co = TypeVar("C_co", bound=Combatant, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Fight(State, Generic[C_co]):
    # With no player character in it, each side is a player's, and none is a foe.
    between_equals: ClassVar[bool] = False
    rules: HouseRules
    # In the order of joining, and never changed in place.
    who: Annotated[dict[str, C_co], OWN_PART] = field(default_factory=dict)
    round: int = 0
    turn: str = ""
    joined: int = 0
    gone: tuple[str, ...] = ()
    over: bool = False
    winner: str = ""
    map: Annotated[BattleMap | None, OWN_PART] = None
    open_doors: tuple[int, ...] = ()  # by their numbers on the map
    fog: Annotated[Fog, OWN_PART] = NO_FOG
    waves_wait_for: int = 0  # the round until which the GM has put them off

    def get(self, id: str) -> C_co:
        try:
            return self.who[id]
        except KeyError:
            raise UnknownName(id) from None

    def present(self, ids: Collection[str]) -> list[C_co]:
        return [self.who[id] for id in ids if id in self.who]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(one.side for one in self.who.values()))

    def standing_sides(self) -> set[str]:
        return {one.side for one in self.who.values() if one.standing}

    def taken_names(self) -> set[str]:
        return {*self.who, *self.gone, *(one.name for one in self.who.values())}


# A fight of whichever system.
AnyFight = Fight[Combatant]


class Entrant(NamedTuple):
    """Someone about to join. `start` holds any combatant fields that do not start fresh."""

    id: str
    sheet: Sheet
    side: str
    sheet_id: int | None = None
    start: dict[str, object] | None = None


def fresh_names(name: str, how_many: int, taken: Collection[str], *, gm_only: bool = False) -> list[str]:
    """Bandit, or Bandit 1 to 5. Hidden copies get letters, so that players see no gap in the numbers."""
    stem = name[: limits.NAME_LENGTH - 6]
    if how_many == 1 and name not in taken and f"{stem} 1" not in taken:
        return [name]
    marks = _letters() if gm_only else count(2 if name in taken else 1)
    numbered = (f"{stem} {mark}" for mark in marks)
    free = (candidate for candidate in numbered if candidate not in taken)
    return list(islice(free, max(0, how_many)))


def _letters() -> Iterator[str]:
    """A to Z, then AA, AB and so on."""
    for size in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=size))
