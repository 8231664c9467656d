"""The field in which a page is typed. It completes links, and passes pictures on."""

import re
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gm_assistant.formats.links import Link, Target
from gm_assistant.rules.core import limits
from gm_assistant.services.journal.names import Names
from gm_assistant.text.catalog import tr
from ui.journal.pictures import offered
from ui.theme.look import px
from ui.widgets.keys import key_name
from ui.widgets.lists import NameList

_BEGUN = re.compile(r"\[\[([^\[\]|]{0,200})$")
_CLOSED = re.compile(r"[^\[\]]*\]\]")
_MOST_OFFERED = 7


def _units(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Writer(QPlainTextEdit):
    given_pictures = Signal(object)  # paths and images
    too_long = Signal()

    def __init__(self, names: Callable[[], Names]) -> None:
        super().__init__()
        self._names = names
        self._targets: list[Target] = []
        self.offers = NameList(tr("journal.link"))
        self.offers.setParent(self)
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offers.hide()
        self.offers.clicked.connect(self._complete)
        self.setAccessibleName(tr("journal.text"))
        self.setPlaceholderText(tr("journal.write_here"))
        self.setTabChangesFocus(True)
        self.cursorPositionChanged.connect(self.offers.hide)

    @property
    def text(self) -> str:
        """`toPlainText` would turn a no-break space into a plain one."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def put(self, text: str) -> None:
        self.blockSignals(True)
        self.setPlainText(text)
        self.blockSignals(False)
        self.offers.hide()

    def begin_link(self) -> None:
        """For a layout with no square brackets. What is selected is the name so far."""
        self.insertPlainText("[[" + self.textCursor().selectedText())
        self._offer()

    def insert_line(self, text: str) -> None:
        self.insertPlainText(("" if self.textCursor().atBlockStart() else "\n") + text + "\n")

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        kept = len(self.text) - len(self.textCursor().selectedText())
        if pictures := offered(source):
            self.given_pictures.emit(pictures)
        elif kept + len(source.text()) > limits.TEXT_LENGTH:
            self.too_long.emit()
        else:
            self.insertPlainText(source.text())

    def focusNextPrevChild(self, next: bool) -> bool:
        return not self.offers.isVisible() and super().focusNextPrevChild(next)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.offers.hide()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event) if self.offers.isVisible() else ""
        if key in ("Up", "Down"):
            self.offers.keyPressEvent(event)
        elif key in ("Enter", "Tab"):
            self._complete()
        elif key == "Esc":
            self.offers.hide()
        else:
            super().keyPressEvent(event)
            if (event.text().isprintable() and event.text()) or event.key() == Qt.Key.Key_Backspace:
                self._offer()

    def _typed_name(self) -> str | None:
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        begun = _BEGUN.search(cursor.selectedText()[-210:])
        return begun[1] if begun else None

    def _offer(self) -> None:
        typed, names = self._typed_name(), self._names()
        targets = self._targets = [] if typed is None else names.completions(typed, _MOST_OFFERED)
        shown = [names.link_to(target).name for target in targets]
        notes = [tr(f"journal.kind_{target.kind}") for target in targets]
        if typed and typed.strip() and names.target(Link(typed)) is None:
            shown.append(typed.strip())
            notes.append(tr("journal.no_such_yet"))
        self.offers.setVisible(bool(shown))
        if shown:
            self.offers.fill(shown, notes.__getitem__, 0)
            self._place(len(shown))

    def _place(self, rows: int) -> None:
        self.offers.resize(min(px(340), self.width()), rows * px(28) + 4)
        at, size = self.cursorRect(), self.offers.size()
        fits_below = at.bottom() + px(8) + size.height() <= self.height()
        top = at.bottom() + px(8) if fits_below else max(0, at.top() - size.height())
        self.offers.move(QPoint(min(at.left(), self.width() - size.width()), top))

    def _complete(self) -> None:
        typed, row = self._typed_name(), self.offers.row
        self.offers.hide()
        if typed is None:
            return
        link = (
            self._names().link_to(self._targets[row])
            if 0 <= row < len(self._targets)
            else Link(typed.strip())
        )
        cursor = self.textCursor()
        here = cursor.position()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        rest = closed[0] if (closed := _CLOSED.match(cursor.selectedText())) else ""
        cursor.setPosition(here - _units(typed) - 2)
        cursor.setPosition(here + _units(rest), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(str(link._replace(label=rest.removesuffix("]]").partition("|")[2])))
        self.setTextCursor(cursor)
