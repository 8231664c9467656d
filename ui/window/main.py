"""The main window: which campaign is open, and its screens."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QLibraryInfo, QTimer, QTranslator
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
)
from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.services import new_names
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.session.session import Session
from gm_assistant.services.storage.backups import Backup
from gm_assistant.services.storage.failures import StorageError, failure_text
from gm_assistant.services.storage.preferences import Preferences, backup_root, home
from gm_assistant.text.catalog import language, set_language, tr
from ui.desk import Desk, campaign_filters
from ui.theme import look
from ui.transfer import menu as transfers
from ui.widgets.after_paint import AfterPaint
from ui.widgets.layout import Backdrop
from ui.widgets.menus import MenuItem
from ui.widgets.messages import ask, tell
from ui.widgets.status import StatusLine
from ui.window import menu
from ui.window.keyed import KeyedWindow
from ui.window.workspace import Workspace

_ICON_MS = 100
_MAP_FILES = (".dd2vtt", ".uvtt", ".df2vtt")


class MainWindow(KeyedWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.campaign: Campaign | None = None
        self.session: Session | None = None  # outlives the screens
        self._giving_up = False  # on what is being typed, as the file is about to be opened anew
        self._qt_words = QTranslator(self)
        self.setAcceptDrops(True)
        # Reading and drawing an SVG can wait until the fight is on the screen.
        AfterPaint(self, _ICON_MS, self._show_icon).ask()
        self.setMinimumSize(800, 500)
        self._placed = self.restoreGeometry(QByteArray.fromBase64(preferences.get("geometry", "").encode()))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._recolour)

    def start(self, path: Path | None = None) -> None:
        """Open this campaign, or else the one that was open last."""
        self._dress()
        last = self.preferences.get("open", "")
        if not ((path or last) and self.open_campaign(path or Path(last), resume=True)):
            self.rebuild()

    def present(self) -> None:
        """As it was left; at first, over the whole screen, which on a laptop is just enough."""
        if self._placed:
            self.show()
        else:
            self.resize(self.screen().availableSize() * 0.9)
            self.showMaximized()
        if self.workspace:
            self.workspace.players.bring_back()

    def open_campaign(self, path: Path, *, resume: bool = False) -> bool:
        if self.campaign and self.campaign.path == path.absolute():
            return True
        campaign = None
        try:
            campaign = Campaign.open(path, backup_root=backup_root())
            campaign.current()
        except StorageError as error:
            from ui.window import restoring

            if campaign:
                campaign.close()
            return restoring.offer_backup(self, error, path, self.open_campaign)
        same = resume and str(campaign.path) == self.preferences.get("open", "")
        return self.take(campaign, self.preferences.get("tab", "") if same else "")

    def take(self, campaign: Campaign, tab: str = "") -> bool:
        if not self._close_campaign():
            campaign.close()
            return False
        campaign.store.file.claim()
        self.campaign, self.session = campaign, Session(campaign)
        self._remember_campaign()
        self.rebuild(tab=tab or ("fight" if campaign.current() else "roster"))
        self._tell_of_new_names(campaign)
        self.phones.resume_soon()
        return True

    def browse(self) -> None:
        from ui.widgets.file_dialogs import chosen, file_dialog

        folder = self.campaign.path.parent if self.campaign else home() / "campaigns"
        if path := chosen(file_dialog(self, tr("menu.open_campaign"), campaign_filters(), folder)):
            self.open_campaign(path)

    def new_campaign(self) -> None:
        from ui.window.new_campaign import NewCampaign

        dialog = NewCampaign(self)
        dialog.accepted.connect(lambda: dialog.campaign and self.take(dialog.campaign))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def open_demo(self, system: str) -> None:
        from gm_assistant.services.transfer.demos import create_demo

        try:
            self.take(create_demo(system, backup_root=backup_root()))
        except StorageError as error:
            tell(self, failure_text(error))

    def show_welcome(self) -> None:
        if self._close_campaign():
            self.preferences.set("open", "")
            self.preferences.set("players_shown", False)
            self.rebuild()

    def show_backups(self) -> None:
        from ui.window import restoring

        if self.campaign:
            restoring.choose_backup(self, self.campaign.path, self._reopen)

    def prefer(self, key: str, value: object) -> None:
        if self.workspace and not self.workspace.flush():
            return
        before = (language(), look.scale())
        self.preferences.set(key, value)
        if key == "language":
            set_language(str(value))
        if (language(), self._scale()) == before:
            self._recolour()
        else:
            self.rebuild(what=self.workspace.shown.showing() if self.workspace else None)

    def rebuild(self, *, tab: str = "", what: object = None) -> None:
        """Make every screen anew from the campaign, in the present language and look."""
        old = self.workspace
        tab = tab or (old.tab if old else "")
        if old:
            old.flush()
        self._clear()
        self._dress()
        self.show_title()
        if self.session is None:
            self._welcome()
            return
        desk = Desk(self, self.session, self.preferences)
        desk.moved.connect(self._remember_campaign)
        desk.asked_reopen.connect(self._reopen_soon)
        self.workspace = Workspace(desk, self.window_items)
        desk.setParent(self.workspace)
        self.setCentralWidget(Backdrop(self.workspace))
        self.phones.show_in(self.workspace)
        self.workspace.go(tab if tab in {*self.workspace.tabs, *self.workspace.screens} else "fight", what)
        if self.isVisible():  # at the start, `present` first puts this window on its screen
            self.workspace.players.bring_back()

    def recover(self, error: BaseException) -> None:
        """After an exception that nothing expected."""
        if isinstance(error, StorageError) and self.workspace:
            self.workspace.desk.recover(error)
            if self._giving_up or not self.workspace.flush():
                return
        elif isinstance(error, StorageError):
            tell(self, failure_text(error))
        elif self.session:
            self.session.start_over()  # the step in hand may be what caused it
        self._rebuild_what_can_be_read()

    def window_items(self) -> list[MenuItem]:
        return [*self.phones.menu_items(), *menu.window_items(self)]

    def show_title(self) -> None:
        # Qt would take [*] for its own mark of an unsaved document.
        title = self.campaign.title.replace("[*]", "[*][*]") if self.campaign else ""
        self.setWindowTitle(" — ".join(filter(None, (title, "GM Assistant"))))

    def customEvent(self, event: QEvent) -> None:
        if isinstance(event, StatusLine) and self.workspace:
            self.workspace.desk.said.emit(event.text, False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        # Later, so that the program that was dragged from is not held up by our dialog.
        for url in event.mimeData().urls():
            if url.isLocalFile():
                QTimer.singleShot(0, self, partial(self._take_file, Path(url.toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._close_campaign():
            event.ignore()
            return
        self.preferences.set("geometry", self.saveGeometry().toBase64().toStdString())
        QApplication.removeTranslator(self._qt_words)

    def _tell_of_new_names(self, campaign: Campaign) -> None:
        with suppress(StorageError):
            if found := new_names.newly_valued(campaign):
                tell(self, new_names.notice(found))
            new_names.mark_told(campaign)

    def _take_file(self, path: Path) -> None:
        from ui.widgets.file_dialogs import PICTURES

        editor = getattr(self.workspace.shown, "editor", None) if self.workspace else None
        if self.workspace is None or path.suffix in (SUFFIX, ".db", ".sqlite"):
            self.open_campaign(path)
        elif editor and editor.id and path.suffix.lower() in PICTURES:
            editor.portrait.take_file(path)
        elif path.suffix.lower() in (*_MAP_FILES, *PICTURES):
            self.workspace.shown.take_map(path)
        else:
            transfers.import_file(self.workspace.desk, path)

    def _show_icon(self) -> None:
        self.setWindowIcon(look.icon())

    def _scale(self) -> int:
        return self.preferences.get("scale", 0) or look.usual_scale()

    def _recolour(self) -> None:
        look.apply(self.preferences.get("theme", "system"), look.scale())

    def _dress(self) -> None:
        look.apply(self.preferences.get("theme", "system"), self._scale())
        QApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._qt_words.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._qt_words)

    def _welcome(self) -> None:
        from ui.window.welcome import Welcome

        starts, languages = menu.starting_items(self), menu.language_items(self)
        welcome = Welcome(
            self.open_demo,
            starts,
            self.preferences.recent(),
            self.open_campaign,
            languages,
            menu.manual_item(self),
        )
        self.setCentralWidget(Backdrop(welcome))
        welcome.setFocus()

    def _remember_campaign(self) -> None:
        assert self.campaign
        self.preferences.opened(self.campaign.path)
        self.preferences.set("open", str(self.campaign.path))

    def _rebuild_what_can_be_read(self) -> None:
        """A screen that fails again would bring its message back for ever, so the GM is taken off it."""
        for tab in ("", "fight"):
            with suppress(StorageError):
                self.rebuild(tab=tab)
                return
            self._clear()
        self.show_welcome()

    def _reopen_soon(self) -> None:
        self._giving_up = True
        QTimer.singleShot(0, self, self._reopen_without_the_change)

    def _reopen_without_the_change(self) -> None:
        """Storing it first would only ask the same question again."""
        self._giving_up = False
        if self.workspace:
            # A field stores itself as it loses the focus.
            for widget in self.workspace.findChildren(QWidget):
                widget.blockSignals(True)
        self._clear()
        self._reopen()
        if self.workspace:
            self.workspace.desk.said.emit(tr("storage.reopened"), False)

    def _reopen(self, backup: Backup | None = None) -> None:
        from ui.window import restoring

        path = self.campaign.path if self.campaign else None
        if path and self._close_campaign():
            if backup:
                restoring.restore(self, backup, path)
            if not self.open_campaign(path):
                self.rebuild()

    def _clear(self) -> None:
        self.stray_key.dismiss()
        self.phones.show_in(None)
        if self.workspace:
            self.workspace.put_away()
        self.workspace = None
        self.setCentralWidget(Backdrop(QWidget()))

    def _close_campaign(self) -> bool:
        unsaved = self.workspace and not self.workspace.flush()
        if unsaved and ask(self, tr("app.close_unsaved"), "app.close_anyway", "app.cancel") == "app.cancel":
            return False
        self._clear()
        self.phones.turn_off(for_good=False)
        if self.session:
            self.session.close()
        if self.campaign:
            self.campaign.close()
        self.campaign = self.session = None
        return True
