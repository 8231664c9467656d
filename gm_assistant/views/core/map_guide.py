"""What a system tells the map's screen: what a drag would do, and what lies on the ground."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, Literal, NamedTuple

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Reason
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.geometry.plane import Point, Polygon, Segment
from gm_assistant.rules.core.map_commands import Place
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.step import F
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.doorways import clear_of_bases


class Drag(NamedTuple):
    """What dropping a token here would do. Working it out rolls nothing and stores nothing."""

    command: Command
    points: tuple[Point, ...]  # the last is where the base ends
    title: str
    detail: str = ""
    reasons: tuple[Reason, ...] = ()
    difficult: tuple[Segment, ...] = ()
    # The action whose form makes the same command from these picks.
    actor: str = ""
    action: str = ""
    picks: Mapping[str, object] = MappingProxyType({})
    asks: bool = False  # the form has more to ask, such as the target's answer
    aims_at: str = ""  # the enemy that it was dropped on, who is then the target of the next form


class Glance(NamedTuple):
    """What the map shows of a drag."""

    points: tuple[Point, ...]
    title: str
    detail: str
    refusal: str
    difficult: tuple[Segment, ...] = ()


Lead = Callable[[Point], Glance]  # of a path that ends there


class Mark(NamedTuple):
    """An outline on the ground."""

    kind: Literal["spell", "area", "zone", "reach", "control"]
    outline: Polygon
    label: str = ""
    owner: str = ""  # a combatant's id; for a zone, the side
    rounds_left: int | None = None


class MapGuide(ABC, Generic[F]):
    """Every method is for a fight that has a map."""

    charges = False  # a drop on an enemy is an action against it

    def __init__(self, ruleset: Ruleset[F]) -> None:
        self.ruleset = ruleset

    def drag(
        self, fight: F, id: str, path: Sequence[Point], along: Sequence[str] = (), *, free: bool = False
    ) -> Drag:
        """`path` leaves out its start. Those `along` keep their places beside it. `free` only places."""
        one = fight.get(id)
        others = [it for it in fight.present(along) if it.id != id and it.at]
        if free or not one.standing or not (drag := self.moving(fight, id, path, [it.id for it in others])):
            at = path[-1] if free or others else clear_of_bases(fight, one, path[-1])
            return self._placing(fight, one, at, others)
        return drag._replace(actor=id, reasons=tuple(self.ruleset.check(fight, drag.command)))

    def lead(
        self, fight: F, id: str, waypoints: Sequence[Point], along: Sequence[str] = (), *, free: bool = False
    ) -> Lead:
        """For a token in the GM's hand, which is asked about at every move of the mouse."""

        def glance(end: Point) -> Glance:
            drag = self.drag(fight, id, [*waypoints, end], along, free=free)
            chances = drag.asks and self.chances(fight, drag)
            detail = f"{drag.detail}\n{chances}" if chances else drag.detail
            return Glance(drag.points, drag.title, detail, reasons_text(drag.reasons[:2]), drag.difficult)

        return glance

    def _placing(self, fight: F, one: Combatant, at: Point, others: Sequence[Combatant]) -> Drag:
        x, y = (at[0] - one.at[0], at[1] - one.at[1]) if one.at else (0, 0)
        places = {it.id: (it.at[0] + x, it.at[1] + y) for it in others if it.at}
        command = Place(actor=one.id, at=at, others=places)
        reasons = tuple(self.ruleset.check(fight, command))
        return Drag(command, (one.at, at) if one.at else (at,), tr("map_play.place"), reasons=reasons)

    @abstractmethod
    def moving(self, fight: F, id: str, path: Sequence[Point], along: Sequence[str]) -> Drag | None:
        """The system's own move, or None where a drag only places."""

    def chances(self, fight: F, drag: Drag) -> str:
        """For the GM alone, since they tell of the target's sheet."""
        return ""

    def marks(self, fight: F) -> list[Mark]:
        """What the whole table should see lying there."""
        return []

    def aimed(self, fight: F, command: Command | None) -> list[Mark]:
        """The areas of a step in hand."""
        return []

    def reaches(self, fight: F, id: str) -> list[Mark]:
        """How far one can go, shoot or watch."""
        return []

    def is_in_stealth(self, fight: F, id: str) -> bool:
        return False

    def note(self, fight: F, id: str) -> str:
        """A few words beside a token."""
        return ""

    def ring(self, fight: F, id: str, reach: float, label: str) -> list[Mark]:
        spread = on_map.around(fight, fight.who[id], reach) if reach else None
        return [Mark("reach", spread.outline, label, id)] if spread else []
