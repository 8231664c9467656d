"""Where the tokens' captions go, so that none lies on a token or on another caption."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QRegion

from ui.theme.look import px

_FURTHER = range(6, 37, 6)  # past this, a caption would seem to be a neighbour's


class Captioned(NamedTuple):
    """A token, in pixels."""

    centre: QPoint
    radius: int
    size: QSize | None  # of its caption
    foremost: bool  # it has the turn, or is selected


def place_captions(tokens: Mapping[str, Captioned]) -> dict[str, QRect]:
    """Each from its token's centre. One with no room is left out, unless its token is foremost."""
    waiting = [(key, it, it.size) for key, it in tokens.items() if it.size is not None]
    taken, places = QRegion(), {}
    for it in tokens.values() if waiting else ():
        side = 2 * it.radius
        taken += QRect(it.centre.x() - it.radius, it.centre.y() - it.radius, side, side + px(8))
    for key, it, size in sorted(waiting, key=lambda each: not each[1].foremost):
        spots = _spots(it.radius, size)
        place = next((spot for spot in spots if not taken.intersects(spot.translated(it.centre))), None)
        if place is None and it.foremost:
            further = (spot for step in _FURTHER for spot in _spots(it.radius + px(step), size))
            free = (spot for spot in further if not taken.intersects(spot.translated(it.centre)))
            place = next(free, _around(0, it.radius, size))
        if place is not None:
            places[key] = place
            taken += place.translated(it.centre)
    return places


def _spots(radius: int, size: QSize) -> Iterator[QRect]:
    """Under the life bar, over the turn's pointer, to the right and to the left."""
    down, across = radius + px(10) + size.height() // 2, radius + px(6) + size.width() // 2
    return (_around(x, y, size) for x, y in ((0, down), (0, -down), (across, 0), (-across, 0)))


def _around(x: int, y: int, size: QSize) -> QRect:
    return QRect(QPoint(x - size.width() // 2, y - size.height() // 2), size)
