"""What a seat asks of the campaign: taps and pictures. They go to its owner through `Session.post`."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple, TypeVar

from gm_assistant.rules.core.events import Refused
from gm_assistant.services.seats.pictures import Picture
from gm_assistant.services.seats.seating import Seating
from gm_assistant.services.session.session import Session
from ui.web import limits, pictures
from ui.web.guards import TurnedAway

T = TypeVar("T")


class Owner(NamedTuple):
    """Each takes a place's key first, and is called only on the thread that owns the campaign."""

    tap: Callable[[str, str, Mapping[str, object]], object]
    picture: Callable[[str, str], Picture | None]


@dataclass
class _Seat:
    # One of each at a time, so that taps keep their order and no device fills a queue that all share.
    tapping: asyncio.Lock = field(default_factory=asyncio.Lock)
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    replies: OrderedDict[str, asyncio.Task[object]] = field(default_factory=OrderedDict)


class Errands:
    def __init__(self, session: Session, seating: Seating, owner: Owner) -> None:
        self._session = session
        self._seating = seating
        self._owner = owner
        self._seats: dict[str, _Seat] = {}
        self._painter = ThreadPoolExecutor(1, "phones' pictures")

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def tap(self, mark: str, language: str, request: Mapping[str, object]) -> object:
        seat, place = self._seat(mark)
        id = request.get("tap")
        if not isinstance(id, str) or not 0 < len(id) <= limits.TAP_ID_LENGTH:
            raise TurnedAway(400, "bad_request")
        deadline = monotonic() + limits.OWNER_SECONDS

        async def run() -> object:
            try:
                async with seat.tapping:
                    return await self._ask(mark, place, deadline, self._owner.tap, language, request)
            except TurnedAway as refusal:
                if refusal.status != 500:
                    seat.replies.pop(id, None)  # nothing was done, so it may be sent again
                raise

        if id not in seat.replies:
            seat.replies[id] = task = asyncio.create_task(run())
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            if len(seat.replies) > limits.TAPS_REMEMBERED:
                seat.replies.popitem(last=False)
        # It goes on if the phone hangs up, which will then send it again to learn how it went.
        return await asyncio.shield(seat.replies[id])

    async def picture(self, mark: str, id: str) -> tuple[str, bytes]:
        seat, place = self._seat(mark)
        async with seat.drawing:
            picture = await self._ask(
                mark, place, monotonic() + limits.OWNER_SECONDS, self._owner.picture, id
            )
            if picture is None:
                raise TurnedAway(404, "not_found")
            return await asyncio.get_running_loop().run_in_executor(self._painter, pictures.encoded, picture)

    def _seat(self, mark: str) -> tuple[_Seat, str]:
        place = self._seating.place_of(mark)
        if place is None:
            raise TurnedAway(403, "not_seated")
        if mark not in self._seats:
            self._seats = {other: it for other, it in self._seats.items() if self._seating.device(other)}
            self._seats[mark] = _Seat()
        return self._seats[mark], place

    async def _ask(
        self, mark: str, place: str, deadline: float, errand: Callable[..., T], *values: object
    ) -> T:
        def serve(session: Session) -> list[T]:
            # The GM may have dropped or moved the seat while this waited.
            return [errand(place, *values)] if self._seating.place_of(mark) == place else []

        future = self._session.post(serve)
        done = asyncio.wrap_future(future)
        try:
            await asyncio.wait([done], timeout=deadline - monotonic())
            results = None if future.cancel() else await done
        except Refused:
            results = None
        except Exception:
            # The window has the fault too, and tells the GM. Its words might hold a secret.
            raise TurnedAway(500, "fault") from None
        finally:
            future.cancel()
        if results is None:
            raise TurnedAway(503, "busy")
        if not results:
            raise TurnedAway(403, "not_seated")
        return results[0]
