"""Key events as each system makes them, with the code of the key's place."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from ui.widgets import key_places

Held = Qt.KeyboardModifier
# By what a US keyboard has there: X11's keycode, Windows' scan code, and macOS's virtual key code.
CODES = {
    "1": (10, 0x02, 0x12),
    "2": (11, 0x03, 0x13),
    "3": (12, 0x04, 0x14),
    "5": (14, 0x06, 0x17),
    "6": (15, 0x07, 0x16),
    "7": (16, 0x08, 0x1A),
    "8": (17, 0x09, 0x1C),
    "0": (19, 0x0B, 0x1D),
    "-": (20, 0x0C, 0x1B),
    "=": (21, 0x0D, 0x18),
    "Q": (24, 0x10, 0x0C),
    "W": (25, 0x11, 0x0D),
    "Y": (29, 0x15, 0x10),
    "A": (38, 0x1E, 0x00),
    "S": (39, 0x1F, 0x01),
    "H": (43, 0x23, 0x04),
    "J": (44, 0x24, 0x26),
    ";": (47, 0x27, 0x29),
    "Z": (52, 0x2C, 0x06),
    "B": (56, 0x30, 0x0B),
    "M": (58, 0x32, 0x2E),
    ",": (59, 0x33, 0x2B),
    "/": (61, 0x35, 0x2C),
}
_MAC_HELD = {
    "⌃": Held.MetaModifier,
    "⌥": Held.AltModifier,
    "⇧": Held.ShiftModifier,
    "⌘": Held.ControlModifier,
}
_MACBOOK = {
    **{it: it for it in "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-=+[];',./`"},
    "↩": "Return",
    "⌫": "Backspace",
    "↑": "Up",
    "↓": "Down",
    "←": "Left",
    "→": "Right",
    "Esc": "Esc",
    "Tab": "Tab",
    "Space": "Space",
    "−": "-",
}


def typed(sign, place, held=Held.NoModifier):
    """The key at this place, on a layout that has this sign there."""
    xkb, windows, mac = CODES[place]
    native = {"windows": (windows, 0, 0), "cocoa": (0, mac, 0x100)}.get(key_places.platform(), (xkb, 0, 0))
    return QKeyEvent(QEvent.Type.KeyPress, ord(sign.upper()[0]), held, *native, sign)


def on_a_macbook(written):
    """The press of one who reads `⇧⌘N`. A KeyError for a key that a MacBook lacks."""
    last, held = written.lstrip("".join(_MAC_HELD)), Held.NoModifier
    for sign in written.removesuffix(last):
        held |= _MAC_HELD[sign]
    return QKeyEvent(QEvent.Type.KeyPress, QKeySequence(_MACBOOK[last])[0].key(), held)


def send(app, *events):
    for event in events:
        QApplication.sendEvent(QApplication.focusWidget(), event)
        app.activate()
