"""A campaign's link and seats, kept in the user's folder: a campaign that is passed on carries no key."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from database import held
from gm_assistant.services.storage.preferences import home

RESUME_SECONDS = 6 * 3600
_PATIENCE_SECONDS = 0.5


def file_of(campaign: Path) -> Path:
    name = sha256(os.fsencode(os.path.normcase(os.path.realpath(campaign)))).hexdigest()[:24]
    return home() / "phones" / f"{name}.json"


def read(campaign: Path) -> dict[str, object] | None:
    """Empty if nothing was kept, and None if what was kept cannot be read."""
    file = file_of(campaign)
    try:
        kept = json.loads(held.patiently(file.read_bytes, file, seconds=_PATIENCE_SECONDS))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return kept if isinstance(kept, dict) else None


def write(campaign: Path, kept: Mapping[str, object]) -> bool:
    file = file_of(campaign)
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_text(json.dumps(kept, indent=1), "utf-8")
        held.replace(draft, file, seconds=_PATIENCE_SECONDS)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


def forget(campaign: Path) -> None:
    with suppress(OSError):
        file_of(campaign).unlink()


def were_on(campaign: Path) -> bool:
    """Whether the campaign was closed, or the app ended, with phones on a short while ago."""
    when = (read(campaign) or {}).get("on_at")
    return isinstance(when, float) and abs(time.time() - when) < RESUME_SECONDS
