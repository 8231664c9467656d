"""Picks that are made on the map, and so have no field in a form."""

from collections.abc import Iterable

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.events import Refused, because
from gm_assistant.rules.core.fight import AnyFight, C, Combatant
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.form import Form


def picked_point(form: Form, name: str) -> Point | None:
    point = form.picked(name)
    return (point[0], point[1]) if isinstance(point, tuple | list) else None


def must_be_dragged(form: Form) -> Refused:
    return form.impossible(because("map_play.drag_it", "MAP-4"))


def dragged_path(form: Form) -> tuple[Point, ...]:
    path = form.picked("path")
    if not (path and isinstance(path, tuple | list)):
        raise must_be_dragged(form)
    return tuple(path)


def sight_word(seen: bool, cover: bool = False) -> str:
    return tr("map_play.in_cover" if cover else "map_play.in_sight" if seen else "map_play.out_of_sight")


def nearest_first(fight: AnyFight, one: Combatant, others: Iterable[C]) -> list[C]:
    """Those who cannot be measured come last, in the order given."""
    if on_map.base_of(fight, one) is None:
        return list(others)

    def far(other: Combatant) -> float:
        apart = on_map.distance(fight, one, other)
        return float("inf") if apart is None else apart

    return sorted(others, key=far)
