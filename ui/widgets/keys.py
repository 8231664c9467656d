"""Key presses by name (`A`, `Ctrl+Z`, `Enter`), the same on every layout and system."""

import sys
import unicodedata

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QValidator
from PySide6.QtWidgets import QLineEdit

from gm_assistant.text import keyboard
from ui.widgets import key_places

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_NAMES: dict[int, str] = {
    _Key.Key_Return: "Enter",
    _Key.Key_Enter: "Enter",
    _Key.Key_Backtab: "Tab",
    _Key.Key_Space: "Space",
    **dict.fromkeys((_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_Meta, _Key.Key_AltGr), ""),
}
_HELD = {
    "Ctrl": _Held.ControlModifier,
    "Meta": _Held.MetaModifier,
    "Alt": _Held.AltModifier,
    "Shift": _Held.ShiftModifier,
}
# The Russian layout has a full stop where the Latin one has the slash. The Turkish capital of i has a dot.
_SAME_KEY = {".": "/", "İ": "I"}
# A plain sign is itself, except where a layout has no other key for that place:
# Greek, Hebrew and Bulgarian for Q and W, and AZERTY for the minus, whose own key is the 6.
_SIGNS_BY_PLACE = {"Q": ";/,", "W": "'", "-": ")"}


def follow_system() -> None:
    keyboard.set_mac(key_places.platform() == "cocoa")
    # By macOS's own default, Tab stops only at fields and lists.
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)


def key_name(event: QKeyEvent) -> str:
    """Empty for a modifier key alone."""
    modifiers = event.modifiers()
    held = {name for name, modifier in _HELD.items() if modifiers & modifier}
    name = _bare_name(event, held)
    if not name:
        return ""
    # A sign such as + is the same key with or without Shift.
    if len(name) == 1 and not name.isalpha() and "Meta" not in held:
        held.discard("Shift")
    return keyboard.meant(keyboard.chord(held, name))


def _bare_name(event: QKeyEvent, held: set[str]) -> str:
    key = event.key()
    if key in _NAMES:
        return _NAMES[key]
    if 0 < key <= sys.maxunicode:
        sign = chr(key)
    elif key in (0, _Key.Key_unknown) or _Key.Key_Dead_Grave <= key <= _Key.Key_Dead_Longsolidusoverlay:
        sign = "�"
    else:
        return QKeySequence(key).toString()
    place = key_places.place_of(event)
    if place and _goes_by_place(sign, place, held):
        return "+" if place == "=" and held == {"Shift"} else place
    return _SAME_KEY.get(sign) or keyboard.LATIN_KEYS.get(sign, sign)


def _goes_by_place(sign: str, place: str, held: set[str]) -> bool:
    """A Latin letter is itself wherever it lies, as on Dvorak, AZERTY and QWERTZ."""
    if sign.isascii() and sign.isalpha():
        return False
    if place in "1234567890-=" and "Meta" in held:
        return True  # a Mac's F-keys
    if place.isdigit():
        # AZERTY and Czech have their digits under Shift. AltGr, which types signs, leaves no modifier on X11.
        return not held & {"Shift", "Alt"} and sign not in "=/"
    if sign.isascii():
        return sign in _SIGNS_BY_PLACE.get(place, "")
    return not (place.isalpha() and unicodedata.name(sign, "").startswith("LATIN"))


def on_latin_layout(event: QKeyEvent, receiver: QObject) -> QKeyEvent | None:
    """The press as Qt's own fields understand it: Ctrl+Ф as Ctrl+A, and AZERTY's é as 2 in a number."""
    held, name = keyboard.parts(key_name(event))
    if len(name) != 1 or not name.isascii() or ord(name) == event.key():
        return None
    if name.isalpha() and held - {"Shift"} == {"Ctrl"}:
        return QKeyEvent(event.type(), ord(name), event.modifiers())
    if is_digit(name) and not held and isinstance(receiver, QLineEdit) and _refuses(receiver, event.text()):
        return QKeyEvent(event.type(), ord(name), event.modifiers(), name)
    return None


def _refuses(field: QLineEdit, typed: str) -> bool:
    validator, text = field.validator(), field.text()
    start = field.selectionStart() if field.hasSelectedText() else field.cursorPosition()
    after = text[:start] + typed + text[start + field.selectionLength() :]
    verdict = validator and validator.validate(after, 0)
    return isinstance(verdict, tuple) and verdict[0] == QValidator.State.Invalid


def is_digit(name: str) -> bool:
    return len(name) == 1 and name in "0123456789"


def edits_text(name: str) -> bool:
    """Whether a text field has a use for this key."""
    plain = name.replace("Shift+", "")
    return len(plain) == 1 or plain in _EDITING


_EDITING = {
    *("Space", "Backspace", "Del", "Left", "Right", "Home", "End"),
    *(f"Ctrl+{key}" for key in ("A", "C", "V", "X", "Left", "Right", "Backspace", "Del")),
}
