"""The GM's canvas: it pans and zooms, and hands the rest of the mouse to the tool in hand."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QInputDevice, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.plane import Box
from ui.map.canvas import Canvas
from ui.map.tool import Pointer, Tool
from ui.widgets.labels import tip
from ui.widgets.menus import menu_of

ZOOM_STEP = 1.25
PASSED_UP = (QEvent.Type.NativeGesture, QEvent.Type.ToolTip)
_NOTCH = 120
_CLOSEST = 60  # times the zoom that fits
_Button, _Held = Qt.MouseButton, Qt.KeyboardModifier
_FAR = 2 * limits.MAP_SIDE


@cache
def _shift_and_ctrl(held: Qt.KeyboardModifier) -> tuple[bool, bool]:
    return _Held.ShiftModifier in held, _Held.ControlModifier in held


class SteeredCanvas(Canvas):
    tool: Tool

    def __init__(self, describe: Callable[[str], str]) -> None:
        super().__init__(for_players=False)
        self.fits = True  # until the GM pans or zooms, all stays in view
        self.describe = describe
        self._whole: Box = (0, 0, 1, 1)
        self._pressed: QPointF | None = None
        self._pans = self._dragged = False
        self.setMouseTracking(True)
        self.resized.connect(self._keep_fitted)

    def set_whole(self, box: Box) -> None:
        if box != self._whole:
            self._whole = box
            self._keep_fitted()

    def fit(self) -> None:
        left, top, right, bottom = self._whole
        self.fits = True
        self.look_at(((left + right) / 2, (top + bottom) / 2), self.zoom_to_fit(self._whole))

    def pan(self, by: QPointF) -> None:
        """In pixels. Some of the map always stays in view."""
        self._steer(self.centre[0] - by.x() / self.zoom, self.centre[1] - by.y() / self.zoom, self.zoom)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        fitting = self.zoom_to_fit(self._whole)
        zoom = min(max(self.zoom * factor, fitting / 2), fitting * _CLOSEST)
        (x, y), kept = self.to_map(about) if about else self.centre, self.zoom / zoom
        self._steer(x + (self.centre[0] - x) * kept, y + (self.centre[1] - y) * kept, zoom)

    def _steer(self, x: float, y: float, zoom: float) -> None:
        left, top, right, bottom = self._whole
        self.fits = False
        self.look_at((min(max(x, left), right), min(max(y, top), bottom)), zoom)

    def _keep_fitted(self) -> None:
        if self.fits:
            self.fit()

    def _pointer(self, event: QMouseEvent) -> Pointer:
        at = x, y = self.to_map(event.position())
        if not (-_FAR <= x <= _FAR and -_FAR <= y <= _FAR):
            at = (min(max(x, -_FAR), _FAR), min(max(y, -_FAR), _FAR))
        return Pointer(at, *_shift_and_ctrl(event.modifiers()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.RightButton:
            if items := self.tool.right_click(self._pointer(event)):
                menu_of(self, items).popup(event.globalPosition().toPoint())
            return
        self._pressed, self._dragged = event.position(), event.button() != _Button.LeftButton
        self._pans = self._dragged or not self.tool.grab(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            self.tool.hover(self._pointer(event))
            return
        if self._dragged and not self._pans:
            self.tool.drag(self._pointer(event))
            return
        by = event.position() - self._pressed
        self._dragged = self._dragged or by.manhattanLength() >= QApplication.startDragDistance() / 2
        if self._dragged and self._pans:
            self._pressed = event.position()
            self.pan(by)
        elif self._dragged:
            self.tool.drag(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() == _Button.RightButton:
            return
        self._pressed = None
        if not self._dragged:
            self.tool.click(self._pointer(event))
        elif not self._pans:
            self.tool.drop(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == _Button.LeftButton:
            self.tool.double_click(self._pointer(event))
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, or with Ctrl zoom."""
        fingers = event.deviceType() == QInputDevice.DeviceType.TouchPad or event.angleDelta().x()
        if fingers and not event.modifiers() & _Held.ControlModifier:
            self.pan(QPointF(event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()))
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position())

    def take(self, event: QEvent) -> bool:
        """A pinch or a call for a tooltip, which Qt passes up to the parent.

        An `event` of our own would put every move of the mouse, and every painting, through Python twice.
        """
        if not isinstance(event, QHelpEvent | QNativeGestureEvent):
            return False
        on_screen = QPointF(event.globalPos()) if isinstance(event, QHelpEvent) else event.globalPosition()
        if not self.rect().contains((at := self.mapFromGlobal(on_screen)).toPoint()):
            return False
        if isinstance(event, QHelpEvent):
            id = self.token_at(self.to_map(at))
            QToolTip.showText(event.globalPos(), tip(self.describe(id) if id else ""), self)
        elif event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), at)
        event.accept()
        return True
