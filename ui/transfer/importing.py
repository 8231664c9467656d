"""The window's ways in: a chosen or dropped file, and pasted cells."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Progress
from gm_assistant.formats.rosters import Source, open_file, open_text
from gm_assistant.services.campaign import Campaign
from gm_assistant.text.catalog import tr
from ui.transfer.paths import path_to_open
from ui.transfer.preview import Preview
from ui.transfer.progress import Cancelled, watched
from ui.widgets.messages import tell


def import_file(parent: QWidget, campaign: Campaign, path: Path | None = None) -> bool:
    """Asks for the file if none is given. True when the roster changed."""
    file = path or path_to_open(parent)
    if file is None:
        return False
    return _import(parent, campaign, file.name, lambda progress: open_file(file, campaign.system, progress))


def import_pasted(parent: QWidget, campaign: Campaign, text: str) -> bool:
    name = tr("importing.pasted")
    return _import(parent, campaign, name, lambda progress: open_text(text, campaign.system, progress))


def _import(parent: QWidget, campaign: Campaign, name: str, read: Callable[[Progress], Source]) -> bool:
    try:
        with watched(parent, tr("importing.reading", name=name)) as progress:
            source = read(progress)
    except Cancelled:
        return False
    except BadFile as error:
        tell(parent, f"{name}\n\n{error}")
        return False
    preview = Preview(parent, campaign, name, source)
    changed = bool(preview.exec())
    preview.deleteLater()
    return changed
