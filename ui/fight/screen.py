"""The Fight and Party tabs. The party is a fight at peace, so one screen serves both."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk, Screen
from ui.fight.panes import FightPanes
from ui.fight.prompter import Prompter
from ui.widgets.buttons import Button
from ui.widgets.layout import Panel, empty_state
from ui.widgets.menus import MenuItem

if TYPE_CHECKING:
    from ui.rewards.ending import Ending


class FightScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panes: FightPanes | None = None
        self.prompter: Prompter | None = None
        self._ending: Ending | None = None
        self._pages = QStackedLayout(self)
        self._go = Button(tr("fight.to_encounters"), partial(desk.went.emit, "encounters", None), tone="main")
        self._pages.addWidget(Panel(empty_state(tr("fight.no_fight"), self._go)))

    @property
    def ending(self) -> "Ending | None":
        """The summary, while it is shown."""
        return self._ending if self.panes and self.panes.middle.currentIndex() else None

    def play(self) -> Play | None:
        return self.desk.campaign.current()

    def enter(self, what: object = None) -> None:
        play = self.play()
        if play:
            self.desk.store(partial(self.desk.campaign.catch_up, play))
        if self.panes and self.panes.play is not play:
            self._pages.removeWidget(self.panes)
            self.panes.deleteLater()
            self.panes = self.prompter = self._ending = None
        if play and not self.panes:
            self.panes = FightPanes(self.desk, play)
            self.panes.resolver.changed.connect(self._follow)
            self._pages.setCurrentIndex(self._pages.addWidget(self.panes))
        if self.prompter:
            self.prompter.forget()
        if self.panes:
            self.panes.enter()
            if self.ending:
                self.ending.enter()
        else:
            self._go.setFocus()

    def types(self, key: str) -> bool:
        if self.ending:
            return self.ending.types(key)
        return bool(self.panes and self.panes.resolver.types(key))

    def press(self, key: str) -> bool:
        if (self.ending and self.ending.press(key)) or (self.panes and self.panes.press(key)):
            return True
        composer = self.panes.resolver.composer if self.panes else None
        asking = composer and (composer.question or composer.amending)
        if asking and key != "Ctrl+Z":
            return False
        return super().press("Ctrl+Y" if key == "Ctrl+Shift+Z" else key)

    def menu_items(self) -> list[MenuItem]:
        return [
            item for part in (self.ending, self.panes, self.prompter) if part for item in part.menu_items()
        ]

    def take_map(self, path: Path) -> None:
        if self.panes and self.panes.takes_a_map:
            self.panes.map_pane().board.choice.take_file(path)
        else:
            super().take_map(path)

    def _follow(self) -> None:
        """What a fight does not use is never built."""
        if not (panes := self.panes) or panes.play.is_party:
            return
        composer = panes.resolver.composer
        if not self.prompter and Prompter.is_needed(panes.play, composer.actor):
            self.prompter = Prompter(self.desk, panes.play)
            panes.add_prompter(self.prompter)
            self.prompter.brought.connect(panes.resolver.turn_to_question)
            # The log loses height to it, and must still end at the last step.
            self.prompter.resized.connect(panes.log.ensureCursorVisible, Qt.ConnectionType.QueuedConnection)
        if self.prompter:
            self.prompter.refresh(composer.actor)
        if panes.play.fight.over and composer.plan is None:
            self._show_ending(panes)
        elif self.ending:
            panes.middle.setCurrentIndex(0)
            if self.isVisible():
                panes.resolver.surface.setFocus()

    def _show_ending(self, panes: FightPanes) -> None:
        from ui.rewards.ending import Ending

        if self.ending:
            self.ending.refresh()
            return
        if not self._ending:
            self._ending = Ending(self.desk, panes.play)
            panes.middle.addWidget(self._ending)
        panes.middle.setCurrentIndex(1)
        self._ending.enter()


class PartyScreen(FightScreen):
    def play(self) -> Play | None:
        campaign = self.desk.campaign
        return campaign.party() if self.desk.store(campaign.party) else None
