"""Laying out the chips of a tracker row."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_assistant.views.core.tracker import Chip
from ui.theme.look import colour, px
from ui.widgets.painting import box, elided, width, write

_NUMBERED = re.compile(r"(.*?):?( [+−]?[0-9]+)[^0-9]*")
_GAP = 4


def size_of(chip: Chip) -> int:
    return width(chip.text, "small") + px(10)


def span_of(chips: Sequence[Chip]) -> int:
    return sum(size_of(chip) + px(_GAP) for chip in chips)


def paint_chips(painter: QPainter, line: QRect, spare: QRect, chips: Sequence[Chip], note: str) -> None:
    """Chips come before the note. When `line` is short of room, the first ones go into `spare`."""
    line, spare, rest, noted = QRect(line), QRect(spare), list(chips), width(note, "small")
    if note and noted + span_of(chips) <= line.width():
        write(painter, line, note, "small", "muted")
        line.setLeft(line.left() + noted + px(_GAP))
    while rest and span_of(rest) - px(_GAP) > line.width() and size_of(rest[0]) <= spare.width():
        _paint_chip(painter, spare, rest.pop(0), spare.width())
    while rest:
        # One may be cut short, and room is left to count the others.
        room = line.width() - (px(20) if len(rest) > 1 else 0)
        if size_of(rest[0]) > room and room < px(44):
            write(painter, line, f"+{len(rest)}", "small", "muted")
            return
        _paint_chip(painter, line, rest.pop(0), room)


def _paint_chip(painter: QPainter, line: QRect, chip: Chip, room: int) -> None:
    """At the left of `line`, which then begins after it."""
    size = min(size_of(chip), room)
    pill = QRect(line.x(), line.y(), size, line.height())
    box(painter, pill, colour(chip.tone), None, 8)
    text = chip.text if size >= size_of(chip) else _shortened(chip, size - px(10))
    write(painter, pill.adjusted(px(5), 0, -px(4), 0), text, "small")
    line.setLeft(line.left() + size + px(_GAP))


def _shortened(chip: Chip, room: int) -> str:
    """The number is what the GM looks for, so it stays."""
    name, number = chip.text.removesuffix(chip.tail), chip.tail
    if not number and (found := _NUMBERED.fullmatch(chip.text)):
        name, number = found.groups()
    if width(number, "small") > room - px(12):
        return elided(chip.text, room, "small")
    return elided(name, room - width(number, "small"), "small") + number
