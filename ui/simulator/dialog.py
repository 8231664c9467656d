"""The simulator: who would win this encounter, and who would with one more wolf."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights import waves
from gm_assistant.services.forecasting import forecasts
from gm_assistant.services.forecasting.simulation import WorkerLost
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import reasons_text
from ui.simulator import charts
from ui.simulator.lineup import Lineup
from ui.simulator.runs import Run
from ui.theme.look import colour, px
from ui.widgets.buttons import Button, Face
from ui.widgets.keys import key_name
from ui.widgets.labels import OneLine, TwoLines, caption, label
from ui.widgets.layout import Panel, column, holder, row, scrolling
from ui.widgets.messages import tell

FIGHTS = 2500  # at most, unless a system's tactics ask for fewer
_SEED = 0  # the same for every run, so that asking again gives the same answer
_REFRESH_MS = 60


def open_simulator(parent: QWidget, campaign: Campaign, encounter_id: int) -> "SimulatorDialog | None":
    """None, after saying why, for an encounter that cannot be simulated."""
    try:
        fight = forecasts.fight_of_encounter(campaign, encounter_id)
        late = waves.groups_text(campaign, waves.yet_to_come(campaign, encounter_id))
        dialog = SimulatorDialog(parent, campaign, campaign.encounters[encounter_id].name, fight, late)
    except Refused as refused:
        tell(parent, reasons_text(refused.reasons))
        return None
    dialog.open()
    return dialog


class SimulatorDialog(QDialog):
    lets_play_go_on = True  # it works on a copy of the fight

    def __init__(self, parent: QWidget, campaign: Campaign, name: str, fight: Any, late: str = "") -> None:
        """`late` names those who are yet to come in waves."""
        self._prepare = partial(forecasts.prepare, campaign.system, fight, _SEED)
        tactics = campaign.system.tactics
        self._fights = min(FIGHTS, tactics.usual_fights) if tactics else FIGHTS
        self.baseline = self.current = Run(self._prepare(), tr("simulator.as_it_stands"), self._fights)
        super().__init__(parent)
        self._standing = self.baseline
        self._playing: Run | None = None
        self._stopped = False
        self._complaint = ""
        self._drawn: tuple[object, ...] = ()
        self.setWindowTitle(tr("simulator.title"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.lineup = Lineup(forecasts.troops_of(fight), campaign.roster)
        self.wins, self.rounds, self.falls = charts.Bars(large=True), charts.Columns(), charts.Bars()
        self.legend, self.status = OneLine("", ink="muted"), OneLine()
        self._length = TwoLines("", "small", "muted", fills=True)
        self._progress = QProgressBar()
        self._progress.setTextVisible(False)
        self._progress.setFixedSize(px(180), px(10))
        palette = self._progress.palette()
        palette.setColor(QPalette.ColorRole.Highlight, colour("accent"))
        self._progress.setPalette(palette)
        self._progress.setAccessibleName(tr("simulator.progress"))
        self._go = Button("", self._stop_or_go)
        self._keep = Button(tr("simulator.keep"), self._keep_current, key="K", hint=tr("simulator.keep_hint"))
        unplayed = [tr("waves.not_simulated", who=late)] if late else []
        unplayed += forecasts.caveats(campaign.system, fight)
        self.left_out = label(" ".join(unplayed), ink="accent", wrap=True)
        self._lay_out(name, forecasts.assumptions(campaign.system, fight))

        self.left_out.setVisible(bool(unplayed))
        self.lineup.changed.connect(self._vary)
        self.lineup.list.installEventFilter(self)
        self.lineup.list.setFocus()
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()
        self._refresh()

    @property
    def busy(self) -> bool:
        return self._wanted() is not None or bool(self._playing and self._playing.going)

    def _lay_out(self, name: str, assumptions: list[str]) -> None:
        self._win_area, self._fall_area = scrolling(self.wins), scrolling(self.falls)
        assumed = label("\n".join(f"• {line}" for line in assumptions), "small", "muted", wrap=True)
        assumed.setAlignment(Qt.AlignmentFlag.AlignTop)
        outcome = column(
            Panel(caption(tr("simulator.wins")), self._win_area),
            (Panel(caption(tr("simulator.rounds")), self._length, (self.rounds, 1), gap=2), 1),
        )
        falls = Panel(caption(tr("simulator.falls")), (self._fall_area, 1))
        tactics = Panel(caption(tr("simulator.assumed")), scrolling(assumed), gap=3)
        tactics.setMaximumHeight(px(170))
        self.lineup.setFixedWidth(px(290))
        close = Button(tr("simulator.close"), self.reject, key="Esc")
        middle = column((row((holder(outcome), 1), (falls, 1)), 3), (tactics, 1))
        self.setLayout(
            column(
                row(OneLine(name, "title"), (self.legend, 1), gap=16),
                self.left_out,
                (row(self.lineup, (middle, 1)), 1),
                row(self._progress, (self.status, 1), self._keep, self._go, close, gap=10),
                margin=10,
            )
        )
        room = self.screen().availableGeometry()
        self.resize(min(px(1260), room.width() - 20), min(px(690), room.height() - 50))

    def _wanted(self) -> Run | None:
        """The run to play now: what the GM has just asked about comes before what it is compared with."""
        runs = () if self._stopped else (self.current, self.baseline)
        return next((run for run in runs if not run.finished), None)

    def _refresh(self) -> None:
        playing = self._playing
        if playing and playing.error:
            error, playing.error, self._stopped = playing.error, None, True
            if not isinstance(error, WorkerLost | Refused):
                raise error
            self._complaint = (
                reasons_text(error.reasons) if isinstance(error, Refused) else tr("simulator.worker_lost")
            )
        wanted = self._wanted()
        if playing and playing.going:
            if playing is not wanted:
                playing.stop()
        elif wanted:
            self._playing = wanted
            self.destroyed.connect(wanted.stop)
            wanted.start()
        self._show_progress(wanted)
        self._show_charts()

    def _show_progress(self, wanted: Run | None) -> None:
        run = wanted or self.current
        expected = run.expected
        self._progress.setRange(0, expected)
        self._progress.setValue(run.played)
        if wanted:
            status = tr("simulator.playing", run=run.title, played=run.played, fights=expected)
        else:
            ending = "simulator.done" if run.finished else "simulator.stopped"
            status = tr(ending, fights=run.played, points=ceil(100 * run.forecast.doubt))
        self.status.set(self._complaint or status, "harm" if self._complaint else "muted")
        self._go.wear(Face(tr("simulator.stop" if wanted else "simulator.go_on"), "Space"))
        self._keep.setVisible(self.current is not self.baseline)

    def _show_charts(self) -> None:
        now = self.current.forecast
        before = None if self.current is self.baseline else self.baseline.forecast
        drawn = (self.current, self.current.played, self.baseline, self.baseline.played)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        titles = {"before": self.baseline.title, "now": self.current.title}
        self.legend.set(tr("simulator.legend", **titles) if before else self.current.title)
        self.wins.show_bars(charts.win_bars(now, before))
        self._win_area.setFixedHeight(min(self.wins.minimumHeight(), px(180)))
        self.falls.show_bars(charts.fall_bars(now, before))
        self.rounds.show_columns(charts.round_columns(now, before))
        usual, first, last = map(now.round_by, (0.5, 0.1, 0.9))
        self._length.set(tr("simulator.length", usual=usual, first=first, last=last) if usual else "")

    def _vary(self) -> None:
        title = self.lineup.changes
        try:
            counts = self.lineup.counts
            self.current = Run(self._prepare(counts), title, self._fights) if title else self._standing
        except Refused as refused:
            self._complaint = reasons_text(refused.reasons)
        else:
            self._complaint, self._stopped = "", False
            if title == self.baseline.title:
                self.current = self.baseline
        self._refresh()

    def _keep_current(self) -> None:
        self.baseline = self.current
        self._refresh()

    def _stop_or_go(self) -> None:
        if self._wanted() or self._stopped:
            self._stopped = not self._stopped
        else:
            for run in {self.current, self.baseline}:
                run.play_more()
        self._complaint = ""
        self._refresh()

    def _press(self, event: QKeyEvent) -> bool:
        more, fewer = partial(self.lineup.add, 1), partial(self.lineup.add, -1)
        falls = self._fall_area.verticalScrollBar()
        keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("+", "=", "Right"), more),
            **dict.fromkeys(("-", "Left"), fewer),
            "0": self.lineup.reset,
            "Ins": self.lineup.find_in_roster,
            "K": self._keep_current,
            "Space": self._stop_or_go,
            "PgUp": partial(falls.setValue, falls.value() - falls.pageStep()),
            "PgDown": partial(falls.setValue, falls.value() + falls.pageStep()),
        }
        if action := keys.get(key_name(event)):
            action()
        return action is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The list would take these keys for a search by first letter.
        return event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._press(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._press(event):
            super().keyPressEvent(event)
