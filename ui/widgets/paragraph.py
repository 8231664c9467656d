"""A rich label for the fight screen, where the same few texts come back at every step."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QLabel

from ui.theme.look import colour, font, px, scale
from ui.widgets.stamps import stamp

_TALLEST_STAMP = 260


class _Text(NamedTuple):
    """All that a document is made from."""

    markup: str
    role: str
    scale: int
    link_ink: str  # never read: Qt bakes it into a document, so another theme needs another


@lru_cache(maxsize=256)
def _document(text: _Text) -> QTextDocument:
    document, wrapping = QTextDocument(), QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WordWrap)
    document.setUndoRedoEnabled(False)
    document.setDefaultTextOption(wrapping)
    document.setDefaultFont(font(text.role))
    document.setDocumentMargin(0)
    document.setHtml(text.markup)
    return document


def _laid_out(text: _Text, width: int) -> QTextDocument:
    document = _document(text)
    if document.textWidth() != width:
        document.setTextWidth(width)
    return document


@lru_cache(maxsize=4096)
def _size(text: _Text, width: int) -> tuple[int, int]:
    size = _laid_out(text, width).size()
    return ceil(size.width()), ceil(size.height())


def _paint(painter: QPainter, rect: QRect, text: _Text) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, colour("text"))
    context.clip = rect.toRectF()
    _laid_out(text, rect.width()).documentLayout().draw(painter, context)


class Paragraph(QLabel):
    """A plain QLabel reads its markup anew at each change, and lays it out for each size that it is asked.

    This one leaves only the links and the screen reader to QLabel. Its text stands at the top, on a panel.
    """

    def __init__(self, on_link: Callable[[str], object] | None = None, role: str = "text") -> None:
        super().__init__()
        self._role = role
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setFont(font(role))
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if on_link:
            self.linkActivated.connect(on_link)

    def heightForWidth(self, width: int) -> int:
        return _size(self._text(), width)[1]

    def minimumSizeHint(self) -> QSize:
        """As wide as its longest word."""
        return QSize(_size(self._text(), 0)[0], 0)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, wide = self._text(), self.width()
        high = _size(text, wide)[1]
        with QPainter(self) as painter:
            if high <= px(_TALLEST_STAMP):
                painter.drawPixmap(0, 0, stamp(wide, high, self.devicePixelRatioF(), "panel", _paint, text))
            else:
                _paint(painter, QRect(0, event.rect().y(), wide, event.rect().height()), text)

    def _text(self) -> _Text:
        return _Text(self.text(), self._role, scale(), colour("link").name())
