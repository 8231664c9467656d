"""Where backups lie: a folder for each path that a campaign has had, and which of them belong together."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from database.diagnosis import diagnosed
from database.errors import StorageError
from database.format import check_header
from database.held import wait_until_free
from database.lineage import family_of, has_sittings, led_to
from database.link import Link

STAMP = "%Y%m%dT%H%M%S.%fZ"
ROUTINE = ".db"
BEFORE_MIGRATION = ".before-migration.db"

_PLACE = "place.txt"
_LOOKED_AT = 5


class Kept(NamedTuple):
    made_at: datetime
    file: Path
    token: str  # empty if it cannot be read


class Found(NamedTuple):
    kept: Kept
    elsewhere: str | None
    apart: bool


def folder_of(path: Path, backup_root: Path) -> Path:
    """Found from the path alone, since a damaged or lost file cannot be asked."""
    real = Path(os.path.normcase(os.path.realpath(path)))
    return backup_root / f"{real.stem[:40]}-{hashlib.sha256(os.fsencode(real)).hexdigest()[:12]}"


def label(folder: Path, path: Path, token: str) -> None:
    """Says whose backups these are, so that a search need not open every campaign's."""
    with suppress(OSError):
        _mark(folder, token).touch()
        if not _place_of(folder):
            (folder / _PLACE).write_text(str(path.absolute()), "utf-8", "replace")


def kept_in(folder: Path, most: int | None = None) -> list[Kept]:
    """Newest first."""
    dated = []
    with suppress(OSError):
        for file in folder.iterdir():
            stamp = file.name.removesuffix(BEFORE_MIGRATION).removesuffix(ROUTINE)
            with suppress(ValueError):
                dated.append((datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), file))
    return [Kept(made_at, file, _token_at(file)) for made_at, file in sorted(dated, reverse=True)[:most]]


def found_for(path: Path, backup_root: Path) -> list[Found]:
    """The backups made at this path, and those made of the same campaign at others. Newest first."""
    folder = folder_of(path, backup_root)
    own = kept_in(folder)
    token = _token_at(path) or _newest_token(own)
    places: dict[Kept, str | None] = dict.fromkeys(own)
    places.update(_from_other_paths(folder, token))
    everything = sorted(places, reverse=True)
    token = token or _newest_token(everything)
    return [Found(kept, places[kept], not led_to(kept.token, token)) for kept in everything]


def _from_other_paths(own: Path, token: str) -> Iterator[tuple[Kept, str]]:
    try:
        folders = [folder for folder in own.parent.iterdir() if folder != own]
    except OSError:
        return
    for folder in folders:
        place = _place_of(folder)
        namesake = _name_of(folder) == _name_of(own)
        if not token:
            # Only the name can tell, and a file that is still in its place has not moved here.
            related = namesake and not os.path.exists(place)
        elif place:
            related = os.path.exists(_mark(folder, token))
        else:
            # Format 1 left no label, and gave each backup a token of its own.
            related = namesake or any(kept.token == family_of(token) for kept in kept_in(folder, _LOOKED_AT))
        for kept in kept_in(folder) if related else ():
            if not token or not has_sittings(kept.token) or family_of(kept.token) == family_of(token):
                yield kept, place


def _mark(folder: Path, token: str) -> Path:
    return folder / f"{hashlib.sha256(family_of(token).encode()).hexdigest()[:16]}.family"


def _name_of(folder: Path) -> str:
    return folder.name.rpartition("-")[0]


def _place_of(folder: Path) -> str:
    try:
        return (folder / _PLACE).read_text("utf-8", "replace")
    except OSError:
        return ""


def _newest_token(backups: list[Kept]) -> str:
    return next((kept.token for kept in backups if kept.token), "")


def _token_at(path: Path) -> str:
    try:
        with diagnosed(path):
            wait_until_free(path, writing=False)
            check_header(path)
            with closing(Link.to(path, "ro")) as link:
                return link.token()
    except StorageError:
        return ""
