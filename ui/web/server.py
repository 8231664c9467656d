"""The server's thread, from its start to its clean end."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ui.web import guards, limits
from ui.web.connections import Connections
from ui.web.rates import Rate
from ui.web.routes import Routes
from ui.web.streams import Streams

_TIDY_SECONDS = 0.5
_STOP_SECONDS = 5


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class _Protocol(web.RequestHandler):
    _bytes: Rate | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._bytes = Rate(limits.BYTE_RATE)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        """Even bytes that never make a request, or that follow a refused one, take time to parse."""
        allowed = self._bytes.take_up_to(len(data)) if self._bytes else 0
        super().data_received(data[:allowed])
        if allowed < len(data) and self.transport:
            self._bytes = None
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(limits.PENALTY_SECONDS, self._cut_off)

    def _cut_off(self) -> None:
        if self.transport:
            self.transport.abort()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """aiohttp's own refusals would quote the request, and lack our headers."""
        response = super().handle_error(request, status, exc, "")
        response.headers.update(guards.HEADERS)
        return response


class Server:
    """`watch` is called now and then, on a thread where it may take its time."""

    def __init__(
        self,
        listener: socket.socket,
        routes: Routes,
        streams: Streams,
        connections: Connections,
        watch: Callable[[], None],
    ) -> None:
        self._watch = watch
        self._listener = listener
        self._routes = routes
        self._streams = streams
        self._connections = connections
        # The same kind of loop on every system, rather than Windows's own.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def call(self, action: Callable[..., object], *values: object) -> None:
        """From any thread: run it on the server's."""
        with suppress(RuntimeError):  # it has stopped
            self._loop.call_soon_threadsafe(action, *values)

    def stop(self) -> None:
        """The port is free when it returns."""
        self.call(self._stopping.set)
        self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        protocol = partial(
            _Protocol,
            web.Server(self._routes.answer, handler_cancellation=True),
            loop=self._loop,
            access_log=None,  # type: ignore[arg-type]  # as aiohttp's documentation allows
            logger=_log,
            auto_decompress=False,
            lingering_time=1,
            max_line_size=limits.HEADER_BYTES,
            max_field_size=limits.HEADER_BYTES,
            max_headers=limits.HEADERS,
        )
        chores = [
            asyncio.create_task(self._connections.accept(self._listener, protocol)),
            asyncio.create_task(self._keep_watch()),
            asyncio.create_task(self._tidy()),
        ]
        await self._stopping.wait()
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores)
        self._connections.close()
        await asyncio.sleep(0)  # in which the sockets close

    async def _keep_watch(self) -> None:
        while True:
            await asyncio.sleep(limits.NETWORK_SECONDS)
            await asyncio.to_thread(self._watch)

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            self._connections.close_idle()
            self._streams.count_online()
