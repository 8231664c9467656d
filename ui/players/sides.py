"""One of two equal sides in the players' window: its banner, and its characters under it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gm_assistant.services.viewers.player_view import PlayerRow
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.scores import Score
from ui.players.rows import paint_row
from ui.players.strokes import say
from ui.theme.look import colour, side_colour
from ui.widgets.painting import RIGHT, box

MOST_ROWS = 10
_BANNER = 66
_TALLEST = 64
_SCORE = 170


def paint_side(painter: QPainter, rect: QRect, place: int, score: Score, rows: Sequence[PlayerRow]) -> None:
    lit = score.to_act or score.wins
    banner = QRect(rect.x(), rect.y(), rect.width(), _BANNER - 6)
    box(painter, banner, colour("accent_fill" if lit else "plain"), colour("accent" if lit else "line"))
    painter.fillRect(banner.x() + 1, banner.y() + 3, 6, banner.height() - 6, side_colour(place))
    words = banner.adjusted(16, 0, -_SCORE - 12, 0)
    status = tr("players.side_wins") if score.wins else tr("players.side_acts") if score.to_act else ""
    below = " · ".join(filter(None, (status, score.note)))
    name = ("▸ " if score.to_act else "") + score.side
    say(painter, words.adjusted(0, 0, 0, -24 * bool(below)), name, 28, "accent" if lit else "text", bold=True)
    say(painter, words.adjusted(0, words.height() - 26, 0, -2), below, 19, "muted")
    points = f"{score.points} / {score.of_points}"
    say(painter, banner.adjusted(banner.width() - _SCORE - 12, 0, -12, 0), points, 30, align=RIGHT, bold=True)
    high = min(_TALLEST, (rect.height() - _BANNER) // max(1, len(rows)))
    for line, row in enumerate(rows):
        paint_row(painter, QRect(rect.x(), rect.y() + _BANNER + line * high, rect.width(), high - 4), row)
