"""A page's blocks as a Qt document. Text goes in as text, and pictures from memory: Qt parses nothing."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextOption,
    QTextTableFormat,
)

from gm_assistant.formats.prose import Block, Span
from ui.theme.look import colour, font

_HEADINGS = {1: 1.6, 2: 1.35, 3: 1.1}


class Setting(NamedTuple):
    em: int  # the text's size
    width: int  # and height: the most that a picture may take
    height: int
    picture: Callable[[int], QImage]
    ink: Callable[[str], QColor] = colour
    # The anchor and the ink of a link or a picture. Without it, nothing can be clicked.
    anchor: Callable[[Span], tuple[str, str]] | None = None
    ratio: float = 0  # a screen's pixels to one of ours; 0 keeps each picture whole, for print


def typeset(document: QTextDocument, blocks: Iterable[Block], setting: Setting) -> None:
    document.clear()
    document.setUndoRedoEnabled(False)
    _Typesetter(document, setting).write(blocks)


class _Typesetter:
    def __init__(self, document: QTextDocument, setting: Setting) -> None:
        self._document, self._setting = document, setting
        self._cursor = QTextCursor(document)
        self._formats: dict[tuple[object, ...], QTextCharFormat] = {}
        self._sizes: dict[int, tuple[int, int]] = {}

    def write(self, blocks: Iterable[Block]) -> None:
        cursor, fresh = self._cursor, True
        cursor.beginEditBlock()
        for block in blocks:
            if block.kind == "table":
                self._table(block)
            else:
                if not fresh:
                    cursor.insertBlock()
                cursor.setBlockFormat(self._shape(block, first=cursor.atStart()))
                cursor.setBlockCharFormat(self._format(Span("")))
                marker = [Span(f"{block.marker}\t", ("muted",))] if block.marker else []
                self._spans([*marker, *block.spans], block.level if block.kind == "heading" else 0)
            fresh = block.kind == "table"
        cursor.endEditBlock()

    def _shape(self, block: Block, *, first: bool) -> QTextBlockFormat:
        shape, em = QTextBlockFormat(), self._setting.em
        titled = block.kind == "heading"
        shape.setTopMargin(0 if first else em * (1 if titled else 0.2 if block.marker else 0.6))
        shape.setLeftMargin(em * 1.6 * (block.quoted + (0 if titled else min(block.level, 8))))
        if block.marker:
            hang = em * (1 if len(block.marker) == 1 else 1.6)
            shape.setTextIndent(-hang)
            shape.setTabPositions([QTextOption.Tab(hang, QTextOption.TabType.LeftTab)])
        if block.quoted or block.kind == "code":
            shape.setBackground(self._setting.ink("raised"))
        if block.kind == "rule":
            whole = QTextLength(QTextLength.Type.PercentageLength, 100)
            shape.setProperty(QTextFormat.Property.BlockTrailingHorizontalRulerWidth, whole)
        return shape

    def _table(self, block: Block) -> None:
        shape = QTextTableFormat()
        shape.setBorderCollapse(True)
        shape.setBorder(1)
        shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        shape.setBorderBrush(self._setting.ink("line"))
        shape.setCellPadding(self._setting.em / 3)
        shape.setTopMargin(self._setting.em * 0.6)
        shape.setBottomMargin(self._setting.em * 0.6)
        table = self._cursor.insertTable(len(block.rows), len(block.rows[0]), shape)
        for down, row in enumerate(block.rows):
            for across, cell in enumerate(row):
                self._cursor.setPosition(table.cellAt(down, across).firstPosition())
                self._spans(cell, 0 if down else 6)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)

    def _spans(self, spans: Iterable[Span], heading: int) -> None:
        for span in spans:
            if span.picture is None:
                self._cursor.insertText(span.text.replace("\n", "\u2028"), self._format(span, heading))
            else:
                self._picture(span, span.picture)

    def _format(self, span: Span, heading: int = 0) -> QTextCharFormat:
        key = span.styles, span.link, heading
        if key not in self._formats:
            self._formats[key] = self._new_format(span, heading)
        return self._formats[key]

    def _new_format(self, span: Span, heading: int) -> QTextCharFormat:
        made, setting = QTextCharFormat(), self._setting
        fixed = QFontDatabase.SystemFont.FixedFont
        face = QFontDatabase.systemFont(fixed) if "code" in span.styles else QFont(font("text"))
        face.setPixelSize(round(setting.em * _HEADINGS.get(heading, 1)))
        face.setBold(bool(heading) or "bold" in span.styles)
        face.setItalic("italic" in span.styles)
        face.setStrikeOut("struck" in span.styles)
        made.setFont(face)
        ink = "muted" if "muted" in span.styles else "text"
        if span.link and setting.anchor:
            anchor, ink = setting.anchor(span)
            made.setAnchor(True)
            made.setAnchorHref(anchor)
            made.setFontUnderline(not heading)
        made.setForeground(setting.ink(ink))
        return made

    def _picture(self, span: Span, id: int) -> None:
        setting, name = self._setting, f"picture:{id}"
        if id not in self._sizes:
            image = setting.picture(id)
            # Qt would look on disk for a picture that it was not given.
            if image.isNull():
                return
            grown = setting.em / 14  # a picture grows with the text
            share = min(grown, setting.width / image.width(), setting.height / image.height())
            wide, high = max(1, round(image.width() * share)), max(1, round(image.height() * share))
            if setting.ratio:
                smooth = Qt.TransformationMode.SmoothTransformation
                image = image.scaledToWidth(round(wide * setting.ratio), smooth)
            self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
            self._sizes[id] = wide, high
        made = QTextImageFormat()
        made.setName(name)
        made.setWidth(self._sizes[id][0])
        made.setHeight(self._sizes[id][1])
        if setting.anchor:
            made.setAnchor(True)
            made.setAnchorHref(setting.anchor(span)[0])
        self._cursor.insertImage(made)
