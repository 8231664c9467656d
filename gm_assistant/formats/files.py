"""Reading a file that a person hands over, and writing one for them."""

import codecs
import io
import os
import re
import sys
import time
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gm_assistant.formats import code_pages
from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem

_SAMPLE = 65_536
# Seconds between tries. On Windows an antivirus or a sync tool holds a file for a moment.
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
_HOLDS_FILES = sys.platform == "win32"
T = TypeVar("T")


class BadFile(Exception):
    """The file cannot be used. The message is for the user, and names the place and the cause."""

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        super().__init__(problems if isinstance(problems, str) else "\n".join(map(str, list(problems)[:20])))


def too_large(limit: int | None = None) -> BadFile:
    return BadFile(tr("files.too_large", limit=(limit or limits.FILE_BYTES) // 2**20))


def _patiently(work: Callable[[], T]) -> T:
    for pause in _PAUSES if _HOLDS_FILES else ():
        try:
            return work()
        except PermissionError:
            time.sleep(pause)
    return work()


def _is_held(path: Path, error: OSError, access: int) -> bool:
    """Windows words a file that is in use just as it does a read-only one."""
    refused = _HOLDS_FILES and isinstance(error, PermissionError)
    return refused and os.path.isfile(path) and os.access(path, access)


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    limit = limit or limits.FILE_BYTES
    try:
        with _patiently(lambda: path.open("rb")) as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadFile(tr("files.missing")) from None
    except OSError as error:
        if _is_held(path, error, os.R_OK):
            raise BadFile(tr("files.in_use")) from None
        raise BadFile(
            tr("files.folder") if path.is_dir() else tr("files.unreadable", cause=error.strerror)
        ) from None
    if len(data) > limit:
        raise too_large(limit)
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Whole or not at all: a failure leaves an earlier file of that name as it was."""
    draft = path.parent / f".gm-assistant-{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _patiently(lambda: draft.replace(path))
    except OSError as error:
        held = os.path.exists(draft) and _is_held(path, error, os.W_OK)
        with suppress(OSError):
            draft.unlink()
        cause = tr("files.in_use") if held else tr("files.unwritable", cause=error.strerror)
        raise BadFile(f"{path}: {cause}") from None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def unzip(data: bytes) -> dict[str, bytes]:
    """The files of an archive, which together must be within the limit."""
    import lzma
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > limits.FILE_BYTES:
                raise BadFile(tr("importing.too_large_unpacked", limit=limits.FILE_BYTES // 2**20))
            # Reading no more than the stated size also holds an archive that understates it.
            return {member.filename: archive.open(member).read(member.file_size) for member in members}
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError):
        raise BadFile(tr("importing.bad_archive")) from None


class Decoded(NamedTuple):
    text: str
    page: code_pages.Guess | None = None  # None for Unicode, which needs no guess


def decode(data: bytes) -> str:
    return decoded(data).text


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Unless told: UTF-8 or UTF-16, with or without a BOM; failing that, the likeliest code page."""
    if encoding:
        return _decoded_as(data, encoding)
    try:
        return Decoded(data.decode(_wide_encoding(data) or "utf-8-sig"))
    except UnicodeDecodeError:
        if _wide_encoding(data) or data.startswith(codecs.BOM_UTF8):
            raise BadFile(tr("files.not_text")) from None
    # UTF-8 with a few damaged bytes would pass for a code page, and read as nonsense.
    salvaged = data.decode("utf-8", errors="replace")
    damaged = salvaged.count("\ufffd")
    if len(salvaged) - len(salvaged.encode("ascii", errors="ignore")) > 4 * damaged:
        raise BadFile(tr("importing.damaged_text", line=salvaged.partition("\ufffd")[0].count("\n") + 1))
    page = code_pages.guess(data)
    return Decoded(data.decode(page.encoding, errors="replace"), page)


def _decoded_as(data: bytes, encoding: str) -> Decoded:
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError):
        known = ", ".join(("utf-8", "utf-16", *code_pages.PAGES))
        raise BadFile(tr("files.unknown_encoding", encoding=encoding, known=known)) from None
    return Decoded(text.removeprefix("\ufeff"), code_pages.Guess(encoding))


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Every other byte of Latin text is 0 or 1, of Greek 3, of Cyrillic 4. A stray NUL is not enough.
    for encoding, high in (("utf-16-le", data[1:_SAMPLE:2]), ("utf-16-be", data[:_SAMPLE:2])):
        if 0 in high and sum(map(high.count, (0, 1, 3, 4))) > len(high) / 2:
            return encoding
    return None


def parse_toml(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error), re.DOTALL)
        if found:
            there = text.split("\n")[int(found[2]) - 1][int(found[3]) - 1 :]
            cause = tr("files.pasted") if there.startswith(tuple("\xa0\u202f“”„«»‘’")) else found[1]
            raise BadFile(tr("files.bad_toml_at", cause=cause, line=found[2], column=found[3])) from None
        raise BadFile(tr("files.bad_toml", cause=str(error))) from None
    except (RecursionError, ValueError):
        raise BadFile(tr("files.too_deep")) from None
