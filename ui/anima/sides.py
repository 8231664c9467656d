"""The turn panel: each side's levels, activations, counters and cards, and the upkeep due."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.text.catalog import tr
from gm_assistant.views.anima.sides import Standing, reminders, standings
from ui.theme.look import px, side_colour
from ui.widgets.labels import inked, markup, rich_label, tip
from ui.widgets.layout import column, scrolling
from ui.widgets.own_parts import TurnPanel

_NARROW = 400  # below this a side is a sentence, which wraps, and not a row of cells
_TALLEST = 120  # past this it scrolls, so that the tracker keeps its rows


def _link(action: str, text: str) -> str:
    return f'<a href="{action}" style="text-decoration:none">{markup(text)}</a>' if text else ""


def _side_row(standing: Standing, place: int, *, narrow: bool) -> str:
    name = f"<b>{markup(standing.side)}</b>" if standing.to_act else markup(standing.side)
    holds = (_link("side_counter", standing.counters), _link("card", standing.cards))
    cells = (
        f'<span style="color:{side_colour(place).name()}">▌</span>{name}',
        f"<b>{standing.levels}</b>" + inked(tr("anima_play.of_levels", n=standing.of_levels), "muted"),
        inked(standing.status, "accent" if standing.to_act or standing.wins else "muted"),
    )
    held = " · ".join(filter(None, holds))
    if narrow:
        said = " · ".join(filter(None, (cells[1], standing.status and cells[2], held)))
        return f"<tr><td>{cells[0]} {said}</td></tr>"
    line = "".join(f'<td style="padding-right:{px(12)}px">{cell}</td>' for cell in cells)
    # Cards' names are long, and would squeeze the rest of their line.
    return (
        f'<tr>{line}</tr><tr><td colspan="4">{held}</td></tr>'
        if standing.cards
        else f"<tr>{line}<td>{held}</td></tr>"
    )


class SidesPanel(TurnPanel):
    def __init__(self) -> None:
        super().__init__()
        self._fight: AnimaFight | None = None
        self.body = rich_label(lambda action: self.asked.emit(action, ""))
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.setAccessibleName(tr("anima_play.sides"))
        self._column = column(scrolling(self.body))
        self.setLayout(self._column)

    def show_fight(self, fight: AnimaFight) -> None:
        self._fight = fight
        rows, sides = standings(fight), fight.sides()
        table = "".join(
            _side_row(row, sides.index(row.side), narrow=self.width() < px(_NARROW)) for row in rows
        )
        lines = "".join(f"<div>{inked(line, 'muted')}</div>" for line in reminders(fight))
        text = f'<table cellspacing="0">{table}</table>{lines}'
        if text != self.body.text():
            self.body.setText(text)
            self.body.setToolTip(tip("\n".join(filter(None, (row.card_texts for row in rows)))))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fight and event.size().width() != event.oldSize().width():
            self.show_fight(self._fight)
        self._fit()

    def _fit(self) -> None:
        """As if with a scroll bar, which would otherwise wrap the text, and so stay."""
        self.setFixedHeight(max(0, min(self.body.heightForWidth(self.width() - px(10)), px(_TALLEST))))
        # Qt tells the layout of no resize that is made inside the first one, before the panel is shown.
        self._column.setGeometry(self.rect())
