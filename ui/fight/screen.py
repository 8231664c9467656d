"""The Fight and Party tabs. The party is a fight at peace, so one screen serves both."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk, Order, Screen
from ui.fight.table import Table
from ui.widgets.buttons import Button
from ui.widgets.layout import Panel, empty_state


class FightScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.table: Table | None = None
        self._pages = QStackedLayout(self)
        self._go = Button(tr("fight.to_encounters"), partial(desk.went.emit, "encounters", None), tone="main")
        self._pages.addWidget(Panel(empty_state(tr("fight.no_fight"), self._go)))

    def play(self) -> Play | None:
        return self.desk.campaign.current()

    def enter(self, what: object = None) -> None:
        play = self.play()
        if play:
            self.desk.store(partial(self.desk.campaign.catch_up, play))
        if self.table and self.table.play is not play:
            self._pages.removeWidget(self.table)
            self.table.deleteLater()
            self.table = None
        if play and not self.table:
            self.table = Table(self.desk, play)
            self._pages.setCurrentIndex(self._pages.addWidget(self.table))
        if self.table:
            self.table.enter()
        else:
            self._go.setFocus()

    def types(self, key: str) -> bool:
        return bool(self.table and self.table.resolver.types(key))

    def press(self, key: str) -> bool:
        if self.table and self.table.press(key):
            return True
        asking = self.table and self.table.resolver.composer.question
        if asking and key != "Ctrl+Z":
            return False
        return super().press("Ctrl+Y" if key == "Ctrl+Shift+Z" else key)

    def orders(self) -> list[Order]:
        return self.table.orders() if self.table else []


class PartyScreen(FightScreen):
    def play(self) -> Play | None:
        campaign = self.desk.campaign
        return campaign.party() if self.desk.store(campaign.party) else None
