"""What can go wrong with a campaign file, in words."""

from database.errors import StorageError, WrongThread
from gm_assistant.text.catalog import tr

__all__ = ["StorageError", "WrongThread", "failure_text"]


def failure_text(error: StorageError) -> str:
    return tr(f"storage.{error.cause}", path=str(error.path), detail=error.detail)
