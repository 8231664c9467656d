"""Takes each request past the guards, and answers it."""

import asyncio
import html
from collections.abc import Callable, Collection

from aiohttp import web

from gm_assistant.services.seats.place import SCREEN_PLACE
from gm_assistant.services.seats.seating import Seating
from gm_assistant.text.catalog import speaking, tr
from ui.web import guards, limits
from ui.web.connections import Connections
from ui.web.errands import Errands
from ui.web.files import Files
from ui.web.guards import TurnedAway
from ui.web.rates import Rate
from ui.web.streams import Streams, encoded
from ui.web.visitors import Visitor, label_of, language_of, visitor_of

_DONE = {"ok": True, "says": ""}
_NOTICE = (
    '<!doctype html><html lang="{language}"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>GM Assistant</title><h3>{says}</h3></html>'
)


def _answer(kind: str, body: bytes, status: int = 200) -> web.Response:
    charset = None if kind.startswith("image/") else "utf-8"
    return web.Response(status=status, body=body, content_type=kind, charset=charset, headers=guards.HEADERS)


def _json(value: object, status: int = 200) -> web.Response:
    return _answer("application/json", encoded(value), status)


class Routes:
    def __init__(
        self,
        seating: Seating,
        streams: Streams,
        errands: Errands,
        connections: Connections,
        names: Collection[str],
        reached: Callable[[str], object],
    ) -> None:
        self._seating = seating
        self._streams = streams
        self._errands = errands
        self._connections = connections
        self._names = names
        self._reached = reached
        self._files = Files()
        self._guesses = guards.Guesses()
        self._requests = Rate(limits.REQUEST_RATE)
        self._taps = Rate(limits.TAP_RATE)
        self._joins = Rate(limits.JOIN_RATE)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        visitor = visitor_of(request)
        language = language_of(request, self._streams.language_of(visitor.mark))
        try:
            return await self._guarded(request, visitor, language)
        except TurnedAway as refusal:
            with speaking(language):
                says = tr(f"seat_door.{refusal.phrase}")
            if "text/html" in request.headers.get("Accept", ""):
                notice = _NOTICE.format(language=language, says=html.escape(says))
                response = _answer("text/html", notice.encode(), refusal.status)
            else:
                response = _json({"ok": False, "says": says}, refusal.status)
            if not request.content.is_eof():
                response.force_close()
            return response

    def _seated(self, visitor: Visitor) -> str:
        return "" if self._seating.place_of(visitor.mark) is None else visitor.mark

    async def _guarded(self, request: web.BaseRequest, visitor: Visitor, language: str) -> web.StreamResponse:
        seated = self._seated(visitor)
        self._connections.used(request.transport, seated)
        await guards.within(self._requests, seated or visitor.address)
        guards.check_host(request, self._names)
        guards.check_origin(request)
        given, slash, path = request.path[1:].partition("/")
        key, known = self._seating.key, self._seating.device(visitor.mark) is not None
        await self._guesses.check(given.lower(), key, visitor.address, known=known)
        self._reached(visitor.address)
        match request.method, path.split("/"):
            case "GET", [""] if given != key or not slash:
                # The page's own addresses, and its cookie, are relative to this one.
                query = f"?lang={language}" if "lang" in request.query else ""
                return web.Response(status=302, headers=guards.HEADERS | {"Location": f"/{key}/{query}"})
            case "GET", [""]:
                return _answer("text/html", self._files.index(language).encode())
            case "GET", ["page", name] if name in self._files.parts:
                return _answer(*self._files.parts[name])
            case "GET", ["events"]:
                return await self._events(request, visitor, language, key)
            case "GET", ["picture", id]:
                response = _answer(*await self._errands.picture(visitor.mark, id))
                response.headers["Cache-Control"] = "private, max-age=86400"
                return response
            case "POST", ["join"]:
                return await self._join(request, visitor, key)
            case "POST", ["leave"]:
                await guards.body_of(request)
                self._seating.leave(visitor.mark)
                return _json(_DONE)
            case "POST", ["tap"]:
                await guards.within(self._taps, seated or visitor.address)
                return _json(await self._errands.tap(visitor.mark, language, await guards.body_of(request)))
        raise TurnedAway(404, "not_found")

    async def _join(self, request: web.BaseRequest, visitor: Visitor, key: str) -> web.Response:
        await guards.within(self._joins, visitor.address)
        handle = (await guards.body_of(request)).get("place")
        places = {self._seating.handle(place.key): place.key for place in self._streams.places}
        places[SCREEN_PLACE] = SCREEN_PLACE
        if key != self._seating.key:
            raise TurnedAway(404, "wrong_link")
        if not isinstance(handle, str) or handle not in places:
            raise TurnedAway(400, "no_such_place")
        if not self._seating.ask(visitor.mark, places[handle], label_of(request), visitor.address):
            raise TurnedAway(429, "too_many_waiting")
        response = _json(_DONE)
        visitor.remember(response, key)
        return response

    async def _events(
        self, request: web.BaseRequest, visitor: Visitor, language: str, key: str
    ) -> web.StreamResponse:
        response = web.StreamResponse(headers=guards.HEADERS | {"Content-Type": "text/event-stream"})
        response.force_close()
        visitor.remember(response, key)
        transport = request.transport
        stream = self._streams.open(visitor.mark, language, key)
        try:
            await response.prepare(request)
            while True:
                self._connections.used(transport, self._seated(visitor), streaming=True)
                event = await self._streams.next_event(stream)
                if not event:
                    break
                async with asyncio.timeout(limits.STALL_SECONDS):
                    await response.write(event)
        except OSError:  # a timeout is one too
            if transport:
                transport.abort()
        finally:
            self._connections.used(transport, "")
            self._streams.close(stream)
        return response
