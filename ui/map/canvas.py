"""The one view of a map, in the GM's window and in the players'. It draws what it is given."""

from collections.abc import Mapping, Sequence
from math import dist

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.rules.core.geometry.plane import Box, Point, box_of
from gm_assistant.services.viewers.map_view import MapView, MarkView
from gm_assistant.text.catalog import tr
from ui.map import ground
from ui.map.pictures import Backdrop, rect_of
from ui.map.sketch import NO_SKETCH, Laid, Sheet, Sketch, forget_pictures
from ui.map.strokes import blank, pen, tag
from ui.map.token_layer import TokenLayer
from ui.map.tokens import Standing, radius_shown
from ui.theme.look import colour, px

_SKETCH_RIM = 6
_PING_MS = 1800
_PING_RADIUS = 60
_PING_WAVES = 3


class Canvas(QWidget):
    """All but the sketch is kept in layers of pixels, so a drag only copies them."""

    resized = Signal()

    def __init__(self, *, for_players: bool) -> None:
        super().__init__()
        self.view: MapView | None = None
        self.backdrop: Backdrop | None = None
        self.marks: Sequence[MarkView] = ()
        self.sketch = NO_SKETCH
        self.players_box: Box | None = None
        self.pinged: Point | None = None
        self.unit = ""
        self.zoom = 1.0  # pixels to one unit
        self.centre: Point = (0, 0)
        self._for_players = for_players
        self._onto = QTransform()  # from the map's units to pixels
        self._sheet = Sheet()
        self.layer = TokenLayer(self.to_pixel, self.zoom)
        self._ground: QPixmap | None = None  # picture, grid, terrain and walls
        self._under: QPixmap | None = None  # that, with the doors, marks and fog
        self._still: QPixmap | None = None  # that, with the tokens
        self._laid: Laid | None = None
        self._ping = QVariantAnimation(self, startValue=0.0, endValue=float(_PING_WAVES), duration=_PING_MS)
        self._ping.valueChanged.connect(self._repaint_ping)
        self._ping.finished.connect(self._end_ping)
        forget_pictures()  # a change of the text's size makes the screens anew
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(tr("map_ui.map"))

    def show_map(self, view: MapView, backdrop: Backdrop | None, marks: Sequence[MarkView] = ()) -> None:
        """`marks` are drawn besides the view's own."""
        old, marks = self.view, (*view.marks, *marks)
        if old is None or backdrop is not self.backdrop or _lasting(old) != _lasting(view):
            self._ground = None
        if old is None or not self._ground or marks != self.marks or _passing(old) != _passing(view):
            self._under = self._still = None
            self.update()
        self.view, self.backdrop, self.marks = view, backdrop, marks

    @property
    def tokens(self) -> dict[str, Standing]:
        return self.layer.tokens

    def show_tokens(self, tokens: Mapping[str, Standing]) -> None:
        if tokens == self.tokens:
            return
        self._still = None
        for rect in self.layer.show(tokens, self.devicePixelRatioF()):
            # On a screen that is scaled by a fraction, paint lands a little outside its rectangle.
            self.update(rect.adjusted(-1, -1, 1, 1))
        if any(it.kind == "spell" for it in self.marks):
            self.update()  # its name may have to make way

    def show_sketch(self, sketch: Sketch) -> None:
        old, self.sketch = self._laid, sketch
        new = self._laid = Laid(sketch, self._sheet) if sketch != NO_SKETCH else None
        if covered := (old.bounds if old else []) + (new.bounds if new else []):
            left, top, right, bottom = box_of(covered, px(_SKETCH_RIM))
            _, _, _, across, down, _ = self._sheet
            if not (0 < left < right < across and 0 < top < bottom < down):  # Qt's integers are short
                left, top, right, bottom = max(left, 0), max(top, 0), min(right, across), min(bottom, down)
            if left < right and top < bottom:
                self.update(int(left), int(top), int(right - left) + 1, int(bottom - top) + 1)

    def show_players_box(self, box: Box | None) -> None:
        if box != self.players_box:
            self.players_box, self._under, self._still = box, None, None
            self.update()

    def show_as(self, *, for_players: bool) -> None:
        if for_players != self._for_players:
            self._for_players = for_players
            self._repaint(tokens=False)

    def ping(self, point: Point) -> None:
        self._end_ping()
        self.pinged = point
        self._ping.stop()
        self._ping.start()

    def look_at(self, centre: Point, zoom: float) -> None:
        zoomed, self.centre, self.zoom = zoom != self.zoom, centre, zoom
        left, top, _, _ = self.shown_box
        self._onto = QTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom)
        self._sheet = Sheet(
            zoom, -left * zoom, -top * zoom, self.width(), self.height(), self.devicePixelRatioF()
        )
        self._repaint(tokens=zoomed)

    def zoom_to_fit(self, box: Box) -> float:
        room = self.size()
        return min(
            max(room.width() - 8, 8) / (box[2] - box[0]), max(room.height() - 8, 8) / (box[3] - box[1])
        )

    @property
    def shown_box(self) -> Box:
        (x, y), size = self.centre, self.size()
        across, down = max(size.width(), 4) / self.zoom / 2, max(size.height(), 4) / self.zoom / 2
        return x - across, y - down, x + across, y + down

    def to_map(self, pixel: QPointF) -> Point:
        zoom, left, top, _, _, _ = self._sheet
        return round((pixel.x() - left) / zoom * 100) / 100, round((pixel.y() - top) / zoom * 100) / 100

    def to_pixel(self, point: Point) -> QPoint:
        return self._onto.map(QPointF(*point)).toPoint()

    def grip(self, token: Standing) -> float:
        """How far from its centre it can be hit, in the map's units."""
        return (radius_shown(token.radius, self.zoom) + 1) / self.zoom

    def token_at(self, point: Point) -> str:
        """One who stands, before one who is down."""
        hit = [
            (it.look.down, far, key)
            for key, it in self.tokens.items()
            if (far := dist(point, it.at)) <= self.grip(it)
        ]
        return min(hit)[2] if hit else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.look_at(self.centre, self.zoom)
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            forget_pictures()
            self._repaint(tokens=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._still is None:
            self._still = self._paint_still()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            if self._laid:
                self._laid.paint(painter)
            if self.pinged:
                radius = px(_PING_RADIUS) * (self._ping.currentValue() % 1)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for ink, wide in (("field", 7), ("accent", 4)):
                    painter.setPen(pen(colour(ink), px(wide)))
                    painter.drawEllipse(QPointF(self.to_pixel(self.pinged)), radius, radius)

    def _repaint(self, *, tokens: bool) -> None:
        self._ground = self._under = self._still = None
        if tokens:
            standing, self.layer = self.tokens, TokenLayer(self.to_pixel, self.zoom)
            self.show_tokens(standing)
        else:
            self.layer.follow_pan()
        self.show_sketch(self.sketch)
        self.update()

    def _paint_ground(self) -> QPixmap:
        fill = QColor(Qt.GlobalColor.black) if self._for_players else colour("field")
        pixmap, onto = blank(self.width(), self.height(), self.devicePixelRatioF(), fill), self._onto
        if self.view:
            with QPainter(pixmap) as painter:
                painter.setTransform(onto)
                ground.paint_ground(painter, self.view, self.backdrop, rect_of(self.shown_box))
                painter.resetTransform()
                if not self._for_players:
                    ground.name_terrain(painter, self.view, onto)
        return pixmap

    def _paint_under(self) -> QPixmap:
        self._ground = self._ground or self._paint_ground()
        pixmap, onto, view = self._ground.copy(), self._onto, self.view
        if view is None:
            return pixmap
        with QPainter(pixmap) as painter:
            if view.known is not None:
                painter.drawImage(0, 0, ground.fog_over(view, onto, self.size(), opaque=self._for_players))
            painter.setTransform(onto)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ground.paint_doors(painter, view.doors)
            ground.paint_marks(painter, self.marks)
            painter.resetTransform()
            self._name_marks(painter, spells=False)
            if self.players_box:
                frame = onto.mapRect(rect_of(self.players_box)).toRect()
                painter.setPen(pen(colour("meter"), px(2)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(frame)
                tag(painter, QPoint(frame.center().x(), frame.top()), tr("map_ui.players_see"), "meter")
            ground.paint_scale(painter, QPoint(px(12), px(14)), self.zoom, self.unit)
        return pixmap

    def _paint_still(self) -> QPixmap:
        self._under = self._under or self._paint_under()
        pixmap = self._under.copy()
        with QPainter(pixmap) as painter:
            self.layer.paint(painter)
            self._name_marks(painter, spells=True)
        return pixmap

    def _name_marks(self, painter: QPainter, *, spells: bool) -> None:
        """A spell's rounds left keep clear of the tokens, and other names go under them."""
        if marks := [it for it in self.marks if (it.kind == "spell") == spells]:
            role = "large" if self._for_players else "small"
            ground.name_marks(painter, marks, self._onto, role, self.layer.covered() if spells else QRegion())

    def _repaint_ping(self) -> None:
        if self.pinged:
            far, at = px(_PING_RADIUS + 8), self.to_pixel(self.pinged)
            self.update(at.x() - far, at.y() - far, 2 * far, 2 * far)

    def _end_ping(self) -> None:
        self._repaint_ping()
        self.pinged = None


def _lasting(view: MapView) -> object:
    return view.width, view.height, view.unit, view.grid, view.terrain, view.walls


def _passing(view: MapView) -> object:
    return view.doors, view.known, view.lit
