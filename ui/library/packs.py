"""The window's way to a ready set of house rules, and to and from a file of rules and books."""

from functools import partial
from pathlib import Path

from gm_assistant.formats import packs as pack_files
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Progress
from gm_assistant.services.library import packs
from gm_assistant.services.transfer import exporting
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.library.changes import ChangesDialog
from ui.library.shelves import shelves_of
from ui.library.starts import StartChooser
from ui.transfer.exporting import save_as
from ui.transfer.paths import path_to_open
from ui.widgets.labels import label
from ui.widgets.menus import MenuItem
from ui.widgets.messages import tell


def file_items(desk: Desk) -> list[MenuItem]:
    return [
        MenuItem(tr("library.import"), "", partial(import_file, desk)),
        MenuItem(tr("library.export"), "", partial(export_file, desk)),
    ]


def choose_start(desk: Desk) -> None:
    campaign = desk.campaign
    if not campaign.system.starts or not desk.flush():
        return
    starts = campaign.system.starts()
    changes = [packs.changes_to_start(campaign, it) for it in starts]
    nearest = min(
        range(len(starts)), key=lambda at: sum(isinstance(it, packs.RuleChange) for it in changes[at])
    )
    chooser = StartChooser(starts, nearest)
    dialog = ChangesDialog(desk.window, tr("library.starts"), shelves_of(desk), chooser)
    # A condition that the GM has changed is theirs; one of another set is scaled for other dice.
    stock = [
        entry for it in starts for shelf in campaign.system.rule_shelves for entry in getattr(it.rules, shelf)
    ]

    def show() -> None:
        dialog.show_changes(changes[chooser.place], lambda old: old in stock)

    chooser.changed.connect(show)
    show()
    if chosen := _chosen(dialog):
        _apply(desk, chosen, "library.did_start", chooser.start.title)


def import_file(desk: Desk, path: Path | None = None) -> None:
    if not desk.flush():
        return
    path = path or path_to_open(
        desk.window, tr("library.import").rstrip("…"), tr("library.files"), (".toml",)
    )
    if path is None:
        return
    try:
        pack = pack_files.read(path, desk.campaign.system)
    except BadFile as error:
        tell(desk.window, f"{path.name}\n{error}\n\n{tr('library.nothing_changed')}")
        return
    said = tr("library.from_file", name=path.name) + f" {tr('library.no_characters')}" * pack.has_characters
    dialog = ChangesDialog(desk.window, tr("library.import"), shelves_of(desk), label(said, wrap=True))
    dialog.show_changes(packs.changes_by(desk.campaign, pack))
    if chosen := _chosen(dialog):
        _apply(desk, chosen, "library.did_import", path.name)


def export_file(desk: Desk) -> None:
    campaign = desk.campaign

    def write(path: Path, progress: Progress) -> None:
        exporting.save(campaign, path, pack_files.write(campaign.system, packs.pack_of(campaign)))

    if desk.flush():
        name = tr("library.file_name", title=campaign.title[:40])
        save_as(desk.window, tr("library.export").rstrip("…"), name, (".toml",), write, tr("library.files"))


def _chosen(dialog: ChangesDialog) -> list[packs.Change]:
    chosen = dialog.chosen if dialog.exec() else []
    dialog.deleteLater()
    return chosen


def _apply(desk: Desk, changes: list[packs.Change], phrase: str, name: str) -> None:
    if desk.store(partial(packs.apply, desk.campaign, changes, phrase, name)):
        ruled = any(isinstance(it, packs.RuleChange) for it in changes)
        first = next((it.shelf for it in changes if not isinstance(it, packs.RuleChange)), "")
        desk.went.emit(*(("rules", None) if ruled else ("library", (first, ""))))
        desk.said.emit(tr("library.applied", count=len(changes)), False)
