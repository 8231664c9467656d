"""Opening the port, and saying why it would not open."""

import errno
import socket
from collections.abc import Sequence
from contextlib import suppress

from gm_assistant.services.seats.seating import Where
from gm_assistant.text.catalog import tr
from ui.web import limits
from ui.web.addresses import addresses, likeliest

_WSAEACCES = 10013  # Windows says so of a port that is reserved, or held exclusively


class CannotListen(Exception):
    """Its text is for the GM."""


def open_port(host: str | None, port: int | None, last: Where) -> tuple[socket.socket, Where]:
    """What is not given is as it was last time if it can be: the players' pages will come back there."""
    wishes = (last.port, limits.DEFAULT_PORT if port is None else 0)
    ports = [port] if port else [*filter(None, wishes), 0]

    def at(host: str, chosen: bool) -> tuple[socket.socket, Where]:
        listener = _listen(host, ports)
        return listener, Where(host, listener.getsockname()[1], chosen)

    if host:
        return at(host, True)
    if last.chosen:
        with suppress(CannotListen):
            return at(last.host, True)
    return at(likeliest(addresses(), last.host), False)


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        ip = str(socket.getaddrinfo(host, None, family, socket.SOCK_STREAM)[0][4][0])
    except (OSError, ValueError):
        raise CannotListen(tr("seat_door.wrong_address", host=host)) from None
    complaint = ""
    for port in ports:
        if not 0 <= port <= 65535:
            raise CannotListen(tr("seat_door.wrong_port", port=port))
        try:
            # It sets SO_REUSEADDR, for a quick restart, except on Windows, where that would share the port.
            return socket.create_server((ip, port), family=family)
        except OSError as error:
            complaint = complaint_about(error, host, port)
    raise CannotListen(complaint)


def complaint_about(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return tr("seat_door.port_taken", port=port)
    if error.errno in (errno.EACCES, _WSAEACCES):
        return tr("seat_door.port_forbidden", port=port)
    if error.errno == errno.EADDRNOTAVAIL:
        return tr("seat_door.wrong_address", host=host)
    return tr("seat_door.cannot_listen", host=host, port=port, cause=error.strerror or str(error))
