"""A page or a game night's recap as one Markdown or PDF file."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from gm_assistant.formats.prose import heading, spans_in
from gm_assistant.formats.reading import Progress
from gm_assistant.services.journal.recap import Recap, recap
from gm_assistant.services.transfer import exporting
from gm_assistant.text.catalog import tr
from ui.desk import Desk
from ui.transfer.blocks import Typesetter
from ui.transfer.exporting import save_as
from ui.widgets.typesetting import Setting, typeset

_ON_PAPER = {"text": "#000000", "muted": "#555555", "line": "#999999", "raised": "#eeeeee"}


def export(desk: Desk, page_id: int, *, players: bool) -> None:
    made = recap(desk.campaign, page_id, players=players)

    def write(path: Path, progress: Progress) -> list[str]:
        printed = path.suffix.lower() == ".pdf"
        exporting.save(desk.campaign, path, pdf_of(made) if printed else made.markdown().encode())
        return _font_warnings(made) if printed else []

    name = tr("journal.players_file", title=made.title) if players else made.title
    save_as(desk.window, tr("journal.export").rstrip("…"), name, (".pdf", ".md"), write)


def pdf_of(made: Recap) -> bytes:
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(file)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
    writer.setResolution(300)
    writer.setTitle(made.title)
    writer.setCreator("GM Assistant")
    page = writer.pageLayout().paintRectPixels(writer.resolution())
    picture = cache(lambda id: QImage.fromData(made.pictures(id) or b""))
    setting = Setting(
        42, page.width() - 20, page.height() * 2 // 3, picture, lambda ink: QColor(_ON_PAPER[ink])
    )
    document = QTextDocument()
    typeset(document, [heading(made.title, 1), *made.blocks], setting)
    document.setPageSize(page.size())
    document.print_(writer)
    return bytes(file.data().data())


def _font_warnings(made: Recap) -> list[str]:
    letters = {*made.title, *(letter for span in spans_in(made.blocks) for letter in span.text)}
    missing = Typesetter(1000, 30).missing(letters)
    return [tr("journal.no_font", letters=" ".join(sorted(missing)[:20]))] if missing else []
