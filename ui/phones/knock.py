"""A card over whichever screen is shown, for a device that asks to be let in. It never takes the focus."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gm_assistant.text.catalog import tr
from ui.phones.seats import ADMIT_KEY, REFUSE_KEY, Seat
from ui.theme.look import colour, px
from ui.widgets.buttons import Button
from ui.widgets.labels import label
from ui.widgets.layout import column, row
from ui.widgets.painting import box

_WIDE, _MARGIN = 274, 8


class Knock(QWidget):
    def __init__(self, workspace: QWidget, admit: Callable[[], object], refuse: Callable[[], object]) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.asks, self.note = label("", "bold", wrap=True), label("", "small", wrap=True)
        buttons = (
            Button(tr("phones.admit"), admit, key=ADMIT_KEY, tone="main"),
            Button(tr("phones.no"), refuse, key=REFUSE_KEY),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons, self._answers = buttons, row(*buttons, None)
        self.setLayout(column(self.asks, self.note, self._answers, margin=_MARGIN))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        workspace.installEventFilter(self)

    def show_first(self, knocking: Sequence[Seat]) -> None:
        self.setVisible(bool(knocking))
        if knocking:
            first, *others = knocking
            more = tr("phones.more_knock", count=len(others)) if others else ""
            self.asks.setText(first.asks)
            self.note.setText(" ".join(filter(None, (first.warning, more))))
            self.note.setVisible(bool(self.note.text()))
            self._place()
            self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        box(QPainter(self), self.rect(), colour("accent_fill"), colour("accent"), 6)

    def _place(self) -> None:
        """In a fight it lies over the last column, and leaves the form clear."""
        room = min(px(_WIDE), self._workspace.width() // 5 - px(8))
        abreast = sum(it.sizeHint().width() for it in self._buttons) + px(2 * _MARGIN + 6) <= room
        ways = QBoxLayout.Direction
        self._answers.setDirection(ways.LeftToRight if abreast else ways.TopToBottom)
        wide = max(room, self.minimumSizeHint().width())
        self.setGeometry(self._workspace.width() - wide - px(8), px(38), wide, self.heightForWidth(wide))
