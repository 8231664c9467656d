"""Picks that are made on the map, and so have no field in a form."""

from collections.abc import Iterable
from math import inf

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Reason, Refused, because
from gm_assistant.rules.core.fight import AnyFight, C, Combatant
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Form

_DRAG_IT = "map_play.drag_it"


def picked_point(form: Form, name: str) -> Point | None:
    point = form.picked(name)
    return (point[0], point[1]) if isinstance(point, tuple | list) else None


def is_against_the_rules(reasons: Iterable[Reason]) -> bool:
    """A move that only waits for its drag is not."""
    return any(it.key != _DRAG_IT for it in reasons)


def must_be_dragged(form: Form) -> Refused:
    return form.impossible(because(_DRAG_IT, "MAP-4"))


def dragged_path(form: Form) -> tuple[Point, ...]:
    path = form.picked("path")
    if not (path and isinstance(path, tuple | list)):
        raise must_be_dragged(form)
    return tuple(path)


def sight_word(seen: bool, cover: bool = False) -> str:
    return tr("map_play.in_cover" if cover else "map_play.in_sight" if seen else "map_play.out_of_sight")


def nearest_first(fight: AnyFight, one: Combatant, others: Iterable[C]) -> list[C]:
    """Those who cannot be measured come last, in the order given."""
    others = list(others)
    far = on_map.distances(fight, one, others)
    return sorted(others, key=lambda it: far.get(it.id, inf)) if far else others
