"""The log: each total term by term, with a link to its rule."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from gm_assistant.services.fights.history import Entry, History
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import Line, line_of
from ui.theme.look import colour, font, px

# Steps kept in the document, so that the thousandth step costs what the first did.
_KEPT = 80
_EARLIER = "earlier"
_STYLES = {
    "": ("text", "text"),
    "bold": ("bold", "text"),
    "harm": ("bold", "harm"),
    "good": ("bold", "good"),
    "detail": ("small", "muted"),
    "link": ("small", "link"),
    "heading": ("bold", "accent"),
}


def _formats() -> dict[str, QTextCharFormat]:
    formats = {style: QTextCharFormat() for style in _STYLES}
    for style, (role, ink) in _STYLES.items():
        formats[style].setFont(font(role))
        formats[style].setForeground(colour(ink))
    return formats


class Log(QTextBrowser):
    rule_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("fight.log"))
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._clicked)
        self._history: History | None = None
        self._shown: list[tuple[Entry, int]] = []  # each with its length in characters
        self._following = False
        self._formats = _formats()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._formats = _formats()

    def show_history(self, history: History) -> None:
        """Writes only what has changed since the last call."""
        recent = {entry.number: entry for entry in history.recent}
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        while self._shown and recent.get(self._shown[-1][0].number) != self._shown[-1][0]:
            cursor.setPosition(cursor.position() - self._shown.pop()[1], QTextCursor.MoveMode.KeepAnchor)
        if history is not self._history or not self._shown or len(self._shown) > _KEPT:
            self.show_entries(history, history.recent)
        else:
            cursor.beginEditBlock()
            cursor.removeSelectedText()
            self._write(
                cursor, (entry for entry in history.recent if entry.number > self._shown[-1][0].number)
            )
            cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._following = True
        self.viewport().update(0, 0, px(2), self.height())

    def show_entries(self, history: History, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        self._history, self._shown = history, []
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if not entries:
            cursor.insertText(tr("fight.empty_log"), self._formats["detail"])
        elif entries[0].number > 1:
            self._link(cursor, tr("fight.earlier"), _EARLIER)
        else:
            cursor.insertText(tr("fight.log_start"), self._formats["detail"])
        self._write(cursor, entries)
        cursor.endEditBlock()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A bar beside the last step, for a GM who looks back from the table."""
        super().paintEvent(event)
        if self._shown and self._following:
            cursor = QTextCursor(self.document())
            cursor.movePosition(QTextCursor.MoveOperation.End)
            bottom = self.cursorRect(cursor).bottom()
            cursor.setPosition(cursor.position() - max(0, self._shown[-1][1] - 1))
            top = self.cursorRect(cursor).top()
            QPainter(self.viewport()).fillRect(0, top, px(2), bottom - top, colour("accent"))

    def _write(self, cursor: QTextCursor, entries: Iterable[Entry]) -> None:
        for entry in entries:
            start = cursor.position()
            lines = [line_of(record) for record in entry.events]
            for place, line in enumerate(lines):
                # A run of bare arithmetic under one rule, such as everyone's Reaction, cites it once.
                repeats = place and not line.headline and not lines[place - 1].headline
                if repeats and line.rule == lines[place - 1].rule:
                    line = line._replace(rule="")
                self._write_line(cursor, line, first=not place)
            self._shown.append((entry, cursor.position() - start))

    def _write_line(self, cursor: QTextCursor, line: Line, first: bool) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(px(9 if first or line.heading else 2))
        block.setLeftMargin(px(7))
        cursor.insertBlock(block, self._formats["detail"])
        for text, style in line.headline:
            cursor.insertText(text, self._formats["heading" if line.heading else style])
        if line.detail:
            cursor.insertText("\u2028" * bool(line.headline) + line.detail, self._formats["detail"])
        if line.rule:
            cursor.insertText(" ", self._formats["detail"])
            self._link(cursor, line.rule.replace("-", "\u2011"), line.rule)

    def _link(self, cursor: QTextCursor, text: str, goal: str) -> None:
        link = QTextCharFormat(self._formats["link"])
        link.setAnchor(True)
        link.setAnchorHref(goal)
        cursor.insertText(text, link)

    def _clicked(self, url: QUrl) -> None:
        if url.toString() != _EARLIER:
            self.rule_clicked.emit(url.toString())
        elif self._history:
            bar = self.verticalScrollBar()
            below = bar.maximum() - bar.value()
            self.show_entries(self._history, self._history.entries(max(1, self._shown[0][0].number - 300)))
            bar.setValue(round(self.document().size().height()) - self.viewport().height() - below)
