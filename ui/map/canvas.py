"""The one view of a map, in the GM's window and in the players'. It draws what it is given."""

from collections.abc import Mapping, Sequence
from math import dist

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsPixmapItem, QGraphicsScene, QGraphicsView

from gm_assistant.rules.core.geometry.plane import Box, Point
from gm_assistant.services.viewers.map_view import MapView, MarkView
from gm_assistant.text.catalog import tr
from ui.map import ground
from ui.map.pictures import Backdrop, rect_of
from ui.map.sketch import Laid, Sketch
from ui.map.strokes import pen, tag
from ui.map.tokens import Standing, radius_shown, token_picture
from ui.theme.look import colour, px

_PING_MS = 1800
_PING_RADIUS = 60
_PING_WAVES = 3


class Canvas(QGraphicsView):
    """Tokens are the scene's items. The rest is painted once, so a drag only copies its pixels."""

    resized = Signal()

    def __init__(self, *, for_players: bool) -> None:
        super().__init__()
        self.view: MapView | None = None
        self.backdrop: Backdrop | None = None
        self.tokens: dict[str, Standing] = {}
        self.marks: Sequence[MarkView] = ()
        self.sketch = Sketch()
        self.players_box: Box | None = None
        self.pinged: Point | None = None
        self.unit = ""
        self.zoom = 1.0  # pixels to one unit
        self.centre: Point = (0, 0)
        self._for_players = for_players
        self._items: dict[str, QGraphicsPixmapItem] = {}
        self._ground: QPixmap | None = None  # picture, grid, terrain and walls
        self._under: QPixmap | None = None  # that, with the doors, marks and fog
        self._laid: Laid | None = None
        self._ping = QVariantAnimation(self, startValue=0.0, endValue=float(_PING_WAVES), duration=_PING_MS)
        self._ping.valueChanged.connect(self._repaint_ping)
        self._ping.finished.connect(self._end_ping)
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setInteractive(False)
        self.setAcceptDrops(False)  # a dropped file is the window's
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(tr("map_ui.map"))

    def show_map(self, view: MapView, backdrop: Backdrop | None, marks: Sequence[MarkView] = ()) -> None:
        """`marks` are drawn besides the view's own."""
        old, marks = self.view, (*view.marks, *marks)
        if old is None or backdrop is not self.backdrop or _lasting(old) != _lasting(view):
            self._ground = None
        if old is None or not self._ground or marks != self.marks or _passing(old) != _passing(view):
            self._under = None
            self.viewport().update()
        self.view, self.backdrop, self.marks = view, backdrop, marks

    def show_tokens(self, tokens: Mapping[str, Standing]) -> None:
        before, self.tokens = self.tokens, dict(tokens)
        for key in self._items.keys() - tokens.keys():
            self.scene().removeItem(self._items.pop(key))
        for key, token in tokens.items():
            old = before.get(key)
            if token == old:
                continue
            if key not in self._items:
                self._items[key] = self.scene().addPixmap(QPixmap())
                self._items[key].setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
                self._items[key].setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
            item, look = self._items[key], token.look
            item.setPos(*token.at)
            if old is None or (old.radius, old.look) != (token.radius, look):
                picture = token_picture(look, radius_shown(token.radius, self.zoom), self.devicePixelRatioF())
                size = picture.deviceIndependentSize()
                item.setPixmap(picture)
                item.setOffset(-size.width() / 2, -size.height() / 2)
                item.setZValue(0 if look.down else 1 + (look.turn or look.selected))

    def show_sketch(self, sketch: Sketch) -> None:
        old, self.sketch = self._laid, sketch
        viewport = self.viewport()
        self._laid = Laid(sketch, self.viewportTransform(), viewport.rect()) if sketch != Sketch() else None
        for laid in (old, self._laid):
            for rect in laid.bounds if laid else ():
                viewport.update(rect)

    def show_players_box(self, box: Box | None) -> None:
        if box != self.players_box:
            self.players_box, self._under = box, None
            self.viewport().update()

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
        """The scene's rectangle is just what is shown, so Qt has nothing to scroll."""
        zoomed, self.centre, self.zoom = zoom != self.zoom, centre, zoom
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(rect_of(self.shown_box).adjusted(1 / zoom, 1 / zoom, -1 / zoom, -1 / zoom))
        self._repaint(tokens=zoomed)

    def zoom_to_fit(self, box: Box) -> float:
        room = self.viewport().size()
        return min(
            max(room.width() - 8, 8) / (box[2] - box[0]), max(room.height() - 8, 8) / (box[3] - box[1])
        )

    @property
    def shown_box(self) -> Box:
        (x, y), size = self.centre, self.viewport().size()
        across, down = max(size.width(), 4) / self.zoom / 2, max(size.height(), 4) / self.zoom / 2
        return x - across, y - down, x + across, y + down

    def to_map(self, pixel: QPointF) -> Point:
        point = self.viewportTransform().inverted()[0].map(pixel)
        return round(point.x(), 2), round(point.y(), 2)

    def to_pixel(self, point: Point) -> QPoint:
        return self.mapFromScene(QPointF(*point))

    def token_at(self, point: Point) -> str:
        """One who stands, before one who is down."""
        hit = [
            (it.look.down, far, key)
            for key, it in self.tokens.items()
            if (far := dist(point, it.at)) * self.zoom <= radius_shown(it.radius, self.zoom) + 1
        ]
        return min(hit)[2] if hit else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.look_at(self.centre, self.zoom)
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._repaint(tokens=True)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._under is None:
            self._under = self._paint_under()
        painter.save()
        painter.resetTransform()
        painter.drawPixmap(0, 0, self._under)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.resetTransform()
        self._name_marks(painter, spells=True)
        if self._laid:
            self._laid.paint(painter)
        if self.pinged:
            radius = px(_PING_RADIUS) * (self._ping.currentValue() % 1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ink, wide in (("field", 7), ("accent", 4)):
                painter.setPen(pen(colour(ink), px(wide)))
                painter.drawEllipse(QPointF(self.to_pixel(self.pinged)), radius, radius)
        painter.restore()

    def _repaint(self, *, tokens: bool) -> None:
        self._ground = self._under = None
        if tokens:
            standing, self.tokens = self.tokens, {}
            self.show_tokens(standing)
        self.show_sketch(self.sketch)
        self.viewport().update()

    def _paint_ground(self) -> QPixmap:
        pixmap, onto = QPixmap(self.viewport().size() * self.devicePixelRatioF()), self.viewportTransform()
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.black if self._for_players else colour("field"))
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
        pixmap, onto, view = self._ground.copy(), self.viewportTransform(), self.view
        if view is None:
            return pixmap
        with QPainter(pixmap) as painter:
            if view.known is not None:
                painter.drawImage(
                    0, 0, ground.fog_over(view, onto, self.viewport().size(), opaque=self._for_players)
                )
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

    def _name_marks(self, painter: QPainter, *, spells: bool) -> None:
        """A spell's rounds left go over the tokens, and other names under them."""
        if marks := [it for it in self.marks if (it.kind == "spell") == spells]:
            ground.name_marks(
                painter, marks, self.viewportTransform(), "large" if self._for_players else "small"
            )

    def _repaint_ping(self) -> None:
        if self.pinged:
            far, at = px(_PING_RADIUS + 8), self.to_pixel(self.pinged)
            self.viewport().update(at.x() - far, at.y() - far, 2 * far, 2 * far)

    def _end_ping(self) -> None:
        self._repaint_ping()
        self.pinged = None


def _lasting(view: MapView) -> object:
    return view.width, view.height, view.unit, view.grid, view.terrain, view.walls


def _passing(view: MapView) -> object:
    return view.doors, view.known, view.lit
