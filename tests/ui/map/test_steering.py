"""The wheel and the touchpad, as the events that Qt makes of them."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip
from pytest import approx

from tests.ui.map.hands import CTRL, NONE, SKIRMISH

POINTER = QPointF(120, 90)


@pytest.fixture
def canvas(open_app):
    return open_app(scenario=SKIRMISH).panes.board.canvas


@pytest.fixture
def touchpad(qapp):
    kinds = QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger
    return QPointingDevice("pad", 7, *kinds, QInputDevice.Capability.Scroll, 2, 0)


def scroll(canvas, device, angle, pixels=(0, 0), held=NONE):
    how = Qt.MouseButton.NoButton, held, Qt.ScrollPhase.NoScrollPhase, False
    source = Qt.MouseEventSource.MouseEventNotSynthesized
    event = QWheelEvent(POINTER, POINTER, QPoint(*pixels), QPoint(*angle), *how, source, device)
    QApplication.sendEvent(canvas, event)


def zooms_about_the_pointer(canvas, gesture, factor):
    zoom, under = canvas.zoom, canvas.to_map(POINTER)
    gesture()
    return canvas.zoom == approx(zoom * factor) and canvas.to_map(POINTER) == approx(under, abs=0.02)


def test_a_wheel_zooms(canvas):
    mouse = QPointingDevice.primaryPointingDevice()
    assert zooms_about_the_pointer(canvas, lambda: scroll(canvas, mouse, (0, 120)), 1.25)


@pytest.mark.parametrize("angle, pixels", [((0, 8), (0, 30)), ((0, 60), (0, 0))], ids=["pixels", "angle"])
def test_two_fingers_pan(canvas, touchpad, angle, pixels):
    zoom, before = canvas.zoom, canvas.to_pixel((10, 6))
    scroll(canvas, touchpad, angle, pixels)
    assert (canvas.zoom, canvas.to_pixel((10, 6)) - before) == (zoom, QPoint(0, 30))


def test_two_fingers_with_ctrl_zoom(canvas, touchpad):
    assert zooms_about_the_pointer(canvas, lambda: scroll(canvas, touchpad, (0, -120), held=CTRL), 0.8)


def test_a_pinch_zooms(canvas, touchpad):
    kind = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(
        kind, touchpad, 2, POINTER, POINTER, canvas.mapToGlobal(POINTER), 0.1, QPointF()
    )
    assert zooms_about_the_pointer(canvas, lambda: QApplication.sendEvent(canvas, pinch), 1.1)


def test_a_token_has_a_tooltip(canvas):
    at = canvas.to_pixel((20, 6))
    QApplication.sendEvent(canvas, QHelpEvent(QEvent.Type.ToolTip, at, canvas.mapToGlobal(at)))
    assert "Wolf · Dark" in QToolTip.text()
    QToolTip.hideText()
