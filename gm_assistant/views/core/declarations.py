"""What everyone says at once before a round, in a system that has such a moment."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.step import F


class Declarations(ABC, Generic[F]):
    """The session keeps one for each round, whatever other steps are taken meanwhile."""

    action: ClassVar[str]  # the id of the action whose command they make

    def __init__(self, fight: F) -> None:
        self.fight = fight  # the session keeps it up to date

    @abstractmethod
    def choices(self) -> list[AnyChoice]:
        """What each may declare. `suggested` is what stands for now."""

    @abstractmethod
    def declare(self, choice: AnyChoice, answer: object) -> None:
        """Given only an answer that the choice allows."""

    @abstractmethod
    def command(self) -> Command: ...
