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
from ui.widgets.painting import CENTRE, box, elided, width, write

LINE = 20
_ROUNDS = 5
_LEAST_ROUND, _USUAL_ROUND = 16, 56


class Bar(NamedTuple):
    owner: str
    text: str
    span: Span
    what: str  # its name and targets
    left: str


class Placed(NamedTuple):
    """The words in front of a bar, and those that fit within it."""

    words: QRect
    before: str
    bar: QRect
    within: str


class Timeline(QWidget):
    def __init__(self, presenter: Presenter[Any], numbered: bool) -> None:
        """Unless `numbered`, rounds are counted from now."""
        super().__init__()
        self.bars: list[Bar] = []
        self._presenter = presenter
        self._numbered = numbered
        self.now = 0

    def show_fight(self, fight: Any) -> None:
        now = self._presenter.present_round(fight)
        bars = [_bar(fight, it, now) for it in self._presenter.timeline(fight)]
        if (bars, now) != (self.bars, self.now):
            self.bars, self.now = bars, now
            self.setFixedHeight(px(LINE) * (max(1, len(bars)) + 1))
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= (place := event.pos().y() // px(LINE) - 1) < len(self.bars):
            QToolTip.showText(
                event.globalPos(), tip(f"{self.bars[place].owner}: {self.bars[place].text}"), self
            )
            return True
        return super().event(event)

    def _round_width(self) -> int:
        """The rounds give way to the words."""
        longest = max(width(f"{bar.owner}: {bar.what}", "small") for bar in self.bars) + px(6)
        free = (self.width() - max(longest, px(110))) // _ROUNDS
        return max(min(free, px(_USUAL_ROUND)), px(_LEAST_ROUND))

    def placed(self) -> list[Placed]:
        wide, line, found = self._round_width(), px(LINE), []
        left = self.width() - wide * _ROUNDS
        for place, it in enumerate(self.bars, 1):
            start = min(max(0, it.span.first - self.now), _ROUNDS - 1)
            end = _ROUNDS if it.span.last is None else min(_ROUNDS, it.span.last - self.now + 1)
            bar = QRect(left + start * wide, place * line + 1, max(1, end - start) * wide, line - 2)
            words = QRect(0, bar.y(), left - px(4), bar.height())
            named = max(words.width() * 2 // 5, words.width() - width(f": {it.what}", "small"))
            count = "∞" if it.span.last is None else str(it.span.last - self.now + 1)
            fitting = (text for text in (it.left, count) if width(text, "small") <= bar.width() - px(4))
            found.append(
                Placed(words, f"{elided(it.owner, named, 'small')}: {it.what}", bar, next(fitting, ""))
            )
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, line = QPainter(self), px(LINE)
        if not self.bars:
            write(painter, QRect(0, 0, self.width(), line), tr("fight.timeline"), "caption", "muted")
            write(painter, QRect(0, line, self.width(), line), tr("fight.no_spans"), "small", "muted")
            return
        wide = self._round_width()
        left = self.width() - wide * _ROUNDS
        write(painter, QRect(0, 0, left, line), tr("fight.timeline"), "caption", "muted")
        for place in range(_ROUNDS):
            title = str(self.now + place) if self._numbered else f"+{place}"
            if place == 0 and width(tr("fight.now"), "small") < wide:
                title = tr("fight.now")
            ink = "muted" if place else "accent"
            write(painter, QRect(left + place * wide, 0, wide, line), title, "small", ink, CENTRE)
            painter.fillRect(left + place * wide, px(4), 1, self.height(), colour("line"))
        for it, (words, before, bar, within) in zip(self.bars, self.placed(), strict=True):
            if event.rect().intersects(words.united(bar)):
                write(painter, words, before, "small")
                box(painter, bar, colour(it.span.tone), None, 3)
                write(painter, bar, within, "small", align=CENTRE)


def _bar(fight: Any, span: Span, now: int) -> Bar:
    rounds = 0 if span.last is None else span.last - now + 1
    left = span.left or (tr("fight.endless") if span.last is None else tr("players.rounds", rounds=rounds))
    targets = ", ".join(one.name for one in fight.present(span.targets))
    aimed = f" → {targets}" if targets else ""
    return Bar(fight.who[span.owner].name, f"{span.name} · {left}{aimed}", span, span.name + aimed, left)
