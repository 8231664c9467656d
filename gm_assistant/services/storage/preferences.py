"""What belongs to the user and not to a campaign: folders, language, recent files, the look."""

import errno
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from database import held
from gm_assistant.text.catalog import LANGUAGES, system_language

_RECENT = 8
T = TypeVar("T")
# Preferences are stored on a key press, which must not wait long.
_PATIENCE_SECONDS = 0.5
# Windows takes these for devices, whatever follows a dot.
_RESERVED = re.compile(
    r"^[. ]*(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE
)


def home() -> Path:
    return Path(os.environ.get("GM_ASSISTANT_HOME") or user_data_path("gm-assistant", appauthor=False))


def backup_root() -> Path:
    return home() / "backups"


def fit_for_file(name: str) -> str:
    """Without the signs and the words that some system forbids in a file's name."""
    return _RESERVED.sub(r"\g<0>_", re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name))


def free_campaign_path(title: str, suffix: str) -> Path:
    # File systems count a name in bytes, and the journal's and the lock's are longer.
    short = title.replace(": ", " - ")[:60].encode(errors="ignore")[:180].decode(errors="ignore")
    stem = fit_for_file(short.strip(". ")) or "campaign"
    path, number = home() / "campaigns" / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = path.with_name(f"{stem} {number}{suffix}")
    return path


class Preferences:
    """Losing these costs little, so a file that cannot be read or written is passed over."""

    def __init__(self) -> None:
        self._path = home() / "preferences.json"
        self._values: dict[str, object] = {}
        self._unread = self._unwritten = False
        self._read()

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key, default)
        return value if isinstance(value, type(default)) and type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        if self._values.get(key) == value and not self._unwritten:
            return
        self._values[key] = value
        if self._unread:
            self._read()
        # A file that could not be read must not be replaced by the little that is known here.
        self._unwritten = self._unread or not self._write()

    def language(self, otherwise: str = "") -> str:
        chosen: str = self.get("language", "")
        return chosen if chosen in LANGUAGES else otherwise or system_language()

    def recent(self) -> list[Path]:
        return [Path(path) for path in self.get("recent", list[object]()) if isinstance(path, str)]

    def opened(self, path: Path) -> None:
        others = [str(other) for other in self.recent() if other != path]
        self.set("recent", [str(path), *others][:_RECENT])

    def _read(self) -> None:
        self._unread = False
        try:
            data = held.patiently(self._path.read_bytes, self._path, seconds=_PATIENCE_SECONDS)
            self._values = dict(json.loads(data)) | self._values
        except OSError as error:
            self._unread = error.errno == errno.EBUSY
        except (ValueError, TypeError):
            pass

    def _write(self) -> bool:
        draft = self._path.with_suffix(f".{os.getpid()}")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(self._values, indent=1), "utf-8")
            held.replace(draft, self._path, seconds=_PATIENCE_SECONDS)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            return False
        return True
