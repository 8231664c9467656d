"""Small pictures that come back at every step, each painted once."""

from collections.abc import Callable
from math import ceil
from typing import TypeVarTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap

from ui.theme import look

Ts = TypeVarTuple("Ts")
_MOST_PIXELS = 10_000_000  # at 100% text on a plain screen


class _Stamp:
    __slots__ = ("picture", "used")

    def __init__(self, picture: QPixmap) -> None:
        self.picture, self.used = picture, False


class _Kept(dict[object, _Stamp]):
    """The oldest give way, unless they have been used since their turn last came."""

    pixels = 0

    def keep(self, key: object, picture: QPixmap) -> None:
        most = _MOST_PIXELS * picture.devicePixelRatio() * look.scale() / 100
        while self and self.pixels > most:
            oldest = self.pop(its_key := next(iter(self)))
            if oldest.used:
                self[its_key], oldest.used = oldest, False
            else:
                self.pixels -= oldest.picture.width() * oldest.picture.height()
        self[key] = _Stamp(picture)
        self.pixels += picture.width() * picture.height()


_kept = _Kept()


def stamp(
    wide: int, high: int, ratio: float, ground: str, paint: Callable[[QPainter, QRect, *Ts], None], *what: *Ts
) -> QPixmap:
    """What `paint` makes of `what`, which is all that it may depend on besides the look.

    `ground` is a colour role. Without one the picture is see-through, and its text a little less sharp.
    """
    key = (paint, what, wide, high, ratio, ground, look.edition())
    if kept := _kept.get(key):
        kept.used = True
        return kept.picture
    picture = QPixmap(ceil(max(1, wide) * ratio), ceil(max(1, high) * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(look.colour(ground) if ground else Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint(painter, QRect(0, 0, wide, high), *what)
    _kept.keep(key, picture)
    return picture
