"""Key presses by name (`A`, `Ctrl+Z`, `Enter`), the same on a Latin and a Russian layout."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from gm_assistant.text.keyboard import LATIN_KEYS

_NAMES = {
    Qt.Key.Key_Return: "Enter",
    Qt.Key.Key_Enter: "Enter",
    Qt.Key.Key_Backtab: "Tab",
    # The Russian layout has a full stop where the Latin one has the slash.
    Qt.Key.Key_Period: "/",
}
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


def key_name(event: QKeyEvent) -> str:
    """Empty for a modifier key alone."""
    key, held = event.key(), event.modifiers()
    if key in _MODIFIERS:
        return ""
    name = _NAMES.get(key) or QKeySequence(key).toString()  # type: ignore[call-overload]
    name = LATIN_KEYS.get(name.upper(), name)
    # A sign such as + is the same key with or without Shift.
    if held & Qt.KeyboardModifier.ShiftModifier and (len(name) > 1 or name.isalpha()):
        name = "Shift+" + name
    if held & Qt.KeyboardModifier.AltModifier:
        name = "Alt+" + name
    return "Ctrl+" + name if held & Qt.KeyboardModifier.ControlModifier else name


def on_latin_layout(event: QKeyEvent) -> QKeyEvent | None:
    """Ctrl+Ф as Ctrl+A, which is all that Qt's own text fields understand."""
    latin = LATIN_KEYS.get(QKeySequence(event.key()).toString().upper())
    if latin and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return QKeyEvent(event.type(), ord(latin), event.modifiers())
    return None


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
