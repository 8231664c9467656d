"""Spells, prayers, delayed Irns and effects, as bars over the coming rounds."""

from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gm_assistant.text.catalog import tr
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Span
from ui.theme.look import colour, px
from ui.widgets.labels import tip
from ui.widgets.painting import box, width, write

LINE = 20
_ROUNDS = 5
_OWNER = 110


class Bar(NamedTuple):
    owner: str
    text: str
    span: Span


class Timeline(QWidget):
    def __init__(self, presenter: Presenter[Any], numbered: bool) -> None:
        """Unless `numbered`, rounds are counted from now."""
        super().__init__()
        self.bars: list[Bar] = []
        self._presenter = presenter
        self._numbered = numbered
        self._now = 0

    def show_fight(self, fight: Any) -> None:
        now = self._presenter.present_round(fight)
        bars = [
            Bar(fight.who[it.owner].name, _text(fight, it, now), it) for it in self._presenter.timeline(fight)
        ]
        if (bars, now) != (self.bars, self._now):
            self.bars, self._now = bars, now
            self.setAccessibleName(
                "; ".join(f"{bar.owner}: {bar.text}" for bar in bars) or tr("fight.no_spans")
            )
            self.setFixedHeight(px(LINE) * (max(1, len(bars)) + 1))
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= (place := event.pos().y() // px(LINE) - 1) < len(self.bars):
            QToolTip.showText(
                event.globalPos(), tip(f"{self.bars[place].owner}: {self.bars[place].text}"), self
            )
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, line, left = QPainter(self), px(LINE), px(_OWNER)
        write(painter, QRect(0, 0, left, line), tr("fight.timeline"), "caption", "muted")
        if not self.bars:
            write(painter, QRect(0, line, self.width(), line), tr("fight.no_spans"), "small", "muted")
            return
        wide = (self.width() - left) // _ROUNDS
        for place in range(_ROUNDS):
            title = str(self._now + place) if self._numbered else f"+{place}"
            if place == 0:
                title = tr("fight.now")
            write(
                painter,
                QRect(left + place * wide + 3, 0, wide, line),
                title,
                "small",
                "muted" if place else "accent",
            )
            painter.fillRect(left + place * wide, px(4), 1, self.height(), colour("line"))
        for place, (owner, text, span) in enumerate(self.bars, 1):
            rect = QRect(left, place * line + 1, self.width() - left, line - 2)
            if not event.rect().intersects(rect.adjusted(-left, 0, 0, 0)):
                continue
            write(painter, QRect(0, rect.y(), left - px(4), rect.height()), owner, "small")
            start = min(max(0, span.first - self._now), _ROUNDS - 1)
            end = _ROUNDS if span.last is None else min(_ROUNDS, span.last - self._now + 1)
            bar = QRect(left + start * wide, rect.y(), max(1, end - start) * wide, rect.height())
            box(painter, bar, colour(span.tone), None, 3)
            x = max(left, min(bar.x(), rect.right() - width(text, "small") - px(6)))
            write(painter, rect.adjusted(x - left + px(5), 0, 0, 0), text, "small")


def _text(fight: Any, span: Span, now: int) -> str:
    rounds = 0 if span.last is None else span.last - now + 1
    left = span.left or (tr("fight.endless") if span.last is None else tr("players.rounds", rounds=rounds))
    targets = ", ".join(one.name for one in fight.present(span.targets))
    return f"{span.name} · {left}" + (f" → {targets}" if targets else "")
