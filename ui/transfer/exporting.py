"""The window's ways out: the roster, a template, printed sheets, and a fight's log or scenario."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Found, Progress, system_title
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.play import Play
from gm_assistant.services.storage.preferences import fit_for_file
from gm_assistant.services.transfer import exporting, scenarios
from gm_assistant.text.catalog import tr
from ui.transfer.pages import pdf_of
from ui.transfer.paths import path_to_save
from ui.transfer.printing import PrintDialog
from ui.transfer.progress import Cancelled, watched
from ui.widgets.messages import tell
from ui.widgets.status import StatusLine


def export_roster(parent: QWidget, campaign: Campaign) -> None:
    def write(path: Path, progress: Progress) -> list[str]:
        return exporting.write_roster(campaign, path, progress)

    save_as(parent, tr("exporting.roster"), campaign.title, exporting.ROSTER_SUFFIXES, write)


def export_template(parent: QWidget, campaign: Campaign) -> None:
    def write(path: Path, progress: Progress) -> None:
        exporting.write_template(campaign, path)

    name = tr("exporting.template_name", system=system_title(campaign.system))
    save_as(parent, tr("exporting.template"), name, exporting.TABLE_SUFFIXES, write)


def print_sheets(parent: QWidget, campaign: Campaign, ids: Sequence[int]) -> None:
    print_found(parent, campaign, exporting.as_they_are(campaign, ids))


def print_found(parent: QWidget, campaign: Campaign, characters: Sequence[Found], party: str = "") -> None:
    """A `party` is printed as cards, under its name."""
    if not characters:
        tell(parent, tr("exporting.no_sheets"))
        return
    dialog = PrintDialog(parent, campaign, characters)
    dialog.cards.setChecked(bool(party))
    accepted, options = dialog.exec(), dialog.options
    dialog.deleteLater()

    def write(path: Path, progress: Progress) -> None:
        exporting.save(campaign, path, pdf_of(campaign.system, campaign.title, characters, options, progress))

    if accepted:
        name = characters[0].sheet.name if len(characters) == 1 else campaign.title
        save_as(parent, tr("exporting.print"), party or name, (".pdf",), write)


def export_log(parent: QWidget, play: Play, *, players: bool) -> None:
    def write(path: Path, progress: Progress) -> None:
        exporting.write_log(play, path, players=players)

    name = tr("exporting.players_name") if players else play.name or tr("exporting.log_title")
    save_as(parent, tr("exporting.log"), name, (".md",), write)


def export_scenario(parent: QWidget, play: Play) -> None:
    def write(path: Path, progress: Progress) -> None:
        exporting.save(play.campaign, path, scenarios.export_scenario(play).encode())

    save_as(parent, tr("menu.export_scenario"), play.name, (".toml",), write, tr("exporting.scenario"))


def save_as(
    parent: QWidget,
    title: str,
    name: str,
    suffixes: Sequence[str],
    write: Callable[[Path, Progress], list[str] | None],
    kind: str = "",
) -> None:
    """Asks for a place until the file is written, or the GM gives up."""
    stem = fit_for_file(name).strip(". ")[:60] or "_"
    with suppress(Cancelled):
        while path := path_to_save(parent, title, stem, suffixes, kind):
            try:
                with watched(parent, tr("exporting.writing", name=path.name)) as progress:
                    warnings = write(path, progress)
            except BadFile as error:
                tell(parent, str(error))
                continue
            if warnings:
                tell(parent, "\n".join(warnings))
            QApplication.sendEvent(parent.window(), StatusLine(tr("app.written", path=str(path))))
            return
