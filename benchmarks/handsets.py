"""The phones of the benchmark, in a process of their own. It answers each line of its input with one."""

import json
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from secrets import token_hex
from threading import Condition, Event, Thread
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

_PATIENCE = 30
_FLOOD_CONNECTIONS = 12
_news = Condition()


def _wait_for(holds: Callable[[], object]) -> None:
    with _news:
        if not _news.wait_for(holds, _PATIENCE):
            raise SystemExit("A phone waited in vain.")


class Handset:
    def __init__(self, link: str, language: str) -> None:
        self._url, self._language, self._cookie = urlsplit(link), language, ""
        self._line = self.connection()
        self.parts: dict[str, Any] = {}
        self.log_came = 0.0
        self._stream = self.connection()
        Thread(target=self._read, args=[self.send(self._stream, "events")], daemon=True).start()
        _wait_for(lambda: self.parts)

    def connection(self) -> HTTPConnection:
        return HTTPConnection(self._url.netloc, timeout=_PATIENCE)

    def send(self, line: HTTPConnection, path: str, body: object = None) -> HTTPResponse:
        headers = {"Cookie": self._cookie, "Origin": f"http://{self._url.netloc}"}
        headers["Content-Type"] = "application/json"
        address = f"{self._url.path}/{path}?lang={self._language}"
        line.request("POST" if body else "GET", address, json.dumps(body).encode() if body else None, headers)
        response = line.getresponse()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).partition(";")[0]
        return response

    def post(self, path: str, body: object) -> Any:
        try:
            return json.load(self.send(self._line, path, body))
        except ConnectionError:  # the server closes a connection that lies idle
            self._line.close()
            return json.load(self.send(self._line, path, body))

    def join(self, place: int) -> None:
        assert self.post("join", {"place": self.parts["door"]["places"][place]["handle"]})["ok"]

    def next_tap(self) -> dict[str, object] | None:
        """What a player who takes each suggestion would tap now."""
        card = self.parts["card"]
        ways: list[dict[str, object]] = [{"roll": card["roll"]["name"], "faces": []}] if card["roll"] else []
        ways += [{"button": it["key"]} for it in card["buttons"] if it["main"] and not it["refused"]]
        if card["kind"] == "answer":
            for group in card["groups"]:
                ways += [
                    {"group": group["name"], "value": it["key"]}
                    for it in group["options"]
                    if not it["refused"]
                ]
        return ways[0] | {"tap": token_hex(8), "card": card["id"]} if ways and card["urgent"] else None

    def _read(self, stream: HTTPResponse) -> None:
        with suppress(OSError, HTTPException):
            for line in stream:
                if line.startswith(b'data: {"'):
                    parts = json.loads(line[5:])["parts"]
                    with _news:
                        self.parts |= parts
                        self.log_came = perf_counter() if "log" in parts else self.log_came
                        _news.notify_all()


class Table:
    """Each public method is an order."""

    def __init__(self, link: str) -> None:
        self._link = link
        self._phones: list[Handset] = []
        self._others: list[Handset] = []
        self._tapped = 0.0
        self._calm = Event()
        self._flood: list[Thread] = []
        self._stalled: HTTPResponse | None = None

    def join(self, places: list[int]) -> None:
        for place in places:
            self._phones.append(Handset(self._link, ("en", "ru")[place % 2]))
            self._phones[-1].join(place)

    def seated(self) -> None:
        _wait_for(lambda: all("card" in it.parts for it in self._phones))

    def tap(self) -> bool:
        """False if no phone has anything to do."""
        for phone in self._phones:
            if tap := phone.next_tap():
                self._others, self._tapped = [it for it in self._phones if it is not phone], perf_counter()
                return bool(phone.post("tap", tap)["ok"])
        return False

    def shown(self) -> float:
        """Milliseconds from the last tap until the slowest of the other phones had its step."""
        _wait_for(lambda: all(it.log_came > self._tapped for it in self._others))
        return (max(it.log_came for it in self._others) - self._tapped) * 1000

    def misbehave(self) -> None:
        """The first phone opens a stream and never reads it. The second sends as fast as it is answered."""
        staller, flooder = self._phones
        line = staller.connection()
        line.sock = socket.socket()
        line.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.sock.connect((line.host, line.port))
        self._stalled = staller.send(line, "events")
        self._calm.clear()
        self._flood = [Thread(target=self._tap_on, args=[flooder]) for _ in range(_FLOOD_CONNECTIONS)]
        for thread in self._flood:
            thread.start()

    def behave(self) -> None:
        self._calm.set()
        for thread in self._flood:
            thread.join()
        if self._stalled:
            self._stalled.close()

    def _tap_on(self, phone: Handset) -> None:
        line = phone.connection()
        while not self._calm.is_set():
            try:
                phone.send(
                    line, "tap", {"tap": token_hex(8), "card": phone.parts["card"]["id"], "button": "?"}
                ).read()
            except (OSError, HTTPException):
                line.close()
        line.close()


def main() -> None:
    table = Table(sys.argv[1])
    for line in sys.stdin:
        order, *values = json.loads(line)
        print(json.dumps(getattr(table, order)(*values)), flush=True)


if __name__ == "__main__":
    main()
