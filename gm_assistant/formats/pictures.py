"""A map's picture, judged by its header and its end, so that a bad one is refused without being decoded."""

import hashlib
import struct

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.geometry.layout import Picture
from gm_assistant.text.catalog import tr

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
# A JPEG's markers that begin a frame, and so give its size.
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SCAN = 0xDA


def is_picture(data: bytes) -> bool:
    return data.startswith((_PNG, _JPEG)) or (data.startswith(b"RIFF") and data[8:12] == b"WEBP")


def picture_of(data: bytes) -> Picture:
    """PNG, JPEG or WebP. Raises `BadFile`."""
    if len(data) > limits.MAP_PICTURE_BYTES:
        raise BadFile(tr("map_files.picture_bytes", limit=limits.MAP_PICTURE_BYTES // 2**20))
    if not is_picture(data):
        raise BadFile(tr("map_files.not_a_picture"))
    try:
        width, height = (_png if data.startswith(_PNG) else _jpeg if data.startswith(_JPEG) else _webp)(data)
    except (struct.error, IndexError, EOFError):
        raise BadFile(tr("map_files.picture_cut_off")) from None
    if not (width and height):
        raise BadFile(tr("map_files.picture_damaged"))
    if width * height > limits.MAP_PICTURE_PIXELS or max(width, height) > limits.MAP_PICTURE_SIDE:
        most = {"limit": limits.MAP_PICTURE_PIXELS // 10**6, "side": limits.MAP_PICTURE_SIDE}
        raise BadFile(tr("map_files.picture_pixels", width=width, height=height, **most))
    return Picture(digest=hashlib.sha256(data).hexdigest(), width=width, height=height)


def _png(data: bytes) -> tuple[int, int]:
    place, kind = len(_PNG), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, place)
        place += length + 12
    return struct.unpack_from(">II", data, 16) if data[12:16] == b"IHDR" else (0, 0)


def _jpeg(data: bytes) -> tuple[int, int]:
    place, width, height = 2, 0, 0
    while (marker := data[place + 1]) != _SCAN:
        if data[place] != 0xFF:
            return 0, 0
        if marker in _FRAMES:
            height, width = struct.unpack_from(">HH", data, place + 5)
        place += 1 if marker == 0xFF else 2 + struct.unpack_from(">H", data, place + 2)[0]
    if data.rfind(b"\xff\xd9") < place:
        raise EOFError
    return width, height


def _webp(data: bytes) -> tuple[int, int]:
    if struct.unpack_from("<I", data, 4)[0] + 8 > len(data):
        raise EOFError
    kind = data[12:16]
    if kind == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26) if kind == b"VP8 " else (0, 0)
    return width & 0x3FFF, height & 0x3FFF
