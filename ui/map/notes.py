"""The words beside a sketch. Shaping text would be most of a frame, so they are made of pictures."""

import re
from functools import lru_cache
from textwrap import wrap

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPixmap

from gm_assistant.rules.core.geometry.plane import Point
from ui.map.strokes import blank
from ui.theme.look import colour, px
from ui.widgets.painting import width, write

Stamp = tuple[int, int, QPixmap]  # a picture, with its top left corner

_LINE = 16
_LETTERS = 52
_MOST_LINES = 7
_DIGIT_OR_WORDS = re.compile(r"\d|\D+")


def stamp_note(
    stamps: list[Stamp],
    title: str,
    detail: str,
    refusal: str,
    rim: str,
    about: tuple[int, int],
    below: bool,
    across: int,
    down: int,
    ratio: float,
) -> tuple[Point, Point]:
    """Add a note near the point, on a sheet of that size. Returns its corners."""
    tall, inset, pad, gap_above, gap_below = _spacing()
    words: list[Stamp] = []
    wide, y, end = 0, pad, pad + _MOST_LINES * tall
    for text, role, ink in ((title, "bold", "text"), (detail, "small", "muted")):
        for line in text.splitlines() if len(text) <= _LETTERS else _wrapped(text):
            if y == end:
                break
            # A length changes with every frame, but each half of it soon comes back.
            whole, point, rest = line.partition(".")
            x, picture = _piece(whole + point, role, ink, ratio)
            words.append((inset, y, picture))
            if rest:
                more, picture = _piece(rest, role, ink, ratio)
                words.append((inset + x - 1, y, picture))
                x += more - 1
            wide, y = x if x > wide else wide, y + tall
    wide, high, plate = _plate(wide, y, refusal, rim, ratio)
    x, y = about
    over, under = y - gap_above - high, y + gap_below
    x, y = x - wide // 2, under if over < 0 or (below and under + high <= down) else over
    if not (0 <= x <= across - wide and 0 <= y <= down - high):
        x, y = max(0, min(x, across - wide)), max(0, min(y, down - high))
    stamps.append((x, y, plate))
    for left, top, picture in words:
        stamps.append((x + left, y + top, picture))
    return (x, y), (x + wide, y + high)


def forget_notes() -> None:
    for kept in (_spacing, _plate, _piece, _shaped):
        kept.cache_clear()


@lru_cache(maxsize=1)
def _spacing() -> tuple[int, int, int, int, int]:
    return px(_LINE), px(7), px(4), px(26), px(34)


@lru_cache(maxsize=64)
def _wrapped(text: str) -> list[str]:
    return [part for line in text.splitlines() for part in wrap(line, _LETTERS)]


@lru_cache(maxsize=128)
def _plate(wide: int, top: int, refusal: str, rim: str, ratio: float) -> tuple[int, int, QPixmap]:
    """The note's frame with its size. The refusal is on it, under the room that is left for the rest."""
    tall, inset, pad, _, _ = _spacing()
    lines = [_shaped(it, "small", "harm", ratio) for it in _wrapped(refusal)[: _MOST_LINES - top // tall]]
    wide, high = max([wide, *(own for own, _ in lines)]) + 2 * inset, top + tall * len(lines) + pad
    pixmap, thick = blank(wide, high, ratio, colour(rim)), 2 if rim == "harm" else 1
    with QPainter(pixmap) as painter:
        painter.fillRect(thick, thick, wide - 2 * thick, high - 2 * thick, colour("field"))
        for place, (_, picture) in enumerate(lines):
            painter.drawPixmap(inset, top + place * tall, picture)
    return wide, high, pixmap


@lru_cache(maxsize=1024)
def _piece(text: str, role: str, ink: str, ratio: float) -> tuple[int, QPixmap]:
    """A new number is made of digits that were shaped before."""
    parts = [_shaped(it, role, ink, ratio) for it in _DIGIT_OR_WORDS.findall(text)]
    x, wide = 0, sum(own - 1 for own, _ in parts) + 1
    pixmap = blank(wide, px(_LINE), ratio, colour("field"))
    with QPainter(pixmap) as painter:
        for own, picture in parts:
            painter.drawPixmap(x, 0, picture)
            x += own - 1
    return wide, pixmap


@lru_cache(maxsize=512)
def _shaped(text: str, role: str, ink: str, ratio: float) -> tuple[int, QPixmap]:
    rect = QRect(0, 0, width(text, role), px(_LINE))
    pixmap = blank(rect.width(), rect.height(), ratio, colour("field"))
    with QPainter(pixmap) as painter:
        write(painter, rect, text, role, ink)
    return rect.width(), pixmap
