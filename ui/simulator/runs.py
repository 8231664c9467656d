"""A simulation going on beside the window's thread."""

from contextlib import closing
from threading import Event, Thread

from gm_assistant.services.forecasting.forecasts import Forecast
from gm_assistant.services.forecasting.simulation import all_cores, simulate


class Run:
    """The window reads `forecast` whenever it likes; the thread touches no widget."""

    def __init__(self, forecast: Forecast, title: str) -> None:
        self.forecast = forecast
        self.title = title
        self.error: Exception | None = None
        self._thread: Thread | None = None
        self._stop = Event()

    @property
    def played(self) -> int:
        return self.forecast.tally.fights

    @property
    def going(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, fights: int) -> None:
        self._stop.clear()
        self._thread = Thread(target=self._play, args=(fights,), name="simulator", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Returns at once; `going` says when the workers have ended."""
        self._stop.set()

    def _play(self, fights: int) -> None:
        try:
            with closing(simulate(self.forecast.trial, fights, all_cores())) as tallies:
                for tally in tallies:
                    # A run taken up again starts over, and keeps its earlier figures until it is past them.
                    if tally.fights > self.played:
                        self.forecast = self.forecast._replace(tally=tally)
                    if self._stop.is_set():
                        return
        except Exception as error:
            self.error = error
