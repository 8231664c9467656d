"""Accepts connections, and keeps their number within bounds at the cost of whoever has the most."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from time import monotonic

from ui.web import limits
from ui.web.rates import Rate

_Protocols = Callable[[], asyncio.Protocol]


@dataclass
class _Connection:
    socket: socket.socket
    address: str
    used: float
    mark: str = ""  # of the admitted device that used it
    streaming: bool = False


class Connections:
    def __init__(self) -> None:
        self._open: dict[asyncio.Transport, _Connection] = {}
        self._rate = Rate(limits.CONNECTION_RATE)
        self._late: set[asyncio.Task[None]] = set()

    async def accept(self, listener: socket.socket, protocol: _Protocols) -> None:
        listener.setblocking(False)
        while True:
            try:
                accepted, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:
                await asyncio.sleep(0.05)  # the client gave up, or the system is out of sockets
                continue
            if self._rate.take(address):
                await self._serve(accepted, address, protocol)
                continue
            # Closed at once, it would be back at once.
            if len(self._late) < limits.CONNECTIONS_KEPT_WAITING:
                task = asyncio.create_task(self._serve(accepted, address, protocol, limits.PENALTY_SECONDS))
                self._late.add(task)
                task.add_done_callback(self._late.discard)
            else:
                accepted.close()
            await asyncio.sleep(0)  # `sock_accept` does not yield while connections wait

    def used(self, transport: asyncio.Transport | None, mark: str, *, streaming: bool = False) -> None:
        """`mark` is empty for a device that the GM has not let in."""
        if transport and (connection := self._open.get(transport)):
            connection.used, connection.mark, connection.streaming = monotonic(), mark, streaming
            if mark:
                self._trim(lambda other: other.mark == mark, limits.CONNECTIONS_OF_DEVICE)

    def close_idle(self) -> None:
        since = monotonic() - limits.IDLE_SECONDS
        self._trim(lambda connection: not connection.streaming and connection.used < since, 0)

    def close(self) -> None:
        for task in self._late:
            task.cancel()
        self._trim(lambda connection: True, 0)

    async def _serve(
        self, accepted: socket.socket, address: str, protocol: _Protocols, delay: float = 0
    ) -> None:
        with suppress(OSError), ExitStack() as unless_served:
            unless_served.enter_context(accepted)
            await asyncio.sleep(delay)
            self._make_room(address)
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):
                # Linux would write to a phone that has left the network for a quarter of an hour.
                with suppress(OSError):
                    accepted.setsockopt(socket.IPPROTO_TCP, option, int(limits.STALL_SECONDS * 1000))
            transport, _ = await asyncio.get_running_loop().connect_accepted_socket(protocol, accepted)
            self._open[transport] = _Connection(accepted, address, monotonic())
            unless_served.pop_all()

    def _make_room(self, address: str) -> None:
        self._trim(lambda it: it.address == address and not it.mark, limits.CONNECTIONS_OF_STRANGERS - 1)
        if len(self._open) >= limits.CONNECTIONS:
            strangers = Counter((it.address, "") for it in self._open.values() if not it.mark)
            holders = strangers or Counter((it.address, it.mark) for it in self._open.values())
            ((greediest, held),) = holders.most_common(1)
            self._trim(lambda it: (it.address, it.mark) == greediest, held - 1)

    def _trim(self, among: Callable[[_Connection], bool], most: int) -> None:
        """The longest unused go first, and streams last."""
        self._open = {transport: it for transport, it in self._open.items() if it.socket.fileno() >= 0}
        found = [(transport, it) for transport, it in self._open.items() if among(it)]
        found.sort(key=lambda pair: (pair[1].streaming, pair[1].used))
        for transport, _ in found[: max(0, len(found) - most)]:
            del self._open[transport]
            transport.abort()
