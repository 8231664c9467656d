"""Laying out the chips of a tracker row, on as many lines as the row has."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_assistant.views.core.tracker import Chip
from ui.theme.look import colour, px
from ui.widgets.painting import box, elided, width, write

CHIP_LINE = 19
_NUMBERED = re.compile(r"(.*?):?( [+−]?[0-9]+)[^0-9]*")
_GAP = 4


class Placed(NamedTuple):
    chip: Chip
    line: int
    x: int
    wide: int


def size_of(chip: Chip) -> int:
    return width(chip.text, "small") + px(10)


def laid_out(chips: Sequence[Chip], wide: int, lines: int, x: int = 0) -> list[Placed]:
    """Those that fit. On the last line one may be cut short, and room is left to count the rest."""
    placed, line = [], 0
    for place, chip in enumerate(chips):
        size = size_of(chip)
        if x and x + size > wide and line + 1 < lines:
            line, x = line + 1, 0
        room = wide - x - (px(20) if line + 1 == lines and place + 1 < len(chips) else 0)
        if size > room and room < px(44):
            break
        placed.append(Placed(chip, line, x, min(size, room)))
        x += min(size, room) + px(_GAP)
    return placed


def all_show(chips: Sequence[Chip], wide: int, lines: int) -> bool:
    """One with a `tail` has more to say than a few letters of it could."""
    placed = laid_out(chips, wide, lines)
    cut = (it for it in placed if it.chip.tail and it.x and it.wide < size_of(it.chip))
    alone = lines == 1 and placed and placed[0].chip.tail and placed[0].wide < size_of(placed[0].chip)
    return len(placed) == len(chips) and not alone and not any(cut)


def paint_chips(painter: QPainter, rect: QRect, chips: Sequence[Chip], note: str, lines: int = 1) -> None:
    """`rect` is the first line. Chips come before the note, and those that do not fit are counted."""
    wide, noted, x = rect.width() - 1, width(note, "small"), 0
    if note and noted + sum(size_of(chip) + px(_GAP) for chip in chips) <= wide:
        write(painter, QRect(rect.x(), rect.y(), noted, rect.height()), note, "small", "muted")
        x = noted + px(_GAP)
    placed, top = laid_out(chips, wide, lines, x), rect.y()
    for chip, line, left, size in placed:
        top, x = rect.y() + line * px(CHIP_LINE), left + size + px(_GAP)
        pill = QRect(rect.x() + left, top, size, rect.height())
        box(painter, pill, colour(chip.tone), None, 8)
        text = chip.text if size >= size_of(chip) else _shortened(chip, size - px(10))
        write(painter, pill.adjusted(px(5), 0, -px(4), 0), text, "small")
    if hidden := len(chips) - len(placed):
        write(painter, QRect(rect.x() + x, top, px(24), rect.height()), f"+{hidden}", "small", "muted")


def _shortened(chip: Chip, room: int) -> str:
    """The number is what the GM looks for, so it stays."""
    name, number = chip.text.removesuffix(chip.tail), chip.tail
    if not number and (found := _NUMBERED.fullmatch(chip.text)):
        name, number = found.groups()
    if width(number, "small") > room - px(12):
        return elided(chip.text, room, "small")
    return elided(name, room - width(number, "small"), "small") + number
