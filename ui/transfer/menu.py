"""The window's way to import and export. Their readers and writers are loaded only when used."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gm_assistant.services.fights.play import Play
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.widgets.menus import MenuItem
from ui.widgets.messages import ask


def holds_cells(text: str) -> bool:
    return len(text.strip().splitlines()) > 1


def import_file(desk: Desk, path: Path | None = None) -> None:
    from ui.transfer import importing

    _import(desk, partial(importing.import_file, desk.window, desk.campaign, path))


def import_pasted(desk: Desk) -> None:
    from ui.transfer import importing

    text = QApplication.clipboard().text()
    if not holds_cells(text):
        desk.said.emit(tr("roster.no_cells"), True)
    else:
        _import(desk, partial(importing.import_pasted, desk.window, desk.campaign, text))


def _import(desk: Desk, bring_in: Callable[[], bool]) -> None:
    from gm_assistant.services.transfer.undoing import noting_import

    if desk.flush() and noting_import(desk.campaign, bring_in):
        desk.went.emit("roster", None)
        desk.said.emit(tr("roster.imported", count=len(desk.campaign.roster.entries())), False)


def take_back_import(desk: Desk, otherwise: str = "roster.nothing_to_take_back") -> None:
    from gm_assistant.services.transfer import importing, undoing

    if not desk.flush() or not importing.can_take_back(desk.campaign):
        desk.said.emit(tr(otherwise), True)
        return
    # It may have been months ago, and Ctrl+Z is easily pressed.
    if (
        ask(desk.window, tr("roster.take_back_question"), "roster.take_back_import", "app.cancel")
        == "app.cancel"
    ):
        return
    kept: list[str] = []
    if desk.store(lambda: kept.extend(undoing.take_back(desk.campaign))):
        desk.went.emit("roster", None)
        edited = tr("roster.kept_as_edited", names=", ".join(kept[:20])) if kept else ""
        desk.said.emit(f"{tr('roster.import_taken_back')} {edited}".strip(), False)


def export_roster(desk: Desk, *, empty: bool = False) -> None:
    from ui.transfer import exporting

    if desk.flush():
        (exporting.export_template if empty else exporting.export_roster)(desk.window, desk.campaign)


def print_sheets(desk: Desk, ids: Sequence[int]) -> None:
    from ui.transfer import exporting

    if ids and desk.flush():
        exporting.print_sheets(desk.window, desk.campaign, ids)


def export_log(desk: Desk, play: Play, *, players: bool) -> None:
    from ui.transfer import exporting

    exporting.export_log(desk.window, play, players=players)


def export_scenario(desk: Desk, play: Play) -> None:
    from ui.transfer import exporting

    exporting.export_scenario(desk.window, play)


def roster_items(desk: Desk) -> list[MenuItem]:
    return [
        MenuItem(tr("roster.import_file"), "Ctrl+I", partial(import_file, desk), "menu.transfer"),
        MenuItem(tr("roster.import_pasted"), "Ctrl+V", partial(import_pasted, desk), "menu.transfer"),
        MenuItem(tr("roster.take_back_import"), "", partial(take_back_import, desk), "menu.transfer"),
        MenuItem(tr("roster.export"), "", partial(export_roster, desk), "menu.transfer"),
        MenuItem(tr("roster.export_template"), "", partial(export_roster, desk, empty=True), "menu.transfer"),
    ]


def fight_items(desk: Desk, play: Play) -> list[MenuItem]:
    return [
        MenuItem(tr("menu.export_log"), "", partial(export_log, desk, play, players=False), "menu.transfer"),
        MenuItem(
            tr("menu.export_players_log"), "", partial(export_log, desk, play, players=True), "menu.transfer"
        ),
        MenuItem(tr("menu.export_scenario"), "", partial(export_scenario, desk, play), "menu.transfer"),
    ]
