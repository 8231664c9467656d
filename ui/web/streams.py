"""The open event streams, and the views that they draw on. All of it runs on the server's thread.

A stream has no queue. When it can write, it sends how the present view differs from what it sent last,
so a slow reader skips views and holds on to nothing.
"""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple

from gm_assistant.services.seats.place import SCREEN_PLACE, Place
from gm_assistant.services.seats.seating import Seating
from ui.web import limits
from ui.web.files import words

_BEAT = b"event: beat\ndata: {}\n\n"


class Channel(NamedTuple):
    """All streams of one place in one language draw on the same view."""

    place: str
    language: str


class _Part(NamedTuple):
    value: object
    data: bytes


@dataclass(eq=False)
class Stream:
    mark: str
    language: str
    key: str
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    place: str | None = None
    sent: dict[str, bytes] = field(default_factory=dict)
    ended: bool = False
    beaten: float = field(default_factory=monotonic)


def encoded(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


class Streams:
    """`want` is told which views to make, whenever that changes."""

    def __init__(self, seating: Seating, want: Callable[[frozenset[Channel]], object]) -> None:
        self.places: Sequence[Place] = ()
        self._seating = seating
        self._want = want
        self._wanted: frozenset[Channel] = frozenset()
        self._open: list[Stream] = []
        self._left: dict[str, float] = {}
        self._views: dict[Channel, dict[str, _Part]] = {}
        self._words: dict[str, bytes] = {}

    def language_of(self, mark: str) -> str:
        return next((stream.language for stream in reversed(self._open) if stream.mark == mark), "")

    def open(self, mark: str, language: str, key: str) -> Stream:
        stream = Stream(mark, language, key)
        self._open.append(stream)
        for old in [other for other in self._open if other.mark == mark][: -limits.STREAMS_OF_DEVICE]:
            old.ended = True
        self.seats_changed()
        return stream

    def close(self, stream: Stream) -> None:
        self._open.remove(stream)
        if self._seating.device(stream.mark):
            self._left[stream.mark] = monotonic()
        self.seats_changed()

    def seats_changed(self) -> None:
        self.count_online()
        wanted = frozenset(
            Channel(place, stream.language)
            for stream in self._open
            if (place := self._seating.place_of(stream.mark)) is not None
        )
        if wanted != self._wanted:
            self._wanted = wanted
            self._views = {channel: view for channel, view in self._views.items() if channel in wanted}
            self._want(wanted)
        for stream in self._open:
            stream.woken.set()

    def count_online(self) -> None:
        since = monotonic() - limits.GRACE_SECONDS
        self._left = {mark: when for mark, when in self._left.items() if when > since}
        self._seating.set_online({stream.mark for stream in self._open} | self._left.keys())

    def show_places(self, places: Sequence[Place]) -> None:
        self.places = places
        self.seats_changed()

    def show(self, channel: Channel, parts: Mapping[str, object]) -> None:
        if channel not in self._wanted:
            return
        known = {id(part.value): part for view in self._views.values() for part in view.values()}
        self._views[channel] = {
            name: known.get(id(value)) or _Part(value, encoded(value)) for name, value in parts.items()
        }
        for stream in self._open:
            if (self._seating.place_of(stream.mark), stream.language) == channel:
                stream.woken.set()

    async def next_event(self, stream: Stream) -> bytes:
        """A view or a beat. Empty once the stream has ended."""
        while not stream.ended:
            to_beat = stream.beaten + limits.BEAT_SECONDS - monotonic()
            stream.woken.clear()
            if event := self._news(stream):
                return event
            if to_beat <= 0:
                stream.beaten = monotonic()
                return _BEAT
            with suppress(TimeoutError):
                async with asyncio.timeout(to_beat):
                    await stream.woken.wait()
        return b""

    def _news(self, stream: Stream) -> bytes:
        stream.ended = stream.key != self._seating.key
        place = None if stream.ended else self._seating.place_of(stream.mark)
        view = {} if place is None else self._views.get(Channel(place, stream.language))
        if view is None:
            return b""  # the window is making it
        if stream.language not in self._words:
            self._words[stream.language] = encoded(words(stream.language))
        parts = {"door": encoded(self._door(stream, place)), "words": self._words[stream.language]}
        parts |= {name: part.data for name, part in view.items()}
        whole = place != stream.place or parts.keys() != stream.sent.keys()
        news = [(name, data) for name, data in parts.items() if whole or data != stream.sent[name]]
        stream.place, stream.sent = place, parts
        if not news:
            return b""
        listed = b",".join(b'"%b":%b' % (name.encode(), data) for name, data in news)
        return b'event: view\ndata: {"whole":%b,"parts":{%b}}\n\n' % (encoded(whole), listed)

    def _door(self, stream: Stream, place: str | None) -> dict[str, object]:
        if stream.ended:
            return {"state": "dropped", "language": stream.language, "places": [], "name": ""}
        device = self._seating.device(stream.mark)
        if place is not None:
            state = "screen" if place == SCREEN_PLACE else "seated"
        elif device:
            state = "asked"
        else:
            state = "dropped" if self._seating.was_dropped(stream.mark) else "pick"
        taken = {other.place for other in self._seating.devices() if other.admitted}
        return {
            "state": state,
            "language": stream.language,
            "places": [
                {"handle": self._seating.handle(it.key), "name": it.name, "taken": it.key in taken}
                for it in self.places
            ],
            "name": next((it.name for it in self.places if device and it.key == device.place), ""),
        }
