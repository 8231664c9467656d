"""An open campaign in the window: the top bar, its screens, and the status line."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from gm_assistant.services.fights.play import Play
from gm_assistant.services.storage.backups import back_up_if_due
from gm_assistant.services.storage.failures import failure_text
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from gm_assistant.views.core.tray import TRAY_KEY
from ui.desk import Desk, Screen
from ui.fight.panes import FightPanes
from ui.fight.screen import FightScreen
from ui.players.control import PlayerControl
from ui.theme.look import px
from ui.transfer import menu as transfers
from ui.widgets.buttons import Button
from ui.widgets.labels import TwoLines
from ui.widgets.layout import column, row
from ui.widgets.menus import MenuItem, menu_of, run_by_key

if TYPE_CHECKING:
    from ui.fight.tray import Tray
from ui.window.top_bar import TopBar, bar_button

# A screen's module is imported when the screen is first shown, which keeps it out of start-up.
_SCREENS = {
    "fight": "ui.fight.screen:FightScreen",
    "party": "ui.fight.screen:PartyScreen",
    "roster": "ui.roster.screen:RosterScreen",
    "encounters": "ui.encounters.screen:EncountersScreen",
    "chronicle": "ui.encounters.chronicle:ChronicleScreen",
    "rules": "ui.rules.screen:HouseRulesScreen",
    "library": "ui.library.screen:LibraryScreen",
    "journal": "ui.journal.screen:JournalScreen",
    "parties": "ui.anima.parties:PartiesScreen",
}
_BACKUP_CHECK_MS = 20_000
_ROOMY_FOOT = 1000


class Workspace(QWidget):
    def __init__(self, desk: Desk, window_items: Callable[[], list[MenuItem]]) -> None:
        super().__init__()
        self.desk = desk
        self.tab = ""
        self.screens: dict[str, Screen] = {}
        self.players = PlayerControl(desk)
        self.tray: Tray | None = None  # made when it is first opened
        self._window_items = window_items
        self._refusal = ""  # why the form's step is refused, if the status line has said so
        self._pages = QStackedLayout()
        system = desk.campaign.system
        needs = {
            "party": system.party,
            "library": system.shelves or system.rule_shelves,
            "parties": system.stock,
        }
        names = [name for name in _SCREENS if needs.get(name, True)]
        self._keys = {name: f"Ctrl+{number}" for number, name in enumerate(names, 1)}
        self._top = top = TopBar(self._keys, self.go, self._click)
        top.menu.on_click, top.players.on_click = self.show_menu, self._players_menu
        self.tabs, self.undo_button, self.redo_button = top.tabs, top.undo, top.redo
        self.status = TwoLines(tr("app.saved"), "small", "muted", fills=True)
        self._hurt = bar_button(tr("tools.hurt"), partial(self._click, "H"), "H")
        self._foot = row(
            (self.status, 1),
            self.players.handouts.button,
            self._hurt,
            bar_button(tr("tray.button"), self.open_tray, TRAY_KEY),
            bar_button(tr("menu.palette"), self._show_palette, "Ctrl+K"),
            bar_button(tr("menu.help"), self._show_reference, "F1"),
            gap=2,
        )
        layout = column(top, (self._pages, 1), self._foot, gap=2)
        layout.setContentsMargins(6, 3, 6, 1)
        self.setLayout(layout)
        desk.flush = self.flush
        desk.went.connect(self.go)
        desk.said.connect(self._say)
        desk.noticed.connect(self._noticed)
        desk.stored.connect(self._stored)
        desk.typing.connect(self._typing)
        desk.asked_rule.connect(self._show_rule)
        self._backups = QTimer(self, interval=_BACKUP_CHECK_MS)
        self._backups.timeout.connect(self._back_up)
        self._backups.start()

    @property
    def shown(self) -> Screen:
        return self.screens[self.tab]

    @property
    def panes(self) -> FightPanes | None:
        screen = self.screens.get(self.tab)
        return screen.panes if isinstance(screen, FightScreen) else None

    @property
    def play(self) -> Play | None:
        return self.panes.play if self.panes else self.desk.campaign.current()

    def screen_named(self, name: str) -> Screen:
        if name not in self.screens:
            module, kind = _SCREENS[name].split(":")
            self.add_screen(name, getattr(import_module(module), kind)(self.desk))
        return self.screens[name]

    def add_screen(self, name: str, screen: Screen) -> None:
        self.screens[name] = screen
        self._pages.addWidget(screen)

    def go(self, name: str, what: object = None) -> None:
        if not self.flush():
            return
        if self.tray:
            self.tray.put_away()
        screen, self.tab = self.screen_named(name), name
        self._pages.setCurrentWidget(screen)
        self._show_saved()
        screen.enter(what)
        self._top.show_tab(name)
        self.desk.preferences.set("tab", name)
        if isinstance(screen, FightScreen):
            self.players.at_peace = name == "party"
        self.players.refresh()
        self._show_history()

    def add_to_foot(self, button: Button) -> None:
        self._foot.insertWidget(1, button)
        self._fit_foot()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_foot()

    def _fit_foot(self) -> None:
        """The status line says why a key did nothing, so it gets the room."""
        for place in range(self._foot.count()):
            if (item := self._foot.itemAt(place)) and isinstance(button := item.widget(), Button):
                button.set_small(self.width() < px(_ROOMY_FOOT))

    def flush(self) -> bool:
        return not self.tab or self.shown.flush()

    def put_away(self) -> None:
        """Qt deletes a widget later, and until then nothing in it may touch the campaign."""
        self.desk.link.unlink()
        self.players.put_away()
        for timer in self.findChildren(QTimer):
            timer.stop()
        self.hide()

    @property
    def rolling(self) -> bool:
        return self.tray is not None and self.tray.resolver is not None

    def open_tray(self) -> None:
        from ui.fight.tray import Tray

        self.tray = self.tray or Tray(self, self.desk)
        self.tray.open(self.panes.play if self.panes else None)

    def press(self, key: str) -> bool:
        if self.tray and self.tray.resolver:
            typed = self.tray.resolver.types(key)
            return not typed and (self.tray.press(key) or run_by_key(self.own_items(), key))
        if self.shown.types(key):
            return False
        if self.shown.press(key):
            return True
        return run_by_key(self.own_items(), key)

    def menu_items(self) -> list[MenuItem]:
        return [*self.shown.menu_items(), *self.own_items()]

    def own_items(self) -> list[MenuItem]:
        desk, play = self.desk, self.play
        items = [
            MenuItem(tr(f"app.{name}"), key, partial(self.go, name), "menu.go")
            for name, key in self._keys.items()
        ]
        if play and desk.campaign.system.tactics and not play.is_party:
            items.append(
                MenuItem(tr("menu.simulate"), "Ctrl+F6", partial(self._simulate, play), "menu.fight")
            )
        return [
            *items,
            MenuItem(tr("tray.title"), TRAY_KEY, self.open_tray),
            *transfers.roster_items(desk),
            *self._pack_items(),
            *(transfers.fight_items(desk, play) if play else ()),
            *self.players.menu_items(),
            *self._window_items(),
            MenuItem(tr("menu.palette"), "Ctrl+K", self._show_palette),
            MenuItem(tr("menu.help"), "F1", self._show_reference),
            MenuItem(tr("menu.menu"), "F10", self.show_menu),
        ]

    def show_menu(self) -> None:
        self._drop_down(self._top.menu, [item for item in self.menu_items() if item.key != "F10"])

    def _click(self, key: str) -> None:
        """A button that stands for one of the screen's keys."""
        if self.tray:
            self.tray.put_away()
        self.press(key)

    def _players_menu(self) -> None:
        self._drop_down(self._top.players, [item._replace(group="") for item in self.players.menu_items()])

    def _drop_down(self, button: Button, items: list[MenuItem]) -> None:
        menu = menu_of(self, items)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0] if not menu.actions()[0].menu() else None)  # type: ignore[arg-type]

    def _pack_items(self) -> list[MenuItem]:
        def run(name: str) -> None:
            getattr(import_module("ui.library.packs"), name)(self.desk)

        names = {"library.import": "import_file", "library.export": "export_file"}
        names |= {"library.starts_in_full": "choose_start"} if self.desk.campaign.system.starts else {}
        return [
            MenuItem(tr(phrase), "", partial(run, name), "menu.transfer") for phrase, name in names.items()
        ]

    def _simulate(self, play: Play) -> None:
        from ui.simulator.dialog import open_simulator

        open_simulator(self, self.desk.campaign, play.id)

    def _show_rule(self, number: str) -> None:
        from ui.window import lookup

        lookup.show_rule(self, number)

    def _show_palette(self) -> None:
        from ui.window import lookup

        lookup.show_palette(self)

    def _show_reference(self) -> None:
        from ui.window import lookup

        lookup.show_reference(self)

    def _say(self, text: str, complaint: bool) -> None:
        self.status.set(text, "harm" if complaint else "text")
        is_of_the_form = self.panes and text == reasons_text(self.panes.resolver.composer.reasons)
        self._refusal = text if is_of_the_form else ""

    def _noticed(self) -> None:
        """A complaint about the form goes once the form is in order."""
        is_shown = self._refusal and self._refusal == self.status.text
        if is_shown and self.panes and not self.panes.resolver.composer.reasons:
            self._say("", False)

    def _typing(self) -> None:
        self.status.set(tr("app.editing"), "muted")

    def _stored(self) -> None:
        self._show_saved()
        self._show_history()

    def _show_saved(self) -> None:
        if trouble := self.desk.campaign.store.file.trouble:
            self._say(failure_text(trouble), True)
        else:
            self.status.set(tr("app.saved"), "muted")

    def _show_history(self) -> None:
        panes = self.panes
        for button in (self.undo_button, self.redo_button, self._hurt):
            button.setVisible(panes is not None)
        if panes:
            history = panes.play.history
            self._top.show_last_step(panes.play.last_step_text())
            self.undo_button.setEnabled(history.last is not None)
            self.redo_button.setEnabled(history.can_redo)

    def _back_up(self) -> None:
        if error := back_up_if_due(self.desk.campaign):
            self._say(tr("app.backup_failed", cause=failure_text(error)), True)
