"""What the party shares, under its tracker. It takes no room while it is empty."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Shared
from ui.widgets.buttons import Button
from ui.widgets.labels import caption, label
from ui.widgets.layout import Flow, Panel, column

_SHOWN = 12


class Bag(QWidget):
    def __init__(self, take: Callable[[str, str], object]) -> None:
        """`take` is given the action that takes something out, and the name of what was clicked."""
        super().__init__()
        self._take = take
        self._shown: Shared | None = None
        self._panel: Panel | None = None
        self._column = column()
        self.setLayout(self._column)
        self.hide()

    def show_shared(self, shared: Shared | None) -> None:
        if shared == self._shown:
            return
        if self._panel:
            self._panel.hide()
            self._panel.deleteLater()
        self._shown, self._panel = shared, None
        self.setVisible(shared is not None)
        if shared is None:
            return
        parts: list[QWidget] = []
        for name, fact in zip(shared.names[:_SHOWN], shared.section.facts, strict=False):
            parts.append(Button(fact.label, partial(self._take, shared.action, name), hint=fact.value))
            parts[-1].setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if len(shared.names) > _SHOWN:
            parts.append(label(tr("players.more", count=len(shared.names) - _SHOWN), ink="muted"))
        self._panel = Panel(caption(shared.section.title), Flow(*parts, gap=4), gap=3, margin=7)
        self._column.addWidget(self._panel)
