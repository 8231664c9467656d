"""What can go wrong with a campaign file. The caller turns a cause into a sentence."""

from pathlib import Path
from typing import Literal

Cause = Literal[
    "missing",
    "exists",
    "empty",
    "not_a_database",
    "foreign",  # another program's database
    "damaged",
    "cut_off",
    "newer",
    "in_use",  # another writer has it open, or another program holds it
    "changed",  # someone else wrote to it or replaced it since it was opened
    "disk_full",
    "read_only",
    "gone",  # vanished while open
    "io",
]


class StorageError(Exception):
    def __init__(self, cause: Cause, path: Path, detail: str = "") -> None:
        super().__init__(cause, path, detail)
        self.cause: Cause = cause
        self.path = path
        self.detail = detail

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.cause, str(self.path), self.detail)))


class PayloadError(Exception):
    """A stored payload cannot be decoded. Inside a transaction it becomes the cause `damaged`."""


class WrongThread(RuntimeError):
    """A thread used a campaign that another one owns. Nothing has changed."""
