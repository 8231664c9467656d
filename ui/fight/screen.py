"""The Fight and Party tabs. The party is a fight at peace, so one screen serves both."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk, Screen
from ui.fight.panes import FightPanes
from ui.widgets.buttons import Button
from ui.widgets.layout import Panel, empty_state
from ui.widgets.menus import MenuItem


class FightScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panes: FightPanes | None = None
        self._pages = QStackedLayout(self)
        self._go = Button(tr("fight.to_encounters"), partial(desk.went.emit, "encounters", None), tone="main")
        self._pages.addWidget(Panel(empty_state(tr("fight.no_fight"), self._go)))

    def play(self) -> Play | None:
        return self.desk.campaign.current()

    def enter(self, what: object = None) -> None:
        play = self.play()
        if play:
            self.desk.store(partial(self.desk.campaign.catch_up, play))
        if self.panes and self.panes.play is not play:
            self._pages.removeWidget(self.panes)
            self.panes.deleteLater()
            self.panes = None
        if play and not self.panes:
            self.panes = FightPanes(self.desk, play)
            self._pages.setCurrentIndex(self._pages.addWidget(self.panes))
        if self.panes:
            self.panes.enter()
        else:
            self._go.setFocus()

    def types(self, key: str) -> bool:
        return bool(self.panes and self.panes.resolver.types(key))

    def press(self, key: str) -> bool:
        if self.panes and self.panes.press(key):
            return True
        asking = self.panes and self.panes.resolver.composer.question
        if asking and key != "Ctrl+Z":
            return False
        return super().press("Ctrl+Y" if key == "Ctrl+Shift+Z" else key)

    def menu_items(self) -> list[MenuItem]:
        return self.panes.menu_items() if self.panes else []


class PartyScreen(FightScreen):
    def play(self) -> Play | None:
        campaign = self.desk.campaign
        return campaign.party() if self.desk.store(campaign.party) else None
