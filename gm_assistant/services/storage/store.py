"""A campaign's transactions, and the rule that memory never runs ahead of the disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from database import settings
from database.errors import PayloadError
from database.file import CampaignFile
from database.link import Link
from database.transactions import Transactions


class Store(Transactions):
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self._take_back: list[Callable[[], object]] | None = None
        with self.reading() as sql:
            self._settings = settings.everything(sql)

    @contextmanager
    def reading(self) -> Iterator[Link]:
        with self.file.reading() as sql:
            try:
                yield sql
            except (ValidationError, KeyError, TypeError) as error:
                raise PayloadError(str(error)) from error

    @contextmanager
    def writing(self) -> Iterator[Link]:
        """One transaction, however deeply nested. If it fails, every `remember` in it is taken back."""
        self.file.claim()
        if self._take_back is not None:
            with self.file.writing() as sql:
                yield sql
            return
        take_back: list[Callable[[], object]] = []
        self._take_back = take_back
        try:
            with self.file.writing() as sql:
                yield sql
        except BaseException:
            for undo in reversed(take_back):
                undo()
            raise
        finally:
            self._take_back = None

    def remember(self, holder: object, attribute: str, value: object) -> None:
        """Change something in memory, for as long as the present transaction does not fail."""
        before = getattr(holder, attribute)
        self.on_failure(lambda: setattr(holder, attribute, before))
        setattr(holder, attribute, value)

    def on_failure(self, undo: Callable[[], object]) -> None:
        self.file.claim()
        assert self._take_back is not None, "only inside writing()"
        self._take_back.append(undo)

    def setting(self, key: str, default: Any = None) -> Any:
        return self._settings.get(key, default)

    def set(self, key: str, value: object) -> None:
        """None removes the setting."""
        self.file.claim()
        if value != self._settings.get(key):
            with self.writing() as sql:
                settings.put(sql, key, value)
                others = {name: kept for name, kept in self._settings.items() if name != key}
                self.remember(self, "_settings", others if value is None else others | {key: value})
