"""The window's own commands: campaigns, the look and the language."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from gm_assistant import __version__, systems
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.preferences import Preferences, home
from gm_assistant.text.catalog import LANGUAGES, language, tr
from ui.theme import look
from ui.widgets.menus import MenuItem
from ui.widgets.messages import tell
from ui.window.workspace import Workspace


class Window(Protocol):
    """What these commands need of the main window."""

    campaign: Campaign | None
    preferences: Preferences
    workspace: Workspace | None

    def window(self) -> QWidget: ...
    def close(self) -> bool: ...
    def new_campaign(self) -> None: ...
    def browse(self) -> None: ...
    def open_campaign(self, path: Path) -> bool: ...
    def open_demo(self, system: str) -> None: ...
    def prefer(self, key: str, value: object) -> None: ...
    def show_backups(self) -> None: ...
    def show_title(self) -> None: ...
    def show_welcome(self) -> None: ...


def starting_items(window: Window) -> list[MenuItem]:
    return [
        MenuItem(tr("menu.new_campaign"), "Ctrl+Shift+N", window.new_campaign, "menu.campaign"),
        MenuItem(tr("menu.open_campaign"), "Ctrl+O", window.browse, "menu.campaign"),
    ]


def manual_item(window: Window) -> MenuItem:
    """In a campaign F1 opens the keys and rules, which lead on to it."""
    return MenuItem(tr("manual.title"), "" if window.campaign else "F1", partial(_manual, window))


def _manual(window: Window) -> None:
    from ui.rules.manual import Manual

    Manual(window.window()).open()


def language_items(window: Window) -> list[MenuItem]:
    return [
        MenuItem(name, "", partial(window.prefer, "language", code), "menu.language", code == language())
        for code, name in LANGUAGES.items()
    ]


def window_items(window: Window) -> list[MenuItem]:
    campaign, items = window.campaign, starting_items(window)
    if campaign:
        items += [
            MenuItem(
                tr("menu.demo", system=tr(f"{name}_play.title")),
                "",
                partial(window.open_demo, name),
                "menu.campaign",
            )
            for name in systems.names()
        ]
        items += [
            MenuItem(tr("menu.rename"), "", partial(_rename, window), "menu.campaign"),
            MenuItem(tr("menu.backups"), "", window.show_backups, "menu.campaign"),
            MenuItem(tr("menu.folder"), "", partial(_show, window, campaign.path.parent), "menu.campaign"),
            MenuItem(tr("menu.data_folder"), "", partial(_show, window, home()), "menu.campaign"),
            MenuItem(tr("menu.close_campaign"), "", window.show_welcome, "menu.campaign"),
        ]
        others = (path for path in window.preferences.recent() if path != campaign.path)
        items += [
            MenuItem(path.stem, "", partial(window.open_campaign, path), "menu.recent") for path in others
        ]
    theme = window.preferences.get("theme", "system")
    return [
        *items,
        *(
            MenuItem(
                tr(f"menu.theme_{it}"), "", partial(window.prefer, "theme", it), "menu.view", it == theme
            )
            for it in look.THEMES
        ),
        MenuItem(tr("menu.larger"), "Ctrl+=", partial(_scale, window, 1), "menu.view"),
        MenuItem(tr("menu.smaller"), "Ctrl+-", partial(_scale, window, -1), "menu.view"),
        MenuItem(tr("menu.usual_size"), "Ctrl+0", partial(window.prefer, "scale", 0), "menu.view"),
        *language_items(window),
        manual_item(window),
        MenuItem(tr("menu.about"), "", partial(_about, window)),
        MenuItem(tr("menu.quit"), "Ctrl+Q", window.close),
    ]


def _show(window: Window, folder: Path) -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder.absolute())):
        tell(window.window(), tr("menu.folder_not_shown", path=str(folder.absolute())))


def _scale(window: Window, by: int) -> None:
    further = [size for size in look.SCALES[::by] if (size - look.scale()) * by > 0]
    if further:
        window.prefer("scale", further[0])
    if window.workspace:
        window.workspace.desk.said.emit(tr("app.text_size", size=look.scale()), False)


def _rename(window: Window) -> None:
    from PySide6.QtWidgets import QInputDialog

    assert window.workspace
    desk = window.workspace.desk
    title, agreed = QInputDialog.getText(
        desk.window, tr("menu.rename").rstrip("…"), tr("tools.name"), text=desk.campaign.title
    )
    if agreed and title.strip() and desk.store(partial(desk.campaign.rename, title)):
        window.show_title()


def _about(window: Window) -> None:
    lines = (
        f"GM Assistant {__version__}",
        tr("app.about"),
        tr("app.unofficial"),
        tr("app.licence", qt=qVersion()),
    )
    tell(window.window(), "\n\n".join(lines))
