"""Payloads are JSON; the many that steps make are compressed, and carry their version in the first byte."""

import json
import zlib
from typing import Any

from database.errors import PayloadError

VERSION = 1
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def to_text(value: Any) -> str:
    return _ENCODER.encode(value)


def from_text(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError) as error:
        raise PayloadError(str(error)) from error


def to_blob(value: Any) -> bytes:
    return bytes([VERSION]) + zlib.compress(to_text(value).encode())


def from_blob(blob: bytes) -> Any:
    if blob[:1] != bytes([VERSION]):
        raise PayloadError(f"payload version {blob[:1]!r}")
    try:
        return from_text(zlib.decompress(blob[1:]).decode())
    except (zlib.error, UnicodeDecodeError) as error:
        raise PayloadError(str(error)) from error
