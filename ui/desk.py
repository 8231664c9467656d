"""What every screen shares: the open campaign, and the way to the rest of the window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import SUFFIX
from gm_assistant.services.session.session import Session
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.services.storage.preferences import Preferences, free_campaign_path
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.session_link import SessionLink
from ui.widgets.keys import edits_text
from ui.widgets.menus import MenuItem, run_by_key
from ui.widgets.messages import ask, tell

if TYPE_CHECKING:
    from gm_assistant.services.journal.search import Search


class Desk(QObject):
    stored = Signal()
    noticed = Signal(object)  # a `Notice` of the session
    typing = Signal()  # something is on the screen that is not stored yet
    said = Signal(str, bool)  # a line for the status bar, and whether it is a complaint
    went = Signal(str, object)  # a screen's name, and what to show on it
    asked_rule = Signal(str)
    asked_reopen = Signal()
    showed_handout = Signal()
    pinged = Signal(object)  # the point of the map that the players are to look at
    moved = Signal()  # the campaign goes on in another file

    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self.window = window
        self.session = session
        self.campaign = session.campaign
        self.preferences = preferences
        self.random = session.random
        self.link = SessionLink(self, session)
        self.link.noticed.connect(self.noticed)
        self.link.stored.connect(self.stored)
        self.search: Search | None = None  # made at the first Ctrl+K
        self._recovering = False
        # Stores what is being typed on the present screen. False if that failed.
        self.flush: Callable[[], bool] = lambda: True

    def store(self, change: Callable[[], object]) -> bool:
        """Make a change to the campaign. If the disk fails, the GM can retry it, here or in a copy."""
        while True:
            try:
                with self.session.held():
                    change()
            except Refused as refused:
                self.said.emit(reasons_text(refused.reasons), True)
                return False
            except StorageError as error:
                if not self.recover(error):
                    return False
            else:
                self.session.follow()
                self.stored.emit()
                return True

    def recover(self, error: StorageError) -> bool:
        """True if it is worth trying again."""
        self.said.emit(tr("app.not_saved"), True)
        if self._recovering:
            return False  # a field that loses the focus to the message tries to store itself
        self._recovering = True
        try:
            with self.session.held():
                return self._offer_ways_on(error)
        finally:
            self._recovering = False

    def _offer_ways_on(self, error: StorageError) -> bool:
        reopen = ("app.reopen",) if error.cause in ("changed", "gone", "damaged") else ()
        text = f"{failure_text(error)}\n\n{tr('app.nothing_lost')}"
        choice = ask(self.window, text, "app.retry", "app.carry_on", *reopen, "app.cancel")
        if choice == "app.reopen":
            self.asked_reopen.emit()
        if choice == "app.carry_on":
            self._carry_on()
        return choice in ("app.retry", "app.carry_on")

    def _carry_on(self) -> None:
        suggested = free_campaign_path(self.campaign.path.stem, SUFFIX)
        if path := new_campaign_file(self.window, suggested):
            try:
                self.campaign.carry_on_at(path)
            except StorageError as error:
                tell(self.window, failure_text(error))
            else:
                self.moved.emit()


class Screen(QWidget):
    """One tab of the window."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def enter(self, what: object = None) -> None:
        """Called each time that the screen is shown, with what `Desk.went` carried."""

    def showing(self) -> object:
        """What `enter` takes to show the same again, in another language or text size."""
        return None

    def flush(self) -> bool:
        """Store what is being typed. False if that failed."""
        return True

    def types(self, key: str) -> bool:
        """Whether the key is for the widget that has the focus."""
        typing = isinstance(self.focusWidget(), QLineEdit | QPlainTextEdit)
        return typing and (edits_text(key) or key in ("Ctrl+Z", "Ctrl+Y"))

    def press(self, key: str) -> bool:
        """True if the screen used the key; otherwise it goes to the focused widget."""
        return run_by_key(self.menu_items(), key)

    def menu_items(self) -> list[MenuItem]:
        return []

    def take_map(self, path: Path) -> None:
        """A map's file was dropped on the window."""
        self.desk.said.emit(tr("map_ui.nowhere"), True)


def campaign_filters() -> list[str]:
    return [f"{tr('app.campaigns')} (*{SUFFIX} *.db *.sqlite)", f"{tr('app.all_files')} (*)"]


def new_campaign_file(parent: QWidget, suggested: Path) -> Path | None:
    from PySide6.QtWidgets import QFileDialog

    from ui.widgets.file_dialogs import chosen, file_dialog, for_saving, with_extension

    dialog = file_dialog(parent, tr("app.where"), campaign_filters(), suggested.parent)
    # An existing file is refused later, so the dialog must not offer to replace it.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    path = chosen(for_saving(dialog, suggested.name))
    return path and with_extension(path, (SUFFIX, ".db", ".sqlite"))
