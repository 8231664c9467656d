"""The tokens and their captions on a canvas, in pixels."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QPainter, QPixmap, QRegion

from gm_assistant.rules.core.geometry.plane import Point
from ui.map.captions import Captioned, place_captions
from ui.map.tokens import Pictures, Standing, radius_shown, token_pictures


class _Placed(NamedTuple):
    pictures: Pictures
    centre: QPoint
    trimmings: QRect
    face: QRect
    captioned: Captioned


def _around(centre: QPoint, picture: QPixmap) -> QRect:
    size = picture.deviceIndependentSize().toSize()
    return QRect(centre - QPoint(size.width() // 2, size.height() // 2), size)


class TokenLayer:
    """Good for one zoom and one look. A step changes few tokens, so the others keep their pictures."""

    def __init__(self, to_pixel: Callable[[Point], QPoint], zoom: float) -> None:
        self.tokens: dict[str, Standing] = {}
        self._to_pixel, self._zoom = to_pixel, zoom
        self._placed: dict[str, _Placed] = {}
        self._captions: dict[str, QRect] = {}  # each from its token's centre

    def show(self, tokens: Mapping[str, Standing], ratio: float) -> list[QRect]:
        """Returns what has to be painted anew."""
        covered, changed = self.caption_places(), list[QRect]()
        before, self.tokens = self.tokens, dict(tokens)
        for key in before.keys() | tokens.keys():
            old, token = before.get(key), tokens.get(key)
            if token == old:
                continue
            if was := self._placed.pop(key, None):
                changed.append(was.trimmings)
            if token is None:
                continue
            if old and was and (old.radius, old.look) == (token.radius, token.look):
                pictures = was.pictures
            else:
                pictures = token_pictures(token.look, radius_shown(token.radius, self._zoom), ratio)
            self._placed[key] = self._place(token, pictures)
            changed.append(self._placed[key].trimmings)
        self._captions = place_captions({key: self._placed[key].captioned for key in tokens})
        places = self.caption_places()
        for key in covered.keys() | places.keys():
            if covered.get(key) != places.get(key) or before.get(key) != tokens.get(key):
                changed.append(covered.get(key, QRect()) | places.get(key, QRect()))
        return changed

    def follow_pan(self) -> None:
        self._placed = {key: self._place(self.tokens[key], it.pictures) for key, it in self._placed.items()}

    def caption_places(self) -> dict[str, QRect]:
        return {key: it.translated(self._placed[key].centre) for key, it in self._captions.items()}

    def covered(self) -> QRegion:
        region = QRegion()
        for rect in (*(it.trimmings for it in self._placed.values()), *self.caption_places().values()):
            region += rect
        return region

    def paint(self, painter: QPainter) -> None:
        """Those who are down go under the rest, and no trimmings cover a face."""
        parts = []
        for key, token in self.tokens.items():
            it, stands = self._placed[key], not token.look.down
            parts.append(((stands, 0, it.captioned.foremost), it.trimmings, it.pictures.trimmings))
            parts.append(((stands, 1, it.captioned.foremost), it.face, it.pictures.face))
        for _, place, picture in sorted(parts, key=itemgetter(0)):
            painter.drawPixmap(place.topLeft(), picture)
        for key, place in self.caption_places().items():
            if caption := self._placed[key].pictures.caption:
                painter.drawPixmap(place.topLeft(), caption)

    def _place(self, token: Standing, pictures: Pictures) -> _Placed:
        (trimmings, face, caption), centre = pictures, self._to_pixel(token.at)
        captioned = Captioned(
            (QPointF(*token.at) * self._zoom).toPoint(),  # the same at any pan, so that no caption jumps
            radius_shown(token.radius, self._zoom),
            caption.deviceIndependentSize().toSize() if caption else None,
            token.look.turn or token.look.selected,
        )
        return _Placed(pictures, centre, _around(centre, trimmings), _around(centre, face), captioned)
