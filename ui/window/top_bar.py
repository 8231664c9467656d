"""The window's top line: the menu, the tabs, undo and the players' window."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.theme.look import colour, px
from ui.widgets.buttons import Button, Face, size_of
from ui.widgets.layout import row

_GAP = 2
_LEAST_UNDO = 90


def bar_button(label: str, run: Callable[[], object], key: str = "", hint: str = "") -> Button:
    button = Button(label, run, key=key, tone="flat", hint=hint)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class _Slot(QWidget):
    """Holds a button at its right. In a layout, each new label would have the whole window laid out again."""

    def __init__(self, button: Button) -> None:
        super().__init__()
        self._button = button
        button.setParent(self)
        self.setFixedHeight(button.height())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def place(self) -> None:
        wide = min(self._button.sizeHint().width(), self.width())
        self._button.setGeometry(self.width() - wide, 0, wide, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(event.rect(), colour("window"))


class TopBar(QWidget):
    """On a narrow screen the tabs keep their names, and the rest keep their signs and tooltips."""

    def __init__(
        self, keys: Mapping[str, str], go: Callable[[str], object], press: Callable[[str], object]
    ) -> None:
        """`keys` are by tab."""
        super().__init__()
        self._keys, self._tab, self._step = keys, "", ""
        self._narrow = ""  # on a narrow screen, the role of the tabs' print
        self.tabs = {name: bar_button("", partial(go, name)) for name in keys}
        self.menu, self.players = Button(), Button()
        self.undo, self.redo = (bar_button("", partial(press, key)) for key in ("Ctrl+Z", "Ctrl+Y"))
        for button in (*self.tabs.values(), self.menu, self.players, self.undo, self.redo):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setFixedHeight(px(30))
        self._slot = _Slot(self.undo)
        self.setLayout(
            row(self.menu, *self.tabs.values(), (self._slot, 1), self.redo, self.players, gap=_GAP)
        )
        self._needed_narrow = self._width_in("text") + self.undo.sizeHint().width()
        self._needed = self._width_in("") + px(_LEAST_UNDO + 40)

    def show_tab(self, name: str) -> None:
        self._tab = name
        self._dress()

    def show_last_step(self, step: str) -> None:
        self._step = step
        label = tr("fight.undo_step", step=step) if step else tr("fight.undo")
        self.undo.wear(self._face(f"↶ {label}", "↶", "Ctrl+Z"))
        self._slot.place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width()
        narrow = "" if wide >= self._needed else "text" if wide >= self._needed_narrow else "small"
        if narrow != self._narrow:
            self._narrow = narrow
            self._dress()

    def _width_in(self, narrow: str) -> int:
        """Dresses the bar so, and measures all but undo."""
        self._narrow = narrow
        self._dress()
        buttons = (*self.tabs.values(), self.menu, self.redo, self.players)
        return sum(size_of(it.face).width() + px(_GAP) for it in buttons)

    def _face(self, label: str, short: str, key: str) -> Face:
        if self._narrow:
            return Face(short, tone="flat", hint=f"{label} ({written(key)})")
        return Face(label, key, "flat")

    def _dress(self) -> None:
        for name, button in self.tabs.items():
            face = Face(
                tr(f"app.{name}"), "", "tab" if name == self._tab else "flat", hint=written(self._keys[name])
            )
            button.wear(face._replace(stacked=self._narrow))
        self.menu.wear(self._face("☰ " + tr("menu.menu"), "☰", "F10"))
        self.players.wear(self._face(tr("players.title"), tr("players.short_title"), "F8"))
        self.redo.wear(Face("↷", tone="flat", hint=f"{tr('fight.redo')} ({written('Ctrl+Y')})"))
        self.show_last_step(self._step)
        self._slot.setMinimumWidth(self.undo.sizeHint().width() if self._narrow else px(_LEAST_UNDO))
