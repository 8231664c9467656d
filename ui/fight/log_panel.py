"""The fight's log under its title, with the setting that unfolds every step."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from gm_assistant.services.storage.preferences import Preferences
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from ui.fight.log import Log
from ui.theme.look import px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import OneLine
from ui.widgets.layout import Panel, row

WORKING_KEY = "Ctrl+W"


class LogPanel(Panel):
    def __init__(self, preferences: Preferences) -> None:
        log, switch = Log(working=preferences.get("working", False)), Button()
        super().__init__(row((OneLine(tr("fight.log"), "caption", "muted"), 1), switch), log, gap=0, margin=7)
        self.log, self._switch, self._preferences = log, switch, preferences
        log.setToolTip(tr("amend.log_hint"))
        log.setMinimumHeight(px(36))
        switch.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        switch.on_click = self.fold
        self.follow()

    def fold(self) -> None:
        self._preferences.set("working", not self.log.working)
        self.follow()

    def follow(self) -> None:
        """The Fight and Party tabs share the setting."""
        working = self._preferences.get("working", False)
        if working != self.log.working:
            self.log.show_working(working)
        title = f"{'▾' if working else '▸'} {tr('fight.working')}"
        key = WORKING_KEY if self.width() >= px(230) else ""
        self._switch.wear(
            Face(title, key, "flat", hint=f"{tr('fight.fold_working')} ({written(WORKING_KEY)})")
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.follow()

    def scroll_pages(self, pages: int) -> None:
        bar = self.log.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep())
