"""The log: what came of each step, and on request each total term by term, with a link to its rule."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gm_assistant.services.fights.history import Entry, History
from gm_assistant.text.catalog import tr
from gm_assistant.text.results import results_of
from gm_assistant.text.sentences import Line, line_of
from ui.theme.look import colour, font, px
from ui.widgets.layout import give_viewport

# Steps kept in the document, so that the thousandth step costs what the first did.
_KEPT = 300
_BEFORE_MARKED = 80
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
    step_asked = Signal(int)  # to be amended

    def __init__(self, *, working: bool = True) -> None:
        """Without `working`, a step shows its results until it is clicked."""
        super().__init__()
        give_viewport(self)
        self.working = working
        self._turned: set[int] = set()  # the steps that a click has made unlike the rest
        self._pressed: int | None = None
        self.setAccessibleName(tr("fight.log"))
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        # So that Qt scrolls what is there, and paints only the new lines.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.anchorClicked.connect(self._clicked)
        self._history: History | None = None
        self._shown: list[tuple[Entry, int]] = []  # each with its length in characters
        self._following = False
        self._barred: tuple[object, QRect] = (None, QRect())  # in the document, and what that depends on
        self._rewrites = self._written = 0
        self._marked: int | None = None
        self._formats = _formats()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._formats = _formats()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # The bar moves at every step, and nothing behind it need be painted. Styling has cleared this.
        self.verticalScrollBar().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A tall form takes room from the log, and the last step must not go with it."""
        bar = self.verticalScrollBar()
        at_the_end = self._following and bar.value() >= bar.maximum() - px(9)
        super().resizeEvent(event)
        if at_the_end:
            bar.setValue(bar.maximum())

    def show_history(self, history: History) -> None:
        """Writes only what has changed since the last call."""
        self.viewport().update(self._bar())
        recent = {entry.number: entry for entry in history.recent}
        stale = 0
        while self._shown and recent.get(self._shown[-1][0].number) != self._shown[-1][0]:
            self._turned.discard(self._shown[-1][0].number)
            stale += self._shown.pop()[1]
        rewritten, self._rewrites = history.rewrites != self._rewrites, history.rewrites
        if rewritten or history is not self._history or not self._shown or len(self._shown) > _KEPT:
            self.show_entries(history, history.recent)
        else:
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            cursor.movePosition(QTextCursor.MoveOperation.End)
            if stale:
                cursor.setPosition(cursor.position() - stale, QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
            self._write(
                cursor, (entry for entry in history.recent if entry.number > self._shown[-1][0].number)
            )
            cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._following = True
        self.viewport().update(self._bar())

    def show_entries(self, history: History, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        if history is not self._history:
            self._turned = set()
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

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self._shown]

    def show_working(self, working: bool) -> None:
        self.working, self._turned = working, set()
        if self._history:
            self.show_entries(self._history, self.entries)
            self.moveCursor(QTextCursor.MoveOperation.End)
            marked, self._marked = self._marked, None
            self.mark(marked)

    def turn(self, number: int) -> None:
        """Unfold one step's working, or fold it."""
        place = next((place for place, entry in enumerate(self.entries) if entry.number == number), None)
        if place is None:
            return
        self._turned ^= {number}
        start, end = next(span for shown, *span in self._spans() if shown == number)
        bar, cursor = self.verticalScrollBar(), QTextCursor(self.document())
        was, at_the_end = bar.value(), bar.value() >= bar.maximum() - px(9)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        self._shown[place] = self._write_step(cursor, self._shown[place][0])
        cursor.endEditBlock()
        # The last step stays in sight, unless that would push out the one that was clicked.
        cursor.setPosition(start)
        bar.setValue(
            min(bar.maximum(), bar.value() + self.cursorRect(cursor).bottom()) if at_the_end else was
        )
        self.viewport().update()

    def mark(self, number: int | None) -> None:
        """Bring the step that is being amended into sight."""
        if number == self._marked:
            return
        self._marked = number
        if number and self._history and self._shown and number < self._shown[0][0].number:
            self.show_entries(self._history, self._history.entries(max(1, number - _BEFORE_MARKED)))
        marks = []
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for start, end in (span for shown, *span in self._spans() if shown == number):
            cursor.setPosition(min(start + 1, end))
            marks.append(QTextEdit.ExtraSelection())
            marks[0].format.setBackground(colour("accent_fill"))
            whole = QTextCursor(cursor)
            whole.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            marks[0].cursor = whole
        self.setExtraSelections(marks)
        self.setTextCursor(cursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        on_text = event.button() == Qt.MouseButton.LeftButton and not self.anchorAt(at)
        self._pressed = self._step_at(at) if on_text else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._pressed and not self.textCursor().hasSelection():
            self.turn(self._pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has moved the text, so the step is the one that was pressed then."""
        at, first, self._pressed = event.position().toPoint(), self._pressed, None
        if first:
            self.turn(first)
        if self._following and (number := first or (not self.anchorAt(at) and self._step_at(at))):
            self.step_asked.emit(number)
        else:
            super().mouseDoubleClickEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from PySide6.QtGui import QAction

        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._following and (number := self._step_at(event.pos())):
            amend = QAction(tr("amend.this_step"), menu)
            amend.triggered.connect(lambda: self.step_asked.emit(number))
            menu.insertAction(menu.actions()[0], amend)
        menu.popup(event.globalPos())

    def _spans(self) -> Iterator[tuple[int, int, int]]:
        """Each step's number, start and end in the document, the last step first."""
        end = self.document().characterCount() - 1
        for entry, length in reversed(self._shown):
            yield entry.number, end - length, end
            end -= length

    def _step_at(self, point: QPoint) -> int | None:
        at = self.cursorForPosition(point).position()
        return next((number for number, start, end in self._spans() if start < at <= end), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self.viewport()).fillRect(event.rect(), colour("panel"))
        super().paintEvent(event)
        QPainter(self.viewport()).fillRect(self._bar(), colour("accent"))

    def _bar(self) -> QRect:
        """Beside the last step, for a GM who looks back from the table."""
        if not self._shown or not self._following:
            return QRect()
        scrolled = self.verticalScrollBar().value()
        if self._barred[0] != (state := (self._written, self.viewport().width(), len(self._shown))):
            cursor = QTextCursor(self.document())
            cursor.movePosition(QTextCursor.MoveOperation.End)
            bottom = self.cursorRect(cursor).bottom()
            cursor.setPosition(cursor.position() - max(0, self._shown[-1][1] - 1))
            top = self.cursorRect(cursor).top()
            self._barred = (state, QRect(0, top + scrolled, px(2), bottom - top))
        return self._barred[1].translated(0, -scrolled)

    def _write(self, cursor: QTextCursor, entries: Iterable[Entry]) -> None:
        self._shown += [self._write_step(cursor, entry) for entry in entries]

    def _write_step(self, cursor: QTextCursor, entry: Entry) -> tuple[Entry, int]:
        start, whole = cursor.position(), self.working != (entry.number in self._turned)
        lines = [line_of(record) for record in entry.events] if whole else results_of(entry.events)
        for place, line in enumerate(lines):
            # A run of bare arithmetic under one rule, such as everyone's Reaction, cites it once.
            repeats = place and not line.headline and not lines[place - 1].headline
            if repeats and line.rule == lines[place - 1].rule:
                line = line._replace(rule="")
            self._write_line(cursor, line, first=not place)
        self._written += 1
        return entry, cursor.position() - start

    def _write_line(self, cursor: QTextCursor, line: Line, first: bool) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(px(9 if first or line.heading else 2))
        block.setLeftMargin(px(7))
        cursor.insertBlock(block, self._formats["detail"])
        # Or else Qt shapes the line anew for each paint and each measure.
        cursor.block().layout().setCacheEnabled(True)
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
