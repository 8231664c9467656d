"""Putting the wait for the disk to use."""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

Meanwhile = Callable[[], object]


class Committer:
    """A thread that commits, since SQLite lets the others run while it syncs. To start one takes too long."""

    def __init__(self) -> None:
        self._commits = SimpleQueue[Callable[[], None] | None]()
        self._begun = SimpleQueue[None]()
        self._ended = SimpleQueue[BaseException | None]()
        self._thread = Thread(target=self._serve, name="commit", daemon=True)
        self._thread.start()

    def commit(self, commit: Callable[[], None], meanwhile: Meanwhile) -> None:
        """Ends when both have ended, and raises what `commit` raised.

        An error in `meanwhile` must not pass for a failed write, and is dropped: give it only work
        that the caller does again if there is no result.
        """
        self._commits.put(commit)
        self._begun.get()  # or else Python would keep the thread waiting until `meanwhile` is over
        with suppress(Exception):
            meanwhile()
        if failure := self._ended.get():
            raise failure

    def close(self) -> None:
        """Waits for a commit that is under way."""
        self._commits.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while commit := self._commits.get():
            self._begun.put(None)
            try:
                commit()
            except BaseException as failure:
                self._ended.put(failure)
            else:
                self._ended.put(None)
