"""The simulator's charts. Where two runs are compared, the earlier is an outline and the later is filled."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gm_assistant.services.forecasting.forecasts import Forecast
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent, percent_range
from ui.theme.look import colour, px, side_colour
from ui.widgets.painting import CENTRE, RIGHT, width, write

_MOST_COLUMNS = 14


class Share(NamedTuple):
    chance: float
    interval: tuple[float, float] | None = None


class Bar(NamedTuple):
    name: str
    colour: QColor
    now: Share | None
    before: Share | None

    @property
    def figure(self) -> str:
        now = percent(self.now.chance) if self.now else "–"
        return f"{percent(self.before.chance)} → {now}" if self.before else now

    @property
    def note(self) -> str:
        return percent_range(*self.now.interval) if self.now and self.now.interval else ""


def _sides(now: Forecast, before: Forecast | None) -> list[str]:
    return list(dict.fromkeys([*now.trial.fight.sides(), *now.sides, *(before.sides if before else ())]))


def win_bars(now: Forecast, before: Forecast | None) -> list[Bar]:
    def share(forecast: Forecast | None, side: str | None) -> Share | None:
        if forecast is None or not forecast.tally.fights:
            return None
        count = forecast.tally.undecided if side is None else forecast.tally.wins[side]
        return Share(forecast.share(count), forecast.interval(count))

    bars = [
        Bar(side, side_colour(place), share(now, side), share(before, side))
        for place, side in enumerate(_sides(now, before))
    ]
    if now.tally.undecided or (before and before.tally.undecided):
        bars.append(Bar(tr("simulator.undecided"), colour("faint"), share(now, None), share(before, None)))
    return bars


def fall_bars(now: Forecast, before: Forecast | None) -> list[Bar]:
    def shares(forecast: Forecast | None) -> dict[str, Share]:
        if forecast is None or not forecast.tally.fights:
            return {}
        return {it.id: Share(forecast.share(forecast.tally.falls[it.id])) for it in forecast.members}

    sides, later, earlier = _sides(now, before), shares(now), shares(before)
    members = {it.id: it for it in (*(before.members if before else ()), *now.members)}
    return [
        Bar(it.name, side_colour(sides.index(it.side)), later.get(it.id), earlier.get(it.id))
        for it in sorted(members.values(), key=lambda it: sides.index(it.side))
    ]


def _outline(painter: QPainter, rect: QRect, ink: QColor) -> None:
    painter.setPen(ink)
    painter.drawRect(rect.adjusted(0, 0, -1, -1))


class Bars(QWidget):
    """Chances as rows. A `large` row has its bar under its name, with room for the interval."""

    def __init__(self, *, large: bool = False) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self._large = large
        self._line = px(58 if large else 25)

    def show_bars(self, bars: list[Bar]) -> None:
        self.bars = bars
        self.setMinimumHeight(self._line * len(bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, wide = QPainter(self), self.width() - px(4)
        compared = any(bar.before for bar in self.bars)
        figure = width(">99% → >99%" if compared else ">99%")
        named = min(max((width(bar.name) for bar in self.bars), default=0), (wide - figure) * 3 // 5)
        for place, bar in enumerate(self.bars):
            top = place * self._line
            if top > event.rect().bottom() or top + self._line < event.rect().top():
                continue
            if self._large:
                noted = width("99–100%", "small") + px(12)
                figure = width(bar.figure, "figure")
                write(painter, QRect(0, top, wide - figure - noted, px(26)), bar.name, "large")
                write(painter, QRect(wide - figure - noted, top, figure, px(26)), bar.figure, "figure")
                write(painter, QRect(wide - noted, top, noted, px(28)), bar.note, "small", "muted", RIGHT)
                track = QRect(0, top + px(28), wide, px(22))
            else:
                write(painter, QRect(0, top, named, self._line), bar.name, ink="text" if bar.now else "faint")
                write(painter, QRect(wide - figure, top, figure, self._line), bar.figure, align=RIGHT)
                track = QRect(named + px(8), top + px(4), wide - named - figure - px(16), px(17))
            painter.fillRect(track, colour("raised"))
            if compared:
                thin = track.height() * 2 // 5
                _paint_share(
                    painter, track.adjusted(0, 0, 0, thin - track.height()), bar.before, bar.colour, False
                )
                track = track.adjusted(0, thin + 1, 0, 0)
            _paint_share(painter, track, bar.now, bar.colour, True)


def _paint_share(painter: QPainter, track: QRect, share: Share | None, ink: QColor, filled: bool) -> None:
    if share is None:
        return
    bar = QRect(track.left(), track.top(), max(1, round(track.width() * share.chance)), track.height())
    if share.chance and filled:
        painter.fillRect(bar, ink)
    elif share.chance:
        _outline(painter, bar, ink)
    if share.interval:
        low, high = (track.left() + round((track.width() - 1) * end) for end in share.interval)
        middle, reach = track.center().y(), track.height() // 4
        painter.setPen(colour("text"))
        painter.drawLine(low, middle, high, middle)
        for end in (low, high):
            painter.drawLine(end, middle - reach, end, middle + reach)


class Column(NamedTuple):
    label: str
    now: float
    before: float | None


def round_columns(now: Forecast, before: Forecast | None) -> list[Column]:
    """The last column takes in the rare long fights, which would otherwise squeeze all the rest."""
    decided = [it for it in (now, before) if it and it.tally.rounds]
    if not decided:
        return []
    first, last = min(it.round_by(0) for it in decided), max(it.round_by(0.99) for it in decided)
    longest = max(it.round_by(1) for it in decided)
    span = -(-(last - first + 1) // _MOST_COLUMNS)
    columns = []
    for start in range(first, last + 1, span):
        end = start + span - 1
        label = f"{start}–{end}" if span > 1 else str(start)
        if last <= end < longest:
            label, end = f"{start}+", longest
        shares = [
            it.share(sum(count for round, count in it.tally.rounds.items() if start <= round <= end))
            for it in (now, before)
            if it
        ]
        columns.append(Column(label, shares[0], shares[1] if before else None))
    return columns


class Columns(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.columns: list[Column] = []
        self.setMinimumHeight(px(70))

    def show_columns(self, columns: list[Column]) -> None:
        self.columns = columns
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, text = QPainter(self), px(16)
        wide, floor = min(px(80), self.width() // max(1, len(self.columns))), self.height() - text
        tallest = max((max(it.now, it.before or 0) for it in self.columns), default=1) or 1
        for place, (label, now, before) in enumerate(self.columns):
            x, room = place * wide + px(3), wide - px(6)
            high, was = (round((floor - text) * share / tallest) for share in (now, before or 0))
            thin = 0 if before is None else room * 2 // 5
            if before:
                _outline(painter, QRect(x, floor - was - 1, thin - 1, was + 1), colour("meter"))
            if now:
                painter.fillRect(x + thin, floor - high - 1, room - thin, high + 1, colour("meter"))
                above = QRect(place * wide + thin // 2, floor - high - text, wide, text)
                write(painter, above, percent(now), "small", "muted", CENTRE)
            write(painter, QRect(place * wide, floor, wide, text), label, "small", "text", CENTRE)
