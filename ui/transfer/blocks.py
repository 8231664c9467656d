"""A printed sheet as strips that a page may break between. Lengths are in tenths of a millimetre."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGlyphRun,
    QImage,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from gm_assistant.views.core.tracker import Fact

# Paper has no theme: dark ink and pale fills, which also suit a printer with one colour.
INK, MUTED, ACCENT, RULE, TINT = map(QColor, ("#1d1a17", "#625b52", "#7d2a20", "#c9c0b2", "#f6f1e7"))
_SERIF = ["Georgia", "Noto Serif", "DejaVu Serif", "Times New Roman"]
_SANS = ["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans", "Arial"]
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f]")
MOST_BOXES = 120


class Block(NamedTuple):
    height: float
    draw: Callable[[QPainter], object] = lambda painter: None  # from its own top left corner
    holds_next: bool = False  # a heading is never left alone at the foot of a page


class Typesetter:
    """`em` is the height of the body text, and every other size follows from it."""

    def __init__(self, width: float, em: float) -> None:
        self.width, self.em = width, em

    def font(self, size: float, *, bold: bool = False, serif: bool = False) -> QFont:
        font = QFont()
        font.setFamilies(_SERIF if serif else _SANS)
        font.setPixelSize(round(self.em * size))
        font.setBold(bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font

    def missing(self, letters: set[str]) -> set[str]:
        """Those that even the font to which Qt falls back lacks, and draws as boxes."""
        lacking, font = set(), self.font(1)
        for letter in letters:
            if letter.isprintable() and not letter.isascii():
                layout = QTextLayout(letter, font)
                layout.beginLayout()
                layout.createLine()
                layout.endLayout()
                if any(map(_is_box, layout.glyphRuns())):
                    lacking.add(letter)
        return lacking

    def gap(self, size: float) -> Block:
        return Block(self.em * size)

    def lines(
        self,
        text: str,
        font: QFont,
        ink: QColor = INK,
        *,
        width: float | None = None,
        bold: int = 0,
        centred: bool = False,
    ) -> Iterator[Block]:
        """Wrapped plain text, a block for each line. The first `bold` characters stand out."""
        for paragraph in _CONTROLS.sub("", text.expandtabs(4)).split("\n"):
            layout = QTextLayout(paragraph, font)
            option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
            option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
            layout.setTextOption(option)
            layout.setCacheEnabled(True)
            if bold:
                strong = QTextLayout.FormatRange()
                strong.start, strong.length = 0, len(paragraph[:bold].encode("utf-16-le")) // 2
                strong.format = QTextCharFormat()
                strong.format.setFontWeight(QFont.Weight.Bold)
                layout.setFormats([strong])
                bold = 0
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width or self.width)
            layout.endLayout()
            for number in range(layout.lineCount()):
                yield Block(layout.lineAt(number).height() * 1.1, partial(_draw_line, layout, number, ink))

    def head(self, name: str, about: str, portrait: QImage) -> Block:
        side = 0 if portrait.isNull() else self.width * 0.25
        room = self.width - (side + self.em if side else 0)
        for size in (2.3, 1.8, 1.4, 1.1):
            parts = list(self.lines(name, self.font(size, bold=True, serif=True), ACCENT, width=room))
            if len(parts) <= 2:
                break
        parts = parts[:8] + list(self.lines(about, self.font(0.9), MUTED, width=room))[:3]
        text_height = sum(part.height for part in parts)
        height = max(text_height, side) + self.em * 0.7

        def draw(painter: QPainter) -> None:
            stack(painter, parts, 0, height - self.em * 0.7 - text_height)
            if side:
                size = portrait.size().toSizeF().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
                frame = QRectF(
                    QPointF(self.width - size.width(), height - self.em * 0.7 - size.height()), size
                )
                painter.drawImage(frame, portrait)
                painter.setPen(QPen(RULE, 3))
                painter.drawRect(frame)
            painter.fillRect(QRectF(0, height - self.em * 0.2, self.width, self.em * 0.14), ACCENT)

        return Block(height + self.em * 0.5, draw)

    def heading(self, title: str) -> Block:
        font = self.font(1.15, bold=True, serif=True)
        line = next(self.lines(title, font, ACCENT))
        start, top = QFontMetricsF(font).horizontalAdvance(title) + self.em * 0.6, self.em * 0.7

        def draw(painter: QPainter) -> None:
            stack(painter, [line], 0, top)
            painter.fillRect(QRectF(start, top + line.height * 0.55, max(0, self.width - start), 2.5), RULE)

        return Block(top + line.height + self.em * 0.2, draw, holds_next=True)

    def tiles(self, facts: Sequence[Fact], most_across: int) -> Iterator[Block]:
        """The main numbers, each in a frame with its name under it."""
        across = max(ceil(len(facts) / ceil(len(facts) / most_across)), 4)
        gap = self.em * 0.35
        for start in range(0, len(facts), across):
            wide = (self.width + gap) / max(min(across, len(facts) - start), 4) - gap
            tiles = [
                [*self._fitted(value, 1.6, wide - gap, bold=True), *self._fitted(name, 0.8, wide - gap)]
                for name, value in facts[start : start + across]
            ]
            height = max(sum(part.height for part in tile) for tile in tiles) + gap * 1.6
            yield Block(height + gap, partial(self._draw_tiles, tiles, wide, height, gap))

    def _fitted(self, text: str, size: float, width: float, *, bold: bool = False) -> list[Block]:
        """Made smaller rather than broken inside a word."""
        metrics = QFontMetricsF(self.font(size, bold=bold))
        longest = max(map(metrics.horizontalAdvance, text.split()), default=0)
        font = self.font(max(0.55, size * min(1, width * 0.95 / max(longest, 1))), bold=bold)
        return list(self.lines(text, font, INK if bold else MUTED, width=width, centred=True))[:6]

    def _draw_tiles(
        self, tiles: list[list[Block]], wide: float, height: float, gap: float, painter: QPainter
    ) -> None:
        for place, tile in enumerate(tiles):
            left = place * (wide + gap)
            painter.setPen(QPen(RULE, 2.5))
            painter.setBrush(TINT)
            painter.drawRoundedRect(QRectF(left, 0, wide, height), gap, gap)
            stack(painter, tile, left + gap / 2, gap * 0.8)

    def entry(self, fact: Fact) -> Iterator[Block]:
        text = f"{fact.label}  {fact.value}"
        lines = list(self.lines(text, self.font(1), bold=len(fact.label)))
        # A short entry is kept whole; a long one may break anywhere.
        yield from (line._replace(holds_next=len(lines) <= 3) for line in lines[:-1])
        yield lines[-1]._replace(height=lines[-1].height + self.em * 0.4)

    def boxes(self, count: int, crossed: int = 0) -> Iterator[Block]:
        """To be crossed off with a pencil, in fives."""
        step = self.em * 1.35
        across = 5 * int((self.width + step / 2) / (5.5 * step))

        def draw(boxes: int, crosses: int, painter: QPainter) -> None:
            painter.setPen(QPen(MUTED, 2))
            for place in range(boxes):
                box = QRectF((place + place // 5 / 2) * step, 0, step * 0.8, step * 0.8)
                painter.drawRoundedRect(box, 4, 4)
                if place < crosses:
                    painter.drawLine(box.topLeft(), box.bottomRight())
                    painter.drawLine(box.bottomLeft(), box.topRight())

        for start in range(0, count, across):
            yield Block(step, partial(draw, min(across, count - start), crossed - start))

    def ruled_line(self) -> Block:
        height = self.em * 2.3
        return Block(height, lambda painter: painter.fillRect(QRectF(0, height - 2, self.width, 1.5), RULE))


def _is_box(run: QGlyphRun) -> bool:
    """Glyph 0 is a font's own box. For a script that no font can shape, Qt has a nameless font of boxes."""
    return 0 in run.glyphIndexes() or not run.rawFont().familyName()


def _draw_line(layout: QTextLayout, number: int, ink: QColor, painter: QPainter) -> None:
    painter.setPen(ink)
    layout.lineAt(number).draw(painter, QPointF(0, 0))


def stack(painter: QPainter, blocks: Sequence[Block], left: float, top: float) -> None:
    for block in blocks:
        painter.save()
        painter.translate(left, top)
        block.draw(painter)
        painter.restore()
        top += block.height
