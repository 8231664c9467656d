"""The chances of each loss of life, as bars."""

from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.chances import Odds
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent
from ui.theme.look import colour, px
from ui.widgets.painting import CENTRE, write
from ui.widgets.stamps import stamp

_MOST_BARS = 11


def bars_of(odds: Odds) -> list[tuple[str, float, str]]:
    """Label, chance and colour role. Losses between none and down share bars when there are many."""
    lost = {amount: float(chance) for amount, chance in (odds.life_lost or {}).items()}
    bars = [("0", lost.pop(0), "faint")] if 0 in lost else []
    fatal = max(lost) if odds.down and lost else None
    last = [] if fatal is None else [(tr("fight.down"), lost.pop(fatal), "harm")]
    if lost:
        low, high = min(lost), max(lost)
        span = ceil((high - low + 1) / (_MOST_BARS - 2))
        for start in range(low, high + 1, span):
            end = min(start + span - 1, high)
            chance = sum(part for amount, part in lost.items() if start <= amount <= end)
            bars.append((f"{start}–{end}" if end > start else str(start), chance, "side_0"))
    return bars + last


class LossChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: list[tuple[str, float, str]] = []

    def show_odds(self, odds: Odds) -> None:
        if (bars := bars_of(odds)) != self.bars:
            self.bars = bars
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # The last bar is wider, to hold its word.
        wide = min(px(70), (self.width() - px(16)) // max(1, len(self.bars)))
        size = (wide * len(self.bars) + px(16), self.height(), self.devicePixelRatioF())
        QPainter(self).drawPixmap(0, 0, stamp(*size, "panel", _paint_bars, tuple(self.bars), wide))


def _paint_bars(painter: QPainter, rect: QRect, bars: tuple[tuple[str, float, str], ...], wide: int) -> None:
    text = px(15)
    tallest = max((chance for _, chance, _ in bars), default=1) or 1
    floor = rect.height() - text
    for place, (label, chance, role) in enumerate(bars):
        high, x = round((floor - text) * chance / tallest), place * wide
        room = wide + (px(16) if role == "harm" else 0)
        if chance:
            painter.fillRect(x + 2, floor - high - 1, room - 4, high + 1, colour(role))
            write(
                painter, QRect(x, floor - high - text, room, text), percent(chance), "small", "muted", CENTRE
            )
        write(painter, QRect(x, floor, room, text), label, "small", "text", CENTRE)
