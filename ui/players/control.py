"""The GM's side of the players' window: showing it, and deciding what it discloses."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QObject, Signal
from PySide6.QtGui import QGuiApplication

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.players.handouts import Handouts
from ui.widgets.after_paint import AfterPaint
from ui.widgets.menus import MenuItem

if TYPE_CHECKING:
    from ui.players.window import PlayerWindow

_AFTER_STEP_MS = 30  # in which the phones are told


class PlayerControl(QObject):
    refreshed = Signal()  # what the players are shown may be something else now

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.window: PlayerWindow | None = None
        self.at_peace = False  # the GM is on the party screen
        self._desk = desk
        self.handouts = Handouts(desk)
        self._soon = AfterPaint(self, _AFTER_STEP_MS, self.draw)
        desk.stored.connect(self._refresh_soon)
        desk.showed_handout.connect(lambda: self.handouts.tell(window_is_open=bool(self.window)))

    @property
    def play(self) -> Play | None:
        """The fight that the players are shown."""
        return self._desk.campaign.party() if self.at_peace else self._desk.campaign.current()

    @property
    def is_drawn(self) -> bool:
        return not self._soon.isActive()

    def menu_items(self) -> list[MenuItem]:
        from gm_assistant.services.viewers.audience import disclosure_of

        shown, group = disclosure_of(self._desk.campaign), "players.title"
        lives = [
            MenuItem(tr(f"players.life_{it}"), "", partial(self._disclose, life=it), group, shown.life == it)
            for it in ("exact", "word", "nothing")
        ]
        names = partial(self._disclose, spell_names=not shown.spell_names)
        return [
            MenuItem(tr("players.show"), "F8", self.toggle, group),
            MenuItem(tr("players.full_screen"), "Shift+F8", self._full_screen, group),
            *self.handouts.menu_items(),
            *lives,
            MenuItem(tr("players.spell_names"), "", names, group, shown.spell_names),
        ]

    def toggle(self) -> None:
        if self.window:
            self.window.close()
            return
        from ui.players.window import PlayerWindow

        window = self.window = PlayerWindow()
        window.closed.connect(self._closed)
        window.closed.connect(self._leave_closed)
        kept = QByteArray.fromBase64(self._desk.preferences.get("player_geometry", "").encode())
        others = [it for it in QGuiApplication.screens() if it is not self._desk.window.screen()]
        if not window.restoreGeometry(kept) and others:
            window.setGeometry(others[0].availableGeometry())
        self._desk.preferences.set("players_shown", True)
        self.refresh()
        window.show()
        if window.screen() is self._desk.window.screen():
            self._desk.said.emit(tr("players.move_hint"), False)

    def bring_back(self) -> None:
        """If the GM left it open."""
        if not self.window and self._desk.preferences.get("players_shown", False):
            self.toggle()

    def _leave_closed(self) -> None:
        self._desk.preferences.set("players_shown", False)

    def put_away(self) -> None:
        """Until `bring_back`, in this workspace or the next."""
        if self.window:
            self.window.closed.disconnect(self._leave_closed)
            self.window.close()

    def refresh(self) -> None:
        self._refresh_soon()
        self.draw()

    def _refresh_soon(self) -> None:
        """The GM's key does not wait for the players' window."""
        self.handouts.show_button()
        if self.window:
            self._soon.ask()
        self.refreshed.emit()

    def draw(self) -> None:
        self._soon.stop()
        if self.window and self._desk.campaign.store.file.in_transaction:
            self._soon.run_in(_AFTER_STEP_MS)  # a dialog has spun the loop before the commit
        elif self.window:
            from gm_assistant.services.viewers.player_view import player_view

            play = self.play
            self.window.show_view(player_view(play))
            if self.window.map or (play and play.fight.map):
                from ui.map.table import table_of

                self.window.map = table_of(self._desk).show(self.window, play, self.window.view)
            self.handouts.refresh(self.window)

    def _closed(self) -> None:
        if self.window:
            self._desk.preferences.set("player_geometry", self.window.saveGeometry().toBase64().toStdString())
            self.window.deleteLater()
            self.window = None
            self.handouts.forget_window()

    def _full_screen(self) -> None:
        if not self.window:
            self.toggle()
        if self.window:
            self.window.toggle_full_screen()

    def _disclose(self, **changes: Any) -> None:
        from gm_assistant.services.viewers.audience import disclosure_of, set_disclosure

        campaign = self._desk.campaign
        self._desk.store(partial(set_disclosure, campaign, disclosure_of(campaign).but(**changes)))
