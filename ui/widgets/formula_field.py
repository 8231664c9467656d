"""A formula field that helps. The help is a card over the window, there only while the field is typed in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gm_assistant.text.catalog import language, tr
from gm_assistant.text.formulas import in_language, with_names
from gm_assistant.views.core.formula_help import Completion, Help, Scope, completion, help_for
from ui.theme.look import colour, font, metrics, px
from ui.widgets.keys import key_name
from ui.widgets.painting import box, width, write
from ui.widgets.parts import Line

_WIDEST = 380
_MARGIN = 7
_CHART = QSize(96, 26)
_AROUND_MISTAKE = 18
_BY_THE_USER = (
    Qt.FocusReason.MouseFocusReason,
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
)
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


class FormulaCard(QWidget):
    """It takes neither keys nor clicks, so Enter, Esc and the mouse do what they would without it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lines: list[tuple[QRect, str, str]] = []  # each with its ink
        self.quoted: tuple[str, ...] = ()  # the text before, at and after a mistake
        self._bars: tuple[float, ...] = ()

    def tell(self, lines: list[tuple[str, str]], quoted: tuple[str, ...], bars: tuple[float, ...]) -> None:
        margin = px(_MARGIN)
        left = margin + (px(_CHART.width()) + margin if bars else 0)
        top = margin + (metrics("text").height() + px(4) if quoted else 0)
        right = margin + sum(map(width, quoted))
        self.lines, self.quoted, self._bars = [], quoted, bars
        for text, ink in lines:
            rect = metrics("small").boundingRect(QRect(left, top, px(_WIDEST) - left, 0), _WRAPPED, text)
            self.lines.append((rect.adjusted(0, 0, 2, 0), text, ink))
            top, right = rect.bottom() + 2, max(right, rect.right() + 2)
        self.resize(right + margin, max(top, margin + px(_CHART.height()) * bool(bars)) + margin)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, margin = QPainter(self), px(_MARGIN)
        box(painter, self.rect(), colour("raised"), colour("faint"))
        x, high = margin, metrics("text").height()
        for place, text in enumerate(self.quoted):
            rect = QRect(x, margin, width(text), high)
            write(painter, rect, text, ink="harm" if place == 1 else "text")
            if place == 1:
                painter.fillRect(x, rect.bottom(), rect.width(), px(2), colour("harm"))
            x += rect.width() - 1
        step = px(_CHART.width()) // max(1, len(self._bars))
        for place, bar in enumerate(self._bars):
            high = max(1, round(bar * px(_CHART.height()))) if bar else 0
            floor = margin + px(_CHART.height())
            painter.fillRect(margin + place * step, floor - high, step - 1, high, colour("accent"))
        painter.setFont(font("small"))
        for rect, text, ink in self.lines:
            painter.setPen(colour(ink))
            painter.drawText(rect, _WRAPPED, text)


class FormulaHelper(QObject):
    """Makes any line edit a formula field. `scope` is asked as one types."""

    def __init__(self, edit: QLineEdit, scope: Callable[[], Scope], *, beside: bool = False) -> None:
        """The card stands below the field, or `beside` it where what is below must stay in sight."""
        super().__init__(edit)
        self.scope = scope
        self.card: FormulaCard | None = None
        self._edit = edit
        self._beside = beside
        self._wanted = False
        self._completion: Completion | None = None
        self._shown_for: tuple[str, int] | None = None
        edit.installEventFilter(self)
        edit.textEdited.connect(self._edited)
        edit.textChanged.connect(self._refresh)
        edit.cursorPositionChanged.connect(self._refresh)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return key_name(event) == "Tab" and self._complete()
        if kind == QEvent.Type.FocusIn and isinstance(event, QFocusEvent):
            # A form that only opens on this field must not have the card cover what is being read.
            self._wanted = event.reason() in _BY_THE_USER
            self._refresh()
        elif kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._put_away()
        elif kind in (QEvent.Type.Paint, QEvent.Type.Move):
            # The field gets no word of being scrolled, but it is painted at each blink of its cursor.
            self._place()
        return False

    @property
    def completing(self) -> bool:
        return self._completion is not None

    def follow_scope(self) -> None:
        """Call it when the names have become someone else's."""
        self._shown_for = None
        self._refresh()

    def _edited(self) -> None:
        self._wanted = True
        self._refresh()

    def advice(self, text: str, cursor: int) -> tuple[Help, Completion | None]:
        scope = self.scope()
        help = help_for(text, scope)
        if not scope.names and help.warnings and text[-1:].isalpha():
            # With no names to complete, nothing tells a half-typed one from a wrong one.
            help = Help(note=help.warnings[0])
        return help, completion(text, cursor, scope)

    def _complete(self) -> bool:
        edit, offered = self._edit, self._completion
        if offered is None or edit.hasSelectedText():
            return False
        for _ in range(self._cursor() - offered.at):
            edit.cursorBackward(True)
        edit.insert(offered.names[0])
        return True

    def _cursor(self) -> int:
        """Qt counts some characters as two."""
        before = self._edit.text().encode("utf-16-le", "replace")[: 2 * self._edit.cursorPosition()]
        return len(before.decode("utf-16-le", "replace"))

    def _refresh(self) -> None:
        edit = self._edit
        if not self._wanted or not edit.hasFocus():
            return
        text, cursor = edit.text(), self._cursor()
        if self._shown_for == (text, cursor):
            return
        help, offered = self.advice(text, cursor)
        lines = _lines(text, help, offered)
        self._put_away()
        self._shown_for, self._completion = (text, cursor), offered
        edit.setAccessibleDescription(" ".join(said for said, _ in lines))
        if not lines:
            return
        if self.card is None:
            self.card = FormulaCard(edit.window())
            edit.destroyed.connect(self.card.deleteLater)
        plain = offered is not None
        self.card.tell(lines, () if plain else _quoted(text, help), () if plain else help.bars)
        self.card.show()
        self.card.raise_()
        self._place()

    def _put_away(self) -> None:
        self._completion = self._shown_for = None
        if self.card and self._edit.window() is self.card.parentWidget():
            self.card.hide()

    def _place(self) -> None:
        card, edit = self.card, self._edit
        if self._shown_for is None or card is None:
            return
        window, gap = edit.window(), px(3)
        field = QRect(edit.mapTo(window, QPoint()), edit.size())
        x, y = field.left(), field.bottom() + gap
        past = field.left() + self._row_end() - edit.x() + gap
        if self._beside and past + card.width() <= window.width():
            x, y = past, max(0, field.bottom() + 1 - card.height())
        elif y + card.height() > window.height():
            y = field.top() - gap - card.height()
        card.move(max(0, min(x, window.width() - card.width())), y)

    def _row_end(self) -> int:
        """Where the fields that stand level with this one end."""
        edit, parent = self._edit, self._edit.parentWidget()
        fields = parent.findChildren(QLineEdit) if parent and self._beside else []
        level = [it for it in fields if it.isVisible() and it.y() == edit.y()]
        return max(it.geometry().right() for it in (edit, *level))


def is_completing(field: QWidget | None) -> bool:
    """Whether a name is half typed in it."""
    helper = field.findChild(FormulaHelper) if isinstance(field, QLineEdit) else None
    return helper is not None and helper.completing


def _lines(text: str, help: Help, offered: Completion | None) -> list[tuple[str, str]]:
    """A name that is half typed is no mistake yet, and neither is a formula that ends on a sign."""
    if offered:
        return [(tr("formula.completes", names=", ".join(offered.names)), "text")]
    unfinished = help.wrong and help.wrong[0] >= len(text)
    ink = "muted" if unfinished else "harm" if help.wrong else "text"
    lines = [(help.said, ink), *((f"⚠ {it}", "harm") for it in help.warnings), (help.note, "muted")]
    return [line for line in lines if line[0]]


def _quoted(text: str, help: Help) -> tuple[str, ...]:
    if help.wrong is None or help.wrong[0] >= len(text):
        return ()
    at, end = help.wrong[0], min(help.wrong[1], help.wrong[0] + _AROUND_MISTAKE)
    start = max(0, at - _AROUND_MISTAKE)
    return "…" * bool(start) + text[start:at], text[at:end], text[end : end + _AROUND_MISTAKE]


class FormulaLine(Line):
    """A form's formula, shown in the present language. It stays as it was stored until it is edited."""

    def __init__(
        self,
        title: str,
        scope: Callable[[], Scope],
        wide: int = 0,
        *,
        empty: str = "",
        prompt: str = "",
        hint: str = "",
    ) -> None:
        super().__init__(title, wide, empty=empty, prompt=prompt, hint=hint)
        self.helper = FormulaHelper(self.edit, scope)
        self._scope = scope
        self._stored = self._shown = ""
        self._renamed: dict[str, str] = {}

    def get(self) -> Any:
        if self.edit.text() == self._shown:
            return self._stored.strip() or None
        return with_names(self.edit.text().strip(), self._renamed) or None

    def put(self, value: Any) -> None:
        self._stored = self._shown = "" if value is None else str(value)
        self._renamed = {}
        if self._stored and language() != "en":
            scope = self._scope()
            self._shown, self._renamed = in_language(self._stored, scope.russian, scope.lookup)
        super().put(self._shown)
