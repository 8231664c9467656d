"""A simulation going on beside the window's thread."""

from contextlib import closing
from threading import Event, Thread

from gm_assistant.services.forecasting.forecasts import Forecast
from gm_assistant.services.forecasting.simulation import MILESTONE, MOST_FIGHTS, all_cores, simulate

CLOSE_ENOUGH = 0.02


class Run:
    """The window reads `forecast` whenever it likes; the thread touches no widget."""

    def __init__(self, forecast: Forecast, title: str, fights: int) -> None:
        """It plays so many `fights`, or fewer if its answer is close enough before then."""
        self.forecast = forecast
        self.title = title
        self.fights = fights
        self._stops_when_close = True
        self.error: Exception | None = None
        self._thread: Thread | None = None
        self._stop = Event()

    @property
    def played(self) -> int:
        return self.forecast.tally.fights

    @property
    def going(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def finished(self) -> bool:
        # Only at milestones, so that it stops at the same fight on any computer.
        forecast = self.forecast
        played = forecast.tally.fights
        may_stop = self._stops_when_close and played % MILESTONE == 0
        return played >= self.fights or (may_stop and forecast.doubt <= CLOSE_ENOUGH)

    @property
    def expected(self) -> int:
        """About how many fights it will have played when it is finished."""
        if self.finished:
            return self.played
        if not self._stops_when_close or self.played < MILESTONE:
            return self.fights
        needed = self.played * (self.forecast.doubt / CLOSE_ENOUGH) ** 2
        return min(self.fights, (int(max(needed, self.played)) // MILESTONE + 1) * MILESTONE)

    def play_more(self) -> None:
        """Five times what it has played. If it was close enough already, it plays them all."""
        self._stops_when_close &= self.forecast.doubt > CLOSE_ENOUGH
        self.fights = min(5 * self.played, MOST_FIGHTS)

    def start(self) -> None:
        self._stop.clear()
        self._thread = Thread(target=self._play, name="simulator", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns at once; `going` says when the workers have ended."""
        self._stop.set()

    def _play(self) -> None:
        try:
            with closing(
                simulate(self.forecast.trial, self.fights, all_cores(), self.forecast.tally)
            ) as tallies:
                for tally in tallies:
                    self.forecast = self.forecast._replace(tally=tally)
                    if self._stop.is_set() or self.finished:
                        return
        except Exception as error:
            self.error = error
