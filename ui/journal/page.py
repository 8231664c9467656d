"""The open page: read, or written beside how it will read. It is stored as it is typed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.prose import blocks_of, picture_mark, remark
from gm_assistant.rules.core import limits
from gm_assistant.services.journal.names import Names
from gm_assistant.services.journal.pages import Journal, Page, too_long
from gm_assistant.services.journal.recap import recap
from gm_assistant.services.journal.words import best_line, folded, words_in
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.desk import Desk
from ui.journal.pictures import stored_form
from ui.journal.reader import Reader
from ui.journal.writer import Writer
from ui.theme.look import font
from ui.widgets.autosave import Autosave
from ui.widgets.file_dialogs import PICTURES, Place, chosen, file_dialog, usual_folder
from ui.widgets.layout import column, row

# Qt ends a block with a paragraph separator, or with the edge of a table's cell.
_ONE_LINE_A_BLOCK = str.maketrans("\u2029\ufdd0\ufdd1", "\n\n\n")


class OpenPage(QWidget):
    renamed = Signal()
    turned = Signal()  # from reading to writing, or back

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.page: Page | None = None
        self.writing = False
        self._desk, self._journal = desk, Journal(desk.campaign.store)
        # As they were when the text was put in the field, which is what its links mean.
        self.names = Names(desk.campaign)
        self._stored = "", ""
        self.title = QLineEdit()
        self.title.setFont(font("title"))
        self.title.setMaxLength(limits.NAME_LENGTH)
        self.title.setAccessibleName(tr("journal.title"))
        self.writer = Writer(lambda: self.names)
        self.reader = Reader(
            tr("app.journal"), self._journal.picture, lambda link: self.names.target(link) is not None
        )
        self._autosave = Autosave(self, self.flush)
        for typed in (self.title.textEdited, self.writer.textChanged):
            typed.connect(desk.typing)
            typed.connect(self._autosave.typed)
        self.title.returnPressed.connect(self.write)
        self.writer.given_pictures.connect(self.add_pictures)
        self.writer.too_long.connect(lambda: desk.said.emit(reasons_text(too_long().reasons), True))
        self.setLayout(column(self.title, (row((self.writer, 1), (self.reader, 1), gap=10), 1)))

    def load(self, id: int | None) -> None:
        """What was typed must have been stored. The same page keeps its place, and its undo if it can."""
        same = self.page is not None and self.page.id == id
        self.page = page = None if id is None else self._journal.page(id)
        if page is None:
            return
        self.names = Names(self._desk.campaign)
        text = self.names.to_type(self._journal.text(page.id))
        if not same or text != self.writer.text:
            self.writer.put(text)
            self.writer.moveCursor(QTextCursor.MoveOperation.End)
        self.title.setText(page.title)
        self.title.setCursorPosition(0)
        self.title.setPlaceholderText(page._replace(title="").name)
        self._stored = self.title.text(), self.writer.text
        self._turn(writing=self.writing and same, same_page=same)

    def flush(self) -> bool:
        self._autosave.stop()
        if self.page is None:
            return True
        id, typed, before = self.page.id, (self.title.text(), self.writer.text), self._stored
        if typed == before:
            self._desk.stored.emit()
            return True
        if not self._desk.store(lambda: self._journal.write(id, typed[0], self.names.to_store(typed[1]))):
            return False
        self._stored, self.page = typed, self._journal.page(id)
        if typed[0] != before[0]:
            self.renamed.emit()
        if typed[1] != before[1]:
            self._draw(same_page=True)
        return True

    def write(self) -> None:
        if self.page and not self.writing:
            self._turn(writing=True)
        self.writer.setFocus()

    def read(self) -> None:
        if self.page and self.flush():
            self._turn(writing=False)
            self.reader.setFocus()

    def turn(self) -> None:
        (self.read if self.writing else self.write)()

    def add_link(self) -> None:
        self.write()
        self.writer.begin_link()

    def browse(self) -> None:
        patterns = f"{tr('roster.pictures')} ({' '.join(f'*{suffix}' for suffix in PICTURES)})"
        folder = usual_folder(Place.PicturesLocation)
        if path := chosen(file_dialog(self, tr("journal.picture_item").rstrip("…"), [patterns], folder)):
            self.add_pictures([path])

    def add_pictures(self, sources: Sequence[Path | QImage]) -> None:
        self.write()
        complaint = ""
        for source in sources:
            try:
                image = stored_form(source)
            except BadFile as error:
                complaint = str(error)
            else:
                if not self._desk.store(partial(self._add_picture, image)):
                    return
        if self.flush() and complaint:
            self._desk.said.emit(complaint, True)

    def point_at(self, words: Sequence[str], line: str) -> None:
        """Select a word that begins with one of these, in the paragraph most like the line."""
        document, sought = self.reader.document(), [*words, *words, *words_in(folded(line))[:12]]
        number = best_line(folded(document.toRawText().translate(_ONE_LINE_A_BLOCK)), sought)
        if number is None:
            return
        block = document.findBlockByNumber(number)
        cursor = QTextCursor(block)
        self.reader.setTextCursor(cursor)
        while cursor.block() == block:
            word = QTextCursor(cursor)
            word.select(QTextCursor.SelectionType.WordUnderCursor)
            if folded(word.selectedText()).startswith(tuple(words)):
                self.reader.setTextCursor(word)
                return
            if not cursor.movePosition(QTextCursor.MoveOperation.NextWord):
                return

    def _add_picture(self, image: bytes) -> None:
        self.writer.insert_line(picture_mark(self._journal.add_picture(image)))

    def _turn(self, *, writing: bool, same_page: bool = True) -> None:
        self.writing = writing
        self.writer.setVisible(writing)
        self._draw(same_page=same_page)
        self.turned.emit()

    def _draw(self, *, same_page: bool) -> None:
        """Once there are notes, only they are beside the field: a night's logs would slow the typing."""
        assert self.page
        notes = self._journal.text(self.page.id) if self.writing else ""
        if self.writing and (notes or not self.page.day):
            blocks = [*blocks_of(notes), *([remark(tr("journal.rest_of_night"))] if self.page.day else [])]
        else:
            blocks = recap(self._desk.campaign, self.page.id).blocks or [remark(tr("journal.nothing_yet"))]
        self.reader.show_blocks(blocks, same_page=same_page)
