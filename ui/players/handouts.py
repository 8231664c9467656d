"""The GM's side of a handout. Until one is shown, none of the journal is loaded."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.widgets.buttons import Button
from ui.widgets.menus import MenuItem

if TYPE_CHECKING:
    from ui.players.handout import HandoutPane

TAKE_DOWN_KEY = "Shift+F5"


def on_show(desk: Desk) -> int | None:
    number: int | None = desk.campaign.store.setting("handout")
    return number


def take_down(desk: Desk) -> None:
    from gm_assistant.services.journal import handouts

    desk.store(partial(handouts.take_down, desk.campaign.store))


class Handouts:
    def __init__(self, desk: Desk) -> None:
        self.pane: HandoutPane | None = None
        self._desk = desk
        self._drawn: int | None = None
        # On every tab, since a forgotten handout hides the fight from the players.
        self.button = Button(
            tr("journal.take_down"), partial(take_down, desk), key=TAKE_DOWN_KEY, tone="chosen"
        )
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def menu_items(self) -> list[MenuItem]:
        if on_show(self._desk) is None:
            return []
        items = [
            (tr("journal.take_down"), TAKE_DOWN_KEY, partial(take_down, self._desk)),
            (tr("journal.scroll_down"), "Ctrl+Shift+PgDown", partial(self._scroll, 0.8)),
            (tr("journal.scroll_up"), "Ctrl+Shift+PgUp", partial(self._scroll, -0.8)),
        ]
        return [MenuItem(*item, "players.title") for item in items]

    def show_button(self) -> None:
        self.button.setVisible(on_show(self._desk) is not None)

    def refresh(self, window: QWidget) -> None:
        number = on_show(self._desk)
        if number == self._drawn:
            return
        from gm_assistant.services.viewers.handout_view import handout_view
        from ui.players.handout import HandoutPane

        self.pane = self.pane or HandoutPane(window)
        self.pane.show_view(handout_view(self._desk.campaign.store))
        self._drawn = number

    def tell(self, *, window_is_open: bool) -> None:
        self._desk.said.emit(
            tr("journal.now_shown" if window_is_open else "journal.open_their_window"), False
        )

    def forget_window(self) -> None:
        self.pane = self._drawn = None

    def _scroll(self, pages: float) -> None:
        if self.pane:
            self.pane.scroll_by(pages)
