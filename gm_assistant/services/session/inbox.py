"""Requests from other threads, waiting for the thread that owns the campaign."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import NamedTuple, TypeVar

from gm_assistant.rules.core.events import Refused, meaningless

T = TypeVar("T")
MOST_WAITING = 1000


class _Waiting(NamedTuple):
    run: Callable[[], None]
    cancel: Callable[[], object]


class Inbox:
    def __init__(self) -> None:
        self._wake: Callable[[], object] | None = None
        self._waiting: deque[_Waiting] = deque()
        self._lock = Lock()
        self._closed = False

    def __len__(self) -> int:
        return len(self._waiting)

    def wake_by(self, wake: Callable[[], object] | None) -> None:
        """`wake` is called on the posting thread, and must only arrange for the owner to drain."""
        with self._lock:
            self._wake = wake
            if wake and self._waiting:
                wake()

    def post(self, request: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(request())
            except Refused as refused:
                future.set_exception(refused)
            except BaseException as error:
                # A failing disk or a bug is the owner's business too.
                future.set_exception(error)
                raise

        with self._lock:
            if self._closed:
                future.cancel()
            elif len(self._waiting) >= MOST_WAITING:
                future.set_exception(Refused([meaningless("session.busy", "")]))
            else:
                self._waiting.append(_Waiting(run, future.cancel))
                if self._wake:
                    self._wake()
        return future

    def run_waiting(self) -> None:
        """Only those that are there already, so that a stream of requests cannot keep the owner here."""
        for _ in range(len(self._waiting)):
            if self._waiting:
                self._waiting.popleft().run()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while self._waiting:
            self._waiting.popleft().cancel()
