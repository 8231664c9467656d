"""Reading a file that a person hands over."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem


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


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM; failing that, what Russian Windows saves."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1251"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadFile(tr("files.not_text"))


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error), re.DOTALL)
        if found:
            raise BadFile(tr("files.bad_toml_at", cause=found[1], line=found[2], column=found[3])) from None
        raise BadFile(tr("files.bad_toml", cause=str(error))) from None
    except (RecursionError, ValueError):
        raise BadFile(tr("files.too_deep")) from None
