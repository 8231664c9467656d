"""How often each client may do a thing."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic

from ui.web import limits


class Rate:
    """A token bucket for each client."""

    def __init__(self, rate: tuple[int, float], clock: Callable[[], float] = monotonic) -> None:
        self._most, self._each_second = rate
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, client: str) -> bool:
        return self._left(client) >= 1

    def take(self, client: str) -> bool:
        return self.take_up_to(1, client) == 1

    def take_up_to(self, wanted: int, client: str = "") -> int:
        left = self._left(client)
        given = min(wanted, int(left))
        self._buckets[client] = left - given, self._clock()
        self._buckets.move_to_end(client)
        if len(self._buckets) > limits.ADDRESSES_REMEMBERED:
            self._buckets.popitem(last=False)
        return given

    def _left(self, client: str) -> float:
        if client not in self._buckets:
            return self._most
        left, when = self._buckets[client]
        return min(self._most, left + (self._clock() - when) * self._each_second)
