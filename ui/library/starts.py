"""The choice among a system's ready sets of house rules."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_assistant.systems.system import Start
from gm_assistant.text.catalog import tr
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import label
from ui.widgets.layout import Flow, column


class StartChooser(QWidget):
    changed = Signal()

    def __init__(self, starts: Sequence[Start], first: int = 0) -> None:
        super().__init__()
        self._starts, self.place = starts, first
        self.buttons = [Button(it.title, partial(self._choose, place)) for place, it in enumerate(starts)]
        self._about = label(wrap=True)
        unofficial = label(tr("library.unofficial"), "small", "muted", wrap=True)
        self.setLayout(column(Flow(*self.buttons), self._about, unofficial, gap=4))
        self._show()

    @property
    def start(self) -> Start:
        return self._starts[self.place]

    def _choose(self, place: int) -> None:
        self.place = place
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        for place, button in enumerate(self.buttons):
            button.wear(Face(self._starts[place].title, tone="chosen" if place == self.place else "plain"))
        self._about.setText(self.start.about)
