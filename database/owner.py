"""Which thread may use an open campaign."""

from threading import Lock, Thread, current_thread

from database.errors import WrongThread


class Owner:
    """The first thread to use the campaign, until it ends or lets go."""

    def __init__(self) -> None:
        self._thread: Thread | None = None
        self._passing = Lock()

    def claim(self) -> None:
        thread = current_thread()
        if thread is self._thread:
            return
        with self._passing:
            if self._thread is not None and self._thread.is_alive():
                raise WrongThread(
                    f"the campaign belongs to the thread {self._thread.name!r}, not to {thread.name!r}"
                )
            self._thread = thread

    def let_go(self) -> None:
        self.claim()
        self._thread = None
