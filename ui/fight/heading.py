"""The line over the tracker: the round, its clock and the GM's tools."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.theme.look import px
from ui.widgets.buttons import Button
from ui.widgets.labels import OneLine
from ui.widgets.layout import row

_ROOMY = 290


class Heading(QWidget):
    def __init__(self, tools: Button) -> None:
        super().__init__()
        self.title, self.subtitle = OneLine("", "title"), OneLine("", ink="muted", fills=True)
        self._tools = tools
        self.setLayout(row(self.title, (self.subtitle, 1), tools, gap=6))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside a map on a small screen, smaller print keeps it whole."""
        narrow = self.width() < px(_ROOMY)
        self.title.set_role("bold" if narrow else "title")
        self.subtitle.set_role("small" if narrow else "text")
        self._tools.set_small(narrow)
