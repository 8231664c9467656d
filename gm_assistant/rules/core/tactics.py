"""For a system whose fights can be played out with nobody at the table."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, Generic

from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.step import F


class Tactics(ABC, Generic[F]):
    """Only decides; the rules check and play each command as they would the GM's.

    One object serves many playouts of one fight. What it remembers must never change what it decides,
    or a seed's result would depend on how the playouts were shared among cores.
    """

    # Phrases that tell the GM what was assumed.
    assumptions: ClassVar[tuple[str, ...]]

    @abstractmethod
    def command(self, fight: F, random: Random) -> Command:
        """The next step of a fight in which two sides still stand."""

    @abstractmethod
    def choice(self, fight: F, choice: AnyChoice, random: Random) -> object:
        """`fight` is as it was before the step that asks."""
