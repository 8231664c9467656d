"""Making the players' map large enough to read from across the room."""

from collections.abc import Mapping
from math import ceil, dist, floor, inf

from gm_assistant.rules.core.geometry.plane import Box, box_of
from gm_assistant.services.viewers.map_view import MapView
from ui.map.tokens import Standing

_STEPS = 8  # along the map's longer side
_LEAST_STEPS = 3
_MOST_OVERLAP = 0.6  # of the way to a neighbour's centre


def worth_showing(view: MapView) -> Box:
    """All that the players know. It grows in large steps, so that the view seldom moves."""
    if not view.known:
        return 0, 0, view.width, view.height
    corners = [point for it in view.known for point in (it[:2], it[2:])]
    left, top, right, bottom = box_of([*corners, *(it.at for it in view.tokens)])
    step = max(view.width, view.height) / _STEPS
    (left, right), (top, bottom) = _span(left, right, step, view.width), _span(top, bottom, step, view.height)
    return left, top, right, bottom


def _span(low: float, high: float, step: float, whole: float) -> tuple[float, float]:
    low, high = floor(low / step - 0.1) * step, ceil(high / step + 0.1) * step
    length = min(max(min(high, whole) - max(low, 0), _LEAST_STEPS * step), whole)
    start = max(0, min((max(low, 0) + min(high, whole) - length) / 2, whole - length))
    return start, start + length


def enlarged(tokens: Mapping[str, Standing], radius: float) -> dict[str, Standing]:
    """Each drawn with that radius at least, or as near to it as leaves its neighbours readable."""
    shown = dict(tokens)
    for key, token in tokens.items():
        if token.radius < radius:
            others = (it.at for other, it in tokens.items() if other != key and not it.look.down)
            room = min((dist(token.at, at) for at in others), default=inf) * _MOST_OVERLAP
            shown[key] = token._replace(radius=max(token.radius, min(radius, room)))
    return shown
