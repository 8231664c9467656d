"""What belongs to the user and not to a campaign: folders, language, recent files, the look."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from gm_assistant.text.catalog import LANGUAGES, system_language

_RECENT = 8


def home() -> Path:
    return Path(os.environ.get("GM_ASSISTANT_HOME") or user_data_path("gm-assistant", appauthor=False))


def backup_root() -> Path:
    return home() / "backups"


def fit_for_file(name: str) -> str:
    """Without the signs that some system forbids in a file's name."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name)


def free_campaign_path(title: str, suffix: str) -> Path:
    stem = fit_for_file(title)[:60]
    # File systems count a name in bytes, and the journal's and the lock's are longer.
    stem = stem.encode(errors="ignore")[:180].decode(errors="ignore").strip(". ") or "campaign"
    path, number = home() / "campaigns" / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = path.with_name(f"{stem} {number}{suffix}")
    return path


class Preferences:
    """Losing these costs little, so a file that cannot be read or written is passed over."""

    def __init__(self) -> None:
        self._path = home() / "preferences.json"
        self._values: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError):
            self._values = dict(json.loads(self._path.read_text("utf-8")))

    def get(self, key: str, default: Any) -> Any:
        value = self._values.get(key, default)
        return value if type(value) is type(default) else default

    def set(self, key: str, value: Any) -> None:
        if self._values.get(key) == value:
            return
        self._values[key] = value
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft = self._path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(self._values, indent=1), "utf-8")
            draft.replace(self._path)

    def language(self, otherwise: str = "") -> str:
        chosen: str = self.get("language", "")
        return chosen if chosen in LANGUAGES else otherwise or system_language()

    def recent(self) -> list[Path]:
        return [Path(path) for path in self.get("recent", []) if isinstance(path, str)]

    def opened(self, path: Path) -> None:
        others = [str(other) for other in self.recent() if other != path]
        self.set("recent", [str(path), *others][:_RECENT])
