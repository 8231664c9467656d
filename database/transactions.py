"""A transaction in the form that other programs use."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from database.link import Link

if TYPE_CHECKING:
    from sqlalchemy import Connection


class Transactions(ABC):
    @abstractmethod
    def reading(self) -> AbstractContextManager[Link]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Link]: ...

    @contextmanager
    def read(self) -> Iterator["Connection"]:
        """`reading`, through SQLAlchemy."""
        with self.reading() as link:
            yield link.joined()

    @contextmanager
    def write(self) -> Iterator["Connection"]:
        """`writing`, through SQLAlchemy."""
        with self.writing() as link:
            yield link.joined()
