"""Who sent a request, as far as its headers tell."""

import re
import secrets
from typing import NamedTuple

from aiohttp import web

from gm_assistant.services.seats.seating import mark_of
from gm_assistant.text.catalog import LANGUAGES, language

COOKIE = "seat"
_COOKIE_SECONDS = 365 * 24 * 3600
_TOKEN = re.compile(rf"(?:^|;)\s*{COOKIE}=([0-9a-f]{{48}})\s*(?:;|$)")
# The first that matches. A label is one of these, so a device cannot write in the GM's window.
_LABELS = {
    "TV": r"smart-?tv|tizen|web0s|hbbtv|bravia|crkey|android ?tv|appletv|\baft[a-z]",
    "iPhone": "iphone",
    "iPad": "ipad",
    "Android": "android",
    "Chromebook": r"\bcros\b",
    "Windows": "windows",
    "Mac": "macintosh",
    "Linux": "linux",
}


class Visitor(NamedTuple):
    mark: str
    new_token: str  # for one that came with no cookie
    address: str

    def remember(self, response: web.StreamResponse, key: str) -> None:
        """Never call it for the page itself: opened from another app, that comes without its cookie."""
        if self.new_token:
            response.set_cookie(
                COOKIE,
                self.new_token,
                path=f"/{key}/",
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="Strict",
            )


def visitor_of(request: web.BaseRequest) -> Visitor:
    found = _TOKEN.search(request.headers.get("Cookie", ""))
    token = found[1] if found else secrets.token_hex(24)
    return Visitor(mark_of(token), "" if found else token, request.remote or "")


def language_of(request: web.BaseRequest, chosen: str = "") -> str:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    wishes = (request.query.get("lang", ""), chosen, *accepted)
    return next((code for code in wishes if code in LANGUAGES), language())


def label_of(request: web.BaseRequest) -> str:
    agent = request.headers.get("User-Agent", "").lower()
    return next((label for label, signs in _LABELS.items() if re.search(signs, agent)), "?")
