"""The right of a tab with a list: what to do while it is empty, or else the page of the thing chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedLayout

from ui.widgets.buttons import Button


class Pages(QStackedLayout):
    """The page of the thing chosen is added last."""

    def button(self, label: str, run: Callable[[], object]) -> Button:
        """One that acts on the thing chosen, and is greyed while there is none."""
        button = Button(label, run)
        button.setEnabled(False)
        self.currentChanged.connect(lambda place: button.setEnabled(0 < place == self.count() - 1))
        return button
