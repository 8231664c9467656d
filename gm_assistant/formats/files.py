"""Reading a file that a person hands over, and writing one for them."""

import codecs
import io
import os
import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem

_SAMPLE = 65_536
_RUSSIAN_WORD = re.compile(r"[«“]?(?:[А-ЯЁ]?[а-яё]+|[А-ЯЁ]{1,4}|[№–—])[»”…]?")


class BadFile(Exception):
    """The file cannot be used. The message is for the user, and names the place and the cause."""

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        super().__init__(problems if isinstance(problems, str) else "\n".join(map(str, list(problems)[:20])))


def too_large() -> BadFile:
    return BadFile(tr("files.too_large", limit=limits.FILE_BYTES // 2**20))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(tr("files.missing")) from None
    except OSError as error:
        raise BadFile(
            tr("files.folder") if path.is_dir() else tr("files.unreadable", cause=error.strerror)
        ) from None
    if len(data) > limits.FILE_BYTES:
        raise too_large()
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Whole or not at all: a failure leaves an earlier file of that name as it was."""
    draft = path.parent / f".gm-assistant-{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadFile(f"{path}: {tr('files.unwritable', cause=error.strerror)}") from None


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


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM; failing that, a code page of Windows or DOS."""
    try:
        return data.decode(_wide_encoding(data) or "utf-8-sig")
    except UnicodeDecodeError:
        if _wide_encoding(data) or data.startswith(codecs.BOM_UTF8):
            raise BadFile(tr("files.not_text")) from None
    # UTF-8 with a few damaged bytes would pass for a code page, and read as nonsense.
    salvaged = data.decode("utf-8", errors="replace")
    damaged = salvaged.count("\ufffd")
    if len(salvaged) - len(salvaged.encode("ascii", errors="ignore")) > 4 * damaged:
        raise BadFile(tr("importing.damaged_text", line=salvaged.partition("\ufffd")[0].count("\n") + 1))
    return data.decode(_code_page(data[:_SAMPLE]), errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Every other byte of Latin text is 0, and of Cyrillic 4. A stray NUL in other text is not enough.
    for encoding, high in (("utf-16-le", data[1:_SAMPLE:2]), ("utf-16-be", data[:_SAMPLE:2])):
        if 0 in high and high.count(0) + high.count(4) > len(high) / 2:
            return encoding
    return None


def _code_page(sample: bytes) -> str:
    # Windows-1251 is by far the likeliest, and a detector often errs on a few short names.
    words = [word for word in sample.decode("cp1251", errors="replace").split() if not word.isascii()]
    runs = re.findall(r"[A-Za-z]*[^\0-\x7f][^\0-@\[-`{-\x7f]*", " ".join(words))
    if sum(bool(_RUSSIAN_WORD.fullmatch(run)) for run in runs) >= len(runs) * 0.6:
        return "cp1251"
    if sum(bool(re.search("[A-Za-z]", run)) for run in runs) >= len(runs) * 0.6:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=["cp1251", "cp866", "koi8_r", "mac_cyrillic", "cp1252"]).best()
    return best.encoding if best else "cp1251"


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
