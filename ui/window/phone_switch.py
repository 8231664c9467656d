"""Turning phones on and off. While they are off, nothing else of them is loaded."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from gm_assistant.services.storage import kept_seats
from gm_assistant.text.catalog import tr
from ui.widgets.menus import MenuItem
from ui.window.stray_keys import StrayKeyNotice
from ui.window.workspace import Workspace

if TYPE_CHECKING:
    from ui.phones.control import PhoneControl
    from ui.web.phones import Phones


class PhoneSwitch(QObject):
    def __init__(self, window: QObject, notice: StrayKeyNotice) -> None:
        super().__init__(window)
        self.phones: Phones | None = None  # they outlive the screens, but not the campaign
        self.control: PhoneControl | None = None
        self._workspace: Workspace | None = None
        self._notice = notice

    def menu_items(self) -> list[MenuItem]:
        if self.control:
            return self.control.menu_items()
        return [MenuItem(tr("phones.turn_on"), "Ctrl+F8", self._turn_on)] if self._workspace else []

    def start(self, host: str | None = None, port: int | None = None) -> str:
        """Returns the link. Raises `CannotListen`."""
        from ui.web.phones import Phones

        assert self._workspace
        if self.phones is None:
            self.phones = Phones(self._workspace.desk.session, self)
            self.phones.players.show(self._workspace.players.play)
        try:
            self.phones.start(host, port)
        finally:
            if not self.phones.on:
                self.turn_off(for_good=False)
        if self.control is None:
            self.show_in(self._workspace)
        return self.phones.link

    def turn_off(self, *, for_good: bool = True) -> None:
        """Unless `for_good`, they come on again if the campaign is soon reopened."""
        if self.control:
            self.control.remove()
        if self.phones:
            if for_good:
                self.phones.stop()
            self.phones.close()
            self.phones.deleteLater()
        if for_good and self._workspace:
            self._workspace.desk.said.emit(tr("phones.off"), False)
        self.phones = self.control = None

    def show_in(self, workspace: Workspace | None) -> None:
        """The screens are being made anew."""
        if self.control:
            self.control.put_away()
        self._workspace, self.control = workspace, None
        if workspace and self.phones:
            from ui.phones.control import PhoneControl

            self.control = PhoneControl(workspace, self.phones, self.turn_off, self._notice.tell)

    def resume_soon(self) -> None:
        """Once the window is up, and after the command line has had its say."""
        QTimer.singleShot(0, self, self._resume)

    def _resume(self) -> None:
        desk = self._workspace.desk if self._workspace else None
        if desk and not self.phones and kept_seats.were_on(desk.campaign.path) and self._try_to_start():
            notes = self.phones.notes if self.phones else []
            desk.said.emit(" ".join([tr("phones.resumed"), *notes]), bool(notes))

    def _turn_on(self) -> None:
        if self._try_to_start() and self.control:
            self.control.show_or_leave()

    def _try_to_start(self) -> bool:
        from ui.web.listening import CannotListen

        try:
            return bool(self.start())
        except CannotListen as error:
            assert self._workspace
            self._workspace.desk.said.emit(str(error), True)
            return False
