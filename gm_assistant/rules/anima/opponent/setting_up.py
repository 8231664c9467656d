"""A table and a deployment, for a game that lacks them."""

from collections.abc import Iterator
from math import dist
from random import Random

from gm_assistant.rules.anima import deployment
from gm_assistant.rules.anima.state import AnimaCombatant, AnimaFight
from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.rules.core.geometry.plane import Box, Point

_APART = 1.0  # between the bases of a line
_MOST_ACROSS = 80  # places tried along one side of a zone


def on_a_table(fight: AnimaFight, random: Random) -> AnimaFight:
    """Those who have a place keep it. Raises `Refused` if there is no room for another."""
    if fight.map is None:
        table = BattleMap(width=fight.rules.map.table_width, height=fight.rules.map.table_height)
        apart = {id: one.but(at=None, contacts=(), zone=()) for id, one in fight.who.items()}
        fight = fight.but(map=table, who=apart)
    waiting = [one for one in fight.standing() if one.at is None]
    random.shuffle(waiting)
    for one in waiting:
        free = (at for at in _places(fight, one, random) if on_map.footing(fight, one, at).is_free)
        if (at := next(free, None)) is None:
            raise Refused([meaningless("anima_tactics.no_room", "MAP-8", actor=one)])
        fight = fight.but(who=fight.who | {one.id: one.but(at=at)})
    return fight


def _places(fight: AnimaFight, one: AnimaCombatant, random: Random) -> Iterator[Point]:
    """In its side's zone, the nearest to the middle of the map first."""
    assert fight.map
    zone: Box | None = deployment.zones(fight).get(one.side)
    if zone is None:
        return
    radius, middle = on_map.radius(fight, one), (fight.map.width / 2, fight.map.height / 2)
    # Each side's line stands a little to one hand, or every game would open alike.
    aim = (middle[0] + random.uniform(-3, 3), middle[1] + random.uniform(-3, 3))
    xs, ys = (_spread(zone[axis] + radius, zone[axis + 2] - radius, 2 * radius + _APART) for axis in (0, 1))
    yield from sorted(((x, y) for x in xs for y in ys), key=lambda at: dist(at, aim))


def _spread(first: float, last: float, step: float) -> list[float]:
    """With both ends, so that opposite zones mirror each other."""
    gaps = min(int((last - first) / step), _MOST_ACROSS)
    return (
        [first + (last - first) * it / gaps for it in range(gaps + 1)] if gaps > 0 else [(first + last) / 2]
    )
