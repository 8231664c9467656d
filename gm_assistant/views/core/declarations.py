"""What everyone says at once before a round, in a system that has such a moment."""

from abc import ABC, abstractmethod
from copy import deepcopy
from typing import ClassVar, Generic, Self

from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.geometry.plane import Point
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

    def copy(self) -> Self:
        """To try something out on. The fight is shared."""
        return deepcopy(self, {id(self.fight): self.fight})

    def sits_out(self, id: str) -> bool:
        """Whether this combatant has no part in the round, so that nobody waits for them."""
        return False

    def aims_at_ground(self, id: str) -> bool:
        """Whether what this combatant declares can be aimed at a point of the map."""
        return False

    def aim_at(self, id: str, point: Point) -> None:
        """Only where `aims_at_ground`."""
        raise NotImplementedError

    @abstractmethod
    def command(self) -> Command: ...
