"""Opening the port, and saying why it would not open."""

import errno
import socket
from collections.abc import Sequence

from gm_assistant.text.catalog import tr

_WSAEACCES = 10013  # Windows says so of a port that is reserved, or held exclusively


class CannotListen(Exception):
    """Its text is for the GM."""


def listen(host: str, ports: Sequence[int]) -> socket.socket:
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
