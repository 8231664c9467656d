"""After a key that did nothing in a fight, the keys typed next were meant for a form that never opened."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import parts, written
from ui.theme.look import font, px

STEP_KEYS = (
    "Enter",
    "Ctrl+Enter",
    "Shift+Enter",
    "Ctrl+Shift+Enter",
    "Space",
    "W",
    "F5",
    "F2",
    "Shift+F2",
    "F7",
    "Shift+P",
)
_NAMED_COMMAND = re.compile(r"F\d+|Ins|Del")
_NOT_OURS = ("Ctrl+C", "Alt+F4")


def is_command(key: str) -> bool:
    """Whether it may be meant to begin something, unlike a digit or Tab."""
    held, last = parts(key)
    if key in _NOT_OURS:
        return False
    if len(last) > 1:
        return bool(_NAMED_COMMAND.fullmatch(last))
    return bool(held) or last not in "0123456789+-=/,"


def _is_typing(key: str) -> bool:
    return len(key.removeprefix("Shift+")) == 1


class StrayKeyNotice(QLabel):
    """While it is shown, it holds back every key that could take a step."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._may_be_a_slip = False
        self.setObjectName("notice")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self.hide()

    def tell_of(self, key: str) -> None:
        may_be_a_slip = _is_typing(key) and self.isHidden()
        self.tell(tr("menu.stray_key", key=written(key)))
        self._may_be_a_slip = may_be_a_slip

    def tell(self, why: str) -> None:
        self._may_be_a_slip = False
        self.setText(why)
        self.setFont(font("text"))  # it is made before the text size is known, and outlives it
        self._place()
        self.show()
        self.raise_()
        self.window().windowHandle().installEventFilter(self)

    def holds(self, key: str) -> bool:
        """The right letter straight after a wrong one goes through, as does a key like Ctrl+Z."""
        if self.isHidden():
            return False
        corrected, self._may_be_a_slip = self._may_be_a_slip, False
        if key == "Esc":
            self.dismiss()
            return True
        if key not in STEP_KEYS and is_command(key) and (corrected or not _is_typing(key)):
            self.dismiss()
        return not self.isHidden() and key not in _NOT_OURS

    def dismiss(self) -> None:
        if not self.isHidden():
            self.hide()
            self.window().windowHandle().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.dismiss()
        elif event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self.window().windowHandle().size()
        self.ensurePolished()
        wide = min(px(460), room.width())
        high = self.heightForWidth(wide)
        self.setGeometry((room.width() - wide) // 2, room.height() - high - px(48), wide, high)
