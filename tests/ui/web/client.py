"""A phone without a browser, on loopback. While it waits, Qt's loop runs, since the window serves it."""

import json
import socket
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from secrets import token_hex
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from PySide6.QtWidgets import QApplication

LOOPBACK = "127.0.0.1"
PATIENCE = 30


def until(holds, seconds=PATIENCE):
    """Runs Qt's loop until `holds` gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        if result := holds():
            return result
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.001)


def in_background(work):
    future = Future()

    def run():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def result_of(future):
    until(future.done)
    return future.result()


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Phone:
    """`parts` is what its page would show, and `received` every header and body that it was sent."""

    def __init__(self, link, language="en", agent="Mozilla/5.0 (iPhone)"):
        url = urlsplit(link)
        assert url.hostname == LOOPBACK
        self.port, self.key = url.port, url.path.strip("/")
        self.language, self.agent = language, agent
        self.cookie = ""
        self.parts, self.views, self.received = {}, [], []
        self.beats = 0
        self.streaming = False
        self._socket = self._reader = None

    def send(self, method, path, body=None, headers=None):
        """A future. A path is under the key unless it starts with /. A header of None is left out."""

        def exchange():
            with closing(HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)) as connection:
                response = self._begin(connection, method, path, body, headers)
                self.received.append(data := response.read())
                return Reply(response.status, response.headers, data)

        return in_background(exchange)

    def get(self, path="", headers=None):
        return result_of(self.send("GET", path, None, headers))

    def post(self, path, body, headers=None):
        return result_of(self.send("POST", path, body, headers))

    def connect(self):
        """Opens the stream, as loading the page does, and waits for the whole view."""
        self.close()
        connection = HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)
        connection.connect()
        self._socket, connection.sock = connection.sock, connection.sock.dup()
        response = self._begin(connection, "GET", f"events?lang={self.language}")
        assert response.status == 200, response.read()
        seen, self.streaming = len(self.views), True
        self._reader = in_background(lambda: self._read(connection, response))
        until(lambda: len(self.views) > seen)
        return self

    def close(self):
        if self._socket:
            with suppress(OSError), self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.result(PATIENCE)
            self._socket = None

    @property
    def state(self):
        return self.parts["door"]["state"]

    def join(self, name):
        """Asks for the place of that name, or for "screen"."""
        handles = {place["name"]: place["handle"] for place in self.parts["door"]["places"]}
        return self.post("join", {"place": handles.get(name, name)})

    def tap(self, **request):
        """The reply's data. The tap's id is new and the card the present one, unless they are given."""
        card = self.parts.get("card") or {}
        return self.post("tap", {"tap": token_hex(8), "card": card.get("id")} | request).json

    def _begin(self, connection, method, path, body=None, headers=None):
        host = f"{LOOPBACK}:{self.port}"
        sent = {"Host": host, "User-Agent": self.agent, "Cookie": self.cookie or None}
        if body is not None:
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            sent |= {"Origin": f"http://{host}", "Content-Type": "application/json"}
        sent = {name: value for name, value in (sent | (headers or {})).items() if value is not None}
        connection.request(method, path if path.startswith("/") else f"/{self.key}/{path}", body, sent)
        response = connection.getresponse()
        self.received.append("".join(f"{name}: {value}\n" for name, value in response.getheaders()).encode())
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def _read(self, connection, response):
        event = b""
        with closing(connection), response, suppress(OSError, HTTPException):
            for line in response:
                self.received.append(line)
                if line.startswith(b"event:"):
                    event = line[6:].strip()
                    self.beats += event == b"beat"
                elif line.startswith(b"data:") and line.endswith(b"\n") and event == b"view":
                    view = json.loads(line[5:])
                    self.parts = ({} if view["whole"] else self.parts) | view["parts"]
                    self.views.append(view)
        self.streaming = False


def bare(port, sent=b""):
    """A connection that has said this much."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(PATIENCE)
    try:
        connection.connect((LOOPBACK, port))
        connection.sendall(sent)
    except OSError:
        connection.close()
        raise
    return connection


def heard(connection):
    """All that comes until the server hangs up."""

    def read():
        data = b""
        with connection, suppress(ConnectionError):
            while more := connection.recv(65536):
                data += more
        return data

    return result_of(in_background(read))
