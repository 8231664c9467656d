"""Where the main window's keys go."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import (
    QKeyEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from ui.widgets.keys import follow_system, key_name, on_latin_layout
from ui.widgets.menus import MenuItem, run_by_key
from ui.window.phone_switch import PhoneSwitch
from ui.window.stray_keys import STEP_KEYS, StrayKeyNotice, is_command
from ui.window.workspace import Workspace

_ALIASES = {"Ctrl++": "Ctrl+="}


class KeyedWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.stray_key = StrayKeyNotice(self)
        self.phones = PhoneSwitch(self, self.stray_key)
        follow_system()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch_focus)

    def window_items(self) -> list[MenuItem]:
        """What a key can run with no campaign open."""
        raise NotImplementedError

    def turn_phones_on(self, host: str | None = None, port: int | None = None) -> str:
        """For the open campaign. Returns the link, or raises `CannotListen`."""
        return self.phones.start(host, port)

    def press(self, key: str) -> bool:
        key = _ALIASES.get(key, key)
        if self.stray_key.holds(key):
            return True
        if self.phones.control:
            self.phones.control.pressed(key)
        if self.workspace:
            return self.workspace.press(key) or self._strays(key)
        return run_by_key(self.window_items(), key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if latin := on_latin_layout(event, watched):
            QApplication.sendEvent(watched, latin)
            return True
        key = key_name(event)
        if not key or not isinstance(watched, QWidget) or watched.window() is not self:
            return False
        if key == "," and event.text().isalpha() and self.workspace and self.workspace.shown.types("A"):
            key = event.text().upper()  # the Russian Б lies on the comma, which parts targets in a search
        return (event.isAutoRepeat() and self._takes_a_step(key)) or self.press(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if QApplication.focusWidget() is None and (key := key_name(event)):
            self.press(key)

    def _strays(self, key: str) -> bool:
        """Say so if a key that nothing took may have been meant to open one of the fight's forms."""
        workspace = self.workspace
        if workspace and workspace.rolling:
            return False
        stray = bool(workspace and workspace.panes and is_command(key) and not workspace.shown.types("A"))
        if stray:
            self.stray_key.tell_of(key)
        return stray

    def _takes_a_step(self, key: str) -> bool:
        """Such a key, held a moment too long, must not take several."""
        if self.phones.control and self.phones.control.answers(key):
            return True
        panes = self.workspace.panes if self.workspace else None
        return panes is not None and key in STEP_KEYS and not panes.resolver.types(key)

    def _watch_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Keys are caught at the focused widget: Qt's shortcuts do not fire on a Russian layout."""
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)
