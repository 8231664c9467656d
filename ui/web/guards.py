"""What a request must show before it is served, and what every answer carries."""

import asyncio
import hmac
import json
import re
from collections import deque
from collections.abc import Collection
from ipaddress import ip_address

from aiohttp import web

from gm_assistant.services.seats.seating import KEY_LENGTH, KEY_SIGNS
from ui.web import limits
from ui.web.rates import Rate

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Under `no-referrer` a browser may send its own page's requests with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "gm-assistant",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_KEY = re.compile(f"[{KEY_SIGNS}]{{{KEY_LENGTH}}}")


class TurnedAway(Exception):
    def __init__(self, status: int, phrase: str) -> None:
        self.status = status
        self.phrase = phrase  # of `seat_door`


def check_host(request: web.BaseRequest, names: Collection[str]) -> None:
    """A site can point a name of its own at this computer, but a bare address is nobody's site."""
    found = _HOST.fullmatch(request.headers.get("Host", "").lower())
    name = (found[1] or found[2]) if found else ""
    if name != "localhost" and name not in names:
        try:
            ip_address(name)
        except ValueError:
            raise TurnedAway(403, "wrong_host") from None


def check_origin(request: web.BaseRequest) -> None:
    origin = request.headers.get("Origin")
    if origin is None and request.method != "POST":
        return
    if (origin or "").lower() != f"http://{request.headers['Host'].lower()}":
        raise TurnedAway(403, "wrong_origin")


async def within(rate: Rate, client: str) -> None:
    if not rate.take(client):
        await _penalty("too_fast")


async def _penalty(phrase: str) -> None:
    # Answered at once, a flood would take the processor from the window.
    await asyncio.sleep(limits.PENALTY_SECONDS)
    raise TurnedAway(429, phrase)


class Guesses:
    def __init__(self) -> None:
        self._rate = Rate(limits.GUESS_RATE)
        self._wrong: deque[tuple[str, str, str]] = deque(maxlen=limits.ADDRESSES_REMEMBERED)

    async def check(self, given: str, key: str, address: str, *, known: bool) -> None:
        """Past the rate the right key is refused too, except from a device that has shown it before."""
        if not _KEY.fullmatch(given):
            raise TurnedAway(404, "wrong_link")  # such as a browser's search for an icon
        right = hmac.compare_digest(given, key)
        if not (right and known) and not self._rate.allows(address):
            await _penalty("too_many_guesses")
        if not right:
            # A phone that keeps trying an old link is not guessing.
            if (address, given, key) not in self._wrong:
                self._wrong.append((address, given, key))
                self._rate.take(address)
            raise TurnedAway(404, "wrong_link")


async def body_of(request: web.BaseRequest) -> dict[str, object]:
    if request.content_type != "application/json" or "Content-Encoding" in request.headers:
        raise TurnedAway(415, "bad_request")
    if (request.content_length or 0) > limits.BODY_BYTES:
        raise TurnedAway(413, "too_big")
    data = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while chunk := await request.content.read(limits.BODY_BYTES):
                data += chunk
                if len(data) > limits.BODY_BYTES:
                    raise TurnedAway(413, "too_big")
        body = json.loads(data)
        # JSON can spell an infinity and half a character, neither of which a campaign can store.
        json.dumps(body, allow_nan=False, ensure_ascii=False).encode()
    except TimeoutError:
        raise TurnedAway(408, "too_slow") from None
    except (ValueError, RecursionError, web.RequestPayloadError):
        raise TurnedAway(400, "bad_request") from None
    if not isinstance(body, dict):
        raise TurnedAway(400, "bad_request")
    return body
