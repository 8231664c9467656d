"""Measuring between the combatants of a fight (MAP-1, MAP-2, MAP-5, MAP-7).

Each answer is None where there is no map, or someone is not on it: there the GM states the facts.
The geometry is imported on first use, which keeps it out of the start of a campaign that has no map.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil, dist
from typing import TYPE_CHECKING, NamedTuple

from gm_assistant.rules.core.events import Reason, Word, because
from gm_assistant.rules.core.fight import AnyFight, Combatant
from gm_assistant.rules.core.geometry.layout import MapRules
from gm_assistant.rules.core.geometry.plane import TINY, Base, Point, between, gap, towards

if TYPE_CHECKING:
    from gm_assistant.rules.core.geometry.areas import Spread
    from gm_assistant.rules.core.geometry.ground import Ground
    from gm_assistant.rules.core.geometry.paths import Crowd, Footing, Route
    from gm_assistant.rules.core.geometry.sight import Sight

Blocks = Callable[[Combatant], bool]


def rules_of(fight: AnyFight) -> MapRules:
    rules = getattr(fight.rules, "map", None)
    return rules if isinstance(rules, MapRules) else MapRules()


def ground(fight: AnyFight) -> "Ground":
    from gm_assistant.rules.core.geometry.ground import ground_of

    assert fight.map, "only for a fight with a map"
    return ground_of(fight.map, fight.open_doors)


def radius(fight: AnyFight, one: Combatant) -> float:
    return rules_of(fight).radius(one.sheet.base)


def base_of(fight: AnyFight, one: Combatant) -> Base | None:
    """One who has fled or surrendered keeps a place to come back to, but is not on the map."""
    return Base(one.at, radius(fight, one)) if fight.map and one.at and not one.away else None


def bases(fight: AnyFight, *but: str, only: Blocks | None = None) -> dict[str, Base]:
    if fight.map is None:
        return {}
    placed, who = _measured(fight).bases, fight.who
    return {id: base for id, base in placed.items() if id not in but and (only is None or only(who[id]))}


class _Measured(NamedTuple):
    fight: AnyFight
    bases: dict[str, Base]
    standing: "Crowd"


# A drag or a form asks about one fight many times. It is known by identity, since it cannot be hashed.
_last: _Measured | None = None


def _measured(fight: AnyFight) -> _Measured:
    global _last
    found = _last
    if found is None or found.fight is not fight:
        from gm_assistant.rules.core.geometry.ground import ground_of
        from gm_assistant.rules.core.geometry.paths import Crowd

        assert fight.map, "only for a fight with a map"
        placed = {id: base for id, one in fight.who.items() if (base := base_of(fight, one))}
        standing = {id: base for id, base in placed.items() if fight.who[id].standing}
        crowd = Crowd(ground_of(fight.map, fight.open_doors), standing, rules_of(fight).touch_margin)
        found = _last = _Measured(fight, placed, crowd)
    return found


def standing_at(fight: AnyFight, point: Point) -> Combatant | None:
    """The one on whose base the point lies."""
    id = _measured(fight).standing.at(point)
    return fight.who[id] if id else None


def distance(fight: AnyFight, one: Combatant, other: Combatant) -> float | None:
    """From edge to edge."""
    first, second = base_of(fight, one), base_of(fight, other)
    return _apart(first, second) if first and second else None


def distances(fight: AnyFight, one: Combatant, others: Iterable[Combatant]) -> dict[str, float]:
    """To those of them who can be measured."""
    if (own := base_of(fight, one)) is None:
        return {}
    placed = _measured(fight).bases
    return {it.id: _apart(own, placed[it.id]) for it in others if it.id in placed}


def _apart(one: Base, other: Base) -> float:
    return max(0.0, round(gap(one, other), 6))


def touching(fight: AnyFight, one: Combatant, other: Combatant) -> bool | None:
    """A wall has no thickness, so two bases may meet at it without touching."""
    apart = distance(fight, one, other)
    if apart is None or not (one.at and other.at):
        return None
    return apart <= rules_of(fight).touch_margin + TINY and not wall_between(fight, one.at, other.at)


def wall_between(fight: AnyFight, one: Point, other: Point) -> bool:
    """Or a closed door, or a window."""
    from gm_assistant.rules.core.geometry.sight import sees_point

    return not sees_point(ground(fight), one, other, ("wall", "door", "window"))


def sight(fight: AnyFight, one: Combatant, other: Combatant, blocks: Blocks | None) -> "Sight | None":
    """`blocks` says which third characters stand in the way; with None, none do."""
    first, second = base_of(fight, one), base_of(fight, other)
    if not (first and second):
        return None
    from gm_assistant.rules.core.geometry.sight import sight

    thirds = bases(fight, one.id, other.id, only=blocks).values() if blocks else ()
    return sight(ground(fight), first, second, thirds, rules_of(fight).sight_margin)


def route(fight: AnyFight, one: Combatant, path: Sequence[Point]) -> "Route | None":
    """Its `bases` are all who stand in the way; the system says which of them block."""
    base = base_of(fight, one)
    return base and _measured(fight).standing.route(one.id, base, path)


def footing(fight: AnyFight, one: Combatant, at: Point) -> "Footing":
    return _measured(fight).standing.footing(one.id, Base(at, radius(fight, one)))


def pushed(fight: AnyFight, one: Combatant, goal: Point) -> "tuple[Point, Route | None]":
    """Where a base that slides straight at a point stops, and the route that met something, if one did."""

    def blocked(at: Point) -> "Route | None":
        passed = route(fight, one, [at])
        return passed if passed and (passed.barriers or passed.bases or passed.end.off_map) else None

    start, met = one.at or goal, blocked(goal)
    if met is None:
        return goal, None
    free, stuck = 0.0, 1.0
    for _ in range(20):
        share = (free + stuck) / 2
        if found := blocked(between(start, goal, share)):
            stuck, met = share, found
        else:
            free = share
    # It has gone the margin into what it met, and comes back to touch it.
    return towards(start, goal, max(0.0, free * dist(start, goal) - rules_of(fight).touch_margin)), met


def circle(fight: AnyFight, centre: Point, reach: float) -> "Spread":
    from gm_assistant.rules.core.geometry.areas import circle

    return circle(ground(fight), centre, reach)


def around(fight: AnyFight, one: Combatant, reach: float) -> "Spread | None":
    """An area measured from the edge of a base."""
    base = base_of(fight, one)
    return circle(fight, base.centre, base.radius + reach) if base else None


def held_by(fight: AnyFight, spread: "Spread", *but: str) -> list[str]:
    """In the order of joining, those who are down included."""
    return [id for id, base in bases(fight, *but).items() if spread.holds(base)]


def within(fight: AnyFight, one: Combatant, reach: float) -> list[str] | None:
    """The others in an aura or area round this one."""
    spread = around(fight, one, reach)
    return None if spread is None else held_by(fight, spread, one.id)


def check_footing(fight: AnyFight, one: Combatant, end: "Footing") -> Iterator[Reason]:
    if end.off_map:
        yield because("map.ends_off_map", "MAP-2", actor=one)
    for kind in sorted(end.barriers):
        yield because("map.ends_on", "MAP-2", actor=one, what=Word(f"map.on_{kind}"))
    for other in fight.present(end.bases):
        yield because("map.ends_on_base", "MAP-2", actor=one, other=other)


def check_walls(passed: "Route", rule: str) -> Iterator[Reason]:
    """`rule` is the system's own, by which a wall stops a move."""
    if "wall" in passed.barriers:
        yield because("map.wall_in_the_way", rule)
    if "door" in passed.barriers:
        yield because("map.door_in_the_way", "MAP-9")
    if "window" in passed.barriers:
        yield because("map.window_in_the_way", "MAP-9")


def figure(length: float) -> str:
    """Rounded up, so that what is past a reach never reads as equal to it."""
    return f"{ceil(length * 100 - 1e-3) / 100:g}"


def with_unit(fight: AnyFight, length: float) -> str:
    return f"{figure(length)} {fight.map.unit if fight.map else ''}".strip()


def with_places(fight: AnyFight, state: dict[str, object]) -> dict[str, object]:
    """A system's snapshot with what the map adds. One who is not on it is at `[]`."""
    who = state["who"]
    if fight.map is None or not isinstance(who, dict):
        return state
    placed = {id: who[id] | {"at": [round(it, 2) for it in one.at or ()]} for id, one in fight.who.items()}
    return state | {"who": placed, "open_doors": list(fight.open_doors)}
