"""Those who have asked to hear of a change."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Listeners(Generic[P]):
    def __init__(self) -> None:
        self._all: list[Callable[P, object]] = []

    def add(self, listener: Callable[P, object]) -> Callable[[], None]:
        """Call the result to stop."""
        self._all.append(listener)

        def stop() -> None:
            if listener in self._all:
                self._all.remove(listener)

        return stop

    def tell(self, *values: P.args, **named: P.kwargs) -> None:
        # A copy, since one may stop listening as it is told.
        for listener in list(self._all):
            listener(*values, **named)

    def clear(self) -> None:
        self._all.clear()
